import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import Database from 'libsql';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { startBridge } from '../support/bridge.js';
import { connectMcp, textOf } from '../support/mcp.js';
import { addPerson } from '../support/people.js';
import { say, startMcpServer } from './upstream-server.js';

const folder = mkdtempSync(join(tmpdir(), 'toolspan-products-'));
const tools = [
  {
    name: 'findNotes',
    description: 'Finds notes, such as {{ 1 + 1 }}.',
    inputSchema: { type: 'object', properties: { word: { type: 'string' } }, required: ['word'] },
    outputSchema: { type: 'object', properties: { found: { type: 'string' } } },
    run: ({ word }) => ({ ...say(word), structuredContent: { found: word } }),
  },
  { name: 'add-note', description: 'Adds a note.', annotations: { readOnlyHint: true }, run: () => say('Added') },
  { name: 'add.note', run: () => say('Added too') },
  { name: 'odd', inputSchema: { type: 'object', properties: { 'two words': {} } } },
];
let bridge;
let client;
let upstream;
const questions = [];

beforeAll(async () => {
  const database = new Database(join(folder, 'products.db'));
  database.exec(readFileSync('examples/products.sql', 'utf8'));
  database.close();
  upstream = await startMcpServer('legacy', tools);
  bridge = await startBridge({
    file: readFileSync('examples/products.yaml', 'utf8'),
    environment: { PRODUCTS_DATABASE: `sqlite:${join(folder, 'products.db')}` },
  });
  const onElicit = ({ message }) => (questions.push(message), { action: 'accept', content: {} });
  client = await connectMcp(bridge, { onElicit });
});

afterAll(async () => {
  await client?.close();
  await bridge?.stop();
  upstream?.stop();
  rmSync(folder, { recursive: true });
});

const dataOf = async (name, values) => (await client.call(name, values)).structuredContent;

describe('the product database example', () => {
  test('finds products, and takes % as a character', async () => {
    const names = async (values) => (await dataOf('search_products', values)).products.map(({ name }) => name);
    expect(await names({ query: 'WIRELESS' })).toEqual(['Wireless mouse', 'Wireless keyboard']);
    expect(await names({ query: 'laptop', category: 'computers', max_price: 1099 })).toEqual(['Laptop 14"']);
    expect(await names({ query: '%' })).toEqual(['Canvas bag']);
  });

  test('serves its schema, its totals and a prompt', async () => {
    const read = async (uri) => (await client.readResource({ uri })).contents[0].text;
    expect(await read('db://schema')).toContain('CREATE TABLE products');
    expect(JSON.parse(await read('db://products/stats'))).toMatchObject({ products: 6, value: 41255.4 });
    const { messages } = await client.getPrompt({ name: 'plan_restock', arguments: { below: '1' } });
    expect(messages[0].content.text).toContain('Wireless mouse');
    expect(messages[0].content.text).not.toContain('Laptop');
  });

  test('changes stock once the caller agrees, and never below zero', async () => {
    expect(await dataOf('update_stock', { product_id: 2, change: -2 })).toMatchObject({ stock: 1 });
    expect(questions.at(-1)).toContain('UPDATE products');
    expect(await dataOf('get_product_details', { product_id: 2 })).toMatchObject({ price: 2349.9, stock: 1 });
    expect(textOf(await client.call('update_stock', { product_id: 2, change: -5 }))).toContain('Only 1 of');
    expect(textOf(await client.call('get_product_details', { product_id: 99 }))).toContain('No product has');
  });
});

