import { isObject } from '../../../../src/core/json.ts';
import { toPointer, type Path } from '../../../../src/core/problem.ts';
import type { Names } from '../../../../src/expression/references.ts';
import type { StepState } from '../../canvas/step-states.ts';
import { allSteps, blockOf, idOf, indexOf, stepsAround, type PlacedStep } from '../../canvas/step-tree.ts';
import { fieldsOf, itemsOf, startsWith, textOf, valueAt, withValue, type Fields } from '../../data/path.ts';
import { propertiesOf } from '../document/argument-edits.ts';
import { expressionsIn, namesRead } from '../document/references.ts';

/** The data of the last test. */
export interface Samples {
  readonly input: Fields;
  readonly states: ReadonlyMap<string, StepState>;
}

/** The fields of an HTTP step whose expressions also see `response`. */
const SEES_RESPONSE = ['failWhen', 'paginate'];

function isVisible({ at }: PlacedStep, path: Path): boolean {
  const block = blockOf(at);
  if (!startsWith(path, block)) return false;
  const [part, index] = path.slice(block.length);
  return part === 'output' || (part === 'steps' && Number(index) > indexOf(at)) || startsWith(path, [...at, 'repeat']);
}

/** A loop's first item: from its last run, or from the data that its list names. */
function firstItem(loop: Fields, state: StepState | undefined, scope: Fields): unknown {
  const [names = []] = namesRead(expressionsIn(textOf(loop.in)));
  const lists = [state?.shown.input, loop.in, valueAt(scope, names)];
  return itemsOf(lists.find(Array.isArray))[0];
}

/** The variables that an expression at `path` sees. One that no test has given a value yet is `undefined`. */
export function scopeAt(source: Fields, path: Path, { input, states }: Samples): Fields {
  const outputOf = ({ at }: PlacedStep): unknown => states.get(toPointer(at))?.shown.output;
  const visible = allSteps(source).filter((placed) => idOf(placed.step) && isVisible(placed, path));
  const defaults = Object.entries(propertiesOf(source.input)).map(([name, schema]) => [name, fieldsOf(schema).default]);
  let scope: Fields = {
    input: { ...Object.fromEntries(defaults), ...input },
    steps: Object.fromEntries(visible.map((placed) => [idOf(placed.step), outputOf(placed)])),
  };
  for (const placed of stepsAround(source, path)) {
    const [kind, part] = path.slice(placed.at.length);
    if (kind === 'each' && (part === 'steps' || part === 'output')) {
      const loop = fieldsOf(placed.step.each);
      const item = firstItem(loop, states.get(toPointer(placed.at)), scope);
      scope = {
        [textOf(loop.as) || 'item']: item,
        index: 0,
        ...withValue(scope, [textOf(loop.as) || 'item'], undefined),
      };
    }
    if (kind === 'http' && SEES_RESPONSE.includes(String(part))) scope = { response: outputOf(placed), ...scope };
  }
  return scope;
}

/** The variable, step or argument that is read and has no test data yet. */
export function missingFrom(scope: Fields, reads: readonly Names[]): string | undefined {
  const roots = reads.map((names) => names.slice(0, names[0] === 'steps' || names[0] === 'input' ? 2 : 1));
  const isDeclared = (root: string[]): boolean =>
    Object.hasOwn(fieldsOf(valueAt(scope, root.slice(0, -1))), root.at(-1) as string);
  return roots.find((root) => isDeclared(root) && valueAt(scope, root) === undefined)?.join('.');
}

/** Only the parts of a scope that are read, so that a large reply is not sent along with every keystroke. */
export function partsRead(scope: Fields, reads: readonly Names[]): Fields {
  let parts: Fields = { input: scope.input, steps: {} };
  for (const names of reads) {
    const goesOn = (length: number): boolean =>
      isObject(valueAt(scope, names.slice(0, length))) && valueAt(scope, names.slice(0, length + 1)) !== undefined;
    let length = 0;
    while (length < names.length && goesOn(length)) length++;
    if (length > 0) parts = withValue(parts, names.slice(0, length), valueAt(scope, names.slice(0, length)));
  }
  return parts;
}
