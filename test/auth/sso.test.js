import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { createAuth } from '../../src/auth/auth.ts';
import { startBridge } from '../support/bridge.js';
import { visit } from '../support/oauth.js';
import { addPerson, apiWith, cookieOf } from '../support/people.js';
import { silentLog } from '../support/store.js';
import { startIdentityProvider } from './identity-provider.js';

let bridge, admin, provider;

const use = ({ issuer, clientId, clientSecret }, more) =>
  admin('PUT', '/api/v1/sso', {
    issuer,
    clientId,
    clientSecret,
    label: 'Acme',
    domains: ['Acme.example'],
    groupsClaim: 'teams',
    ...more,
  });

beforeAll(async () => {
  [bridge, provider] = await Promise.all([startBridge(), startIdentityProvider()]);
  admin = bridge.api;
  await use(provider);
});
afterAll(() => Promise.all([bridge.stop(), provider.stop()]));

/** Goes to the provider and back as a browser would. Gives the page that it ends on, and who is then signed in. */
async function signInAs(claims, { at = provider, keepsCookies = true } = {}) {
  at.claims = { email_verified: true, ...claims };
  const start = await apiWith(bridge)('GET', '/api/v1/sso/start?next=%2Fconsent%3Fa%3Db%252Bc');
  const callback = await visit(start.headers.get('location'));
  const end = await apiWith(bridge, keepsCookies ? { cookie: cookieOf(start) } : {})('GET', callback);
  const { user } = (await apiWith(bridge, { cookie: cookieOf(end) })('GET', '/api/v1/session')).body;
  const page = new URL(end.headers.get('location'));
  return { user, page: page.pathname + page.search, error: page.searchParams.get('error') };
}

test('the sign-in page learns the label, and nobody the secret', async () => {
  expect((await apiWith(bridge)('GET', '/api/v1/session')).body.sso).toEqual({ label: 'Acme' });
  const shown = await Promise.all([
    admin('GET', '/api/v1/sso'),
    admin('GET', '/api/v1/audit'),
    bridge.app.store.prisma.ssoProvider.findMany(),
  ]);
  expect(JSON.stringify(shown)).not.toContain(provider.clientSecret);
});

test("someone at an allowed domain enters as a member, and their groups follow the provider's", async () => {
  const claims = { sub: '1', email: 'North@acme.example', name: 'North', role: 'administrator' };
  const first = await signInAs({ ...claims, teams: ['north', 'sales'] });
  expect(first).toMatchObject({
    page: '/consent?a=b%2Bc',
    user: { name: 'North', role: 'member', groups: ['north', 'sales'], hasPassword: false },
  });
  expect((await signInAs({ ...claims, teams: 'south' })).user).toMatchObject({ id: first.user.id, groups: ['south'] });
  expect(JSON.stringify(await bridge.app.store.prisma.account.findMany())).not.toContain(
    'access token of the provider',
  );

  await admin('PATCH', `/api/v1/users/${first.user.id}`, { disabled: true });
  expect(await signInAs(claims)).toMatchObject({ user: null, error: 'disabled' });
});

test('anyone else needs an invitation, and gets its role', async () => {
  const claims = { sub: '2', email: 'guest@notacme.example' };
  expect(await signInAs(claims)).toMatchObject({ user: null, error: 'not_invited' });
  const { body } = await admin('POST', '/api/v1/users', { email: claims.email, role: 'editor' });
  expect((await signInAs(claims)).user).toMatchObject({ role: 'editor', status: 'active' });
  expect((await admin('GET', `/api/v1/invitation${new URL(body.invitation.url).search}`)).status).toBe(404);
});

test('an address that the provider gives to someone new does not bring its account along', async () => {
  const { user } = await signInAs({ sub: '6', email: 'chief@acme.example' });
  expect(await signInAs({ sub: '7', email: 'Chief@acme.example' })).toMatchObject({ user: null, error: 'taken' });
  expect((await signInAs({ sub: '6', email: 'former@acme.example' })).user.id).toBe(user.id);
});

test.each([false, undefined])(
  'an address with email_verified %s neither joins an account nor makes one',
  async (email_verified) => {
    const { email } = await addPerson(bridge, 'administrator');
    expect(await signInAs({ sub: '3', email, email_verified })).toMatchObject({ user: null, error: 'unverified' });
    expect(await signInAs({ sub: '3', email: 'new@acme.example', email_verified })).toMatchObject({
      user: null,
      error: 'unverified',
    });
  },
);

test('a provider may vouch for addresses in a claim of its own', async () => {
  await use(provider, { verifiedClaim: 'vouched' });
  onTestFinished(() => use(provider));
  const claims = { sub: '5', email: 'five@acme.example' };
  expect((await signInAs(claims)).error).toBe('unverified');
  expect((await signInAs({ ...claims, email_verified: undefined, vouched: true })).user).toMatchObject({
    email: claims.email,
  });
});

test('a sign-in counts only in the browser that began it, and with a token made out to the bridge', async () => {
  const claims = { sub: '4', email: 'four@acme.example' };
  expect((await signInAs(claims, { keepsCookies: false })).user).toBeNull();
  expect((await signInAs({ ...claims, aud: 'another application' })).user).toBeNull();
  expect((await apiWith(bridge)('GET', '/api/v1/sso/start?next=https://other.example')).status).toBe(400);
});

test('the same subject at another provider is another person, and the secret does not move with it', async () => {
  const other = await startIdentityProvider();
  onTestFinished(other.stop);
  expect((await use(other, { clientSecret: undefined })).status).toBe(400);
  await use(other);
  expect((await signInAs({ sub: '2', email: 'two@acme.example' }, { at: other })).user).toMatchObject({
    email: 'two@acme.example',
    role: 'member',
  });
});

test('a provider that is down, or none, is reported', async () => {
  expect((await visit(`${bridge.url}/api/v1/sso/start`)).searchParams.get('error')).toBe('unavailable');
  await admin('DELETE', '/api/v1/sso');
  expect((await apiWith(bridge)('GET', '/api/v1/sso/start')).status).toBe(404);
});

test('variables set it up for good, and an incomplete set stops the start', async () => {
  const open = (environment) =>
    createAuth({ store: bridge.app.store, settings: { environment }, publicUrl: bridge.url, log: silentLog });
  const variables = {
    TOOLSPAN_SSO_ISSUER: provider.issuer,
    TOOLSPAN_SSO_CLIENT_ID: 'id',
    TOOLSPAN_SSO_DOMAINS: 'a.example, b.example',
  };
  await expect(open(variables)).rejects.toThrow('TOOLSPAN_SSO_CLIENT_SECRET');

  const auth = await open({ ...variables, TOOLSPAN_SSO_CLIENT_SECRET: 'secret' });
  onTestFinished(auth.close);
  expect(await auth.sso.state()).toMatchObject({
    fromVariables: true,
    settings: { domains: ['a.example', 'b.example'] },
  });
  await expect(auth.sso.turnOff()).rejects.toThrow('variables');
});
