import { isSecretField } from '../../../../src/core/secret-field.ts';
import { expressionOf, type Fields } from '../../data/path.ts';
import { addProperty } from '../document/argument-edits.ts';

/** An address with its placeholders written as expressions. */
export interface Address {
  readonly origin: string;
  readonly path: string;
  readonly query: Readonly<Record<string, string>>;
  readonly argumentNames: readonly string[];
  /** A key that stood in the query. It belongs in the connection, where it is kept secret. */
  readonly key: { readonly name: string; readonly value: string } | undefined;
}

const PLACEHOLDER = /\{\{\s*(?:input\.)?([A-Za-z_][\w-]*)\s*\}\}|\{([A-Za-z_][\w-]*)\}/g;
const PARTS = /^(https?:\/\/[^/?#]+)([^?#]*)(?:\?([^#]*))?/i;

/** Throws an error that says what is wrong with the text. */
export function readAddress(text: string): Address {
  const [, authority = '', path = '', search = ''] = PARTS.exec(text.trim()) ?? [];
  if (/[{}]/.test(authority)) throw new Error('The host must be fixed. Put arguments in the path or the query');
  if (!URL.canParse(authority)) throw new Error('Write a whole address, starting with https://');
  if (authority.includes('@')) throw new Error('Leave the user name and password out, and add them to the connection');

  const names = new Set<string>();
  function toTemplate(part: string): string {
    if (/[{}]/.test(part.replace(PLACEHOLDER, ''))) throw new Error('Write an argument as {name}');
    return part.replace(PLACEHOLDER, (_match, long?: string, short?: string) => {
      const name = long ?? short ?? '';
      names.add(name);
      return `{{ ${expressionOf(['input', name])} }}`;
    });
  }

  const template = toTemplate(path);
  const entries = [...new URLSearchParams(search)].map(([name, value]) => ({ name, value: toTemplate(value) }));
  const [key, another] = entries.filter(({ name, value }) => isSecretField(name) && !value.includes('{{'));
  if (another) throw new Error(`Leave ${another.name} out: it looks secret, and a connection keeps one key of a query`);
  const query = Object.fromEntries(entries.filter((entry) => entry !== key).map(({ name, value }) => [name, value]));
  if (new Set(entries.map(({ name }) => name)).size < entries.length) {
    throw new Error('Give each query field once. You can make it a list in the editor');
  }
  return { origin: new URL(authority).origin, path: template, query, argumentNames: [...names], key };
}

/** The rest of the address's path after `baseUrl`, or nothing if it does not lie under it. */
export function pathUnder(baseUrl: string, { origin, path }: Address): string | undefined {
  const base = baseUrl.replace(/\/$/, '');
  return base && `${origin}${path}/`.startsWith(`${base}/`) ? `${origin}${path}`.slice(base.length) : undefined;
}

/** `api.acme-crm.com` gives `acme-crm`. */
export function connectionNameFor(origin: string): string {
  const labels = new URL(origin).hostname.split('.');
  const telling = labels
    .slice(0, Math.max(1, labels.length - 1))
    .filter((label) => /^[a-z][a-z0-9-]{2,39}$/.test(label));
  return telling.findLast((label) => !['com', 'api', 'www'].includes(label)) ?? 'api';
}

const ARTICLES = new Set(['a', 'an', 'the', 'one', 'all', 's']);
const ENDS_THE_NAME = new Set(['by', 'for', 'from', 'in', 'of', 'on', 'to', 'with', 'that', 'and', 'using']);
const MAX_NAME_WORDS = 4;
const MAX_NAME_LENGTH = 40;

/** "Finds a customer by tax number" gives `find_customer`. */
export function nameFor(description: string): string {
  const [sentence = ''] = description
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .toLowerCase()
    .split(/[.,:(]/);
  const words = (sentence.match(/[a-z][a-z0-9]*/g) ?? []).filter((word) => !ARTICLES.has(word));
  const end = words.findIndex((word, index) => index > 1 && ENDS_THE_NAME.has(word));
  const [verb = '', ...rest] = words.slice(0, Math.min(MAX_NAME_WORDS, end < 0 ? Infinity : end));
  const stem = verb.replace(/ies$/, 'y').replace(/(?<=ch|sh|ss|x)es$|(?<=[^su])s$/, '');
  return [stem, ...rest].join('_').slice(0, MAX_NAME_LENGTH);
}

/** A workflow of one request that returns its reply. */
export function requestWorkflow(description: string, address: Address, connection: string, method: string): Fields {
  const { path, query, argumentNames } = address;
  const http = {
    connection,
    ...(method !== 'GET' && { method }),
    ...(path && { path }),
    ...(Object.keys(query).length > 0 && { query }),
  };
  return {
    description,
    ...(argumentNames.length > 0 && { input: argumentNames.reduce<Fields>(addProperty, {}) }),
    steps: [{ id: 'request', http }],
    output: '{{ steps.request.body }}',
  };
}
