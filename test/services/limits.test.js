import { afterAll, beforeAll, expect, test } from 'vitest';
import { startRig } from '../limits/rig.js';
import { SUCCEEDED } from '../limits/shapes.js';
import { attempt, TRIALS } from '../limits/trials.js';

let rig;
beforeAll(async () => (rig = await startRig()));
afterAll(() => rig?.stop());

const QUICK_TRIALS = TRIALS.filter(({ slow }) => !slow).map((trial) => [trial.name, trial]);

test.each(QUICK_TRIALS)('%s: just under, far over, and the process lives', async (_name, trial) => {
  for (const [size, expected] of [trial.under, trial.over]) {
    const { answer, afterwards } = await attempt(trial, size, rig);
    expect(answer.text).toMatch(expected);
    expect(afterwards.text).toMatch(SUCCEEDED);
  }
});
