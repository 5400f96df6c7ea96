import { recordAudit } from '../auth/audit.ts';
import { type Caller, mayActAs } from '../core/caller.ts';
import { ToolspanError } from '../core/errors.ts';
import { stringifyJson } from '../core/json.ts';
import type { Answer } from '../steps/step-kind.ts';
import type { Prisma, Approval as StoredApproval } from '../store/generated/client.ts';
import { checkValue } from '../workflow/schema/validator.ts';
import { approvalOf, statusWith } from './approval-row.ts';
import type { Decision } from './call.ts';
import { isId } from './ids.ts';
import { QUEUE_GRACE_MS } from './job-table.ts';
import { type Page, pageOf, type PageRequest } from './pages.ts';
import type { Approval, ApprovalView } from './run.ts';
import type { Services } from './services.ts';
import { mayDecide } from './visibility.ts';

export interface Approvals {
  list(
    query: PageRequest & { status?: Approval['status']; runId?: string },
    viewer: Caller,
  ): Promise<Page<ApprovalView>>;
  get(id: string, viewer: Caller): Promise<ApprovalView>;
  /** From a person at a browser. The door must have made sure of that: no key or token can give consent this way. */
  decide(id: string, person: Caller, decision: Decision): Promise<ApprovalView>;
  /** From the caller, through their own client's prompt. */
  answerInClient(id: string, caller: Caller, decision: Decision): Promise<void>;
}

function visibleTo(viewer: Caller): Prisma.ApprovalWhereInput {
  if (mayActAs(viewer, 'administrator')) return {};
  const own = { callerId: viewer.id, ...(viewer.servers && { run: { server: { in: [...viewer.servers] } } }) };
  return mayActAs(viewer, 'approver') ? { OR: [own, { by: 'approver' }] } : own;
}

function whyNot(person: Caller, row: StoredApproval): string {
  if (row.by === 'caller') return 'Only the person who made the call can answer this';
  return person.id === row.callerId
    ? 'Someone other than the caller must approve this'
    : 'Only an approver can answer this';
}

export function createApprovals({ store, queue, waiters, publicUrl }: Services): Approvals {
  const { prisma, cipher } = store;

  function viewOf(row: StoredApproval, viewer: Caller): ApprovalView {
    const approval = approvalOf(row, publicUrl);
    return { ...approval, mayDecide: approval.status === 'pending' && mayDecide(viewer, row) };
  }

  async function find(id: string, viewer: Caller): Promise<StoredApproval> {
    const row = isId(id) ? await prisma.approval.findFirst({ where: { id, ...visibleTo(viewer) } }) : null;
    if (!row) throw new ToolspanError('not_found', 'You have no request with this id');
    return row;
  }

  async function record(row: StoredApproval, person: Caller, { approve, reason, value }: Decision): Promise<void> {
    const { id, runId } = row;
    const { kind, schema, workflow } = approvalOf(row, publicUrl);
    const fault = approve && kind === 'ask' ? checkValue(schema ?? {}, value ?? null) : undefined;
    if (fault) throw new ToolspanError('invalid', `The answer does not fit the question: ${fault}`);
    const answer: Answer = { by: { id: person.id, name: person.name, email: person.email }, reason, value };
    const status = approve ? 'approved' : 'rejected';

    const next = await prisma.$transaction(async (database) => {
      // The job is locked first, as everywhere. A refusal stops the run as a cancel does, in whoever's hands it is.
      const [job] = await database.runJob.updateManyAndReturn({
        where: { runId, phase: { not: 'ended' }, cancelRequested: false },
        data: { cancelRequested: !approve },
        select: { phase: true },
      });
      const decided = await database.approval.updateMany({
        where: { id, status: 'pending', expiresAt: { gt: new Date() } },
        data: {
          status,
          answer: approve ? cipher.seal(stringifyJson(answer)) : null,
          decidedById: person.id,
          decidedByName: person.name,
          reason: reason?.replaceAll('\0', ''),
          decidedAt: new Date(),
        },
      });
      if (!job || decided.count === 0)
        throw new ToolspanError('conflict', 'This request has been answered, has expired or was withdrawn');
      const others = { runId, status: 'pending' };
      if (!approve) await database.approval.updateMany({ where: others, data: { status: 'cancelled' } });
      const open = await database.approval.findMany({ where: others, select: { details: true } });
      await database.run.updateMany({
        where: { id: runId, status: { not: 'held' } },
        data: { status: statusWith(open) },
      });
      const details = { run: runId, kind, ...(reason !== undefined && { reason }) };
      await recordAudit(database, {
        actor: person,
        action: approve ? 'approval.approve' : 'approval.reject',
        subject: workflow,
        details,
      });
      // A worker may be in the middle of another item's write. It finds the answer when it gives the run back.
      if (job.phase === 'owned') return undefined;
      return database.runJob.update({
        where: { runId },
        data: { phase: 'queued', turn: { increment: 1 }, dueAt: new Date(Date.now() + QUEUE_GRACE_MS) },
        select: { runId: true, turn: true },
      });
    });
    waiters.changed(runId);
    if (next) await queue.add(next);
  }

  return {
    async list({ status, runId, limit, cursor }, viewer) {
      const where = { ...visibleTo(viewer), status, runId, id: { lt: cursor } };
      const rows = await prisma.approval.findMany({ where, orderBy: { id: 'desc' }, take: limit + 1 });
      return pageOf(rows, limit, (row) => viewOf(row, viewer));
    },
    get: async (id, viewer) => viewOf(await find(id, viewer), viewer),
    async decide(id, person, decision) {
      const row = await find(id, person);
      if (!mayDecide(person, row)) throw new ToolspanError('forbidden', whyNot(person, row));
      await record(row, person, decision);
      return viewOf(await find(id, person), person);
    },
    async answerInClient(id, caller, decision) {
      const row = await find(id, caller);
      if (row.by !== 'caller' || row.callerId !== caller.id) {
        throw new ToolspanError('forbidden', 'This request cannot be answered from a client');
      }
      await record(row, caller, decision);
    },
  };
}
