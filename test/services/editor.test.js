import { readFileSync } from 'node:fs';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { readDocument } from '../../src/workflow/document.ts';
import { startBridge } from '../support/bridge.js';
import { launchBrowser, openPage, SCREENS, seriousViolations, signIn } from '../support/browser.js';
import { addPerson } from '../support/people.js';
import { gate, startUpstream } from '../support/upstream.js';

const EXAMPLE = readFileSync('examples/crm.yaml', 'utf8');
const MARKUP = '<img src=x onerror=alert(1)><b>bold</b>';
const REPLIES = {
  '/customers': { items: [{ id: 7, name: 'Acme' }] },
  '/customers/7/contacts': { items: [1, 2, 3, 4].map((id) => ({ id })) },
  '/customers/7/deals': { items: ['open', 'won'].map((stage) => ({ stage })) },
  '/customers/7/invoices': { items: ['overdue', 'paid', 'overdue'].map((status) => ({ status, amount: 50 })) },
  '/markup': { [MARKUP]: MARKUP },
  '/large': { items: Array.from({ length: 50_000 }, (_, id) => ({ id, text: `row ${id} `.padEnd(80, '.') })) },
};

let bridge, browser, crm, administrator, page, faults, held;

beforeAll(async () => {
  crm = await startUpstream(async ({ path }) => (await held, { body: REPLIES[path] ?? { ok: true } }));
  const environment = { CRM_URL: crm.url, CRM_TOKEN: 'crm-secret' };
  [bridge, browser] = await Promise.all([startBridge({ file: EXAMPLE, environment }), launchBrowser()]);
  ({ page, faults } = await openPage(browser, bridge.url));
  administrator = await addPerson(bridge, 'administrator');
  await signIn(page, bridge, administrator);
});

afterEach(() => {
  const found = faults.splice(0);
  if (found.length > 0) throw new Error(found.join('\n'));
});

afterAll(() => Promise.all([browser?.close(), bridge?.stop(), crm?.stop()]));

const exactly = (name) => ({ name, exact: true });
const button = (name) => page.getByRole('button', exactly(name));
const field = (name) => page.getByRole('textbox', exactly(name));
const card = (name) => page.locator('.react-flow').getByRole('button', { name: new RegExp(`^${name}\\b`) });
const dialog = () => page.getByRole('dialog');
const tab = (name) => page.getByRole('tab', { name }).click();
const sees = (text) => page.getByText(text).first().waitFor();
const saved = async (name) => (await bridge.api('GET', `/api/v1/workflows/${name}`)).body;
const savedSource = (name) => expect.poll(async () => (await saved(name)).source);
const savedIds = (name) => expect.poll(async () => (await saved(name)).source.steps.map(({ id }) => id));

async function open(name, source) {
  if (source) await bridge.api('PUT', `/api/v1/workflows/${name}`, { source: { description: 'A test.', ...source } });
  await page.goto(`/workflows/${name}`);
  await card('Input').waitFor();
}

async function commit(locator, text) {
  await locator.fill(text);
  await locator.press('Enter');
}

async function addStep(title) {
  await button('Add a step at the end').click();
  await dialog().getByText(title, { exact: true }).click();
}

async function expectSideBySide(one, other) {
  const topOf = async (name) => (await card(name).boundingBox()).y;
  await expect.poll(async () => (await topOf(one)) - (await topOf(other))).toBe(0);
}

async function publish() {
  await button('Publish…').click();
  await dialog().getByRole('button', exactly('Publish')).click();
  await button('Done').click();
}

