import { errorAt, type Path } from '../core/problem.ts';
import { type Block, MAX_STEPS_IN_RUN, type Step } from '../steps/program.ts';
import type { CompileScope } from './compile-scope.ts';
import { type BlockSource, compileStep } from './compile-step.ts';
import { templateIn } from './compile-template.ts';
import { combineTraits } from './traits.ts';

const MAX_STEPS = 1000;
const MAX_NESTING = 16;

const keepsPlace = (step: Omit<Step, 'after'>): boolean =>
  step.action.keepsPlace === true || step.waits || step.effect === 'write';

/** Counts a list's steps, and says whether it is within the limits. Only the list that passes one is blamed for it. */
function admit({ compilation, depth }: CompileScope, stepCount: number, at: Path): boolean {
  if (compilation.stepCount > MAX_STEPS) return false;
  compilation.stepCount += stepCount;
  const fault =
    (depth > MAX_NESTING && `Steps can nest at most ${MAX_NESTING} deep`) ||
    (compilation.stepCount > MAX_STEPS &&
      `A workflow can have at most ${MAX_STEPS} steps, nested ones included. Move some to another, and call it`);
  if (fault) compilation.problems.push(errorAt([...at, 'steps'], fault));
  return !fault;
}

/** Refuses a list of steps that no run could get through. Only the innermost such list is blamed. */
function countLeastSteps(steps: readonly Step[], at: Path, { compilation }: CompileScope): number {
  // The count starts again after a wait.
  if (steps.some((step) => step.waits)) return 0;
  const certain = steps.filter((step) => !step.when && !step.continueOnError);
  const count = certain.reduce((sum, { action }) => sum + (action.leastStepCount ?? 0), Math.max(1, steps.length));
  if (count <= MAX_STEPS_IN_RUN) return count;
  const message = `A run can take at most ${MAX_STEPS_IN_RUN} steps, and with their loops and calls these take ${count}`;
  compilation.problems.push(errorAt([...at, 'steps'], message));
  return 0;
}

/**
 * Compiles a list of steps and orders it. A step that keeps its place follows every step since the last such one;
 * any other follows that last one and the steps that it reads.
 */
export function compileBlock({ steps: sources = [], output }: BlockSource, at: Path, outer: CompileScope): Block {
  const { problems, outline, allSteps } = outer.compilation;
  const refused = { ...combineTraits([]), steps: [], output: undefined, leastStepCount: 0 };
  if (!admit(outer, sources.length, at)) return refused;

  const steps: Step[] = [];
  const stepIds = new Set(outer.stepIds);
  const indexOf = new Map<string, number>();
  let barrier = -1;
  // The step that holds this block reads whatever the block reads from outside.
  const passOn = (reads: ReadonlySet<string>): void => {
    for (const id of reads) if (outer.stepIds.has(id)) outer.reads.add(id);
  };

  for (const [index, source] of (sources as Record<string, unknown>[]).entries()) {
    const path = [...at, 'steps', index];
    const reads = new Set<string>();
    const step = compileStep(source, path, { ...outer, stepIds, reads }, compileBlock);
    if (outer.compilation.stepCount > MAX_STEPS) return refused;
    passOn(reads);

    const isBarrier = !step || keepsPlace(step);
    const sinceBarrier = isBarrier
      ? Array.from({ length: index - barrier - 1 }, (_, offset) => barrier + 1 + offset)
      : [...reads].map((id) => indexOf.get(id) ?? -1).filter((other) => other > barrier);
    const after = sinceBarrier.length === 0 && barrier >= 0 ? [barrier] : sinceBarrier;
    if (isBarrier) barrier = index;
    outline.push({ at: path, effect: step?.effect ?? 'read', after });
    if (step) steps.push({ ...step, after });

    if (typeof source.id !== 'string') continue;
    if (stepIds.has(source.id))
      problems.push(errorAt([...path, 'id'], `An earlier step has the id "${source.id}" too`));
    stepIds.add(source.id);
    indexOf.set(source.id, index);
  }

  const reads = new Set<string>();
  const template =
    output === undefined ? undefined : templateIn({ ...outer, stepIds, reads }, output, [...at, 'output']);
  passOn(reads);
  allSteps.push(...steps);
  return { ...combineTraits(steps), steps, output: template, leastStepCount: countLeastSteps(steps, at, outer) };
}
