import type { Caller } from '../core/caller.ts';
import type { Json, JsonObject } from '../core/json.ts';
import type { Workflow } from '../workflow/workflow.ts';
import type { Progress, Run, RunSummary } from './run.ts';

/** A request to run a workflow, from a door that has already checked the caller's access to it. */
export interface Call {
  readonly workflow: Workflow;
  /** As the caller sent it. Invalid arguments give a failed run, which is logged like any other. */
  readonly input: unknown;
  readonly caller: Caller;
  readonly via: RunSummary['via'];
  readonly server?: string;
  readonly idempotencyKey?: string;
  /** For a test: runs only the step at `at`, on the saved values of earlier steps and of loop variables. */
  readonly focus?: Focus;
}

export interface Focus {
  readonly at: readonly (string | number)[];
  readonly steps: JsonObject;
  readonly locals?: JsonObject;
}

export interface WaitOptions {
  /** How long to wait for the run to end or to need a person. Default: `TOOLSPAN_CALL_WAIT`. */
  readonly waitMs?: number;
  /** Keeps waiting while a person is being asked. */
  readonly throughApprovals?: boolean;
  /** Keeps waiting while the run asks just what it asked in this state. */
  readonly changeFrom?: Run;
  /** Ends the waiting, not the run. */
  readonly signal?: AbortSignal;
  /** Called with the run's id as soon as it can be cancelled, unless the call repeats an earlier one. */
  readonly onStart?: (id: string) => void;
  readonly onProgress?: (progress: Progress) => void;
}

export interface Decision {
  readonly approve: boolean;
  readonly reason?: string;
  /** The answer to an `ask`. */
  readonly value?: Json;
}
