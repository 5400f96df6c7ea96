import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { compileWorkflow } from '../../src/workflow/compile.ts';
import { layOut } from '../../ui/src/canvas/layout.ts';
import { readOutline } from '../../ui/src/canvas/outline.ts';
import { traceOf } from '../../ui/src/canvas/run-trace.ts';
import { stepStates } from '../../ui/src/canvas/step-states.ts';
import { allSteps, cardAt } from '../../ui/src/canvas/step-tree.ts';
import { valueAt } from '../../ui/src/data/path.ts';
import { previewOf } from '../../ui/src/data/preview.ts';
import { columnsOf } from '../../ui/src/data/records.ts';
import { partsRead, scopeAt } from '../../ui/src/editor/expression/scope.ts';

function boxesOf(source) {
  const { outline } = compileWorkflow({ name: 'drawn', version: 0, source }, { connection() {}, workflow() {} });
  return layOut(source, readOutline(source, outline)).boxes;
}

describe('the layout', () => {
  test('puts steps that run at the same time side by side, and any other below', () => {
    const reads = (id, other) => ({ id, set: `{{ steps.${other} }}` });
    const source = {
      steps: [
        { id: 'a', set: 1 },
        reads('b', 'a'),
        reads('c', 'a'),
        reads('d', 'b'),
        { id: 'e', wait: '1s' },
        { id: 'f', set: 1 },
      ],
    };
    const rows = new Map();
    for (const { at, y } of boxesOf(source).filter(({ type }) => type === 'card')) {
      rows.set(y, [...(rows.get(y) ?? []), valueAt(source, at)?.id ?? at[0]]);
    }
    expect([...rows.values()]).toEqual([['input'], ['a'], ['b', 'c'], ['d'], ['e'], ['f'], ['output']]);
  });

  test.each([
    [5, 1],
    [50, 10],
  ])('puts at most 5 of %i steps side by side', (length, rowCount) => {
    const boxes = boxesOf({ steps: Array.from({ length }, () => ({ set: 1 })) });
    const tops = boxes.filter(({ type, at }) => type === 'card' && at[0] === 'steps').map(({ y }) => y);
    expect([...new Set(tops)].map((top) => tops.filter((y) => y === top).length)).toEqual(Array(rowCount).fill(5));
  });

  test('draws each step once, with nothing on top of anything else, however they nest', () => {
    const { steps } = fc.letrec((tie) => ({
      steps: fc.array(tie('step'), { maxLength: 4 }),
      step: fc.oneof(
        { maxDepth: 3 },
        fc.constantFrom({ set: 1 }, { wait: '1s' }),
        fc.record({ each: fc.record({ in: fc.constant([]), steps: tie('steps') }) }),
        fc.record({ switch: fc.array(fc.record({ when: fc.constant(true), steps: tie('steps') }), { maxLength: 3 }) }),
      ),
    }));
    const overlap = (a, b) =>
      a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
    const property = fc.property(fc.record({ steps }), (source) => {
      const boxes = boxesOf(source).filter(({ type }) => type !== 'frame');
      const cards = boxes.filter(({ type }) => type === 'card').map(({ at }) => at);
      expect(cards).toEqual([['input'], ...allSteps(source).map(({ at }) => at), ['output']]);
      expect(boxes.some((box, index) => boxes.slice(0, index).some((other) => overlap(box, other)))).toBe(false);
    });
    fc.assert(property, { seed: 5, numRuns: 40 });
  });
});

test('a problem belongs to the innermost step that holds its place', () => {
  const inner = ['steps', 0, 'switch', 1, 'steps', 0];
  const source = { steps: [{ switch: [{}, { steps: [{ set: { steps: [1] } }] }] }] };
  expect(cardAt(source, [...inner, 'set', 'steps', 0])).toEqual(inner);
  expect(cardAt(source, inner.with(-1, 7))).toEqual(['steps', 0]);
  expect(cardAt(source, ['steps', 0, 'switch', 1, 'output'])).toEqual(['steps', 0]);
  expect(cardAt(source, ['steps'])).toEqual(['input']);
});

describe('a view of data', () => {
  test.each([40, 4000])('has at most 40 columns for %i fields', (length) => {
    const names = Array.from({ length }, (_, index) => `field_${index}`);
    expect(columnsOf(names.map((name) => ({ [name]: 1 })))).toEqual(names.slice(0, 40));
  });

  test('shows at most 200 characters of a text', () => {
    expect(previewOf('x'.repeat(200))).toBe('x'.repeat(200));
    expect(previewOf('x'.repeat(1_000_000))).toBe(`${'x'.repeat(200)}…`);
  });
});

test('a run alone gives the shape of its workflow, with the case that it took', () => {
  const inCase = ['steps', 0, 'switch', 1, 'steps', 0];
  const steps = [
    { workflow: 'own', key: 'route', id: 'route', kind: 'switch', at: ['steps', 0] },
    { workflow: 'own', key: 'route/1/#1', id: '#1', kind: 'call', at: inCase },
    { workflow: 'called', key: 'route/1/#1/lookup', id: 'lookup', kind: 'http', at: ['steps', 1] },
  ];
  expect(allSteps(traceOf({ workflow: 'own', steps }).source)).toMatchObject([
    { at: ['steps', 0], step: { id: 'route' } },
    { at: inCase, step: { call: '' } },
  ]);
});

describe("a test's data", () => {
  const view = (id, index, output) => ({ id, at: ['steps', index], kind: 'set', status: 'succeeded', output });

  test('stays with a step that is moved or renamed', () => {
    const source = {
      steps: [
        { id: 'renamed', set: 1 },
        { id: 'added', set: 1 },
        { id: 'b', set: 1 },
      ],
    };
    const states = stepStates(source, [view('a', 0, 'A'), view('b', 1, 'B')]);
    expect([...states].map(([pointer, { shown }]) => [pointer, shown.output])).toEqual([
      ['/steps/0', 'A'],
      ['/steps/2', 'B'],
    ]);
  });

  test('is offered to an expression as far as that place can see it', () => {
    const loop = { in: '{{ steps.list }}', as: 'deal', steps: [{ id: 'inner', set: 1 }] };
    const source = {
      input: { properties: { limit: { default: 5 } } },
      steps: [
        { id: 'list', set: 1 },
        { id: 'loop', each: loop },
      ],
    };
    const samples = { input: {}, states: stepStates(source, [view('list', 0, [{ id: 7 }])]) };
    const seen = (path) => scopeAt(source, path, samples);
    expect(seen(['steps', 0, 'set'])).toEqual({ input: { limit: 5 }, steps: {} });
    expect(seen(['steps', 1, 'each', 'steps', 0, 'set'])).toMatchObject({ deal: { id: 7 }, index: 0 });
    expect(Object.keys(seen(['steps', 1, 'each', 'output']).steps)).toEqual(['list', 'inner']);
    expect(Object.keys(seen(['output']).steps)).toEqual(['list', 'loop']);
  });

  test('goes to the bridge only as far as an expression reads it', () => {
    const scope = { input: {}, steps: { a: { status: 200, body: ['large'] }, b: 1 } };
    expect(partsRead(scope, [['steps', 'a', 'status'], ['caller']])).toEqual({
      input: {},
      steps: { a: { status: 200 } },
    });
  });
});
