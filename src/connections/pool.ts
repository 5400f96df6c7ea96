const IDLE_MS = 30_000;

/** Something that serves one request at a time, such as a connection to a database. */
export interface Poolable {
  /** Never fails. */
  close(): Promise<void>;
}

export interface Lease<Session> {
  /** The session that the last holder of the same key left, if there is one. */
  readonly idle: Session | undefined;
  /** Gives the place back, with a session that is fit for the next request, if any. */
  release(session?: Session): void;
}

export interface Pool<Session> {
  /** Waits for a free place, in turn. Sessions pass only between holders of one `key`. */
  lease(signal: AbortSignal, key?: string): Promise<Lease<Session>>;
  /** A place without a session, if one is free now. */
  leaseAtOnce(): Lease<Session> | undefined;
  /** Lets requests under way finish. */
  close(): Promise<void>;
}

/** Caps the requests that are under way at `size`, and keeps as many sessions for a while after their use. */
export function createPool<Session extends Poolable>(size: number): Pool<Session> {
  type Resting = { key: string; session: Session; timer: NodeJS.Timeout };
  const resting = new Set<Resting>();
  const waiting = new Set<() => void>();
  const closing = new Set<Promise<void>>();
  let leased = 0;
  let onDrained: (() => void) | undefined;

  function discard(entry: Resting): void {
    resting.delete(entry);
    clearTimeout(entry.timer);
    const closed = entry.session.close().finally(() => closing.delete(closed));
    closing.add(closed);
  }

  function awaitTurn(signal: AbortSignal): Promise<void> {
    return new Promise((resolve, reject) => {
      function leave(): void {
        waiting.delete(enter);
        reject(signal.reason);
      }
      function enter(): void {
        waiting.delete(enter);
        signal.removeEventListener('abort', leave);
        resolve();
      }
      waiting.add(enter);
      signal.addEventListener('abort', leave, { once: true });
    });
  }

  function release(key: string, session: Session | undefined): void {
    if (session) {
      const entry = { key, session, timer: setTimeout(() => discard(entry), IDLE_MS).unref() };
      const [oldest = entry] = resting.add(entry);
      if (resting.size > size) discard(oldest);
    }
    const [next] = waiting;
    if (next) next();
    else if (--leased === 0) onDrained?.();
  }

  const bare: Lease<Session> = { idle: undefined, release: (session) => release('', session) };

  return {
    leaseAtOnce() {
      if (leased === size) return undefined;
      leased++;
      return bare;
    },
    async lease(signal, key = '') {
      signal.throwIfAborted();
      if (leased < size) leased++;
      else await awaitTurn(signal);
      const entry = [...resting].findLast((candidate) => candidate.key === key);
      if (entry) resting.delete(entry);
      clearTimeout(entry?.timer);
      return { idle: entry?.session, release: (session) => release(key, session) };
    },
    async close() {
      if (leased > 0) await new Promise<void>((resolve) => (onDrained = resolve));
      for (const entry of resting) discard(entry);
      await Promise.all(closing);
    },
  };
}
