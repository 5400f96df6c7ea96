import type { JsonObject } from '../core/json.ts';
import type { Confirm, Program, Step } from '../steps/program.ts';
import type { WorkflowDefinition } from './workflow-format.ts';

/** One version of a workflow, checked and ready to list and run. */
export interface Workflow extends Program {
  /** 0 for a draft. */
  readonly version: number;
  readonly definition: WorkflowDefinition;
  readonly kind: NonNullable<WorkflowDefinition['kind']>;
  /** The schema that hosts are shown, which is the very one that `checkInput` enforces. */
  readonly inputSchema: JsonObject;
  /** The same with references and `allOf` spelled out. The two differ only with `inputAsWritten`. */
  readonly restatedInput: JsonObject;
  /** Undefined when the schema admits any argument. */
  readonly argumentNames: readonly string[] | undefined;
  /** As hosts accept it, but not yet widened to admit `_run`. */
  readonly outputSchema: JsonObject | undefined;
  /** The strictest among this workflow and all that it calls. */
  readonly confirm: Confirm;
  /** 0 when `dedupe` is off. */
  readonly dedupeMs: number;
  /** Nested ones included. */
  readonly allSteps: readonly Step[];
  readonly approvalExpiresMs: number;
  /** The workflow that tells approvers about a request. */
  readonly notify: Workflow | undefined;
  /** How many workflows deep its calls go. */
  readonly depth: number;
  /** The connections that it, or any workflow that it calls, uses. */
  readonly connections: ReadonlySet<string>;
  /** The version of every workflow that it may call, at any depth. */
  readonly callees: ReadonlyMap<string, number>;
}
