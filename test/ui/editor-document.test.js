import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { allSteps } from '../../ui/src/canvas/step-tree.ts';
import { isEqual, valueAt, withValue } from '../../ui/src/data/path.ts';
import { record, redo, startHistory, undo } from '../../ui/src/editor/document/history.ts';
import { inferSchema } from '../../ui/src/editor/document/infer-schema.ts';
import { merge } from '../../ui/src/editor/document/merge.ts';
import { isTicked, toggleTick } from '../../ui/src/editor/document/output-ticks.ts';
import { codeIn, renameIn } from '../../ui/src/editor/document/references.ts';
import { renameArgument, renameStep } from '../../ui/src/editor/document/renames.ts';
import { moveStep, pasteStep } from '../../ui/src/editor/document/step-edits.ts';
import { checkValue } from '../../src/workflow/schema/validator.ts';

const SEEDED = { seed: 5, numRuns: 200 };
const json = fc.jsonValue({ maxDepth: 3 }).map((value) => JSON.parse(JSON.stringify(value)));
const ids = (source) => allSteps(source).map(({ step }) => step.id);
const steps = (...names) => ({ steps: names.map((id) => ({ id, set: id })) });

function placesIn(value, path = []) {
  if (typeof value !== 'object' || value === null) return [path];
  const keys = Array.isArray(value) ? [...value.keys()] : Object.keys(value);
  return [path, ...keys.flatMap((key) => placesIn(value[key], [...path, key]))];
}

describe('an edit by path', () => {
  test('changes that place, leaves the original alone, and is undone by putting the old value back', () => {
    const property = fc.property(json, json, fc.nat(), (document, value, choice) => {
      const before = JSON.stringify(document);
      const places = placesIn(document);
      const path = places[choice % places.length];
      const edited = withValue(document, path, value);
      expect(valueAt(edited, path)).toEqual(value);
      expect(JSON.stringify(document)).toBe(before);
      expect(JSON.stringify(withValue(edited, path, valueAt(document, path)))).toBe(before);
    });
    fc.assert(property, SEEDED);
  });

  test('takes __proto__ and constructor as plain keys', () => {
    expect(JSON.stringify(withValue({}, ['__proto__', 'a'], 1))).toBe('{"__proto__":{"a":1}}');
    expect(valueAt({}, ['constructor'])).toBeUndefined();
  });
});

describe('undo', () => {
  const type = (history, key, text, time) => record(history, withValue(history.present, [key], text), time);

  test('takes back a stretch of typing at once, but stops at a pause and at another field', () => {
    let history = startHistory({});
    for (const edit of [
      ['a', 'x', 0],
      ['a', 'xy', 100],
      ['a', 'xyz', 5000],
      ['b', 'q', 5100],
    ])
      history = type(history, ...edit);
    expect(history.past).toEqual([{}, { a: 'xy' }, { a: 'xyz' }]);
    expect(redo(undo(undo(history))).present).toEqual({ a: 'xyz' });
  });

  test.each([200, 1000])('goes back at most 200 of %i steps', (count) => {
    let history = startHistory({ n: 0 });
    for (let n = 1; n <= count; n++) history = record(history, { n }, n);
    for (let n = 1; n <= count; n++) history = undo(history);
    expect(history.present).toEqual({ n: count - 200 });
  });

  test('forgets what was undone once something else is edited', () => {
    const history = type(undo(type(startHistory({}), 'a', 'x', 0)), 'b', 'y', 10);
    expect(redo(history).present).toEqual({ b: 'y' });
  });
});

