import { setTimeout as sleep } from 'node:timers/promises';
import type { Caller } from '../core/caller.ts';
import { ToolspanError } from '../core/errors.ts';
import type { Ending, Result } from '../engine/execute.ts';
import type { StepRecord } from '../engine/journal.ts';
import type { Approval as StoredApproval } from '../store/generated/client.ts';
import { answersOf, firstExpiryAmong, refusalAmong } from './approval-row.ts';
import { conclude } from './conclusion.ts';
import { Execution } from './execution.ts';
import type { Claimed, Turn } from './job-table.ts';
import type { Plan } from './plan.ts';
import { type Closing, endedRun } from './run-row.ts';
import type { Services } from './services.ts';
import { release } from './suspension.ts';

/** A restart of the database takes less than this, and giving up sooner would lose what a write came to. */
const DATABASE_PATIENCE_MS = 20_000;
/**
 * A run may itself be what ends its workers, such as by using up their memory. The limit is generous, since the runs
 * beside it, and those in a process that keeps crashing for another reason, are interrupted just as often.
 */
const MAX_INTERRUPTIONS = 10;

export interface Worker {
  /** Takes the turn, if it is still open, and runs until the run ends or waits. Never fails. */
  process(turn: Turn): Promise<void>;
  /** Takes on a run that began in a request and has just been stored. */
  adopt(turn: Turn, execution: Execution, result: Promise<Result>): void;
  holds(runId: string): boolean;
  cancel(runId: string): void;
  /** Tells the database that this process is alive, and learns of cancelled and lost runs. */
  renew(): Promise<void>;
  /** Settles when no run is in this process's hands. */
  idle(): Promise<void>;
  /** Gives every run back, now and from now on, once its write under way has ended. */
  handOver(): void;
}

/** A run in this process's hands. */
interface Held {
  readonly turn: Turn;
  readonly execution: Execution;
  /** The first expiry among the requests that were open when it was taken. */
  readonly expiresAt?: number;
}

/** Stops a run that may not go on. `state` is what the database has just said, which is nothing if the turn has passed. */
function heed({ execution, expiresAt = Infinity }: Held, state: { cancelRequested: boolean } | undefined): void {
  if (!state) execution.stop('lost');
  else if (state.cancelRequested) execution.stop('cancelled');
  // Whoever takes it next sees whether the answer came in time.
  else if (Date.now() >= expiresAt) execution.stop('handover');
}

/** Each statement that this is used for is conditional on a turn, so sending it twice is safe. */
async function patiently<T>(statement: () => Promise<T>): Promise<T> {
  for (const giveUpAt = Date.now() + DATABASE_PATIENCE_MS; ; await sleep(500)) {
    try {
      return await statement();
    } catch (error) {
      if (Date.now() > giveUpAt) throw error;
    }
  }
}

