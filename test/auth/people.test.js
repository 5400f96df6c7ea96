import { request } from 'node:http';
import { afterAll, afterEach, beforeAll, describe, expect, test, vi } from 'vitest';
import { resetAdministratorPassword } from '../../src/auth/passwords.ts';
import { deleteExpired } from '../../src/auth/upkeep.ts';
import { startBridge } from '../support/bridge.js';
import { addPerson, apiWith, cookieOf, PASSWORD } from '../support/people.js';

const DAY_MS = 86_400_000;
let bridge, anyone, admin, founder;

beforeAll(async () => {
  bridge = await startBridge();
  anyone = apiWith(bridge);
  admin = bridge.api;
});
afterAll(() => bridge.stop());
afterEach(() => vi.useRealTimers());

const withKey = (key) => apiWith(bridge, { authorization: `Bearer ${key}` });
const tokenOf = (link) => new URL(link).searchParams.get('token');
const statusOf = async (api, path = '/api/v1/keys') => (await api('GET', path)).status;
const signIn = (email, password = PASSWORD, headers) =>
  anyone('POST', '/api/v1/session', { email, password }, { headers });
const travel = (ms) => vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + ms });

describe('the first start', () => {
  const setUp = (token, email) => anyone('POST', '/api/v1/setup', { token, email, name: 'Ada', password: PASSWORD });

  test('needs the printed link', async () => {
    expect((await anyone('GET', '/api/v1/session')).body).toEqual({ user: null, needsSetup: true, sso: null });
    expect((await setUp('another token', 'ada@example.com')).status).toBe(404);
  });

  test('makes one administrator, however many use the link at once', async () => {
    const answers = await Promise.all(
      [1, 2, 3].map((n) => setUp(tokenOf(bridge.app.setupLink), `ada${n}@example.com`)),
    );
    expect(answers.map(({ status }) => status).sort()).toEqual([204, 409, 409]);
    const winner = answers.find(({ status }) => status === 204);
    expect(winner.headers.get('set-cookie')).toMatch(/HttpOnly; SameSite=Lax/);

    const { body } = await apiWith(bridge, { cookie: cookieOf(winner) })('GET', '/api/v1/session');
    expect(body).toMatchObject({ needsSetup: false, user: { name: 'Ada', role: 'administrator', status: 'active' } });
    expect(await bridge.app.auth.setupLink()).toBeUndefined();
    founder = body.user;
  });

  test('the last administrator stays, even when another has been invited', async () => {
    await admin('POST', '/api/v1/users', { email: 'later@example.com', role: 'administrator' });
    const path = `/api/v1/users/${founder.id}`;
    expect((await admin('PATCH', path, { role: 'editor' })).body.detail).toMatch(/last administrator/);
    expect((await admin('PATCH', path, { disabled: true })).status).toBe(409);
    expect((await admin('DELETE', path)).status).toBe(409);
  });

  test('two administrators cannot remove each other at once', async () => {
    const other = await addPerson(bridge, 'administrator');
    const answers = await Promise.all(
      [other, founder].map(({ id }) => admin('PATCH', `/api/v1/users/${id}`, { disabled: true })),
    );
    expect(answers.map(({ status }) => status).sort()).toEqual([200, 409]);
    await admin('PATCH', `/api/v1/users/${founder.id}`, { disabled: false });
  });

  test("a lost administrator's password is reset from the database", async () => {
    const password = await resetAdministratorPassword(bridge.app.store, founder.email.toUpperCase());
    expect((await signIn(founder.email)).status).toBe(401);
    expect((await signIn(founder.email, password)).status).toBe(204);
    await expect(resetAdministratorPassword(bridge.app.store, 'nobody@example.com')).rejects.toThrow(founder.email);
  });
});

