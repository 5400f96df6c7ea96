import type { Outcome } from '../core/errors.ts';
import type { Value } from '../core/json.ts';
import type { Path } from '../core/problem.ts';
import type { Effect } from '../steps/step-kind.ts';
import type { OmittedField } from './omissions.ts';

export interface Failure {
  readonly message: string;
  readonly step?: string;
  readonly status?: number;
  readonly outcome?: Outcome;
  readonly url?: string;
}

/** All that is known about one step of one run. A run is resumed by running it again over these records. */
export interface StepRecord {
  readonly key: string;
  readonly workflow: string;
  readonly at: Path;
  readonly id: string;
  readonly kind: string;
  readonly title?: string;
  readonly effect: Effect;
  readonly sensitive?: true;
  /** Its place among the run's records, which the journal gives it. */
  order?: number;
  status: 'running' | 'waiting' | 'succeeded' | 'skipped' | 'failed' | 'unknown' | 'cancelled';
  attempts: number;
  /** Set while it waits under a `retry`. Unlike `attempts`, it starts afresh with each round, and after a failure. */
  retriesUsed?: number;
  startedAt: number;
  endedAt?: number;
  input?: Value;
  output?: Value;
  error?: Failure;
  /** Arguments of a called workflow that are marked sensitive. */
  concealed?: Value[];
  /** For a write: what it does, in plain words. */
  summary?: string;
  /** Set, and committed, before a write is sent; cleared once its outcome is known. */
  inDoubt?: true;
  /** How many times its write is known to have happened: more than once only under `repeat`. */
  written?: number;
  /** It failed, and `onError: continue` made `output` of the failure. */
  passedOver?: true;
  /** Set while the step waits for consent. */
  consentAskedAt?: number;
  /** Its value was cut at a limit, and the workflow does not look. */
  truncated?: true;
  /** What its value lacks, or the output of a block that it holds. */
  omitted?: OmittedField[];
  /** Under `repeat`: how many rounds have ended, and when the next one is due or began. */
  rounds?: number;
  nextRoundAt?: number;
}

export interface Journal {
  find(key: string): StepRecord | undefined;
  /** Comes before data that a template made is put into a record. Throws if there is no room to save it as well. */
  admit(value: Value | undefined): void;
  /** Says that a record is new or has changed. */
  note(record: StepRecord): void;
  /**
   * Settles when all that was noted is committed. If that fails, or the run has been cancelled or taken over, the
   * run's signal is aborted by then. Gives nothing where no one keeps the journal.
   */
  commit(): Promise<void> | undefined;
  /** Commits, if much is unsaved. */
  catchUp(): Promise<void> | undefined;
}
