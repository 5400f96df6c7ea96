import { readFileSync } from 'node:fs';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { Agent, request } from 'undici';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { parse } from 'yaml';
import { estimateTokens } from '../../src/workflow/schema/tokens.ts';
import { startBridge } from '../support/bridge.js';
import { connectMcp, ERAS, postMcp, textOf } from '../support/mcp.js';
import { registerClient } from '../support/oauth.js';
import { addPerson } from '../support/people.js';
import { gate, startUpstream } from '../support/upstream.js';

const file = parse(readFileSync(new URL('tools.yaml', import.meta.url), 'utf8'));
const RESULT_TOKENS = 8000;
const IMAGE = { type: 'image', mimeType: 'image/png', data: 'aGVsbG8=' };
const LINK = { type: 'resource_link', uri: 'crm://files/logo', name: 'logo' };
const NOTICE = { type: 'text', text: 'For the model alone', annotations: { audience: ['assistant'] } };
const CUSTOMERS = Array.from({ length: 2000 }, (_, id) => ({
  id,
  ...Object.fromEntries(Array.from({ length: 56 }, (_, field) => [`f${field + 1}`, `value ${id}`])),
}));

/** What the CRM answers, by path. A test may add to it. */
const answers = {
  '/record': { body: { id: 1, stage: null } },
  '/drifted': { body: { id: 'one' } },
  '/list': { body: [1, 2] },
  '/error-field': { body: { error: 'just data' } },
  '/own-note': { body: { _run: { status: 'failed' } } },
  '/taken': { status: 422, body: { error: 'email taken' } },
  '/missing': { status: 404, body: { error: 'no such thing' } },
  '/customers': { body: CUSTOMERS },
  '/image': { body: IMAGE },
  '/mixed': { body: ['Look:', IMAGE, LINK] },
  '/essay': { body: [IMAGE, 'word '.repeat(8000), NOTICE] },
};

let crm, bridge, member;

beforeAll(async () => {
  crm = await startUpstream(({ path, url }) => answers[path] ?? { body: { url } });
  const environment = {
    CRM_URL: crm.url,
    TOOLSPAN_CALL_WAIT: '2',
    TOOLSPAN_KEEP_ALIVE: '0.5',
    TOOLSPAN_CALLS_IN_FLIGHT: '8',
    TOOLSPAN_RESULT_TOKENS: String(RESULT_TOKENS),
  };
  bridge = await startBridge({ file, environment });
  member = await addPerson(bridge, 'member');
});

afterAll(async () => {
  await bridge?.stop();
  await crm?.stop();
});

async function connect(options) {
  const client = await connectMcp(bridge, options);
  onTestFinished(() => client.close());
  // Having listed the tools, a client holds their results to the listed schemas.
  await client.listTools();
  return client;
}

/** The result in the end, however many waits a loaded machine takes. */
async function callToEnd(client, name, args) {
  let result = await client.call(name, args);
  while (result.structuredContent?._run?.status === 'running') {
    result = await client.call('get_run', { run_id: result.structuredContent._run.id });
  }
  return result;
}

const runsOf = async (workflow) => (await bridge.api('GET', `/api/v1/runs?workflow=${workflow}`)).body.items;

const post = (body, headers, path = '/mcp') =>
  fetch(new URL(path, bridge.url), {
    method: 'POST',
    headers: { authorization: `Bearer ${bridge.key}`, 'content-type': 'application/json', ...headers },
    body: typeof body === 'string' ? body : JSON.stringify(body),
  });

const rpc = (method, params, id = 1) => ({ jsonrpc: '2.0', id, method, params });
const hello = (protocolVersion) =>
  rpc('initialize', { protocolVersion, capabilities: {}, clientInfo: { name: 'test', version: '1' } });

