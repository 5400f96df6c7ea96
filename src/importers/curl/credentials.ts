import { isKeyAsUsername } from '../../connections/credentials/auth-format.ts';
import type { JsonObject } from '../../core/json.ts';
import { variableName } from '../naming.ts';
import { isStandIn } from '../secrets/secret-text.ts';

/** What a command signs in with. */
export interface Credentials {
  /** The address up to the end of the secret in it, if it holds one. */
  readonly address: string | undefined;
  /** `name:password` */
  readonly user: string | undefined;
  readonly headers: readonly (readonly [string, string])[];
  readonly query: readonly [string, string] | undefined;
}

/** A connection's `auth` and `headers`, which name variables only, and apart from them the values that the command gave. */
export function moveCredentials(
  connection: string,
  { address, user, headers, query }: Credentials,
): { fields: JsonObject; values: Record<string, string> } {
  const values: Record<string, string> = {};
  function variable(setting: string, value: string): JsonObject {
    const env = variableName(connection, setting);
    if (!isStandIn(value)) values[env] = value;
    return { env };
  }

  function basic(pair: string): JsonObject {
    const [username = '', ...rest] = pair.split(':');
    const password = rest.join(':');
    const isHidden = isStandIn(username) || isKeyAsUsername(username) || password.length <= 1;
    const auth = { type: 'basic', username: isHidden ? variable('username', username) : username };
    // Without a colon, cURL asks for the password.
    if (rest.length === 0) return { ...auth, password: { env: variableName(connection, 'password') } };
    return { ...auth, password: password && variable('password', password) };
  }

  function fromHeader([name, value]: readonly [string, string]): JsonObject {
    const [, scheme = '', token = value] =
      (/^authorization$/i.test(name) && /^([A-Za-z][\w-]{0,19}) +(.+)$/.exec(value)) || [];
    if (/^bearer$/i.test(scheme)) return { type: 'bearer', token: variable('token', token) };
    return { type: 'header', name, ...(scheme && { prefix: `${scheme} ` }), value: variable(name, token) };
  }

  const others = headers.toSorted(
    ([a], [b]) => Number(/^authorization$/i.test(b)) - Number(/^authorization$/i.test(a)),
  );
  if (address && user !== undefined) others.push(['Authorization', `Basic ${Buffer.from(user).toString('base64')}`]);
  let auth: JsonObject | undefined;
  if (address) auth = { type: 'url', value: variable('secret address', address) };
  else if (user !== undefined) auth = basic(user);
  else if (query) auth = { type: 'query', name: query[0], value: variable(...query) };
  else if (others[0]) auth = fromHeader(others.shift()!);
  const further = Object.fromEntries(others.map(([name, value]) => [name, variable(name, value)]));
  return { fields: { ...(auth && { auth }), ...(others.length > 0 && { headers: further }) }, values };
}