test('customer_briefing is built with forms alone, and answers as the example does', async () => {
  const example = readDocument(EXAMPLE).value.workflows.customer_briefing;
  await page.goto('/workflows/new');
  await field('What does it do?').fill(example.description);
  await field('Name').fill('briefing');
  await button('Create tool').click();

  await field('Title').fill(example.title);
  await addStep('Call a workflow');
  await commit(field('Step ID'), 'customer');
  await page.getByRole('combobox', exactly('Workflow')).fill('find_');
  await page.getByRole('option', { name: 'find_customer' }).click();
  await button('Pass nip').click();
  await field('Arguments nip').fill('{{ input.nip }}');
  await button('Add the argument nip').click();

  await card('Input').click();
  const argument = page.getByRole('group', { name: 'argument nip' });
  await argument.getByLabel('Description').fill(example.input.properties.nip.description);
  await argument.getByText('More options').click();
  await field('Pattern').fill(example.input.properties.nip.pattern);
  await button('Test').click();
  await commit(field('nip'), '5250000007');
  await sees('Test succeeded');

  for (const list of ['contacts', 'deals', 'invoices']) {
    await addStep('HTTP request');
    await commit(field('Step ID'), list);
    await field('Path').fill('/customers/');
    await button('Insert steps.customer.id').click();
    await page.keyboard.insertText(`/${list}`);
    await sees(`"/customers/7/${list}"`);
  }
  await button('Test step').click();
  await page.getByRole('group', { name: 'Step output' }).getByText('overdue').waitFor();
  await expectSideBySide('contacts', 'invoices');

  await card('Output').click();
  await page.getByRole('checkbox', exactly('Return steps.customer')).check();
  for (const [index, [name, expression]] of Object.entries(example.output).slice(1).entries()) {
    await button('Add field to Output').click();
    await commit(field(`Name of Output field ${index + 2}`), name);
    await field(`Output ${name}`).fill(expression);
  }
  expect(await seriousViolations(page)).toEqual([]);
  await publish();

  expect((await saved('briefing')).source).toEqual(example);
  const { body } = await bridge.api('POST', '/api/v1/workflows/briefing/runs', { nip: '5250000007' });
  expect(body.output).toMatchObject({ customer: { id: 7 }, openDeals: [{ stage: 'open' }], overdueTotal: 100 });
});

test('every kind of step is added and filled in through its form', async () => {
  const forms = {
    http: ['Path', '/a', { connection: 'crm', path: '/a' }],
    sql: ['Query', 'select 1', { query: 'select 1' }],
    mcp: ['Tool', 'echo', { tool: 'echo' }],
    ssh: ['Command', 'uptime', { command: 'uptime' }],
    call: ['Workflow', 'add_note', { workflow: 'add_note' }],
    set: ['Value', 'text', 'text'],
    code: ['Code', 'return 1;', 'return 1;'],
    switch: ['When', '{{ true }}', [{ when: '{{ true }}' }, {}]],
    each: ['List', '{{ [1] }}', { in: '{{ [1] }}' }],
    wait: ['Time', '2s', '2s'],
    approve: ['Message', 'Sure?', { message: 'Sure?' }],
    ask: ['Question', 'Which?', { message: 'Which?' }],
    fail: ['Message', 'No', 'No'],
    todo: ['Note', 'Later', 'Later'],
  };
  const kinds = Object.entries((await bridge.api('GET', '/api/v1/format')).body.steps);
  await open('kinds', { steps: [] });
  for (const [kind, { title }] of kinds) {
    const [label, text] = forms[kind];
    await addStep(title);
    await page.getByLabel(label, { exact: true }).first().fill(text);
    await page.keyboard.press('Escape');
  }
  await savedSource('kinds').toMatchObject({ steps: kinds.map(([kind]) => ({ [kind]: forms[kind][2] })) });
  expect(await seriousViolations(page)).toEqual([]);
});

