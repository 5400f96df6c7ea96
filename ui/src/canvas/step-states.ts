import { toPointer } from '../../../src/core/problem.ts';
import type { RunDetail, StepView } from '../../../src/runs/run.ts';
import type { Fields } from '../data/path.ts';
import { allSteps, idOf, kindOf, type PlacedStep } from './step-tree.ts';

/** How one step of the source fared. A step in a loop has a view for each round. */
export interface StepState {
  readonly views: readonly StepView[];
  /** The round that most needs a look: one that is under way or went wrong, or else the first. */
  readonly shown: StepView;
}

const BY_URGENCY: readonly StepView['status'][] = [
  'waiting',
  'running',
  'unknown',
  'failed',
  'cancelled',
  'succeeded',
  'skipped',
];

const isMoreUrgent = (a: StepView, b: StepView): boolean => BY_URGENCY.indexOf(a.status) < BY_URGENCY.indexOf(b.status);

/**
 * By the pointer of each step's place in `source`. The source may have been edited since the run, so a step is found
 * by its id, or else (it has none, or a new one) by its place and kind.
 */
export function stepStates(source: Fields, views: readonly StepView[]): Map<string, StepState> {
  const steps = allSteps(source);
  const byId = new Map(steps.toReversed().map((placed) => [idOf(placed.step), placed]));
  const byPlace = new Map(steps.map((placed) => [toPointer(placed.at), placed]));
  const idsThatRan = new Set(views.map(({ id }) => id));

  function stepOf({ id, at, kind }: StepView): PlacedStep | undefined {
    const named = byId.get(id);
    const inPlace = byPlace.get(toPointer(at));
    if (!inPlace || kindOf(inPlace.step) !== kind) return named;
    const isSame = named ? idOf(inPlace.step) === id : !idsThatRan.has(idOf(inPlace.step));
    return isSame ? inPlace : named;
  }

  const states = new Map<string, { views: StepView[]; shown: StepView }>();
  for (const view of views) {
    const found = stepOf(view);
    if (!found) continue;
    const state = states.get(toPointer(found.at)) ?? { views: [], shown: view };
    state.views.push(view);
    if (isMoreUrgent(view, state.shown)) state.shown = view;
    states.set(toPointer(found.at), state);
  }
  return states;
}

/** Leaves out the steps of the workflows that the run called, and the consent, which is no step of the source. */
export const ownSteps = (run: RunDetail): StepView[] =>
  run.steps.filter(({ workflow, key }) => workflow === run.workflow && key !== '#consent');
