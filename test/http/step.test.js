import { describe, expect, onTestFinished, test } from 'vitest';
import { startUpstream } from '../support/upstream.js';
import { runFile } from '../support/workflow.js';

/** Runs one http step against a system that answers with `handler`. Arguments are declared, and of any type. */
async function run(http, { input = {}, optional = [], handler = () => ({ body: {} }), connection, step } = {}) {
  const system = await startUpstream(handler);
  onTestFinished(() => system.stop());
  const properties = Object.fromEntries([...Object.keys(input), ...optional].map((name) => [name, {}]));
  const workflow = {
    description: 'Sends one request.',
    confirm: 'none',
    input: { type: 'object', properties },
    steps: [{ id: 'sent', http: { connection: 'crm', ...http }, retry: { attempts: 3, delay: '1ms' }, ...step }],
    output: '{{ steps.sent }}',
  };
  const connections = { crm: { kind: 'http', baseUrl: `${system.url}/api`, ...connection } };
  const outcome = await runFile({ connections, workflows: { send: workflow } }, 'send', input);
  return { ...outcome, requests: system.requests, request: system.requests[0] };
}

describe('the address', () => {
  test.each([
    ['a b/c?d#e', '/api/contacts/a%20b%2Fc%3Fd%23e'],
    ['%2e%2e', '/api/contacts/%252e%252e'],
    [['a b', 7], '/api/contacts/a%20b/7'],
    [0, '/api/contacts/0'],
  ])('%j in a path is sent as %s', async (id, url) => {
    expect((await run({ path: '/contacts/{{ input.id }}' }, { input: { id } })).request.url).toBe(url);
  });

  test.each([[''], ['.'], ['..'], [['a', '..']], [[]], [{}]])('%j in a path is refused', async (id) => {
    const { error, requests } = await run({ path: '/contacts/{{ input.id }}' }, { input: { id } });
    expect(error.message).toMatch(/in the path may not be/);
    expect(requests).toEqual([]);
  });

  test('absent and null values stay out of the query, while 0, false and an empty text are sent', async () => {
    const query = Object.fromEntries(['a', 'b', 'c', 'd', 'e'].map((name) => [name, `{{ input.${name} }}`]));
    const { request } = await run(
      { path: '/x', query },
      { input: { b: null, c: 0, d: false, e: '' }, optional: ['a'] },
    );
    expect(request.url).toBe('/api/x?c=0&d=false&e=');
  });

  test('the queries of the base URL, the path and the step are all kept', async () => {
    const system = await startUpstream(() => ({}));
    onTestFinished(() => system.stop());
    const http = { path: 'x?q={{ input.q }}', query: { tags: ['a', 'b,c'] }, styles: { tags: 'comma' } };
    await run(http, { input: { q: '&' }, connection: { baseUrl: `${system.url}/v1?version=2` } });
    expect(system.requests[0].url).toBe('/v1/x?version=2&q=%26&tags=a,b%2Cc');
  });
});

describe('headers and bodies', () => {
  test('a JSON body equals the input, with nothing evaluated, null kept and absent fields left out', async () => {
    const input = { subject: '"\\\n😀 {{ 1+1 }}', tags: ['a'], n: 3, owner: null };
    const body = Object.fromEntries([...Object.keys(input), 'due'].map((name) => [name, `{{ input.${name} }}`]));
    const { request } = await run({ method: 'PATCH', body }, { input, optional: ['due'] });
    expect(request.json).toEqual(input);
    expect(request.headers['content-type']).toBe('application/json');
  });

  test.each([
    [{ form: { a: 'x y&', b: { c: 1 } } }, 'application/x-www-form-urlencoded', 'a=x%20y%26&b%5Bc%5D=1'],
    [{ body: 'a,ł', headers: { 'Content-Type': 'text/csv' } }, 'text/csv', 'a,ł'],
    [{ binary: 'AAEC' }, 'application/octet-stream', '\0\u0001\u0002'],
    [{ body: false }, 'application/json', 'false'],
  ])('%j is sent as %s', async (fields, type, text) => {
    expect((await run({ method: 'POST', ...fields })).request).toMatchObject({
      headers: { 'content-type': type },
      text,
    });
  });

  test('a multipart body holds fields and files', async () => {
    const multipart = { tag: ['a', 'b'], file: { filename: 'a"\r\n.png', contentType: 'image/png', base64: 'AAEC' } };
    const { request } = await run({ method: 'POST', multipart });
    const form = await new Response(request.text, { headers: request.headers }).formData();
    expect(form.getAll('tag')).toEqual(['a', 'b']);
    expect(form.get('file')).toMatchObject({ name: 'a"\r\n.png', type: 'image/png' });
    expect([...new Uint8Array(await form.get('file').arrayBuffer())]).toEqual([0, 1, 2]);
  });

  test.each([
    [{ headers: { 'X-Note': '{{ input.text }}' } }, /line break/],
    [{ headers: '{{ ({ Host: input.text }) }}' }, /sets the header Host/],
    [{ binary: '{{ input.text }}' }, /not base64/],
    [{ query: '{{ input.text }}' }, /query must be a map/],
  ])('%j with a bad value sends nothing', async (fields, message) => {
    const { error, requests } = await run({ method: 'POST', ...fields }, { input: { text: 'a\r\nX-Admin: 1' } });
    expect(error.message).toMatch(message);
    expect(requests).toEqual([]);
  });

  test.each([
    [{ method: 'POST', body: {}, form: {} }, /one body/],
    [{ body: {} }, /Give the method/],
    [{ method: 'POST', body: '{"a": "{{ run.id }}"}' }, /as a map/],
    [{ failWhen: 'response.status > 400' }, /one expression/],
  ])('%j cannot be published', async (fields, message) => {
    await expect(run(fields)).rejects.toThrow(message);
  });
});