test('opening every form and the source view changes nothing, and an edit changes only its own field', async () => {
  const text = `{"description":"Odd.","future":{"a":[]},"dedupe":false,
    "input":{"type":"object","properties":{"a":{"anyOf":[{"type":"null"},{"const":1}]},"b":true},"$comment":"kept"},
    "steps":[
      {"id":"one","set":{"long":12345678901234567890,"none":null,"":"","lines":"a\\r\\nb ","no":"no","empty":[{}]}},
      {"id":"two","when":false,"retry":{"attempts":2},"http":{"connection":"gone","query":{},"body":0,"later":1}},
      {"id":"three","newKind":{"x":1}}],
    "output":[1.5,"007"]}`;
  const url = `${bridge.url}/api/v1/workflows/odd`;
  const headers = { authorization: `Bearer ${bridge.key}`, 'content-type': 'application/json' };
  await fetch(url, { method: 'PUT', headers, body: `{"source":${text}}` });
  const stored = async () => readDocument(await (await fetch(url, { headers })).text()).value.source;

  await open('odd');
  for (const name of ['one', 'two', 'three', 'Output', 'Input']) await card(name).click();
  await field('Title').fill('By form');
  await expect.poll(stored).toEqual({ ...readDocument(text).value, title: 'By form' });

  await tab('Source');
  await field('Source').press('Control+End');
  await page.keyboard.insertText('confirm: none');
  await expect.poll(stored).toEqual({ ...readDocument(text).value, title: 'By form', confirm: 'none' });
  await page.keyboard.insertText(': [');
  await sees('Not saved until this is mended');
  expect(await seriousViolations(page)).toEqual([]);

  await page.getByText('Not saved', { exact: true }).waitFor();
  expect(await button('Publish…').isDisabled()).toBe(true);
  await tab('Build');
  await card('Input').waitFor();
  await tab('Source');
  await sees('Not saved until this is mended');
  await field('Source').press('Control+End');
  await sees('confirm: none: [');
  for (let left = 3; left > 0; left--) await page.keyboard.press('Backspace');
  await page.getByText('Saved', { exact: true }).waitFor();
});

test('JSON that is half typed in a step is still there after a look at another', async () => {
  await open('halfway', { steps: [{ id: 'asking', ask: { message: 'Which?', schema: { type: 'string' } } }] });
  await card('asking').click();
  await field('Answer').fill('{ "type": "integer"');
  await card('Output').click();
  await field('Answer').waitFor({ state: 'detached' });
  await card('asking').click();
  expect(await field('Answer').inputValue()).toBe('{ "type": "integer"');
  await field('Answer').fill('{ "type": "integer" }');
  await savedSource('halfway').toMatchObject({ steps: [{ ask: { schema: { type: 'integer' } } }] });
});

test('steps are moved, copied, renamed and deleted by keyboard and by dragging, with undo', async () => {
  await open('moves', {
    steps: [
      { id: 'a', set: 1 },
      { id: 'b', wait: '1s' },
    ],
    output: '{{ steps.a }}',
  });
  await card('a').click();
  for (const key of ['Alt+ArrowDown', 'Control+d', 'ArrowUp', 'ArrowUp', 'Delete']) await page.keyboard.press(key);
  await savedIds('moves').toEqual(['a', 'a_2']);
  await page.keyboard.press('Control+z');
  await savedIds('moves').toEqual(['b', 'a', 'a_2']);
  await expectSideBySide('a', 'a_2');
  await card('b').dragTo(button('Add a step at the end'));
  await card('a').click();
  await commit(field('Step ID'), 'first');
  await savedIds('moves').toEqual(['first', 'a_2', 'b']);
  expect((await saved('moves')).source.output).toBe('{{ steps.first }}');

  await card('first').press('Control+c');
  await open('empty', { steps: [] });
  await card('Input').press('Control+v');
  await savedIds('empty').toEqual(['first']);
});

test("an expression completes from the last test's data, takes a dragged field, and shows its error", async () => {
  await open('typing', {
    steps: [
      { id: 'found', http: { connection: 'crm', path: '/customers' } },
      { id: 'next', set: '' },
    ],
    output: { customers: '{{ steps.found.body.itmes }}' },
  });
  await button('Test').click();
  await sees('Test succeeded');
  await sees(/customers.*Did you mean.*items/);
  await card('next').click();
  await field('Value').pressSequentially('{{ steps.found.bo');
  await page.getByRole('option', { name: /^body/ }).click();
  await sees('{"items":[{"id":7,"name":"Acme"}]}');
  await field('Value').fill('{{ steps.found.body.nope.deeper }}');
  await sees(/nope.*undefined|undefined.*deeper/);
  await field('Value').clear();
  await button('Insert steps.found.status').dragTo(field('Value'));
  expect(await field('Value').innerText()).toBe('{{ steps.found.status }}');
  await savedSource('typing').toMatchObject({ steps: [{}, { set: '{{ steps.found.status }}' }] });
});

