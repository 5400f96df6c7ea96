import { isFinal, type Run } from '../../runs/run.ts';
import type { Cut } from './budget.ts';

// The words under `_run.message`. They are for a model, so each says what happened and what to do next.

type Failure = NonNullable<Run['error']>;

const getRun = (run: Run): string => `call get_run with run_id "${run.id}"`;

const andMore = (shown: number, count: number): string => (count > shown ? `; and ${count - shown} more` : '');

export function describeFailure({ step, status, message }: Failure): string {
  const where = [step && `Step ${step} failed`, status !== undefined && `with status ${status}`].filter(Boolean);
  return where.length > 0 ? `${where.join(' ')}: ${message}` : message;
}

export function describeWrites({ writes, writeCount }: Run): string | undefined {
  if (writeCount === 0) return undefined;
  const list = writes.map(({ step, summary }) => `${summary} (step ${step})`).join('; ');
  return `These writes were made, and stand: ${list}${andMore(writes.length, writeCount)}. Do not repeat them.`;
}

function describeWaiting(run: Run): string {
  const { approval, openApprovals = [] } = run;
  const act = run.status === 'awaiting_input' ? 'answer a question' : 'confirm it';
  const who =
    approval?.by === 'approver'
      ? `An approver must agree first, at ${approval.url}. Tell the user.`
      : `The user must ${act} first. Give them this link: ${approval?.url}`;
  return lines(
    `Not done yet. ${who}`,
    openApprovals.length > 1 && `${openApprovals.length} requests are open, and get_run gives the link of the next.`,
    `Afterwards, ${getRun(run)}. Do not call the tool again.`,
  );
}

function describeStatus(run: Run): string | undefined {
  const { error, progress } = run;
  switch (run.status) {
    case 'succeeded':
      return undefined;
    case 'running': {
      const where = progress ? ` (${Math.floor(progress.percent)}%: ${progress.message})` : '';
      return `Still running${where}. To wait for the result, ${getRun(run)}. Do not call the tool again.`;
    }
    case 'awaiting_approval':
    case 'awaiting_input':
      return describeWaiting(run);
    case 'held':
      return `The run is held after a restore, until an administrator resumes or cancels it. Later, ${getRun(run)}.`;
    case 'failed':
      return error ? describeFailure(error) : 'The run failed.';
    case 'rejected':
      return `Not approved${error ? `: ${error.message}` : '.'}\nDo not try again unless the user asks.`;
    case 'cancelled':
      return 'The run was cancelled.';
    case 'unknown':
      return (
        `It is not known whether the write in step ${error?.step} took effect: ${error?.message}\n` +
        'Do not call the tool again. Check in the other system first, or ask the user to.'
      );
  }
}

export const REPEATS = {
  joined: 'This call repeated an earlier one and joined its run. Nothing was done twice.',
  refused:
    'This call was not run, because an identical one has just written and then not succeeded. This is its result.',
};

function describePassedOver({ passedOver, passedOverCount: count }: Run): string | undefined {
  if (count === 0) return undefined;
  const list = passedOver.map(describeFailure).join('; ') + andMore(passedOver.length, count);
  return `The run went on past ${count} ${count === 1 ? 'failure' : 'failures'}, so the result may be incomplete. ${list}`;
}

/** A missing field is the author's to look into, and mostly one that the system left out. No result at all is news. */
export function describeNoOutput({ output, omitted }: Run): string | undefined {
  const whole = output === null ? omitted?.find(({ step, field }) => !step && field === 'output') : undefined;
  return whole && `The workflow ran, but its result is empty: ${whole.message}`;
}

export const lines = (...parts: (string | false | undefined)[]): string => parts.filter(Boolean).join('\n');

/** Why a result may hold less than was asked for. */
export function describeGaps(run: Run): string {
  return lines(
    describePassedOver(run),
    describeNoOutput(run),
    run.truncated &&
      `The result may be incomplete: there was more than step ${run.truncated.join(', ')} may fetch. Ask for less.`,
  );
}

/** Empty for a plain success. */
export function describeRun(run: Run): string {
  return lines(
    run.repeat && REPEATS[run.repeat],
    describeStatus(run),
    run.error?.url && `The user can put this right at ${run.error.url}`,
    run.status !== 'succeeded' && describeWrites(run),
    run.resumedAs &&
      `An administrator has since resumed it. For that result, call get_run with run_id "${run.resumedAs}".`,
    describeGaps(run),
  );
}

export function describeCuts(run: Run, cuts: readonly Cut[]): string | undefined {
  const [first] = cuts;
  if (!first) return undefined;
  const others = cuts.length > 1 ? ` _run.cut lists all ${cuts.length} places.` : '';
  return (
    `The result is too large, and was cut: "${first.path}" stops at ${first.offset} of ${first.total}. ` +
    `To read on, ${getRun(run)}, path "${first.path}" and offset ${first.offset}.${others}`
  );
}

export function describeCancellation(run: Run): string {
  if (!isFinal(run.status)) {
    return lines(
      `The run is stopping, and starts nothing more. To learn how it ended, ${getRun(run)}.`,
      describeWrites(run),
    );
  }
  if (run.status === 'cancelled') return describeRun(run);
  return `The run had already ended, with the status ${run.status}. For its result, ${getRun(run)}.`;
}
