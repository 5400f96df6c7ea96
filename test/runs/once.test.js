import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { addPerson } from '../support/people.js';
import { gate } from '../support/upstream.js';
import { get, never, post, useBridge } from './support.js';

const scene = useBridge();
const writing = (source) => scene.publish({ confirm: 'none', steps: [post('w')], ...source });
const arrival = (path) => expect.poll(scene.paths).toContain(path);

describe('repeats', () => {
  test('identical calls at once make one write, whatever the order of their keys', async () => {
    const name = await writing();
    const runs = await Promise.all(
      [
        { a: 1, b: 2 },
        { b: 2, a: 1 },
        { a: 1, b: 2 },
      ].map((input) => scene.call(name, input)),
    );
    expect(scene.paths()).toEqual(['/w']);
    expect(runs.map(({ repeat }) => repeat).sort()).toEqual(['joined', 'joined', undefined]);
    expect(await scene.detail(runs[0].id)).toMatchObject({ status: 'succeeded', repeats: 2 });
  });

  test('a repeat after success joins, until the caller has begun another write', async () => {
    const name = await writing();
    const repeats = [];
    for (const value of ['A', 'A', 'B', 'A']) repeats.push((await scene.call(name, { value })).repeat);
    expect(repeats).toEqual([undefined, 'joined', undefined, undefined]);
  });

  test('with dedupe off, or from another caller, it runs again', async () => {
    const free = await writing({ dedupe: false });
    await scene.call(free);
    await scene.call(free);
    const usual = await writing();
    await scene.call(usual);
    await scene.call(usual, {}, await addPerson(scene.bridge));
    expect(scene.paths()).toHaveLength(4);
  });

  test('after a run that wrote and then failed it is told so; after one that wrote nothing it runs', async () => {
    scene.answer = ({ path }) => ({ status: path === '/bad' ? 400 : 200 });
    const partial = await writing({ steps: [post('w'), post('bad')] });
    await scene.call(partial);
    expect(await scene.call(partial)).toMatchObject({ repeat: 'refused', status: 'failed', writes: [{ step: 'w' }] });
    const clean = await writing({ steps: [post('bad')] });
    await scene.call(clean);
    expect((await scene.call(clean)).repeat).toBeUndefined();
    expect(scene.paths()).toEqual(['/w', '/bad', '/bad', '/bad']);
  });

  test('after a run that passed over a write in doubt and then failed, it is told so', async () => {
    scene.answer = () => ({ status: 502 });
    const name = await scene.publish({ confirm: 'none', steps: [post('w', { onError: 'continue' }), { fail: 'No' }] });
    expect(await scene.call(name)).toMatchObject({ status: 'failed', writeCount: 0 });
    expect(await scene.call(name)).toMatchObject({ repeat: 'refused' });
    expect(scene.paths()).toEqual(['/w']);
  });

  test('an Idempotency-Key names one call: other arguments are an error, and another key is another call', async () => {
    const name = await writing();
    const send = (key, input) => scene.call(name, input, { headers: { 'idempotency-key': key } });
    const [first, second] = await Promise.all([send('one', { n: 1 }), send('one', { n: 1 })]);
    expect(first.id).toBe(second.id);
    expect((await send('one', { n: 2 })).status).toBe(409);
    expect((await send('two', { n: 1 })).id).not.toBe(first.id);
    expect(scene.paths()).toHaveLength(2);
  });
});

describe('a write in doubt is reported when the step that holds it is passed over', () => {
  const passedOver = (steps, rest) => writing({ steps: [{ switch: [{ steps }], onError: 'continue', ...rest }] });

  test("for another item's failure", async () => {
    scene.answer = ({ path }) => (path === '/1' ? { status: 422 } : sleep(100, { status: 502 }));
    const each = { in: [1, 2], concurrency: 2, steps: [post('w', {}, { path: '/{{ item }}' })] };
    const run = await scene.call(await passedOver([{ each }]));
    expect([run.status, run.passedOver.map(({ outcome }) => outcome)]).toEqual(['succeeded', ['unknown', 'failed']]);
  });

  test('for a time limit that ran out after its worker was lost', async () => {
    const held = gate();
    scene.answer = () => held.then(() => ({}));
    const { id } = await scene.call(await passedOver([post('w')], { timeout: '3s' }), {}, { wait: 0 });
    await arrival('/w');
    await scene.loseWorker(id, new Date(Date.now() + 3000));
    held.open();
    const run = await scene.result(id);
    expect([run.status, run.passedOver[0].outcome, scene.paths()]).toEqual(['succeeded', 'unknown', ['/w']]);
  });
});

