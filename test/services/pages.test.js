import { readdir, readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { resolve } from 'node:path';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { idFloor } from '../../src/runs/ids.ts';
import { launchBrowser, openPage, SCREENS, seriousViolations, signIn as giveSession } from '../support/browser.js';
import { connectMcp } from '../support/mcp.js';
import { CALLBACK, oauthClient } from '../support/oauth.js';
import { addPerson, PASSWORD } from '../support/people.js';
import { startUpstream } from '../support/upstream.js';
import { CRM_TOKEN, MARKUP, openAs, startScene } from './pages-scene.js';

let browser, scene, bridge, administrator, approver, member;

beforeAll(async () => {
  [browser, scene] = await Promise.all([launchBrowser(), startScene()]);
  ({ bridge } = scene);
  ({ administrator, approver, member } = scene.people);
});

afterAll(() => Promise.all([browser?.close(), scene?.stop()]));

/** Pages that tests have finished with. Their profiles hold the UI's scripts, compiled. */
const spare = [];

/** A page on which nothing may go wrong, but for the refusals in `expected`, which Chromium logs as errors. */
async function visit(person, url, { expected = [], viewport = SCREENS.desktop, colorScheme = 'light' } = {}) {
  const { page, faults } = spare.pop() ?? (await openPage(browser, bridge.url, { permissions: ['clipboard-write'] }));
  onTestFinished(async () => {
    await page.goto('about:blank');
    await page.context().clearCookies();
    spare.push({ page, faults });
    expect(faults.splice(0).map((fault) => /status of (\d+)/.exec(fault)?.[1] ?? fault)).toEqual(expected);
  });
  await page.setViewportSize(viewport);
  await page.emulateMedia({ colorScheme });
  if (person) await giveSession(page, bridge, person);
  if (url) await page.goto(url);
  return page;
}

const press = (scope, name) => scope.getByRole('button', { name, exact: true }).click();
const fill = (scope, label, value) => scope.getByLabel(label, { exact: true }).fill(value);
const shown = (scope, text) => scope.getByText(text).first().waitFor();
const runOf = async ({ id }) => (await bridge.api('GET', `/api/v1/runs/${id}/result?wait=20`)).body;
const sentTo = (path) => scene.crm.requests.filter((request) => request.path === path).map(({ json }) => json);

async function signIn(page, { email }, password = PASSWORD) {
  await fill(page, 'E-mail', email);
  await fill(page, 'Password', password);
  await press(page, 'Sign in');
}

describe('every page', () => {
  /** Goes to each address without loading the scripts again, and waits for a text that only the loaded page has. */
  async function expectSound(page, pages) {
    for (const [index, [url, text]] of pages.entries()) {
      if (index === 0) await page.goto(url);
      else await page.evaluate((address) => history.pushState(null, '', address), url);
      await shown(page.getByRole('main'), text);
      await page.getByRole('status', { name: 'Loading' }).last().waitFor({ state: 'detached' });
      expect(await seriousViolations(page), url).toEqual([]);
      expect(await page.locator('img[src=x]').count(), url).toBe(0);
      expect(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), url).toBe(true);
    }
  }

  test("of an administrator passes axe, and shows others' markup as text", async () => {
    await expectSound(await visit(administrator), [
      ['/', 'The connection billing is failing'],
      ['/workflows', `Looks up one customer by name. ${MARKUP}`],
      ['/connections', `The CRM ${MARKUP}`],
      ['/servers', `${bridge.url}/mcp`],
      ['/servers/default', `Find a customer ${MARKUP}`],
      ['/runs', `No such customer ${MARKUP}`],
      [`/runs/${scene.runs.unknown.id}`, 'Say what happened'],
      ['/approvals', 'Waiting for you'],
      ['/people', `Mia ${MARKUP}`],
      ['/keys', `Mia ${MARKUP}'s key`],
      ['/sign-on', `Helper ${MARKUP}`],
      ['/audit', `allowed the assistant Helper ${MARKUP}`],
      ['/doctor', 'no MCP request came with it'],
    ]);
  });

  test('of a member does so too, on a phone in the dark', async () => {
    const { succeeded, failed, waiting, asking, unconnected } = scene.runs;
    await expectSound(await visit(member, undefined, { viewport: SCREENS.phone, colorScheme: 'dark' }), [
      [scene.assistant.start().url, `Allow Helper ${MARKUP} to use your tools?`],
      ['/me', 'Reads and writes on default'],
      [`/runs/${succeeded.id}`, new RegExp(`^${MARKUP.replace(/[()]/g, '\\$&')}$`)],
      [`/runs/${failed.id}`, `No such customer ${MARKUP}`],
      [waiting.approval.url, 'An approver other than'],
      [asking.approval.url, 'Percent'],
      [unconnected.error.url, 'Connect your mail account'],
      ['/people', 'This page is for administrators'],
      ['/no/such/page', 'Page not found'],
    ]);
  });

  test('of a stranger passes axe', async () => {
    await expectSound(await visit(), [
      ['/sign-in', 'Lost your password?'],
      [scene.invited.invitation.url, 'Join Toolspan'],
    ]);
  });

  test.each([
    ['the overview, charts and all', 300, '/', 'Time to answer'],
    ['a direct link to the editor', 400, '/workflows/find_customer', '"inputSchema"'],
  ])('%s loads at most %i KB of files', async (_name, limitKb, url, text) => {
    const { page } = await openAs(browser, bridge, administrator);
    onTestFinished(() => page.context().close());
    await page.goto(url);
    await shown(page, text);
    const files = await page.evaluate(() => performance.getEntries().map((entry) => entry.toJSON()));
    const sizes = files.map(({ name, encodedBodySize = 0 }) => (name.includes('/api/') ? 0 : encodedBodySize));
    const kb = sizes.reduce((sum, size) => sum + size) / 1000;
    expect(kb).toBeGreaterThan(100);
    expect(kb).toBeLessThan(limitKb);
  });

  test("has the styles of each of Mantine's components that it uses", async () => {
    const names = await readdir('dist/ui/assets');
    async function classesIn(files) {
      const texts = await Promise.all(files.map((file) => readFile(file, 'utf8')));
      return new Set(texts.join().match(/\bm_[\da-f]{6,8}\b/g));
    }
    const built = (ending) => names.filter((name) => name.endsWith(ending)).map((name) => `dist/ui/assets/${name}`);
    const [used, styled] = [await classesIn(built('.js')), await classesIn(built('.css'))];
    const known = await classesIn([createRequire(resolve('ui/package.json')).resolve('@mantine/core/styles.css')]);
    expect(used.size).toBeGreaterThan(100);
    expect([...used].filter((name) => known.has(name) && !styled.has(name))).toEqual([]);
  });
});

