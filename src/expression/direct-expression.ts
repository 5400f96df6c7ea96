import type { AnyNode } from 'acorn';
import { messageOf } from '../core/errors.ts';
import { parseJson, stringifyJson, type Value } from '../core/json.ts';
import { explainNode, findOrigins, isExcused, isWholeStep } from './absence.ts';
import { MissingValue, compileDirect, type Evaluate } from './direct.ts';
import type { Basis, DirectExpression, Result } from './expression-kinds.ts';
import { inspectResult } from './result.ts';
import { contains, type Syntax } from './syntax.ts';
import type { Scope } from './types.ts';

/** Gives nothing for an expression that needs the sandbox. */
export function compileDirectExpression({ source, node }: Syntax, basis: Basis): DirectExpression | undefined {
  const checked = compileDirect(node, { checksTexts: true });
  if (!checked) return undefined;
  const buildsData = contains(node, ({ type }) => type === 'ObjectExpression' || type === 'ArrayExpression');
  const explain = (part: AnyNode, scope: Scope): string => explainNode(part, source, scope);
  const unexcused = (scope: Scope): AnyNode[] => findOrigins(node, scope).filter((part) => !isExcused(part, scope));
  let unchecked: Evaluate | undefined;

  function run(evaluate: Evaluate, scope: Scope): Result {
    try {
      const value = evaluate(scope) as Value | undefined;
      // What a path gives is JSON already; only arithmetic and literals can make something that is not.
      const gaps = buildsData || typeof value === 'number' ? inspectResult(value) : 'none';
      return { value: gaps === 'none' ? value : parseJson(stringifyJson(value)), gaps };
    } catch (error) {
      if (!(error instanceof MissingValue)) throw basis.fail(messageOf(error));
      const reason = explain(error.node, scope);
      if (basis.strict || evaluate !== checked) throw basis.fail(`${error.message}, as ${reason}`);
      // Outside a request a text follows JavaScript's rules. Any other missing value fails again.
      unchecked ??= compileDirect(node) as Evaluate;
      return { ...run(unchecked, scope), inTexts: [reason] };
    }
  }

  return {
    ...basis,
    evaluate: (scope) => run(checked, scope),
    explain(scope) {
      const origin = unexcused(scope)[0] ?? findOrigins(node, scope)[0];
      return origin ? explain(origin, scope) : 'a value is undefined';
    },
    mayBeAbsent: (scope) => unexcused(scope).length === 0,
    omissions({ inTexts = [] }, scope, isAll) {
      const origins = unexcused(scope).filter((part) => isAll || !isWholeStep(part));
      return [...inTexts, ...origins.map((part) => explain(part, scope))];
    },
  };
}
