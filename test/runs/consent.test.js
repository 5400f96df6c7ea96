import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { beforeAll, describe, expect, test } from 'vitest';
import { connectMcp } from '../support/mcp.js';
import { addPerson } from '../support/people.js';
import { gate } from '../support/upstream.js';
import { get, never, post, useBridge } from './support.js';

const scene = useBridge({ WAREHOUSE_KEY: 'warehouse-key', SLACK_TOKEN: 'slack-token' });
let member, other, approver, administrator;
beforeAll(async () => {
  member = await addPerson(scene.bridge, 'member', { name: 'Clerk' });
  other = await addPerson(scene.bridge, 'member');
  approver = await addPerson(scene.bridge, 'approver', { name: 'Manager' });
  administrator = await addPerson(scene.bridge, 'administrator');
});

const decide = (person, { approval }, decision = { approve: true }) =>
  person.api('POST', `/api/v1/approvals/${approval.id}/decision`, decision);

test('a write waits for its caller, who sees the very request that is then sent', async () => {
  const name = await scene.publish({
    steps: [
      get('read'),
      post('first', {}, { body: { n: '{{ Math.random() }}', text: '{{ input.text }}' } }),
      post('second'),
    ],
  });
  const run = await scene.call(name, { text: 'hello' }, member);
  expect(run).toMatchObject({
    status: 'awaiting_approval',
    approval: { by: 'caller', input: { text: 'hello' }, writes: ['POST /second on api'] },
  });
  expect(scene.paths()).toEqual(['/read']);

  await scene.bridge.restart();
  const answers = await Promise.all([decide(member, run), decide(member, run)]);
  expect(answers.map(({ status }) => status).sort()).toEqual([200, 409]);
  expect(await scene.result(run.id, member)).toMatchObject({ status: 'succeeded', writeCount: 2 });
  expect(scene.paths()).toEqual(['/read', '/first', '/second']);
  expect(scene.upstream.requests[1].json).toEqual(run.approval.request.details.body);
});

test('the wait for consent does not count towards the time limits of a write, or of the step that holds it', async () => {
  const loop = { timeout: '3s', each: { in: [1], steps: [post('w', { timeout: '3s' })] } };
  const run = await scene.call(await scene.publish({ steps: [loop] }), {}, member);
  await sleep(3000);
  await decide(member, run);
  expect(await scene.result(run.id, member)).toMatchObject({ status: 'succeeded', writeCount: 1 });
});

test('the run of a person who has been disabled meanwhile does not go on', async () => {
  const leaver = await addPerson(scene.bridge, 'member');
  const run = await scene.call(await scene.publish({ confirm: 'approver', steps: [post('w')] }), {}, leaver);
  await scene.bridge.api('PATCH', `/api/v1/users/${leaver.id}`, { disabled: true });
  await decide(approver, run);
  expect((await scene.result(run.id)).error.message).toContain('has been disabled');
  expect(scene.paths()).toEqual([]);
});

test("a key that may only read cannot cancel its owner's run that writes", async () => {
  const run = await scene.call(await scene.publish({ steps: [post('w')] }), {}, member);
  const reader = (await member.api('POST', '/api/v1/keys', { name: 'Reader', readOnly: true })).body;
  const cancelWith = ({ key }) => scene.bridge.api('POST', `/api/v1/runs/${run.id}/cancel`, undefined, { key });
  expect((await cancelWith(reader)).status).toBe(403);
  expect((await cancelWith(member)).body.status).toBe('cancelled');
});

test('no key can give consent, and no other person', async () => {
  const run = await scene.call(await scene.publish({ steps: [post('w')] }), {}, member);
  const path = `/api/v1/approvals/${run.approval.id}/decision`;
  expect((await scene.bridge.api('POST', path, { approve: true }, member)).status).toBe(403);
  expect((await scene.bridge.api('POST', path, { approve: true })).status).toBe(403);
  expect((await decide(other, run)).status).toBe(404);
  expect((await decide(approver, run)).status).toBe(404);
  expect((await decide(administrator, run)).status).toBe(403);
  expect(scene.paths()).toEqual([]);
});

test('any administrator confirms for the admin key', async () => {
  const run = await scene.call(await scene.publish({ steps: [post('w')] }));
  await decide(administrator, run);
  expect((await scene.result(run.id)).status).toBe('succeeded');
});

test('an approver cannot approve their own call', async () => {
  const run = await scene.call(await scene.publish({ confirm: 'approver', steps: [post('w')] }), {}, approver);
  expect((await decide(approver, run)).body.detail).toBe('Someone other than the caller must approve this');
});

