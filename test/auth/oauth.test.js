import { once } from 'node:events';
import { createServer, request as forward } from 'node:http';
import { exportJWK, generateKeyPair } from 'jose';
import { afterAll, afterEach, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { deleteExpired } from '../../src/auth/upkeep.ts';
import { startBridge } from '../support/bridge.js';
import { postMcp } from '../support/mcp.js';
import {
  allow,
  assertionBy,
  CALLBACK,
  oauthClient,
  postForm,
  registerClient,
  registrationOf,
  STATE,
  visit,
} from '../support/oauth.js';
import { addPerson, apiWith } from '../support/people.js';
import { startUpstream } from '../support/upstream.js';
import { askToSignIn } from './official-client.js';

const DAY_MS = 86_400_000;
let bridge, upstream, file, anyone, admin, person, client;

beforeAll(async () => {
  upstream = await startUpstream(() => ({ body: { saved: true } }));
  file = {
    toolspan: 1,
    connections: { crm: { kind: 'http', baseUrl: upstream.url } },
    workflows: {
      whoami: { description: 'Names the caller.', steps: [], output: { name: '{{ caller.name }}' } },
      save: {
        description: 'Saves a note.',
        confirm: 'none',
        dedupe: false,
        steps: [{ id: 'save', http: { connection: 'crm', method: 'POST', path: '/notes' } }],
        output: '{{ steps.save.body }}',
      },
    },
    servers: {
      default: { workflows: ['whoami', 'save'], access: { roles: ['member'] } },
      sales: { workflows: ['whoami'], access: { groups: ['sales'] } },
      board: { workflows: ['whoami'], access: { groups: ['board'] } },
      open: { workflows: ['whoami'], access: 'public' },
    },
  };
  bridge = await startBridge({ file });
  anyone = apiWith(bridge);
  admin = bridge.api;
  person = await addPerson(bridge, 'member', { name: 'Mia', groups: ['sales'] });
  client = await registerClient(bridge);
});
afterAll(() => Promise.all([bridge.stop(), upstream.stop()]));
afterEach(() => vi.useRealTimers());

const travel = (ms) => vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + ms });
const call = ({ access_token }, name, server) => postMcp(bridge, 'tools/call', { name }, { key: access_token, server });
const statusOf = async (tokens, server) => (await call(tokens, 'whoami', server)).status;
const metadataUrlIn = ({ headers }) => /resource_metadata="(.*?)"/.exec(headers.get('www-authenticate'))[1];
const describeRequest = async (api, url) =>
  api('GET', `/api/v1/consent?request=${encodeURIComponent((await visit(url)).search.slice(1))}`);

