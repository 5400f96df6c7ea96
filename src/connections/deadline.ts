import { formatDuration } from '../core/duration.ts';
import type { RequestContext } from './connection-kind.ts';
import type { Lease } from './pool.ts';

/** The longest delay that a timer takes. */
export const MAX_TIMER_MS = 2 ** 31 - 1;

/** Why a request was given up. Its message completes a sentence such as "The query on shop …". */
export class Interruption extends Error {
  readonly isTimeout: boolean;

  constructor(timeoutMs?: number) {
    super(timeoutMs === undefined ? 'was cancelled' : `did not end within ${formatDuration(timeoutMs)}`);
    this.isTimeout = timeoutMs !== undefined;
  }
}

export interface Deadline {
  /** Aborts with an `Interruption`. */
  readonly signal: AbortSignal;
  /** Settles as `work` does, or fails with an `Interruption` first. */
  race<T>(work: Promise<T>): Promise<T>;
  /** Awaits a place in a pool, which even a write may be cancelled out of. A write that has one is journalled. */
  queue<Session>(wait: (signal: AbortSignal) => Promise<Lease<Session>>): Promise<Lease<Session>>;
  /** How much of the time limit has gone. */
  usedMs(): number;
  clear(): void;
}

/** Joins a request's time limit and its cancellation. `graceMs` lets a system that keeps the same limit answer first. */
export function startDeadline(timeoutMs: number, context: RequestContext, graceMs = 0): Deadline {
  const { signal: cancellation, waitSignal } = context;
  const controller = new AbortController();
  const { signal } = controller;
  const interrupted = new Promise<never>((_, reject) => signal.addEventListener('abort', () => reject(signal.reason)));
  interrupted.catch(() => {});
  const cancel = (): void => controller.abort(new Interruption());
  const expire = (): void => controller.abort(new Interruption(timeoutMs));
  const expireAfter = (goneMs: number): NodeJS.Timeout =>
    setTimeout(expire, Math.min(Math.max(0, timeoutMs + graceMs - goneMs), MAX_TIMER_MS));
  let countsFrom = performance.now();
  let timer = expireAfter(0);
  const usedMs = (): number => performance.now() - countsFrom;
  cancellation.addEventListener('abort', cancel);
  if (cancellation.aborted) cancel();

  /** A connection's limit is for its own system, so it stands still while ours is slow. A step's own limit runs on. */
  async function journal(beforeSending: () => Promise<void>): Promise<void> {
    if (context.timeoutMs !== undefined) return beforeSending();
    const usedBeforeMs = usedMs();
    clearTimeout(timer);
    await beforeSending();
    countsFrom = performance.now() - usedBeforeMs;
    timer = expireAfter(usedBeforeMs);
  }

  return {
    signal,
    usedMs,
    race: (work) => Promise.race([work, interrupted]),
    async queue<Session>(wait: (signal: AbortSignal) => Promise<Lease<Session>>) {
      waitSignal?.addEventListener('abort', cancel);
      if (waitSignal?.aborted) cancel();
      let lease: Lease<Session> | undefined;
      try {
        lease = await wait(signal);
        if (context.beforeSending) await journal(context.beforeSending);
        signal.throwIfAborted();
        return lease;
      } catch (error) {
        lease?.release(lease.idle);
        throw signal.reason ?? error;
      } finally {
        waitSignal?.removeEventListener('abort', cancel);
      }
    },
    clear() {
      clearTimeout(timer);
      cancellation.removeEventListener('abort', cancel);
    },
  };
}
