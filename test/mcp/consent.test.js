import { randomUUID } from 'node:crypto';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { startBridge } from '../support/bridge.js';
import { connectMcp, ERAS, fileWithCrm, postMcp, textOf } from '../support/mcp.js';
import { addPerson } from '../support/people.js';
import { gate, startUpstream } from '../support/upstream.js';

const FILE = fileWithCrm(`
workflows:
  add_note:
    description: Adds a note, and then a reminder.
    input: &tag { type: object, properties: { tag: { type: string } }, required: [tag] }
    steps: &note
      - http: { connection: crm, method: POST, path: '/notes/{{ input.tag }}', body: { text: Call back } }
      - http: { connection: crm, method: POST, path: '/reminders/{{ input.tag }}' }
    output: { added: true }
  correct_stock:
    description: The same, once an approver agrees.
    confirm: approver
    input: *tag
    steps: *note
  notify_all:
    description: Writes once for each person.
    input: *tag
    steps:
      - each:
          in: [Ada, Bo]
          steps:
            - http: { connection: crm, method: POST, path: '/notes/{{ input.tag }}', body: { to: '{{ item }}' } }
  order:
    description: Asks how many, and then for what.
    steps:
      - id: count
        ask: { message: How many?, schema: { type: integer, minimum: 1 } }
      - id: item
        ask: { message: Of what?, schema: { type: object, properties: { name: { type: string } }, required: [name] } }
    output: '{{ steps.count }} {{ steps.item.name }}'
  count_all:
    description: Asks about three things, two at a time, and writes each answer.
    confirm: none
    input: *tag
    steps:
      - wait: 1ms
      - http: { connection: crm, path: '/gate/{{ input.tag }}' }
      - id: counts
        each:
          in: [pens, ink, paper]
          concurrency: 2
          steps:
            - id: count
              ask: { message: '{{ item }}', schema: { type: integer, minimum: 1 } }
            - http: { connection: crm, method: POST, path: '/notes/{{ input.tag }}' }
          output: '{{ steps.count }}'
    output: { counts: '{{ steps.counts }}' }
  nested:
    description: Asks for more than a form can hold.
    steps:
      - ask: { message: Which?, schema: { type: object, properties: { rows: { type: array, items: { type: object } } } } }
  read_then_write:
    description: Reads, and then writes.
    confirm: none
    input: *tag
    steps:
      - http: { connection: crm, path: '/gate/{{ input.tag }}' }
      - http: { connection: crm, method: POST, path: '/notes/{{ input.tag }}' }
  write_twice:
    description: Writes, and then writes again.
    confirm: none
    input: *tag
    steps:
      - http: { connection: crm, method: POST, path: '/gate/{{ input.tag }}' }
      - http: { connection: crm, method: POST, path: '/notes/{{ input.tag }}' }
  long_job:
    description: Waits for the CRM, and then writes.
    input: *tag
    steps:
      - wait: 1ms
      - http: { connection: crm, path: '/gate/{{ input.tag }}' }
      - http: { connection: crm, method: POST, path: '/notes/{{ input.tag }}' }
    output: { added: true }
`);

const ACCEPT = { action: 'accept', content: {} };
const giving = (value) => ({ action: 'accept', content: { value } });
const FORMS = { capabilities: { elicitation: {} } };
const TASKS = { capabilities: { elicitation: {}, extensions: { 'io.modelcontextprotocol/tasks': {} } } };

/** A request to `/gate/TAG` is held until `gates.get(TAG)()`, unless the tag starts with `open`. */
const gates = new Map();
let crm, bridge, editor, approver;

beforeAll(async () => {
  crm = await startUpstream(async ({ path }) => {
    const [, kind, tag] = path.split('/');
    if (kind === 'gate' && !tag.startsWith('open')) await new Promise((resolve) => gates.set(tag, resolve));
    return { body: {} };
  });
  bridge = await startBridge({ file: FILE, environment: { CRM_URL: crm.url } });
  editor = await addPerson(bridge, 'editor');
  approver = await addPerson(bridge, 'approver');
});

afterAll(async () => {
  for (const open of gates.values()) open();
  await bridge?.stop();
  await crm?.stop();
});

async function connect(options) {
  const client = await connectMcp(bridge, { key: editor.key, ...options });
  onTestFinished(() => client.close());
  return client;
}

