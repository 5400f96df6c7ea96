import { afterEach, describe, expect, test } from 'vitest';
import { gate, startUpstream } from '../support/upstream.js';
import { compileFile, runFile } from '../support/workflow.js';

let upstream;
afterEach(() => upstream?.stop());

async function run(main, { handler, input, others } = {}) {
  upstream = await startUpstream(handler);
  const workflows = Object.entries({ main, ...others }).map(([name, source]) => [
    name,
    { description: 'd', steps: [], ...source },
  ]);
  const file = {
    connections: { api: { kind: 'http', baseUrl: upstream.url } },
    workflows: Object.fromEntries(workflows),
  };
  return runFile(file, 'main', input);
}

const get = (id, path = `/${id}`, rest) => ({ id, http: { connection: 'api', path }, ...rest });
const post = (id, rest, http) => ({
  id,
  http: { connection: 'api', method: 'POST', path: `/${id}`, ...http },
  ...rest,
});
const paths = () => upstream.requests.map(({ path }) => path);
const quickly = { retry: { attempts: 3, delay: '1ms' } };
const never = () => new Promise(() => {});

describe('order', () => {
  test('independent reads are under way together, and a write only after all of them', async () => {
    const both = gate();
    const handler = async () => {
      if (upstream.requests.length === 2) both.open();
      await both;
      return {};
    };
    const { status } = await run({ steps: [get('a'), get('b'), post('w'), get('c')] }, { handler });
    expect(status).toBe('succeeded');
    expect(paths().slice(2)).toEqual(['/w', '/c']);
  });

  test('a failed read ends the run at once, aborts the read beside it, and nothing is written', async () => {
    const arrived = gate();
    const handler = ({ path }) =>
      path === '/slow' ? (arrived.open(), never()) : arrived.then(() => ({ status: 404, body: { error: 'gone' } }));
    const { error, steps } = await run({ steps: [get('slow'), get('bad'), post('w')] }, { handler });
    expect(error).toMatchObject({ step: 'bad', status: 404, message: expect.stringContaining('gone') });
    expect(steps.map(({ status }) => status)).toEqual(['cancelled', 'failed']);
    await expect.poll(() => upstream.requests.find(({ path }) => path === '/slow').aborted).toBe(true);
    expect(paths()).not.toContain('/w');
  });
});

describe('when', () => {
  const input = { type: 'object', properties: { flag: {} } };
  const main = {
    input,
    steps: [{ id: 'a', set: 1, when: '{{ input.flag }}' }],
    output: { ran: '{{ steps.a !== undefined }}' },
  };

  test.each([
    [true, true],
    [false, false],
    [undefined, false],
  ])('%s runs the step: %s', async (flag, ran) => {
    expect((await run(main, { input: flag === undefined ? {} : { flag } })).output).toEqual({ ran });
  });

  test('a value that is only truthy, or a mistyped field, fails the step', async () => {
    expect((await run(main, { input: { flag: 'false' } })).error.message).toContain(
      'must give true or false, but gave a text',
    );
    const mistyped = {
      steps: [
        { id: 'a', set: { open: true } },
        { when: '{{ steps.a.opne }}', fail: 'no' },
      ],
    };
    expect((await run(mistyped)).error).toMatchObject({ step: '#2', message: expect.stringContaining('opne') });
  });
});