test('a refusal or an expiry ends the run with nothing written, even under onError: continue', async () => {
  const steps = [{ approve: { message: 'Go?' }, onError: 'continue' }, post('w')];
  const refused = await scene.call(await scene.publish({ confirm: 'none', steps }), {}, member);
  await decide(approver, refused, { approve: false, reason: 'Too much' });
  expect(await scene.result(refused.id, member)).toMatchObject({
    status: 'rejected',
    error: { message: 'Manager said no: Too much' },
  });

  const late = await scene.call(
    await scene.publish({ confirm: 'none', steps, approval: { expires: '300ms' } }),
    {},
    member,
  );
  await expect.poll(async () => (await scene.detail(late.id)).status).toBe('rejected');
  const [approval] = (await scene.detail(late.id)).approvals;
  expect((await decide(approver, { approval })).status).toBe(409);
  expect((await scene.detail(late.id)).approvals).toMatchObject([{ status: 'expired' }]);
  expect(scene.paths()).toEqual([]);
});

test('the time limit of a step that holds a question is its expiry, which onError does not pass over', async () => {
  const holder = { switch: [{ steps: [{ approve: {} }] }], timeout: '1s', onError: 'continue' };
  const { id } = await scene.call(await scene.publish({ confirm: 'none', steps: [holder, post('w')] }), {}, member);
  await expect.poll(async () => (await scene.detail(id)).status).toBe('rejected');
  expect(scene.paths()).toEqual([]);
});

test('a loop asks once, showing its items', async () => {
  const each = { in: '{{ input.ids }}', concurrency: 2, steps: [post('w', {}, { path: '/{{ item }}' })] };
  const run = await scene.call(await scene.publish({ steps: [{ each }] }), { ids: [1, 2, 3] }, member);
  expect(run.approval).toMatchObject({ items: [1, 2, 3], itemCount: 3 });
  await decide(member, run);
  expect(await scene.result(run.id, member)).toMatchObject({ status: 'succeeded', writeCount: 3 });
});

