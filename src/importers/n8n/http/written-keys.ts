import { unescape } from 'node:querystring';
import { isCredentialHeader } from '../../../connections/credentials/auth-format.ts';
import { isObject } from '../../../core/json.ts';
import { isSecretParameter } from '../../secrets/secret-name.ts';
import type { Secrets } from '../../secrets/secrets.ts';

/** The headers and query parameters that were taken out of a node. One that an expression gave has no value. */
export type WrittenKeys = Record<'headers' | 'query', [name: string, value: string | undefined][]>;

const KEY_IN_URL = /(?<=[?&])([\w-]+)=([^&]*)(?:&|$)/g;

/** A value that no argument or item decides: written out, or read from n8n's variables. */
const isFixed = (value: unknown): value is string =>
  typeof value === 'string' && !/\{(?!\{)[\w-]+\}|\{\{(?!\s*\$(?:env|vars)\b)/.test(value);

const IS_KEY = {
  query: isSecretParameter,
  headers: (name: string) => isCredentialHeader(name) && /^[\w-]+$/.test(name) && !/idempotency/i.test(name),
};

/** Takes keys that are written into a node out of its parameters, so that they move to the connection. */
export function takeWrittenKeys(
  parameters: Record<string, unknown>,
  secrets: Secrets,
): { parameters: Record<string, unknown>; keys: WrittenKeys } {
  const keys: WrittenKeys = { headers: [], query: [] };

  function take(place: keyof WrittenKeys, name: unknown, value: unknown, decode = (text: string) => text): boolean {
    if (typeof name !== 'string' || !isFixed(value) || !IS_KEY[place](name)) return false;
    const written = secrets.reveal(value);
    keys[place].push([name, written.includes('{{') ? undefined : decode(written)]);
    return true;
  }

  function clean(place: keyof WrittenKeys, value: unknown): unknown {
    // In an entry, a leading = only says that the text may hold expressions.
    const isTaken = (entry: unknown): boolean =>
      isObject(entry) && take(place, entry.name, entry.value, (text) => text.replace(/^=/, ''));
    if (Array.isArray(value)) return value.filter((entry) => !isTaken(entry));
    if (isObject(value))
      return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, clean(place, inner)]));
    if (typeof value !== 'string') return value;
    return value
      .replace(/"([\w-]+)"\s*:\s*"([^"]*)"\s*,?/g, (pair, name, text) => (take(place, name, text) ? '' : pair))
      .replace(/,(\s*\}\s*)$/, '$1');
  }

  const cleanUrl = (url: string): string =>
    url
      .replace(KEY_IN_URL, (pair, name, text) => (take('query', name, text, unescape) ? '' : pair))
      .replace(/[?&]$/, '');

  const entries = Object.entries(parameters).map(([key, value]) => {
    if (key === 'url' && typeof value === 'string') return [key, cleanUrl(value)];
    return [key, /header/i.test(key) ? clean('headers', value) : /query/i.test(key) ? clean('query', value) : value];
  });
  return { parameters: Object.fromEntries(entries), keys };
}