const notesOf = (tag) => crm.requests.filter(({ path }) => path === `/notes/${tag}`);
const atGate = (tag) => expect.poll(() => gates.has(tag)).toBe(true);
const lastRun = async (workflow) => (await bridge.api('GET', `/api/v1/runs?workflow=${workflow}`)).body.items[0];
const expectStatus = (workflow, status) => expect.poll(async () => (await lastRun(workflow)).status).toBe(status);
const decideAt = (url, person) => person.api('POST', `/api/v1${new URL(url).pathname}/decision`, { approve: true });

describe.each(ERAS)('a %s client', (era) => {
  it('shows what will be written, and writes once the user accepts', async () => {
    const tag = randomUUID();
    const shown = [];
    const onElicit = ({ message }) => (shown.push({ message, written: notesOf(tag).length }), ACCEPT);
    const result = await (await connect({ era, onElicit })).call('add_note', { tag });
    expect(result.structuredContent).toEqual({ added: true });
    expect(notesOf(tag)).toHaveLength(1);
    expect(shown).toMatchObject([{ written: 0 }]);
    for (const part of [`"tag": "${tag}"`, `POST /notes/${tag}`, 'Call back', 'POST /reminders/']) {
      expect(shown[0].message).toContain(part);
    }
  });

  it("shows a loop's items, and asks once for all of them", async () => {
    const tag = randomUUID();
    const shown = [];
    await (
      await connect({ era, onElicit: ({ message }) => (shown.push(message), ACCEPT) })
    ).call('notify_all', { tag });
    expect(shown).toEqual([expect.stringContaining('- "Ada"\n- "Bo"')]);
    expect(notesOf(tag)).toHaveLength(2);
  });

  it('writes nothing when the user declines', async () => {
    const tag = randomUUID();
    const result = await (await connect({ era, onElicit: () => ({ action: 'decline' }) })).call('add_note', { tag });
    expect(result).toMatchObject({ isError: true, structuredContent: { _run: { status: 'rejected' } } });
    expect(notesOf(tag)).toEqual([]);
  });

  it('writes nothing when the dialog is dismissed, and is asked again by get_run', async () => {
    const tag = randomUUID();
    const replies = [{ action: 'cancel' }, ACCEPT];
    const client = await connect({ era, onElicit: () => replies.shift() });
    const { _run } = (await client.call('add_note', { tag })).structuredContent;
    expect(_run).toMatchObject({ status: 'awaiting_approval', url: expect.stringContaining('/approvals/') });
    expect(notesOf(tag)).toEqual([]);
    expect((await client.call('get_run', { run_id: _run.id })).structuredContent).toEqual({ added: true });
  });

  it('without elicitation, gets a link at once and the result afterwards', async () => {
    const tag = randomUUID();
    const client = await connect({ era });
    const { _run } = (await client.call('add_note', { tag })).structuredContent;
    expect(_run.message).toContain(_run.url);
    expect(notesOf(tag)).toEqual([]);
    await decideAt(_run.url, editor);
    expect((await client.call('get_run', { run_id: _run.id })).structuredContent).toEqual({ added: true });
  });

  it("is never asked what is for an approver, for another caller, or beyond its key's rights", async () => {
    const asked = [];
    const onElicit = (params) => (asked.push(params), ACCEPT);
    const stock = await (await connect({ era, onElicit })).call('correct_stock', { tag: randomUUID() });
    expect(stock.structuredContent._run.message).toContain('An approver must agree');
    expect((await decideAt(stock.structuredContent._run.url, approver)).status).toBeLessThan(300);

    const tag = randomUUID();
    const { _run } = (await (await connect({ era })).call('add_note', { tag })).structuredContent;
    const { key: readOnlyKey } = (await editor.api('POST', '/api/v1/keys', { name: era, readOnly: true })).body;
    for (const key of [bridge.key, readOnlyKey]) {
      const other = await connect({ era, key, onElicit });
      const result = await other.call('get_run', { run_id: _run.id });
      expect(result.structuredContent._run.status).toBe('awaiting_approval');
    }
    expect([asked, notesOf(tag)]).toEqual([[], []]);
  });

  it('answers questions one after the other, and is asked again after an invalid answer', async () => {
    const replies = [{ value: 0 }, { value: 3 }, { name: 'pens' }];
    const asked = [];
    const onElicit = ({ message }) => (asked.push(message), { action: 'accept', content: replies.shift() });
    expect(textOf(await (await connect({ era, onElicit })).call('order'))).toBe('3 pens');
    expect(asked).toEqual(['How many?', expect.stringMatching(/.+\n\nHow many\?$/), 'Of what?']);
  });

  it("is shown a loop's questions together, and answers them in any order", async () => {
    const tag = `open-${era}`;
    const inkAnswered = gate();
    async function onElicit({ message }) {
      if (message === 'pens') await inkAnswered;
      else inkAnswered.open();
      return giving(message.length);
    }
    const result = await (await connect({ era, onElicit })).call('count_all', { tag });
    expect([result.structuredContent, notesOf(tag).length]).toEqual([{ counts: [4, 3, 5] }, 3]);
  });

  it('gets a link for a question that no form can hold, and can cancel the run', async () => {
    const client = await connect({ era, onElicit: () => ACCEPT });
    const { _run } = (await client.call('nested')).structuredContent;
    expect(_run).toMatchObject({ status: 'awaiting_input', url: expect.any(String) });
    expect((await client.call('cancel_run', { run_id: _run.id })).isError).toBeUndefined();
    expect(await client.call('get_run', { run_id: _run.id })).toMatchObject({
      isError: true,
      structuredContent: { _run: { status: 'cancelled' } },
    });
  });

  it('cancels a run by giving up on its call', async () => {
    const tag = randomUUID();
    const giveUp = new AbortController();
    const call = (await connect({ era })).call('read_then_write', { tag }, { signal: giveUp.signal });
    await atGate(tag);
    giveUp.abort();
    await expect(call).rejects.toThrow();
    await expectStatus('read_then_write', 'cancelled');
    expect(notesOf(tag)).toEqual([]);
  });
});