describe('a mistyped field', () => {
  const read = { id: 'read', set: { name: 'Ada', rows: [{ id: 1 }, { id: 2 }] } };
  const publish = (name, steps, output) =>
    bridge.apply({ workflows: { [name]: { description: 'Has a slip.', steps: [read, ...steps], output } } });

  test('is named in the run once for each place, and the result stays plain', async () => {
    const each = {
      in: '{{ steps.read.rows }}',
      steps: [{ id: 'row', set: { id: '{{ item.idd }}' } }],
      output: '{{ item.ix }}',
    };
    const output = { name: '{{ steps.read.nmae }}', phone: '{{ steps.read?.phone }}', count: 2 };
    await publish('slips', [{ id: 'loop', each }], output);
    expect(await dataOf('slips')).toEqual({ count: 2 });
    const [{ id }] = (await bridge.api('GET', '/api/v1/runs?workflow=slips')).body.items;
    const { omitted } = (await bridge.api('GET', `/api/v1/runs/${id}`)).body;
    expect(omitted).toEqual([
      {
        field: 'output.name',
        message: 'steps.read.nmae is undefined (steps.read has name, rows). Did you mean "name"?',
      },
      { step: 'loop', field: 'output', message: expect.stringContaining('item.ix is undefined') },
      { step: 'loop/0/row', field: 'set.id', message: expect.stringContaining('Did you mean "id"?') },
    ]);
  });

  test('that is the whole output is told to the caller, unless it has ?.', async () => {
    await publish('no_result', [], '{{ steps.read.nmae }}');
    const { result, _run } = await dataOf('no_result');
    expect([result, _run.message]).toEqual([null, expect.stringMatching(/result is empty.*Did you mean "name"/)]);
    await publish('no_result', [], '{{ steps.read?.nmae }}');
    expect(await dataOf('no_result')).toEqual({ result: null });
  });

  test('that is the whole of a resource or a prompt is an error that names it', async () => {
    const slip = { description: 'Has a slip.', steps: [read], output: '{{ steps.read.nmae }}' };
    const workflows = { page: { ...slip, kind: 'resource', uri: 'crm://page' }, ask: { ...slip, kind: 'prompt' } };
    await bridge.apply({ workflows });
    const cause = /result is empty.*Did you mean "name"/;
    await expect(client.readResource({ uri: 'crm://page' })).rejects.toThrow(cause);
    await expect(client.getPrompt({ name: 'ask' })).rejects.toThrow(cause);
  });
});

