import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { createTallies } from '../../src/runs/tallies.ts';
import { prune } from '../../src/runs/retention.ts';
import { postMcp } from '../support/mcp.js';
import { addPerson } from '../support/people.js';
import { gate } from '../support/upstream.js';
import { get, post, useBridge } from './support.js';

const scene = useBridge({ TOOLSPAN_CALLS_IN_FLIGHT: '40' });
const list = async (query, options) =>
  (await scene.bridge.api('GET', `/api/v1/runs?${query}`, undefined, options)).body;

test('every call is in the log when it is answered: many at once, invalid ones, and ones for no workflow', async () => {
  const name = await scene.publish({ input: { type: 'object', properties: { n: { type: 'integer' } } } });
  const logged = async (input) => scene.detail((await scene.call(name, input)).id);
  const runs = await Promise.all(Array.from({ length: 30 }, (_, n) => logged({ n })));
  expect(runs.map(({ input }) => input.n)).toEqual([...runs.keys()]);
  expect(await logged({ n: 'a\0\ud800' })).toMatchObject({
    status: 'failed',
    input: { n: 'a\0\ud800' },
    caller: { id: 'admin-key' },
  });
  expect((await scene.call('no%00such')).status).toBe(404);
  expect((await list('limit=1')).items).toMatchObject([{ workflow: 'no\uFFFDsuch', status: 'failed' }]);

  const { total, workflows } = (await scene.bridge.api('GET', `/api/v1/runs/stats?workflow=${name}`)).body;
  expect([total, workflows]).toMatchObject([{ calls: 31, errors: 1 }, [{ workflow: name }]]);
});

test('the log is paged, filtered, searched and exported', async () => {
  const name = await scene.publish({ steps: [{ when: '{{ input.text === "50%" }}', fail: '=1+1 is refused' }] });
  for (const text of ['first', '50%', '500']) await scene.call(name, { text });
  const texts = ({ items }) => items.map(({ input }) => input.text);

  const page = await list(`workflow=${name}&limit=2`);
  expect([texts(page), texts(await list(`workflow=${name}&cursor=${page.next}`))]).toEqual([['500', '50%'], ['first']]);
  expect(texts(await list(`workflow=${name}&status=failed`))).toEqual(['50%']);
  expect(texts(await list('q=50%25'))).toEqual(['50%']);
  expect(texts(await list('q=FIRST'))).toEqual(['first']);
  expect(texts(await list(`workflow=${name}&to=2020-01-01T00:00:00Z`))).toEqual([]);
  const { body: csv } = await scene.bridge.api('GET', `/api/v1/runs/export?format=csv&workflow=${name}`);
  expect([csv.trim().split('\n').length, csv]).toEqual([4, expect.stringContaining("'=1+1 is refused")]);
});

test("a member sees only their own runs, and an editor others' runs without their data", async () => {
  const [owner, member, editor] = await Promise.all(
    ['member', 'member', 'editor'].map((role) => addPerson(scene.bridge, role)),
  );
  scene.answer = () => ({ body: { salary: 'private reply' } });
  const name = await scene.publish({ steps: [get('a'), { fail: 'About {{ input.who }}' }] });
  const { id } = await scene.call(name, { who: 'private argument' }, owner);

  expect(JSON.stringify(await scene.detail(id, owner))).toContain('private reply');
  for (const path of [id, `${id}/result`]) expect((await member.api('GET', `/api/v1/runs/${path}`)).status).toBe(404);
  expect((await member.api('POST', `/api/v1/runs/${id}/cancel`)).status).toBe(404);
  expect((await list('', member)).items).toEqual([]);

  const seen = [await scene.detail(id, editor), await list(`workflow=${name}`, editor), await scene.result(id, editor)];
  expect(seen).toMatchObject([
    { dataHidden: true, steps: [{ id: 'a' }, { status: 'failed' }] },
    { items: [{ id }] },
    { status: 404 },
  ]);
  expect(JSON.stringify(seen)).not.toContain('private');
  expect((await list('q=private', editor)).items).toEqual([]);
});