describe('questions in a loop', () => {
  const write = post('w', {}, { path: '/{{ item }}' });
  const approving = (rest) => ({ approve: { message: '{{ item }}' }, ...rest });
  const start = async (each, source) =>
    scene.call(await scene.publish({ confirm: 'none', steps: [{ each }], ...source }), {}, member);
  const messagesOf = ({ openApprovals = [] }) => openApprovals.map(({ message }) => message);
  const standingsOf = async ({ id }) => (await scene.detail(id)).approvals.map(({ status }) => status);
  const openIn = ({ id }, messages) => expect.poll(async () => messagesOf(await scene.result(id))).toEqual(messages);
  async function answer({ id }, message, decision) {
    const approval = (await scene.result(id)).openApprovals.find((open) => open.message === message);
    expect((await decide(approval.by === 'caller' ? member : approver, { approval }, decision)).status).toBe(200);
  }

  test('are open together and answered in any order, across a restart, while items without one go on', async () => {
    const steps = [approving({ when: '{{ item !== "free" }}' }), write];
    const run = await start({ in: ['a', 'free', 'b', 'c'], concurrency: 2, steps });
    expect([messagesOf(run), run.approval.message, scene.paths()]).toEqual([['a', 'b'], 'a', ['/free']]);
    await answer(run, 'b');
    await openIn(run, ['a', 'c']);
    await scene.bridge.restart();
    await Promise.all([answer(run, 'c'), answer(run, 'a')]);
    expect(await scene.result(run.id)).toMatchObject({ status: 'succeeded', writeCount: 4 });
    expect([scene.paths().slice(0, 2), scene.paths().slice(2).sort()]).toEqual([
      ['/free', '/b'],
      ['/a', '/c'],
    ]);
  });

  test("an answer that comes during another item's write disturbs neither", async () => {
    const held = gate();
    scene.answer = ({ path }) => (path === '/a' ? held.then(() => ({})) : {});
    const run = await start({ in: ['a', 'b'], concurrency: 2, steps: [approving(), write] });
    await answer(run, 'a');
    await expect.poll(scene.paths).toEqual(['/a']);
    await answer(run, 'b');
    held.open();
    expect([(await scene.result(run.id)).status, scene.paths()]).toEqual(['succeeded', ['/a', '/b']]);
  });

  test('a refusal closes the others, and lets only the write under way end', async () => {
    const held = gate();
    scene.answer = () => held.then(() => ({}));
    const run = await start({ in: ['a', 'b', 'c'], concurrency: 3, steps: [approving(), write, post('next')] });
    await answer(run, 'a');
    await expect.poll(scene.paths).toEqual(['/a']);
    await answer(run, 'c', { approve: false });
    expect(await standingsOf(run)).toEqual(['approved', 'cancelled', 'rejected']);
    held.open();
    const ended = await scene.result(run.id);
    expect(ended).toMatchObject({ status: 'rejected', error: { message: 'Manager said no' }, writeCount: 1 });
    expect(scene.paths()).toEqual(['/a']);
  });

  test('an expiry or a cancel closes the others', async () => {
    const steps = [approving({ when: '{{ index === 0 }}', timeout: '500ms' }), approving(), write];
    const late = await start({ in: ['a', 'b'], concurrency: 2, steps });
    await expect.poll(async () => (await scene.detail(late.id)).status).toBe('rejected');
    expect(await standingsOf(late)).toEqual(['expired', 'cancelled']);

    const run = await start({ in: ['a', 'b'], concurrency: 2, steps: [approving(), write] });
    expect((await scene.act(run.id, 'cancel')).body.status).toBe('cancelled');
    expect([await standingsOf(run), scene.paths()]).toEqual([['cancelled', 'cancelled'], []]);
  });

  test('an expiry stops the items that are under way, even where it is the time limit of a step that goes on', async () => {
    scene.answer = ({ path }) => (path === '/slow' ? never() : {});
    const each = { in: ['a', 'b'], concurrency: 2, steps: [approving(), get('slow')] };
    const run = await start(undefined, { steps: [{ each, timeout: '4s', onError: 'continue' }, post('after')] });
    await answer(run, 'a');
    await expect.poll(async () => (await scene.detail(run.id)).durationMs).toBeDefined();
    expect([(await scene.result(run.id)).status, scene.paths()]).toEqual(['rejected', ['/slow']]);
  });

  test("an item's timer runs beside a question, and the caller's own question comes first", async () => {
    const steps = [
      { when: '{{ item === "timer" }}', wait: '2100ms' },
      approving({ when: '{{ item === "approver" }}' }),
      { when: '{{ item === "caller" }}', ask: { message: '{{ item }}' } },
      write,
    ];
    const run = await start({ in: ['timer', 'approver', 'caller'], concurrency: 3, steps });
    expect([run.status, messagesOf(run)]).toEqual(['awaiting_input', ['caller', 'approver']]);
    await expect.poll(scene.paths).toEqual(['/timer']);
    await answer(run, 'caller', { approve: true, value: 'yes' });
    expect(await scene.result(run.id)).toMatchObject({ status: 'awaiting_approval', approval: { by: 'approver' } });
    await answer(run, 'approver');
    expect(await scene.result(run.id)).toMatchObject({ status: 'succeeded', writeCount: 3 });
  });

  test('one is put without waiting for all the items after it, none of which runs twice', async () => {
    scene.answer = () => sleep(500, {});
    const steps = [approving({ when: '{{ index === 0 }}' }), write];
    const run = await start({ in: [...Array(1000).keys()], concurrency: 2, steps });
    expect(messagesOf(run)).toEqual(['0']);
    await expect.poll(() => scene.paths().length).toBeGreaterThan(run.writeCount);
    await scene.act(run.id, 'cancel');
    expect(scene.paths()).toEqual(scene.paths().map((_, index) => `/${index + 1}`));
  });

  test("one is put, and a timer kept, without waiting for another item's own loop", async () => {
    scene.answer = () => sleep(100, {});
    const steps = [
      approving({ when: '{{ item === "asks" }}' }),
      { when: '{{ item === "timer" }}', wait: '2100ms' },
      { when: '{{ item === "loops" }}', each: { in: [...Array(100).keys()], steps: [write] } },
    ];
    const run = await start({ in: ['asks', 'timer', 'loops'], concurrency: 3, steps });
    expect([messagesOf(run), run.writeCount < 100]).toEqual([['asks'], true]);
    scene.answer = undefined;
    await answer(run, 'asks');
    expect(await scene.result(run.id)).toMatchObject({ status: 'succeeded', writeCount: 100 });
    expect(scene.paths()).toEqual([...Array(100).keys()].map((index) => `/${index}`));
  });

  test('those of a loop that failed and was passed over are withdrawn', async () => {
    const each = { in: ['a', 'b'], concurrency: 2, steps: [approving(), { fail: 'No' }] };
    const steps = [{ switch: [{ steps: [{ each }] }], onError: 'continue' }, { approve: { message: 'after' } }];
    const run = await start(undefined, { steps });
    await answer(run, 'a');
    await openIn(run, ['after']);
    expect(await standingsOf(run)).toEqual(['approved', 'cancelled', 'pending']);
  });

  test('a run that is resumed after one item failed gives the others their whole time to answer again', async () => {
    scene.answer = () => ({ status: 422 });
    const run = await start({ in: ['a', 'b'], concurrency: 2, steps: [approving({ timeout: '1h' }), write] });
    await answer(run, 'a');
    await expect.poll(async () => (await scene.result(run.id)).status).toBe('failed');
    scene.answer = undefined;
    const resumedAt = Date.now();
    const resumed = (await scene.act(run.id, 'resume')).body;
    expect([messagesOf(resumed), scene.paths()]).toEqual([['b'], ['/a', '/a']]);
    expect(Date.parse(resumed.approval.expiresAt)).toBeGreaterThanOrEqual(resumedAt + 3_600_000);
  });

  test('an answer that a failed run did not get to use holds when the run is resumed', async () => {
    const held = gate();
    scene.answer = () => held.then(() => ({ status: 422 }));
    const steps = [{ id: 'given', ask: { message: '{{ item }}' } }, post('w', {}, { path: '/{{ steps.given }}' })];
    const run = await start({ in: ['a', 'b', 'c'], concurrency: 3, steps });
    await answer(run, 'a', { approve: true, value: 'first' });
    await expect.poll(scene.paths).toEqual(['/first']);
    await answer(run, 'b', { approve: true, value: 'second' });
    held.open();
    await expect.poll(async () => (await scene.result(run.id)).status).toBe('failed');
    scene.answer = undefined;
    const resumed = (await scene.act(run.id, 'resume')).body;
    expect([messagesOf(resumed), scene.paths().sort()]).toEqual([['c'], ['/first', '/first', '/second']]);
  });

  test.each([1, 2, 3])('in nested loops each write is made once, on its own answer (seed %i)', async (seed) => {
    let state = seed;
    const chance = (share) => (state = (state * 48_271) % 2_147_483_647) % 100 < share * 100;
    const made = [];
    scene.answer = ({ path, json }) => {
      if (chance(0.2)) return { status: 422 };
      made.push([path, json.given]);
      return {};
    };
    const steps = [
      { id: 'given', ask: { message: '/{{ item }}' } },
      post('w', {}, { path: '/{{ item }}', body: { given: '{{ steps.given }}' } }),
    ];
    const inner = { each: { in: '{{ group }}', concurrency: seed, steps } };
    const groups = [[...'abc'], [...'def']];
    let run = await start({ in: groups, as: 'group', concurrency: 2, steps: [inner] }, { confirm: 'caller' });
    while (run.status !== 'succeeded') {
      const chosen = run.openApprovals?.filter(() => chance(0.6)) ?? [];
      await Promise.all(
        chosen.map((approval) => decide(member, { approval }, { approve: true, value: approval.message })),
      );
      run = run.status === 'failed' ? (await scene.act(run.id, 'resume')).body : await scene.result(run.id);
      expect(run.status).toMatch(/^(awaiting_|failed|succeeded|running)/);
    }
    expect([run.writeCount, made.sort()]).toEqual([6, groups.flat().map((item) => [`/${item}`, `/${item}`])]);
  });

  test('beyond the most that can be open, they are put as others are answered', async () => {
    const list = (from, to) => Array.from({ length: to - from }, (_, index) => String(from + index));
    const inner = { in: '{{ half }}', concurrency: 33, steps: [approving()] };
    const run = await start({ in: [list(0, 33), list(33, 66)], as: 'half', concurrency: 2, steps: [{ each: inner }] });
    expect(messagesOf(run)).toEqual(list(0, 64));
    await answer(run, '0');
    await openIn(run, list(1, 65));
  });
});