it('a 2025 client has a dialog withdrawn that is answered on its page, and is asked what follows', async () => {
  const asked = [];
  async function onElicit({ message }) {
    asked.push(message);
    if (message !== 'How many?') return { action: 'accept', content: { name: 'pens' } };
    const [{ id }] = (await editor.api('GET', '/api/v1/approvals?status=pending')).body.items;
    await editor.api('POST', `/api/v1/approvals/${id}/decision`, { approve: true, value: 2 });
    return new Promise(() => {});
  }
  expect(textOf(await (await connect({ era: 'legacy', onElicit })).call('order'))).toBe('2 pens');
  expect(asked).toEqual(['How many?', 'Of what?']);
});

describe('a disconnect', () => {
  it('of a 2026 client cancels nothing once a write has been sent', async () => {
    const tag = randomUUID();
    const line = new AbortController();
    const params = { name: 'write_twice', arguments: { tag } };
    const call = postMcp(bridge, 'tools/call', params, { signal: line.signal });
    await atGate(tag);
    line.abort();
    await expect(call).rejects.toThrow();
    // A whole call in between gives the bridge the time to act on the disconnect.
    await postMcp(bridge, 'tools/call', { name: 'nested' });
    gates.get(tag)();
    await expectStatus('write_twice', 'succeeded');
    expect(textOf((await postMcp(bridge, 'tools/call', params)).result)).toContain('joined');
    expect(notesOf(tag)).toHaveLength(1);
  });

  it('of a 2025 client cancels nothing', async () => {
    const tag = randomUUID();
    const client = await connect({ era: 'legacy' });
    const call = client.call('read_then_write', { tag });
    await atGate(tag);
    await client.close();
    await expect(call).rejects.toThrow();
    await postMcp(bridge, 'tools/call', { name: 'nested' });
    gates.get(tag)();
    await expectStatus('read_then_write', 'succeeded');
  });
});

