import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { importSource } from '../../src/api/imports/source.ts';
import { startBridge } from '../support/bridge.js';
import { connectMcp } from '../support/mcp.js';
import { gate, startUpstream } from '../support/upstream.js';
import { answer, n8nExport, shopDocument } from './samples.js';

let bridge, system;
beforeAll(async () => {
  const environment = { SHOP_TOKEN: 'from-the-environment' };
  [bridge, system] = await Promise.all([startBridge({ environment }), startUpstream(answer)]);
});
afterAll(() => Promise.all([bridge?.stop(), system?.stop()]));

async function preview(format, content, query = {}, signal = undefined) {
  const response = await fetch(`${bridge.url}/api/v1/imports/preview/${format}?${new URLSearchParams(query)}`, {
    method: 'POST',
    headers: { authorization: `Bearer ${bridge.key}` },
    body: typeof content === 'object' ? JSON.stringify(content) : content,
    signal,
  });
  return { status: response.status, ...(await response.json()) };
}
const connector = async (path) => (await bridge.api('GET', `/api/v1/connectors/${path}`)).body;
const add = ({ parcel }, choice) => bridge.api('POST', '/api/v1/imports', { parcel, publish: true, ...choice });
const toolOf = ({ tools }, name) => tools.find((tool) => tool.name === name);
async function listed() {
  const client = await connectMcp(bridge);
  return (await client.listTools().finally(() => client.close())).tools;
}
const listedNames = async () => (await listed()).map(({ name }) => name);

/** What the stand-in was sent last. */
async function call(name, input = {}) {
  const { body } = await bridge.api('POST', `/api/v1/workflows/${name}/runs`, input);
  expect(body.status).toBe('succeeded');
  const { url, headers } = system.requests.at(-1);
  return [url, headers.authorization];
}

describe('a connector', () => {
  let slack;
  const account = (token) => ({ settings: { baseUrl: system.url, 'auth.token': token } });
  beforeAll(async () => (slack = await connector('slack')));

  test('asks only for its settings, and is tested without being saved', async () => {
    expect(slack.connections[0].fields).toEqual([
      { key: 'baseUrl', label: 'Address', isSecret: false, filledFrom: 'source', value: 'https://slack.com/api' },
      { key: 'auth.token', label: 'Token', isSecret: true },
    ]);
    const trial = async (token) =>
      (
        await bridge.api('POST', '/api/v1/imports/test', {
          parcel: slack.parcel,
          connection: 'slack',
          ...account(token),
        })
      ).body;
    expect(await trial('right')).toMatchObject({ ok: true });
    expect(await trial('wrong')).toMatchObject({ ok: false });
    expect(await trial(' ')).toMatchObject({ status: 400, problems: [{ message: 'Token is missing' }] });
    expect((await bridge.api('GET', '/api/v1/connections/slack')).status).toBe(404);
  });

  test('publishes the chosen tools at the size that was shown, and seals the secret', async () => {
    const { body } = await add(slack, {
      tools: ['slack_list_channels'],
      connections: { slack: account('first-token') },
    });
    expect(body).toEqual({
      connections: ['slack'],
      needAccount: [],
      published: ['slack_list_channels'],
      drafts: [],
      servers: ['default'],
    });
    const tools = (await listed()).filter(({ name }) => name.startsWith('slack'));
    expect(tools.map((tool) => Math.ceil(JSON.stringify(tool).length / 4))).toEqual([
      toolOf(slack, 'slack_list_channels').tokens,
    ]);
    expect(JSON.stringify(await bridge.app.store.prisma.catalogItem.findMany())).not.toContain('first-token');
    expect(JSON.stringify(await connector('slack'))).not.toContain('first-token');
  });

  test('never replaces a connection unasked, and stands twice under two prefixes', async () => {
    const again = await add(slack, { tools: [], connections: { slack: account('second-token') } });
    expect(again).toMatchObject({ status: 409, body: { detail: 'There is already a connection named slack' } });

    await add(await connector('slack?prefix=eu'), {
      tools: ['eu_list_channels'],
      connections: { eu: account('second-token') },
    });
    expect((await call('slack_list_channels'))[1]).toBe('Bearer first-token');
    expect((await call('eu_list_channels'))[1]).toBe('Bearer second-token');
    const { items } = (await bridge.api('GET', '/api/v1/connectors')).body;
    expect(items.find(({ name }) => name === 'slack').addedAs).toEqual(['eu', 'slack']);
  });

  test('brings along the workflows that a chosen tool calls', async () => {
    const offer = await connector('hubspot?prefix=sales');
    const { name, needs } = offer.tools.find((tool) => tool.needs.length > 0);
    expect(needs).toContain('sales_list_open_deals');
    const { body } = await add(offer, { tools: [name], connections: { sales: account('token') } });
    expect(body.published).toEqual([name, ...needs]);
  });
});