test('a connection is tried, added and edited, and its secret never comes back', async () => {
  const page = await visit(administrator, '/connections', { expected: ['400'] });
  const form = page.getByRole('dialog');
  await press(page, 'Add connection');
  await fill(form, 'Name', 'orders');
  await fill(form, 'Base URL', 'not an address');
  await press(form, 'Save');
  await form.locator('[aria-label="Base URL"][aria-invalid=true]').waitFor();

  await fill(form, 'Base URL', scene.crm.url);
  await form.getByLabel('Authentication').selectOption({ label: 'Bearer token' });
  await fill(form, 'Token', 'wrong');
  await press(form, 'Test');
  await shown(form, 'The test failed');
  await fill(form, 'Token', CRM_TOKEN);
  await press(form, 'Save');

  await page.getByRole('link', { name: 'orders' }).click();
  await form.getByPlaceholder('Saved. Type to replace it.').waitFor();
  expect(await form.getByLabel('Token', { exact: true }).inputValue()).toBe('');
  expect(await seriousViolations(page)).toEqual([]);
  await fill(form, 'Description', 'The shop');
  await press(form, 'Save');
  await shown(page, 'The shop');
  await press(page, 'Test orders');
  await shown(page, 'The test passed');

  await page.getByRole('link', { name: 'orders' }).click();
  await press(form, 'Remove auth.token');
  await press(form, 'Save');
  await expect.poll(async () => (await bridge.api('GET', '/api/v1/connections/orders')).body.secretsSet).toEqual([]);

  await page.getByRole('link', { name: 'orders' }).click();
  await press(form, 'Delete the connection orders');
  await press(page, 'Delete');
  await page.getByRole('link', { name: 'orders' }).waitFor({ state: 'detached' });
  expect((await bridge.api('GET', '/api/v1/connections/orders')).status).toBe(404);
});

test('a pasted private key keeps its lines', async () => {
  const key = '-----BEGIN OPENSSH PRIVATE KEY-----\nbm90IGEga2V5\n-----END OPENSSH PRIVATE KEY-----\n';
  const page = await visit(administrator, '/connections');
  await press(page, 'Add connection');
  await fill(page, 'Name', 'warehouse');
  await page.getByLabel('Kind').selectOption('ssh');
  await fill(page, 'Host', '127.0.0.1');
  await fill(page, 'Port', new URL(scene.crm.url).port);
  await fill(page, 'User name', 'toolspan');
  await page.evaluate((text) => navigator.clipboard.writeText(text), key);
  await page.getByLabel('Private key', { exact: true }).press('ControlOrMeta+V');
  await press(page, 'Save');
  await page.getByRole('link', { name: 'warehouse' }).waitFor();
  expect(bridge.app.catalog.connection('warehouse').privateKey).toBe(key);
  await bridge.api('DELETE', '/api/v1/connections/warehouse');
});

