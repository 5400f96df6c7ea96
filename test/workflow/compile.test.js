import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { toPointer } from '../../src/core/problem.ts';
import { compileFile } from '../support/workflow.js';

const connections = { crm: { kind: 'http', baseUrl: 'http://crm.test' } };
const get = (id, path = '/x') => ({ id, http: { connection: 'crm', path } });
const post = (id) => ({ id, http: { connection: 'crm', method: 'POST', path: '/x' } });

function compile(main, others = {}) {
  const described = Object.entries({ main, ...others }).map(([name, source]) => [
    name,
    { description: 'd', steps: [], ...source },
  ]);
  return compileFile({ connections, workflows: Object.fromEntries(described) }).compiled.get('main');
}

const errorsOf = (...args) =>
  compile(...args)
    .problems.filter(({ severity }) => severity === 'error')
    .map(({ path, message }) => `${toPointer(path)} ${message}`);

describe('mistakes are refused, at their place', () => {
  const input = { type: 'object', properties: { nip: { type: 'string' } }, required: ['nip'] };
  test.each([
    [{ input, output: '{{ input.nap }}' }, '/output input.nap is not a declared argument (arguments: nip)'],
    [{ output: { a: ['{{ steps.none.body }}'] } }, '/output/a/0 No earlier step has the id "none"'],
    [{ steps: [get('a', '/{{ steps.b.body }}'), get('b')] }, '/steps/0/http/path No earlier step has the id "b"'],
    [{ steps: [{ ...get('a'), after: ['z'] }] }, '/steps/0/after/0 No earlier step has the id "z"'],
    [{ steps: [get('a'), get('a')] }, '/steps/1/id An earlier step has the id "a" too'],
    [{ steps: [{ each: { in: [1], steps: [get('inner')] } }], output: '{{ steps.inner }}' }, '/output No earlier step'],
    [{ output: '{{ item }}' }, '/output "item" is not defined'],
    [{ output: '{{ caller.token }}' }, '/output caller.token does not exist'],
    [{ steps: [{ set: 1, when: 'input.nip > 1' }] }, '/steps/0/when A condition is true, false or one expression'],
    [{ steps: [{ set: 1, fail: 'no' }] }, '/steps/0/fail A step does one thing'],
    [{ steps: [{ id: 'a' }] }, '/steps/0 A step needs one of these keys'],
    [{ steps: [{ set: 1, onErorr: 'continue' }] }, '/steps/0/onErorr'],
    [{ steps: [{ wait: 'soon' }] }, '/steps/0/wait Write a duration'],
    [
      { steps: [{ todo: 'map the fields' }] },
      '/steps/0/todo This gap must be filled before publishing: map the fields',
    ],
    [{ steps: [{ http: { connection: 'erp' } }] }, '/steps/0/http/connection No connection is named "erp"'],
    [{ steps: [{ switch: [{ output: 1 }, { output: 2 }] }] }, '/steps/0/switch/0 Only the last case'],
    [{ steps: [{ effect: 'read', each: { in: [1], steps: [post('w')] } }] }, '/steps/0/effect This step holds a write'],
    [
      { steps: [{ effect: 'write', each: { in: [1], steps: [get('r')] } }] },
      '/steps/0/effect This step holds no write',
    ],
    [{ steps: [{ call: { workflow: 'gone' } }] }, '/steps/0/call/workflow No published workflow is named "gone"'],
    [
      { steps: [{ call: { workflow: 'main' } }] },
      '/steps/0/call/workflow Workflows cannot call in a circle: main → main',
    ],
    [{ steps: [{ call: { workflow: 'find' } }] }, '/steps/0/call/input find needs the argument "nip"'],
    [
      { steps: [{ call: { workflow: 'find', input: { nip: '1', x: 1 } } }] },
      '/steps/0/call/input/x find has no argument "x"',
    ],
    [{ approval: { notify: 'write' } }, '/approval/notify write runs with no one watching'],
    [{ kind: 'prompt', steps: [post('w')], output: 'text' }, '/kind A prompt only reads'],
    [{ steps: Array.from({ length: 1001 }, () => ({ set: 1 })) }, '/steps A workflow can have at most 1000 steps'],
    [
      { steps: Array(3).fill({ each: { in: [1], steps: Array(998).fill({ set: 1 }) } }) },
      '/steps/0/each/steps A workflow can have at most 1000 steps',
    ],
    [{ kind: 'prompt', inputAsWritten: true, output: 'text' }, '/inputAsWritten `inputAsWritten` is only for'],
  ])('%#: $1', (source, expected) => {
    expect(errorsOf(source, { find: { input }, write: { steps: [post('w')] } })).toEqual([
      expect.stringContaining(expected),
    ]);
  });

  test('a field inside an argument is declared too, unless the schema leaves its fields open', () => {
    const address = { type: 'object', properties: { city: { type: 'string' } } };
    const properties = {
      home: address,
      stops: { type: 'array', items: address },
      free: { type: 'object' },
      open: { ...address, additionalProperties: true },
      either: { anyOf: [address, { type: 'string' }] },
    };
    const errorsAt = (path) => errorsOf({ input: { type: 'object', properties }, output: `{{ input.${path} }}` });
    expect(['home?.ctiy', 'stops[0].ctiy'].flatMap(errorsAt)).toEqual([
      '/output input.home.ctiy is not declared (fields: city)',
      '/output input.stops.0.ctiy is not declared (fields: city)',
    ]);
    const fine = ['home.city.length', 'stops.length', 'stops[0].city', 'free.any', 'open.any', 'either.length'];
    expect(fine.flatMap(errorsAt)).toEqual([]);
  });

  test('nesting and calls past their limits', () => {
    const nested = (depth) => (depth === 0 ? [] : [{ each: { in: [1], steps: nested(depth - 1) } }]);
    expect(errorsOf({ steps: nested(16) })).toEqual([]);
    expect(errorsOf({ steps: nested(17) })).toEqual([expect.stringContaining('nest at most 16 deep')]);

    const calling = (name) => ({ steps: [{ call: { workflow: name } }] });
    const chain = (length) =>
      Object.fromEntries(Array.from({ length }, (_, n) => [`w${n}`, n + 1 < length ? calling(`w${n + 1}`) : {}]));
    expect(errorsOf(calling('w0'), chain(16))).toEqual([]);
    expect(errorsOf(calling('w0'), chain(17))).toEqual([expect.stringContaining('at most 16 workflows deep')]);
  });

  test('any JSON as steps gives problems or a workflow, and never throws', () => {
    const kinds = [
      'http',
      'call',
      'set',
      'code',
      'switch',
      'each',
      'wait',
      'approve',
      'ask',
      'fail',
      'id',
      'when',
      'repeat',
      'after',
    ];
    const step = fc.dictionary(fc.constantFrom(...kinds), fc.jsonValue({ maxDepth: 2 }), { maxKeys: 3 });
    const property = fc.property(fc.array(step, { maxLength: 3 }), (steps) => {
      const { workflow, problems } = compile({ steps });
      return (workflow === undefined) === problems.some(({ severity }) => severity === 'error');
    });
    fc.assert(property, { seed: 1, numRuns: 300 });
  });
});

