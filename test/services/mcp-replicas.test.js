import { afterAll, beforeAll, beforeEach, describe, expect, it, onTestFinished } from 'vitest';
import { calling, connectA2a, messageOf, stateOf, valueOf } from '../a2a/support.js';
import { startBridge } from '../support/bridge.js';
import { connectMcp, ERAS, fileWithCrm } from '../support/mcp.js';
import { addPerson } from '../support/people.js';
import { startPostgres } from '../support/postgres.js';
import { testEnvironment } from '../support/store.js';
import { startUpstream } from '../support/upstream.js';

const FILE = fileWithCrm(`
servers:
  default: { a2a: true }
workflows:
  add_note:
    description: Writes.
    dedupe: false
    steps:
      - http: { connection: crm, method: POST, path: /notes }
    output: { added: true }
  count:
    description: Asks about several things at once, and writes each answer.
    confirm: none
    dedupe: false
    steps:
      - id: counts
        each:
          in: [1, 2, 3, 4, 5, 6, 7, 8]
          concurrency: 4
          steps:
            - { id: count, ask: { message: '{{ item }}', schema: { type: integer } } }
            - http: { connection: crm, method: POST, path: '/counts/{{ item }}/{{ steps.count }}' }
          output: '{{ steps.count }}'
    output: { counts: '{{ steps.counts }}' }
  sleep:
    description: Takes an hour.
    steps:
      - { title: Sleeping, wait: 1h }
`);

let postgres, place, crm;
const replicas = [];

beforeAll(async () => {
  postgres = await startPostgres();
  place = await testEnvironment({ databaseUrl: postgres.url });
  crm = await startUpstream(() => ({ body: {} }));
  const options = { file: FILE, place, environment: { CRM_URL: crm.url } };
  replicas.push(await startBridge(options), await startBridge(options));
});

beforeEach(() => void (crm.requests.length = 0));

afterAll(async () => {
  await Promise.all(replicas.map((replica) => replica.stop()));
  await crm?.stop();
  await place?.remove();
  await postgres?.stop();
});

function expectEachCountOnce(output) {
  const counts = [10, 20, 30, 40, 50, 60, 70, 80];
  expect(output).toEqual({ counts });
  expect(crm.requests.map(({ path }) => path).sort()).toEqual(counts.map((count) => `/counts/${count / 10}/${count}`));
}

/** Calls and streams go to the first replica. The handshake, and all that is said about an open call, go to the other. */
function acrossReplicas(url, init) {
  const { method, params } = JSON.parse(init.body ?? '{}');
  const isHeld =
    init.method === 'GET' || method === 'subscriptions/listen' || (method === 'tools/call' && !params.requestState);
  return fetch(new URL(new URL(url).pathname, replicas[isHeld ? 0 : 1].url), init);
}

describe.each(ERAS)('a %s client whose requests reach different replicas', (era) => {
  async function connect(options) {
    const client = await connectMcp(replicas[0], { era, fetch: acrossReplicas, ...options });
    onTestFinished(() => client.close());
    return client;
  }

  it('gives consent', async () => {
    const client = await connect({ onElicit: () => ({ action: 'accept', content: {} }) });
    expect((await client.call('add_note')).structuredContent).toEqual({ added: true });
    expect(crm.requests).toHaveLength(1);
  });

  it('answers several questions at once', async () => {
    const client = await connect({
      onElicit: ({ message }) => ({ action: 'accept', content: { value: message * 10 } }),
    });
    expectEachCountOnce((await client.call('count')).structuredContent);
  });

  it('cancels a call', async () => {
    const giveUp = new AbortController();
    const options = { signal: giveUp.signal, onprogress: () => giveUp.abort() };
    await expect((await connect()).call('sleep', {}, options)).rejects.toThrow();
    await expect
      .poll(async () => (await replicas[1].api('GET', '/api/v1/runs?workflow=sleep')).body.items[0].status)
      .toBe('cancelled');
  });

  it('hears of a publish', async () => {
    const heard = [];
    const client = await connect();
    client.fallbackNotificationHandler = async ({ method }) => void heard.push(method);
    if (era === 'modern') await client.listen({ toolsListChanged: true });
    await client.listTools();
    await replicas[1].apply({ workflows: { [era]: { description: 'New.', steps: [] } } });
    await expect.poll(() => heard).toContain('notifications/tools/list_changed');
  });
});

describe('A2A clients of different replicas', () => {
  let person, one, other;
  beforeAll(async () => {
    person = await addPerson(replicas[0], 'editor');
    [one, other] = await Promise.all(replicas.map(({ url }) => connectA2a(`${url}/`, { key: person.key })));
  });

  it("stream a task that began on the other, through a person's consent to its end", async () => {
    const { id, metadata } = await one.sendMessage(calling('add_note'));
    const states = [];
    for await (const { payload } of other.resubscribeTask({ id })) {
      if (payload.$case === 'artifactUpdate') continue;
      states.push(stateOf(payload.value));
      if (states.length > 1) continue;
      await person.api('POST', `/api/v1${new URL(metadata.url).pathname}/decision`, { approve: true });
    }
    expect([states[0], states.at(-1), crm.requests.length]).toEqual(['AUTH_REQUIRED', 'COMPLETED', 1]);
  });

  it("answer a task's questions at the same time", async () => {
    const { id: taskId } = await one.sendMessage(calling('count'));
    const answer = ({ id, message }, index) =>
      [one, other][index % 2].sendMessage(
        messageOf({ text: `${message}0` }, { taskId, metadata: { question: id } }, { returnImmediately: true }),
      );
    async function answerAll() {
      const task = await other.getTask({ id: taskId });
      await Promise.all((task.metadata.questions ?? []).toReversed().map(answer));
      return stateOf(task);
    }
    await expect.poll(answerAll).toBe('COMPLETED');
    expectEachCountOnce(valueOf((await one.getTask({ id: taskId })).artifacts[0]));
  });

  it('cancel a task that the other streams', async () => {
    const states = [];
    for await (const { payload } of one.sendMessageStream(calling('sleep'))) {
      if (payload.$case === 'task') await other.cancelTask({ id: payload.value.id });
      states.push(stateOf(payload.value));
    }
    expect(states.at(-1)).toBe('CANCELED');
  });
});
