import { setImmediate } from 'node:timers/promises';
import { StepError } from '../core/errors.ts';
import type { Value } from '../core/json.ts';
import { hasRoomFor, SHORT_OF_MEMORY } from '../core/memory.ts';
import type { Step } from '../steps/program.ts';
import type { Frame } from './frame.ts';
import { noteOmission } from './omissions.ts';
import { consentToStart } from './questions.ts';
import { runStep } from './run-step.ts';
import { checkStepCount, stepCountOf } from './step-limit.ts';

/** A run that computes without waiting lets other calls go on this often. */
const STEPS_BETWEEN_YIELDS = 256;
/** About what a run keeps of each step until it ends. */
const BYTES_OF_A_STEP = 512;

/**
 * Starts each step as soon as those that it follows have ended. A failure is reported at once: anything still running
 * beside the failed step is a read, since a write runs alone.
 */
function runSteps(frame: Frame): Promise<unknown> {
  const values = frame.scope.steps as Record<string, Value | undefined>;
  const ended: Promise<void>[] = [];
  let failed = false;

  async function start(step: Step): Promise<void> {
    if (failed) return;
    try {
      values[step.id] = await runStep(frame, step);
    } catch (error) {
      failed = true;
      throw error;
    }
  }

  for (const step of frame.block.steps) {
    const before = step.after.map((index) => ended[index]);
    const ready = before.length > 1 ? Promise.all(before) : before[0];
    ended.push(ready ? ready.then(() => start(step)) : start(step));
  }
  return Promise.all(ended);
}

export async function runBlock(frame: Frame): Promise<Value | undefined> {
  const { stretch, program, block, scope, signal } = frame;
  const yields = Math.floor(stretch.stepCount / STEPS_BETWEEN_YIELDS);
  stretch.stepCount += stepCountOf(block);
  checkStepCount(stretch.stepCount);
  if (Math.floor(stretch.stepCount / STEPS_BETWEEN_YIELDS) > yields) {
    await setImmediate();
    if (!hasRoomFor(STEPS_BETWEEN_YIELDS * BYTES_OF_A_STEP)) throw new StepError(SHORT_OF_MEMORY);
  }

  if (block === program && program.gated) consentToStart(frame);
  await runSteps(frame);
  signal.throwIfAborted();
  return block.output?.render(scope, {
    signal,
    onOmission: (omission) => noteOmission(frame.holder?.record ?? stretch, 'output', omission),
  });
}
