import type { Caller } from '../core/caller.ts';
import { approvalOf, awaiting, statusWith } from './approval-row.ts';
import { isId } from './ids.ts';
import { readProgress } from './job-table.ts';
import { storedRun } from './run-row.ts';
import { isFinal, type Run, type RunStatus } from './run.ts';
import type { Dependencies } from './services.ts';
import { noSuchRun, seesAllOf } from './visibility.ts';

/** A run as its caller is told it. Only that caller gets the output unmasked. */
export async function readRun(
  dependencies: Dependencies,
  id: string,
  caller: Caller,
  mayRead = seesAllOf,
): Promise<Run> {
  const { prisma, cipher } = dependencies.store;
  const row = isId(id) ? await prisma.run.findUnique({ where: { id } }) : null;
  if (!row || !mayRead(caller, row)) throw noSuchRun();

  if (isFinal(row.status as RunStatus)) {
    const isOwed = row.status === 'succeeded' && row.callerId === caller.id;
    const trace = isOwed
      ? await prisma.runTrace.findUnique({ where: { runId: id }, select: { unmasked: true } })
      : null;
    return storedRun(row, trace?.unmasked ? cipher.open(trace.unmasked) : row.output);
  }

  const job = await prisma.runJob.findUnique({ where: { runId: id }, select: { progress: true } });
  const run = { ...storedRun(row, null), progress: readProgress(job?.progress) };
  if (row.status === 'running' || row.status === 'held') return run;
  const open = await prisma.approval.findMany({ where: { runId: id, status: 'pending' }, orderBy: { id: 'asc' } });
  // Some may have been answered between the two reads.
  const status = statusWith(open);
  return { ...run, status, ...awaiting(open.map((approval) => approvalOf(approval, dependencies.publicUrl))) };
}
