import { StepError } from '../../core/errors.ts';
import { isObject, stringifyJson, type Value, type ValueObject } from '../../core/json.ts';
import { originMatcher } from '../http/origins.ts';
import { reasonOf } from '../http/reason.ts';
import { readBody } from '../http/response.ts';
import { parseWebAddress, readWebAddress } from '../http/syntax.ts';
import { readEach, type ReadSetting } from '../variables.ts';
import { isPlainTokenParam, keysIn, type OAuth2 } from './auth-format.ts';
import { basicToken, type Login } from './credential.ts';
import type { CredentialHolder } from './credentials.ts';
import { createRedactor } from './redactor.ts';

const TIMEOUT_MS = 20_000;
const MAX_REPLY_BYTES = 2 ** 20;
const RENEW_AHEAD_MS = 60_000;

/** The standard's word for a grant that will never work again, then GitHub's and Slack's. */
const DEAD_GRANT = new Set<Value | undefined>(['invalid_grant', 'bad_refresh_token', 'invalid_refresh_token']);

export class DeadGrantError extends StepError {}

export interface TokenEndpoint {
  /** Who issues the tokens, and to whom. */
  readonly identity: readonly string[];
  /** What the reply leaves out is kept from `previous`. Failures are `not_sent`, as the step's own request was not. */
  request(grant: Record<string, string>, previous?: Login): Promise<Login>;
}

export const scopeOf = ({ scopes = [], scopeSeparator = ' ' }: OAuth2): { scope?: string } =>
  scopes.length > 0 ? { scope: scopes.join(scopeSeparator) } : {};

const textOf = (value: Value | undefined): string | undefined => (typeof value === 'string' && value) || undefined;

function expiryOf(tokens: ValueObject, askedAt: number): Pick<Login, 'expiresAt' | 'renewAt'> {
  const lifeMs = Number(tokens.expires_in) * 1000;
  if (!(lifeMs > 0)) return {};
  return { expiresAt: askedAt + lifeMs, renewAt: askedAt + lifeMs - Math.min(RENEW_AHEAD_MS, lifeMs / 4) };
}

export function createTokenEndpoint(holder: CredentialHolder, auth: OAuth2, read: ReadSetting): TokenEndpoint {
  const url = readWebAddress(read, auth.tokenUrl, 'auth.tokenUrl', holder.origins[0]);
  const clientId = read(auth.clientId, 'auth.clientId');
  const clientSecret = read(auth.clientSecret ?? '', 'auth.clientSecret');
  const basic = basicToken(encodeURIComponent(clientId), encodeURIComponent(clientSecret));
  const parameters = readEach(read, auth.tokenParams, 'auth.tokenParams');
  const hidden = [...Object.entries(parameters).filter(([name]) => !isPlainTokenParam(name)), ...keysIn(url.href)];
  const secrets = [clientSecret, basic, ...hidden.map(([, value]) => value)];
  const inHeader = auth.clientAuth === 'basic';
  const system = `The token endpoint of ${holder.name}`;
  const headers = {
    accept: 'application/json',
    'content-type': 'application/x-www-form-urlencoded',
    ...(inHeader && { authorization: `Basic ${basic}` }),
  };
  const client = inHeader ? {} : { client_id: clientId, ...(clientSecret && { client_secret: clientSecret }) };

  async function post(grant: Record<string, string>): Promise<{ status: number; body: Value }> {
    const body = String(new URLSearchParams({ ...parameters, ...grant, ...client }));
    try {
      // No caller's signal aborts this: a refresh token may be spent even if nobody reads the reply.
      const reply = await holder.transport.send(
        { method: 'POST', url, headers, body },
        { isOwn: () => true, followsRedirects: false },
        { system, timeoutMs: TIMEOUT_MS, maxBytes: MAX_REPLY_BYTES },
      );
      return { status: reply.status, body: readBody(reply, createRedactor([])) };
    } catch (error) {
      if (!(error instanceof StepError)) throw error;
      throw new StepError(createRedactor(secrets).text(error.message), { transient: error.transient });
    }
  }

  function originIn(reply: ValueObject): string | undefined {
    const address = auth.originFrom && textOf(reply[auth.originFrom]);
    if (!address) return undefined;
    const supplied = parseWebAddress(address);
    if (supplied && originMatcher(holder.origins)(supplied)) return supplied.origin;
    throw new StepError(
      `${system} named ${supplied?.origin ?? 'an address'}, which is not among the connection's origins.`,
    );
  }

  return {
    // A client's own token can be had again at any time, so any change to how it is asked for takes effect at once.
    identity: [
      url.origin,
      clientId,
      ...(auth.grant === 'client_credentials' ? [clientSecret, JSON.stringify([auth, parameters])] : []),
    ],
    async request(grant, previous) {
      const askedAt = Date.now();
      const { status, body } = await post(grant);
      const reply = isObject(body) ? body : {};
      // Slack nests a person's tokens when they sign in, but not when they are refreshed.
      const nested = auth.tokenFrom === undefined ? undefined : reply[auth.tokenFrom];
      const tokens = isObject(nested) ? nested : reply;
      const token = textOf(tokens.access_token);
      if (status < 300 && token) {
        const refreshToken = textOf(tokens.refresh_token) ?? previous?.refreshToken;
        return { token, refreshToken, origin: originIn(reply) ?? previous?.origin, ...expiryOf(tokens, askedAt) };
      }

      const redactor = createRedactor([...secrets, grant.refresh_token, grant.code, grant.code_verifier]);
      // A reply that is not an error may hold tokens in fields that we do not know.
      const shown =
        status >= 400 ? body : (textOf(reply.error_description) ?? textOf(reply.error) ?? 'no access token');
      const message = `${system} answered ${status}: ${reasonOf(redactor.json(shown, stringifyJson(shown)))}`;
      const transient = status >= 500 || status === 429;
      throw !transient && DEAD_GRANT.has(reply.error)
        ? new DeadGrantError(message)
        : new StepError(message, { transient });
    },
  };
}
