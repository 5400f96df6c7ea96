import { isObject } from '../../../../src/core/json.ts';
import type { Path } from '../../../../src/core/problem.ts';
import { allSteps, blockOf, idOf, indexOf, stepsAround } from '../../canvas/step-tree.ts';
import { fieldsOf, itemsOf, valueAt, withKeyRenamed, withValue, type Fields } from '../../data/path.ts';
import { renameProperty } from './argument-edits.ts';
import { codeIn, renameIn, renameInValue, type Renaming } from './references.ts';

/** Rewrites what the steps and the output of a block read. */
function renameInBlock(block: Fields, renaming: Renaming): Fields {
  let result = withValue(block, ['output'], renameInValue(block.output, renaming));
  result = withValue(result, ['steps'], renameInValue(block.steps, renaming));
  for (const { at, step } of allSteps(block)) {
    if (typeof step.code === 'string')
      result = withValue(result, [...at, 'code'], renameIn(step.code, renaming, codeIn));
    if (renaming.variable === 'steps' && Array.isArray(step.after)) {
      const after = step.after.map((id) => (id === renaming.from ? renaming.to : id));
      result = withValue(result, [...at, 'after'], after);
    }
  }
  return result;
}

/** An id is seen by the step's own `repeat` and by the rest of its block. Elsewhere it may name another step. */
function withStepId(source: Fields, at: Path, to: string): Fields {
  const step = fieldsOf(valueAt(source, at));
  if (!idOf(step)) return withValue(source, at, { id: to, ...withValue(step, ['id'], undefined) });
  const renaming: Renaming = { variable: 'steps', from: idOf(step), to };
  const block = fieldsOf(valueAt(source, blockOf(at)));
  const steps = itemsOf(block.steps);
  const rest = renameInBlock({ ...block, steps: steps.slice(indexOf(at) + 1) }, renaming);
  const renamed = withValue({ ...step, id: to }, ['repeat'], renameInValue(step.repeat, renaming));
  return withValue(source, blockOf(at), {
    ...rest,
    steps: [...steps.slice(0, indexOf(at)), renamed, ...itemsOf(rest.steps)],
  });
}

/** Changes the same map of each saved test. */
function inSavedTests(source: Fields, part: 'input' | 'steps', rename: (key: string) => string): Fields {
  return itemsOf(source.tests).reduce<Fields>((result, test, index) => {
    const map = valueAt(test, [part]);
    if (!isObject(map)) return result;
    const renamed = Object.entries(map).map(([key, value]) => [rename(key), value]);
    return withValue(result, ['tests', index, part], Object.fromEntries(renamed));
  }, source);
}

/** A saved test knows a step by its key: the ids around it and its own, with a round or a case between each two. */
export function renameStep(source: Fields, at: Path, to: string): Fields {
  const ids = stepsAround(source, at).map((placed) => idOf(placed.step) || `#${indexOf(placed.at) + 1}`);
  return inSavedTests(withStepId(source, at, to), 'steps', (key) => {
    const parts = key.split('/');
    return ids.every((id, depth) => parts[2 * depth] === id) ? parts.with(2 * (ids.length - 1), to).join('/') : key;
  });
}

/** An argument is also named in saved tests, in a resource's address, and among the suggestions. */
export function renameArgument(source: Fields, from: string, to: string): Fields {
  const { input, uri, complete } = source;
  return {
    ...inSavedTests(renameInBlock(source, { variable: 'input', from, to }), 'input', (key) =>
      key === from ? to : key,
    ),
    input: renameProperty(fieldsOf(input), from, to),
    ...(typeof uri === 'string' && {
      uri: uri.replace(/(?<=\{\+?)\w+(?=\})/g, (variable) => (variable === from ? to : variable)),
    }),
    ...(isObject(complete) && { complete: withKeyRenamed(complete, from, to) }),
  };
}