it('lists the same tools to both eras, with every annotation set from the steps', async () => {
  const [modern, legacy] = await Promise.all(
    ERAS.map(async (era) => (await (await connect({ era })).listTools()).tools),
  );
  expect(modern).toEqual(legacy);
  const hints = Object.fromEntries(modern.map(({ name, annotations }) => [name, annotations]));
  const reads = { readOnlyHint: true, destructiveHint: false, idempotentHint: true };
  expect(hints.greet).toEqual({ ...reads, openWorldHint: false, title: 'Greet' });
  expect(hints.fetch).toEqual({ ...reads, openWorldHint: true });
  expect(hints.save).toEqual({
    readOnlyHint: false,
    destructiveHint: true,
    idempotentHint: false,
    openWorldHint: true,
  });
  expect(Object.keys(hints)).toEqual(expect.arrayContaining(['get_run', 'cancel_run']));
  for (const unlisted of ['say_hello', 'customer', 'reply']) expect(hints).not.toHaveProperty(unlisted);
});

describe.each(ERAS)('a %s client', (era) => {
  let client;
  const call = (name, args) => callToEnd(client, name, args);
  beforeAll(async () => {
    client = await connectMcp(bridge, { era });
    await client.listTools();
    return () => client.close();
  });

  it('gets an object as it is, and any other value as `result`', async () => {
    const record = await call('fetch', { path: 'error-field' });
    expect(record.isError).toBeUndefined();
    expect(record.structuredContent).toEqual({ error: 'just data' });
    expect(textOf(record)).toBe('{"error":"just data"}');
    expect((await call('fetch', { path: 'list' })).structuredContent).toEqual({ result: [1, 2] });
    const greeting = await call('greet', { name: 'Ada' });
    expect([textOf(greeting), greeting.structuredContent]).toEqual(['Hello, Ada', { result: 'Hello, Ada' }]);
  });

  it('never takes data for a note of the bridge, or for content', async () => {
    const { structuredContent } = await call('fetch', { path: 'own-note' });
    expect(structuredContent).toEqual({ result: { _run: { status: 'failed' } } });
    expect((await call('fetch', { path: 'image' })).content).toEqual([{ type: 'text', text: JSON.stringify(IMAGE) }]);
  });

  it('is told of a failure: the step, the status, the reason and the writes already made', async () => {
    const result = await call('save_then_fail', { path: `note-${era}` });
    expect(result.isError).toBe(true);
    expect(textOf(result)).toMatch(/Step second failed with status 422.*email taken/s);
    expect(textOf(result)).toContain(`POST /note-${era}`);
    expect(textOf(result)).not.toMatch(/\n\s+at /);
    expect(result.structuredContent).toEqual({
      _run: { id: expect.any(String), status: 'failed', message: textOf(result) },
    });
  });

  it('is told of failures that were passed over, and of a repeat that was joined', async () => {
    expect((await call('tolerant')).structuredContent).toMatchObject({
      ok: true,
      _run: { status: 'succeeded', message: expect.stringMatching(/1 failure.*email taken/s) },
    });
    await call('save', { path: `once-${era}` });
    expect((await call('save', { path: `once-${era}` })).structuredContent._run.message).toContain('joined');
    expect(crm.requests.filter(({ path }) => path === `/once-${era}`)).toHaveLength(1);
  });

  it('keeps an output that is off its schema, which is an error unless something was written', async () => {
    expect((await call('typed', { path: 'record' })).structuredContent).toEqual({ id: 1, stage: null });
    const read = await call('typed', { path: 'drifted' });
    expect(read).toMatchObject({ isError: true, structuredContent: { _run: { output: { id: 'one' } } } });
    const write = await call('typed_save', { path: 'drifted', id: ERAS.indexOf(era) });
    expect(write.isError).toBeUndefined();
    expect(write.structuredContent._run).toMatchObject({
      status: 'succeeded',
      output: { id: 'one' },
      message: expect.stringContaining('writes were made, and stand: POST /drifted'),
    });
  });

  it('has an unknown tool and invalid arguments in the log by the time of the answer', async () => {
    await expect(client.call(`gone_${era}`)).rejects.toMatchObject({ code: -32602 });
    expect(await runsOf(`gone_${era}`)).toMatchObject([{ status: 'failed', via: 'mcp' }]);
    const result = await call('greet', {});
    expect([result.isError, textOf(result)]).toEqual([true, expect.stringContaining('name')]);
    expect((await runsOf('greet'))[0]).toMatchObject({ id: result.structuredContent._run.id, status: 'failed' });
  });

  it('can call an old name, and learns the new one when the old arguments no longer do', async () => {
    expect(textOf(await call('say_hello', { name: 'Ada' }))).toBe('Hello, Ada');
    expect(textOf(await call('say_hello', {}))).toContain('now named greet');
  });

  it('gets rising progress, a run id when the wait is over, and the result from get_run', async () => {
    const path = `report-${era}`;
    answers[`/${path}`] = { body: { done: false, percent: 40 } };
    const progress = [];
    const { structuredContent, isError } = await client.call('slow', { path }, { onprogress: (p) => progress.push(p) });
    expect(isError).toBeUndefined();
    expect(structuredContent._run).toMatchObject({ status: 'running', message: expect.stringContaining('get_run') });
    const values = progress.map((notice) => notice.progress);
    expect(values.length).toBeGreaterThan(1);
    expect(values).toEqual([...new Set(values)].sort((a, b) => a - b));

    answers[`/${path}`] = { body: { done: true, percent: 100 } };
    expect((await call('get_run', { run_id: structuredContent._run.id })).structuredContent).toEqual({ id: 7 });
  });

  it('reads a large result in pieces, to its last item', async () => {
    const first = await call('customers');
    const { count, customers, _run } = first.structuredContent;
    expect(count).toBe(2000);
    expect(estimateTokens(textOf(first))).toBeLessThan(RESULT_TOKENS);
    expect(_run.cut).toEqual([{ path: '/customers', offset: customers.length, total: 2000 }]);
    for (let [cut] = _run.cut; cut;) {
      const piece = await call('get_run', { run_id: _run.id, path: cut.path, offset: cut.offset });
      customers.push(...piece.structuredContent.result);
      cut = piece.structuredContent._run?.cut[0];
    }
    expect(customers).toEqual(CUSTOMERS.map(({ id, f1, f2 }) => ({ id, f1, f2 })));
  });

  it('gets images and links from a tool that returns content, with long texts cut', async () => {
    const mixed = await call('picture', { path: 'mixed' });
    expect(mixed.content).toEqual([{ type: 'text', text: 'Look:' }, IMAGE, LINK]);
    expect(mixed.structuredContent).toBeUndefined();
    await expect(call('picture', { path: 'record' })).rejects.toThrow('output is not usable');

    const [image, start, notice, note] = (await call('picture', { path: 'essay' })).content;
    const { id, cut } = JSON.parse(note.text)._run;
    const rest = await call('get_run', { run_id: id, ...cut[0] });
    expect([image, start.text + rest.structuredContent.result, notice]).toEqual(answers['/essay'].body);
  });

  it('lists and reads resources, fixed and by template, as text and as bytes', async () => {
    expect((await client.listResources()).resources).toMatchObject([{ uri: 'crm://files/logo', name: 'logo' }]);
    expect((await client.listResourceTemplates()).resourceTemplates).toMatchObject([
      { uriTemplate: 'crm://{path}/{id}' },
    ]);
    const read = async (uri) => (await client.readResource({ uri })).contents;
    expect(await read('crm://files/logo')).toEqual([
      { uri: 'crm://files/logo', mimeType: 'image/png', blob: 'aGVsbG8=' },
    ]);
    expect(await read('crm://a%20b/9007199254740993')).toMatchObject([
      { mimeType: 'application/json', text: '{"url":"/a%20b?id=9007199254740993"}' },
    ]);
    await expect(read('crm://missing/1')).rejects.toThrow('no such thing');
    await expect(read('crm://echo/one')).rejects.toMatchObject({ code: -32602 });
    await expect(read('crm://%/1')).rejects.toThrow('Resource not found');
    await expect(client.call('customer', { path: 'echo' })).rejects.toThrow('Unknown tool');
  });

  it('lists and gets prompts, and is offered values for their arguments', async () => {
    const [prompt] = (await client.listPrompts()).prompts;
    expect(prompt.arguments[0]).toEqual({ name: 'customer', description: 'Who it is for', required: true });
    const { messages } = await client.getPrompt({ name: 'reply', arguments: { customer: '7', lines: '4', tone: '' } });
    expect(messages).toEqual([
      { role: 'user', content: { type: 'text', text: 'Write 5 formal lines to 7.' } },
      { role: 'assistant', content: { type: 'text', text: 'About what?' } },
    ]);
    await expect(client.getPrompt({ name: 'reply' })).rejects.toMatchObject({ code: -32602 });

    const suggest = async (ref, name, value, context) =>
      (await client.complete({ ref, argument: { name, value }, context })).completion.values;
    const reply = { type: 'ref/prompt', name: 'reply' };
    expect(await suggest(reply, 'tone', 'FR')).toEqual(['friendly']);
    expect(await suggest(reply, 'customer', 'Ac', { arguments: { tone: 'formal' } })).toEqual(['Acme, formal']);
    expect(await suggest({ type: 'ref/resource', uri: 'crm://{path}/{id}' }, 'path', 'e')).toEqual(['echo', 'empty']);
  });

  it('sees only its own server, under the names given there', async () => {
    const team = await connect({ era, server: 'team', key: member.key });
    expect(team.getInstructions()).toBe('Be brief.');
    expect(textOf(await team.call('hello', { name: 'Bo' }))).toBe('Hello, Bo');
    await expect(team.call('tolerant')).rejects.toThrow('Unknown tool');
    const { _run } = (await call('tolerant')).structuredContent;
    for (const tool of ['get_run', 'cancel_run']) {
      expect(await team.call(tool, { run_id: _run.id })).toMatchObject({ isError: true });
    }
  });

  it('needs no key for a public server', async () => {
    const stranger = await connect({ era, server: 'open', key: null });
    expect(textOf(await stranger.call('greet', { name: 'you' }))).toBe('Hello, you');
  });
});

