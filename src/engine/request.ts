import { setMaxListeners } from 'node:events';
import { messageOf, StepError } from '../core/errors.ts';
import type { Value } from '../core/json.ts';
import type { RequestTraits } from '../steps/step-kind.ts';
import type { ActiveStep } from './active-step.ts';
import { consentToWrite } from './questions.ts';
import { isTransient, withRetries } from './retry.ts';

type Result = Promise<Value | undefined>;

/** Aborting a write would only turn an outcome that is about to be known into one that is not. */
const NEVER_ABORTED = new AbortController().signal;
setMaxListeners(0, NEVER_ABORTED);

/** Committing first is what keeps the steps before this one from running again after a crash. */
export function sendRead(active: ActiveStep): Result {
  const send = (): Result => withRetries(active, () => active.send(), isTransient);
  const committed = active.frame.stretch.host.journal.commit();
  if (!committed) return send();
  return committed.then(() => {
    active.signal.throwIfAborted();
    return send();
  });
}

/** A write that is stopped while it waits for its turn has not failed: after a hand-over it is sent. */
function causeOf(error: unknown, { frame, beforeSending }: ActiveStep, signal: AbortSignal): unknown {
  if (!signal.aborted || !(error instanceof StepError) || error.outcome !== 'not_sent') return error;
  if (frame.signal.aborted) return frame.signal.reason;
  // The step's own time has run out, which a client that was still waiting takes for a cancel.
  return beforeSending ? new StepError(messageOf(signal.reason)) : error;
}

async function sendOnce(active: ActiveStep): Result {
  const { frame, record, signal } = active;
  const { journal } = frame.stretch.host;
  const wasInDoubt = record.inDoubt;
  active.beforeSending = async () => {
    record.inDoubt = true;
    journal.note(record);
    await journal.commit();
    if (signal.aborted) {
      record.inDoubt = wasInDoubt;
      throw signal.reason;
    }
    // It stays in doubt through any further request of this attempt, such as the next page.
    active.beforeSending = undefined;
  };
  active.signal = NEVER_ABORTED;
  active.waitSignal = signal;
  try {
    const output = await active.send();
    record.inDoubt = undefined;
    record.written = (record.written ?? 0) + 1;
    return output;
  } catch (error) {
    // A refusal of this attempt says nothing about an earlier one.
    if (error instanceof StepError && error.outcome !== 'unknown') record.inDoubt = wasInDoubt;
    throw causeOf(error, active, signal);
  } finally {
    active.signal = signal;
    active.waitSignal = undefined;
    active.beforeSending = undefined;
    journal.note(record);
  }
}

/** The rule that no write happens twice lives here: what may have been sent is sent again only if it is idempotent. */
export function sendWrite(active: ActiveStep, request: RequestTraits<unknown>): Result {
  const { record } = active;
  const idempotent = request.isIdempotent?.(record.input) === true;
  if (record.inDoubt && !idempotent) {
    throw new StepError('Toolspan was interrupted while this write was under way', { outcome: 'unknown' });
  }
  record.summary = request.describe(record.input);
  consentToWrite(active, record.summary);
  return withRetries(
    active,
    () => sendOnce(active),
    (error) => isTransient(error) && (idempotent || error.outcome === 'not_sent'),
  );
}