test('statistics include the counts that are still being saved', async () => {
  const { pool } = scene.bridge.app.store;
  const query = (text, values) => sleep(text.includes('INSERT') ? 100 : 0).then(() => pool.query(text, values));
  const tallies = createTallies({ pool: { query } });
  tallies.count({ workflow: 'slowly_saved', version: 1, status: 'succeeded' });
  const [, { total }] = await Promise.all([tallies.flush(), tallies.stats({ range: '24h', workflow: 'slowly_saved' })]);
  expect(total.calls).toBe(1);
});

test('a sensitive step hides the steps inside it', async () => {
  scene.answer = () => ({ body: { found: 'covered-reply' } });
  const each = {
    in: ['covered-item'],
    steps: [{ http: { connection: 'api', path: '/', query: { q: '{{ item }}' } } }],
  };
  const { id, status } = await scene.call(await scene.publish({ steps: [{ each, sensitive: true }], output: 'done' }));
  expect(status).toBe('succeeded');
  expect(JSON.stringify(await scene.detail(id))).not.toContain('covered');
});

test('a sensitive value is masked where it has become a key, and no field is lost', async () => {
  scene.answer = () => ({ body: { 'card-one': 1, 'card-two': 2, kept: 3 } });
  const input = {
    type: 'object',
    properties: { cards: { type: 'array', items: { type: 'string' }, sensitive: true } },
  };
  const name = await scene.publish({ input, steps: [get('limits')], output: '{{ steps.limits.body }}' });
  const { id, output } = await scene.call(name, { cards: ['card-one', 'card-two'] });
  expect(output).toEqual({ 'card-one': 1, 'card-two': 2, kept: 3 });
  const detail = await scene.detail(id);
  expect(detail.output).toEqual({ '[hidden] 1': 1, '[hidden] 2': 2, kept: 3 });
  expect(JSON.stringify(detail)).not.toContain('card-');
});

test('beside thousands of sensitive values, the names of other fields can still be read', async () => {
  const cards = Array.from({ length: 2001 }, (_, n) => `card-${n}`);
  scene.answer = () => ({ body: cards });
  const output = { amount: 500, 'limit of card-7': 1 };
  const { id } = await scene.call(await scene.publish({ steps: [get('cards', { sensitive: true })], output }));
  expect((await scene.detail(id)).output).toEqual({ amount: 500, '[hidden] 2': 1 });
});

test('sensitive values reach the system and the caller, and are masked wherever the run is shown or saved', async () => {
  const person = await addPerson(scene.bridge);
  scene.answer = ({ path, url, json }) => ({ body: path === '/token' ? { token: 'marker-token' } : { url, json } });
  const input = { type: 'object', properties: { pin: { type: 'string', sensitive: true } } };
  const write = post(
    'w',
    {},
    { query: { pin: '{{ input.pin }}' }, body: { note: 'with {{ steps.token.body.token }}' } },
  );
  const name = await scene.publish({
    input,
    steps: [get('token', { sensitive: true }), write],
    output: '{{ steps.w.body }}',
  });

  const { store } = scene.bridge.app;
  async function everythingStored() {
    const { rows } = await store.pool.query("SELECT tablename FROM pg_tables WHERE schemaname = 'public'");
    const tables = rows.map(({ tablename }) => `"${tablename}"`);
    return JSON.stringify(
      await Promise.all(tables.map(async (table) => (await store.pool.query(`SELECT * FROM ${table}`)).rows)),
    );
  }
  const run = await scene.call(name, { pin: 'marker pin/1' }, person);
  expect(JSON.stringify([run, await scene.detail(run.id)]) + (await everythingStored())).not.toContain('marker');
  await person.api('POST', `/api/v1/approvals/${run.approval.id}/decision`, { approve: true });

  expect((await scene.result(run.id, person)).output).toMatchObject({
    url: expect.stringContaining('marker'),
    json: { note: 'with marker-token' },
  });
  expect(
    JSON.stringify([await scene.result(run.id), await scene.detail(run.id, person)]) + (await everythingStored()),
  ).not.toContain('marker');
});