describe('over HTTP', () => {
  it('challenges a stranger, and turns away whoever may not use the server', async () => {
    const list = (options) => postMcp(bridge, 'tools/list', {}, options);
    const stranger = await list({ key: null });
    expect([stranger.status, stranger.headers.get('www-authenticate')]).toEqual([
      401,
      expect.stringContaining('resource_metadata='),
    ]);
    expect((await list({ key: 'wrong', server: 'open' })).headers.get('www-authenticate')).toContain('invalid_token');
    expect((await list({ key: member.key })).status).toBe(403);
    expect((await list({ headers: { origin: 'https://other.example' } })).status).toBe(403);
    expect((await list({ server: 'nowhere' })).status).toBe(404);
  });

  it('lets a read-only key read, and logs its attempt to write', async () => {
    const { key } = (await member.api('POST', '/api/v1/keys', { name: 'Reader', readOnly: true })).body;
    const reader = await connect({ server: 'team', key });
    expect((await reader.call('fetch', { path: 'list' })).isError).toBeUndefined();
    expect(textOf(await reader.call('save', { path: 'forbidden' }))).toContain('may only read');
    expect((await runsOf('save'))[0]).toMatchObject({ status: 'failed', caller: { id: member.id } });
    expect(crm.requests.map(({ path }) => path)).not.toContain('/forbidden');
  });

  it('challenges a read-only token that would write to ask for more', async () => {
    const oauth = await registerClient(bridge);
    const { access_token: key } = await oauth.signIn(
      member,
      { resource: `${bridge.url}/mcp/team` },
      { readOnly: true },
    );
    const params = { name: 'save', arguments: { path: 'step-up' } };
    const { status, headers } = await postMcp(bridge, 'tools/call', params, { key, server: 'team' });
    expect([status, headers.get('www-authenticate')]).toEqual([403, expect.stringContaining('insufficient_scope')]);
    expect(crm.requests.map(({ path }) => path)).not.toContain('/step-up');
  });

  it('gives the REST API the very result that a model got', async () => {
    const { content, structuredContent } = (await postMcp(bridge, 'tools/call', { name: 'tolerant' })).result;
    const path = `/api/v1/runs/${structuredContent._run.id}/presented`;
    const presented = { result: { content, structuredContent }, tokens: estimateTokens(content[0].text) };
    expect((await bridge.api('GET', path)).body).toEqual(presented);
    expect((await member.api('GET', path)).status).toBe(404);
  });

  it('answers a short call in plain JSON, even with a progress token, and keeps a long one alive', async () => {
    const short = { name: 'greet', arguments: { name: 'A' }, _meta: { progressToken: 1 } };
    const typeOfShort = async () => (await postMcp(bridge, 'tools/call', short)).headers.get('content-type');
    await expect.poll(typeOfShort).toBe('application/json');

    answers['/never'] = { body: { done: false, percent: 0 } };
    const long = await postMcp(bridge, 'tools/call', { name: 'slow', arguments: { path: 'never' } });
    expect(long.text).toMatch(/^: keep-alive\n\n/);
    expect([long.headers.get('x-accel-buffering'), long.headers.get('content-encoding')]).toEqual(['no', null]);
    answers['/never'] = { body: { done: true, percent: 100 } };
  });

  it('answers 429 with Retry-After to a caller with too many calls in flight', async () => {
    const held = (answers['/held'] = gate());
    const call = () => postMcp(bridge, 'tools/call', { name: 'fetch', arguments: { path: 'held' } }, options);
    const options = { key: member.key, server: 'team', headers: { accept: 'application/json' } };
    const calls = Array.from({ length: 9 }, call);
    const refused = await Promise.race(calls);
    held.open({ body: {} });
    expect([refused.status, refused.headers.get('retry-after')]).toEqual([429, '1']);
    await Promise.all(calls);
  });

  it('keeps every digit of a long integer', async () => {
    const body = JSON.stringify(rpc('tools/call', { name: 'fetch', arguments: { path: 'echo', id: 0 } }));
    const { result } = await (await post(body.replace('"id":0', '"id":9007199254740993'), {}, '/mcp/')).json();
    expect(result.structuredContent).toEqual({ url: '/echo?id=9007199254740993' });
  });

  it.each([
    ['broken JSON', '{"jsonrpc"', {}, 400, -32700],
    ['no JSON-RPC', { hello: 1 }, {}, 400, -32600],
    ['no body', '', {}, 400, -32600],
    ['another media type', '{}', { 'content-type': 'text/plain' }, 415, -32000],
    ['an unknown version', rpc('ping'), { 'mcp-protocol-version': '2024-01-01' }, 400, -32022],
    ['an unknown method', rpc('tasks/get'), {}, 200, -32601],
    ['a call without a name', rpc('tools/call', {}), {}, 200, -32602],
    ['too long a batch', Array.from({ length: 101 }, () => rpc('ping')), {}, 400, -32600],
    ['too large a body', rpc('ping', { padding: 'x'.repeat(4 * 1024 * 1024) }), {}, 413, -32000],
  ])('refuses %s', async (_what, body, headers, status, code) => {
    const response = await post(body, headers);
    expect([response.status, (await response.json()).error.code]).toEqual([status, code]);
  });

  it('refuses a 2026 request whose headers disagree with its body', async () => {
    const call = (headers) =>
      postMcp(bridge, 'tools/call', { name: 'by_region', arguments: { region: 'Łódź' } }, { headers });
    const region = { 'mcp-param-region': `=?base64?${Buffer.from('Łódź').toString('base64')}?=` };
    expect(textOf((await call(region)).result)).toBe('Łódź');
    for (const headers of [{}, { 'mcp-param-region': 'Lodz' }, { ...region, 'mcp-name': 'greet' }]) {
      expect(await call(headers)).toMatchObject({ status: 400, error: { code: -32020 } });
    }
  });

  it('agrees on each 2025 version, and gives the oldest its batches and links as text', async () => {
    const agreed = async (version) => (await (await post(hello(version))).json()).result.protocolVersion;
    for (const version of ['2025-03-26', '2025-06-18', '2025-11-25']) expect(await agreed(version)).toBe(version);
    expect(await agreed('2024-11-05')).toBe('2025-11-25');

    const session = { 'mcp-session-id': (await post(hello('2025-03-26'))).headers.get('mcp-session-id') };
    const batch = [rpc('ping'), rpc('tools/call', { name: 'picture', arguments: { path: 'mixed' } }, 2)];
    const [pong, picture] = await (await post(batch, session)).json();
    expect(pong).toEqual({ jsonrpc: '2.0', id: 1, result: {} });
    expect(picture.result.content[2]).toEqual({ type: 'text', text: 'logo: crm://files/logo' });
  });

  it('honours a session only for its own caller and server', async () => {
    const id = (await post(hello('2025-11-25'), {}, '/mcp/team')).headers.get('mcp-session-id');
    const ping = async (headers, path) => (await post(rpc('ping'), { 'mcp-session-id': id, ...headers }, path)).status;
    expect(await ping({}, '/mcp/team')).toBe(200);
    expect(await ping({}, '/mcp')).toBe(404);
    expect(await ping({ authorization: `Bearer ${member.key}` }, '/mcp/team')).toBe(404);
    expect(await ping({ 'mcp-session-id': `x${id}` }, '/mcp/team')).toBe(404);
  });

  it('keeps nothing for 5,000 sessions that are never ended', async () => {
    setFlagsFromString('--expose-gc');
    const collect = runInNewContext('gc');
    const dispatcher = new Agent();
    onTestFinished(() => dispatcher.close());
    async function send(message, session) {
      const headers = { authorization: `Bearer ${bridge.key}`, 'content-type': 'application/json', ...session };
      const options = { method: 'POST', headers, body: JSON.stringify(message), dispatcher };
      const response = await request(`${bridge.url}/mcp/team`, options);
      await response.body.dump();
      expect(response.statusCode).toBe(200);
      return { 'mcp-session-id': response.headers['mcp-session-id'] };
    }
    async function heapAfter(sessions) {
      const visit = async () => {
        for (let n = 0; n < sessions / 10; n++) await send(rpc('tools/list'), await send(hello('2025-11-25')));
      };
      await Promise.all(Array.from({ length: 10 }, visit));
      collect();
      return process.memoryUsage().heapUsed;
    }
    const before = await heapAfter(500);
    expect((await heapAfter(5000)) - before).toBeLessThan(5000 * 400);
  });
});

