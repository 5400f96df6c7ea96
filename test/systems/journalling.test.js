import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import Database from 'libsql';
import ssh2 from 'ssh2';
import { afterAll, afterEach, beforeAll, describe, expect, test, vi } from 'vitest';
import { startDeadline } from '../../src/connections/deadline.ts';
import { CONNECTION_KINDS } from '../../src/connections/kinds.ts';
import { createPool } from '../../src/connections/pool.ts';
import { ADMIN_KEY_CALLER } from '../../src/core/caller.ts';
import { Execution } from '../../src/runs/execution.ts';
import { planCall } from '../../src/runs/plan.ts';
import { startUpstream } from '../support/upstream.js';
import { compileFile } from '../support/workflow.js';
import { openConnection } from './support.js';
import { say, startMcpServer } from './upstream-server.js';

async function web(http, more) {
  const { url: baseUrl, requests, stop } = await startUpstream();
  const step = { http: { connection: 'it', ...http }, ...more };
  return { connection: { kind: 'http', baseUrl, concurrency: 1 }, step, writeCount: () => requests.length, stop };
}

/** Each starts a system, and gives a connection to it, a step that writes there, and how many writes it has had. */
const SYSTEMS = {
  http: () => web({ method: 'POST' }),
  'http, in pages': () => web({ method: 'POST', paginate: { items: '{{ [] }}', next: '{{ null }}' } }),
  'http, by a GET that is said to write': () => web({}, { effect: 'write' }),
  sql() {
    const folder = mkdtempSync(join(tmpdir(), 'toolspan-journalling-'));
    const database = new Database(join(folder, 'notes.db'));
    database.exec('CREATE TABLE notes (id)');
    return {
      connection: { kind: 'sql', url: `sqlite:${join(folder, 'notes.db')}`, readOnly: false, concurrency: 1 },
      step: { sql: { connection: 'it', query: 'INSERT INTO notes VALUES (1)' } },
      writeCount: () => database.prepare('SELECT id FROM notes').all().length,
      stop() {
        database.close();
        rmSync(folder, { recursive: true });
      },
    };
  },
  async mcp() {
    const { url, calls, stop } = await startMcpServer('modern', [{ name: 'add', run: () => say('Added') }]);
    const step = { mcp: { connection: 'it', tool: 'add' } };
    return { connection: { kind: 'mcp', url }, step, writeCount: () => calls.length, stop };
  },
  async ssh() {
    const keys = ssh2.utils.generateKeyPairSync('ecdsa', { bits: 256 });
    let commandCount = 0;
    function serve(accept) {
      commandCount++;
      const channel = accept();
      channel.exit(0);
      channel.end();
    }
    const server = new ssh2.Server({ hostKeys: [keys.private] }, (client) => {
      client.on('authentication', (attempt) => attempt.accept()).on('error', () => {});
      client.on('session', (accept) => accept().on('exec', serve));
    });
    await once(server.listen(0, '127.0.0.1'), 'listening');
    const login = { username: 'someone', password: 'a password', hostKey: keys.public };
    return {
      connection: { kind: 'ssh', host: '127.0.0.1', port: server.address().port, ...login },
      step: { ssh: { connection: 'it', command: 'true' } },
      writeCount: () => commandCount,
      stop: () => server.close(),
    };
  },
};

test('every kind of connection is tried here', () => {
  expect(Object.keys(SYSTEMS)).toEqual(expect.arrayContaining(Object.keys(CONNECTION_KINDS)));
});

describe.each(Object.keys(SYSTEMS))('a write over %s', (name) => {
  let system, connections, workflow;
  beforeAll(async () => {
    system = await SYSTEMS[name]();
    const main = { description: 'A test', confirm: 'none', steps: [{ ...system.step, retry: 0 }] };
    ({ workflow } = compileFile({ connections: { it: system.connection }, workflows: { main } }).compiled.get('main'));
    connections = openConnection(system.connection);
  });
  afterAll(async () => {
    // This waits for every place to be given back.
    await connections.close();
    await system.stop();
  });

  /** `whileSaving` stands for the commit that says that the write may be sent. */
  async function run(whileSaving) {
    const plan = planCall({ workflow, input: {}, caller: ADMIN_KEY_CALLER, via: 'rest' });
    const execution = new Execution({ connections }, plan, workflow);
    const before = system.writeCount();
    const sentCount = () => system.writeCount() - before;
    let sentBeforeSaving;
    execution.journal.keepWith(async (records) => {
      if (sentBeforeSaving !== undefined || !records.some(({ inDoubt }) => inDoubt)) return;
      await whileSaving(execution);
      sentBeforeSaving = sentCount();
    });
    const { status } = await execution.run();
    await execution.journal.close();
    return { status, sentBeforeSaving, sent: sentCount(), inDoubt: execution.journal.records[0].inDoubt };
  }

  test('is not sent if its run is lost while it is journalled', async () => {
    const lose = (execution) => new Promise(setImmediate).then(() => execution.stop('lost'));
    expect(await run(lose)).toEqual({ status: 'aborted', sentBeforeSaving: 0, sent: 0, inDoubt: undefined });
  });

  test('is sent once it is journalled', async () => {
    const save = () => new Promise(setImmediate);
    expect(await run(save)).toEqual({ status: 'succeeded', sentBeforeSaving: 0, sent: 1, inDoubt: undefined });
  });
});

describe('the time that journalling takes', () => {
  afterEach(() => void vi.useRealTimers());

  /** A limit of 1 s, of which the wait for a place takes 300 ms. */
  function queueWith(context) {
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'performance'] });
    const beforeSending = async () => void vi.advanceTimersByTime(5000);
    const deadline = startDeadline(1000, { signal: new AbortController().signal, beforeSending, ...context });
    vi.advanceTimersByTime(300);
    return { deadline, queued: deadline.queue(createPool(1).lease) };
  }

  test("does not count towards a connection's limit", async () => {
    const { deadline, queued } = queueWith({});
    await queued;
    vi.advanceTimersByTime(699);
    expect([deadline.usedMs(), deadline.signal.aborted]).toEqual([999, false]);
    vi.advanceTimersByTime(1);
    expect(deadline.signal.aborted).toBe(true);
  });

  test("counts towards a step's own", async () => {
    await expect(queueWith({ timeoutMs: 1000 }).queued).rejects.toThrow('did not end within 1');
  });
});

test('a loop whose items each hold a large value waits for them to be saved', async () => {
  const each = { in: Array(50).fill(0), steps: [{ set: '{{ input.text }}' }], output: '{{ index }}' };
  const main = { description: 'A test', input: { type: 'object' }, steps: [{ each }] };
  const { workflow } = compileFile({ workflows: { main } }).compiled.get('main');
  const plan = planCall({ workflow, input: { text: 'x'.repeat(2 ** 20) }, caller: ADMIN_KEY_CALLER, via: 'rest' });
  const execution = new Execution({}, plan, workflow);
  const counts = [];
  execution.journal.keepWith(async (records) => void counts.push(records.filter(({ output }) => output).length));
  expect((await execution.run()).status).toBe('succeeded');
  await execution.journal.commit();
  await execution.journal.close();
  expect(Math.max(...counts)).toBeLessThanOrEqual(17);
});