describe('retries', () => {
  const failingTwice = (answer) => () => (upstream.requests.length < 3 ? answer : { body: { ok: true } });

  test.each([429, 500, 503])('a read is tried again after %i, by default', async (status) => {
    const { steps } = await run({ steps: [get('a')] }, { handler: failingTwice({ status }) });
    expect(steps).toMatchObject([{ status: 'succeeded', attempts: 3 }]);
  });

  test('not after 404, with retry: 0, or when Retry-After is beyond all patience', async () => {
    await run({ steps: [get('a')] }, { handler: () => ({ status: 404 }) });
    expect(paths()).toHaveLength(1);
    await run({ steps: [get('a', '/a', { retry: 0 })] }, { handler: () => ({ status: 503 }) });
    expect(paths()).toHaveLength(1);
    const { error } = await run(
      { steps: [get('a')] },
      { handler: () => ({ status: 429, headers: { 'retry-after': '3600' } }) },
    );
    expect([paths().length, error.message]).toEqual([1, expect.stringContaining('try again in 1h')]);
  });

  test('no sooner than Retry-After', async () => {
    const times = [];
    const handler = () => (times.push(Date.now()) === 1 ? { status: 429, headers: { 'retry-after': '1' } } : {});
    await run({ steps: [get('a', '/a', quickly)] }, { handler });
    expect(times[1] - times[0]).toBeGreaterThanOrEqual(990);
  });

  test('a write that may have arrived is not sent again, and its outcome is unknown', async () => {
    const result = await run(
      { steps: [post('first'), post('w', quickly)] },
      { handler: ({ path }) => ({ status: path === '/w' ? 502 : 201 }) },
    );
    expect(paths()).toEqual(['/first', '/w']);
    expect(result).toMatchObject({
      status: 'unknown',
      error: { step: 'w', outcome: 'unknown' },
      writes: [{ step: 'first' }],
    });
  });

  test('with an idempotency key it is sent again, as the very same request', async () => {
    const write = post('w', quickly, { idempotencyKey: 'k{{ Math.random() }}', body: { n: '{{ Math.random() }}' } });
    const { status, writeCount } = await run({ steps: [write] }, { handler: failingTwice({ status: 502 }) });
    expect([status, writeCount, paths().length]).toEqual(['succeeded', 1, 3]);
    expect(new Set(upstream.requests.map(({ headers, text }) => headers['idempotency-key'] + text)).size).toBe(1);
  });

  test('a refusal of the second attempt does not settle the first', async () => {
    const handler = () => ({ status: upstream.requests.length === 1 ? 502 : 409 });
    expect((await run({ steps: [post('w', quickly, { idempotencyKey: 'k' })] }, { handler })).status).toBe('unknown');
  });

  test('retrying a call repeats its reads but none of its writes', async () => {
    const caller = { steps: [{ call: { workflow: 'inner' }, ...quickly }] };
    const polling = { steps: [get('r'), { when: '{{ !steps.r.body.ok }}', fail: 'not yet' }] };
    expect((await run(caller, { handler: failingTwice({}), others: { inner: polling } })).status).toBe('succeeded');

    const others = { inner: { steps: [post('one'), post('two')] } };
    const { error } = await run(caller, { handler: ({ path }) => ({ status: path === '/two' ? 422 : 200 }), others });
    expect([paths(), error.step]).toEqual([['/one', '/two'], '#1/two']);
  });
});

describe('time limits', () => {
  test('a read that outlasts its limit fails, and a write is unknown', async () => {
    const limit = { timeout: '300ms' };
    expect(await run({ steps: [get('a', '/a', limit)] }, { handler: never })).toMatchObject({
      status: 'failed',
      error: { step: 'a' },
    });
    const arrived = ({ path }) => (path === '/w' ? never() : {});
    expect((await run({ steps: [get('warm'), post('w', { timeout: '1s' })] }, { handler: arrived })).status).toBe(
      'unknown',
    );
  });

  test('a limit on a call stops the steps inside it, and can be passed over', async () => {
    const main = {
      steps: [{ id: 'c', call: { workflow: 'inner' }, timeout: '100ms', onError: 'continue' }],
      output: '{{ steps.c }}',
    };
    const { output } = await run(main, { others: { inner: { steps: [{ wait: '1500ms' }, post('w')] } } });
    expect([output.error.message, paths()]).toEqual(['The step did not end within 100ms', []]);
  });
});

test('a step that failed and continued gives its error, and the result admits to it', async () => {
  const main = { steps: [post('w', { onError: 'continue' })], output: '{{ steps.w }}' };
  const result = await run(main, { handler: () => ({ status: 422, body: { error: 'email taken' } }) });
  expect(result.output).toEqual({
    error: { message: expect.stringContaining('email taken'), status: 422, outcome: 'failed' },
  });
  expect(result).toMatchObject({ status: 'succeeded', writeCount: 0, passedOver: [{ step: 'w', status: 422 }] });
});

