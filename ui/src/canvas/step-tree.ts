import { isObject } from '../../../src/core/json.ts';
import type { Path } from '../../../src/core/problem.ts';
import { fieldsOf, itemsOf, startsWith, textOf, valueAt, type Fields } from '../data/path.ts';

/** The keys that any step takes. The one other key names its kind. */
const COMMON_KEYS = ['id', 'title', 'when', 'after', 'timeout', 'retry', 'onError', 'effect', 'sensitive', 'repeat'];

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

export const idOf = (step: Fields): string => textOf(step.id);
export const blockOf = (at: Path): Path => at.slice(0, -2);
export const indexOf = (at: Path): number => at.at(-1) as number;
