import { once } from 'node:events';
import { createServer, request as forward } from 'node:http';
import { brotliCompressSync, deflateSync, gzipSync } from 'node:zlib';
import pino from 'pino';
import { describe, expect, onTestFinished, test } from 'vitest';
import { connectionSchema, createConnections } from '../../src/connections/connections.ts';
import { createUntrustedFetch } from '../../src/connections/http/untrusted.ts';
import { ADMIN_KEY_CALLER } from '../../src/core/caller.ts';
import { readSettings } from '../../src/settings.ts';

const SECRET = 'sk/live+marker=0123';
const JSON_TYPE = { 'content-type': 'application/json' };

/** A bare server, since these tests need replies that no well-behaved one would give. */
async function serve(handle) {
  const requests = [];
  const server = createServer((request, response) => {
    requests.push(request);
    handle(request, response);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const stop = () => server.close().closeAllConnections();
  onTestFinished(stop);
  return { url: `http://127.0.0.1:${server.address().port}`, requests, stop };
}

const answering = (status, headers, body) =>
  serve((_request, response) => response.writeHead(status, headers).end(body));

function connect(fields, environment = {}) {
  const definition = connectionSchema.parse({ kind: 'http', ...fields });
  const settings = readSettings({}, environment);
  const log = pino({ level: 'silent' });
  const connections = createConnections({ definitionOf: () => definition, settings, publicUrl: '', log });
  onTestFinished(() => connections.close());

  async function send(request, context) {
    const client = await connections.get('crm', 'http');
    const usual = { caller: ADMIN_KEY_CALLER, signal: new AbortController().signal };
    return (await client.send({ method: 'GET', target: '/', ...request }, { ...usual, ...context })).response;
  }
  const failure = (request, context) => send(request, context).then(expect.unreachable, (error) => error);
  return { send, failure, check: () => connections.test('crm', definition, ADMIN_KEY_CALLER) };
}

describe('credentials', () => {
  const base64 = (text) => Buffer.from(text).toString('base64');
  const AUTHS = [
    [{ type: 'bearer', token: { env: 'KEY' } }, { headers: { authorization: `Bearer ${SECRET}` } }],
    [
      { type: 'basic', username: 'anna', password: SECRET },
      { headers: { authorization: `Basic ${base64(`anna:${SECRET}`)}` } },
    ],
    [{ type: 'header', name: 'X-Key', prefix: 'Token ', value: SECRET }, { headers: { 'x-key': `Token ${SECRET}` } }],
    [{ type: 'query', name: 'key', value: SECRET }, { url: `/?a=1&key=${encodeURIComponent(SECRET)}` }],
  ];

  test.each(AUTHS)('%j is sent, cannot be replaced, and is hidden when echoed', async (auth, expected) => {
    const system = await serve(({ url, headers, method }, response) => {
      const echo = JSON.stringify({ url, headers });
      response
        .writeHead(method === 'GET' ? 200 : 500, { ...JSON_TYPE, 'x-echo': echo, 'set-cookie': 'sid=marker' })
        .end(echo);
    });
    const crm = connect({ baseUrl: system.url, auth }, { KEY: SECRET });
    const request = { target: '/?a=1', headers: { authorization: 'mine', 'x-key': 'mine' } };
    const shown = [JSON.stringify(await crm.send(request)), (await crm.failure({ ...request, method: 'PUT' })).message];

    expect(system.requests[0]).toMatchObject(expected);
    for (const text of shown) {
      expect(text).toContain('[hidden]');
      expect(text).not.toMatch(new RegExp(`marker|${base64(`anna:${SECRET}`).slice(10, 24)}`));
    }
  });

  test('a secret address is used, and shown nowhere', async () => {
    const key = 'a1B2c3D4e5F6g7H8i9J0';
    const target = `/services/T1/${key}?sig=s1gned`;
    const system = await serve(({ method, url }, response) => {
      if (method === 'PUT') response.writeHead(301, { location: url }).end();
      else response.writeHead(method === 'POST' ? 404 : 200, JSON_TYPE).end(JSON.stringify({ url, key }));
    });
    const hook = connect(
      { baseUrl: system.url, auth: { type: 'url', value: { env: 'HOOK' } } },
      { HOOK: system.url + target },
    );

    const response = await hook.send({ target: '' });
    expect(response).toMatchObject({ url: `${system.url}/[hidden]?[hidden]`, body: { key: '[hidden]' } });
    const failures = await Promise.all(['POST', 'PUT'].map((method) => hook.failure({ method, target: '' })));
    const shown = [JSON.stringify(response), await hook.check(), ...failures.map(({ message }) => message)];
    expect(shown.join()).not.toMatch(new RegExp(`${key}|s1gned`));
    expect(system.requests.map(({ url, headers }) => [url, headers.authorization])).toEqual(
      shown.map(() => [target, undefined]),
    );
  });

  test("a secret address must be on the base URL's origin", async () => {
    const [system, other] = await Promise.all([answering(200), answering(200)]);
    const { failure } = connect({ baseUrl: system.url, auth: { type: 'url', value: `${other.url}/a-secret-path` } });
    expect((await failure({ target: '' })).message).toContain(`may not reach ${other.url}.`);
    expect([...system.requests, ...other.requests]).toEqual([]);
  });

  test("a key in an address from a variable is hidden, as is a header's", async () => {
    const system = await serve(({ url, headers }, response) =>
      response.writeHead(200, JSON_TYPE).end(JSON.stringify([url, headers['x-shop']])),
    );
    const crm = connect(
      { baseUrl: { env: 'CRM_URL' }, headers: { 'X-Shop': { env: 'CRM_SHOP' } } },
      { CRM_URL: `${system.url}/?api-version=2024-02-15&api_key=a-key-in-the-query`, CRM_SHOP: SECRET },
    );
    const shown = '/?api-version=2024-02-15&api_key=[hidden]';
    expect(await crm.send()).toMatchObject({ url: system.url + shown, body: [shown, '[hidden]'] });
  });

  test('an unset variable is named', async () => {
    const crm = connect({ baseUrl: 'http://127.0.0.1', auth: { type: 'bearer', token: { env: 'CRM_TOKEN' } } });
    expect(await crm.failure()).toMatchObject({ message: expect.stringContaining('CRM_TOKEN'), outcome: 'not_sent' });
  });

  test('a client gets its own token once, and another when that is refused', async () => {
    let issued = 0;
    let accepted = 'Bearer token-1';
    const system = await serve(({ url, headers }, response) => {
      if (url === '/token') response.end(JSON.stringify({ access_token: `token-${++issued}` }));
      else response.writeHead(headers.authorization === accepted ? 200 : 401).end();
    });
    const auth = { type: 'oauth2', grant: 'client_credentials', tokenUrl: `${system.url}/token` };
    const crm = connect({
      baseUrl: system.url,
      auth: { ...auth, clientId: 'id', clientSecret: 'pw', clientAuth: 'basic' },
    });
    const burst = () => Promise.all(Array.from({ length: 5 }, () => crm.send()));

    await burst();
    expect(system.requests[0].headers.authorization).toBe(`Basic ${base64('id:pw')}`);
    accepted = 'Bearer token-2';
    await burst();
    expect(issued).toBe(2);
    accepted = 'none';
    expect(await crm.failure()).toMatchObject({ status: 401, outcome: 'failed' });
    expect(issued).toBe(3);
  });

  test('the test request says whether they work', async () => {
    const system = await serve(({ url }, response) => response.writeHead(url === '/me' ? 401 : 404).end());
    expect(await connect({ baseUrl: system.url }).check()).toMatch(/answered 404. Give the connection a test request/);
    await expect(connect({ baseUrl: system.url, test: { path: '/me' } }).check()).rejects.toThrow('401: Unauthorized');
  });
});

describe('replies', () => {
  test.each([
    ['nothing', 204, {}, undefined, null],
    ['text', 200, { 'content-type': 'text/plain' }, '{"a":1}', '{"a":1}'],
    ['a list', 200, JSON_TYPE, '[]', []],
    ['zero', 200, JSON_TYPE, '0', 0],
    ['null', 200, JSON_TYPE, 'null', null],
    ['a field named error', 200, { 'content-type': 'application/vnd.api+json' }, '\uFEFF{"error":1}', { error: 1 }],
    ['a long integer', 200, JSON_TYPE, '[9007199254740993]', [9007199254740993n]],
    ['text that claims to be JSON', 201, JSON_TYPE, 'Created', 'Created'],
    ['a declared charset', 200, { 'content-type': 'text/csv; charset=ISO-8859-2' }, Buffer.from([0xa3, 0xf3]), 'Łó'],
    ['windows-1252', 200, { 'content-type': 'text/plain; charset="windows-1252"' }, Buffer.from([0x80]), '€'],
    ['bytes', 200, { 'content-type': 'image/png' }, Buffer.from([0, 255, 128]), 'AP+A'],
    ['gzip', 200, { 'content-encoding': 'gzip' }, gzipSync('[1]'), [1]],
    ['deflate', 200, { 'content-encoding': 'deflate' }, deflateSync('[1]'), [1]],
    ['br', 200, { 'content-encoding': 'br' }, brotliCompressSync('[1]'), [1]],
  ])('%s is a success', async (_name, status, headers, sent, body) => {
    const system = await answering(status, headers, sent);
    expect((await connect({ baseUrl: system.url }).send()).body).toEqual(body);
  });

  const page = `<html><title>Bad gateway</title><style>${'x'.repeat(5000)}</style></html>`;
  test.each([
    [
      422,
      JSON_TYPE,
      '{"error":"email taken"}',
      { message: 'crm answered 422: email taken', outcome: 'failed', transient: false },
    ],
    [
      502,
      { 'content-type': 'text/html' },
      page,
      { message: 'crm answered 502: Bad gateway', outcome: 'unknown', transient: true },
    ],
    [429, { 'retry-after': '7' }, '', { outcome: 'failed', transient: true, retryAfterMs: 7000 }],
  ])('status %i is a failure with its reason', async (status, headers, body, expected) => {
    const system = await answering(status, headers, body);
    expect(await connect({ baseUrl: system.url }).failure()).toMatchObject({ status, ...expected });
  });

  test("a connection's own tests find failures and throttling under any status", async () => {
    const system = await serve(({ url }, response) => {
      if (url === '/slow') response.writeHead(403, { 'x-ratelimit-remaining': '0', 'x-ratelimit-reset': '3' }).end();
      else if (url === '/down') response.writeHead(503).end();
      else response.end('{"ok":false,"error":"channel_not_found"}');
    });
    const crm = connect({
      baseUrl: system.url,
      failWhen: '{{ response.body.ok === false }}',
      throttledWhen: '{{ response.headers["x-ratelimit-remaining"] === "0" }}',
    });
    expect(await crm.failure()).toMatchObject({
      message: expect.stringMatching(/200.*channel_not_found/),
      outcome: 'failed',
    });
    expect(await crm.failure({ target: '/slow' })).toMatchObject({
      transient: true,
      retryAfterMs: 3000,
      outcome: 'failed',
    });
    expect(await crm.failure({ target: '/down' })).toMatchObject({ status: 503, outcome: 'unknown' });
  });

  test.each([
    ['as sent', {}, Buffer.alloc(2 ** 21)],
    ['once decompressed', { 'content-encoding': 'gzip' }, gzipSync(Buffer.alloc(2 ** 21))],
  ])('one that is too large %s is refused', async (_name, headers, body) => {
    const system = await answering(200, headers, body);
    const error = await connect({ baseUrl: system.url, maxResponseMb: 1 }).failure();
    expect(error).toMatchObject({
      message: expect.stringContaining('limit of 1 MB'),
      outcome: 'unknown',
      transient: false,
    });
  });
});

describe('outcomes', () => {
  test('a request that found nobody was not sent', async () => {
    const system = await answering(200);
    system.stop();
    expect(await connect({ baseUrl: system.url }).failure()).toMatchObject({ outcome: 'not_sent', transient: true });
  });

  test.each(['GET', 'PUT', 'POST'])('a %s whose connection drops is unknown, and is not sent again', async (method) => {
    const system = await serve(({ url, socket }, response) => (url === '/drop' ? socket.destroy() : response.end()));
    const crm = connect({ baseUrl: system.url });
    await crm.send();
    expect(await crm.failure({ method, target: '/drop' })).toMatchObject({ outcome: 'unknown', transient: true });
    await crm.send();
    expect(system.requests.map(({ url }) => url)).toEqual(['/', '/drop', '/']);
  });

  test('the deadline covers a reply that never ends', async () => {
    const system = await serve((_request, response) => response.write('['));
    const error = await connect({ baseUrl: system.url, timeout: '500ms' }).failure();
    expect(error).toMatchObject({ message: 'crm did not answer within 500ms.', outcome: 'unknown' });
  });

  test('a request beyond the cap waits, and if it gives up it is never sent', async () => {
    const system = await serve(({ url }, response) => url === '/held' || response.end());
    const crm = connect({ baseUrl: system.url, concurrency: 1 });
    const cancelling = new AbortController();
    const held = crm.failure({ target: '/held' }, { signal: cancelling.signal });
    await expect.poll(() => system.requests).toHaveLength(1);

    expect(await crm.failure({ method: 'POST', target: '/late' }, { timeoutMs: 30 })).toMatchObject({
      outcome: 'not_sent',
    });
    cancelling.abort();
    expect((await held).message).toMatch(/cancelled/);
    await crm.send();
    expect(system.requests.map(({ url }) => url)).toEqual(['/held', '/']);
  });

  test('a rate limit delays requests, and refuses those that would wait too long', async () => {
    const system = await answering(200);
    const paced = connect({ baseUrl: system.url, rateLimit: { requests: 1, per: '100ms' } });
    const start = performance.now();
    await Promise.all([paced.send(), paced.send(), paced.send()]);
    expect(performance.now() - start).toBeGreaterThanOrEqual(200);

    const hourly = connect({ baseUrl: system.url, rateLimit: { requests: 1, per: '1h' } });
    await hourly.send();
    expect(await hourly.failure()).toMatchObject({ outcome: 'not_sent', transient: true });
    expect(system.requests).toHaveLength(4);
  });
});

describe('reach', () => {
  const auth = { type: 'query', name: 'key', value: SECRET };

  test('no path leaves the origin, and a whole URL must be among the origins', async () => {
    const [system, other] = [await answering(200), await answering(200)];
    const { host } = new URL(other.url);
    const crm = connect({ baseUrl: `${system.url}/api/` });
    for (const target of [`//${host}/`, `@${host}/`, `\\\\${host}`, `/../..//${host}`]) await crm.send({ target });
    expect((await crm.failure({ target: other.url })).message).toMatch(/may not reach/);
    expect(other.requests).toEqual([]);
    expect((await connect({ baseUrl: system.url, origins: [other.url] }).send({ target: other.url })).status).toBe(200);
  });

  test.each(['127.0.0.1', 'localhost', '[::ffff:127.0.0.1]'])('a redirect to %s is refused', async (host) => {
    const other = await answering(200);
    const system = await answering(302, { location: other.url.replace('127.0.0.1', host) });
    expect((await connect({ baseUrl: system.url }).failure()).message).toMatch(/not a public address/);
    expect(other.requests).toEqual([]);
  });

  test('a redirect to a trusted host carries no credential, and neither does one back from there', async () => {
    const other = await serve((_request, response) =>
      response.writeHead(307, { location: `${system.url}/back` }).end(),
    );
    const system = await serve(({ url }, response) =>
      response.writeHead(url === '/back' ? 200 : 302, { location: other.url + url }).end(),
    );
    const crm = connect(
      { baseUrl: system.url, auth, headers: { 'X-Tenant': 'a' } },
      { TOOLSPAN_TRUSTED_HOSTS: '127.0.0.1' },
    );
    await crm.send({ target: '/file', headers: { 'x-own': 'b' } });
    const [first, back] = system.requests;
    expect(first.headers).toMatchObject({ 'x-tenant': 'a', 'x-own': 'b' });
    expect([other.requests[0].url, back.url]).toEqual(['/file', '/back']);
    expect([other.requests[0], back].flatMap(({ headers }) => Object.keys(headers)).join()).not.toContain('x-');
  });

  test('a write is never mistaken for the GET that it was redirected to', async () => {
    const system = await serve(({ url }, response) =>
      response.writeHead(Number(url.slice(1)), { location: '/404' }).end(),
    );
    const crm = connect({ baseUrl: system.url });
    const post = (target) => crm.failure({ method: 'POST', target, body: '1' });
    expect(await post('/301')).toMatchObject({ status: 301, outcome: 'failed' });
    expect(await post('/303')).toMatchObject({ status: 404, outcome: 'unknown' });
    expect(await post('/308')).toMatchObject({ status: 404, outcome: 'failed' });
    expect(system.requests.map(({ method }) => method)).toEqual(['POST', 'POST', 'GET', 'POST', 'POST']);
  });

  test('a loop of redirects ends', async () => {
    const system = await answering(302, { location: '/' });
    expect((await connect({ baseUrl: system.url }).failure()).message).toMatch(/more than 5 times/);
  });

  test('an address that no administrator supplied must be public or trusted', async () => {
    const system = await answering(200, { 'content-encoding': 'gzip' }, gzipSync('[1]'));
    await expect(createUntrustedFetch(readSettings({}, {}))(system.url)).rejects.toThrow(/not a public address/);
    expect(system.requests).toEqual([]);
    const trusting = createUntrustedFetch(readSettings({}, { TOOLSPAN_TRUSTED_HOSTS: new URL(system.url).host }));
    expect(await (await trusting(system.url)).json()).toEqual([1]);
  });

  test('a proxy is used unless NO_PROXY says otherwise, and does not widen the reach', async () => {
    const system = await answering(200, JSON_TYPE, '[1]');
    const proxy = await serve(({ url, headers }, response) =>
      forward(url, { headers }, (reply) => reply.pipe(response.writeHead(reply.statusCode, reply.headers))).end(),
    );
    const environment = { HTTP_PROXY: proxy.url };
    expect((await connect({ baseUrl: system.url }, environment).send()).body).toEqual([1]);
    await connect({ baseUrl: system.url }, { ...environment, NO_PROXY: '127.0.0.1' }).send();
    await expect(createUntrustedFetch(readSettings({}, environment))(system.url)).rejects.toThrow(/not a public/);
    expect((await connect({ baseUrl: system.url }, { HTTP_PROXY: 'proxy:3128' }).failure()).message).toMatch(
      /HTTP_PROXY/,
    );
    expect(proxy.requests.map(({ url }) => url)).toEqual([`${system.url}/`]);
    expect(system.requests).toHaveLength(2);
  });
});