test('a read that asks for consent does not start without it', async () => {
  const inner = await scene.publish({ confirm: 'approver', steps: [get('salaries')] });
  const run = await scene.call(await scene.publish({ steps: [{ call: { workflow: inner } }] }), {}, member);
  expect([run.status, scene.paths()]).toEqual(['awaiting_approval', []]);
  await decide(approver, run);
  expect([(await scene.result(run.id, member)).status, scene.paths()]).toEqual(['succeeded', ['/salaries']]);
});

test('ask takes only an answer that fits, and approve gives who agreed', async () => {
  const steps = [
    { id: 'n', ask: { message: 'How many?', schema: { type: 'integer', minimum: 1 } } },
    { id: 'ok', approve: { message: 'Order {{ steps.n }}?' } },
  ];
  const run = await scene.call(
    await scene.publish({ steps, output: '{{ steps.n }} by {{ steps.ok.name }}' }),
    {},
    member,
  );
  expect(run.status).toBe('awaiting_input');
  expect((await decide(member, run, { approve: true, value: 0 })).status).toBe(400);
  await decide(member, run, { approve: true, value: 7 });
  const next = await scene.result(run.id, member);
  expect(next.approval.message).toBe('Order 7?');
  await decide(approver, next);
  expect((await scene.result(run.id, member)).output).toBe('7 by Manager');
});