test('a long integer keeps every digit in the next path, query and body, and is a text in the result', async () => {
  const system = await startUpstream(() => ({
    headers: { 'content-type': 'application/json' },
    body: '{"id":9007199254740993}',
  }));
  onTestFinished(() => system.stop());
  const id = '{{ steps.first.body.id }}';
  const steps = [
    { id: 'first', http: { connection: 'crm' } },
    { http: { connection: 'crm', method: 'PUT', path: `/${id}`, query: { id }, body: { id } } },
  ];
  const connections = { crm: { kind: 'http', baseUrl: system.url } };
  const { output } = await runFile(
    { connections, workflows: { copy: { description: 'Copies.', steps, output: id } } },
    'copy',
  );
  expect(system.requests[1]).toMatchObject({
    url: '/9007199254740993?id=9007199254740993',
    text: '{"id":9007199254740993}',
  });
  expect(output).toBe('9007199254740993');
});

describe('failures', () => {
  const failingOnce = () => {
    let calls = 0;
    return () => ({ status: ++calls === 1 ? 503 : 200, body: {} });
  };

  test("a step's failWhen replaces the connection's, and may give the reason", async () => {
    const given = { handler: () => ({ status: 404, body: { why: 'gone' } }), connection: { failWhen: true } };
    expect((await run({ failWhen: '{{ response.status >= 500 }}' }, given)).output.status).toBe(404);
    expect((await run({ failWhen: '{{ response.body.why }}' }, given)).error.message).toMatch(/404: gone/);
  });

  test.each([
    ['read', 502, 'succeeded', 2],
    ['write', 429, 'succeeded', 2],
    ['write', 502, 'unknown', 1],
  ])('a %s whose page gets a %i is %s after %i requests', async (effect, refusal, ending, count) => {
    const statuses = [refusal, 200];
    const { status, requests } = await run(
      { method: 'POST', paginate: { items: '{{ [] }}', next: '{{ null }}' } },
      { handler: () => ({ status: statuses.shift() }), step: { effect } },
    );
    expect([status, requests.length]).toEqual([ending, count]);
  });

  test('a write is sent again only with its idempotency key', async () => {
    expect((await run({ method: 'POST' }, { handler: failingOnce() })).requests).toHaveLength(1);
    const connection = { idempotencyHeader: 'X-Request-Id' };
    const { requests } = await run(
      { method: 'POST', idempotencyKey: 'k{{ 1 }}' },
      { handler: failingOnce(), connection },
    );
    expect(requests.map(({ headers }) => headers['x-request-id'])).toEqual(['k1', 'k1']);
  });
});

describe('escaping', () => {
  const connection = { escape: { 'query.q': 'soql', 'body.notes': 'html', 'body.notes.id': 'none' } };
  const input = { name: "O'B", text: '<b>', note: { id: '<', text: '<' } };
  const sent = async (http) => (await run({ method: 'POST', ...http }, { connection, input })).request;

  test('covers values in a text, in the query or written into the path, and leaves other fields alone', async () => {
    const q = "WHERE Name = '{{ input.name }}'";
    const escaped = "WHERE Name = 'O\\'B'";
    expect((await sent({ query: { q, other: q } })).query).toEqual({ q: escaped, other: "WHERE Name = 'O'B'" });
    expect((await sent({ path: `/query?a=1&q=${q}` })).query.q).toBe(escaped);
  });

  test('covers a whole field and an object that holds one, but not raw() or the words of the author', async () => {
    const notes = ['{{ input.text }}', '{{ input.note }}', '{{ raw(input.text) }}', '<p>{{ input.text }}'];
    expect((await sent({ body: { notes } })).json.notes).toEqual([
      '&lt;b&gt;',
      { id: '<', text: '&lt;' },
      '<b>',
      '<p>&lt;b&gt;',
    ]);
    expect((await sent({ body: '{{ ({ notes: input.text }) }}' })).json).toEqual({ notes: '&lt;b&gt;' });
  });

  test("a caller's text cannot be the whole query, unless the step allows it", async () => {
    const query = { q: '{{ input.name }}' };
    expect((await run({ query }, { connection, input })).error.message).toMatch(
      /In query.q, a value cannot be the query/,
    );
    expect((await sent({ query, escape: { 'query.q': 'none' } })).query.q).toBe("O'B");
  });
});