describe('connecting', () => {
  test.each(['/mcp', '/mcp/', '/mcp/sales'])(
    'a client goes from a 401 to its tools at %s, and the doctor follows it',
    async (path) => {
      const name = `Host at ${path}`;
      const host = apiWith(bridge, { 'user-agent': name, accept: 'application/json, text/event-stream' });
      const list = (headers) => host('POST', path, { jsonrpc: '2.0', id: 1, method: 'tools/list' }, { headers });
      const doctor = async () =>
        (await admin('GET', '/api/v1/doctor/clients')).body.items.find((item) => item.client === name);

      const { body: metadata } = await host('GET', metadataUrlIn(await list()));
      expect(metadata).toMatchObject({ resource: bridge.url + path, authorization_servers: [bridge.url] });
      expect(await doctor()).toMatchObject({ stage: 'discovered', attempts: [{}, { stage: 'challenged' }] });

      const { body: issuer } = await host('GET', '/.well-known/oauth-authorization-server');
      const registration = { ...registrationOf(name), scope: 'its own words' };
      const { body: registered } = await host('POST', issuer.registration_endpoint, registration);
      const { url, exchange } = oauthClient(bridge, registered.client_id).start({ resource: metadata.resource });
      const callback = await allow(person, url);
      expect(Object.fromEntries(callback.searchParams)).toMatchObject({ iss: issuer.issuer, state: STATE });
      const { body: tokens } = await exchange(callback);
      expect(await doctor()).toMatchObject({ stage: 'token', cause: expect.stringContaining('no MCP request came') });

      expect(JSON.stringify((await list({ authorization: `Bearer ${tokens.access_token}` })).body)).toContain('whoami');
      expect(await doctor()).toMatchObject({ stage: 'listed', cause: null });
    },
  );

  test.each([
    ['modern', '127.0.0.1'],
    ['legacy', 'localhost'],
  ])('the official %s client signs in at %s and calls a tool', async (era, hostname) => {
    const url = Object.assign(new URL('/mcp', bridge.url), { hostname });
    const { authorizationUrl, connect } = await askToSignIn(url, { era, redirectUrl: CALLBACK });
    const mcp = await connect(Object.fromEntries((await allow(person, authorizationUrl)).searchParams));
    expect((await mcp.callTool({ name: 'whoami' })).structuredContent).toEqual({ name: 'Mia' });

    travel(DAY_MS);
    expect((await mcp.callTool({ name: 'whoami' })).structuredContent).toEqual({ name: 'Mia' });
  });

  test('one endpoint takes a key and a token, and checks both without waiting', async () => {
    const { access_token } = await client.signIn(person);
    for (const [credential, secret] of Object.entries({ key: person.key, oauth: access_token })) {
      expect(await statusOf({ access_token: secret })).toBe(200);
      expect(bridge.app.auth.identifyBearer(`Bearer ${secret}`, 'default')).toMatchObject({
        id: person.id,
        credential,
      });
    }
  });

  test('a client that names no resource, scope or offline access gets the server that the person picks, and stays', async () => {
    const bare = { resource: undefined };
    expect((await describeRequest(person.api, client.start(bare).url)).body.servers.map(({ name }) => name)).toEqual([
      'default',
      'sales',
    ]);
    const tokens = await client.signIn(person, bare, { server: 'sales' });
    expect([await statusOf(tokens, 'sales'), await statusOf(tokens)]).toEqual([200, 401]);

    travel(20 * DAY_MS);
    expect(await statusOf(tokens, 'sales')).toBe(401);
    expect(await statusOf((await client.refresh(tokens.refresh_token, { scope: 'openid' })).body, 'sales')).toBe(200);
  });

  test('a loopback redirect may change its port after a restart, but not its path', async () => {
    const tokens = await client.signIn(person);
    await bridge.restart();
    expect(await statusOf(tokens)).toBe(200);
    expect(await statusOf(await client.signIn(person, { redirect_uri: 'http://127.0.0.1:8888/callback' }))).toBe(200);

    const page = await visit(client.start({ redirect_uri: 'http://127.0.0.1:7777/other' }).url);
    expect([page.origin, page.searchParams.get('error')]).toEqual([bridge.url, 'invalid_redirect']);
  });
});

