import { StepError } from '../core/errors.ts';
import { typeName, type ValueObject } from '../core/json.ts';
import { errorAt, type Path, type Problem } from '../core/problem.ts';
import { readOwn } from '../expression/data.ts';
import { compileCode, compileTemplate } from '../expression/template.ts';
import type { Template, TemplateOptions } from '../expression/types.ts';
import type { Condition } from '../steps/program.ts';
import { addProblems, type CompileScope, resolveReferences } from './compile-scope.ts';

/**
 * The engine goes on adding to `steps`. Kept as it is, it would come to hold the very value that it is part of, and
 * any later step that happened to end sooner.
 */
function seeingOnly(stepIds: readonly string[], { references, render }: Template): Template {
  return {
    references,
    render(values, options) {
      const entries = stepIds.map((id) => [id, readOwn(values.steps, id)]);
      const steps = Object.fromEntries(entries.filter(([, value]) => value !== undefined)) as ValueObject;
      return render({ ...values, steps }, options);
    },
  };
}

function adopt(scope: CompileScope, compiled: { template: Template; problems: Problem[] }, at: Path): Template {
  addProblems(scope.compilation, at, compiled.problems);
  resolveReferences(scope, compiled.template.references, at);
  const readsAllSteps = compiled.template.references.some(({ names }) => names.length === 1 && names[0] === 'steps');
  return readsAllSteps ? seeingOnly([...scope.stepIds], compiled.template) : compiled.template;
}

export const templateIn = (scope: CompileScope, source: unknown, at: Path, options?: TemplateOptions): Template =>
  adopt(scope, compileTemplate(source, options), at);

export const codeIn = (scope: CompileScope, source: string, at: Path): Template =>
  adopt(scope, compileCode(source), at);

/** Nothing is truthy by accident: only an argument that was not given, or a `?.` that found nothing, counts as false. */
export function conditionIn(scope: CompileScope, source: boolean | string, at: Path): Condition {
  if (typeof source === 'string' && !/^\s*\{\{[^]*\}\}\s*$/.test(source)) {
    scope.compilation.problems.push(errorAt(at, 'A condition is true, false or one expression in {{ }}'));
  }
  const template = templateIn(scope, source, at, { strict: true });
  return async (values, options) => {
    const value = await template.render(values, options);
    if (typeof value === 'boolean' || value === undefined) return value === true;
    throw new StepError(`The condition ${String(source).trim()} must give true or false, but gave ${typeName(value)}`);
  };
}
