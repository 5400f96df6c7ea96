import type { Surroundings } from './compile-scope.ts';
import { type Compiled, compileWorkflow } from './compile.ts';
import type { Workflow } from './workflow.ts';

/** Far beyond the limit on call depth. It only keeps an absurd chain from exhausting the stack. */
const MAX_OPEN = 100;

type Sources = ReadonlyMap<string, { readonly version: number; readonly source: unknown }>;

/**
 * Gives a function that compiles one of `sources`, after those that it calls, and each only once. `reuse` supplies
 * workflows that are compiled already, whether or not `sources` has them.
 */
export function createLinker(
  sources: Sources,
  connection: Surroundings['connection'],
  reuse?: (name: string) => Workflow | undefined,
): (name: string) => Compiled {
  const linked = new Map<string, Compiled>();
  const open: string[] = [];

  function workflow(name: string): Workflow | undefined {
    if (linked.has(name)) return linked.get(name)?.workflow;
    const reused = reuse?.(name);
    const entry = sources.get(name);
    if (!entry || open.includes(name) || open.length >= MAX_OPEN) return reused;
    open.push(name);
    const compiled = reused
      ? { workflow: reused, problems: [], outline: [] }
      : compileWorkflow({ ...entry, name }, { connection, workflow, whyMissing });
    open.pop();
    linked.set(name, compiled);
    return compiled.workflow;
  }

  function whyMissing(name: string): string | undefined {
    if (open.includes(name))
      return `Workflows cannot call in a circle: ${[...open.slice(open.indexOf(name)), name].join(' → ')}`;
    if (linked.has(name)) return `The workflow "${name}" has errors`;
    return sources.has(name) ? 'This chain of calls is too deep' : undefined;
  }

  return (name) => {
    workflow(name);
    return linked.get(name)!;
  };
}

/** Compiles workflows that may call each other, all at once. */
export function linkWorkflows(sources: Sources, connection: Surroundings['connection']): Map<string, Compiled> {
  const link = createLinker(sources, connection);
  return new Map(Array.from(sources.keys(), (name) => [name, link(name)]));
}
