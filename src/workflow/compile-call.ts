import { isObject } from '../core/json.ts';
import { errorAt, type Path } from '../core/problem.ts';
import { type Compilation, listOf } from './compile-scope.ts';
import { propertiesOf, requiredOf } from './schema/subschemas.ts';
import type { Workflow } from './workflow.ts';

const MAX_CALL_DEPTH = 16;

export function resolveCallee(compilation: Compilation, name: string, at: Path): Workflow | undefined {
  const { surroundings, problems, callees } = compilation;
  const callee = surroundings.workflow(name);
  if (!callee) {
    problems.push(errorAt(at, surroundings.whyMissing?.(name) ?? `No published workflow is named "${name}"`));
    return undefined;
  }
  if (callee.depth >= MAX_CALL_DEPTH)
    problems.push(errorAt(at, `Calls can go at most ${MAX_CALL_DEPTH} workflows deep`));
  callees.add(callee);
  return callee;
}

/** Checks the names of the arguments, where the source spells them out. Their values are checked when it runs. */
export function checkArguments({ problems }: Compilation, callee: Workflow, input: unknown, at: Path): void {
  if (!isObject(input)) return;
  const { argumentNames, restatedInput } = callee;
  for (const name of Object.keys(input)) {
    if (!argumentNames || argumentNames.includes(name)) continue;
    problems.push(
      errorAt([...at, name], `${callee.name} has no argument "${name}" (arguments: ${listOf(argumentNames)})`),
    );
  }
  for (const name of requiredOf(restatedInput)) {
    const property = propertiesOf(restatedInput)[name];
    if (Object.hasOwn(input, name) || (isObject(property) && 'default' in property)) continue;
    problems.push(errorAt(at, `${callee.name} needs the argument "${name}"`));
  }
}
