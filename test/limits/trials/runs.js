import { postMcp } from '../../support/mcp.js';
import { get, KB, list, MB, message, SUCCEEDED, workflow } from '../shapes.js';

const loop = (items, steps) => ({ each: { in: items, steps } });
const zeros = (count) => list(count, () => 0);

/** Sums up what the log keeps of the run that `answer` gives. */
async function logged(rig, answer) {
  const { steps } = JSON.parse((await rig.get(`/api/v1/runs/${JSON.parse(answer.whole).id}`)).whole);
  const count = (isCounted) => steps.filter(isCounted).length;
  const text = `${steps.length} kept, ${count(({ cut }) => cut)} cut, ${count(({ status }) => status === 'failed')} failed`;
  return { text, ms: answer.ms };
}

/** Steps that each read `size` bytes. */
function reading(rig, count, size) {
  rig.answer = () => (rig.passLimit(), { body: 'x'.repeat(size), headers: { 'content-type': 'text/plain' } });
  return { steps: list(count, (n) => ({ ...get(), id: `read${n}` })) };
}
const loggedCall = async (rig, rest) => logged(rig, await rig.run(rest));
const loggedTest = async (rig, rest) =>
  logged(rig, await rig.post('/api/v1/workflows/a/tests', { source: workflow(rest) }));

export const runs = [
  {
    row: 'Items of one `each`',
    under: [100_000, SUCCEEDED],
    over: [1_900_000, /at most 100,?000 items/],
    attempt: (rig, size) =>
      rig.run({ steps: [loop('{{ input.items }}', [{ set: '{{ item }}' }])] }, { items: zeros(size) }),
  },
  {
    row: 'Steps between two waits',
    part: 'lists that come as it runs',
    slow: true,
    under: [499, SUCCEEDED],
    over: [100_000, /at most 500,?000 steps/],
    attempt(rig, rounds) {
      // Each round takes 1,000 steps, and begins by asking the stand-in for its list.
      rig.answer = () => (rig.passLimit(), { body: zeros(998) });
      const round = [get(), loop('{{ steps.got.body }}', [{ set: 0 }])];
      return rig.run({ steps: [loop('{{ input.outer }}', round)] }, { outer: zeros(rounds) });
    },
  },
  {
    row: 'Steps between two waits',
    part: 'one list in two loops',
    slow: true,
    under: [706, SUCCEEDED],
    over: [100_000, /at most 500,?000 steps/],
    attempt: (rig, size) =>
      rig.run({ steps: [loop('{{ input.items }}', [loop('{{ input.items }}', [])])] }, { items: zeros(size) }),
  },
  {
    row: 'Steps between two waits',
    part: 'calls',
    slow: true,
    under: [555, /^200 /],
    over: [1000, /^400 .*at most 500,?000 steps/],
    attempt(rig, count) {
      const a = workflow({ steps: list(count, () => ({ call: { workflow: 'b' } })) });
      return rig.check({ toolspan: 1, workflows: { a, b: workflow({ steps: list(899, (set) => ({ set })) }) } });
    },
  },
  {
    row: 'Nesting of what',
    under: [500, SUCCEEDED],
    over: [5000, /"failed".*nested more than 500/],
    attempt(rig, depth) {
      const inLists = (core) => zeros(50).reduce((inner) => [inner], core);
      const wrap = (n) => ({ id: `s${n + 1}`, set: inLists(`{{ steps.s${n} }}`) });
      const count = depth / 50;
      return rig.run({ steps: [{ id: 's0', set: 0 }, ...list(count, wrap)], output: `{{ steps.s${count} }}` });
    },
  },
  {
    row: 'One `wait`',
    under: ['365d', /^200 /],
    over: ['100000d', /^400 .*at most 365/],
    attempt: (rig, wait) => rig.check({ toolspan: 1, workflows: { a: workflow({ steps: [{ wait }] }) } }),
  },
  {
    row: 'A `Retry-After`',
    slow: true,
    under: [119, SUCCEEDED],
    over: [86_400, /"failed".*try again in/],
    attempt(rig, seconds) {
      const isFirst = () => rig.upstream.requests.length === 1;
      rig.answer = () => (isFirst() ? { status: 429, headers: { 'retry-after': seconds } } : {});
      return rig.run({ steps: [get()] });
    },
  },
  {
    row: 'A result for a model',
    under: [30_000, /^whole$/],
    over: [8 * MB, /^cut$/],
    async attempt(rig, size) {
      const name = await rig.publish({ ...reading(rig, 1, size), output: '{{ steps.read0.body }}' });
      const { whole, ms } = await rig.rpc(message('tools/call', { name }));
      const { result, _run } = JSON.parse(whole).result.structuredContent;
      return { text: result.length === size ? 'whole' : _run && whole.length < 200_000 ? 'cut' : whole, ms };
    },
  },
  {
    row: 'The text of a dialog',
    under: [19_900, /elicitation\/create/],
    over: [MB, /^(?!.*elicitation\/create).*awaiting_input/s],
    async attempt(rig, size) {
      const name = await rig.publish({ steps: [{ ask: { message: '{{ input.text }}', schema: { type: 'string' } } }] });
      const params = { name, arguments: { text: 'x'.repeat(size) } };
      const sentAt = performance.now();
      const { text } = await postMcp(rig.bridge, 'tools/call', params, { capabilities: { elicitation: {} } });
      return { text, ms: performance.now() - sentAt };
    },
  },
  {
    row: 'Suggestions',
    under: [100, /"99"\],"total":100,"hasMore":false/],
    over: [10_000, /"99"\],"total":10000,"hasMore":true/],
    async attempt(rig, size) {
      const input = { type: 'object', properties: { a: { type: 'string' } } };
      const name = await rig.publish({ kind: 'prompt', input, complete: { a: list(size, String) }, output: 'Go on.' });
      const params = { ref: { type: 'ref/prompt', name }, argument: { name: 'a', value: '' } };
      return rig.rpc(message('completion/complete', params));
    },
  },
  {
    row: 'Steps that the log keeps',
    under: [298, /^300 kept, 0 cut, 1 failed$/],
    over: [2000, /^300 kept, 0 cut, 1 failed$/],
    attempt: (rig, size) => loggedCall(rig, { steps: [loop(zeros(size), [{ set: 0 }]), { fail: 'The end' }] }),
  },
  {
    row: 'Data that it keeps',
    part: 'a step',
    under: [63 * KB, /^1 kept, 0 cut/],
    over: [4 * MB, /^1 kept, 1 cut/],
    attempt: (rig, size) => loggedCall(rig, reading(rig, 1, size)),
  },
  {
    row: 'Data that it keeps',
    part: 'a run',
    under: [8, /^8 kept, 0 cut/],
    over: [50, /^50 kept, 42 cut/],
    attempt: (rig, count) => loggedCall(rig, reading(rig, count, 63 * KB)),
  },
  {
    row: 'Data that it keeps',
    part: 'a test',
    slow: true,
    under: [2, /^2 kept, 0 cut/],
    over: [10, /^10 kept, 8 cut/],
    attempt: (rig, count) => loggedTest(rig, reading(rig, count, 8 * MB - KB)),
  },
];