describe('when the catalog changes', () => {
  it.each(ERAS)('tells a listening %s client of the lists and resources that changed', async (era) => {
    const heard = [];
    const client = await connect({ era });
    client.fallbackNotificationHandler = async ({ method }) => void heard.push(method);
    const uri = 'crm://files/logo';
    if (era === 'modern') {
      await client.listen({ toolsListChanged: true, promptsListChanged: true, resourceSubscriptions: [uri] });
    } else {
      await client.subscribeResource({ uri });
    }
    const { greet, logo } = file.workflows;
    const changed = { greet: { ...greet, description: `Greets ${era}.` }, logo: { ...logo, title: era } };
    await bridge.apply({ workflows: changed });

    await expect.poll(() => heard).toContain('notifications/resources/updated');
    expect(heard).toContain('notifications/tools/list_changed');
    expect(heard).not.toContain('notifications/prompts/list_changed');
    expect((await client.listTools()).tools[0].description).toBe(`Greets ${era}.`);
  });

  it('offers 1,000 tools as a short list to search, with reads and writes apart', async () => {
    const names = Array.from({ length: 998 }, (_, n) => `report_${n}`);
    const workflows = Object.fromEntries(names.map((name) => [name, { description: 'A report.', steps: [] }]));
    const servers = { many: { list: 'search', workflows: [...names, 'greet', 'save'] } };
    await bridge.apply({ workflows, servers });
    const client = await connect({ server: 'many' });
    expect(estimateTokens(await client.listTools())).toBeLessThan(1500);

    const [found] = (await client.call('search_tools', { query: 'greet someone' })).structuredContent.tools;
    expect(found).toMatchObject({ name: 'greet', callWith: 'call_read_tool', inputSchema: { required: ['name'] } });
    expect((await client.call('describe_tool', { name: 'save' })).structuredContent.callWith).toBe('call_write_tool');
    expect(textOf(await client.call('call_read_tool', { name: 'greet', arguments: { name: 'Ada' } }))).toBe(
      'Hello, Ada',
    );

    const write = { name: 'save', arguments: { path: 'searched' } };
    expect(textOf(await client.call('call_read_tool', write))).toBe('Call save with call_write_tool.');
    expect(crm.requests.map(({ path }) => path)).not.toContain('/searched');
    expect((await callToEnd(client, 'call_write_tool', write)).structuredContent).toEqual({ url: '/searched' });
  });
});
