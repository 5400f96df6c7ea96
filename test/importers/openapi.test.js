import { afterAll, expect, test } from 'vitest';
import { importOpenApi } from '../../src/importers/openapi/import-openapi.ts';
import { writeDocument } from '../../src/workflow/document.ts';
import { startUpstream } from '../support/upstream.js';
import { compileFile, runFile } from '../support/workflow.js';

const upstream = await startUpstream(() => ({ status: 201, body: { state: null, id: 'off-schema' } }));
afterAll(upstream.stop);

const text = { type: 'string' };
const list = { type: 'array', items: text };
const object = (properties, required) => ({ type: 'object', properties, required });
const ref = (name) => ({ $ref: `#/components/schemas/${name}` });
const query = (name, schema, rest) => ({ name, in: 'query', schema, ...rest });
const bodyOf = (schema, type = 'application/json') => ({
  requestBody: { required: true, content: { [type]: { schema } } },
});
const api = (paths, rest) => ({
  openapi: '3.0.3',
  info: { title: 'Shop API' },
  servers: [{ url: `${upstream.url}/v1` }],
  paths,
  ...rest,
});
const posting = (operation, rest, path = '/things') =>
  api({ [path]: { post: { operationId: 'act', ...operation } } }, rest);
const inputOf = (document) => importOpenApi(document).file.workflows.act.input;

/** Imports, prints, reads and runs, and gives the request that arrived. */
async function send(document, input, environment) {
  const run = await runFile(writeDocument(importOpenApi(document).file), 'act', input, { environment });
  expect(run.error).toBeUndefined();
  return { ...upstream.requests.at(-1), output: run.output };
}

test('gives arguments names that hosts accept, and sends the original ones', async () => {
  const document = posting({
    parameters: ['page[size]', 'StartTime<', 'StartTime>', 'unset'].map((name) => query(name, text)),
  });
  const request = await send(document, { page_size: '1', StartTime_lt: '2', StartTime_gt: '3' });
  expect(request.query).toEqual({ 'page[size]': '1', 'StartTime<': '2', 'StartTime>': '3' });
});

test('keeps apart a path, query, header, cookie and body field of one name', async () => {
  const parameters = ['query', 'header', 'cookie'].map((place) => ({ name: 'id', in: place, schema: text }));
  const document = posting({ parameters, ...bodyOf(object({ id: text })) }, {}, '/things/{id}');
  const request = await send(document, { id: 'a/b', query_id: 'q', header_id: 'h', cookie_id: 'c;', body_id: 'b' });
  expect(request).toMatchObject({
    url: '/v1/things/a%2Fb?id=q',
    headers: { id: 'h', cookie: 'id=c%3B' },
    json: { id: 'b' },
  });
});

test('sends the version that Accept asks for, and takes values for patterns that are no regular expressions', async () => {
  const accept = 'application/vnd.shop+json;version=2';
  const parameters = [
    { name: 'Accept', in: 'header', required: true, schema: { ...text, default: accept } },
    query('since', { ...text, pattern: 'YYYY-MM-DD' }),
    query('code', { ...text, pattern: '/^[a-z]+$/' }),
  ];
  const [document, input] = [posting({ parameters }), { since: '2026-03-01', code: 'abc' }];
  expect(await send(document, input)).toMatchObject({ headers: { accept }, query: input });
  expect(inputOf(document).properties).toMatchObject({
    since: { description: 'Written as YYYY-MM-DD' },
    code: { pattern: '^[a-z]+$' },
  });
});

test('follows parameter styles', async () => {
  const parameters = [
    query('a', list),
    query('b', list, { explode: false }),
    query('c', list, { style: 'pipeDelimited' }),
    query('d', object({ id: text }), { style: 'deepObject' }),
    query('e', object({ flat: text })),
    { name: 'f', in: 'query', content: { 'application/json': { schema: list } } },
  ];
  const pair = ['x', 'y'];
  const { url } = await send(posting({ parameters }), {
    a: pair,
    b: pair,
    c: pair,
    d: { id: '1' },
    e: { flat: '2' },
    f: pair,
  });
  expect(decodeURIComponent(url)).toBe('/v1/things?a=x&a=y&b=x,y&c=x|y&d[id]=1&flat=2&f=["x","y"]');
});

test('merges an allOf body, and puts a union one level down', async () => {
  const components = {
    schemas: {
      Base: object({ id: { ...text, readOnly: true }, name: text }, ['id', 'name']),
      Extra: object({ vat: text }, ['vat']),
    },
  };
  const merged = posting(bodyOf({ allOf: [ref('Base'), ref('Extra')] }), { components });
  const union = posting(bodyOf({ oneOf: [ref('Base'), ref('Extra')] }), { components });
  const both = { name: 'Ann', vat: '1' };
  expect(inputOf(merged)).toEqual({
    ...object({ name: text, vat: text }, ['name', 'vat']),
    additionalProperties: false,
  });
  expect((await send(merged, both)).json).toEqual(both);
  expect((await send(union, { body: both })).json).toEqual(both);
});

