import { randomUUID } from 'node:crypto';
import type { Store } from '../store/store.ts';
import type { WaitOptions } from './call.ts';
import { asksTheSame, isFinal, type Progress, type Run } from './run.ts';

const TOPIC = 'run';
/** Between processes a signal can be lost, so a waiter also looks for itself. */
const POLL_MS = 2000;

type Signal = { from: string; id: string; progress?: Progress };

interface Waiter {
  /** With the run's new state, if it is at hand. */
  wake(run?: Run): void;
  readonly onProgress: WaitOptions['onProgress'];
}

/** Lets a request in any process follow a run that any other is working on. */
export interface Waiters {
  /**
   * Follows `run` until it ends or needs a person. `read` gives its present state. Set `isFresh` only if nothing can
   * have changed since `run` was read.
   */
  follow(
    run: Run,
    read: () => Promise<Run>,
    options: WaitOptions & { waitMs: number; isFresh?: boolean },
  ): Promise<Run>;
  changed(id: string, run?: Run): void;
  progressed(id: string, progress: Progress): void;
  /** Ends every wait, now and from now on. */
  close(): void;
}

export function createWaiters({ signals, embedded }: Store): Waiters {
  const self = randomUUID();
  const waiting = new Map<string, Set<Waiter>>();
  let closed = false;

  function deliver({ id, progress }: Omit<Signal, 'from'>, run?: Run): void {
    for (const waiter of waiting.get(id) ?? []) {
      if (progress) waiter.onProgress?.(progress);
      else waiter.wake(run);
    }
  }

  function announce(signal: Omit<Signal, 'from'>, run?: Run): void {
    deliver(signal, run);
    if (!embedded) signals.publish(TOPIC, { ...signal, from: self });
  }

  signals.subscribe(TOPIC, (payload) => {
    if ((payload as Signal).from !== self) deliver(payload as Signal);
  });

  return {
    async follow(first, read, { waitMs, isFresh, throughApprovals, changeFrom, signal, onProgress }) {
      function isSettled(run: Run): boolean {
        if (isFinal(run.status) || run.status === 'held') return true;
        return changeFrom ? !asksTheSame(run, changeFrom) : run.status !== 'running' && !throughApprovals;
      }
      if (isSettled(first) || waitMs <= 0) return first;

      let run = first;
      let isStale = !isFresh;
      let resume = (): void => {};
      const waiter: Waiter = {
        onProgress,
        wake(latest) {
          if (latest) run = latest;
          isStale = !latest;
          resume();
        },
      };
      const interrupt = (): void => resume();
      const peers = waiting.get(first.id) ?? new Set();
      waiting.set(first.id, peers.add(waiter));
      signal?.addEventListener('abort', interrupt);
      if (first.progress) onProgress?.(first.progress);

      try {
        for (const deadline = Date.now() + waitMs; ;) {
          while (isStale && !isFinal(run.status)) {
            isStale = false;
            // While the database is away, the last known state is still a true answer.
            const latest = await read().catch(() => run);
            if (!isFinal(run.status)) run = latest;
          }
          const leftMs = deadline - Date.now();
          if (isSettled(run) || leftMs <= 0 || closed || signal?.aborted) return run;
          const timer = setTimeout(() => waiter.wake(), embedded ? leftMs : Math.min(leftMs, POLL_MS));
          await new Promise<void>((resolve) => (resume = resolve));
          clearTimeout(timer);
        }
      } finally {
        signal?.removeEventListener('abort', interrupt);
        peers.delete(waiter);
        if (peers.size === 0) waiting.delete(first.id);
      }
    },
    changed: (id, run) => announce({ id }, run),
    progressed: (id, progress) => announce({ id, progress }),
    close() {
      closed = true;
      for (const id of waiting.keys()) deliver({ id });
    },
  };
}
