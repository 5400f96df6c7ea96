import type { StepError } from '../core/errors.ts';
import type { Value } from '../core/json.ts';
import type { Names } from './references.ts';
import type { Gaps } from './result.ts';
import type { Output, Task } from './sandbox/messages.ts';
import type { Scope } from './types.ts';

export interface Result {
  readonly value: Value | undefined;
  readonly gaps: Gaps;
  /** Why a text in the value has the word "undefined", for each place. */
  readonly inTexts?: readonly string[] | undefined;
  /** Why the value is or holds `undefined`, for each place that was watched. */
  readonly inData?: readonly string[] | undefined;
}

/** What is known of an expression before it is known where it will run. */
export interface Basis {
  readonly paths: readonly Names[];
  readonly raw: boolean;
  readonly strict: boolean;
  fail(reason: string): StepError;
}

interface Common extends Basis {
  /** Says why the result is or holds `undefined`. */
  explain(scope: Scope): string;
  /** Whether a request may leave out what is `undefined` in the result. */
  mayBeAbsent(scope: Scope): boolean;
  /** Explains each `undefined` that may be a mistake. A skipped step counts only if it `isAll` that a template gives. */
  omissions(result: Result, scope: Scope, isAll: boolean): string[];
}

export interface DirectExpression extends Common {
  evaluate(scope: Scope): Result;
}

export interface SandboxExpression extends Common {
  /** The part of the scope that it names. */
  select(scope: Scope): unknown;
  prepare(selected: unknown, scope: Scope): { readonly task: Task; finish(output: Output): Result };
}

export type Expression = DirectExpression | SandboxExpression;
