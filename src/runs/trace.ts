import { HIDDEN } from '../connections/credentials/redactor.ts';
import { isObject, stringifyJson, stringifyWithin, type Value } from '../core/json.ts';
import type { Failure, StepRecord } from '../engine/journal.ts';
import type { Mask } from './masking.ts';
import type { StepView } from './run.ts';

const MAX_STEPS = 300;
const MAX_PREVIEW = { items: 10, keys: 50, text: 1000, depth: 6 };

/** In characters of JSON. A test keeps more, since the editor works on its data. */
const BUDGETS = {
  call: { value: 64 * 1024, trace: 512 * 1024 },
  test: { value: 8 * 1024 * 1024, trace: 16 * 1024 * 1024 },
};

/** A run's steps as its page shows them. Long integers are still exact. */
export interface Trace {
  readonly steps: readonly TracedStep[];
  readonly leftOut: number;
  /** For a test: the draft that ran. */
  readonly source?: unknown;
}

type TracedStep = Omit<StepView, 'input' | 'output'> & { input?: Value; output?: Value };

export const maskFailure = (failure: Failure, mask: Mask): Failure => ({ ...failure, message: mask(failure.message) });

/** In a run that has ended, a step that has not was cut short. */
function statusOf({ status, inDoubt }: StepRecord, ended: boolean): StepView['status'] {
  if (!ended || (status !== 'running' && status !== 'waiting')) return status;
  return inDoubt ? 'unknown' : 'cancelled';
}

function viewOf(record: StepRecord, mask: Mask, ended: boolean): TracedStep {
  const { key, workflow, at, id, kind, title, effect, attempts, startedAt, endedAt, sensitive, error } = record;
  return {
    key,
    workflow,
    at,
    id,
    kind,
    title,
    effect,
    status: statusOf(record, ended),
    attempts: attempts + Math.max(0, (record.rounds ?? 1) - 1),
    startedAt,
    endedAt,
    input: sensitive ? HIDDEN : mask(record.input),
    output: sensitive ? HIDDEN : mask(record.output),
    error: error && maskFailure(error, mask),
  };
}

/** Of too many steps, those that went wrong or have not ended are kept first, then the earliest. */
function choose(records: readonly StepRecord[]): readonly StepRecord[] {
  if (records.length <= MAX_STEPS) return records;
  const notable = records.filter(({ status }) => status !== 'succeeded' && status !== 'skipped');
  const ranked = [...notable.filter((record) => !record.passedOver), ...notable.slice(0, MAX_STEPS / 2), ...records];
  const kept = new Set([...new Set(ranked)].slice(0, MAX_STEPS));
  return records.filter((record) => kept.has(record));
}

function preview(value: Value, depth = MAX_PREVIEW.depth): Value {
  if (typeof value === 'string')
    return value.length > MAX_PREVIEW.text ? `${value.slice(0, MAX_PREVIEW.text)}…` : value;
  if (typeof value !== 'object' || value === null) return value;
  if (depth === 0) return '…';
  if (!isObject(value)) return value.slice(0, MAX_PREVIEW.items).map((item) => preview(item, depth - 1));
  const entries = Object.entries(value).slice(0, MAX_PREVIEW.keys);
  return Object.fromEntries(entries.map(([key, item]) => [key, preview(item, depth - 1)]));
}

function cutToBudget(steps: TracedStep[], budget: typeof BUDGETS.call): void {
  let left = budget.trace;
  for (const step of steps) {
    for (const field of ['input', 'output'] as const) {
      const value = step[field];
      if (value === undefined) continue;
      const room = Math.min(left, budget.value);
      let size = stringifyWithin(value, room)?.length ?? Infinity;
      if (size > room) {
        const short = preview(value);
        size = stringifyJson(short).length;
        Object.assign(step, { cut: true, [field]: size <= room ? short : undefined });
      }
      left -= Math.min(size, room);
    }
  }
}

/** The text of a `Trace`: masked, and capped in steps and in size. */
export function writeTrace(
  records: readonly StepRecord[],
  options: { mask: Mask; ended: boolean; source?: unknown },
): string {
  const { mask, ended, source } = options;
  const steps = choose(records).map((record) => viewOf(record, mask, ended));
  const trace: Trace = { steps, leftOut: records.length - steps.length, source };
  const budget = source === undefined ? BUDGETS.call : BUDGETS.test;
  // Most traces are small, and writing one once is half the work of measuring each step first.
  const whole = stringifyWithin(trace, budget.value);
  if (whole !== undefined) return whole;
  cutToBudget(steps, budget);
  return stringifyJson(trace);
}