describe('an OpenAPI document', () => {
  const shop = { settings: { 'auth.token': 'shop-token' } };

  test('of 800 operations shows their sizes, and publishes none until chosen', async () => {
    const before = await listedNames();
    const offer = await preview('openapi', shopDocument(`${system.url}/v1`, { extra: 798 }));
    expect(offer.tools.filter(({ tokens, status }) => tokens > 20 && status === 'new')).toHaveLength(800);
    expect(offer.notes).toContainEqual({ subject: 'GET /elsewhere', message: expect.stringContaining('Left out') });
    expect(await listedNames()).toEqual(before);

    const all = await add(offer, { tools: offer.tools.map(({ name }) => name), connections: { shop } });
    expect(all.body.detail).toContain('at most 100 tools');
    // The bridge has SHOP_TOKEN, which a document's title must not be enough to obtain.
    expect((await add(offer, { tools: ['get_order'] })).body.detail).toContain('Token is missing');

    await add(offer, { tools: ['get_order', 'get_report0'], connections: { shop } });
    await add(offer, { tools: ['cancel_order'], publish: false });
    expect((await listedNames()).filter((name) => !before.includes(name))).toEqual(['get_order', 'get_report0']);
    expect(await call('get_order', { id: '7' })).toEqual(['/v1/orders/7', 'Bearer shop-token']);
  });

  test("imported again shows what changed, and replaces a person's edit only as it was seen", async () => {
    const edit = async (description) => {
      const { source } = (await bridge.api('GET', '/api/v1/workflows/cancel_order')).body;
      return (await bridge.api('PUT', '/api/v1/workflows/cancel_order', { source: { ...source, description } })).body;
    };
    await edit('Ours');
    const offer = await preview('openapi', shopDocument(`${system.url}/v1`, { summary: 'Read an order' }));
    expect(offer.absent).toEqual(['get_report0']);
    expect(offer.tools).toMatchObject([
      {
        status: 'changed',
        existing: { difference: { before: { title: 'Get an order' }, after: { title: 'Read an order' } } },
      },
      { status: 'edited', existing: { difference: { before: { description: 'Ours' } } } },
    ]);

    const tools = ['get_order', 'cancel_order'];
    const replace = Object.fromEntries(offer.tools.map(({ name, existing }) => [name, existing.revision]));
    expect((await add(offer, { tools })).status).toBe(409);
    const { revision } = await edit('Ours, later');
    expect((await add(offer, { tools, replace })).body.detail).toContain('since you read it');
    expect(bridge.app.catalog.workflow('get_order').version).toBe(1);

    await add(offer, { tools, replace: { ...replace, cancel_order: revision } });
    expect(bridge.app.catalog.workflow('get_order').definition.title).toBe('Read an order');
    expect(await call('get_order', { id: '7' })).toEqual(['/v1/orders/7', 'Bearer shop-token']);
  });

  test('that names no way to sign in may be given a token', async () => {
    const offer = await preview(
      'openapi',
      { ...shopDocument(system.url), components: {}, security: [] },
      { connection: 'open', prefix: 'open' },
    );
    expect(offer.connections[0].fields[1]).toMatchObject({ key: 'auth.token', isOptional: true });
    await add(offer, { tools: ['open_get_order'], connections: { open: shop } });
    expect(await call('open_get_order', { id: '1' })).toEqual(['/orders/1', 'Bearer shop-token']);
  });

  test('is fetched from the origin that was given, and from no other private one', async ({ onTestFinished }) => {
    const site = await startUpstream(({ path }) => {
      if (path === '/openapi.json') return { body: shopDocument('/v2') };
      if (path === '/large') return { body: Buffer.alloc(33 * 2 ** 20) };
      const location = { '/moved': '/openapi.json', '/away': `${system.url}/document` }[path];
      return location ? { status: 302, headers: { location } } : { status: 404 };
    });
    onTestFinished(site.stop);
    const fetched = (path) => preview('openapi', undefined, { url: site.url + path, connection: 'other', prefix: 'b' });

    expect(await fetched('/moved')).toMatchObject({
      connections: [{ name: 'other', fields: [{ value: `${site.url}/v2` }, {}] }],
      tools: [{ name: 'b_get_order', request: 'GET /orders/{id}', connections: ['other'] }, {}],
    });
    expect((await fetched('/away')).detail).toContain('not a public address');
    expect(system.requests.map(({ path }) => path)).not.toContain('/document');
    expect((await fetched('/missing')).detail).toContain('answered 404');
    expect((await fetched('/large')).detail).toContain('32 MB');
  });

  test('is read three at a time, while calls go on, and given up when its reader leaves', async ({
    onTestFinished,
  }) => {
    const site = await startUpstream(() => gate());
    onTestFinished(site.stop);
    const reader = new AbortController();
    const waiting = [1, 2, 3].map(() =>
      preview('openapi', undefined, { url: site.url }, reader.signal).catch(() => {}),
    );
    await expect.poll(() => site.requests.length).toBe(3);
    expect((await preview('curl', 'curl')).status).toBe(429);
    await call('get_order', { id: '1' });

    reader.abort();
    await Promise.all(waiting);
    await expect.poll(() => site.requests.every(({ aborted }) => aborted)).toBe(true);
  });
});