describe('order', () => {
  const afterOf = (steps, others) => compile({ steps }, others).workflow.steps.map(({ after }) => after);

  test('a read follows only the steps that it names', () => {
    const steps = [get('a'), get('b'), get('c', '/{{ steps.a.body }}'), { ...get('d'), after: ['b'] }];
    expect(afterOf(steps)).toEqual([[], [], [0], [1]]);
  });

  test.each([
    post('w'),
    { fail: 'no' },
    { wait: '1s' },
    { approve: {} },
    { ...get('w'), repeat: { until: true } },
    { ...get('w'), effect: 'write' },
    { call: { workflow: 'writer' } },
    { switch: [{ steps: [{ wait: '1s' }] }] },
  ])('%j keeps its place', (step) => {
    expect(afterOf([get('a'), get('b'), step, get('c')], { writer: { steps: [post('w')] } })).toEqual([
      [],
      [],
      [0, 1],
      [2],
    ]);
  });

  test('a step follows what the steps inside it name, and all earlier steps if it names them by a computed key', () => {
    const loop = { each: { in: [1], steps: [get('inner', '/{{ steps.b.body }}')] } };
    expect(afterOf([get('a'), get('b'), loop, { set: '{{ steps["a" + ""] }}' }])).toEqual([[], [], [1], [0, 1]]);
  });
});

test('a workflow takes the strictest effect and consent among those that it calls', () => {
  const others = {
    read: { steps: [get('a')] },
    free: { confirm: 'none', steps: [post('a')] },
    guarded: { confirm: 'approver', steps: [post('a')] },
  };
  const calling = (workflow, confirm) => compile({ confirm, steps: [{ call: { workflow } }] }, others).workflow;
  expect(calling('read')).toMatchObject({ confirm: 'none', writes: [], long: false });
  expect(calling('free')).toMatchObject({ confirm: 'caller', writes: ['POST /x on crm'], long: true });
  expect(calling('free', 'none').confirm).toBe('none');
  expect(calling('guarded', 'none').confirm).toBe('approver');
  expect([...calling('read').connections]).toEqual(['crm']);
});
