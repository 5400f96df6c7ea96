import { gate } from '../../support/upstream.js';
import { until } from '../rig.js';
import { APPLIED, get, jsonReply, list, MB, SUCCEEDED } from '../shapes.js';
import { mcpStep, pourResults, query } from './systems.js';

const SHORT = /short of memory/;

/** A list of records, which takes several times its length in memory. */
const records = (megabytes) =>
  JSON.stringify(
    list(Math.floor((megabytes * MB) / 64), (n) => ({ id: 1e6 + n, name: `Customer ${1e6 + n}`, tags: ['a'] })),
  );

const once = (step) => ({ ...step, retry: 0 });
const hold = (after) => ({ ...get('/hold'), id: 'hold', after });
const andHold = (step) => [once(step), hold([step.id])];

const hasRoomAgain = async (rig) => APPLIED.test((await rig.check(`{"toolspan":1${' '.repeat(24 * MB)}}`)).text);

/**
 * Calls a workflow `count` times at once. The stand-in answers `/hold` only when every call has come that far or ended,
 * and all else with `reply`. The answer is that of a call that neither succeeded nor was short of memory, if there is one.
 * It has no time, since nothing shows when the memory ran short.
 */
async function together(rig, count, { input, reply = '{}', ...rest }) {
  const name = await rig.publish(rest);
  const bytes = Buffer.from(reply);
  const held = gate();
  let holding = 0;
  rig.answer = ({ path }, response) => {
    // A bridge this busy may not notice in time that an idle connection was closed.
    response.shouldKeepAlive = false;
    if (path !== '/hold') return jsonReply(bytes);
    holding++;
    return held.then(() => ({}));
  };
  const texts = [];
  const ended = Promise.all(list(count, async (n) => texts.push((await rig.call(name, input ?? { n })).text)));
  await Promise.race([ended, until(() => holding + texts.length >= count)]);
  held.open();
  await ended;
  const failures = texts.filter((text) => !SUCCEEDED.test(text));
  if (failures.length > 0) await until(() => hasRoomAgain(rig));
  return { text: failures.find((text) => !SHORT.test(text)) ?? failures[0] ?? texts[0] };
}

const inOneCall = [
  {
    part: 'the densest JSON',
    under: [100_000, SUCCEEDED],
    over: [5_500_000, SHORT],
    attempt: (rig, count) => together(rig, 1, { steps: [once(get())], reply: `[${'{},'.repeat(count)}0]` }),
  },
  {
    part: "a loop's outputs",
    under: [4, SUCCEEDED],
    over: [100_000, SHORT],
    attempt: (rig, count) =>
      together(rig, 1, {
        steps: [{ each: { in: '{{ input.items }}', output: '{{ input.text }}' } }],
        input: { items: list(count, Number), text: 'x'.repeat(MB) },
      }),
  },
  {
    part: "a loop's replies",
    slow: true,
    under: [20, SUCCEEDED],
    over: [10_000, SHORT],
    attempt: (rig, count) =>
      together(rig, 1, {
        steps: [{ each: { in: list(count, Number), steps: [once(get())] } }],
        reply: JSON.stringify('x'.repeat(4 * MB)),
      }),
  },
];

const BODY = '{{ steps.got.body }}';
const doubling = (count, double) => ({
  steps: [{ id: 's0', set: 'x' }, ...list(count, (n) => ({ id: `s${n + 1}`, set: double(`steps.s${n}`) }))],
  output: `{{ steps.s${count} }}`,
});

const sending = (content) => ({
  confirm: 'none',
  steps: [get(), { ...get('/sent', { method: 'POST', ...content }), id: 'sent' }],
});

/** Each gives a workflow that uses a reply of 1 MB `count` times. */
const REPEATS = {
  'a list': (count) => ({ steps: [get()], output: list(count, () => BODY) }),
  'a text': (count) => ({ steps: [get()], output: BODY.repeat(count) }),
  'steps of a job': (count) => ({ steps: [get(), ...list(count, () => ({ set: BODY })), { wait: '1ms' }] }),
  'a request': (count) => sending({ body: list(count, () => BODY) }),
};

