import { afterAll, afterEach, assert, beforeAll, expect, onTestFinished, test } from 'vitest';
import { answer, MARKUP, n8nExport, shopDocument } from '../imports/samples.js';
import { startBridge } from '../support/bridge.js';
import { launchBrowser, openPage, SCREENS, seriousViolations, signIn } from '../support/browser.js';
import { connectMcp } from '../support/mcp.js';
import { addPerson } from '../support/people.js';
import { startUpstream } from '../support/upstream.js';
import { say, startMcpServer } from '../systems/upstream-server.js';

let bridge, browser, system, page, faults, client;

beforeAll(async () => {
  const serve = (request) =>
    request.path === '/openapi.json' ? { body: shopDocument('/v1', { summary: 'Read an order' }) } : answer(request);
  [bridge, browser, system] = await Promise.all([startBridge(), launchBrowser(), startUpstream(serve)]);
  ({ page, faults } = await openPage(browser, bridge.url));
  await signIn(page, bridge, await addPerson(bridge, 'administrator', { name: 'Ada' }));
  client = await connectMcp(bridge);
});

afterEach(() => assert.deepEqual(faults.splice(0), []));

afterAll(async () => {
  await client?.close();
  await Promise.all([browser?.close(), bridge?.stop(), system?.stop()]);
});

const click = (name) => page.getByRole('button', { name, exact: true }).click();
const fill = (label, text) => page.getByLabel(label, { exact: true }).fill(text);
const see = (text) => page.getByText(text).first().waitFor();
const box = (name) => page.getByRole('checkbox', { name });
const call = async (name, input) => (await client.call(name, input)).structuredContent;
const isAccessible = async () => expect(await seriousViolations(page)).toEqual([]);
const upload = (document) =>
  page
    .locator('input[type=file]')
    .setInputFiles({ name: 'file.json', mimeType: 'application/json', buffer: Buffer.from(JSON.stringify(document)) });

test('a connector is filled in, tested and published, and then added for a second account', async () => {
  async function connect(token) {
    await click('Use another address');
    await fill('Address', system.url);
    await fill('Token', token);
  }
  await page.goto('/connectors');
  await see('HubSpot');
  await isAccessible();
  await page.getByRole('link', { name: /Slack/ }).click();

  await connect('wrong');
  await click('Test connection');
  await see('The test failed');
  await fill('Token', 'first');
  await click('Test connection');
  await see('The test passed');
  await box(/Message a person/).uncheck();
  await see(/^2 tools · about \d+ tokens$/);
  await isAccessible();
  await click('Add and publish');
  await see('Published 2 tools.');
  expect(await call('slack_list_channels')).toMatchObject({ channels: [{ name: 'support' }] });
  expect(bridge.app.catalog.workflow('slack_message_person')).toBeUndefined();

  await click('Add another account');
  await page.getByRole('dialog').getByLabel('Name').fill('eu');
  await click('Continue');
  await see('eu_list_channels');
  await connect('second');
  await click('Add and publish');
  await see('Published 3 tools.');
  await call('eu_list_channels');
  expect(system.requests.at(-1).headers.authorization).toBe('Bearer second');
});

test('of 1,200 operations a few are drawn, found and chosen, with a warning about choosing all', async () => {
  await page.goto('/import');
  await upload(shopDocument(`${system.url}/v1`, { extra: 1198 }));
  await click('Continue');
  await see('No tool is chosen');
  await see('GET /elsewhere');
  await see(`Cancel ${MARKUP}`);
  expect(await page.getByRole('checkbox').count()).toBeLessThan(40);

  await box('Choose all').check();
  await see(/^Too much for an assistant/);
  await isAccessible();
  await box('Choose all').uncheck();
  await page.getByLabel('Tag').selectOption('orders');
  await see('2 of 1,200 tools');
  await fill('Search operations', 'get order');
  await see('1 of 1,200 tools');
  await box(/Get an order/).check();
  await fill('Token', 'shop');
  await click('Add and publish');
  await see('Published 1 tool.');
  expect(await call('get_order', { id: '7' })).toMatchObject({ path: '/v1/orders/7' });
});