describe('renaming a step', () => {
  const renaming = { variable: 'steps', from: 'a', to: 'b' };

  test.each([
    ['{{ steps.a.x }} and steps.a and {{ steps.ab }}', '{{ steps.b.x }} and steps.a and {{ steps.ab }}'],
    [`{{ steps['a'] + steps?.a }}`, '{{ steps.b + steps?.b }}'],
    ['{{ "steps.a }}" + `${steps.a}` }}', '{{ "steps.a }}" + `${steps.b}` }}'],
    ['{{ input.steps.a + list.map(steps => steps.a) }}', '{{ input.steps.a + list.map(steps => steps.a) }}'],
    ['{{ oops( }} {{ steps.a }}', '{{ oops( }} {{ steps.b }}'],
  ])('rewrites only real references in %s', (text, expected) => {
    expect(renameIn(text, renaming)).toBe(expected);
  });

  test('follows destructuring in code, and brackets an id that is no identifier', () => {
    expect(renameIn('const { a } = steps; return a + steps.a;', { ...renaming, to: 'b-1' }, codeIn)).toBe(
      'const { "b-1": a } = steps; return a + steps["b-1"];',
    );
  });

  test('reaches repeat, after, code and the output, but not a namesake in another case', () => {
    const polling = (id) => ({ id, set: 1, repeat: { until: `{{ steps.${id} }}` } });
    const branch = (id) => ({
      steps: [polling(id), { after: [id], code: `return steps.${id}` }],
      output: `{{ steps.${id} }}`,
    });
    const source = (first) => ({ later: 'kept', steps: [{ switch: [branch(first), branch('a')] }] });
    expect(renameStep(source('a'), ['steps', 0, 'switch', 0, 'steps', 0], 'b')).toEqual(source('b'));
  });

  test("keeps a saved test's replies with it, and with the steps inside it", () => {
    const source = {
      steps: [{ id: 'a', call: {} }, { each: { steps: [{ id: 'a', call: {} }] } }],
      tests: [{ steps: { 'a/inner/a': 1, '#2/0/a': 2, '#2/1/a/inner': 3 } }, { name: 'No replies' }],
    };
    const keysAfter = (...at) => Object.keys(renameStep(source, ['steps', ...at], 'b').tests[0].steps);
    expect(keysAfter(0)).toEqual(['b/inner/a', '#2/0/a', '#2/1/a/inner']);
    expect(keysAfter(1)).toEqual(['a/inner/a', 'b/0/a', 'b/1/a/inner']);
    expect(keysAfter(1, 'each', 'steps', 0)).toEqual(['a/inner/a', '#2/0/b', '#2/1/b/inner']);
  });
});

test("renaming an argument reaches expressions, a resource's address, its suggestions and saved tests", () => {
  const source = (name) => ({
    input: { properties: { [name]: {}, idle: {} }, required: [name] },
    uri: `crm://id/{idle}/{+${name}}`,
    complete: { [name]: ['7'] },
    steps: [{ set: `{{ input.${name} }}` }],
    tests: [{ input: { [name]: '7', idle: 'id' } }],
  });
  expect(renameArgument(source('id'), 'id', 'key')).toEqual(source('key'));
});

describe('moving and copying steps', () => {
  const nested = {
    steps: [
      ...steps('a').steps,
      { id: 'loop', each: { in: [], ...steps('b', 'c') } },
      { id: 'choice', switch: [steps('d'), {}] },
    ],
  };

  test('a move from any place to any other keeps every step, and says where the moved one is', () => {
    const slots = [[], ['steps', 1, 'each'], ['steps', 2, 'switch', 0], ['steps', 2, 'switch', 1]].flatMap((block) =>
      Array.from({ length: (valueAt(nested, block).steps?.length ?? 0) + 1 }, (_, index) => [...block, 'steps', index]),
    );
    for (const { at, step } of allSteps(nested)) {
      for (const slot of slots) {
        const moved = moveStep(nested, at, slot);
        expect(ids(moved.source).toSorted()).toEqual(ids(nested).toSorted());
        expect(valueAt(moved.source, moved.at)).toBe(step);
      }
    }
  });

  test('a copy gets free ids, and its inner steps read each other', () => {
    const loop = { id: 'loop', each: { in: '{{ steps.a }}', ...steps('b'), output: '{{ steps.b }}' } };
    const pasted = pasteStep({ steps: [...steps('a').steps, loop] }, ['steps', 2], loop);
    expect(pasted.steps[2]).toEqual({
      id: 'loop_2',
      each: { in: '{{ steps.a }}', steps: [{ id: 'b_2', set: 'b' }], output: '{{ steps.b_2 }}' },
    });
  });
});

