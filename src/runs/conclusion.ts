import type { Ending } from '../engine/execute.ts';
import type { StepRecord } from '../engine/journal.ts';
import { timeOf } from './ids.ts';
import { createMask } from './masking.ts';
import type { Plan } from './plan.ts';
import { doubtAmong, PLAIN_REPORT, reportOf } from './report.ts';
import type { Closing } from './run-row.ts';
import { writeTrace } from './trace.ts';

/** What the log keeps of a run that has ended. An aborted run that is concluded was cancelled. */
export function conclude(plan: Plan, records: readonly StepRecord[], ending: Ending): Closing {
  const mask = createMask(plan.sensitive, records);
  const durationMs = Math.max(0, Date.now() - timeOf(plan.opening.id));
  const trace = writeTrace(records, { mask, ended: true, source: plan.source });
  if (ending.status === 'succeeded') {
    const { output } = ending;
    const masked = mask(output);
    const maskedOutput = masked === output ? undefined : masked;
    const report = reportOf(records, undefined, mask, ending.omitted);
    return { status: 'succeeded', durationMs, trace, output, maskedOutput, report };
  }
  const { status, failure } =
    ending.status === 'aborted' ? ({ status: 'cancelled', failure: undefined } as const) : ending;
  const doubt = doubtAmong(records, failure?.message);
  return { status: doubt ? 'unknown' : status, durationMs, trace, report: reportOf(records, doubt ?? failure, mask) };
}

/** The closing of a call that never began to run. */
export const refusedWith = (message: string, url?: string): Closing => ({
  status: 'failed',
  durationMs: 0,
  report: { ...PLAIN_REPORT, error: { message, url } },
});
