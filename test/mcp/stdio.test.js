import { randomUUID } from 'node:crypto';
import { ToolListChangedNotificationSchema } from '@modelcontextprotocol/sdk/types.js';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { startBridge } from '../support/bridge.js';
import { startCli } from '../support/cli.js';
import { connectStdio, ERAS, fileWithCrm, textOf } from '../support/mcp.js';
import { startUpstream } from '../support/upstream.js';

const FILE = fileWithCrm(`
servers:
  open: { access: public, workflows: [hello] }
workflows:
  hello: { description: Greets., steps: [], output: Hello }
  echo:
    description: Takes an argument that HTTP repeats in a header.
    input: { type: object, properties: { region: { type: string, x-mcp-header: Region }, id: { type: integer } } }
    steps: []
    output: '{{ input }}'
  export:
    description: Waits until the CRM is done.
    input: &tag { type: object, properties: { tag: { type: string } }, required: [tag] }
    steps:
      - id: poll
        http: { connection: crm, path: '/exports/{{ input.tag }}' }
        repeat: { until: '{{ steps.poll.body.done }}', every: 100ms, timeout: 1m }
    output: Exported
  add_note:
    description: Writes.
    input: *tag
    steps:
      - http: { connection: crm, method: POST, path: '/notes/{{ input.tag }}' }
    output: Added
`);

let crm, bridge, environment;
const done = new Set();

beforeAll(async () => {
  crm = await startUpstream(({ path }) => ({ body: { done: done.has(path) } }));
  bridge = await startBridge({ file: FILE, environment: { CRM_URL: crm.url } });
  environment = { TOOLSPAN_URL: bridge.url, TOOLSPAN_KEY: ` ${bridge.key}\n` };
});

afterAll(async () => {
  await bridge?.stop();
  await crm?.stop();
});

const sentTo = (path) => crm.requests.filter((request) => request.path === path).length;

describe.each(ERAS)('in the %s era', (era) => {
  let client;
  const questions = [];
  const onElicit = ({ message }) => (questions.push(message), { action: 'accept', content: {} });
  beforeAll(async () => {
    client = await connectStdio(['stdio'], { era, environment, onElicit });
  });
  afterAll(() => client?.close());

  it('lists and calls tools, those with mirrored arguments too', async () => {
    expect(client.getNegotiatedProtocolVersion?.()).toBe(era === 'modern' ? '2026-07-28' : undefined);
    expect((await client.listTools()).tools.map(({ name }) => name)).toContain('export');
    expect((await client.call('echo', { region: ' Zürich' })).structuredContent).toEqual({ region: ' Zürich' });
  });

  it('passes progress on while the call is open', async () => {
    const tag = randomUUID();
    const onprogress = () => done.add(`/exports/${tag}`);
    expect(textOf(await client.call('export', { tag }, { onprogress }))).toBe('Exported');
  });

  it('passes a question and its answer on', async () => {
    const tag = randomUUID();
    expect(textOf(await client.call('add_note', { tag }))).toBe('Added');
    expect(questions).toEqual([expect.stringContaining(tag)]);
    expect(sentTo(`/notes/${tag}`)).toBe(1);
  });

  it("takes Unicode's line separators for text, in both directions", async () => {
    const tag = `${randomUUID()}\u2028and\u2029`;
    expect(textOf(await client.call('add_note', { tag }))).toBe('Added');
    expect(questions.at(-1)).toContain(tag);
  });

  it('passes a cancel on', async () => {
    const [tag, cancel] = [randomUUID(), new AbortController()];
    const call = client.call('export', { tag }, { signal: cancel.signal });
    await expect.poll(() => sentTo(`/exports/${tag}`)).toBeGreaterThan(0);
    cancel.abort();
    await expect(call).rejects.toThrow();
    const status = async () => (await bridge.api('GET', `/api/v1/runs?q=${tag}`)).body.items[0].status;
    await expect.poll(status).toBe('cancelled');
  });
});

it('a session outlives a restart of the bridge, and still hears of changes', async () => {
  const client = await connectStdio(['stdio'], { era: 'legacy', environment });
  onTestFinished(() => client.close());
  let changes = 0;
  client.setNotificationHandler(ToolListChangedNotificationSchema, () => void changes++);
  await bridge.restart();
  async function publish() {
    await bridge.apply({ workflows: { fresh: { description: randomUUID(), steps: [], output: 'New' } } });
    return changes;
  }
  await expect.poll(publish, { interval: 500 }).toBeGreaterThan(0);
  expect(textOf(await client.call('fresh'))).toBe('New');
});

describe('on a plain pipe', () => {
  const ping = '{"jsonrpc":"2.0","id":8,"method":"ping"}';
  const call = (name, args = '{}') =>
    `{"jsonrpc":"2.0","id":7,"method":"tools/call","params":{"name":"${name}","arguments":${args}}}\n`;
  /** Once its input has ended the relay waits only briefly, so `last` and the end follow the answers to `input`. */
  async function pipe(input, { variables = environment, args = [], answered = /"id":7/, last } = {}) {
    const relay = startCli(['stdio', ...args], { environment: variables, input: null });
    relay.stdin.write(input);
    await relay.printed(answered, ['stdout']).finally(() => relay.stdin.end(last));
    const { code, stdout, stderr } = await relay.result;
    return { code, stderr, messages: stdout.trimEnd().split('\n').map(JSON.parse) };
  }

  it('answers past a bad line, keeps every digit, and ends with its input', async () => {
    const last = call('echo', '{"id":9007199254740993}');
    const { code, messages } = await pipe(`{oops\n\n${ping}\n`, { answered: /"id":8/, last });
    expect(code).toBe(0);
    expect(messages).toMatchObject([
      { id: null, error: { code: -32700 } },
      { id: 8, result: {} },
      { id: 7, result: { structuredContent: { id: '9007199254740993' } } },
    ]);
  });

  it('answers each request of a batch', async () => {
    const { messages } = await pipe(`[${call('echo', '{"id":1}').trim()},${ping}]\n`);
    expect(messages.flat()).toMatchObject([
      { id: 7, result: { structuredContent: { id: 1 } } },
      { id: 8, result: {} },
    ]);
  });

  it('serves the server that the address names', async () => {
    const { messages } = await pipe(call('hello'), { variables: { TOOLSPAN_URL: `${bridge.url}/mcp/open` } });
    expect(textOf(messages[0].result)).toBe('Hello');
  });

  it('serves a public server without a key', async () => {
    const { messages } = await pipe(call('hello'), {
      variables: { TOOLSPAN_URL: bridge.url },
      args: ['--server', 'open'],
    });
    expect(textOf(messages[0].result)).toBe('Hello');
  });

  it("gives a refusal under the request's id, and in the log", async () => {
    const { messages, stderr } = await pipe(call('hello'), {
      variables: { ...environment, TOOLSPAN_KEY: 'tsk_wrong' },
    });
    expect(messages).toMatchObject([{ id: 7, error: { message: expect.stringContaining('unknown, expired') } }]);
    expect(stderr).toContain('unknown, expired');
  });

  it('says when the address is not that of a bridge', async () => {
    const { messages } = await pipe(call('hello'), { variables: { ...environment, TOOLSPAN_URL: crm.url } });
    expect(messages).toMatchObject([{ id: 7, error: { message: expect.stringContaining('not as Toolspan would') } }]);
  });
});