/** Each gives a character that is written as several, and a workflow that writes a reply of them `count` times. */
const ESCAPES = {
  'a result': ['\u0001', REPEATS['a list']],
  'a request': ['\u0001', REPEATS['a request']],
  'a form': ['漢', (count) => sending({ form: { all: list(count, () => BODY) } })],
};

const inOneValue = [
  ...Object.entries(ESCAPES).map(([place, [character, repeating]]) => ({
    part: `characters that grow in ${place}`,
    slow: true,
    under: [2, SUCCEEDED],
    over: [45, SHORT],
    attempt(rig, count) {
      rig.answer = () => jsonReply(JSON.stringify(character.repeat(MB)));
      return rig.run(repeating(count));
    },
  })),
  ...Object.entries(REPEATS).map(([place, repeating]) => ({
    part: `one value many times in ${place}`,
    slow: place !== 'a list',
    under: [place === 'a list' ? 2 : 20, SUCCEEDED],
    over: [900, SHORT],
    attempt(rig, count) {
      const reply = records(1);
      rig.answer = () => jsonReply(reply);
      return rig.run(repeating(count));
    },
  })),
  ...Object.entries({
    'a list': (last) => [`{{ ${last} }}`, `{{ ${last} }}`],
    'a text': (last) => `{{ ${last} + ${last} }}`,
  }).map(([kind, double]) => ({
    part: `steps that double ${kind}`,
    slow: true,
    under: [19, SUCCEEDED],
    over: [100, SHORT],
    attempt: (rig, count) => rig.run(doubling(count, double)),
  })),
];

/** One such call fits, and 64 do not. */
const inManyCalls = [
  {
    part: 'replies',
    attempt: (rig, count) => together(rig, count, { steps: andHold(get()), reply: records(16) }),
  },
  {
    part: 'arguments',
    attempt: (rig, count) => together(rig, count, { steps: [hold()], input: Buffer.from(`{"a":${records(4)}}`) }),
  },
  {
    part: 'results',
    slow: true,
    attempt: (rig, count) =>
      together(rig, count, { steps: [once(get())], output: '{{ steps.got.body }}', reply: records(16) }),
  },
  {
    part: "writes' replies",
    slow: true,
    over: [64, /"status":"unknown".*short of memory/],
    attempt: (rig, count) =>
      together(rig, count, {
        confirm: 'none',
        steps: andHold(get('/', { method: 'POST' })),
        reply: records(16),
      }),
  },
  {
    part: 'expressions',
    slow: true,
    attempt: (rig, count) =>
      together(rig, count, { steps: andHold({ id: 'made', code: 'return Array(150_000).fill({})' }) }),
  },
  {
    part: 'steps',
    slow: true,
    attempt: (rig, count) =>
      together(rig, count, {
        steps: [{ each: { in: '{{ input.items }}', steps: list(4, () => ({ set: ['{{ index }}'] })) } }],
        input: { items: list(50_000, Number) },
      }),
  },
  {
    part: 'SQL',
    slow: true,
    async attempt(rig, count) {
      const step = await query(rig, 'PostgreSQL', { query: `SELECT repeat('x', 16000) FROM generate_series(1, 1000)` });
      return together(rig, count, { steps: andHold(step) });
    },
  },
  {
    part: 'MCP servers',
    slow: true,
    async attempt(rig, count) {
      const { server, step } = await mcpStep(rig);
      pourResults(server, 0, ['"content":[],', `"structuredContent":{"a":${records(15)}}`]);
      return together(rig, count, { steps: andHold(step) });
    },
  },
].map((trial) => ({ under: [1, SUCCEEDED], over: [64, SHORT], ...trial }));

export const memory = [...inOneValue, ...inOneCall, ...inManyCalls].map((trial) => ({ ...trial, row: 'All that' }));
