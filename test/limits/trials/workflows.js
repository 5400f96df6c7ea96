import { APPLIED, list, named, workflow } from '../shapes.js';

const checkAll = (rig, workflows) => rig.check({ toolspan: 1, workflows });
/** An attempt that checks the workflow that `build(size)` gives. */
const checking = (build) => (rig, size) => checkAll(rig, { a: workflow(build(size)) });
const wrap = (times, core, layer) => list(times, Number).reduce(layer, core);
const objectOf = (properties) => ({ type: 'object', properties });

export const workflows = [
  {
    row: 'Steps',
    under: [1000, APPLIED],
    over: [100_000, /at most 1,?000 steps/],
    attempt: checking((size) => ({ steps: list(size, (set) => ({ set })) })),
  },
  {
    row: 'Steps',
    part: 'by YAML aliases',
    slow: true,
    under: [30, APPLIED],
    over: [900, /at most 1,?000 steps/],
    attempt(rig, size) {
      const steps = `[&a { each: { in: [1], steps: [${list(size, () => '{set: 1}')}] } }${', *a'.repeat(size - 1)}]`;
      return rig.check(`toolspan: 1\nworkflows:\n  a: { description: d, steps: ${steps} }`);
    },
  },
  {
    row: 'Nesting of `switch`',
    under: [16, APPLIED],
    over: [40, /nest at most 16 deep/],
    attempt: checking((size) => ({ steps: wrap(size, [], (steps) => [{ each: { in: [1], steps } }]) })),
  },
  {
    row: 'Nesting of `switch`',
    part: 'calls',
    under: [16, APPLIED],
    over: [1000, /at most 16 workflows deep/],
    attempt: (rig, size) =>
      checkAll(
        rig,
        named(size, 'w', (n) => workflow({ steps: n ? [{ call: { workflow: `w${n - 1}` } }] : [] })),
      ),
  },
  {
    row: 'Schemas in one `input`',
    under: [4990, APPLIED],
    over: [14_000, /^400 .*limit is 5,?000/],
    attempt: checking((size) => ({ kind: 'internal', input: objectOf(named(size, 'p', () => ({ type: 'string' }))) })),
  },
  {
    row: 'Schemas in one `input`',
    part: 'nesting',
    under: [62, APPLIED],
    over: [120, /^400 .*64/],
    attempt: checking((size) => ({
      kind: 'internal',
      input: objectOf({ a: wrap(size, { type: 'string' }, (items) => ({ type: 'array', items })) }),
    })),
  },
  {
    row: 'Schemas as written',
    under: [14_990, APPLIED],
    over: [100_000, /^400 .*at most 15,?000 schemas/],
    attempt: checking((size) => ({ input: { type: 'object', allOf: list(size, () => ({ type: 'object' })) } })),
  },
  {
    row: 'Problems reported',
    under: [100, /^100 problems$/],
    over: [1000, /^10[01] problems$/],
    async attempt(rig, count) {
      const steps = list(count, () => ({ set: '{{ steps.missing }}' }));
      const { whole, ms } = await checkAll(rig, { a: workflow({ steps }) });
      return { text: `${JSON.parse(whole).problems.length} problems`, ms };
    },
  },
  {
    row: 'Nesting in a template',
    under: [100, APPLIED],
    over: [124, /^400 .*100/],
    attempt: checking((size) => ({ output: wrap(size, '{{ 1 }}', (inner) => [inner]) })),
  },
  {
    row: 'Nesting in a template',
    part: 'one expression',
    under: [90, APPLIED],
    over: [1_000_000, /^400 /],
    attempt: checking((size) => ({ output: `{{ ${'['.repeat(size)}${']'.repeat(size)} }}` })),
  },
  {
    row: 'Attempts of a step',
    under: [20, APPLIED],
    over: [1e9, /^400 .*20/],
    attempt: checking((attempts) => ({ steps: [{ set: 1, retry: { attempts } }] })),
  },
  {
    row: 'Attempts of a step',
    part: 'items at a time',
    under: [64, APPLIED],
    over: [1e9, /^400 .*64/],
    attempt: checking((concurrency) => ({ steps: [{ each: { in: [1], concurrency, steps: [] } }] })),
  },
  {
    row: 'Saved tests',
    under: [50, APPLIED],
    over: [50_000, /^400 .*50/],
    attempt: checking((size) => ({ output: 1, tests: list(size, (n) => ({ name: `Test ${n}`, output: 1 })) })),
  },
];
