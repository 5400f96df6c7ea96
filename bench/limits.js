import { startRig } from '../test/limits/rig.js';
import { SUCCEEDED } from '../test/limits/shapes.js';
import { attempt, TRIALS } from '../test/limits/trials.js';
import { round } from './scene.js';

const GOAL_MS = 1000;

async function check(trial, [size, expected], rig) {
  const { answer, afterwards } = await attempt(trial, size, rig);
  if (!expected.test(answer.text)) throw new Error(`At ${size}, the answer was ${answer.text.slice(0, 600)}`);
  if (!SUCCEEDED.test(afterwards.text)) throw new Error(`After ${size}, a call got ${afterwards.text.slice(0, 600)}`);
  return answer;
}

/** Tries every limit, or those whose names match `LIMITS`, and gives the time of each refusal. */
export async function limits(scene) {
  const chosen = new RegExp(process.env.LIMITS ?? '');
  let rig = await startRig();
  scene.defer(() => rig.stop());
  const rows = [];
  for (const trial of TRIALS.filter(({ name }) => chosen.test(name))) {
    try {
      await check(trial, trial.under, rig);
      const { ms } = await check(trial, trial.over, rig);
      const refusalMs = ms === undefined ? '' : round(Math.max(0, ms - (trial.allowedMs ?? 0)));
      rows.push({ limit: trial.name, 'refusal ms': refusalMs, verdict: refusalMs > GOAL_MS ? 'SLOW' : 'ok' });
    } catch (error) {
      console.error(`${trial.name}: ${error.message}`);
      process.exitCode = 1;
      rows.push({ limit: trial.name, 'refusal ms': '', verdict: 'FAILED' });
      await rig.stop();
      rig = await startRig();
    }
  }
  return rows;
}
