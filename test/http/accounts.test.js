import { afterAll, beforeAll, beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { createConnections } from '../../src/connections/connections.ts';
import { readSettings } from '../../src/settings.ts';
import { startBridge } from '../support/bridge.js';
import { addPerson } from '../support/people.js';
import { silentLog } from '../support/store.js';
import { startUpstream } from '../support/upstream.js';
import { startProvider } from './provider.js';

let bridge, provider, north, south, administrator;
let count = 0;
let name;

beforeAll(async () => {
  bridge = await startBridge();
  north = await addPerson(bridge, 'editor', { name: 'north' });
  south = await addPerson(bridge, 'editor', { name: 'south' });
  administrator = await addPerson(bridge, 'administrator');
});
afterAll(() => bridge.stop());

beforeEach(async () => {
  name = `crm${++count}`;
  provider = await startProvider();
  return () => provider.stop();
});

/** Defines this test's connection, and a workflow of the same name that asks the system who is calling. */
function define(fields) {
  const steps = [{ id: 'me', retry: { attempts: 1 }, http: { connection: name, path: '/me' } }];
  return bridge.apply({
    toolspan: 1,
    connections: {
      [name]: { kind: 'http', baseUrl: provider.url, auth: provider.auth, credentials: 'per-user', ...fields },
    },
    workflows: { [name]: { description: 'Says who is calling.', steps, output: '{{ steps.me.body }}' } },
  });
}

const call = async ({ key }) => (await bridge.api('POST', `/api/v1/workflows/${name}/runs`, {}, { key })).body;
const account = () => `/api/v1/accounts/${name}`;
const begin = async (person) => (await person.api('POST', `${account()}/authorization`)).body.url;
const signIn = async (person) =>
  (await person.api('GET', provider.signIn(await begin(person), person.name))).headers.get('location');
const listed = async (person) =>
  (await person.api('GET', '/api/v1/accounts')).body.items.find((item) => item.connection === name);

function skipAhead(seconds) {
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + seconds * 1000, shouldAdvanceTime: true });
  onTestFinished(() => vi.useRealTimers());
}

describe('connecting', () => {
  test('each person acts through their own account, whose tokens are neither shown nor stored in the clear', async () => {
    await define();
    await signIn(north);
    await signIn(south);
    const runs = await Promise.all([call(north), call(south)]);
    expect(runs.map(({ output }) => output)).toEqual([
      { user: 'north', sent: 'Bearer [hidden]' },
      { user: 'south', sent: 'Bearer [hidden]' },
    ]);
    const rows = await bridge.app.store.prisma.connectedAccount.findMany();
    expect(rows).toHaveLength(2);
    expect(JSON.stringify(rows)).not.toMatch(/access-|refresh-/);
  });

  test('someone who has not connected gets a link that works only for them, and only for a day', async () => {
    await define();
    const [, ticket] = /\/connect\/([\w-]+)/.exec((await call(north)).error.message);
    const read = (person, text = ticket) => person.api('GET', `/api/v1/accounts/tickets/${text}`);
    expect((await read(north)).body).toMatchObject({ connection: name, method: 'oauth', connected: false });
    expect((await read(south)).status).toBe(403);
    expect((await read(north, ticket.slice(0, -9))).status).toBe(404);
    expect(provider.requests).toEqual([]);
    skipAhead(25 * 3600);
    expect((await read(north)).body.detail).toMatch(/expired/);
  });

  test('a sign-in can be finished once, and only by the person who began it', async () => {
    await define();
    const callback = provider.signIn(await begin(north), 'north');
    expect((await south.api('GET', callback)).status).toBe(400);
    expect((await north.api('GET', callback)).headers.get('location')).toMatch(/^\/connect\/[\w-]+$/);
    expect((await north.api('GET', callback)).status).toBe(400);
    expect([(await listed(north)).connected, (await listed(south)).connected]).toEqual([true, false]);
  });

  test('a sign-in that was denied comes back with the reason', async () => {
    await define();
    const state = new URL(await begin(north)).searchParams.get('state');
    const { headers } = await north.api('GET', `/oauth/callback?state=${state}&error=access_denied`);
    expect(headers.get('location')).toMatch(/^\/connect\/.*error=.*access_denied/);
  });

  test('a personal token is saved, replaced and forgotten at once, and each change is audited', async () => {
    await define({ auth: { type: 'header', name: 'X-Key' } });
    for (const token of ['first-token', 'second-token']) {
      expect((await north.api('PUT', account(), { token })).body.connected).toBe(true);
      expect((await call(north)).error.message).toMatch(/401.*connect your account again/);
      expect(provider.requests.at(-1).headers['x-key']).toBe(token);
    }
    expect((await north.api('PUT', account(), { username: 'a', password: 'b' })).status).toBe(400);
    await north.api('DELETE', account());
    expect((await call(north)).error.message).toMatch(/Connect your/);

    const where = { subject: name, actorId: north.id };
    const events = await bridge.app.store.prisma.auditEvent.findMany({ where, orderBy: { id: 'asc' } });
    expect(events.map(({ action }) => action)).toEqual(['account.connect', 'account.connect', 'account.disconnect']);
  });

  test('only an administrator connects a shared account, and then everyone acts through it', async () => {
    await define({ credentials: 'shared' });
    expect((await call(north)).error.message).toMatch(/An administrator has to connect/);
    expect((await north.api('POST', `${account()}/authorization`)).status).toBe(403);
    await signIn(administrator);
    expect((await north.api('DELETE', account())).status).toBe(403);
    expect(await listed(north)).toBeUndefined();
    expect((await call(north)).output.user).toBe('administrator');
  });
});