describe('people', () => {
  test('an invitation works once, and for a week', async () => {
    const { body } = await admin('POST', '/api/v1/users', {
      email: ' Grace@Example.com',
      role: 'approver',
      groups: ['north'],
    });
    const token = tokenOf(body.invitation.url);
    expect((await anyone('GET', `/api/v1/invitation?token=${token}`)).body).toMatchObject({
      email: 'grace@example.com',
      status: 'invited',
    });
    expect((await admin('POST', '/api/v1/users', { email: 'grace@example.com' })).status).toBe(409);
    const accept = (password) => anyone('POST', '/api/v1/invitation', { token, name: 'Grace', password });

    expect((await accept('short')).body.problems).toMatchObject([{ path: ['password'] }]);
    travel(8 * DAY_MS);
    expect((await accept(PASSWORD)).status).toBe(404);
    vi.useRealTimers();
    expect((await accept(PASSWORD)).status).toBe(204);
    expect((await accept(PASSWORD)).status).toBe(404);
    expect((await admin('GET', `/api/v1/users/${body.id}`)).body).toMatchObject({ name: 'Grace', status: 'active' });
    expect((await admin('GET', '/api/v1/groups')).body.items).toEqual([{ name: 'north', members: 1 }]);
  });

  test('the list comes in pages', async () => {
    const all = (await admin('GET', '/api/v1/users')).body;
    const first = (await admin('GET', '/api/v1/users?limit=2')).body;
    const rest = (await admin('GET', `/api/v1/users?cursor=${encodeURIComponent(first.next)}`)).body;
    expect(first.items).toHaveLength(2);
    expect({ items: [...first.items, ...rest.items], next: rest.next }).toEqual(all);
  });

  test('a change of role, disabling and deleting reach credentials in use at once', async () => {
    const person = await addPerson(bridge, 'editor');
    const statuses = (path) => Promise.all([person.api, withKey(person.key)].map((api) => statusOf(api, path)));
    const change = (body) => admin('PATCH', `/api/v1/users/${person.id}`, body);

    expect(await statuses('/api/v1/groups')).toEqual([200, 200]);
    await change({ role: 'member' });
    expect(await statuses('/api/v1/groups')).toEqual([403, 403]);
    await change({ disabled: true });
    expect(await statuses()).toEqual([401, 401]);
    expect((await signIn(person.email)).status).toBe(401);
    await change({ disabled: false });
    expect(await statuses()).toEqual([401, 200]);
    await admin('DELETE', `/api/v1/users/${person.id}`);
    expect(await statuses()).toEqual([401, 401]);
  });

  test("deleting a person deletes their logins to other systems, and nobody else's", async () => {
    const auth = { type: 'bearer' };
    await bridge.apply({ connections: { crm: { kind: 'http', baseUrl: bridge.url, auth, credentials: 'per-user' } } });
    const [leaver, stayer] = [await addPerson(bridge), await addPerson(bridge)];
    for (const { api } of [leaver, stayer]) await api('PUT', '/api/v1/accounts/crm', { token: 'a personal token' });
    await admin('DELETE', `/api/v1/users/${leaver.id}`);
    expect(await bridge.app.store.prisma.connectedAccount.findMany()).toMatchObject([{ owner: stayer.id }]);
  });

  test('signing out ends that session only', async () => {
    const person = await addPerson(bridge);
    const other = apiWith(bridge, { cookie: cookieOf(await signIn(person.email)) });
    expect((await person.api('DELETE', '/api/v1/session')).headers.get('set-cookie')).toMatch(/Max-Age=0/);
    expect([await statusOf(person.api), await statusOf(other)]).toEqual([401, 200]);
  });

  test('a new password, chosen or by a link, ends the earlier sessions', async () => {
    const person = await addPerson(bridge);
    const change = (current) =>
      person.api('PUT', '/api/v1/session/password', { current, password: 'the second password' });
    expect((await change('not the password')).status).toBe(400);
    const second = apiWith(bridge, { cookie: cookieOf(await change(PASSWORD)) });
    expect([await statusOf(person.api), await statusOf(second)]).toEqual([401, 200]);

    const { body: link } = await admin('POST', `/api/v1/users/${person.id}/password-link`);
    await anyone('POST', '/api/v1/invitation', { token: tokenOf(link.url), password: 'the third password' });
    expect(await statusOf(second)).toBe(401);
    expect((await signIn(person.email, 'the second password')).status).toBe(401);
  });

  test('wrong passwords are limited for each address behind a proxy, and lock out nobody else', async () => {
    const { email } = await addPerson(bridge);
    // The proxy appends the address that it saw to whatever the client claimed.
    const from = (claimed, seen) => ({ 'x-forwarded-for': `${claimed}, ${seen}` });
    for (let n = 0; n < 10; n++) expect((await signIn(email, 'wrong', from(`8.0.0.${n}`, '9.0.0.1'))).status).toBe(401);
    const refused = await signIn(email, PASSWORD, from('8.0.0.99', '9.0.0.1'));
    expect(refused.status).toBe(429);
    expect(Number(refused.headers.get('retry-after'))).toBeGreaterThan(0);
    expect((await signIn(email, PASSWORD, from('8.0.0.99', '9.0.0.2'))).status).toBe(204);
  });
});

