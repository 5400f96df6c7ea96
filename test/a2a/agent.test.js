import { randomUUID } from 'node:crypto';
import { SendMessageRequest } from '@a2a-js/sdk';
import { TaskNotCancelableError, TaskNotFoundError } from '@a2a-js/sdk/errors';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { startBridge } from '../support/bridge.js';
import { fileWithCrm } from '../support/mcp.js';
import { registerClient } from '../support/oauth.js';
import { addPerson } from '../support/people.js';
import { startUpstream } from '../support/upstream.js';
import { calling, connectA2a, messageOf, stateOf, valueOf } from './support.js';

const FILE = fileWithCrm(`
servers:
  default: { a2a: true, access: { roles: [member] }, workflows: [greet, export, add_note, order, count, guide] }
  open: { a2a: true, access: public, workflows: [{ workflow: greet, as: hello }] }
  plain: { workflows: [greet, hidden] }
workflows:
  greet:
    description: Greets someone.
    input: { type: object, properties: { name: { type: string } }, required: [name] }
    steps: []
    output: Hello, {{ input.name }}
  hidden: { description: Is on another server., steps: [], output: 1 }
  guide: { kind: prompt, description: Is no tool., steps: [], output: Be brief. }
  export:
    description: Waits until the CRM is done.
    input: &tag { type: object, properties: { tag: { type: string } }, required: [tag] }
    steps:
      - id: poll
        title: Waiting for the export
        http: { connection: crm, path: '/{{ input.tag }}' }
        repeat: { until: '{{ steps.poll.body.done }}', every: 100ms, timeout: 1m }
    output: { rows: 42 }
  add_note:
    description: Writes.
    input: *tag
    steps:
      - http: { connection: crm, method: POST, path: '/{{ input.tag }}' }
    output: Added
  order:
    description: Asks how many.
    steps:
      - id: count
        ask: { message: How many?, schema: { type: integer, minimum: 1 } }
    output: { ordered: '{{ steps.count }}' }
  count:
    description: Asks about three things at once.
    steps:
      - id: counts
        each:
          in: [pens, ink, paper]
          concurrency: 3
          steps: [{ id: count, ask: { message: '{{ item }}', schema: { type: integer } } }]
          output: '{{ steps.count }}'
    output: { counts: '{{ steps.counts }}' }
`);
const CARD = '.well-known/agent-card.json';

let crm, bridge, member, client;
const done = new Set();

const connect = (key, path = '/') => connectA2a(bridge.url + path, { key });

beforeAll(async () => {
  crm = await startUpstream(({ path }) => ({ body: { done: done.has(path.slice(1)) } }));
  bridge = await startBridge({ file: FILE, environment: { CRM_URL: crm.url, TOOLSPAN_CALL_WAIT: '0.3' } });
  member = await addPerson(bridge);
  client = await connect(member.key);
});

afterAll(async () => {
  await bridge?.stop();
  await crm?.stop();
});

const atOnce = (skill, input) => calling(skill, input, {}, { returnImmediately: true });
const sentTo = (tag) => crm.requests.filter(({ path }) => path === `/${tag}`).length;

it("the card lists a server's tools as skills, to those who may use it", async () => {
  const { skills, securitySchemes } = await client.getAgentCard();
  expect(skills.map(({ id }) => id)).toEqual(['greet', 'export', 'add_note', 'order', 'count']);
  expect(skills[0].description).toContain('"required":["name"]');
  expect(Object.keys(securitySchemes)).toEqual(['key', 'oauth']);

  const { status, headers } = await bridge.api('GET', `/${CARD}`, undefined, { key: null });
  expect([status, headers.get('www-authenticate')]).toEqual([401, expect.stringContaining('resource_metadata')]);
  expect((await bridge.api('GET', `/a2a/plain/${CARD}`)).status).toBe(404);
});

it('a public server takes JSON text from anyone, and the call is logged', async () => {
  const stranger = await connect(undefined, '/a2a/open/');
  const task = await stranger.sendMessage(messageOf({ text: '{"skill":"hello","input":{"name":"Ada"}}' }));
  expect([stateOf(task), valueOf(task.artifacts[0])]).toEqual(['COMPLETED', 'Hello, Ada']);
  const { body } = await bridge.api('GET', `/api/v1/runs/${task.metadata.runId}`);
  expect(body).toMatchObject({ via: 'a2a', server: 'open', workflow: 'greet' });
});

it('says what is wrong with a message', async () => {
  await expect(client.sendMessage(messageOf({ text: 'Greet Ada' }))).rejects.toThrow('names no skill');
  await expect(client.sendMessage(calling('hidden'))).rejects.toThrow('no skill hidden');
  await expect(client.sendMessageStream(calling('guide')).next()).rejects.toThrow('no skill guide');
  const task = await client.sendMessage(calling('greet', {}));
  expect([stateOf(task), valueOf(task.status.message)]).toEqual(['FAILED', expect.stringContaining('name')]);
  const { body } = await bridge.api('POST', '/a2a/default', { jsonrpc: '2.0', id: 1, method: 'message/send' });
  expect(body.error.message).toContain('Supported versions: 1.0');
});

