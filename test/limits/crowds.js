import { setTimeout as sleep } from 'node:timers/promises';
import { gate } from '../support/upstream.js';
import { until } from './rig.js';
import { list, SUCCEEDED } from './shapes.js';

const WAVE = 50;
/** For a request that should not have been sent to arrive. */
const STRAGGLING_MS = 100;

/** Sends `count` requests, `wave` at a time, and gives their answers. */
export async function inWaves(count, send, wave = WAVE) {
  const answers = [];
  while (answers.length < count) {
    const first = answers.length;
    answers.push(...(await Promise.all(list(Math.min(wave, count - first), (n) => send(first + n)))));
  }
  return answers;
}

/** Has the bridge start `step` `count` times at once, and gives each one's `output`. */
export async function startTogether(rig, count, step, output = 0) {
  const name = await rig.publish({
    steps: [{ id: 'all', each: { in: '{{ input.items }}', concurrency: WAVE, steps: [step], output } }],
    output: '{{ steps.all }}',
  });
  const shares = list(Math.ceil(count / WAVE), (n) => Math.min(WAVE, count - n * WAVE));
  const answers = await Promise.all(shares.map((share) => rig.call(name, { items: list(share, Number) })));
  return answers.flatMap(({ text, whole }) => {
    if (!SUCCEEDED.test(text)) throw new Error(text);
    return JSON.parse(whole).output;
  });
}

/** Says how many of `count` steps reach a system together. `holdWith(hold)` has the system await `hold()` for each. */
export async function countAtOnce(rig, { count, limit, step, holdWith }) {
  const held = gate();
  let arrived = 0;
  holdWith(() => (arrived++, held));
  const ended = startTogether(rig, count, step);
  await Promise.race([ended, until(() => arrived >= limit)]);
  await sleep(STRAGGLING_MS);
  const peak = arrived;
  held.open();
  return { text: `${peak} at once, ${(await ended).length} in all` };
}