test('sends form, multipart, text and binary bodies', async () => {
  const form = await send(posting(bodyOf(object({ To: text, tags: list }), 'application/x-www-form-urlencoded')), {
    To: '+1 2',
    tags: ['a', 'b'],
  });
  expect(form).toMatchObject({
    text: 'To=%2B1%202&tags=a&tags=b',
    headers: { 'content-type': 'application/x-www-form-urlencoded' },
  });

  const base64 = Buffer.from('\0é\r\n').toString('base64');
  const upload = await send(posting(bodyOf(object({ file: { ...text, format: 'binary' } }), 'multipart/form-data')), {
    file: { filename: 'a.bin', base64 },
  });
  const file = (await new Response(upload.text, { headers: upload.headers }).formData()).get('file');
  expect([file.name, await file.text()]).toEqual(['a.bin', '\0é\r\n']);

  expect(await send(posting(bodyOf({}, 'image/png')), { body: base64 })).toMatchObject({
    text: '\0é\r\n',
    headers: { 'content-type': 'image/png' },
  });
  expect(await send(posting(bodyOf(text, 'text/csv')), { body: 'a,b' })).toMatchObject({
    text: 'a,b',
    headers: { 'content-type': 'text/csv' },
  });
});

test('reads version 2.0: host, shared form fields, collection formats and a key', async () => {
  const document = {
    swagger: '2.0',
    info: { title: 'Shop' },
    host: new URL(upstream.url).host,
    schemes: ['http'],
    basePath: '/api',
    securityDefinitions: { key: { type: 'apiKey', in: 'header', name: 'X-Key' } },
    security: [{ key: [] }],
    parameters: { note: { name: 'note', in: 'formData', type: 'string' } },
    paths: {
      '/things': {
        parameters: [{ name: 'ids', in: 'query', type: 'array', items: { type: 'integer' } }],
        post: {
          operationId: 'act',
          parameters: [{ $ref: '#/parameters/note' }, { name: 'X-Key', in: 'header', required: true, type: 'string' }],
        },
      },
    },
  };
  const request = await send(document, { ids: [1, 2], note: 'hi' }, { SHOP_X_KEY: 'test-key' });
  expect(request).toMatchObject({ url: '/api/things?ids=1,2', text: 'note=hi', headers: { 'x-key': 'test-key' } });
});

test("describes a vendor's default, and never sends it", async () => {
  const document = posting(
    bodyOf(object({ name: text, public: { type: 'boolean', default: true, description: 'Shown.' } })),
  );
  expect(inputOf(document).properties.public).toEqual({ type: 'boolean', description: 'Shown.\nDefault: true' });
  expect((await send(document, { name: 'a' })).json).toEqual({ name: 'a' });
});

test("never evaluates a vendor's text", async () => {
  const operation = {
    summary: '{{ nope }}',
    parameters: [query('{{ 1+1 }}', text)],
    responses: { 200: { content: { 'text/{{ 1+1 }}': {} } } },
  };
  expect(await send(posting(operation), { '1_1': 'x' })).toMatchObject({
    query: { '{{ 1+1 }}': 'x' },
    headers: { accept: 'text/{{ 1+1 }}' },
  });
});

test("gives a reply that strays from the vendor's schema", async () => {
  const schema = object({ id: { type: 'integer' }, state: { ...text, enum: ['open'], nullable: true } });
  const { output } = await send(posting({ responses: { 201: { content: { 'application/json': { schema } } } } }), {});
  expect(output).toEqual({ state: null, id: 'off-schema' });
});

test('imports recursive schemas', async () => {
  const schemas = {
    Comment: object({ text, replies: { type: 'array', items: ref('Comment') }, a: ref('A') }),
    A: object({ b: ref('B') }),
    B: object({ a: ref('A') }),
  };
  const input = { replies: [{ replies: [{ replies: [{ text: 'deep' }] }] }], a: { b: { a: {} } } };
  expect((await send(posting(bodyOf(ref('Comment')), { components: { schemas } }), input)).json).toEqual(input);
});