describe('where a token goes', () => {
  async function startOther() {
    const other = await startUpstream(provider.me);
    onTestFinished(() => other.stop());
    return other;
  }

  test('not to the origin that an edited connection names, while other edits keep the account', async () => {
    const other = await startOther();
    await define();
    await signIn(north);
    await define({ baseUrl: `${provider.url}/v2`, timeout: '5s' });
    expect((await call(north)).output.user).toBe('north');
    for (const edit of [
      { baseUrl: other.url },
      { origins: [other.url] },
      { auth: { ...provider.auth, tokenUrl: other.url } },
    ]) {
      await define(edit);
      expect((await call(north)).error.message).toMatch(/Connect your/);
    }
    expect(other.requests).toEqual([]);
  });

  test('to the host that sign-in supplies, if that is among the origins', async () => {
    const other = await startOther();
    const fields = { baseUrl: `${provider.url}/v66`, auth: { ...provider.auth, originFrom: 'instance_url' } };
    provider.settings.extra = { instance_url: other.url };
    await define(fields);
    expect(await signIn(north)).toMatch(/error=.*not\+among/);
    await define({ ...fields, origins: [other.url] });
    await signIn(north);
    expect((await call(north)).output.user).toBe('north');
    expect(other.requests.map(({ url }) => url)).toEqual(['/v66/me']);
  });
});

test("the caller's key and cookie stay here, and an echoed secret reaches neither the run nor the export", async () => {
  const system = await startUpstream(({ url }) => ({ status: 500, body: { error: `Failed at ${url}` } }));
  onTestFinished(() => system.stop());
  await define({
    baseUrl: system.url,
    credentials: 'shared',
    auth: { type: 'query', name: 'key', value: 'marker/123' },
  });
  const sent = { key: north.key, headers: { cookie: north.cookie } };
  const { body: run } = await bridge.api('POST', `/api/v1/workflows/${name}/runs`, {}, sent);

  expect(run.error.message).toContain('Failed at /me?key=[hidden]');
  expect(Object.keys(system.requests[0].headers).join()).not.toMatch(/authorization|cookie/);
  for (const path of [`/api/v1/runs/${run.id}`, '/api/v1/export']) {
    const { status, body } = await bridge.api('GET', path);
    expect([status, JSON.stringify(body).includes('marker')]).toEqual([200, false]);
  }
});

