import type { Value } from '../core/json.ts';
import type { Path } from '../core/problem.ts';

/** The variables that an expression sees: `input`, `steps`, `caller`, `run`, and locals such as `item`. */
export type Scope = Readonly<Record<string, Value | undefined>>;

export type MaybePromise<T> = T | Promise<T>;

/** A variable that an expression reads. */
export interface Reference {
  /** The variable and the fixed keys that follow it: `steps.a.body[i].id` gives `['steps', 'a', 'body']`. */
  readonly names: readonly [string, ...string[]];
  /** Where the expression stands, inside the template's source. */
  readonly at: Path;
}

/** A value on its way into a text. */
export interface Insertion {
  readonly value: Value;
  /** Where the text stands, inside the template's source. */
  readonly at: Path;
  /** The author's own text before this place, without the values put into it. */
  readonly before: string;
  /** The author wrapped the expression in `raw()`. */
  readonly raw: boolean;
}

/** A value that came out `undefined` where its author did not say that it might. */
export interface Omission {
  /** Where the expression stands, inside the template's source. */
  readonly at: Path;
  readonly reason: string;
}

export interface RenderOptions {
  /** Says how a value is written into a text, such as escaped or URL-encoded. `undefined` keeps the usual form. */
  readonly insert?: (insertion: Insertion) => string | undefined;
  /** Gives what stands in for the value of a string that is one expression, and so keeps its type. */
  readonly replace?: (insertion: Insertion) => Value;
  /** Is told what a template that is not `strict` leaves out, since a mistyped field looks just like an absent one. */
  readonly onOmission?: (omission: Omission) => void;
  readonly signal?: AbortSignal;
}

export interface TemplateOptions {
  /**
   * For a request: `undefined` leaves a field out only for an argument that was not given, or where the author wrote
   * `?.` or `undefined`. Any other fails the render.
   */
  readonly strict?: boolean;
  /** Treats a string that is one expression as a text too, so that `insert` sees its value. */
  readonly text?: boolean;
}

/** Any JSON value whose strings may hold `{{ }}`, or a body of code, parsed once. */
export interface Template {
  readonly references: readonly Reference[];
  /** Gives the value at once when no part needs the sandbox. Fails with a `StepError` that quotes the expression. */
  render(scope: Scope, options?: RenderOptions): MaybePromise<Value | undefined>;
}