test('a new OAuth connection goes on to connecting its shared account', async () => {
  const provider = await startUpstream(({ path, query }) =>
    path === '/token'
      ? { body: { access_token: CRM_TOKEN, token_type: 'bearer' } }
      : { status: 302, headers: { location: `${query.redirect_uri}?code=granted&state=${query.state}` } },
  );
  onTestFinished(provider.stop);
  const page = await visit(administrator, '/connections', {
    expected: [expect.stringContaining(`${provider.url}/authorize`)],
  });
  const form = page.getByRole('dialog');
  await press(page, 'Add connection');
  await fill(form, 'Name', 'calendar');
  await fill(form, 'Base URL', scene.crm.url);
  await form.getByLabel('Authentication').selectOption({ label: 'OAuth 2' });
  await fill(form, 'Authorization URL', `${provider.url}/authorize`);
  await fill(form, 'Token URL', `${provider.url}/token`);
  await fill(form, 'Client ID', 'toolspan');
  const redirect = await form.getByRole('group', { name: 'Redirect address' }).innerText();
  await press(form, 'Save');

  await press(form, 'Connect calendar');
  await press(page, 'Continue');
  await page.getByRole('link', { name: 'Back to the connection' }).click();
  await press(form, 'Test');
  await shown(form, 'The test passed');
  expect(provider.requests[0].query.redirect_uri).toBe(redirect);
});

test('a hidden OAuth parameter is kept when the last visible one is removed', async () => {
  const tokenParams = { audience: 'stock', client_assertion: 'a-signed-secret' };
  const auth = { type: 'oauth2', grant: 'client_credentials', tokenUrl: '/token', clientId: 'toolspan', tokenParams };
  await bridge.api('PUT', '/api/v1/connections/stock', { definition: { kind: 'http', baseUrl: scene.crm.url, auth } });
  onTestFinished(() => bridge.api('DELETE', '/api/v1/connections/stock'));
  const page = await visit(administrator, '/connections/stock');
  await page.getByRole('button', { name: /^More options.+/ }).click();
  await page.getByRole('button', { name: /^Remove .* audience$/ }).click();
  await press(page, 'Save');
  await page.waitForURL('/connections');
  expect(bridge.app.catalog.connection('stock').auth.tokenParams).toEqual({ client_assertion: 'a-signed-secret' });
});

test("a server is made for a group, whose invited member's key reaches it until it is revoked", async () => {
  const page = await visit(administrator, '/people');
  await press(page, 'Invite a person');
  await fill(page, 'E-mail', 'finn@example.com');
  await page.getByRole('combobox', { name: 'Groups' }).fill('finance');
  await press(page, 'Make invitation');
  const invitation = await page.getByRole('group', { name: 'Link' }).innerText();
  await press(page, 'Done');

  await page.getByRole('link', { name: 'Servers' }).click();
  await press(page, 'Add server');
  await fill(page, 'Name', 'books');
  await page.getByPlaceholder('Choose workflows').click();
  await page.getByRole('option', { name: 'read_mail' }).click();
  await page.getByLabel('Name', { exact: true }).click();
  await page.getByRole('combobox', { name: 'Groups' }).fill('finance');
  await press(page, 'Save');
  await shown(page, 'Administrators, editors and the group finance may use it.');
  onTestFinished(() => bridge.api('DELETE', '/api/v1/servers/books'));

  const theirs = await visit(undefined, invitation);
  await fill(theirs, 'Your name', 'Finn');
  await fill(theirs, 'Password', PASSWORD);
  await press(theirs, 'Join');
  await press(theirs, 'Connect mail');
  await fill(theirs, 'Token', CRM_TOKEN);
  await press(theirs, 'Connect');
  await press(theirs, 'Make a key');
  await fill(theirs, 'Name', 'Laptop');
  await press(theirs, 'Make key');
  const key = await theirs.getByRole('group', { name: 'Key', exact: true }).innerText();
  await press(theirs, 'Done');
  expect(await theirs.getByRole('navigation').getByRole('link').allInnerTexts()).toEqual(['Toolspan', 'My page']);

  const mcp = await connectMcp(bridge, { server: 'books', key });
  onTestFinished(() => mcp.close());
  expect((await mcp.call('read_mail')).structuredContent).toMatchObject({ id: 7 });
  await press(theirs, 'Revoke the key Laptop');
  await press(theirs, 'Revoke');
  await shown(theirs, 'You need a key only');
  await expect(mcp.call('read_mail')).rejects.toThrow();
});