test('the parameters for a token are sent, kept and shown nowhere', async () => {
  let isRefusing = true;
  const system = await startUpstream(({ path, text, headers }) => {
    if (path !== '/token') return { body: [system.requests[0].text, headers['x-entry']] };
    return isRefusing ? { status: 400, body: { error: text } } : { body: { access_token: 'the-token' } };
  });
  onTestFinished(() => system.stop());
  const tokenParams = { audience: 'the-api', client_assertion: 'marker-one', proof: 'marker0123456789abc' };
  const auth = {
    ...provider.auth,
    grant: 'client_credentials',
    tokenUrl: '/token',
    clientSecret: 'marker-two',
    tokenParams,
  };
  await define({ baseUrl: system.url, credentials: 'shared', auth, headers: { 'X-Entry': 'marker9876543210xyz' } });
  const path = `/api/v1/connections/${name}`;
  const { definition } = (await bridge.api('GET', path)).body;
  expect(definition.auth.tokenParams).toEqual({ audience: 'the-api' });
  await bridge.api('PUT', path, { definition: { ...definition, description: 'Saved again' } });

  const refused = await call(north);
  isRefusing = false;
  const echoed = await call(north);
  expect(Object.fromEntries(new URLSearchParams(system.requests[0].text))).toMatchObject(tokenParams);
  expect(refused.error.message).toContain('audience=the-api');
  expect(echoed.output).toEqual([expect.stringContaining('proof=[hidden]'), '[hidden]']);
  const shown = await Promise.all(
    [path, `/api/v1/runs/${echoed.id}`, '/api/v1/export'].map((at) => bridge.api('GET', at)),
  );
  expect(JSON.stringify([refused, shown.map(({ body }) => body)])).not.toContain('marker');
});

describe('refreshing', () => {
  beforeEach(async () => {
    await define();
    await signIn(north);
    await call(north);
  });

  test('happens before an expired token is sent, once for many calls through separate clients', async () => {
    const { store, catalog } = bridge.app;
    const second = createConnections({
      definitionOf: catalog.connection,
      settings: readSettings({}, {}),
      store,
      publicUrl: '',
      log: silentLog,
    });
    onTestFinished(() => second.close());
    const client = await second.get(name, 'http');
    const context = { caller: north, signal: new AbortController().signal };
    const viaSecond = async () => (await client.send({ method: 'GET', target: '/me' }, context)).response.body;
    await viaSecond();
    const oldToken = provider.requests.at(-1).headers.authorization;
    const before = provider.requests.length;

    skipAhead(3601);
    const calls = Array.from({ length: 20 }, async (_item, index) =>
      index % 2 ? viaSecond() : (await call(north)).output,
    );
    expect((await Promise.all(calls)).map(({ user }) => user)).toEqual(Array(20).fill('north'));
    expect(provider.refreshCount()).toBe(1);
    expect(provider.requests.slice(before).map(({ headers }) => headers.authorization)).not.toContain(oldToken);
  });

  test('happens on a refusal, and a reply without a refresh token keeps the old one', async () => {
    provider.settings.rotates = false;
    for (const refreshes of [1, 2]) {
      provider.revokeAccessTokens();
      expect((await call(north)).output.user).toBe('north');
      expect(provider.refreshCount()).toBe(refreshes);
    }
  });

  test('an outage of the token endpoint loses neither the token while it lasts nor the account', async () => {
    provider.settings.outage = true;
    skipAhead(3550);
    expect((await call(north)).output.user).toBe('north');
    vi.setSystemTime(Date.now() + 60_000);
    expect((await call(north)).error.message).toMatch(/token endpoint of .* answered 503/);
    provider.settings.outage = false;
    expect((await call(north)).output.user).toBe('north');
  });

  test('a grant that was revoked asks the person to connect again', async () => {
    provider.revokeAccessTokens();
    provider.revokeGrants();
    expect((await call(north)).error.message).toMatch(/Connect your/);
    expect((await listed(north)).connected).toBe(false);
  });
});