test('a test that is kept warns before publishing once the output differs', async () => {
  await open('kept', { steps: [], output: 'before' });
  await button('Test').click();
  await button('Keep the last test').click();
  await commit(dialog().getByLabel('Name'), 'The usual');
  await button('Remove The usual').waitFor();
  await card('Output').click();
  await field('Output').fill('after');
  await button('Publish…').click();
  await expect.poll(() => dialog().innerText()).toMatch(/Saved tests fail[^]*The usual/);
});

test('a test shows its progress on the canvas, writes only after asking, and opens again later', async () => {
  const notes = () => crm.requests.filter(({ path }) => path === '/notes');
  const note = { id: 'note', http: { connection: 'crm', method: 'POST', path: '/notes', body: { text: 'Hi' } } };
  await open('writer', { confirm: 'none', steps: [note], output: '{{ steps.note.body }}' });
  await card('note').getByText('writes').waitFor();
  await button('Test').click();
  await sees('This test is about to write');
  expect(await seriousViolations(page)).toEqual([]);
  await button('Do not send').click();
  await sees('Test rejected');
  expect(notes()).toEqual([]);

  held = gate();
  await button('Test').click();
  await button('Send it for real').click();
  await card('note').getByRole('img', { name: 'running' }).waitFor();
  held.open();
  await sees('Test succeeded');
  expect(notes().map(({ json }) => json)).toEqual([{ text: 'Hi' }]);

  await card('Output').click();
  await button('Infer from the last test').click();
  await savedSource('writer').toMatchObject({ outputSchema: { properties: { ok: { type: 'boolean' } } } });

  const [run] = (await bridge.api('GET', '/api/v1/runs?workflow=writer')).body.items;
  await page.goto(`/workflows/writer?run=${run.id}`);
  await card('note').getByRole('img', { name: 'succeeded' }).waitFor();
  expect(await button('Add a step at the end').count()).toBe(0);
});

test("a clash with another editor keeps both people's changes, and asks where they meet", async () => {
  await open('shared', { title: 'Old', steps: [] });
  const theirs = { title: 'Theirs', description: 'A test.', steps: [{ id: 'added', set: 1 }] };
  await bridge.api('PUT', '/api/v1/workflows/shared', { source: theirs });
  await field('Title').fill('Mine');
  await dialog().getByText('Theirs', { exact: true }).waitFor();

  // The unsaved edit stays in the tab for its author, and for nobody else who signs in there.
  await signIn(page, bridge, await addPerson(bridge, 'editor'));
  await page.reload();
  expect(await field('Title').inputValue()).toBe('Theirs');
  await signIn(page, bridge, administrator);
  await page.reload();
  await page.getByRole('radio', { name: 'Keep mine' }).check();
  expect(await seriousViolations(page)).toEqual([]);
  await button('Save the merged draft').click();
  await savedSource('shared').toEqual({ ...theirs, title: 'Mine' });
  // The browser itself logs each refused save.
  expect(faults.splice(0).filter((fault) => !fault.includes('409'))).toEqual([]);
});

test('publishing shows the difference and what it breaks; history rolls back; a rename keeps an alias', async () => {
  await open('add_note');
  await commit(page.getByRole('group', { name: 'argument text' }).getByLabel('Name'), 'words');
  await button('Publish…').click();
  await dialog().getByText('The argument text is gone').waitFor();
  await dialog().locator('.cm-changedLine', { hasText: '{{ input.words }}' }).waitFor();
  expect(await seriousViolations(page)).toEqual([]);
  await dialog().getByRole('button', exactly('Publish')).click();
  await button('Done').click();

  await tab('History');
  await page.getByRole('button', { name: /^Version 1/ }).click();
  expect(await seriousViolations(page)).toEqual([]);
  await button('Roll back to it').click();
  await button('Roll back').click();
  await sees('Live v3');

  await button('Workflow actions').click();
  await page.getByRole('menuitem', { name: 'Rename…' }).click();
  await commit(field('Name'), 'write_note');
  await page.getByRole('heading', { name: 'write_note', level: 1 }).waitFor();
  expect((await saved('write_note')).source).toMatchObject({
    aliases: ['add_note'],
    input: { required: ['customerId', 'text'] },
  });
});

