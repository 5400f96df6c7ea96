import type { ConnectionDefinition } from '../connections/connections.ts';
import type { JsonObject } from '../core/json.ts';
import { errorAt, type Path, type Problem, within } from '../core/problem.ts';
import type { Reference } from '../expression/types.ts';
import type { Step } from '../steps/program.ts';
import type { Effect } from '../steps/step-kind.ts';
import { foremost } from './foremost.ts';
import { findUndeclared } from './schema/input-schema.ts';
import type { Workflow } from './workflow.ts';

/** What a workflow may name beyond its own source. */
export interface Surroundings {
  connection(name: string): ConnectionDefinition | undefined;
  workflow(name: string): Workflow | undefined;
  /** Why `workflow` gave nothing, where there is more to say than that it does not exist. */
  whyMissing?(name: string): string | undefined;
}

/** How one step will run. The editor draws from it, also while the workflow has errors. */
export interface OutlineEntry {
  readonly at: Path;
  readonly effect: Effect;
  readonly after: readonly number[];
}

/** What is gathered while one workflow compiles. */
export interface Compilation {
  readonly surroundings: Surroundings;
  /** Undefined when the schema admits any argument. */
  readonly argumentNames: readonly string[] | undefined;
  readonly inputSchema: JsonObject;
  readonly problems: Problem[];
  /** Of all the lists of steps that have been begun. */
  stepCount: number;
  readonly outline: OutlineEntry[];
  readonly allSteps: Step[];
  readonly heedsTruncation: Set<string>;
  readonly connections: Set<string>;
  readonly callees: Set<Workflow>;
}

/** What an expression can see from one place in a workflow. */
export interface CompileScope {
  readonly compilation: Compilation;
  readonly stepIds: ReadonlySet<string>;
  readonly locals: readonly string[];
  readonly depth: number;
  /** Collects the ids of the steps that are read from here, which is what orders the steps. */
  readonly reads: Set<string>;
}

const FIXED_FIELDS: Readonly<Record<string, readonly string[]>> = {
  caller: ['id', 'name', 'email', 'role', 'groups'],
  run: ['id', 'workflow', 'startedAt'],
};

const MAX_LISTED_NAMES = 30;

export function listOf(names: Iterable<string>): string {
  const listed: string[] = [];
  for (const name of names) {
    if (listed.length === MAX_LISTED_NAMES) return `${listed.join(', ')} and more`;
    listed.push(name);
  }
  return listed.join(', ') || 'none';
}

/** Adds the problems of the part of a workflow that stands at `at`. */
export function addProblems(compilation: Compilation, at: Path, problems: readonly Problem[]): void {
  compilation.problems.push(...within(at, foremost(problems)));
}

export function readStep(scope: CompileScope, id: string, at: Path): void {
  if (scope.stepIds.has(id)) scope.reads.add(id);
  else
    scope.compilation.problems.push(errorAt(at, `No earlier step has the id "${id}" (ids: ${listOf(scope.stepIds)})`));
}

/** A mistyped field would pass for an optional argument that was not given, and be left out of the request. */
function argumentFault({ argumentNames, inputSchema }: Compilation, path: readonly string[]): string | undefined {
  const [name] = path;
  if (name !== undefined && argumentNames && !argumentNames.includes(name)) {
    return `input.${name} is not a declared argument (arguments: ${listOf(argumentNames)})`;
  }
  const found = findUndeclared(inputSchema, path);
  return (
    found && `input.${path.slice(0, found.depth + 1).join('.')} is not declared (fields: ${listOf(found.declared)})`
  );
}

function faultOf(scope: CompileScope, [variable, ...path]: Reference['names']): string | undefined {
  if (scope.locals.includes(variable)) return undefined;
  if (variable === 'input') return argumentFault(scope.compilation, path);
  const fields = Object.hasOwn(FIXED_FIELDS, variable) ? FIXED_FIELDS[variable] : undefined;
  if (!fields) {
    return `"${variable}" is not defined (variables: ${listOf(['input', 'steps', 'caller', 'run', ...scope.locals])})`;
  }
  const [field] = path;
  if (field === undefined || fields.includes(field)) return undefined;
  return `${variable}.${field} does not exist (fields: ${listOf(fields)})`;
}

/** Refuses names that do not exist, and notes the steps that are read. */
export function resolveReferences(scope: CompileScope, references: readonly Reference[], base: Path): void {
  for (const { names, at } of references) {
    const path = [...base, ...at];
    if (names[0] === 'steps') {
      for (const id of names[1] === undefined ? scope.stepIds : [names[1]]) {
        readStep(scope, id, path);
        if ((names[2] ?? 'truncated') === 'truncated') scope.compilation.heedsTruncation.add(id);
      }
      continue;
    }
    const fault = faultOf(scope, names);
    if (fault) scope.compilation.problems.push(errorAt(path, fault));
  }
}