describe('pages', () => {
  const ALL = [1, 2, 3, 4, 5];
  const items = '{{ response.body.items }}';

  function list({ query, json }) {
    const from = Number(json?.from ?? query.from ?? ((query.page ?? 1) - 1) * 2);
    const next = from + 2 < ALL.length ? from + 2 : null;
    const url = next && `/api/list?from=${next}`;
    return {
      headers: url ? { link: `<${url}>; rel="next"` } : {},
      body: { items: ALL.slice(from, from + 2), next, url },
    };
  }

  test.each([
    ['a Link header', { next: '{{ response.links.next }}' }, 3],
    ['a next URL', { next: '{{ response.body.url }}' }, 3],
    ['a cursor', { next: { from: '{{ response.body.next }}', size: 2 } }, 3],
    ['a cursor in the body', { next: { from: '{{ response.body.next }}' }, into: 'body' }, 3],
    ['page numbers', { next: { page: '{{ page + 1 }}' } }, 4],
    ['offsets', { next: { from: '{{ count }}' } }, 4],
  ])('are followed by %s', async (_name, paginate, count) => {
    const http = { method: paginate.into ? 'POST' : 'GET', path: '/list', paginate: { items, ...paginate } };
    const { output, requests } = await run(http, { handler: list, step: { effect: 'read' } });
    expect(output).toMatchObject({ items: ALL, truncated: false, status: 200 });
    expect(requests).toHaveLength(count);
  });

  test('a cursor that looks mistyped is named, and one that is just absent is not', async () => {
    const omittedWith = async (next) => (await run({ paginate: { items, next } }, { handler: list })).omitted;
    expect(await omittedWith({ from: '{{ response.body.nxet }}' })).toEqual([
      { step: 'sent', field: 'http.paginate.next.from', message: expect.stringContaining('Did you mean "next"?') },
    ]);
    expect(await omittedWith('{{ response.links.next }}')).toBeUndefined();
  });

  test.each([
    [3, true],
    [4, true],
    [5, false],
  ])('a cap of %i items is admitted to when it cuts', async (max, truncated) => {
    const paginate = { items, next: '{{ response.links.next }}', max: '{{ input.max }}' };
    const { output } = await run({ paginate }, { handler: list, input: { max } });
    expect(output).toMatchObject({ items: ALL.slice(0, max), truncated });
  });

  test.each([
    ['a cursor that comes round again', { cursor: '{{ response.body.next }}' }],
    ['a page number that is ignored', { page: '{{ page + 1 }}' }],
  ])('%s ends the paging', async (_name, next) => {
    const { output, requests } = await run(
      { paginate: { items, next } },
      { handler: () => ({ body: { items: [1], next: 'a' } }) },
    );
    expect(output.truncated).toBe(true);
    expect(requests).toHaveLength(2);
  });

  test('a failed page is retried by itself', async () => {
    let calls = 0;
    const handler = (request) => (++calls === 2 ? { status: 503 } : list(request));
    const { output, requests } = await run({ paginate: { items, next: '{{ response.body.url }}' } }, { handler });
    expect(output.items).toEqual(ALL);
    expect(requests.map(({ query }) => query.from)).toEqual([undefined, '2', '2', '4']);
  });

  test('a next URL that echoes the key still works, and one on another origin is not followed', async () => {
    const other = await startUpstream(() => ({}));
    onTestFinished(() => other.stop());
    const handler = ({ url, query }) => ({ body: { items: [1], next: query.page ? other.url : `${url}&page=2` } });
    const connection = { auth: { type: 'query', name: 'key', value: 'marker-123' } };
    const { error, requests } = await run(
      { paginate: { items, next: '{{ response.body.next }}' } },
      { handler, connection },
    );
    expect(requests[1].url).toBe('/api?page=2&key=marker-123');
    expect(error.message).toMatch(/may not reach/);
    expect(other.requests).toEqual([]);
  });
});
