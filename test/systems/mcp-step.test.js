import { afterAll, beforeAll, beforeEach, describe, expect, test } from 'vitest';
import { ADMIN_KEY_CALLER } from '../../src/core/caller.ts';
import { ERAS } from '../support/mcp.js';
import { freePort } from '../support/service.js';
import { openConnection, runSteps, testConnection } from './support.js';
import { say, startMcpServer } from './upstream-server.js';

const TOKEN = 'the-token-of-the-notes-server';
const mcp = (tool, values) => ({ mcp: { connection: 'it', tool, arguments: values } });

describe.each(ERAS)('a %s server', (era) => {
  let upstream;
  let hanging;
  const tools = [
    { name: 'echo', run: (values) => ({ ...say('Echoed'), structuredContent: values }) },
    { name: 'refuse', run: () => ({ ...say(`No access with ${TOKEN}`), isError: true }) },
    { name: 'crash', run: () => Promise.reject(new Error('Out of ink')) },
    { name: 'hang', run: (_, { signal }) => new Promise(() => (hanging = signal)) },
    { name: 'flood', run: () => say('x'.repeat(17 * 2 ** 20)) },
    {
      name: 'count',
      async run(_, { progress }) {
        await progress({ progress: 1, total: 4, message: 'One of four' });
        return say('Counted');
      },
    },
  ];
  beforeAll(async () => void (upstream = await startMcpServer(era, tools)));
  beforeEach(() => void Object.assign(upstream, { calls: [], intercept: undefined }));
  afterAll(() => upstream.stop());

  const connection = (more) => ({ kind: 'mcp', url: upstream.url, auth: { type: 'bearer', token: TOKEN }, ...more });
  const run = (step, more) => runSteps(connection(more), [{ retry: 2, ...step }]);
  const onCall = (answer) => {
    upstream.intercept = ({ body }, response) => body?.method === 'tools/call' && (answer(response, body), true);
  };

  test('is spoken to in its own era', async () => {
    const version = era === 'modern' ? '2026-07-28' : '2025-11-25';
    expect(await testConnection(connection())).toBe(`Connected to notes (MCP ${version}), with 6 tools.`);
    expect(upstream.sessions.size).toBe(0);
  });

  test('a call is a write, carries the credential, and gives the result without it', async () => {
    const { output, writes } = await run(mcp('echo', { n: '{{ 1 + 1 }}', left: '{{ input.a }}', said: TOKEN }));
    expect(output).toEqual({ ...say('Echoed'), structuredContent: { n: 2, said: '[hidden]' } });
    expect(writes).toHaveLength(1);
    expect(upstream.calls.map(({ headers }) => headers.authorization)).toEqual([`Bearer ${TOKEN}`]);
  });

  test('progress is passed on', async () => {
    const { progress } = await run(mcp('count'));
    expect(JSON.stringify(progress)).toContain('One of four');
  });

  test.each(['application/json', 'text/event-stream'])(
    'a reply nested too deeply, as %s, is refused once',
    async (type) => {
      onCall((response, { id }) => {
        const deep = '['.repeat(10_000) + ']'.repeat(10_000);
        const json = `{"jsonrpc":"2.0","id":${id},"result":{"content":[],"structuredContent":{"a":${deep}}}}`;
        response.writeHead(200, { 'content-type': type }).end(type.endsWith('json') ? json : `data: ${json}\n\n`);
      });
      const { error } = await run({ ...mcp('echo'), effect: 'read' });
      expect(error.message).toContain('nested more than 200');
      expect(upstream.calls).toHaveLength(1);
    },
  );

  test.each(['application/json', 'text/event-stream'])(
    'long integers keep their digits both ways, as %s',
    async (type) => {
      onCall((response, { id }) => {
        const result = '{"resultType":"complete","content":[],"structuredContent":{"id":9007199254740995}}';
        const json = `{"jsonrpc":"2.0","id":${id},"result":${result}}`;
        response.writeHead(200, { 'content-type': type }).end(type.endsWith('json') ? json : `data: ${json}\n\n`);
      });
      const { output } = await run(mcp('echo', { id: 9007199254740993n }));
      expect(upstream.calls[0].raw).toContain('"id":9007199254740993');
      expect(output.structuredContent).toEqual({ id: '9007199254740995' });
    },
  );

  test.each([
    ['refuse', 'failed', 'No access with [hidden]', 1],
    ['crash', 'unknown', 'Out of ink', 1],
    ['flood', 'unknown', 'larger than 16 MB', 1],
    ['ecko', 'not_sent', 'Did you mean "echo"', 0],
  ])('%s ends as %s', async (tool, outcome, message, calls) => {
    expect((await run(mcp(tool))).error).toMatchObject({ outcome, message: expect.stringContaining(message) });
    expect(upstream.calls).toHaveLength(calls);
  });

  test.each([
    ['a dropped connection', 'unknown', (response) => response.destroy()],
    [
      'an empty stream',
      'unknown',
      (response) => response.writeHead(200, { 'content-type': 'text/event-stream' }).end(),
    ],
    ['status 502', 'unknown', (response) => response.writeHead(502).end()],
    ['status 401', 'failed', (response) => response.writeHead(401).end()],
  ])('after %s a write is %s, and is not sent again', async (_, outcome, answer) => {
    onCall(answer);
    expect((await run(mcp('echo'))).error.outcome).toBe(outcome);
    expect(upstream.calls).toHaveLength(1);
  });

  test('a read is tried again', async () => {
    onCall((response) => ((upstream.intercept = undefined), response.destroy()));
    expect((await run({ ...mcp('echo'), effect: 'read' })).status).toBe('succeeded');
    expect(upstream.calls).toHaveLength(2);
  });

  test('a call that is given up is cancelled on the server', async () => {
    const connections = openConnection(connection());
    const controller = new AbortController();
    const context = { caller: ADMIN_KEY_CALLER, signal: controller.signal };
    const call = (await connections.get('it', 'mcp')).callTool({ tool: 'hang', arguments: {} }, context);
    await expect.poll(() => hanging).toBeDefined();
    controller.abort();
    await expect(call).rejects.toMatchObject({ outcome: 'unknown', message: expect.stringContaining('cancelled') });
    await expect.poll(() => hanging.aborted).toBe(true);
    await connections.close();
  });

  test('nothing is sent to a server that is down, refuses the token or points elsewhere', async () => {
    const elsewhere = await startMcpServer(era, tools);
    const strayed = [];
    elsewhere.intercept = (request) => void strayed.push(request);
    expect((await run(mcp('echo'), { url: `http://127.0.0.1:${await freePort()}` })).error.outcome).toBe('not_sent');
    for (const status of [401, 307]) {
      upstream.intercept = (_, response) => response.writeHead(status, { location: elsewhere.url }).end(TOKEN);
      const { error } = await run(mcp('echo'));
      expect(error.outcome).toBe('not_sent');
      expect(error.message).not.toContain(TOKEN);
    }
    expect([...strayed, ...upstream.calls]).toEqual([]);
    elsewhere.stop();
  });

  test.runIf(era === 'legacy')('a session serves one person, and is replaced once it has expired', async () => {
    const connections = openConnection(connection());
    const client = await connections.get('it', 'mcp');
    const callAs = (id) =>
      client.callTool({ tool: 'echo', arguments: {} }, { caller: { id }, signal: new AbortController().signal });
    for (const id of ['ann', 'bob', 'ann']) await callAs(id);
    upstream.sessions.clear();
    await callAs('ann');
    const ids = upstream.calls.map(({ headers }) => headers['mcp-session-id']);
    expect(ids.map((id) => ids.indexOf(id))).toEqual([0, 1, 0, 3]);
    await connections.close();
  });
});