describe('repeat', () => {
  const repeat = {
    until: '{{ steps.job.body.percent === 100 }}',
    percent: '{{ steps.job.body.percent }}',
    every: '1ms',
  };

  test('goes on until its condition holds, and reports its percent', async () => {
    const handler = () => ({ body: { percent: upstream.requests.length * 25 } });
    const { output, progress } = await run(
      { steps: [get('job', '/job', { repeat, title: 'Waiting' })], output: '{{ steps.job.body }}' },
      { handler },
    );
    expect(output).toEqual({ percent: 100 });
    expect(progress).toEqual([0, 25, 50, 75].map((percent) => ({ percent, message: 'Waiting' })));
  });

  test('gives up at its time limit', async () => {
    const { error } = await run(
      { steps: [get('job', '/job', { repeat: { ...repeat, timeout: '200ms' } })] },
      { handler: () => ({ body: { percent: 1 } }) },
    );
    expect(error.message).toBe('The condition to stop repeating did not hold within 200ms');
  });

  test('gives up also when its rounds only compute and never pause', async () => {
    const { error } = await run({ steps: [{ set: 1, repeat: { until: false, every: '0ms', timeout: '50ms' } }] });
    expect(error.message).toContain('did not hold within 50ms');
  });

  test('counts each round of a write', async () => {
    const handler = () => ({ body: { percent: upstream.requests.length * 50 } });
    expect((await run({ steps: [post('job', { repeat })] }, { handler })).writeCount).toBe(2);
  });
});

test.each([
  [1, 'small'],
  [50, '/big'],
  [500, 'nothing'],
])('switch on %i gives %s', async (n, expected) => {
  const cases = [
    { when: '{{ input.n < 10 }}', output: 'small' },
    { when: '{{ input.n < 100 }}', steps: [get('big')], output: '{{ steps.big.body.path }}' },
  ];
  const main = {
    input: { type: 'object', properties: { n: { type: 'number' } } },
    steps: [{ id: 's', switch: cases }],
    output: '{{ steps.s ?? "nothing" }}',
  };
  expect((await run(main, { input: { n }, handler: ({ path }) => ({ body: { path } }) })).output).toBe(expected);
});

describe('each', () => {
  const loop = (each, rest) => ({
    steps: [{ id: 'loop', each: { in: [1, 2, 3], ...each }, ...rest }],
    output: '{{ steps.loop }}',
  });
  const writing = { steps: [post('w', {}, { path: '/{{ item }}' })], output: '{{ index }}' };
  const refusingTwo = ({ path }) => ({ status: path === '/2' ? 400 : 200 });

  test('gives outputs in order, however its items end, and reports n of m', async () => {
    const last = gate();
    const handler = async ({ path }) => (path === '/3' ? last.open() : await last, { body: { path } });
    const each = { as: 'n', concurrency: 3, steps: [get('r', '/{{ n }}')], output: '{{ steps.r.body.path }}' };
    const { output, progress } = await run(loop(each, { title: 'Reading' }), { handler });
    expect(output).toEqual(['/1', '/2', '/3']);
    expect(progress.map(({ message }) => message)).toEqual([
      'Reading',
      'Reading: 1 of 3',
      'Reading: 2 of 3',
      'Reading: 3 of 3',
    ]);
  });

  test('stops at a failed item, and says what was written', async () => {
    const result = await run(loop(writing), { handler: refusingTwo });
    expect(paths()).toEqual(['/1', '/2']);
    expect(result).toMatchObject({
      status: 'failed',
      error: { step: 'loop/1/w' },
      writes: [{ step: 'loop/0/w', summary: 'POST /1 on api' }],
    });
  });

  test('with onError: continue, passes over each failed item by itself', async () => {
    const result = await run(loop(writing, { onError: 'continue' }), { handler: refusingTwo });
    expect(result).toMatchObject({ output: [0, { error: { status: 400 } }, 2], writeCount: 2, passedOverCount: 1 });
  });

  test('nests, with both items in sight', async () => {
    const inner = { id: 'inner', each: { in: ['a', 'b'], as: 'letter', output: '{{ letter }}{{ item }}' } };
    expect((await run(loop({ in: [1, 2], steps: [inner], output: '{{ steps.inner }}' }))).output).toEqual([
      ['a1', 'b1'],
      ['a2', 'b2'],
    ]);
  });

  test('with more steps in all than a run may take, is refused before its first item', async () => {
    const steps = [post('w'), ...Array.from({ length: 5 }, () => ({ set: 1 }))];
    const { error } = await run(loop({ in: '{{ Array(100000).fill(0) }}', steps }));
    expect([error.message, paths()]).toEqual(['A run can take at most 500000 steps', []]);
  });

  test('inside another, over a list that is the same each time, is refused before its first item', async () => {
    const within = (inner, list = '{{ steps.all }}') => ({ each: { in: list, steps: [inner] } });
    const all = { id: 'all', set: '{{ Array(80).fill(0) }}' };
    const { error } = await run({ steps: [all, within(within(within(post('w'))))] });
    expect([error.message, paths()]).toEqual(['A run can take at most 500000 steps', []]);
  });

  test.each([
    ['its list', { each: { in: '{{ index ? [] : steps.all }}' } }],
    ['its condition', { each: { in: '{{ steps.all }}' }, when: '{{ index === 0 }}' }],
    ['a step beside it', { each: { in: '{{ steps.some }}' } }],
  ])('inside another, is not judged by its first time where %s differs by item', async (_, inner) => {
    const steps = [{ id: 'some', set: '{{ index ? [] : steps.all }}' }, inner];
    const all = { id: 'all', set: '{{ Array(720).fill(0) }}' };
    expect((await run({ steps: [all, { each: { in: '{{ steps.all }}', steps } }] })).status).toBe('succeeded');
  });

  test('refuses what is no list, too long a list, and endless work', async () => {
    expect((await run(loop({ in: '{{ 5 }}' }))).error.message).toBe('"in" must give a list, but gave a number');
    const list = (length) => `{{ Array(${length}).fill(0) }}`;
    expect((await run(loop({ in: list(100_001) }))).error.message).toContain('at most 100000 items');
    const nested = {
      steps: [
        { id: 'all', set: list(1000) },
        { each: { in: '{{ steps.all }}', steps: [{ each: { in: '{{ index < 0 ? [] : steps.all }}' } }] } },
      ],
    };
    expect((await run(nested)).error.message).toBe('A run can take at most 500000 steps');
  });
});

