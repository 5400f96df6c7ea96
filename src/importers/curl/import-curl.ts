import { unescape } from 'node:querystring';
import { isCredentialHeader } from '../../connections/credentials/auth-format.ts';
import { headerNameFault, methodSchema, parseWebAddress } from '../../connections/http/syntax.ts';
import { variablesOf } from '../../connections/variables.ts';
import { ToolspanError } from '../../core/errors.ts';
import type { JsonObject, ValueObject } from '../../core/json.ts';
import { literalText } from '../../expression/syntax.ts';
import { decodeText } from '../../workflow/document.ts';
import { createArgumentList } from '../argument-list.ts';
import type { ImportNote, ImportResult } from '../import-result.ts';
import { toName, variableName } from '../naming.ts';
import { requestWorkflow } from '../request-workflow.ts';
import { isSecretParameter } from '../secrets/secret-name.ts';
import { createSecrets, type Secrets, withSecretGaps } from '../secrets/secrets.ts';
import { bodyOf, dataOf, urlEncoded } from './body.ts';
import { type Credentials, moveCredentials } from './credentials.ts';
import { has, type Option, readOptions, valuesOf } from './options.ts';
import { createTemplates, type Pair, PLACEHOLDER, type Templates } from './placeholders.ts';
import { wordsOfCommand } from './words.ts';

const MAX_COMMAND_LENGTH = 1_000_000;

/** What a browser says of itself and of its cache. */
const BROWSER_HEADER =
  /^(sec-.*|authority|accept-encoding|cache-control|pragma|priority|dnt|te|upgrade-insecure-requests|if-none-match|if-modified-since)$/i;
const HEADER_OPTIONS: Readonly<Record<string, string>> = {
  header: '',
  'user-agent': 'User-Agent:',
  referer: 'Referer:',
  cookie: 'Cookie:',
  'oauth2-bearer': 'Authorization: Bearer ',
};