test('outlines arguments that would fill the context, and still passes them on', async () => {
  const links = (n) =>
    Object.fromEntries([1, 2, 3, 4, 5].map((step) => [`to${step}`, ref(`S${(n * 5 + step) % 2000}`)]));
  const schemas = Object.fromEntries(Array.from({ length: 2000 }, (_, n) => [`S${n}`, object(links(n))]));
  const document = posting(bodyOf(ref('S0')), { components: { schemas } });
  const { operations, notes } = importOpenApi(document);
  expect(operations[0].tokens).toBeLessThan(8100);
  expect(notes).toContainEqual({ subject: 'POST /things', message: expect.stringContaining('passed on unchecked') });
  const input = Array.from({ length: 12 }).reduce((inner) => ({ to1: inner }), {});
  expect((await send(document, input)).json).toEqual(input);
});

test('makes drafts with their size, and only of what is chosen', () => {
  const paths = Object.fromEntries(
    Array.from({ length: 800 }, (_, n) => [`/r${n}`, { get: { tags: [`t${n % 100}`] } }]),
  );
  const { file, operations } = importOpenApi(api(paths));
  expect(Object.values(file.workflows).filter(({ draft }) => draft)).toHaveLength(800);
  expect(operations.every(({ tokens }) => tokens > 10)).toBe(true);
  expect(importOpenApi(api(paths), { filter: ['t1', 'GET /r2', 'get_r3'] }).operations).toHaveLength(10);
  expect(() => importOpenApi(api(paths), { filter: ['absent'] })).toThrow(/No operation or tag/);
});

test('gives distinct, valid names that do not depend on order', () => {
  const ids = [
    'list',
    'list',
    undefined,
    '工单',
    'Créer ticket',
    'getRun',
    `${'long'.repeat(20)}A`,
    `${'long'.repeat(20)}B`,
  ];
  const entries = ids.map((operationId, n) => [`/r${n}/{id}`, { get: { operationId } }]);
  const namesOf = (paths) => importOpenApi(api(Object.fromEntries(paths))).operations.map(({ name }) => name);
  const names = namesOf(entries);
  expect(new Set(names.filter((name) => /^[a-z]\w{0,47}$/.test(name) && name !== 'get_run')).size).toBe(ids.length);
  expect(names.slice(2, 5)).toEqual(['get_r2_by_id', 'get_r3_by_id', 'creer_ticket']);
  expect(namesOf(entries.toReversed()).toReversed()).toEqual(names);
});

test('names what it leaves out, and imports the rest', () => {
  const { file, notes } = importOpenApi(
    api({
      '/a': { trace: {}, get: { parameters: [query('q', { ...text, pattern: '(?!x)' })] } },
      '/b': { get: { parameters: [{ $ref: 'other.yaml#/p' }] }, post: bodyOf({}, 'multipart/related') },
    }),
  );
  expect(notes.map(({ subject }) => subject)).toEqual(['shop', 'GET /a', 'TRACE /a', 'GET /b', 'POST /b']);
  expect([...compileFile(file).compiled].map(([name, { problems }]) => [name, problems])).toEqual([['get_a', []]]);
});

test('takes OAuth and a relative server from the document', () => {
  const flows = { authorizationCode: { authorizationUrl: '/authorize', tokenUrl: '/token' } };
  const document = posting(
    { security: [{ oauth: ['write'] }] },
    { servers: [{ url: '/v2' }], components: { securitySchemes: { oauth: { type: 'oauth2', flows } } } },
  );
  expect(importOpenApi(document).file.connections.shop.baseUrl).toEqual({ env: 'SHOP_URL' });
  expect(importOpenApi(document, { sourceUrl: `${upstream.url}/spec.json` }).file.connections.shop).toMatchObject({
    baseUrl: `${upstream.url}/v2`,
    auth: { type: 'oauth2', tokenUrl: `${upstream.url}/token`, scopes: ['write'] },
  });
});

test('refuses what is not OpenAPI', () =>
  expect(() => importOpenApi({ nodes: [] })).toThrow(/not an OpenAPI document/));

test("keeps none of its author's secrets", async () => {
  const secret = { type: 'string', default: 's3cret' };
  const servers = [{ url: `${upstream.url}/bot{token}`, variables: { token: secret } }];
  const document = posting(
    { parameters: [query('api_key', secret)], ...bodyOf(object({ password: secret })) },
    { servers },
  );
  const { file, notes, secrets } = importOpenApi(document);
  expect(writeDocument([file, notes])).not.toContain('s3cret');
  expect((await send(document, {}, secrets)).url).toBe('/bots3cret/things');

  const hook = importOpenApi(posting({}, { servers: [{ url: 'https://hooks.slack.com' }] }, '/services/T/B/s3cret'));
  expect(JSON.stringify(hook)).not.toContain('s3cret');
  expect(hook.file.workflows.act.steps[0].todo).toContain('stands for a secret');
});