test("an administrator changes a person's role, disables them, and registers an assistant by hand", async () => {
  const person = await addPerson(bridge, 'member', { name: 'Grace' });
  const page = await visit(administrator, '/people?search=grace');
  async function choose(action) {
    await press(page, 'Actions for Grace');
    await page.getByRole('menuitem', { name: action }).click();
  }
  await choose('Edit role and groups');
  await page.getByRole('radio', { name: 'Editor' }).check();
  await press(page, 'Save');
  await shown(page, `Editor · ${person.email}`);
  await choose('Reset password');
  await press(page, 'Make link');
  await shown(page, `${bridge.url}/invite?token=`);
  await press(page, 'Done');
  await choose('Disable');
  await press(page, 'Disable');
  await shown(page, 'Disabled');
  expect((await person.api('GET', '/api/v1/keys')).status).toBe(401);

  await page.getByRole('link', { name: 'Sign-on' }).click();
  await press(page, 'Register by hand');
  await fill(page.getByRole('dialog'), 'Name', 'Intranet');
  await fill(page, 'Redirect addresses', CALLBACK);
  await press(page, 'Register');
  const copied = (name) => page.getByRole('group', { name }).innerText();
  const [id, client_secret] = [await copied('Client ID'), await copied('Client secret')];
  expect(await oauthClient(bridge, id, () => ({ client_secret })).signIn(approver)).toHaveProperty('access_token');
});

test('a member signs an assistant out, changes their password and signs out', async () => {
  const person = await addPerson(bridge);
  const { refresh_token } = await scene.assistant.signIn(person);
  const page = await visit(person, '/');
  await press(page, `Sign out Helper ${MARKUP}`);
  await press(page, 'Sign out');
  await shown(page, 'No assistant is signed in as you.');
  expect((await scene.assistant.refresh(refresh_token)).body.error).toBe('invalid_grant');

  await press(page, 'Change password');
  await fill(page, 'Current password', PASSWORD);
  await fill(page, 'New password', 'another long password');
  await press(page, 'Save');
  await shown(page, 'Your password is changed');
  await page.evaluate(() => sessionStorage.setItem('an unsaved edit', '{}'));
  await page.getByRole('navigation').getByRole('button').click();
  await page.getByRole('menuitem', { name: 'Sign out' }).click();
  await page.waitForURL('/sign-in');
  expect(await page.evaluate(() => sessionStorage.length)).toBe(0);
  await signIn(page, person, 'another long password');
  await page.waitForURL('/me');
});

describe('a request', () => {
  test('is approved by its link on a phone, after signing in, and only then is anything written', async () => {
    const { waiting } = scene.runs;
    const page = await visit(undefined, waiting.approval.url, { viewport: SCREENS.phone, expected: ['401'] });
    await signIn(page, approver, 'not the password');
    await page.getByRole('alert').waitFor();
    await signIn(page, approver);

    await shown(page, 'Noting it in the log: Send data to crm');
    expect(await page.getByRole('region', { name: 'For each of 2 items' }).locator('li').allInnerTexts()).toEqual([
      '7',
      '12',
    ]);
    expect(await page.getByRole('region', { name: 'The first change' }).innerText()).toContain(MARKUP);
    expect(sentTo('/tags/7')).toEqual([]);

    await press(page, 'Approve');
    await shown(page, 'Alan Turing approved this');
    expect(await runOf(waiting)).toMatchObject({ status: 'succeeded', output: { tagged: 2 } });
    expect(sentTo('/tags/12')).toEqual([{ tag: MARKUP }]);
  });

  test('is rejected from the inbox, with a reason that its caller is told', async () => {
    const run = await scene.call('tag_customers', { ids: ['99'], tag: 'lost' });
    const page = await visit(approver, '/');
    await page.getByRole('link', { name: 'Tag customers' }).first().click();
    await press(page, 'Reject');
    await fill(page, 'Reason', 'They are still with us');
    await press(page.getByRole('dialog'), 'Reject');
    await shown(page, 'Alan Turing rejected this');
    expect(await runOf(run)).toMatchObject({
      status: 'rejected',
      error: { message: expect.stringContaining('still with us') },
    });
    expect(sentTo('/tags/99')).toEqual([]);
  });

  test("is answered in a form, and leads to the run's other one, while the run's page follows along", async () => {
    const { asking } = scene.runs;
    const page = await visit(member, `/runs/${asking.id}`);
    const requests = page.getByRole('link', { name: 'Open the request' });
    await expect.poll(() => requests.count()).toBe(2);
    const north = await page.getByRole('alert').filter({ hasText: 'north' }).getByRole('link').getAttribute('href');
    const form = await visit(member, north);

    // The 1 is a number, and must not be sent in place of what the field shows.
    await form.getByLabel('Percent').pressSequentially('1,5');
    await press(form, 'Send answer');
    await fill(form, 'Percent', '15');
    await press(form, 'Send answer');
    await form.getByRole('region', { name: 'This run also asks' }).getByRole('link').click();
    await fill(form, 'Percent', '20');
    await press(form, 'Send answer');
    await shown(page, 'Succeeded');
    expect((await runOf(asking)).output).toEqual({ percents: [15, 20] });
  });

  test('is withdrawn when its run is cancelled', async () => {
    const run = await scene.call('tag_customers', { ids: ['98'], tag: 'late' });
    const page = await visit(member, `/runs/${run.id}`);
    await press(page, 'Cancel run');
    await press(page, 'Stop the run');
    await shown(page, 'Withdrawn');
    expect((await runOf(run)).status).toBe('cancelled');
  });
});