test('the attempts of a step that holds a question are counted across its waits', async () => {
  const holder = { switch: [{ steps: [{ approve: {} }, { fail: 'No' }] }], retry: { attempts: 2, delay: '1ms' } };
  const first = await scene.call(await scene.publish({ steps: [holder] }), {}, member);
  await decide(approver, first);
  await decide(approver, await scene.result(first.id));
  expect(await scene.result(first.id)).toMatchObject({ status: 'failed', error: { message: 'No' } });
});

test('a waiting run keeps the versions that it began with', async () => {
  const inner = await scene.publish({ output: 'old inner' });
  const outer = (text) => ({
    steps: [post('w'), { id: 'c', call: { workflow: inner } }],
    output: `${text}, {{ steps.c }}`,
  });
  const name = await scene.publish(outer('old outer'));
  const run = await scene.call(name, {}, member);
  await scene.publish({ output: 'new inner' }, inner);
  await scene.publish(outer('new outer'), name);
  await decide(member, run);
  expect(await scene.result(run.id, member)).toMatchObject({ version: 1, output: 'old outer, old inner' });
});

test('a test of a draft asks before it writes, even with confirm: none, and can run one step on saved data', async () => {
  const source = {
    description: 'd',
    confirm: 'none',
    steps: [get('a'), post('w', {}, { body: '{{ steps.a.body }}' })],
  };
  const focus = { at: ['steps', 1], steps: { a: { body: { saved: '{{ 1 + 1 }}' } } } };
  const { body: run } = await administrator.api('POST', '/api/v1/workflows/unsaved/tests', { source, focus });
  expect([run.status, scene.paths()]).toEqual(['awaiting_approval', []]);
  await decide(administrator, run);
  expect((await scene.result(run.id)).output).toMatchObject({ status: 200 });
  expect(scene.upstream.requests).toMatchObject([{ path: '/w', json: { saved: '{{ 1 + 1 }}' } }]);
});

test('the warehouse example reads freely, and a correction waits for an approver, who is told', async () => {
  const { url } = scene.upstream;
  const file = readFileSync('examples/warehouse.yaml', 'utf8');
  await scene.bridge.apply(file.replace('{ env: WAREHOUSE_URL }', url).replace('https://slack.com/api', url));
  const bodies = {
    '/stock/A-1': { onHand: 12 },
    '/orders/77': { status: 'shipped' },
    '/stock/A-1/corrections': { onHand: 9 },
  };
  scene.answer = ({ path }) => ({ body: bodies[path] ?? { ok: true } });
  const client = await connectMcp(scene.bridge, {
    key: member.key,
    onElicit: () => ({ action: 'accept', content: {} }),
  });
  const call = async (name, args) => (await client.call(name, args)).structuredContent;

  expect(await call('check_stock', { sku: 'A-1' })).toEqual({ onHand: 12 });
  expect(await call('order_status', { order: '77' })).toEqual({ status: 'shipped' });
  const { _run } = await call('correct_stock', { sku: 'A-1', counted: 9, reason: 'Three broken' });
  expect(_run.status).toBe('awaiting_approval');
  await expect
    .poll(() => scene.upstream.requests.find(({ path }) => path === '/chat.postMessage')?.json.text)
    .toBe(`Clerk asks: Correct the stock. Decide at ${_run.url}`);
  expect(scene.paths()).not.toContain('/stock/A-1/corrections');

  const { items } = (await approver.api('GET', '/api/v1/approvals?status=pending')).body;
  expect(items[0]).toMatchObject({ url: _run.url, mayDecide: true, input: { sku: 'A-1', counted: 9 } });
  await decide(approver, { approval: items[0] });
  expect(await call('get_run', { run_id: _run.id })).toEqual({ onHand: 9 });
  expect(scene.upstream.requests.at(-1).json).toEqual({ change: -3, reason: 'Three broken', by: 'Clerk' });
  await client.close();
});
