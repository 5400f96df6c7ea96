import { formatDuration } from '../core/duration.ts';
import { StepError } from '../core/errors.ts';
import type { Place } from './frame.ts';
import { pause } from './sleep.ts';

/** A system that asks for more patience than this gets its answer passed on to the caller. */
const MAX_RETRY_DELAY_MS = 120_000;

/** Errors whose retries are used up, so that a step does not multiply the retries of its own pages. */
const exhausted = new WeakSet<object>();

export const isTransient = (error: unknown): error is StepError =>
  error instanceof StepError && error.transient && !exhausted.has(error);

function giveUp(error: unknown): never {
  if (!(error instanceof StepError)) throw error;
  exhausted.add(error);
  if (error.retryAfterMs) {
    error.message += ` (it asks to try again in ${formatDuration(Math.ceil(error.retryAfterMs / 1000) * 1000)})`;
  }
  throw error;
}

/**
 * Runs `attempt` under the step's retry rule, for as long as `mayRetry` finds that both useful and safe. `retriesUsed`
 * are those of earlier stretches.
 */
export async function withRetries<T>(
  { step, record, signal, deadline }: Place,
  attempt: () => T | Promise<T>,
  mayRetry: (error: unknown) => boolean,
  retriesUsed = 0,
): Promise<T> {
  for (let count = retriesUsed + 1; ; count++) {
    try {
      return await attempt();
    } catch (error) {
      if (signal.aborted || !mayRetry(error)) throw error;
      const backoffMs = Math.min(step.retry.delayMs * 2 ** (count - 1) * (1 + Math.random() / 4), MAX_RETRY_DELAY_MS);
      const delayMs = Math.max(backoffMs, (error instanceof StepError && error.retryAfterMs) || 0);
      if (count >= step.retry.attempts || delayMs > MAX_RETRY_DELAY_MS || Date.now() + delayMs >= deadline)
        giveUp(error);
      await pause(delayMs, signal);
      record.attempts++;
    }
  }
}