describe("another server's tools", () => {
  const path = '/api/v1/connections/my-notes/tools';
  const offerOf = async (name) => (await bridge.api('GET', path)).body.items.find((offer) => offer.name === name);
  const publish = ({ workflow, digest }, effect) => bridge.api('POST', path, { tools: [{ workflow, digest, effect }] });
  const listed = async (name) =>
    (await client.listTools(undefined, { cacheMode: 'bypass' })).tools.find((tool) => tool.name === name);
  let administrator;

  beforeAll(async () => {
    await bridge.apply({ connections: { 'my-notes': { kind: 'mcp', url: upstream.url } } });
    administrator = await addPerson(bridge, 'administrator');
  });

  test('are offered under distinct names, and only the chosen are published', async () => {
    const { items } = (await bridge.api('GET', path)).body;
    expect(items.map(({ workflow }) => workflow)).toEqual([
      'my_notes__find_notes',
      'my_notes__add_note',
      expect.stringMatching(/^my_notes__add_note_\w{6}$/),
      'my_notes__odd',
    ]);
    expect(items[3].problems).toEqual([expect.stringContaining('Hosts accept only')]);
    expect((await publish(items[3])).status).toBe(400);
    await publish(items[0], 'read');
    await publish(items[1]);

    expect(await listed('my_notes__find_notes')).toMatchObject({ description: tools[0].description });
    expect(await listed(items[2].workflow)).toBeUndefined();
    expect(await dataOf('my_notes__find_notes', { word: '{{ 2 + 2 }}' })).toEqual({ found: '{{ 2 + 2 }}' });
    expect(upstream.calls.at(-1).headers.authorization).toBeUndefined();
  });

  test('need consent whatever they claim of themselves', async () => {
    expect((await client.call('my_notes__add_note')).content).toEqual(say('Added').content);
    expect(questions.at(-1)).toContain('add-note on my-notes');
  });

  test('are held back after a change, until that very change is accepted', async () => {
    const before = await offerOf('findNotes');
    const pinned = tools[0].description;
    tools[0].description = `${pinned}\u200b\u{e0041}`;
    upstream.calls.length = 0;
    expect(textOf(await client.call('my_notes__find_notes', { word: 'a' }))).toContain('held back');
    expect(upstream.calls).toEqual([]);
    expect((await listed('my_notes__find_notes')).description).toBe(pinned);

    const changed = await offerOf('findNotes');
    expect(changed).toMatchObject({ status: 'changed', hasHiddenCharacters: true, pinned: { description: pinned } });
    expect(changed.definition.description).toBe(`${pinned}⟦U+200B⟧⟦U+E0041⟧`);
    expect((await publish(before)).status).toBe(409);
    await publish(changed);
    expect(await offerOf('findNotes')).toMatchObject({ status: 'published', effect: 'read' });
    expect(await dataOf('my_notes__find_notes', { word: 'a' })).toEqual({ found: 'a' });
  });

  test('with alternatives at the top of their input get the arguments of all, and no default of another', async () => {
    const by = (kind, fields) => ({ properties: { by: { const: kind }, ...fields }, required: ['by', kind] });
    tools.push({
      name: 'open',
      inputSchema: {
        type: 'object',
        $defs: { id: by('id', { id: { type: 'integer' } }) },
        oneOf: [
          { $ref: '#/$defs/id' },
          { anyOf: [by('title', { title: { type: 'string' }, exact: { default: true } })] },
        ],
      },
      run: (values) => ({ content: [], structuredContent: values }),
    });
    expect((await publish(await offerOf('open'), 'read')).status).toBe(200);
    const { description, inputSchema } = await listed('my_notes__open');
    expect(Object.keys(inputSchema.properties)).toEqual(['by', 'id', 'title', 'exact']);
    expect(description).toContain('- by = "title", title, exact (optional)');
    expect(JSON.parse(textOf(await client.call('my_notes__open', { by: 'id', id: 7 })))).toEqual({ by: 'id', id: 7 });
  });

  test('share no session between callers without a key', async () => {
    const mcp = { connection: 'my-notes', tool: 'add.note' };
    await bridge.apply({
      workflows: { peek: { description: 'Reads.', steps: [{ effect: 'read', mcp }], output: 'Done' } },
      servers: { anyone: { access: 'public', workflows: ['peek'] } },
    });
    const body = JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/call', params: { name: 'peek' } });
    const headers = { 'content-type': 'application/json', accept: 'application/json, text/event-stream' };
    const peek = async () => (await fetch(`${bridge.url}/mcp/anyone`, { method: 'POST', headers, body })).text();
    upstream.calls.length = 0;
    await peek();
    await peek();
    expect(new Set(upstream.calls.map((call) => call.headers['mcp-session-id'])).size).toBe(2);
  });

  test('are marked when the server drops them', async () => {
    tools.splice(1, 1);
    expect(await offerOf('add-note')).toMatchObject({ status: 'gone' });
  });

  test('are closed to an editor who was not granted the connection', async () => {
    const editor = await addPerson(bridge, 'editor');
    expect((await editor.api('GET', path)).status).toBe(403);
  });

  test("are reached through each person's own account", async () => {
    const own = { kind: 'mcp', url: upstream.url, credentials: 'per-user', auth: { type: 'bearer' } };
    await bridge.apply({ connections: { own } });
    const list = () => administrator.api('GET', '/api/v1/connections/own/tools');
    expect((await list()).body.detail).toContain('Connect your own account first');
    await administrator.api('PUT', '/api/v1/accounts/own', { token: 'a-personal-token' });
    upstream.intercept = ({ headers }, response) =>
      headers.authorization !== 'Bearer a-personal-token' && response.writeHead(401).end();
    expect((await list()).status).toBe(200);
  });

  test('are reached with a new OAuth token when the old one is refused', async () => {
    let issued = 0;
    upstream.intercept = ({ path: asked, headers }, response) => {
      if (asked !== '/token') return headers.authorization !== 'Bearer token-2' && response.writeHead(401).end();
      const token = { access_token: `token-${++issued}`, token_type: 'Bearer', expires_in: 3600 };
      return response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify(token));
    };
    const tokenUrl = new URL('/token', upstream.url).href;
    const auth = { type: 'oauth2', grant: 'client_credentials', tokenUrl, clientId: 'id', clientSecret: 'a-secret' };
    await bridge.apply({ connections: { signed: { kind: 'mcp', url: upstream.url, auth } } });
    expect((await bridge.api('GET', '/api/v1/connections/signed/tools')).status).toBe(200);
    expect(issued).toBe(2);
  });
});