describe('keys', () => {
  let owner;
  beforeAll(async () => (owner = await addPerson(bridge, 'administrator')));
  const makeKey = async (limits) => (await owner.api('POST', '/api/v1/keys', { name: 'Laptop', ...limits })).body;

  test('a key is shown once, stored as a digest, and revoked at once', async () => {
    const { id, key } = await makeKey();
    expect(await statusOf(withKey(`  ${key}\t `))).toBe(200);
    const listed = (await owner.api('GET', `/api/v1/keys?owner=${owner.id}`)).body.items;
    expect(listed[0]).toMatchObject({ id, start: key.slice(0, 8), usedAt: expect.any(String) });
    expect(JSON.stringify([listed, await bridge.app.store.prisma.key.findMany()])).not.toContain(key.slice(8));
    await owner.api('DELETE', `/api/v1/keys/${id}`);
    expect(await statusOf(withKey(`  ${key}\t `))).toBe(401);
  });

  test('a key that was seen lately is checked without waiting', async () => {
    const header = `Bearer ${owner.key}`;
    await bridge.app.auth.identifyBearer(header);
    expect(bridge.app.auth.identifyBearer(header)).toMatchObject({ id: owner.id, credential: 'key' });
  });

  test('a key ends on time, though it is in use', async () => {
    const endsAt = Date.now() + DAY_MS;
    const { key } = await makeKey({ expiresAt: new Date(endsAt).toISOString() });
    travel(endsAt - 5000 - Date.now());
    expect(await statusOf(withKey(key))).toBe(200);
    vi.setSystemTime(Date.now() + 5000);
    expect(await statusOf(withKey(key))).toBe(401);
  });

  test('a revocation whose signal was lost still takes effect', async () => {
    const { id, key } = await makeKey();
    expect(await statusOf(withKey(key))).toBe(200);
    await bridge.app.store.prisma.key.delete({ where: { id } });
    travel(10_001);
    expect(await statusOf(withKey(key))).toBe(401);
  });

  test.each([{ readOnly: true }, { servers: ['default'] }])(
    'a key limited by %o cannot administer or make keys',
    async (limits) => {
      const api = withKey((await makeKey(limits)).key);
      expect((await api('GET', '/api/v1/users')).body.detail).toMatch(/not limited/);
      expect((await api('POST', '/api/v1/keys', { name: 'Wider' })).status).toBe(403);
    },
  );

  test("a member sees and revokes only their own, and a key's limits are checked", async () => {
    const member = await addPerson(bridge);
    expect((await member.api('GET', `/api/v1/keys?owner=${owner.id}`)).body.items).toMatchObject([
      { owner: { id: member.id } },
    ]);
    expect((await member.api('DELETE', `/api/v1/keys/${(await makeKey()).id}`)).status).toBe(404);
    expect((await makeKey({ servers: ['sales'] })).detail).toMatch(/no server named sales/);
    expect((await makeKey({ expiresAt: '2020-01-01T00:00:00Z' })).detail).toMatch(/future/);
  });

  test('the administrator key can make keys of its own', async () => {
    const { body } = await admin('POST', '/api/v1/keys', { name: 'Deploy' });
    expect(await statusOf(withKey(body.key), '/api/v1/users')).toBe(200);
    await admin('DELETE', `/api/v1/keys/${body.id}`);
    expect(await statusOf(withKey(body.key))).toBe(401);
  });
});

