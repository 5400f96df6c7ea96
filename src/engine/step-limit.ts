import { StepError } from '../core/errors.ts';
import type { Reference } from '../expression/types.ts';
import { type Block, MAX_STEPS_IN_RUN } from '../steps/program.ts';
import type { Place } from './frame.ts';

/** What one running of a block counts for, without the steps that its own hold. An empty one is work too. */
export const stepCountOf = (block: Block): number => Math.max(1, block.steps.length);

export function checkStepCount(count: number): void {
  if (count > MAX_STEPS_IN_RUN) throw new StepError(`A run can take at most ${MAX_STEPS_IN_RUN} steps`);
}

/** Whether a variable is the same each time that one loop runs `block`. */
function isSameEachTime({ names: [variable, id] }: Reference, block: Block): boolean {
  if (variable === 'steps') return id !== undefined && !block.steps.some((step) => step.id === id);
  return variable === 'input' || variable === 'caller' || variable === 'run';
}

/**
 * Refuses a loop that is bound to pass the limit, before its first item. A loop inside another, over a list that does
 * not depend on the outer item, will take as many steps again for each of those.
 */
export function checkLoopAhead(loop: Place): void {
  const references: Reference[] = [];
  let count = 0;
  for (let place: Place | undefined = loop; place?.items && place.step.action.loop; place = place.frame.holder) {
    const { step, frame, items } = place;
    if (step.waits || step.continueOnError) return;
    const { block, references: listed } = place.step.action.loop;
    count = items.length * (place === loop ? block.leastStepCount : stepCountOf(block) + count);
    checkStepCount(count);
    references.push(...listed);
    if (step.when || !references.every((reference) => isSameEachTime(reference, frame.block))) return;
  }
}