export function createWorker(services: Services): Worker {
  const { store, catalog, table, waiters, log } = services;
  const held = new Map<string, Held>();
  const underWay = new Set<Promise<void>>();
  let handingOver = false;

  function track({ runId }: Turn, work: Promise<void>): Promise<void> {
    const tracked = work
      .catch((error: unknown) =>
        log.error({ err: error, run: runId }, 'A run was interrupted, and will be taken up again'),
      )
      .finally(() => underWay.delete(tracked));
    underWay.add(tracked);
    return tracked;
  }

  async function save(entry: Held, records: StepRecord[]): Promise<void> {
    const { turn, execution } = entry;
    if (execution.stopReason === 'lost') return;
    try {
      heed(entry, await patiently(() => table.save(turn, records, execution.latestProgress)));
    } catch (error) {
      log.error({ err: error, run: turn.runId }, "A run's journal cannot be written");
      execution.stop('lost');
    }
  }

  const isResumable = ({ status }: Closing): boolean => status === 'failed' || status === 'unknown';

  async function finish(turn: Turn, { opening }: Plan, closing: Closing): Promise<void> {
    if (!(await patiently(() => table.finish(turn, closing, isResumable(closing))))) return;
    const run = endedRun(opening, closing);
    waiters.changed(run.id, run);
    services.ended(run);
  }

  const approvalsOf = ({ runId }: Turn): Promise<StoredApproval[]> =>
    store.prisma.approval.findMany({ where: { runId } });

  /** A run is told to stop in the same way whether it was cancelled or one of its requests was refused. */
  const cancellationOf = async (turn: Turn): Promise<Ending> =>
    refusalAmong(await patiently(() => approvalsOf(turn))) ?? { status: 'aborted' };

  async function settle(turn: Turn, execution: Execution, result: Result): Promise<void> {
    const { journal } = execution;
    const isCutShort = result.status === 'aborted' || result.status === 'suspended';
    const wasCancelled = execution.stopReason === 'cancelled';
    const ending = !isCutShort ? result : wasCancelled ? await cancellationOf(turn) : undefined;
    const closing = ending && execution.conclude(ending);
    if (!closing || isResumable(closing)) await journal.commit();
    await journal.close();
    if (execution.stopReason === 'lost') return;
    if (closing) return finish(turn, execution.plan, closing);

    const released = await release(services, turn, execution, result.status === 'suspended' ? result : undefined);
    if (released?.cancelRequested) await take(released);
  }

  async function own(entry: Held, run: () => Promise<Result>, unsaved?: StepRecord[]): Promise<void> {
    const { turn, execution } = entry;
    held.set(turn.runId, entry);
    execution.journal.keepWith((records) => save(entry, records), unsaved);
    execution.onProgress = (progress) => waiters.progressed(turn.runId, progress);
    if (handingOver) execution.stop('handover');
    try {
      await settle(turn, execution, await run());
    } finally {
      if (held.get(turn.runId) === entry) held.delete(turn.runId);
    }
  }

  async function hasLeft({ id, credential }: Caller): Promise<boolean> {
    if (credential === 'admin-key' || credential === 'none') return false;
    return (await store.prisma.user.count({ where: { id, disabled: false } })) === 0;
  }

  async function resume(claimed: Claimed, approvals: StoredApproval[]): Promise<Execution | Ending> {
    const { runId, plan, records, progress } = claimed;
    const refusal = refusalAmong(approvals);
    if (refusal) return refusal;
    if (claimed.cancelRequested) return { status: 'aborted' };
    if (claimed.takes > MAX_INTERRUPTIONS) {
      log.error({ run: runId, workflow: plan.opening.workflow }, 'A run keeps being interrupted, and is given up');
      const message = `Toolspan was interrupted ${MAX_INTERRUPTIONS} times at the same point of this run, and gave it up`;
      return { status: 'failed', failure: { message } };
    }
    if ((records.length > 0 || claimed.hasApprovals) && (await hasLeft(plan.caller))) {
      const message = `${plan.caller.name} has been disabled or deleted, so their run does not go on`;
      return { status: 'failed', failure: { message } };
    }
    try {
      const workflow = await catalog.pinned(plan.opening.workflow, plan.versions ?? {}, plan.source);
      const answers = new Map([...(plan.answers ?? []), ...answersOf(store, approvals)]);
      return new Execution(services, plan, workflow, { records, progress, answers });
    } catch (error) {
      // Such as when a connection that the run needs has been deleted meanwhile.
      if (!(error instanceof ToolspanError) || error.code === 'unavailable') throw error;
      return { status: 'failed', failure: { message: error.message } };
    }
  }

  async function take(turn: Turn): Promise<void> {
    const claimed = await table.take(turn);
    if (!claimed) return;
    const approvals = claimed.hasApprovals ? await approvalsOf(claimed) : [];
    const next = await resume(claimed, approvals);
    if (next instanceof Execution) {
      await own({ turn: claimed, execution: next, expiresAt: firstExpiryAmong(approvals) }, () => next.run());
    } else {
      await finish(claimed, claimed.plan, conclude(claimed.plan, claimed.records, next));
    }
  }

  return {
    process: (turn) => track(turn, take(turn)),
    adopt: (turn, execution, result) =>
      void track(
        turn,
        own({ turn, execution }, () => result, execution.journal.records),
      ),
    holds: (runId) => held.has(runId),
    cancel: (runId) => held.get(runId)?.execution.stop('cancelled'),
    async renew() {
      const entries = [...held.values()];
      if (entries.length === 0) return;
      const states = new Map((await table.renew(entries.map(({ turn }) => turn))).map((state) => [state.runId, state]));
      for (const entry of entries) heed(entry, states.get(entry.turn.runId));
    },
    async idle() {
      while (underWay.size > 0) await Promise.all(underWay);
    },
    handOver() {
      handingOver = true;
      for (const { execution } of held.values()) execution.stop('handover');
    },
  };
}
