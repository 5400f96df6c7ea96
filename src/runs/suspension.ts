import type { Awaited, Inquiry } from '../engine/interruptions.ts';
import { inTransaction } from '../store/database.ts';
import { NOTIFICATION_FIELDS } from '../workflow/workflow-format.ts';
import {
  approvalOf,
  insertApproval,
  newApproval,
  readOpenRows,
  statusWith,
  withdrawApprovals,
} from './approval-row.ts';
import type { Execution } from './execution.ts';
import type { Queryable, Turn } from './job-table.ts';
import { createMask, type Mask } from './masking.ts';
import { pin, type Plan, planCall } from './plan.ts';
import { reportOf } from './report.ts';
import { type Approval, MAX_OPEN_APPROVALS, type RunStatus } from './run.ts';
import type { Services } from './services.ts';

/** A nearer time gets a delayed job, which is exact. A later one is left to the sweep, so that no job lies about for days. */
const MAX_DELAYED_JOB_MS = 600_000;
/** Lets a delayed job come first, before the sweep concludes that it is lost. */
const DELAYED_JOB_GRACE_MS = 1000;

type Released = (Turn & { cancelRequested: boolean }) | undefined;

/** What a run waits for once it has been given back. */
interface Rest {
  readonly status: RunStatus;
  /** Absent: at once. */
  readonly wakeAt: number | undefined;
  /** The runs that tell approvers of its new requests. */
  readonly notifications: readonly Turn[];
}

const getsJob = (wakeAt: number): boolean => wakeAt - Date.now() <= MAX_DELAYED_JOB_MS;

function planNotification(
  { log }: Services,
  { workflow: { notify }, caller, plan }: Execution,
  approval: Approval,
): Plan | undefined {
  if (!notify || approval.by !== 'approver') return undefined;
  const facts = { ...approval, caller: approval.caller.name };
  const declared = NOTIFICATION_FIELDS.filter((field) => notify.argumentNames?.includes(field) ?? true);
  const input = Object.fromEntries(declared.map((field) => [field, facts[field]]));
  const planned = planCall({ workflow: notify, input, caller, via: 'notification' }, plan.traceparent);
  if (!('refusal' in planned)) return pin(planned, notify);
  log.error(
    { run: approval.runId },
    `Approvers were not notified: ${notify.name} refused its arguments: ${planned.refusal}`,
  );
  return undefined;
}

/**
 * Makes the run's open requests those that it awaits. The job is locked, so an answer is either seen here, and the run
 * goes on at once, or comes later and finds the run given back.
 */
async function putQuestions(
  services: Services,
  transaction: Queryable,
  execution: Execution,
  awaited: Awaited | undefined,
  mask: Mask,
): Promise<Rest> {
  const { id: runId, openQuestions } = execution;
  const unanswered = await readOpenRows(transaction, runId);
  if (!awaited) return { status: statusWith(unanswered), wakeAt: undefined, notifications: [] };

  // Every item of a loop asks for the same consent, and the first of them is shown.
  const inquiries = new Map<string, Inquiry>();
  for (const inquiry of awaited.inquiries) if (!inquiries.has(inquiry.key)) inquiries.set(inquiry.key, inquiry);
  const open = unanswered.filter(({ step }) => inquiries.has(step));
  // Their loop has failed, and `onError` let the run go on without it.
  const abandoned = unanswered.filter(({ step }) => !inquiries.has(step)).map(({ step }) => step);
  if (abandoned.length > 0) await withdrawApprovals(transaction, runId, abandoned);

  const notifications: Turn[] = [];
  const unasked = [...inquiries.values()].filter(({ key }) => !openQuestions.includes(key));
  for (const inquiry of unasked.slice(0, MAX_OPEN_APPROVALS - open.length)) {
    const row = newApproval(execution, inquiry, mask);
    await insertApproval(transaction, row);
    open.push(row);
    const plan = planNotification(services, execution, approvalOf(row, services.publicUrl));
    if (plan) notifications.push((await services.table.create(plan, 'queued', undefined, transaction)) as Turn);
  }
  const hasNewAnswer = unanswered.length < openQuestions.length;
  const wakeAt = Math.min(awaited.wakeAt, ...open.map(({ expiresAt }) => expiresAt.getTime()));
  return { status: statusWith(open), wakeAt: hasNewAnswer ? undefined : wakeAt, notifications };
}

/** Gives a run back, to be taken up again when any of what it awaits has come, or at once if it awaits nothing. */
export async function release(
  services: Services,
  turn: Turn,
  execution: Execution,
  awaited?: Awaited,
): Promise<Released> {
  const { store, table, queue, waiters } = services;
  const { journal, plan, latestProgress: progress } = execution;
  const { records } = journal;
  const mask = createMask(plan.sensitive, records);
  const report = reportOf(records, undefined, mask);

  async function giveBack(rest: Rest, transaction?: Queryable): Promise<Rest & { released: Released }> {
    const { status, wakeAt } = rest;
    const dueAt = wakeAt === undefined ? undefined : new Date(wakeAt + (getsJob(wakeAt) ? DELAYED_JOB_GRACE_MS : 0));
    return { ...rest, released: await table.release(turn, { status, dueAt, report, progress }, transaction) };
  }

  const involvesPeople = Boolean(awaited?.inquiries.length) || execution.openQuestions.length > 0;
  // The requests, the run's new state and the runs that notify approvers are committed together.
  const outcome = involvesPeople
    ? await inTransaction(store.pool, async (transaction) => {
        const job = await table.lock(turn, transaction);
        if (!job) return undefined;
        const stillAwaited = job.cancelRequested ? undefined : awaited;
        return giveBack(await putQuestions(services, transaction, execution, stillAwaited, mask), transaction);
      })
    : await giveBack({ status: 'running', wakeAt: awaited?.wakeAt, notifications: [] });
  if (!outcome?.released) return undefined;

  const { released, notifications, wakeAt = 0 } = outcome;
  if (involvesPeople && !released.cancelRequested) waiters.changed(turn.runId);
  for (const notification of notifications) await queue.add(notification);
  if (getsJob(wakeAt)) await queue.add(released, { delayMs: Math.max(0, wakeAt - Date.now()) });
  return released;
}
