import type { Failure, StepRecord } from '../engine/journal.ts';
import type { OmittedField } from '../engine/omissions.ts';
import type { Mask } from './masking.ts';
import type { Run } from './run.ts';
import { maskFailure } from './trace.ts';

const MAX_LISTED = 20;

/** What a caller must know about a run beside its output. */
export type Report = Pick<
  Run,
  'error' | 'writes' | 'writeCount' | 'passedOver' | 'passedOverCount' | 'truncated' | 'omitted' | 'resumedAs'
>;

export const PLAIN_REPORT: Report = { writes: [], writeCount: 0, passedOver: [], passedOverCount: 0 };

const isInDoubt = ({ outcome }: Failure): boolean => outcome === 'unknown';

export const mayHaveWritten = ({ writeCount, passedOver }: Report): boolean =>
  writeCount > 0 || passedOver.some(isInDoubt);

/** Those of the run's own output come first. A step in a loop is named once for each, by the first item that had it. */
function listOmitted(inOutput: readonly OmittedField[], records: readonly StepRecord[], mask: Mask): Report['omitted'] {
  const listed: NonNullable<Report['omitted']> = [...inOutput];
  const seen = new Set<string>();
  for (const { key, workflow, at, omitted = [] } of records) {
    for (const omission of omitted) {
      const place = JSON.stringify([workflow, at, omission]);
      if (listed.length < MAX_LISTED && !seen.has(place)) listed.push({ step: key, ...omission });
      seen.add(place);
    }
  }
  return listed.map((omission) => ({ ...omission, message: mask(omission.message) }));
}

/** `inOutput` is what the run's own output lacks. */
export function reportOf(
  records: readonly StepRecord[],
  failure: Failure | undefined,
  mask: Mask,
  inOutput?: readonly OmittedField[],
): Report {
  const written = records.filter((record) => record.written);
  const passedOver = records.filter((record) => record.passedOver && record.error).map(({ error }) => error as Failure);
  const truncated = records.filter((record) => record.truncated);
  const hasOmitted = inOutput !== undefined || records.some((record) => record.omitted);
  if (!failure && !hasOmitted && written.length + passedOver.length + truncated.length === 0) return PLAIN_REPORT;
  // A write that may have happened comes first, so that it is among those listed.
  passedOver.sort((a, b) => Number(isInDoubt(b)) - Number(isInDoubt(a)));
  return {
    error: failure && maskFailure(failure, mask),
    writes: written.slice(0, MAX_LISTED).map(({ key, summary = key }) => ({ step: key, summary: mask(summary) })),
    writeCount: written.reduce((sum, record) => sum + (record.written ?? 0), 0),
    passedOver: passedOver.slice(0, MAX_LISTED).map((error) => maskFailure(error, mask)),
    passedOverCount: passedOver.length,
    truncated: truncated.length > 0 ? truncated.slice(0, MAX_LISTED).map(({ key }) => key) : undefined,
    omitted: hasOmitted ? listOmitted(inOutput ?? [], records, mask) : undefined,
  };
}

/** A write that nobody has accounted for. It outranks whatever else ended the run, since someone must go and look. */
export function doubtAmong(records: readonly StepRecord[], cause = 'The run was stopped'): Failure | undefined {
  const record = records.find(({ inDoubt, passedOver }) => inDoubt && !passedOver);
  if (!record) return undefined;
  return (
    record.error ?? {
      message: `${cause}. This write was under way`,
      step: record.key,
      outcome: 'unknown',
    }
  );
}