test('markup is shown as text, also in the dark theme on a phone', async () => {
  const step = { id: 'get', title: MARKUP, http: { connection: 'crm', path: '/markup' } };
  await page.setViewportSize(SCREENS.phone);
  await page.emulateMedia({ colorScheme: 'dark' });
  await open('markup', { title: MARKUP, description: MARKUP, steps: [step], output: '{{ steps.get.body }}' });
  await sees(MARKUP);
  expect(await seriousViolations(page)).toEqual([]);
  await button('Test').click();
  await page.getByRole('group', { name: 'Result' }).getByText(MARKUP).first().waitFor();
  await tab('What the model sees');
  for (const name of ['Definition for the model', 'Result of the last test']) {
    expect(await page.getByRole('group', { name }).innerText()).toContain(MARKUP);
  }
  expect(await page.locator('#root img, #root b').count()).toBe(0);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(SCREENS.phone.width);
  expect(await seriousViolations(page)).toEqual([]);
  await page.setViewportSize(SCREENS.desktop);
  await page.emulateMedia({ colorScheme: 'light' });
});

test('a reply of 5 MB and a workflow of 300 steps are drawn only as far as they are in sight', async () => {
  const rest = Array.from({ length: 299 }, (_, index) => ({ id: `s${index}`, set: index }));
  await open('large', { steps: [{ id: 'get', http: { connection: 'crm', path: '/large' } }, ...rest] });
  await card('get').click();
  await button('Test step').click();
  const output = page.getByRole('group', { name: 'Step output' });
  await output.getByText('50,000 items').waitFor();
  await page.getByText('Table', { exact: true }).click();
  await output.evaluate((element) => element.scrollTo(0, element.scrollHeight));
  await sees('row 49999');
  expect(await output.getByRole('row').count()).toBeLessThan(100);
  expect(await card('s\\d+').count()).toBeLessThan(100);

  const { y } = await card('get').boundingBox();
  await card('get').hover();
  await page.mouse.wheel(0, 100);
  await expect.poll(async () => (await card('get').boundingBox()).y).toBeLessThan(y);
  await page.mouse.wheel(0, 5000);
  await card('s\\d{3}').first().waitFor();
});

test('an editor answers, stops and has approved a test of a workflow named new, then unpublishes and deletes it', async () => {
  const [editor, approver] = [await addPerson(bridge, 'editor'), await addPerson(bridge, 'approver')];
  const schema = { type: 'object', properties: { percent: { type: 'integer' } }, required: ['percent'] };
  const inBoth = (step) => ({ in: ['north', 'south'], concurrency: 2, steps: [step] });
  const steps = [
    { id: 'discount', each: inBoth({ ask: { message: 'Which discount in the {{ item }}?', schema } }) },
    { each: inBoth({ approve: { by: 'approver', message: 'Grant it?' } }) },
  ];
  await bridge.apply({ workflows: { new: { description: 'A test.', steps, output: '{{ steps.discount }}' } } });
  await signIn(page, bridge, editor);
  await page.goto('/workflows?search=new');
  await page.getByRole('link', exactly('new')).click();

  await button('Test').click();
  await dialog().getByRole('button', exactly('Close')).click();
  await button('Stop').click();
  await sees('Test cancelled');

  await button('Test').click();
  await sees('(2 are open)');
  await commit(field('Percent'), '15');
  await dialog().getByText('This test has a question', { exact: true }).waitFor();
  await commit(field('Percent'), '20');
  const links = page.getByRole('group', { name: 'Link for approvers' });
  await expect.poll(() => links.count()).toBe(2);
  for (const link of await links.allInnerTexts()) {
    await approver.api('POST', `/api/v1${new URL(link).pathname}/decision`, { approve: true });
  }
  await sees('Test succeeded');

  async function choose(action) {
    await button('Workflow actions').click();
    await page.getByRole('menuitem', { name: action }).click();
    await button(action).click();
    await dialog().waitFor({ state: 'detached' });
  }
  await choose('Unpublish');
  expect((await saved('new')).status).toBe('draft');
  await choose('Delete');
  await page.getByRole('heading', { name: 'Workflows' }).waitFor();
  expect((await bridge.api('GET', '/api/v1/workflows/new')).status).toBe(404);
});