test('an OpenAPI document that signs in through a browser says so before it is added', async () => {
  const authorizationCode = { authorizationUrl: '/authorize', tokenUrl: '/token' };
  const components = { securitySchemes: { bearer: { type: 'oauth2', flows: { authorizationCode } } } };
  const { connections } = await preview('openapi', { ...shopDocument(system.url), components }, { connection: 'own' });
  expect(connections).toMatchObject([{ needsAccount: true }]);
});

describe('a cURL command', () => {
  const command = (path) => `curl ${system.url}${path} -H 'Authorization: Bearer pasted-token'`;

  test('moves its secret into a new connection, and never shows it', async () => {
    const offer = await preview('curl', command('/people/{id}'), { connection: 'people' });
    expect(JSON.stringify(offer)).not.toContain('pasted-token');
    await add(offer, { tools: ['get_people'] });
    expect(await call('get_people', { id: '3' })).toEqual(['/people/3', 'Bearer pasted-token']);
    expect((await bridge.api('GET', '/api/v1/export?format=json')).body.connections.people.auth).toEqual({
      type: 'bearer',
    });
  });

  test('takes the name and the description that it is given', async () => {
    const words = { tool: 'list_people', description: 'Lists all people.' };
    await add(await preview('curl', command('/people'), { connection: 'people', ...words }), { tools: [words.tool] });
    expect((await listed()).find(({ name }) => name === words.tool).description).toBe(words.description);
  });

  test('goes through a connection of its origin, whose secret it replaces only if asked', async () => {
    const inside = await preview('curl', command('/v1/invoices'), { connection: 'shop' });
    const outside = await preview('curl', command('/status'), { connection: 'shop' });
    expect(inside.sameOrigin).toContain('shop');
    await add(inside, { tools: ['get_invoices'] });
    expect(await call('get_invoices')).toEqual(['/v1/invoices', 'Bearer shop-token']);

    const { revision } = outside.connections[0].existing;
    await add(outside, { tools: ['get_status'], connections: { shop: { revision } } });
    expect(await call('get_status')).toEqual(['/status', 'Bearer pasted-token']);
    expect(await call('get_invoices')).toEqual(['/v1/invoices', 'Bearer pasted-token']);
  });

  test("for a webhook never goes through another webhook's connection", async () => {
    const bytes = Buffer.from('curl https://hooks.slack.com/services/T1/B2/second -d text=Hi');
    const addresses = new Map([['slack', 'https://hooks.slack.com']]);
    const { file } = await importSource({ format: 'curl', bytes, addresses });
    expect(Object.keys(file.connections)).toEqual(['slack_2']);
  });

  test('whose secret no connection can send stays a draft without it', async () => {
    const soap = `curl ${system.url}/soap -H 'Content-Type: text/xml' -d '<a><password>pasted-word</password></a>'`;
    const offer = await preview('curl', soap);
    expect(offer.tools).toMatchObject([{ writes: true, gaps: [expect.stringContaining('stands for a secret')] }]);
    expect((await add(offer, { tools: ['post_soap'] })).body).toMatchObject({ published: [], drafts: ['post_soap'] });
    expect(JSON.stringify([offer, await bridge.api('GET', '/api/v1/export?format=json')])).not.toContain('pasted-word');
  });

  test("is refused another system's connection", async () => {
    const { detail } = await preview('curl', `curl ${bridge.url}/health`, { connection: 'shop' });
    expect(detail).toContain('The connection shop is not for');
  });
});

