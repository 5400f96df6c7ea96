import { setMaxListeners } from 'node:events';
import { MAX_TIMER_MS } from '../connections/deadline.ts';
import { formatDuration } from '../core/duration.ts';
import { StepError } from '../core/errors.ts';
import type { ActiveStep } from './active-step.ts';

/** Runs `work` with the step's signal aborted at `since + limitMs`, which holds across suspensions and restarts. */
export async function withTimeLimit<T>(
  active: ActiveStep,
  { since, limitMs, message }: { since: number; limitMs: number; message: string },
  work: () => Promise<T>,
): Promise<T> {
  const { signal: outer, deadline: outerDeadline } = active;
  const controller = new AbortController();
  const expire = (): void =>
    controller.abort(new StepError(`${message} ${formatDuration(limitMs)}`, { outcome: 'failed' }));
  const follow = (): void => controller.abort(outer.reason);
  const remainingMs = since + limitMs - Date.now();
  const timer = setTimeout(expire, Math.min(Math.max(0, remainingMs), MAX_TIMER_MS));
  setMaxListeners(0, controller.signal);
  outer.addEventListener('abort', follow);
  if (outer.aborted) follow();
  else if (remainingMs <= 0) expire();

  active.signal = controller.signal;
  active.deadline = Math.min(outerDeadline, since + limitMs);
  try {
    return await work();
  } catch (error) {
    // Whatever an aborted read throws, the cause is the limit. A write is never aborted, so its own error stands.
    throw controller.signal.aborted && !active.step.writesItself && error instanceof Error
      ? controller.signal.reason
      : error;
  } finally {
    clearTimeout(timer);
    outer.removeEventListener('abort', follow);
    active.signal = outer;
    active.deadline = outerDeadline;
  }
}
