import { createHash, randomBytes, randomUUID } from 'node:crypto';
import { SignJWT } from 'jose';
import { apiWith } from './people.js';

export const CALLBACK = 'http://127.0.0.1:7777/callback';
export const STATE = 'a state + 100% & more';

const defined = (parameters) => new URLSearchParams(Object.entries(parameters).filter(([, value]) => value));

/** Opens an authorization URL as a browser would. Gives the address that it is sent on to. */
export async function visit(url) {
  return new URL((await fetch(url, { redirect: 'manual' })).headers.get('location'));
}

/** Does what the consent page does when `person` allows the client. Gives the client's callback address. */
export async function allow(person, authorizationUrl, decision = {}) {
  const request = (await visit(authorizationUrl)).search.slice(1);
  const { body } = await person.api('POST', '/api/v1/consent', { request, approve: true, ...decision });
  if (!body.url) throw new Error(`No consent for ${request}: ${body.detail}`);
  return new URL(body.url);
}

export async function postForm(url, parameters, headers) {
  const response = await fetch(url, { method: 'POST', body: defined(parameters), headers });
  return { status: response.status, headers: response.headers, body: await response.json() };
}

/** A scripted OAuth client with a known id. `credentials(clientId, endpoint)` gives what it adds to its token requests. */
export function oauthClient(bridge, clientId, credentials = async () => ({})) {
  const post = async (endpoint, parameters) =>
    postForm(`${bridge.url}/oauth2/${endpoint}`, {
      client_id: clientId,
      ...(await credentials(clientId, `${bridge.publicUrl ?? bridge.url}/oauth2/${endpoint}`)),
      ...parameters,
    });

  function start(parameters = {}) {
    const verifier = randomBytes(32).toString('base64url');
    const query = {
      response_type: 'code',
      client_id: clientId,
      redirect_uri: CALLBACK,
      state: STATE,
      code_challenge: createHash('sha256').update(verifier).digest('base64url'),
      code_challenge_method: 'S256',
      resource: `${bridge.publicUrl ?? bridge.url}/mcp`,
      ...parameters,
    };
    const { redirect_uri, resource } = query;
    return {
      url: `${bridge.url}/oauth2/authorize?${defined(query)}`,
      exchange: (callback, changes) =>
        post('token', {
          grant_type: 'authorization_code',
          code: callback.searchParams.get('code'),
          code_verifier: verifier,
          redirect_uri,
          resource,
          ...changes,
        }),
    };
  }

  return {
    clientId,
    start,
    async signIn(person, parameters, decision) {
      const { url, exchange } = start(parameters);
      const { status, body } = await exchange(await allow(person, url, decision));
      if (status !== 200) throw new Error(`No token: ${JSON.stringify(body)}`);
      return body;
    },
    refresh: (refresh_token, more) => post('token', { grant_type: 'refresh_token', refresh_token, ...more }),
    revoke: (token) => post('revoke', { token }),
  };
}

/** What a client without a secret says of itself. */
export const registrationOf = (name, redirectUrl = CALLBACK) => ({
  client_name: name,
  redirect_uris: [redirectUrl],
  token_endpoint_auth_method: 'none',
});

export async function registerClient(bridge, metadata = {}) {
  const { body } = await apiWith(bridge)('POST', '/oauth2/register', {
    ...registrationOf('Scripted client'),
    ...metadata,
  });
  if (!body.client_id) throw new Error(`Not registered: ${JSON.stringify(body)}`);
  return oauthClient(bridge, body.client_id);
}

/** Credentials for `oauthClient`, by `private_key_jwt`. */
export const assertionBy = (privateKey) => async (clientId, endpoint) => ({
  client_assertion_type: 'urn:ietf:params:oauth:client-assertion-type:jwt-bearer',
  client_assertion: await new SignJWT({ iss: clientId, sub: clientId, aud: endpoint, jti: randomUUID() })
    .setProtectedHeader({ alg: 'ES256' })
    .setIssuedAt()
    .setExpirationTime('1m')
    .sign(privateKey),
});