test("steps' data is capped, keeping the step that failed, while the output stays whole", async () => {
  scene.answer = () => ({ body: { rows: Array.from({ length: 20_000 }, (_, n) => ({ n })) } });
  const big = await scene.detail(
    (await scene.call(await scene.publish({ steps: [get('a')], output: '{{ steps.a.body }}' }))).id,
  );
  expect([big.output.rows.length, big.steps[0].cut, big.steps[0].output.body.rows.length]).toEqual([20_000, true, 10]);

  const each = { in: '{{ Array(1000).fill(0) }}', steps: [{ id: 'last', when: '{{ index === 999 }}', fail: 'no' }] };
  const long = await scene.detail((await scene.call(await scene.publish({ steps: [{ id: 'loop', each }] }))).id);
  expect([long.steps.length, long.stepsLeftOut, long.steps.at(-1).key]).toEqual([300, 701, 'loop/999/last']);
});

describe('limits', () => {
  test('a result admits that a step was cut, unless the workflow looks for itself', async () => {
    scene.answer = () => ({ body: [1, 2, 3] });
    const paginate = { items: '{{ response.body }}', next: { page: 2 }, max: 2 };
    const steps = [{ id: 'a', http: { connection: 'api', paginate } }];
    const resultOf = async (output) =>
      (await postMcp(scene.bridge, 'tools/call', { name: await scene.publish({ steps, output }) })).result
        .structuredContent;
    expect(await resultOf({ items: '{{ steps.a.items }}' })).toMatchObject({
      items: [1, 2],
      _run: { message: expect.stringContaining('may be incomplete') },
    });
    expect(await resultOf({ more: '{{ steps.a.truncated }}' })).toEqual({ more: true });
  });

  test('a caller with too many calls in flight gets 429, and others are served', async () => {
    const held = gate();
    scene.answer = () => held.then(() => ({}));
    const [slow, quick, person] = [
      await scene.publish({ steps: [get('a')] }),
      await scene.publish({}),
      await addPerson(scene.bridge),
    ];
    const calls = Array.from({ length: 40 }, () => scene.call(slow));
    await expect.poll(scene.paths).toHaveLength(40);
    const refused = await scene.bridge.api('POST', `/api/v1/workflows/${quick}/runs`, {});
    expect([refused.status, refused.headers.get('retry-after')]).toEqual([429, '1']);
    expect((await scene.call(quick, {}, person)).status).toBe('succeeded');
    held.open();
    await Promise.all(calls);
    expect((await scene.call(quick)).status).toBe('succeeded');
  });

  test.each(['while (true);', 'const all = []; while (true) all.push(new Array(1e6).fill(1));'])(
    '%s fails its own run while other calls go on',
    async (code) => {
      const [greedy, modest] = [
        await scene.publish({ steps: [{ code }] }),
        await scene.publish({ output: '{{ [1, 2].map(n => n * 2) }}' }),
      ];
      const [stopped, served] = await Promise.all([scene.call(greedy), scene.call(modest)]);
      expect([stopped.status, served.output]).toEqual(['failed', [2, 4]]);
    },
  );
});

test("retention drops steps' data first and runs later, but never a run that is still waiting", async () => {
  const ended = await scene.call(await scene.publish({ steps: [get('a')] }));
  const waiting = await scene.call(await scene.publish({ steps: [post('w')] }));
  const pruneWith = (settings) => prune({ store: scene.bridge.app.store, settings }, new AbortController().signal);

  const { prisma } = scene.bridge.app.store;
  await prisma.run.update({ where: { id: ended.id }, data: { durationMs: 3_600_000 } });
  await pruneWith({ keepStepsMs: -1, keepRunsMs: -1 });
  expect((await scene.detail(ended.id)).steps, 'The time counts from the end of a run').toHaveLength(1);
  await prisma.run.update({ where: { id: ended.id }, data: { durationMs: 0 } });

  await pruneWith({ keepStepsMs: -1, keepRunsMs: 3_600_000 });
  expect(await scene.detail(ended.id)).toMatchObject({ status: 'succeeded', input: {}, steps: [] });
  await pruneWith({ keepStepsMs: -1, keepRunsMs: -1 });
  expect((await list('')).items).toMatchObject([{ id: waiting.id }]);
});