test('an n8n export names the nodes that were not carried over, and a workflow with a gap stays a draft', async () => {
  const offer = await preview('n8n', n8nExport(system.url), { prefix: 'old' });
  expect(offer.notes.map(({ subject }) => subject)).toEqual(
    expect.arrayContaining(['Read sheet', expect.stringMatching(/^Stray/)]),
  );
  expect(toolOf(offer, 'old_read_sheet').gaps).toEqual([expect.stringMatching(/^Read sheet: /)]);
  const { body } = await add(offer, { tools: ['old_check_stock', 'old_read_sheet'] });
  expect(body).toMatchObject({
    connections: [expect.stringMatching(/^old_/)],
    published: ['old_check_stock'],
    drafts: ['old_read_sheet'],
  });
  expect(await call('old_check_stock', { sku: 'A1' })).toEqual(['/stock/A1', undefined]);
});

test('the header of an n8n credential, which an export does not name, can be corrected', async () => {
  const document = n8nExport(system.url);
  const signIn = { authentication: 'genericCredentialType', genericAuthType: 'httpHeaderAuth' };
  Object.assign(document.nodes[1].parameters, signIn);
  const offer = await preview('n8n', document, { prefix: 'keyed' });
  const [{ name, fields }] = offer.connections;
  expect(fields.map(({ label, value }) => [label, value])).toEqual([
    ['Address', system.url],
    ['Header name', 'Authorization'],
    ['Header value', undefined],
  ]);
  const settings = { 'auth.name': 'X-Key', 'auth.value': 'typed' };
  await add(offer, { tools: ['keyed_check_stock'], connections: { [name]: { settings } } });
  expect(await call('keyed_check_stock', { sku: 'A1' })).toEqual(['/stock/A1', undefined]);
  expect(system.requests.at(-1).headers['x-key']).toBe('typed');
});

test('bad input is refused with its cause', async () => {
  expect(await preview('openapi', '')).toMatchObject({ status: 400, detail: expect.stringContaining('empty') });
  expect(await preview('openapi', '{"a": }')).toMatchObject({ status: 400, detail: expect.stringContaining('line 1') });
  expect((await preview('openapi', { a: 1 })).detail).toContain('not an OpenAPI document');
  expect((await preview('n8n', { nodes: [{ name: 'A' }] })).detail).toMatch(/n8n workflow \(line 1.*"type" is missing/);
  expect((await connector('index')).status).toBe(404);
  expect((await add({ parcel: 'made up' }, { tools: [] })).body.detail).toContain('Preview again');
});