describe('requestState', () => {
  it('carries consent only for its own caller and request, and consent needs it', async () => {
    const tag = randomUUID();
    const call = (params, options) =>
      postMcp(bridge, 'tools/call', { name: 'add_note', arguments: { tag }, ...params }, { ...FORMS, ...options });
    const { inputRequests, requestState } = (await call()).result;
    const inputResponses = { [Object.keys(inputRequests)[0]]: ACCEPT };

    expect((await call({ inputResponses })).result.resultType).toBe('input_required');
    expect((await call({ requestState })).result.resultType).toBe('input_required');
    for (const [params, options] of [
      [{ requestState: `${requestState}x` }],
      [{ requestState, arguments: { tag: 'other' } }],
      [{ requestState }, { key: editor.key }],
    ]) {
      expect((await call({ inputResponses, ...params }, options)).error.code).toBe(-32602);
    }
    expect(notesOf(tag)).toEqual([]);

    for (const _time of ['first', 'again']) {
      expect((await call({ inputResponses, requestState })).result.structuredContent).toEqual({ added: true });
    }
    expect(notesOf(tag)).toHaveLength(1);
  });

  it('takes some of the answers, only to the questions that it showed, and a refusal before the others', async () => {
    const tag = 'open-state';
    const call = async (params) =>
      (await postMcp(bridge, 'tools/call', { name: 'count_all', arguments: { tag }, ...params }, FORMS)).result;
    const [pens, ink, paper] = [0, 1, 2].map((index) => `counts/${index}/count`);
    const { inputRequests, requestState } = await call();
    expect(Object.keys(inputRequests)).toEqual([pens, ink]);

    const partly = await call({ requestState, inputResponses: { [pens]: giving(0), [ink]: giving(1) } });
    expect(partly.inputRequests[pens].params.message).toContain('does not fit');
    const keysAfter = async (inputResponses) =>
      Object.keys((await call({ requestState, inputResponses })).inputRequests);
    await expect.poll(() => keysAfter({})).toEqual([pens, paper]);
    expect(await keysAfter({ [paper]: giving(1) })).toEqual([pens, paper]);

    const inputResponses = { [pens]: giving(1), [paper]: { action: 'decline' } };
    const ended = await call({ requestState: (await call()).requestState, inputResponses });
    expect([ended.structuredContent._run.status, notesOf(tag).length]).toEqual(['rejected', 1]);
  });
});

describe('a Task', () => {
  const send = (method, params, options) => postMcp(bridge, method, params, { ...TASKS, ...options });
  const start = async (tag) => (await send('tools/call', { name: 'long_job', arguments: { tag } })).result;
  async function taskIn(status, taskId) {
    const get = async () => (await send('tasks/get', { taskId })).result;
    await expect.poll(get).toMatchObject({ status });
    return get();
  }

  it('follows a run through its question to its result', async () => {
    const tag = randomUUID();
    const { taskId, ...task } = await start(tag);
    expect(task).toMatchObject({ resultType: 'task', status: 'working' });
    expect((await lastRun('long_job')).id).toBe(taskId);
    await atGate(tag);
    gates.get(tag)();

    const { inputRequests } = await taskIn('input_required', taskId);
    await send('tasks/update', { taskId, inputResponses: { [Object.keys(inputRequests)[0]]: ACCEPT } });
    expect((await taskIn('completed', taskId)).result.structuredContent).toEqual({ added: true });
    expect(notesOf(tag)).toHaveLength(1);
  });

  it('keeps open those of its questions that have no answer yet', async () => {
    const tag = randomUUID();
    const { taskId } = (await send('tools/call', { name: 'count_all', arguments: { tag } })).result;
    await atGate(tag);
    gates.get(tag)();
    const [pens, ink] = Object.keys((await taskIn('input_required', taskId)).inputRequests);
    const { error } = await send('tasks/update', { taskId, inputResponses: { [pens]: giving(0), [ink]: giving(2) } });
    expect(error.message).toContain(`${pens}: The answer does not fit`);

    const openKeys = async () => Object.keys((await send('tasks/get', { taskId })).result.inputRequests);
    await expect.poll(openKeys).toEqual([pens, expect.not.stringMatching(ink)]);
    await send('tasks/update', { taskId, inputResponses: { [(await openKeys())[1]]: giving(3), [pens]: giving(1) } });
    expect((await taskIn('completed', taskId)).result.structuredContent).toEqual({ counts: [1, 2, 3] });
  });

  it('can be cancelled by its caller, and is hidden from others', async () => {
    const tag = randomUUID();
    const { taskId } = await start(tag);
    for (const method of ['tasks/get', 'tasks/cancel']) {
      expect((await send(method, { taskId }, { key: editor.key })).error.code).toBe(-32602);
    }
    expect(await send('tasks/get', { taskId }, FORMS)).toMatchObject({ status: 400, error: { code: -32021 } });
    await send('tasks/cancel', { taskId });
    await taskIn('cancelled', taskId);
    expect(notesOf(tag)).toEqual([]);
  });
});

it('answers a waiting call with its run id when the bridge stops, and the run goes on afterwards', async () => {
  const tag = randomUUID();
  const call = postMcp(bridge, 'tools/call', { name: 'read_then_write', arguments: { tag } });
  await atGate(tag);
  const restarted = bridge.restart();
  expect((await call).result.structuredContent._run.status).toBe('running');
  const opening = setInterval(() => gates.get(tag)(), 50);
  onTestFinished(() => clearInterval(opening));
  await restarted;
  await expectStatus('read_then_write', 'succeeded');
  expect(notesOf(tag)).toHaveLength(1);
});