it('a long task streams its progress, and then its output', async () => {
  const [tag, events] = [randomUUID(), []];
  for await (const { payload } of client.sendMessageStream(calling('export', { tag }, { contextId: 'a:b' }))) {
    events.push(payload);
    if (payload.value.status?.message?.parts[0].content.value === 'Waiting for the export') done.add(tag);
  }
  const [first, artifact, last] = [events[0], ...events.slice(-2)].map(({ value }) => value);
  expect([stateOf(first), valueOf(artifact.artifact), stateOf(last)]).toEqual(['WORKING', { rows: 42 }, 'COMPLETED']);
  expect((await client.getTask({ id: first.id })).contextId).toBe('a:b');
});

it("a blocking message outlasts the bridge's own wait", async () => {
  const tag = randomUUID();
  const sending = client.sendMessage(calling('export', { tag }));
  await expect.poll(() => sentTo(tag)).toBeGreaterThan(6);
  done.add(tag);
  expect(stateOf(await sending)).toBe('COMPLETED');
});

it('a task is cancelled by its caller, and by nobody else', async () => {
  const { id } = await client.sendMessage(atOnce('export', { tag: randomUUID() }));
  const other = await connect((await addPerson(bridge)).key);
  await expect(other.getTask({ id })).rejects.toThrow(TaskNotFoundError);
  await expect(other.cancelTask({ id })).rejects.toThrow(TaskNotFoundError);
  expect(stateOf(await client.cancelTask({ id }))).toBe('CANCELED');
  const ended = await client.sendMessage(calling('greet', { name: 'Bo' }));
  await expect(client.cancelTask({ id: ended.id })).rejects.toThrow(TaskNotCancelableError);
});

it('a write waits for a person at a browser, for whom no message can stand in', async () => {
  const tag = randomUUID();
  const task = await client.sendMessage(calling('add_note', { tag }));
  const stream = client.resubscribeTask({ id: task.id });
  const states = [];
  for await (const { payload } of stream) {
    if (payload.$case === 'artifactUpdate') continue;
    states.push(stateOf(payload.value));
    if (states.at(-1) !== 'AUTH_REQUIRED') continue;
    await expect(client.sendMessage(messageOf({ text: 'yes' }, { taskId: task.id }))).rejects.toThrow('A person');
    expect(sentTo(tag)).toBe(0);
    await member.api('POST', `/api/v1${new URL(payload.value.metadata.url).pathname}/decision`, { approve: true });
  }
  expect([stateOf(task), states.at(-1), sentTo(tag)]).toEqual(['AUTH_REQUIRED', 'COMPLETED', 1]);
  const repeat = await client.sendMessage(calling('add_note', { tag }));
  expect([repeat.id, sentTo(tag)]).toEqual([task.id, 1]);
});

it('a question is answered by a message, which must fit it', async () => {
  const task = await client.sendMessage(calling('order'));
  expect([stateOf(task), valueOf(task.status.message)]).toEqual(['INPUT_REQUIRED', 'How many?']);
  const answer = (text) => client.sendMessage(messageOf({ text }, { taskId: task.id }));
  await expect(answer('none')).rejects.toThrow('does not fit');
  expect(valueOf((await answer('3')).artifacts[0])).toEqual({ ordered: 3 });
});

it('of several questions, a message answers the one that it names, or else the one that is shown', async () => {
  const { id: taskId, metadata } = await client.sendMessage(calling('count'));
  expect(metadata.questions.map(({ message }) => message)).toEqual(['pens', 'ink', 'paper']);
  const answer = (text, question) => client.sendMessage(messageOf({ text }, { taskId, metadata: { question } }));
  const paper = metadata.questions[2].id;
  expect(valueOf((await answer('3', paper)).status.message)).toBe('pens');
  await expect(answer('4', paper)).rejects.toThrow('no such question');
  expect(valueOf((await answer('1')).status.message)).toBe('ink');
  expect(valueOf((await answer('2')).artifacts[0])).toEqual({ counts: [1, 2, 3] });
});

it('a token for reading reads, and is challenged for a write', async () => {
  const { access_token: key } = await (await registerClient(bridge)).signIn(member, {}, { readOnly: true });
  expect(stateOf(await (await connect(key)).sendMessage(calling('greet', { name: 'Ada' })))).toBe('COMPLETED');
  const params = SendMessageRequest.toJSON(calling('add_note', { tag: 'denied' }));
  const request = { jsonrpc: '2.0', id: 1, method: 'SendMessage', params };
  const { status, headers } = await bridge.api('POST', '/a2a/default', request, {
    key,
    headers: { 'a2a-version': '1.0' },
  });
  expect([status, headers.get('www-authenticate')]).toEqual([403, expect.stringContaining('insufficient_scope')]);
});

it('a task outlives a restart, which ends its stream', async () => {
  const tag = randomUUID();
  const stream = client.sendMessageStream(calling('export', { tag }));
  const { id } = (await stream.next()).value.payload.value;
  await bridge.restart();
  for await (const { payload } of stream) expect(stateOf(payload.value)).toBe('WORKING');
  done.add(tag);
  await expect.poll(async () => stateOf(await client.getTask({ id }))).toBe('COMPLETED');
});
