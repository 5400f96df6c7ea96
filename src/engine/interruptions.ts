import type { Value } from '../core/json.ts';
import type { Question } from '../steps/step-kind.ts';
import type { Failure } from './journal.ts';

// These unwind a run. They are not `Error`s: nothing reads their stack, and capturing one would slow every refusal.

/** A step has failed. `onError: continue` on it, or on a step that holds it, can stop this. */
export class Failed {
  readonly failure: Failure;
  constructor(failure: Failure) {
    this.failure = failure;
  }
}

/** A question together with all that the person needs in order to answer it. */
export interface Inquiry extends Question {
  readonly key: string;
  /** The asking step's own time limit, as a time. */
  readonly deadline?: number;
  readonly request?: { readonly summary: string; readonly details: Value };
  readonly items?: readonly Value[];
  readonly writes: readonly string[];
}

/** Items of a loop wait side by side, so a run can await several answers and a time. Any one of them wakes it. */
export interface Awaited {
  readonly inquiries: readonly Inquiry[];
  /** `Infinity` if it awaits no time. */
  readonly wakeAt: number;
}

/** The run gives its worker back until a time has come or a person has answered. */
export class Suspended implements Awaited {
  readonly inquiries: readonly Inquiry[];
  readonly wakeAt: number;
  constructor(inquiries: readonly Inquiry[], wakeAt = Infinity) {
    this.inquiries = inquiries;
    this.wakeAt = wakeAt;
  }
}
