import { isObject } from '../../../src/core/json.ts';
import type { Path } from '../../../src/core/problem.ts';
import { fieldsOf, itemsOf, startsWith, textOf, valueAt, type Fields } from '../data/path.ts';

/** The keys that any step takes. The one other key names its kind. */
const COMMON_KEYS = ['id', 'title', 'when', 'after', 'timeout', 'retry', 'onError', 'effect', 'sensitive', 'repeat'];

/** The places of the two cards that are no steps. */
export const INPUT: Path = ['input'];
export const OUTPUT: Path = ['output'];

export interface PlacedStep {
  readonly at: Path;
  readonly step: Fields;
}

export const kindOf = (step: Fields): string => Object.keys(step).find((key) => !COMMON_KEYS.includes(key)) ?? '';

/** The places of the blocks inside a step. A block is an object with `steps` and `output`, as a workflow is. */
export function blocksOf({ at, step }: PlacedStep): Path[] {
  if (isObject(step.each)) return [[...at, 'each']];
  return itemsOf(step.switch).map((_, index) => [...at, 'switch', index]);
}

export const stepsOf = (source: Fields, block: Path): PlacedStep[] =>
  itemsOf(valueAt(source, [...block, 'steps'])).map((step, index) => ({
    at: [...block, 'steps', index],
    step: fieldsOf(step),
  }));

/** Every step, in reading order. */
export const allSteps = (source: Fields, block: Path = []): PlacedStep[] =>
  stepsOf(source, block).flatMap((placed) => [placed, ...blocksOf(placed).flatMap((inner) => allSteps(source, inner))]);

/** The steps that hold a place, from the outermost inwards. */
export function stepsAround(source: Fields, path: Path, block: Path = []): PlacedStep[] {
  const [part, index] = path.slice(block.length);
  if (part !== 'steps' || typeof index !== 'number') return [];
  const at = [...block, part, index];
  const step = valueAt(source, at);
  if (step === undefined) return [];
  const placed = { at, step: fieldsOf(step) };
  const inner = blocksOf(placed).find((candidate) => startsWith(path, candidate));
  return [placed, ...(inner ? stepsAround(source, path, inner) : [])];
}

/** The card whose form holds a place: the innermost step, or else the output or the input. */
export function cardAt(source: Fields, path: Path): Path {
  if (path[0] === 'output' || path[0] === 'outputSchema') return OUTPUT;
  return stepsAround(source, path).at(-1)?.at ?? INPUT;
}

export const idOf = (step: Fields): string => textOf(step.id);
export const blockOf = (at: Path): Path => at.slice(0, -2);
export const indexOf = (at: Path): number => at.at(-1) as number;
