import { StepError } from '../../core/errors.ts';
import type { Outgoing } from '../http/exchange.ts';
import { parseWebAddress, toHeaderValue, WEB_ADDRESS_HINT } from '../http/syntax.ts';
import { USUAL_HEADERS } from '../http/transport.ts';
import type { ReadSetting, Setting } from '../variables.ts';
import {
  type Auth,
  type CredentialFields,
  isCredential,
  isCredentialHeader,
  isKeyAsUsername,
  isPlainTokenParam,
  keysIn,
  MIN_KEY_LENGTH,
} from './auth-format.ts';
import { createRedactor, type Redactor } from './redactor.ts';

/** What one account signs in with, whether a definition, a person or a token endpoint gave it. */
export interface Login {
  /** The token, key or password. */
  readonly token: string;
  readonly username?: string | undefined;
  readonly refreshToken?: string | undefined;
  readonly expiresAt?: number | undefined;
  /** When to get the next token, which is before this one expires. */
  readonly renewAt?: number | undefined;
  /** The origin that sign-in supplied, in place of the base URL's. */
  readonly origin?: string | undefined;
}

/** A login, made ready to be put on requests. */
export interface Credential extends Login {
  /** Adds the connection's headers and the login. A request's own headers replace only the former. */
  sign(request: Outgoing): Outgoing;
  /** Takes the login's query parameter out of an address. */
  unsign(url: URL): URL;
  /** The secret address that stands in for the base URL. */
  readonly base?: URL | undefined;
  readonly redactor: Redactor;
}

export const basicToken = (username: string, password: string): string =>
  Buffer.from(`${username}:${password}`).toString('base64');

function loginHeaders(auth: Auth, { token, username = '' }: Login): [string, string][] {
  if (auth.type === 'none' || auth.type === 'query' || auth.type === 'url') return [];
  if (auth.type === 'header') return [[auth.name, (auth.prefix ?? '') + token]];
  return [['authorization', auth.type === 'basic' ? `Basic ${basicToken(username, token)}` : `Bearer ${token}`]];
}

const toHeaders = (entries: readonly (readonly [string, string])[]): Record<string, string> =>
  Object.fromEntries(entries.map(([name, value]) => [name.toLowerCase(), toHeaderValue(name, value)]));

/** Leaves the other parameters as they were written, since a cursor may not survive being encoded anew. */
function withParameter(url: URL, name: string, value: string | undefined): URL {
  const pairs = url.search.slice(1).split('&');
  const kept = pairs.filter((pair) => pair && !new URLSearchParams(pair).has(name));
  if (value !== undefined) kept.push(`${encodeURIComponent(name)}=${encodeURIComponent(value)}`);
  return Object.assign(new URL(url), { search: kept.join('&') });
}

function secretAddress(text: string): URL {
  const url = parseWebAddress(text);
  if (!url) throw new StepError(`The connection's secret address is not valid. ${WEB_ADDRESS_HINT}.`);
  return url;
}

/** A system may echo the key in an address by itself. Shorter parts are words such as `services`. */
function secretsIn({ pathname, search, searchParams }: URL): string[] {
  const parts = [...pathname.split('/'), ...searchParams.values()];
  return [pathname.replace(/^\/|\/$/g, ''), search.slice(1), ...parts.filter((part) => part.length >= MIN_KEY_LENGTH)];
}

type Fields = CredentialFields & { readonly baseUrl?: Setting; readonly url?: Setting };

/** What a variable holds is shown nowhere else, so it counts as a secret whatever its header is called. */
function secretsBesideLogin({ auth, headers = {}, baseUrl, url }: Fields, read: ReadSetting): string[] {
  const { clientSecret = '', tokenParams = {} } = auth?.type === 'oauth2' ? auth : {};
  const settings = [
    ...Object.entries(headers).filter(([name, value]) => typeof value !== 'string' || isCredential(name, value)),
    // Not the likes of a user's name or an account's number, which the system's data holds too.
    ...Object.entries(tokenParams).filter(
      ([name, value]) => !isPlainTokenParam(name) && isCredential(name, read(value, name)),
    ),
  ];
  return [
    read(clientSecret, 'auth.clientSecret'),
    ...settings.map(([name, value]) => read(value, name)),
    ...keysIn(read(baseUrl ?? url, 'address')).map(([, key]) => key),
  ];
}

export function createCredential(fields: Fields, login: Login, read: ReadSetting): Credential {
  const { auth = { type: 'none' } } = fields;
  const { token, username, refreshToken } = login;
  const headers = Object.entries(fields.headers ?? {}).map(([name, value]) => [name, read(value, name)] as const);
  const secretHeaders = headers.filter(([name]) => isCredentialHeader(name));
  const defaults = toHeaders([...Object.entries(USUAL_HEADERS), ['accept', 'application/json, */*;q=0.8'], ...headers]);
  const fixed = toHeaders([...secretHeaders, ...loginHeaders(auth, login)]);
  const parameter = auth.type === 'query' ? auth.name : undefined;
  const base = auth.type === 'url' ? secretAddress(token) : undefined;

  return {
    ...login,
    base,
    sign: ({ method, url, headers: own, body }) => ({
      method,
      url: parameter ? withParameter(url, parameter, token) : url,
      // On Node 20, spreading these is several times slower.
      headers: Object.assign({}, defaults, own, fixed),
      body,
    }),
    unsign: (url) => (parameter ? withParameter(url, parameter, undefined) : url),
    redactor: createRedactor([
      refreshToken,
      username && basicToken(username, token),
      username && isKeyAsUsername(username) ? username : undefined,
      ...(base ? secretsIn(base) : []),
      // A system may echo "Token abc" without its scheme.
      ...[base ? '' : token, ...secretsBesideLogin(fields, read)].flatMap((value) => [value, value.split(' ')[1]]),
    ]),
  };
}