describe('metadata', () => {
  test.each(['/open', '/missing', '/sales/more'])('there is none for /mcp%s', async (path) => {
    expect((await anyone('GET', `/.well-known/oauth-protected-resource/mcp${path}`)).body).toMatchObject({
      status: 404,
    });
  });

  test('a server added while running can be signed in to', async () => {
    await bridge.apply({ ...file, servers: { ...file.servers, late: file.servers.sales } });
    const { resource } = (await anyone('GET', '/.well-known/oauth-protected-resource/mcp/late')).body;
    expect(await statusOf(await client.signIn(person, { resource }), 'late')).toBe(200);
  });

  test('behind a proxy every URL is the public one, the doctor finds what the proxy drops, and open bridges have none', async () => {
    let isPassed = () => true;
    const proxy = createServer((request, response) => {
      if (!isPassed(request.url)) return response.writeHead(404).end();
      const { host: _, ...headers } = request.headers;
      const answer = (reply) => reply.pipe(response.writeHead(reply.statusCode, reply.headers));
      request.pipe(forward(behind.url + request.url, { method: request.method, headers }, answer));
    }).listen(0, '127.0.0.1');
    await once(proxy, 'listening');
    const publicUrl = `http://127.0.0.1:${proxy.address().port}`;
    const behind = await startBridge({ environment: { TOOLSPAN_PUBLIC_URL: publicUrl } });
    onTestFinished(() => (proxy.close().closeAllConnections(), behind.stop()));
    const outside = apiWith({ url: publicUrl });
    const documents = [
      'oauth-protected-resource',
      'oauth-protected-resource/mcp',
      'oauth-authorization-server',
      'openid-configuration',
    ];
    const readAll = () => Promise.all(documents.map((name) => outside('GET', `/.well-known/${name}`)));

    const advertised = [metadataUrlIn(await outside('POST', '/mcp', {})), ...(await readAll()).map(({ body }) => body)];
    expect(new Set(advertised.flatMap((item) => JSON.stringify(item).match(/http:\/\/[^/"]+/g)))).toEqual(
      new Set([publicUrl]),
    );

    const failures = async () =>
      (await behind.api('GET', '/api/v1/doctor/checks')).body.items.filter(({ status }) => status === 'failed');
    expect(await failures()).toEqual([]);
    isPassed = (path) => path !== '/mcp';
    expect(await failures()).toMatchObject([
      { title: 'Server default', message: expect.stringContaining('answers 404') },
    ]);

    await behind.apply({ toolspan: 1, servers: { default: { access: 'public' } } });
    expect((await readAll()).map(({ body }) => body.status)).toEqual([404, 404, 404, 404]);
  });
});

describe('consent', () => {
  test('names the client and its redirect to anyone, and the tools only to those who may use them', async () => {
    const { url } = client.start();
    const asked = {
      client: { name: 'Scripted client', registration: 'dynamic' },
      redirectUri: CALLBACK,
      redirectsToThisComputer: true,
    };
    expect((await describeRequest(anyone, url)).body).toMatchObject({ ...asked, servers: [] });
    const [{ tools }] = (await describeRequest(person.api, url)).body.servers;
    expect(Object.fromEntries(tools.map(({ name, writes }) => [name, writes]))).toEqual({ whoami: false, save: true });

    const board = client.start({ resource: `${bridge.url}/mcp/board` }).url;
    expect((await describeRequest(person.api, board)).body.servers).toEqual([]);
    await expect(allow(person, board)).rejects.toThrow('may not use');
    await expect(allow(person, url, { server: 'sales' })).rejects.toThrow('may not use');
  });

  test('a refusal reaches the client, and an altered request counts for nothing', async () => {
    const { url } = client.start();
    expect((await allow(person, url, { approve: false })).href).toMatch(`${CALLBACK}?error=access_denied`);
    const request = (await visit(url)).search.slice(1).replace('7777', '7778');
    expect((await person.api('POST', '/api/v1/consent', { request, approve: true })).status).toBe(404);
  });

  test.each([
    [{ code_challenge: undefined, code_challenge_method: undefined }, 'invalid_request'],
    [{ code_challenge_method: 'plain' }, 'invalid_request'],
    [{ resource: 'https://other.example/mcp' }, 'invalid_target'],
    [{ client_id: 'unknown' }, 'invalid_client'],
  ])('a request with %o is refused', async (parameters, error) => {
    expect((await visit(client.start(parameters).url)).searchParams.get('error')).toBe(error);
  });

  test.each([
    ['the client', { scope: 'tools:read' }, {}],
    ['the person', {}, { readOnly: true }],
  ])('when %s chose reading, a write asks for more, and gets it', async (_who, parameters, decision) => {
    const reading = await client.signIn(person, parameters, decision);
    const widened = (await client.refresh(reading.refresh_token, { scope: 'tools:read tools:write' })).body;
    expect(await statusOf(widened)).toBe(200);
    const refused = await call(widened, 'save');
    const [, scope] = /error="insufficient_scope".* scope="(.*?)"/.exec(refused.headers.get('www-authenticate'));
    expect(refused.status).toBe(403);
    expect((await call(await client.signIn(person, { scope }), 'save')).result.structuredContent).toEqual({
      saved: true,
    });
  });
});

describe('tokens', () => {
  test('a code needs its verifier and its resource, and a second use withdraws its tokens', async () => {
    const { url, exchange } = client.start();
    const callback = await allow(person, url);
    expect((await exchange(callback, { code_verifier: 'x'.repeat(43) })).body.error).toBe('invalid_grant');
    expect((await exchange(callback, { resource: `${bridge.url}/mcp/sales` })).body.error).toBe('invalid_target');
    const { body: tokens } = await exchange(callback);
    expect(await statusOf(tokens)).toBe(200);
    expect((await exchange(callback)).body.error).toBe('invalid_grant');
    expect(await statusOf(tokens)).toBe(401);
  });

  test('a token cannot be refreshed for another server', async () => {
    const { refresh_token } = await client.signIn(person);
    expect((await client.refresh(refresh_token, { resource: `${bridge.url}/mcp/sales` })).body.error).toBe(
      'invalid_target',
    );
  });

  test('simultaneous refreshes all succeed; a late one ends that sign-in and no other', async () => {
    const [first, otherDevice] = [await client.signIn(person), await client.signIn(person)];
    const answers = await Promise.all(Array.from({ length: 5 }, () => client.refresh(first.refresh_token)));
    expect(await Promise.all(answers.map(({ body }) => statusOf(body)))).toEqual([200, 200, 200, 200, 200]);

    travel(61_000);
    expect(await client.refresh(first.refresh_token)).toMatchObject({ status: 400, body: { error: 'invalid_grant' } });
    expect([await statusOf(answers[0].body), await statusOf(otherDevice)]).toEqual([401, 200]);
  });

  test.each([
    ['the client revokes it', ({ tokens, own }) => own.revoke(tokens.refresh_token)],
    [
      'an administrator disables the person',
      ({ owner }) => admin('PATCH', `/api/v1/users/${owner.id}`, { disabled: true }),
    ],
    [
      'an administrator deletes the client',
      async ({ own }) => {
        const { items } = (await admin('GET', '/api/v1/oauth-clients')).body;
        await admin('DELETE', `/api/v1/oauth-clients/${items.find(({ clientId }) => clientId === own.clientId).id}`);
      },
    ],
    [
      'the person signs the client out',
      async ({ owner }) => {
        const { items } = (await owner.api('GET', '/api/v1/signed-in-clients')).body;
        expect(items).toMatchObject([{ client: 'Scripted client', server: 'default', readOnly: false }]);
        expect((await person.api('DELETE', `/api/v1/signed-in-clients/${items[0].id}`)).status).toBe(404);
        await owner.api('DELETE', `/api/v1/signed-in-clients/${items[0].id}`);
      },
    ],
  ])('every token of a sign-in stops at once when %s', async (_how, end) => {
    const [owner, own] = await Promise.all([addPerson(bridge), registerClient(bridge)]);
    const earlier = await own.signIn(owner);
    const { body: tokens } = await own.refresh(earlier.refresh_token);
    expect([await statusOf(earlier), await statusOf(tokens)]).toEqual([200, 200]);
    await end({ owner, own, tokens });
    expect([await statusOf(earlier), await statusOf(tokens)]).toEqual([401, 401]);
    expect((await own.refresh(tokens.refresh_token)).body.error).toBe('invalid_grant');
  });

  test('an access token can be revoked alone', async () => {
    const tokens = await client.signIn(person);
    expect(await statusOf(tokens)).toBe(200);
    await client.revoke(tokens.access_token);
    expect(await statusOf(tokens)).toBe(401);
    expect((await client.refresh(tokens.refresh_token)).status).toBe(200);
  });

  test.each([
    [{}, 'invalid_request'],
    [{ grant_type: 'client_credentials', client_id: 'a' }, 'unsupported_grant_type'],
    [{ grant_type: 'authorization_code', client_id: 'a\0' }, 'invalid_request'],
  ])('the token request %j gets an OAuth error', async (form, error) => {
    expect(await postForm(`${bridge.url}/oauth2/token`, form)).toMatchObject({ status: 400, body: { error } });
  });
});

describe('registration', () => {
  const HOSTED = 'https://host.example/callback';
  const add = async (more) =>
    (await admin('POST', '/api/v1/oauth-clients', { name: 'By hand', redirectUris: [HOSTED], ...more })).body;

  test('a client added by hand signs in with its secret, and only with that', async () => {
    const { clientId, clientSecret } = await add();
    const signIn = (client_secret) =>
      oauthClient(bridge, clientId, () => ({ client_secret })).signIn(person, { redirect_uri: HOSTED });
    expect(await statusOf(await signIn(clientSecret))).toBe(200);
    await expect(signIn('another')).rejects.toThrow('invalid_client');
    expect(JSON.stringify(await bridge.app.store.prisma.oauthClient.findMany())).not.toContain(clientSecret);
  });

  test('a client proves itself with private_key_jwt', async () => {
    const [own, other] = await Promise.all([generateKeyPair('ES256'), generateKeyPair('ES256')]);
    const { clientId } = await add({
      authentication: 'private_key_jwt',
      jwks: { keys: [await exportJWK(own.publicKey)] },
    });
    const signIn = ({ privateKey }) =>
      oauthClient(bridge, clientId, assertionBy(privateKey)).signIn(person, { redirect_uri: HOSTED });
    expect(await statusOf(await signIn(own))).toBe(200);
    await expect(signIn(other)).rejects.toThrow('invalid_client');
  });

  test.each(['javascript:alert(1)', 'http://host.example/callback', 'no address', 'https://host.example/\0'])(
    'the redirect %j is refused',
    async (uri) => {
      await expect(registerClient(bridge, { redirect_uris: [uri] })).rejects.toThrow(
        /invalid_(redirect_uri|client_metadata)/,
      );
    },
  );

  test('registrations are limited for each address', async () => {
    const register = (address) => anyone('POST', '/oauth2/register', {}, { headers: { 'x-forwarded-for': address } });
    for (let n = 0; n < 100; n++) await register('9.0.0.1');
    expect([(await register('9.0.0.1')).status, (await register('9.0.0.2')).status]).toEqual([429, 400]);
  });

  test('a client that nobody allowed is forgotten after a month, and the others are kept', async () => {
    const [unused, manual] = [await registerClient(bridge), await add()];
    travel(31 * DAY_MS);
    await deleteExpired({ store: bridge.app.store, settings: { keepRunsMs: 365 * DAY_MS } });
    const kept = (await admin('GET', '/api/v1/oauth-clients')).body.items.map(({ clientId }) => clientId);
    expect([unused, manual, client].map(({ clientId }) => kept.includes(clientId))).toEqual([false, true, true]);
  });
});
