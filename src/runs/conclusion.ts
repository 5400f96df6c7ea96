import type { Ending } from '../engine/execute.ts';
import type { StepRecord } from '../engine/journal.ts';
import { timeOf } from './ids.ts';
import { createMask } from './masking.ts';
import type { Plan } from './plan.ts';
import { doubtAmong, PLAIN_REPORT, reportOf } from './report.ts';
import type { Closing } from './run-row.ts';
import { writeTrace } from './trace.ts';

/**
 * A step that is passed over names one failure, which need not be that of a write in doubt inside it: another item may
 * have failed first, or its time run out during a crash. A run that succeeds has passed over those writes too.
 */
function withDoubtsPassedOver(records: readonly StepRecord[]): readonly StepRecord[] {
  if (!records.some(({ inDoubt }) => inDoubt)) return records;
  const named = new Set(records.filter(({ passedOver }) => passedOver).map(({ error }) => error?.step));
  return records.map((record) => {
    const doubt = named.has(record.key) ? undefined : doubtAmong([record], 'Toolspan was interrupted');
    return doubt ? { ...record, error: doubt, passedOver: true } : record;
  });
}

/** What the log keeps of a run that has ended. An aborted run that is concluded was cancelled. */
export function conclude(plan: Plan, records: readonly StepRecord[], ending: Ending): Closing {
  const mask = createMask(plan.sensitive, records);
  const durationMs = Math.max(0, Date.now() - timeOf(plan.opening.id));
  const trace = writeTrace(records, { mask, ended: true, source: plan.source });
  if (ending.status === 'succeeded') {
    const { output } = ending;
    const masked = mask(output);
    const maskedOutput = masked === output ? undefined : masked;
    const report = reportOf(withDoubtsPassedOver(records), undefined, mask, ending.omitted);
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