test("importing again, by address, shows the difference and asks before it replaces a person's edit", async () => {
  const { source } = (await bridge.api('GET', '/api/v1/workflows/get_order')).body;
  await bridge.api('PUT', '/api/v1/workflows/get_order', { source: { ...source, description: 'In our words' } });
  await page.goto('/import');
  await fill('Address of the document', `${system.url}/openapi.json`);
  await click('Continue');
  await see(/^Edited by/);
  await box('Choose all').check();
  expect(await box(/Read an order/).isChecked()).toBe(false);

  await click('Compare: get_order');
  await see('In our words');
  await isAccessible();
  await click('Close');
  await box(/Read an order/).check();
  await click('Add and publish');
  await see(/^get_order, edited by/);
  expect(bridge.app.catalog.workflow('get_order').version).toBe(1);
  await click('Replace');
  await see('Published 2 tools.');
  expect(bridge.app.catalog.workflow('get_order').definition.title).toBe('Read an order');
});

test('on a phone, a pasted command goes through the connection that exists for its system', async () => {
  await page.setViewportSize(SCREENS.phone);
  await page.goto('/import?from=curl');
  await fill('Command', `curl ${system.url}/v1/invoices/{id} -H 'Authorization: Bearer pasted'`);
  await click('Continue');
  await page.getByLabel('Send it through').selectOption('shop');
  await see(`for ${system.url}/v1.`);
  await box(/^Replace its credentials/).check();
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(SCREENS.phone.width);
  await click('Add and publish');
  await see('Saved the connection shop.');
  expect(await call('get_invoices', { id: '3' })).toMatchObject({ path: '/v1/invoices/3' });
  expect(system.requests.at(-1).headers.authorization).toBe('Bearer pasted');
});

test('an n8n export reports what was not carried over, and its unfinished workflow stays a draft', async () => {
  await page.emulateMedia({ colorScheme: 'dark' });
  await page.goto('/import?from=n8n');
  await upload(n8nExport(system.url));
  await click('Continue');
  await see(`Stray ${MARKUP}`);
  await see('Stays a draft');
  await box('Choose all').check();
  await isAccessible();
  await click('Add and publish');
  await see('Published 1 tool. Saved 1 draft.');
  await page.getByRole('link', { name: 'read_sheet' }).waitFor();
  expect(await call('check_stock', { sku: 'A1' })).toMatchObject({ path: '/stock/A1' });
});

test('another MCP server is connected, a tool of it is published, and a change to that tool is reviewed', async () => {
  const tools = [{ name: 'find', description: 'Finds notes.', run: () => say('Found') }, { name: 'erase' }];
  const notes = await startMcpServer('modern', tools);
  onTestFinished(notes.stop);
  await page.goto('/connectors');
  await page.getByRole('link', { name: /^MCP server/ }).click();
  const form = page.getByRole('dialog');
  await form.getByLabel(/^Name/).fill('notes');
  await form.getByRole('textbox', { name: 'URL' }).fill(notes.url);
  await form.getByLabel('Authentication').selectOption('Bearer token');
  await form.getByLabel('Token', { exact: true }).fill('the-token');
  await form.getByRole('button', { name: 'Test', exact: true }).click();
  await see('with 2 tools');
  await click('Save');

  await box('notes__find').check();
  await page.getByRole('switch', { name: 'Only reads' }).check();
  await isAccessible();
  await page.getByRole('button', { name: /^Publish 1/ }).click();
  await page.getByRole('link', { name: 'notes__find' }).waitFor();
  expect((await client.call('notes__find')).content).toEqual(say('Found').content);
  expect(notes.calls[0].headers.authorization).toBe('Bearer the-token');

  tools[0].description = 'Finds notes.\u200b';
  await page.reload();
  await see('Finds notes.⟦U+200B⟧');
  await isAccessible();
  await click('Accept the change');
  await page.getByRole('link', { name: 'notes__find' }).waitFor();
  await click('Unpublish');
  await box('notes__find').waitFor();
  expect(bridge.app.catalog.workflow('notes__find')).toBeUndefined();
});
