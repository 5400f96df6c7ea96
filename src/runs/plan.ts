import type { Caller } from '../core/caller.ts';
import { stringifyJson, type Value, type ValueObject } from '../core/json.ts';
import type { Answer } from '../steps/step-kind.ts';
import { focusOn } from '../workflow/focus.ts';
import type { Workflow } from '../workflow/workflow.ts';
import type { Call, Focus } from './call.ts';
import { newId } from './ids.ts';
import { createMask } from './masking.ts';
import type { Opening } from './run-row.ts';

/** All that a worker in any process needs in order to take a run further. */
export interface Plan {
  readonly opening: Opening;
  readonly caller: Caller;
  /** Checked, with defaults applied. */
  readonly input: ValueObject;
  readonly sensitive: readonly Value[];
  /** The workflow's own version, and that of every one that it may call. */
  readonly versions?: Readonly<Record<string, number>>;
  /** For a test: the draft. */
  readonly source?: unknown;
  readonly focus?: Focus;
  /** For a run that was resumed: the answers that the runs before it were given, by the key of the question. */
  readonly answers?: readonly (readonly [string, Answer | undefined])[];
  /** The span of the call, when traces are exported. */
  readonly traceparent?: string;
}

const MAX_LOGGED_NAME = 200;

export function openingOf(
  { caller, via, server }: Pick<Call, 'caller' | 'via' | 'server'>,
  workflow: { name: string; version: number; writing: boolean },
  input: unknown,
): Opening {
  return {
    id: newId(),
    workflow: workflow.name.slice(0, MAX_LOGGED_NAME),
    version: workflow.version,
    server: server ?? null,
    via,
    callerId: caller.id,
    callerName: caller.name,
    client: caller.client ?? null,
    writing: workflow.writing,
    input: stringifyJson(input ?? {}),
  };
}

/** The part of a workflow that a plan runs. */
export const programOf = (workflow: Workflow, focus: Focus | undefined): Workflow =>
  focus ? focusOn(workflow, focus.at) : workflow;

/** Checks a call's arguments, and gives it its id. */
export function planCall(
  call: Call,
  traceparent?: string,
): Plan | { readonly opening: Opening; readonly refusal: string } {
  const { workflow, caller, focus } = call;
  const checked = workflow.checkInput(call.input);
  const sensitive = workflow
    .sensitiveValues(call.input)
    .concat(checked.ok ? workflow.sensitiveValues(checked.value) : []);
  const mask = createMask(sensitive, []);
  const { name, version } = workflow;
  const opening = openingOf(call, { name, version, writing: workflow.writes.length > 0 }, mask(call.input));
  if (!checked.ok) return { opening, refusal: mask(checked.message) };
  const source = call.via === 'test' ? workflow.definition : undefined;
  return { opening, caller, input: checked.value, sensitive, source, focus, traceparent };
}

/** A plan that outlives its request must name its versions; until then the workflow object holds them. */
export const pin = (plan: Plan, { name, version, callees }: Workflow): Plan => ({
  ...plan,
  versions: Object.fromEntries([...callees, [name, version]]),
});
