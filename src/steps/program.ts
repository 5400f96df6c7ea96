import type { Value, ValueObject } from '../core/json.ts';
import type { Path } from '../core/problem.ts';
import type { RenderOptions, Scope, Template } from '../expression/types.ts';
import type { Action, Effect } from './step-kind.ts';

/** Calls and loops multiply, so a small workflow can ask for endless work. */
export const MAX_STEPS_IN_RUN = 500_000;

export type Confirm = 'none' | 'caller' | 'approver';

export type Condition = (scope: Scope, options: RenderOptions) => Promise<boolean>;

/** What running something may involve, through all that it holds or calls. */
export interface Traits {
  /** Each write that it may make, in order and in plain words. */
  readonly writes: readonly string[];
  /** It may take long, so it runs as a job. */
  readonly long: boolean;
  /** It may wait for a time or for a person. */
  readonly waits: boolean;
  readonly needsPerson: boolean;
}

export interface Step extends Traits {
  /** The author's id, or `#N` for the Nth step of its block. */
  readonly id: string;
  readonly kind: string;
  /** Where the step stands in its workflow's source. */
  readonly at: Path;
  readonly title: string | undefined;
  readonly action: Action;
  readonly effect: Effect;
  /** It is a write, as opposed to holding or calling one. */
  readonly writesItself: boolean;
  /** The steps of the same block, by index, that must end before it starts. */
  readonly after: readonly number[];
  readonly when: Condition | undefined;
  readonly timeoutMs: number | undefined;
  readonly retry: { readonly attempts: number; readonly delayMs: number };
  readonly continueOnError: boolean;
  readonly sensitive: boolean;
  readonly repeat: Repeat | undefined;
}

export interface Repeat {
  readonly until: Condition;
  readonly percent: Template | undefined;
  readonly everyMs: number;
  readonly timeoutMs: number;
}

export interface Block extends Traits {
  readonly steps: readonly Step[];
  readonly output: Template | undefined;
  /** How many steps it is sure to take without a wait, unless it fails: its own, and those that they hold or call. */
  readonly leastStepCount: number;
}

export type CheckedInput =
  | { readonly ok: true; readonly value: ValueObject }
  | { readonly ok: false; readonly message: string };

/** A workflow as the engine runs it. It holds the programs that it calls, so a run's versions cannot change. */
export interface Program extends Block {
  readonly name: string;
  /** It asks for consent but makes no write to ask before, so consent comes before its first step. */
  readonly gated: boolean;
  /** The steps whose `truncated` some expression can see. Of any other, the bridge tells the caller itself. */
  readonly heedsTruncation: ReadonlySet<string>;
  /** Mends hosts' habits, applies defaults and checks the arguments against the listed schema. */
  checkInput(input: unknown): CheckedInput;
  /** The arguments whose values must not be shown or saved in the clear. */
  sensitiveValues(input: unknown): Value[];
}