test('an item that wrote, and whose output then failed, is not said to be unsent', async () => {
  const each = { in: [1], steps: [post('w')], output: '{{ steps.w.body.no.such }}' };
  const steps = [{ id: 'loop', each, onError: 'continue' }];
  const { writeCount, output } = await scene.call(await writing({ steps, output: '{{ steps.loop }}' }));
  expect([writeCount, output]).toEqual([1, [{ error: { message: expect.any(String) } }]]);
});

describe('cancelling', () => {
  test('aborts a read, starts nothing more, and is final', async () => {
    scene.answer = never;
    const { id } = await scene.call(
      await writing({ steps: [get('one'), post('two'), post('three')] }),
      {},
      { wait: 0 },
    );
    await arrival('/one');
    expect((await scene.act(id, 'cancel')).body.status).toBe('cancelled');
    await expect.poll(() => scene.upstream.requests[0].aborted).toBe(true);
    expect((await scene.act(id, 'resume')).status).toBe(409);
    expect([(await scene.result(id)).status, scene.paths()]).toEqual(['cancelled', ['/one']]);
  });

  test('lets a write under way end, and records it', async () => {
    const held = gate();
    scene.answer = () => held.then(() => ({}));
    const { id } = await scene.call(await writing({ steps: [post('one'), post('two')] }), {}, { wait: 0 });
    await arrival('/one');
    const cancelled = scene.act(id, 'cancel');
    await expect
      .poll(
        async () => (await scene.bridge.app.store.prisma.runJob.findUnique({ where: { runId: id } })).cancelRequested,
      )
      .toBe(true);
    held.open();
    await cancelled;
    expect(await scene.result(id)).toMatchObject({ status: 'cancelled', writes: [{ step: 'one' }] });
    expect(scene.paths()).toEqual(['/one']);
  });

  test('withdraws a write that waits for a place, and leaves the place to the next', async () => {
    const held = gate();
    scene.answer = () => held.then(() => ({}));
    await scene.bridge.apply({
      connections: { single: { kind: 'http', baseUrl: scene.upstream.url, concurrency: 1 } },
    });
    const start = async (step) =>
      (await scene.call(await writing({ steps: [post(step, {}, { connection: 'single' })] }), {}, { wait: 0 })).id;
    await start('first');
    await arrival('/first');
    const id = await start('second');
    await expect.poll(async () => (await scene.detail(id)).steps).toHaveLength(1);
    await scene.act(id, 'cancel');
    expect(await scene.result(id)).toMatchObject({ status: 'cancelled', writeCount: 0 });
    held.open();
    expect([(await scene.result(await start('third'))).status, scene.paths()]).toEqual([
      'succeeded',
      ['/first', '/third'],
    ]);
  });

  test.each([{ wait: '1h' }, { approve: {} }])('ends a run that waits at %j', async (step) => {
    const { id } = await scene.call(await writing({ steps: [step, post('w')] }), {}, { wait: 0 });
    await expect.poll(async () => (await scene.detail(id)).steps[0]?.status).toBe('waiting');
    await scene.act(id, 'cancel');
    const { status, approvals } = await scene.detail(id);
    expect([status, approvals.filter((approval) => approval.status !== 'cancelled')]).toEqual(['cancelled', []]);
  });

  test('leaves a run that has ended as it is', async () => {
    const { id } = await scene.call(await writing());
    expect((await scene.act(id, 'cancel')).body.status).toBe('succeeded');
  });
});

