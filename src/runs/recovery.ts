import { recordAudit } from '../auth/audit.ts';
import type { Caller } from '../core/caller.ts';
import { ToolspanError } from '../core/errors.ts';
import type { Json } from '../core/json.ts';
import type { StepRecord } from '../engine/journal.ts';
import type { Prisma } from '../store/generated/client.ts';
import { answersOf } from './approval-row.ts';
import { conclude } from './conclusion.ts';
import { isId, newId } from './ids.ts';
import { QUEUE_GRACE_MS, type Turn } from './job-table.ts';
import type { Plan } from './plan.ts';
import { isRepeatable } from './repeats.ts';
import { doubtAmong } from './report.ts';
import { readReport, reportText } from './run-row.ts';
import { openPlan, openRecords, sealed } from './sealed-journal.ts';
import type { Services } from './services.ts';

export interface Settlement {
  readonly step: string;
  readonly happened: boolean;
  /** The step's value, for later steps that read it. */
  readonly output?: Json;
}

/** What an administrator can do about a run that went wrong. */
export interface Recovery {
  /** Records what a write with an unknown outcome turned out to have done. */
  settle(id: string, administrator: Caller, settlement: Settlement): Promise<void>;
  /** Goes on from the step that failed, and gives the id of the run that does so. */
  resume(id: string, administrator: Caller): Promise<string>;
}

type Database = Prisma.TransactionClient;

function settled(record: StepRecord, { name }: Caller, { happened, output }: Settlement): StepRecord {
  if (happened) {
    const written = (record.written ?? 0) + 1;
    return { ...record, status: 'succeeded', inDoubt: undefined, error: undefined, written, output: output ?? null };
  }
  const error = {
    message: `${name} found that this write did not happen`,
    step: record.key,
    outcome: 'not_sent',
  } as const;
  return { ...record, status: 'failed', inDoubt: undefined, error };
}

/** The step that failed, those that hold it, and those that were running or waiting beside it. */
const wasStopped = ({ error, passedOver, status }: StepRecord): boolean =>
  error ? !passedOver : status === 'running' || status === 'waiting';

/** It becomes a step that has yet to run, with its time limits afresh. It keeps the request that was agreed to. */
const reopened = (record: StepRecord): StepRecord => ({
  ...record,
  status: 'waiting',
  error: undefined,
  endedAt: undefined,
  nextRoundAt: undefined,
  consentAskedAt: undefined,
  startedAt: Date.now(),
  // A failed step that holds only reads starts them again under a new attempt's keys.
  attempts: record.attempts + (record.error ? 1 : 0),
});

export function createRecovery({ store, queue }: Services): Recovery {
  /** Taking a turn first locks the job, so two administrators cannot both act on it. */
  async function lock(
    database: Database,
    runId: string,
  ): Promise<{ plan: Plan; records: StepRecord[]; status: string; report: string | null }> {
    const where = { runId, OR: [{ phase: 'ended' }, { run: { status: 'held' } }] };
    const locked =
      isId(runId) && (await database.runJob.updateMany({ where, data: { turn: { increment: 1 } } })).count > 0;
    if (!locked)
      throw new ToolspanError(
        'conflict',
        'This run has no journal to go on from: it is under way, succeeded, only read, or was resumed',
      );
    // Prisma reads two relations at once, and a transaction's connection takes one query at a time.
    const job = await database.runJob.findUniqueOrThrow({ where: { runId }, include: { records: true } });
    const { status, report } = await database.run.findUniqueOrThrow({ where: { id: runId } });
    const records = openRecords(
      store,
      job.records.map(({ record }) => record),
    );
    return { plan: openPlan(store, job.plan), records, status, report };
  }

  async function rewrite(database: Database, runId: string, record: StepRecord): Promise<void> {
    await database.runRecord.update({
      where: { runId_key: { runId, key: record.key } },
      data: { record: sealed(store, record) },
    });
  }

  const queued = (): Prisma.RunJobUncheckedUpdateInput => ({
    phase: 'queued',
    cancelRequested: false,
    takes: 0,
    dueAt: new Date(Date.now() + QUEUE_GRACE_MS),
  });

  /** A final state is never overwritten, so the journal moves to a new run, and the old one points to it. */
  async function continueAsNewRun(
    database: Database,
    { plan, records, report }: Awaited<ReturnType<typeof lock>>,
  ): Promise<Turn> {
    const doubt = doubtAmong(records);
    if (doubt) throw new ToolspanError('conflict', `First say whether the write of step ${doubt.step} happened`);
    const { id } = plan.opening;
    const opening = { ...plan.opening, id: newId() };
    await database.run.create({ data: { ...opening, status: 'running' } });
    await database.run.update({
      where: { id },
      data: { report: reportText({ ...readReport(report), resumedAs: opening.id }) },
    });
    const claims = await database.runClaim.updateMany({ where: { runId: id }, data: { runId: opening.id } });
    if (claims.count === 0 && isRepeatable(plan)) {
      throw new ToolspanError('conflict', 'The caller has made this call again since, so resuming would repeat it');
    }
    for (const record of records) if (wasStopped(record)) await rewrite(database, id, reopened(record));
    // An answer still fits: a step keeps its question for as long as it keeps its key.
    const approved = await database.approval.findMany({ where: { runId: id, status: 'approved' } });
    const answers = [...(plan.answers ?? []), ...answersOf(store, approved)];
    const data = { ...queued(), runId: opening.id, plan: sealed(store, { ...plan, opening, answers }) };
    return database.runJob.update({ where: { runId: id }, data, select: { runId: true, turn: true } });
  }

  async function releaseHeld(database: Database, runId: string): Promise<Turn> {
    await database.run.update({ where: { id: runId }, data: { status: 'running' } });
    return database.runJob.update({ where: { runId }, data: queued(), select: { runId: true, turn: true } });
  }

  return {
    settle: (id, administrator, settlement) =>
      store.prisma.$transaction(async (database) => {
        const { plan, records, status } = await lock(database, id);
        const index = records.findIndex(({ key, inDoubt }) => key === settlement.step && inDoubt);
        if (status !== 'unknown' || index < 0)
          throw new ToolspanError('conflict', 'This step has no unknown outcome to settle');
        const record = settled(records[index] as StepRecord, administrator, settlement);
        await rewrite(database, id, record);

        const message = `${administrator.name} found that this write happened. The steps after it have not run`;
        const failure = record.error ?? { message, step: record.key };
        const closing = conclude(plan, records.with(index, record), { status: 'failed', failure });
        await database.run.update({
          where: { id },
          data: { status: closing.status, report: reportText(closing.report) },
        });
        await database.runTrace.updateMany({ where: { runId: id }, data: { trace: closing.trace } });
        const details = { run: id, step: settlement.step, happened: settlement.happened };
        await recordAudit(database, {
          actor: administrator,
          action: 'run.settle',
          subject: plan.opening.workflow,
          details,
        });
      }),

    async resume(id, administrator) {
      const turn = await store.prisma.$transaction(async (database) => {
        const job = await lock(database, id);
        const next = job.status === 'held' ? await releaseHeld(database, id) : await continueAsNewRun(database, job);
        const details = { run: id, as: next.runId };
        await recordAudit(database, {
          actor: administrator,
          action: 'run.resume',
          subject: job.plan.opening.workflow,
          details,
        });
        return next;
      });
      await queue.add(turn);
      return turn.runId;
    },
  };
}
