import { setTimeout as sleep } from 'node:timers/promises';
import { get, jsonReply, list, MB, SUCCEEDED } from '../shapes.js';
import { mcpStep, pourResults, query } from './systems.js';

const SHORT = /short of memory/;
/** Long enough for calls that were sent together to hold their data together. */
const OVERLAP_MS = 2000;

/** JSON as a list of records is, which takes several times its length in memory. */
const records = (megabytes) =>
  JSON.stringify(
    list(Math.floor((megabytes * MB) / 64), (n) => ({ id: 1e6 + n, name: `Customer ${1e6 + n}`, tags: ['a'] })),
  );

/** Calls a workflow many times at once. Each call has to succeed, or to be told that memory is short. */
async function together(rig, count, rest, input) {
  const name = await rig.publish(rest);
  const answers = await Promise.all(list(count, () => rig.call(name, input)));
  const other = answers.find(({ text }) => !SUCCEEDED.test(text) && !SHORT.test(text));
  const refusal = answers.find(({ text }) => SHORT.test(text));
  // A refusal's time is that of reading everyone's data until then, so it says nothing.
  return { text: (other ?? refusal ?? answers[0]).text };
}

function answerWith(rig, body) {
  const bytes = Buffer.from(body);
  rig.answer = ({ path }) => (path === '/slow' ? sleep(OVERLAP_MS, {}) : jsonReply(bytes));
}

const once = (step) => ({ ...step, retry: 0 });
const thenWait = (step) => [once(step), { ...get('/slow'), id: 'slow', after: [step.id] }];

export const memory = [
  {
    part: 'one loop of replies',
    under: [20, SUCCEEDED],
    over: [10_000, SHORT],
    attempt(rig, count) {
      answerWith(rig, JSON.stringify('x'.repeat(4 * MB)));
      const each = { in: list(count, Number), steps: [once(get())], output: '{{ steps.got.body }}' };
      return together(rig, 1, { steps: [{ each }] });
    },
  },
  ...[
    {
      part: 'replies',
      attempt: (rig, count) => (answerWith(rig, records(16)), together(rig, count, { steps: thenWait(get()) })),
    },
    {
      part: 'results',
      attempt(rig, count) {
        answerWith(rig, records(16));
        return together(rig, count, { steps: [once(get())], output: '{{ steps.got.body }}' });
      },
    },
    {
      part: 'arguments',
      attempt(rig, count) {
        answerWith(rig, '{}');
        return together(rig, count, { steps: [get('/slow')] }, Buffer.from(`{"a":[${list(1_300_000, () => '{}')}]}`));
      },
    },
    {
      part: 'expressions',
      attempt(rig, count) {
        answerWith(rig, '{}');
        return together(rig, count, { steps: thenWait({ id: 'made', code: 'return "x".repeat(8e6)' }) });
      },
    },
    {
      part: 'steps',
      attempt(rig, count) {
        const steps = [{ each: { in: '{{ input.items }}', steps: list(4, () => ({ set: ['{{ index }}'] })) } }];
        return together(rig, count, { steps }, { items: list(100_000, Number) });
      },
    },
    {
      part: 'SQL',
      async attempt(rig, count) {
        answerWith(rig, '{}');
        const step = await query(rig, 'PostgreSQL', {
          query: `SELECT repeat('x', 16000) FROM generate_series(1, 1000)`,
        });
        return together(rig, count, { steps: [...thenWait(step), { ...get('/slow'), id: 'more', after: ['slow'] }] });
      },
    },
    {
      part: 'MCP servers',
      async attempt(rig, count) {
        answerWith(rig, '{}');
        const { server, step } = await mcpStep(rig);
        pourResults(server, 0, ['"content":[],', `"structuredContent":{"a":${records(15)}}`]);
        return together(rig, count, { steps: thenWait(step) });
      },
    },
  ].map((trial) => ({ ...trial, slow: true, under: [1, SUCCEEDED], over: [64, SHORT] })),
].map((trial) => ({ ...trial, row: 'All that' }));
