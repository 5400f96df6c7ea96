import type { Connections } from '../connections/connections.ts';
import type { Caller } from '../core/caller.ts';
import type { Value } from '../core/json.ts';
import type { Scope } from '../expression/types.ts';
import type { Block, Confirm, Program, Step } from '../steps/program.ts';
import type { Answer } from '../steps/step-kind.ts';
import type { Journal, StepRecord } from './journal.ts';
import type { OmittedField } from './omissions.ts';
import type { Span } from './span.ts';

/** What the engine needs from whoever runs it. */
export interface Host {
  readonly id: string;
  readonly startedAt: number;
  readonly caller: Caller;
  readonly confirm: Confirm;
  readonly connections: Connections;
  readonly journal: Journal;
  /** Aborts reads and starts nothing more. A write under way still ends and is recorded. */
  readonly signal: AbortSignal;
  /** Present when traces are exported. */
  readonly span?: Span | undefined;
  /** The answer to the question with this key, if it has one. After a refusal or an expiry, a run is not run again. */
  answerTo(key: string): Answer | undefined;
  progress(percent: number, message: string): void;
  /** A fault of Toolspan's own, whose details are for the log and not for the caller. */
  fault(error: unknown): void;
  /** For a replay: gives the value of each step that would reach a system, or wait for a time or a person. */
  standIn?(step: Step, record: StepRecord): Value | undefined;
}

/** What the items that wait mean for those that have yet to start. */
export interface Waiting {
  /** The earliest time that one of them awaits. */
  wakeAt: number;
  goOnUntil?: number;
}

/** One stretch of a run: from when a worker takes it until it ends or gives the worker back. */
export interface Stretch {
  readonly host: Host;
  readonly beganAt: number;
  stepCount: number;
  /** Set once an item of any loop waits. */
  waiting?: Waiting;
  /** What the run's own output lacks. */
  omitted?: OmittedField[];
  /** Steps hold blocks and blocks hold steps. Passing this down keeps the modules from importing in a circle. */
  readonly runBlock: (frame: Frame) => Promise<Value | undefined>;
}

/** The part of the progress bar, in percent, that something fills. With no width it stays silent. */
export interface Share {
  readonly from: number;
  readonly width: number;
}

/** One running of one block. */
export interface Frame {
  readonly stretch: Stretch;
  readonly program: Program;
  readonly block: Block;
  readonly scope: Scope;
  /** What the keys of its steps start with. */
  readonly prefix: string;
  readonly signal: AbortSignal;
  /** The earliest time limit among the steps that hold it. */
  readonly deadline: number;
  readonly share: Share;
  readonly holder: Place | undefined;
}

/** A step under way, as the steps inside it see it. */
export interface Place {
  readonly frame: Frame;
  readonly step: Step;
  readonly record: StepRecord;
  readonly signal: AbortSignal;
  readonly deadline: number;
  /** Set while the step is looping over them. */
  readonly items?: readonly Value[];
}