test('an administrator settles a write of unknown outcome and resumes the run, without sending it again', async () => {
  const page = await visit(administrator, '/runs?status=unknown');
  await page.getByRole('link', { name: 'send_invoice' }).click();
  await press(page, 'Say what happened');
  await page.getByLabel('It happened').check();
  await press(page, 'Settle');
  await press(page, 'Resume');
  await press(page, 'Resume run');
  await shown(page, 'Succeeded');
  expect(sentTo('/hang-up')).toHaveLength(1);
  expect(sentTo('/log')).toContainEqual({ sent: 'FV/7' });
});

test('a run is kept as a test of its workflow', async () => {
  const page = await visit(administrator, `/runs/${scene.runs.succeeded.id}`);
  await press(page, 'Keep as a test');
  await fill(page, 'Name', 'A known customer');
  await press(page, 'Keep');
  await shown(page, 'The test is in the draft');
  const { source } = (await bridge.api('GET', '/api/v1/workflows/find_customer')).body;
  expect(source.tests).toMatchObject([{ name: 'A known customer' }]);
});

test('signing in never leads to another site, and an ended session leads back to it', async () => {
  const person = await addPerson(bridge, 'editor');
  const elsewhere = scene.crm.url.replace('http:', '');
  const page = await visit(undefined, `/sign-in?next=${elsewhere}`, { expected: ['401'] });
  await signIn(page, person);
  await shown(page, 'Time to answer');
  expect(page.url()).toBe(`${bridge.url}/`);

  await page.context().clearCookies();
  await page.getByRole('link', { name: 'Servers' }).click();
  await signIn(page, person);
  await page.getByRole('heading', { name: 'Servers' }).waitFor();
  expect(page.url()).toBe(`${bridge.url}/servers`);
});

test('a long log is drawn a screen at a time, and is searched and exported', async () => {
  await bridge.app.store.pool.query(
    `INSERT INTO run (id, workflow, version, via, caller_id, caller_name, writing, status, duration_ms, input)
     SELECT $1 || lpad(n::text, 34, '0'), 'old_' || n, 1, 'mcp', 'gone', 'Olga', false, 'succeeded', 5, '{"order":"A-' || n || '-Z"}'
     FROM generate_series(1, 2000) AS n`,
    [idFloor(Date.now() - 60_000)],
  );
  const page = await visit(administrator, '/runs?caller=gone');
  const rows = page.getByRole('link', { name: /^old_/ });
  const scrollDown = async () => {
    await page.evaluate(() => scrollTo(0, document.body.scrollHeight));
    return Number((await rows.allInnerTexts()).at(-1)?.slice('old_'.length) ?? Infinity);
  };
  await expect.poll(scrollDown).toBeLessThan(1500);
  expect(await rows.count()).toBeLessThan(50);

  await page.getByRole('searchbox').fill('A-17-Z');
  await expect.poll(() => rows.allInnerTexts()).toEqual(['old_17']);
  await press(page, 'Export');
  const download = page.waitForEvent('download');
  await page.getByRole('menuitem', { name: 'JSON Lines' }).click();
  expect(JSON.parse(await readFile(await (await download).path(), 'utf8')).input).toEqual({ order: 'A-17-Z' });
});