test('calls and loops that are sure to take too many steps are not published, unless they wait or may be skipped', () => {
  const problemsWith = (step) => {
    const main = { description: 'd', steps: [{ each: { in: Array(1000).fill(0), steps: [step] } }] };
    const other = { description: 'd', steps: [{ each: { in: Array(500).fill(0) } }] };
    return compileFile({ workflows: { main, other } })
      .compiled.get('main')
      .problems.map(({ message }) => message);
  };
  const call = { call: { workflow: 'other' } };
  expect(problemsWith(call)).toEqual([expect.stringMatching(/at most 500000 steps, .* these take 502001$/)]);
  expect(problemsWith({ ...call, when: '{{ index === 0 }}' })).toEqual([]);
  expect(problemsWith({ ...call, repeat: { until: true } })).toEqual([]);
});

test('`steps` as a whole holds the earlier steps, and neither itself nor a later one that ended sooner', async () => {
  const steps = [get('a'), { id: 'all', set: '{{ steps }}' }, { id: 'later', set: 1 }];
  const { output } = await run({ steps, output: '{{ Object.keys(steps.all) }}' });
  expect(output).toEqual(['a']);
});

test.each([
  ['a list', (last) => [last, last], /comes to \d+ MB or more.*short of memory/],
  ['a text', (last) => last.repeat(100), /comes to \d+ MB or more.*short of memory/],
  ['all steps', () => '{{ steps }}', /comes to \d+ MB or more.*short of memory/],
  ['nesting', (last) => Array.from({ length: 50 }).reduce((inner) => [inner], last), /nested more than 500 levels/],
])('steps that each outgrow the last, by %s, end with a clear failure', async (_, grow, message) => {
  const chain = Array.from({ length: 60 }, (__, n) => ({ id: `s${n + 1}`, set: grow(`{{ steps.s${n} }}`) }));
  const { error } = await run({ steps: [{ id: 's0', set: 'x'.repeat(100_000) }, ...chain] });
  expect(error.message).toMatch(message);
});

test("a called workflow checks its arguments, applies its defaults and cannot see its caller's steps", async () => {
  const input = { type: 'object', properties: { n: { type: 'integer' }, unit: { type: 'string', default: 'kg' } } };
  const others = { inner: { input, output: '{{ input.n }} {{ input.unit }} {{ Object.keys(steps).length }}' } };
  const calling = (n) => ({
    steps: [
      { id: 'a', code: `return ${n}` },
      { id: 'c', call: { workflow: 'inner', input: { n: '{{ steps.a }}' } } },
    ],
    output: '{{ steps.c }}',
  });
  expect((await run(calling('2 + 3'), { others })).output).toBe('5 kg 0');
  expect((await run(calling('0.5'), { others })).error).toMatchObject({
    step: 'c',
    message: expect.stringContaining('inner was called wrongly'),
  });
});
