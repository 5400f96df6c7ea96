import { LRUCache } from 'lru-cache';
import { formatDuration } from '../../core/duration.ts';
import { StepError } from '../../core/errors.ts';
import type { MaybePromise } from '../../expression/types.ts';
import type { RequestContext } from '../connection-kind.ts';
import { Interruption, startDeadline } from '../deadline.ts';
import { createPool, type Pool } from '../pool.ts';

/** A pattern among a connection's origins admits any number. The sockets of one that is forgotten stay capped. */
const MAX_ORIGINS = 100;

/** A request's place among those in flight to its origin. */
export interface Place {
  /** How much of the request's time limit getting it took. */
  readonly waitedMs?: number;
  release(): void;
}

type TakePlace = (origin: string, timeoutMs: number, context: RequestContext) => MaybePromise<Place>;

/** Requests wait here, and not in undici's own queue, which gives a write no moment to be journalled in. */
export function createPlaces(system: string, concurrency: number): TakePlace {
  const pools = new LRUCache<string, Pool<never>>({ max: MAX_ORIGINS });

  async function queue(pool: Pool<never>, timeoutMs: number, context: RequestContext): Promise<Place> {
    const deadline = startDeadline(timeoutMs, context);
    try {
      const { release } = await deadline.queue(pool.lease);
      return { release, waitedMs: deadline.usedMs() };
    } catch (error) {
      if (!(error instanceof Interruption)) throw error;
      throw error.isTimeout
        ? new StepError(`${system} could not be reached within ${formatDuration(timeoutMs)}.`, { transient: true })
        : new StepError(`The request to ${system} was cancelled.`);
    } finally {
      deadline.clear();
    }
  }

  return (origin, timeoutMs, context) => {
    let pool = pools.get(origin);
    if (!pool) pools.set(origin, (pool = createPool(concurrency)));
    return (!context.beforeSending && pool.leaseAtOnce()) || queue(pool, timeoutMs, context);
  };
}
