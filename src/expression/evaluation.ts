// Works out all the expressions of one template, within what the process has room for.
import { emptyExtent, excessOf, type Extent, measure } from '../core/extent.ts';
import type { DirectExpression, Expression, Result, SandboxExpression } from './expression-kinds.ts';
import type { Output } from './sandbox/messages.ts';
import { runInSandbox, whyNotPassedIn } from './sandbox/sandbox.ts';
import type { MaybePromise, Scope } from './types.ts';

type Evaluation = (scope: Scope, signal: AbortSignal | undefined) => MaybePromise<Result[]>;
type Call = ReturnType<SandboxExpression['prepare']>;

const isDirect = (expression: Expression): expression is DirectExpression => 'evaluate' in expression;

function admit(expression: Expression, result: Result, total: Extent): Result {
  const excess = excessOf(measure(result.value, total));
  if (excess) throw expression.fail(excess);
  return result;
}

/** Each expression gets a copy of its data, so all of that is measured before any is copied. */
function prepareCalls(expressions: readonly SandboxExpression[], scope: Scope): Call[] {
  const total = emptyExtent();
  const selections = expressions.map((expression) => {
    const selected = expression.select(scope);
    const refusal = whyNotPassedIn(measure(selected, total).length);
    if (refusal) throw expression.fail(refusal);
    return selected;
  });
  return expressions.map((expression, index) => expression.prepare(selections[index], scope));
}

/** The results are in the order of `expressions`, and come at once when none needs the sandbox. */
export function compileEvaluation(expressions: readonly Expression[]): Evaluation {
  if (expressions.every(isDirect)) {
    return (scope) => {
      const total = emptyExtent();
      return expressions.map((expression) => admit(expression, expression.evaluate(scope), total));
    };
  }
  const sandboxed = expressions.filter((expression): expression is SandboxExpression => !isDirect(expression));
  return async (scope, signal) => {
    const calls = prepareCalls(sandboxed, scope);
    const outputs = await runInSandbox(
      calls.map(({ task }) => task),
      signal,
    );
    const finish = (index: number): Result => (calls[index] as Call).finish(outputs[index] as Output);
    // The outputs before an error may be only placeholders, so it is thrown before they are read.
    if ('error' in (outputs.at(-1) as Output)) finish(outputs.length - 1);
    const total = emptyExtent();
    let next = 0;
    return expressions.map((expression) =>
      admit(expression, isDirect(expression) ? expression.evaluate(scope) : finish(next++), total),
    );
  };
}