describe('merging two edits of a draft', () => {
  function mergeAll(base, mine, theirs) {
    const conflicts = [];
    const merged = merge(base, mine, theirs, (conflict) => (conflicts.push(conflict), conflict.mine));
    return { merged, conflicts };
  }

  test('gives the one side that changed', () => {
    const property = fc.property(json, json, (base, edited) =>
      [mergeAll(base, edited, base), mergeAll(base, base, edited), mergeAll(base, edited, edited)].every(
        ({ merged, conflicts }) => isEqual(merged, edited) && conflicts.length === 0,
      ),
    );
    fc.assert(property, SEEDED);
  });

  test('keeps every step that either side added, once, and none that either removed', () => {
    const base = ['a', 'b', 'c', 'd'];
    const side = (added) => fc.shuffledSubarray([...base, ...added]);
    const property = fc.property(side(['m', 'n']), side(['t', 'u']), (mine, theirs) => {
      const { merged, conflicts } = mergeAll(steps(...base), steps(...mine), steps(...theirs));
      fc.pre(conflicts.length === 0);
      const kept = (id) => !base.includes(id) || (mine.includes(id) && theirs.includes(id));
      expect(ids(merged).toSorted()).toEqual([...new Set([...mine, ...theirs])].filter(kept).toSorted());
    });
    fc.assert(property, SEEDED);
  });

  test('follows a step that the other side moved', () => {
    const mine = withValue(steps('a', 'm', 'b'), ['steps', 2, 'set'], 'mine');
    const theirs = withValue(steps('t', 'a', 'b'), ['steps', 2, 'title'], 'Theirs');
    expect(mergeAll(steps('a', 'b'), mine, theirs)).toEqual({
      merged: { steps: [...steps('t', 'a', 'm').steps, { id: 'b', set: 'mine', title: 'Theirs' }] },
      conflicts: [],
    });
  });

  test.each([
    ['one field changed twice', { title: 'x' }, { title: 'm' }, { title: 't' }, ['title']],
    ['an edited step that was removed', steps('a'), { steps: [{ id: 'a', set: 1 }] }, steps(), ['steps', 'a']],
    ['two different orders', steps('a', 'b', 'c'), steps('b', 'a', 'c'), steps('a', 'c', 'b'), ['steps']],
    ['a step without an id changed twice', ...['x', 'm', 't'].map((fail) => ({ steps: [{ fail }] })), ['steps']],
  ])('asks about %s', (_name, base, mine, theirs, path) => {
    expect(mergeAll(base, mine, theirs).conflicts.map((conflict) => conflict.path)).toEqual([path]);
  });
});

describe('ticking fields', () => {
  const body = ['steps', 'deals', 'body'];

  test('returns a value by its name, and fields of an item for the whole list', () => {
    const paths = [
      [...body, 'total'],
      [...body, 'items', 0, 'id'],
      [...body, 'items', 0, 'owner', 'name'],
    ];
    const output = paths.reduce(toggleTick, '{{ steps.deals.body }}');
    expect(output).toEqual({
      total: '{{ steps.deals.body.total }}',
      deals: '{{ pick(steps.deals.body.items, "id", "owner.name") }}',
    });
    expect(isTicked(output, [...body, 'items', 3, 'id'])).toBe(true);
    expect(isTicked(output, [...body, 'items', 0, 'title'])).toBe(false);
    expect(paths.reduce(toggleTick, output)).toEqual({});
  });

  test('never overwrites a field of the same name', () => {
    expect(toggleTick({ id: 'mine' }, [...body, 'id'])).toEqual({ id: 'mine', id_2: '{{ steps.deals.body.id }}' });
  });
});

describe('an inferred schema', () => {
  test('admits the result that it came from', () => {
    const property = fc.property(json, (value) => checkValue(inferSchema([value]), value) === undefined);
    fc.assert(property, { ...SEEDED, numRuns: 60 });
  });

  test('joins what the items of a list show', () => {
    expect(
      inferSchema([
        [
          { a: 1, c: null },
          { a: null, b: 'x' },
        ],
      ]).items,
    ).toEqual({
      type: 'object',
      properties: { a: { type: ['number', 'null'] }, b: { type: 'string' }, c: {} },
    });
  });
});
