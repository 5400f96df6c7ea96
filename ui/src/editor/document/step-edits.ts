import type { Path } from '../../../../src/core/problem.ts';
import { allSteps, idOf, indexOf, stepsOf } from '../../canvas/step-tree.ts';
import { fieldsOf, freeName, itemsOf, startsWith, valueAt, withValue, type Fields } from '../../data/path.ts';
import { renameStep } from './renames.ts';

export const stepIds = (source: Fields): string[] => allSteps(source).map(({ step }) => idOf(step));

export function insertStep(source: Fields, at: Path, step: Fields): Fields {
  const list = at.slice(0, -1);
  return withValue(source, list, itemsOf(valueAt(source, list)).toSpliced(indexOf(at), 0, step));
}

export const removeStep = (source: Fields, at: Path): Fields => withValue(source, at, undefined);

/** `to` is a place as it is before the move. A step cannot go inside itself. */
export function moveStep(source: Fields, from: Path, to: Path): { source: Fields; at: Path } {
  if (startsWith(to, from)) return { source, at: from };
  const depth = from.length - 1;
  const shifts = startsWith(to, from.slice(0, -1)) && Number(to[depth]) > indexOf(from);
  const at = shifts ? to.with(depth, Number(to[depth]) - 1) : to;
  return { source: insertStep(removeStep(source, from), at, fieldsOf(valueAt(source, from))), at };
}

/** Inserts a copy whose ids are free, and whose inner steps go on reading each other. */
export function pasteStep(source: Fields, at: Path, step: Fields): Fields {
  const taken = new Set(stepIds(source));
  let copy: Fields = { steps: [step] };
  for (const placed of allSteps(copy)) {
    const id = idOf(placed.step);
    if (id && taken.has(id)) copy = renameStep(copy, placed.at, freeName(id, [...taken, ...stepIds(copy)]));
  }
  return insertStep(source, at, stepsOf(copy, [])[0]?.step ?? step);
}
