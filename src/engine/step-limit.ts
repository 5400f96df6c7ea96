import { StepError } from '../core/errors.ts';
import type { Block } from '../steps/program.ts';

/** Calls and loops multiply, so a small workflow can ask for endless work. */
const MAX_STEPS_IN_RUN = 500_000;

/** What one running of a block counts for, without the steps that its own hold. An empty one is work too. */
export const stepCountOf = (block: Block): number => Math.max(1, block.steps.length);

export function checkStepCount(count: number): void {
  if (count > MAX_STEPS_IN_RUN) throw new StepError(`A run can take at most ${MAX_STEPS_IN_RUN} steps`);
}