/** By hand, since the URL parser would refuse or encode the placeholders that docs put into an address. */
const ADDRESS = /^(?:([a-z]+):\/\/)?(?:([^/?#]*)@)?([^/?#]+)([^#]*)/i;
const PATH_PLACEHOLDER = new RegExp(`(${PLACEHOLDER.source}|(?<=/):[A-Za-z_]\\w*)`);

function addressOf(options: Option[], notes: ImportNote[]): { origin: string; user?: string; target: string } {
  const urls = valuesOf(options, 'url');
  const url = urls.find((candidate) => /^[a-z]+:\/\//i.test(candidate)) ?? urls[0] ?? '';
  const [, scheme = 'http', user, host, target = ''] = ADDRESS.exec(url.trim()) ?? [];
  const origin = `${scheme}://${host}`;
  if (!host || !parseWebAddress(origin.replace(PLACEHOLDER, 'x').replace(/:x$/, ''))) {
    throw new ToolspanError('invalid', 'The command has no http:// or https:// address.');
  }
  if (urls.length > 1)
    notes.push({ subject: 'The command', message: 'Words that are neither its address nor an option are left out.' });
  return { origin, user: user && unescape(user), target };
}

function headersOf(options: Option[], notes: ImportNote[]): Pair[] {
  const headers = new Map<string, Pair>();
  const leftOut: string[] = [];
  for (const option of options.filter(({ name }) => Object.hasOwn(HEADER_OPTIONS, name))) {
    const [, name, value = ''] =
      /^\s*([\w!#$%&'*+.^`|~-]+)\s*:(.*)$/s.exec(HEADER_OPTIONS[option.name] + option.value) ?? [];
    if (!name || (option.name === 'cookie' && !value.includes('='))) {
      notes.push({
        subject: `--${option.name}`,
        message: 'Left out: it names a file, or is not written as a name and a value.',
      });
    } else if (BROWSER_HEADER.test(name) || headerNameFault(name)) leftOut.push(name);
    else if (value.trim()) {
      const earlier = headers.get(name.toLowerCase())?.[1];
      headers.set(name.toLowerCase(), [
        name,
        earlier ? earlier + (/^cookie$/i.test(name) ? '; ' : ', ') + value.trim() : value.trim(),
      ]);
    }
  }
  if (leftOut.length > 0)
    notes.push({
      subject: leftOut.join(', '),
      message: 'Left out: these headers describe the browser or the transfer.',
    });
  return [...headers.values()];
}

function methodOf(options: Option[], hasBody: boolean): string {
  const implied = has(options, 'head') ? 'HEAD' : has(options, 'upload-file') ? 'PUT' : hasBody ? 'POST' : 'GET';
  const { data: method } = methodSchema.safeParse(valuesOf(options, 'request').at(-1)?.toUpperCase() ?? implied);
  if (!method) throw new ToolspanError('invalid', `The method must be one of ${methodSchema.options.join(', ')}.`);
  return method;
}

const pathTemplate = (path: string, templates: Templates): string =>
  path
    .split(PATH_PLACEHOLDER)
    .map((part, index) => (index % 2 === 0 ? literalText(part) : templates.placeholder(part)))
    .join('');

/** `api.example.com` gives `example`. */
function systemName(origin: string): string {
  const labels = origin
    .replace(/^.*\/\/|:\d+$/g, '')
    .replace(PLACEHOLDER, '')
    .split('.')
    .filter((label) => /^[a-z]/i.test(label));
  return toName(
    labels.slice(0, -1).findLast((label) => !/^(co|com|org|api|www)$/.test(label)) ?? labels[0] ?? '',
    'api',
  );
}

/** Takes a header out of `headers`, and gives its value. */
function takeHeader(headers: Pair[], name: string): string | undefined {
  const index = headers.findIndex(([header]) => header.toLowerCase() === name);
  return index < 0 ? undefined : headers.splice(index, 1)[0]![1];
}

function queryOf(target: string, options: Option[]): Pair[] {
  const search = /\?(.*)/s.exec(target)?.[1];
  const data = has(options, 'get') ? dataOf(options) : '';
  return [...new URLSearchParams([search, ...valuesOf(options, 'url-query').map(urlEncoded), data].join('&'))];
}

/** Divides what a command says into the credentials, which go to the connection, and the rest of its request. */
function readRequest(
  options: Option[],
  secrets: Secrets,
  notes: ImportNote[],
): { origin: string; credentials: Credentials; path: string; query: Pair[]; headers: Pair[] } {
  const { origin, target, user: userInAddress } = addressOf(options, notes);
  const user = valuesOf(options, 'user').at(-1) ?? userInAddress;
  const headers = headersOf(options, notes);
  const secretHeaders = headers.filter(([name]) => isCredentialHeader(name) && !/^idempotency-key$/i.test(name));
  const hasKey = queryOf(target, options).some(([name]) => isSecretParameter(name));
  const isUnsigned = user === undefined && secretHeaders.length === 0 && !hasKey;
  const { secretAddress: address, rest } = secrets.splitAddress(origin, target, isUnsigned);

  const query = queryOf(secrets.reveal(rest), options);
  const key = user === undefined && !address ? query.find(([name]) => isSecretParameter(name)) : undefined;
  return {
    origin,
    credentials: { address, user, query: key, headers: secretHeaders },
    path: rest.replace(/\?.*/s, '') || (address ? '' : '/'),
    query: query.filter((pair) => pair !== key),
    headers: headers.filter((pair) => !secretHeaders.includes(pair)),
  };
}

function definitionOf(connection: string, origin: string, signIn: JsonObject, notes: ImportNote[]): JsonObject {
  const isOriginOpen = origin.search(PLACEHOLDER) >= 0;
  const baseUrl = isOriginOpen ? { env: variableName(connection, 'url') } : origin;
  const definition = { kind: 'http', baseUrl, ...signIn };
  if (isOriginOpen) notes.push({ subject: connection, message: `The base URL must be ${origin}, filled in.` });
  const variables = variablesOf(definition).map(({ name }) => name);
  if (variables.length > 0)
    notes.push({ subject: connection, message: `Set ${variables.join(', ')}. The file holds no secret.` });
  return definition;
}

function workflowName(method: string, path: string, connection: string): string {
  const nouns = path.split('/').filter((segment) => /^[a-z][a-z_.-]*$/i.test(segment) && segment !== 'api');
  return toName([method, ...(nouns.length > 0 ? nouns.slice(-2) : [connection])].join(' '), 'request');
}

export interface CurlOptions {
  /** The connection's name. Default: from the host. */
  readonly name?: string | undefined;
  /** The workflow's name. Default: from the method and the path. */
  readonly tool?: string | undefined;
  readonly description?: string | undefined;
}

/** Turns one cURL command into a connection and a draft workflow. */
export function importCurl(
  command: Uint8Array | string,
  { name, tool, description }: CurlOptions = {},
): Required<ImportResult> {
  const text = decodeText(command);
  if (text.length > MAX_COMMAND_LENGTH)
    throw new ToolspanError('too_large', `A command may have at most ${MAX_COMMAND_LENGTH} characters.`);
  const notes: ImportNote[] = [];
  const secrets = createSecrets();
  const options = readOptions(wordsOfCommand(text), notes);
  const { origin, credentials, path, query, headers } = readRequest(options, secrets, notes);
  const connection = name ?? systemName(origin);
  const list = createArgumentList();
  const templates = createTemplates(list, secrets, notes);

  const statedType = takeHeader(headers, 'content-type');
  // Sent again with the command's own key, every later call would be taken for a repeat of it.
  const hasIdempotencyKey = takeHeader(headers, 'idempotency-key') !== undefined;
  const address = {
    ...(path && { path: pathTemplate(path, templates) }),
    ...(query.length > 0 && { query: templates.query(query) }),
  };
  const body = has(options, 'get') ? undefined : bodyOf(options, statedType, templates, notes);
  if (body?.type) headers.push(['Content-Type', body.type]);
  const method = methodOf(options, body !== undefined);
  const http: ValueObject = {
    connection,
    method,
    ...address,
    ...(headers.length > 0 && { headers: templates.fields(headers) }),
    ...body?.fields,
    ...(hasIdempotencyKey && { idempotencyKey: '{{ run.id }}' }),
  };

  const { fields: signIn, values } = moveCredentials(connection, credentials);
  const connections = { [connection]: definitionOf(connection, origin, signIn, notes) };
  const title = `${method} ${path}`.trim();
  const words = { title, description: description?.trim() || `Sends ${title} to ${connection}.` };
  const workflows = {
    [tool ?? workflowName(method, path, connection)]: requestWorkflow<ValueObject>(words, list.toSchema(), http),
  };
  return { ...withSecretGaps({ toolspan: 1, connections, workflows }, notes), secrets: values };
}