describe('the HTTP shell', () => {
  const statusFor = (path, headers) =>
    new Promise((resolve, reject) => {
      request(bridge.url + path, { headers }, (response) => resolve(response.resume().statusCode))
        .on('error', reject)
        .end();
    });

  test.each([
    ['localhost:3000', 200],
    ['10.1.2.3:3000', 200],
    ['[::1]:3000', 200],
    ['toolspan', 200],
    ['rebound.example.com', 403],
    ['127.0.0.1.example.com', 403],
  ])('Host %s gets %i', async (host, status) => {
    expect(await statusFor('/api/v1/session', { host })).toBe(status);
  });

  test.each(['https://other.example.com', 'http://127.0.0.1:1', 'null'])('a page of %s is refused', async (origin) => {
    const headers = { origin };
    expect((await admin('POST', '/api/v1/keys', { name: 'Forged' }, { headers })).status).toBe(403);
    expect((await admin('POST', '/mcp', {}, { headers })).status).toBe(403);
  });

  test('its own pages may call it, and nothing may frame them', async () => {
    const { status, headers } = await anyone('GET', '/api/v1/session', undefined, { headers: { origin: bridge.url } });
    expect(status).toBe(200);
    expect(headers.get('content-security-policy')).toContain("frame-ancestors 'none'");
  });

  test.each([
    ['{"name":', 400],
    ['{"name":"a\\u0000b"}', 400],
    [JSON.stringify({ name: 'x'.repeat(5_000_000) }), 413],
  ])('bad body %# gets a problem document', async (body, status) => {
    const headers = { authorization: `Bearer ${bridge.key}`, 'content-type': 'application/json' };
    const response = await fetch(`${bridge.url}/api/v1/keys`, { method: 'POST', headers, body });
    expect(response.headers.get('content-type')).toMatch('application/problem+json');
    expect(await response.json()).toMatchObject({ status, title: expect.any(String), detail: expect.any(String) });
  });

  test.each([
    '/api/v1/nothing',
    '/.well-known/nothing',
    '/oauth2/introspect',
    '/a2a/default/card.json',
    '/assets/nothing.js',
  ])('%s is a 404, never the UI', async (path) => {
    expect((await anyone('GET', path)).body).toMatchObject({ status: 404 });
  });

  test('the API describes itself', async () => {
    const { body } = await anyone('GET', '/openapi.json');
    expect(body.paths['/api/v1/keys'].post).toMatchObject({
      operationId: 'createKey',
      responses: { 201: {}, default: {} },
    });
    expect((await anyone('GET', '/docs')).body).toContain('swagger-ui');
  });
});

describe('the audit log', () => {
  test('says who did what, by filter, in pages and as a file that is safe in a spreadsheet', async () => {
    const person = await addPerson(bridge, 'member', { name: '=1+1' });
    await person.api('POST', '/api/v1/keys', { name: 'Käse, "fein"' });
    const query = `actor=${person.id}&action=key`;

    const first = (await admin('GET', `/api/v1/audit?${query}&limit=1`)).body;
    expect(first.items).toMatchObject([
      { action: 'key.create', subject: 'Käse, "fein"', actor: { credential: 'session' } },
    ]);
    const second = (await admin('GET', `/api/v1/audit?${query}&cursor=${first.next}`)).body;
    expect(second).toMatchObject({ items: [{ subject: "=1+1's key" }], next: null });

    const lines = (await admin('GET', `/api/v1/audit/export?${query}`)).body.trim().split('\n');
    expect(lines.map((line) => JSON.parse(line))).toEqual([...first.items, ...second.items]);
    expect((await admin('GET', `/api/v1/audit/export?${query}&format=csv`)).body).toContain(
      `,'=1+1,session,key.create,"Käse, ""fein""",`,
    );
  });

  test('exports more than a page, and forgets what is older than the runs', async () => {
    const { store } = bridge.app;
    const old = {
      at: new Date(Date.now() - 2 * DAY_MS),
      actorId: 'a',
      actorName: 'A',
      credential: 'key',
      action: 'old.event',
      subject: 's',
    };
    await store.prisma.auditEvent.createMany({ data: Array(1200).fill(old) });
    const count = async (query) => (await admin('GET', `/api/v1/audit/export?${query}`)).body.split('\n').length - 1;
    expect(await count(`to=${new Date(Date.now() - DAY_MS).toISOString()}`)).toBe(1200);

    await deleteExpired({ store, settings: { keepRunsMs: DAY_MS } });
    expect(await count('action=old')).toBe(0);
    expect(await count('action=person.set-up')).toBe(1);
  });
});