describe('going on', () => {
  test('a read that outlasts the wait is not started again, and its result is fetched later', async () => {
    const held = gate();
    scene.answer = () => held.then(() => ({ body: { late: true } }));
    const run = await scene.call(
      await scene.publish({ steps: [get('slow')], output: '{{ steps.slow.body }}' }),
      {},
      { wait: 0.05 },
    );
    expect(run.status).toBe('running');
    held.open();
    expect([(await scene.result(run.id)).output, scene.paths()]).toEqual([{ late: true }, ['/slow']]);
  });

  test('after a restart, finished steps do not run again and a long integer keeps every digit', async () => {
    const answers = { '/first': { headers: { 'content-type': 'application/json' }, body: '{"id":9007199254740993}' } };
    scene.answer = ({ path }) => answers[path] ?? never();
    const use = post('use', {}, { path: '/use/{{ steps.first.body.id }}', body: { id: '{{ steps.first.body.id }}' } });
    const name = await writing({ steps: [post('first'), get('slow'), use], output: '{{ steps.first.body }}' });
    const { id } = await scene.call(name, {}, { wait: 0 });
    await arrival('/slow');
    scene.answer = undefined;
    await scene.bridge.restart();
    expect((await scene.result(id)).output).toEqual({ id: '9007199254740993' });
    expect(scene.paths()).toEqual(['/first', '/slow', '/slow', '/use/9007199254740993']);
    expect(scene.upstream.requests.at(-1).text).toBe('{"id":9007199254740993}');
  });

  test('steps that were saved in a batch keep their values, and a write among them is not sent again', async () => {
    const each = { in: '{{ Array(40).fill(0) }}', steps: [{ id: 'n', set: '{{ index }}' }], output: '{{ steps.n }}' };
    const steps = [post('w'), { id: 'loop', each }, get('check')];
    scene.answer = ({ path }) => ({ status: path === '/check' ? 404 : 200 });
    const failed = await scene.call(await writing({ steps, output: '{{ steps.loop }}' }));
    scene.answer = undefined;
    const { id, output, writeCount } = (await scene.act(failed.id, 'resume')).body;
    expect([output, writeCount, scene.paths()]).toEqual([[...Array(40).keys()], 1, ['/w', '/check', '/check']]);
    expect((await scene.detail(id)).steps).toHaveLength(43);
  });

  test('a caller whose read is cut by a restart gets a run id, and then the result', async () => {
    scene.answer = never;
    const answer = scene.call(await scene.publish({ steps: [get('slow')], output: 'done' }));
    await arrival('/slow');
    scene.answer = undefined;
    await scene.bridge.restart();
    expect((await scene.result((await answer).id)).output).toBe('done');
  });

  test('a round that is woken late still has its whole time limit', async () => {
    scene.answer = () => sleep(2500, {});
    const repeat = { until: false, every: '2100ms', timeout: '4s' };
    const polling = { when: '{{ item === 1 }}', switch: [{ steps: [{ set: 1 }] }], timeout: '300ms', repeat };
    const each = { in: [1, 2], concurrency: 2, steps: [polling, get('slow')] };
    const { error } = await scene.call(await scene.publish({ steps: [{ each }] }));
    expect(error.message).toBe('The condition to stop repeating did not hold within 4s');
  });

  test('a run whose job is lost is queued again', async () => {
    const { id } = await scene.call(await writing({ steps: [{ wait: '4s' }, post('w')] }), {}, { wait: 0 });
    const queue = await scene.bridge.app.store.createQueue('runs');
    const ownJobs = async () => (await queue.getDelayed()).filter((job) => job.id.startsWith(id));
    await expect.poll(ownJobs).toHaveLength(1);
    await queue.drain(true);
    expect(await ownJobs()).toEqual([]);
    expect([(await scene.result(id)).status, scene.paths()]).toEqual(['succeeded', ['/w']]);
  });

  test('a write whose worker is lost while it waits for its turn is sent by the next', async () => {
    const limited = { kind: 'http', baseUrl: scene.upstream.url, rateLimit: { requests: 2, per: '3s' } };
    await scene.bridge.apply({ connections: { limited } });
    const steps = ['one', 'two', 'three'].map((id) => post(id, {}, { connection: 'limited' }));
    const { id } = await scene.call(await writing({ steps }), {}, { wait: 0 });
    await expect.poll(async () => (await scene.detail(id)).steps.length).toBe(3);
    await scene.loseWorker(id);
    expect([(await scene.result(id)).status, scene.paths()]).toEqual(['succeeded', ['/one', '/two', '/three']]);
  });

  test('so are those that wait for a place or a token, while the one that was under way is unknown', async () => {
    const held = gate();
    scene.answer = () => held.then(() => ({ body: { access_token: 'the-token' } }));
    const { url: baseUrl } = scene.upstream;
    const auth = { type: 'oauth2', grant: 'client_credentials', tokenUrl: '/token', clientId: 'a', clientSecret: 'b' };
    await scene.bridge.apply({
      connections: { narrow: { kind: 'http', baseUrl, concurrency: 1 }, signed: { kind: 'http', baseUrl, auth } },
    });
    const ids = [];
    for (const [step, connection] of Object.entries({ first: 'narrow', second: 'narrow', third: 'signed' })) {
      const { id } = await scene.call(await writing({ steps: [post(step, {}, { connection })] }), {}, { wait: 0 });
      await expect.poll(async () => (await scene.detail(id)).steps).toHaveLength(1);
      await arrival('/first');
      ids.push(id);
    }
    for (const id of ids) await scene.loseWorker(id);
    held.open();
    const runs = await Promise.all(ids.map((id) => scene.result(id)));
    expect(runs.map(({ status }) => status)).toEqual(['unknown', 'succeeded', 'succeeded']);
    expect(scene.paths().sort()).toEqual(['/first', '/second', '/third', '/token']);
  });

  test('a failed run is not resumed once its caller has made the same call again', async () => {
    scene.answer = () => ({ status: 422 });
    const name = await writing({ steps: [post('w')] });
    const failed = await scene.call(name);
    scene.answer = undefined;
    expect(await scene.call(name)).toMatchObject({ status: 'succeeded' });
    expect((await scene.act(failed.id, 'resume')).status).toBe(409);
    expect(scene.paths()).toEqual(['/w', '/w']);
  });

  test('a read that was cut short beside the failed step has its whole time limit again', async () => {
    const reached = gate();
    scene.answer = ({ path }) => (path === '/slow' ? (reached.open(), never()) : reached.then(() => ({ status: 404 })));
    const failed = await scene.call(await writing({ steps: [get('slow', { timeout: '1h' }), get('bad'), post('w')] }));
    scene.answer = undefined;
    const resumedAt = Date.now();
    const { id, status } = (await scene.act(failed.id, 'resume')).body;
    const { startedAt } = (await scene.detail(id)).steps.find(({ key }) => key === 'slow');
    expect([failed.status, status]).toEqual(['failed', 'succeeded']);
    expect(startedAt).toBeGreaterThanOrEqual(resumedAt);
  });

  test('an administrator resumes a loop at the item that failed, once', async () => {
    scene.answer = ({ path }) => ({ status: path === '/2' ? 400 : 200 });
    const each = { in: [1, 2, 3], steps: [post('w', {}, { path: '/{{ item }}' })] };
    const failed = await scene.call(await writing({ steps: [{ each }] }));
    scene.answer = undefined;
    const resumes = await Promise.all([scene.act(failed.id, 'resume'), scene.act(failed.id, 'resume')]);
    const [resumed, refused] = resumes.sort((a, b) => a.status - b.status);
    expect([resumed.body.status, resumed.body.writeCount, refused.status]).toEqual(['succeeded', 3, 409]);
    expect(scene.paths()).toEqual(['/1', '/2', '/2', '/3']);
    expect(await scene.detail(failed.id)).toMatchObject({
      status: 'failed',
      resumedAs: resumed.body.id,
      resumable: false,
    });
  });

  test.each([
    [true, ['/w', '/next']],
    [false, ['/w', '/w', '/next']],
  ])('an unknown write must be settled before resuming; happened: %s', async (happened, paths) => {
    scene.answer = (_request, response) => void response.destroy();
    const { id, status } = await scene.call(await writing({ steps: [post('w'), post('next')] }));
    expect([status, (await scene.act(id, 'resume')).status]).toEqual(['unknown', 409]);
    scene.answer = undefined;
    expect((await scene.act(id, 'settle', { step: 'w', happened })).body).toMatchObject({
      status: 'failed',
      writeCount: Number(happened),
    });
    expect((await scene.act(id, 'settle', { step: 'w', happened })).status).toBe(409);
    expect([(await scene.act(id, 'resume')).body.status, scene.paths()]).toEqual(['succeeded', paths]);
  });
});
