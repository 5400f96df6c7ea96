import { type Json, parseJson, toJson, type Value } from '../core/json.ts';
import type { Ending } from '../engine/execute.ts';
import type { Inquiry } from '../engine/interruptions.ts';
import type { Answer } from '../steps/step-kind.ts';
import type { Approval as StoredApproval } from '../store/generated/client.ts';
import type { Store } from '../store/store.ts';
import type { Answers, Execution } from './execution.ts';
import { newId, timeOf } from './ids.ts';
import type { Queryable } from './job-table.ts';
import type { Mask } from './masking.ts';
import type { Approval, Run, RunStatus } from './run.ts';

const MAX_SHOWN_ITEMS = 1000;

type Details = Pick<
  Approval,
  | 'workflow'
  | 'title'
  | 'caller'
  | 'kind'
  | 'message'
  | 'schema'
  | 'input'
  | 'request'
  | 'items'
  | 'itemCount'
  | 'writes'
>;

export function newApproval(
  { id: runId, plan, workflow, caller }: Execution,
  inquiry: Inquiry,
  mask: Mask,
): StoredApproval {
  const { key, kind, by, message, schema, request, items, writes, deadline } = inquiry;
  const shown = (value: Value): Json => toJson(mask(value));
  const details: Details = {
    workflow: workflow.name,
    title: workflow.definition.title ?? workflow.name,
    caller: { id: caller.id, name: caller.name },
    kind,
    message: mask(message),
    schema,
    input: shown(plan.input),
    request: request && { summary: mask(request.summary), details: shown(request.details) },
    items: items?.slice(0, MAX_SHOWN_ITEMS).map(shown),
    itemCount: items?.length,
    writes: [...writes],
  };
  return {
    id: newId(),
    runId,
    step: key,
    by,
    callerId: caller.id,
    status: 'pending',
    details: JSON.stringify(details),
    answer: null,
    decidedById: null,
    decidedByName: null,
    reason: null,
    expiresAt: new Date(deadline ?? Date.now() + workflow.approvalExpiresMs),
    decidedAt: null,
  };
}

/** What `statusWith` and a run's due time need of an open request. */
type OpenRow = Pick<StoredApproval, 'step' | 'details' | 'expiresAt'>;

export async function readOpenRows(database: Queryable, runId: string): Promise<OpenRow[]> {
  const statement = `SELECT step, details, expires_at AS "expiresAt" FROM approval WHERE run_id = $1 AND status = 'pending'`;
  return (await database.query<OpenRow>(statement, [runId])).rows;
}

export async function withdrawApprovals(database: Queryable, runId: string, steps: string[]): Promise<void> {
  const statement = `UPDATE approval SET status = 'cancelled' WHERE run_id = $1 AND status = 'pending' AND step = ANY ($2)`;
  await database.query(statement, [runId, steps]);
}

export async function insertApproval(database: Queryable, row: StoredApproval): Promise<void> {
  await database.query(
    `INSERT INTO approval (id, run_id, step, by, caller_id, status, details, expires_at) VALUES ($1, $2, $3, $4, $5, $6, $7, $8)`,
    [row.id, row.runId, row.step, row.by, row.callerId, row.status, row.details, row.expiresAt],
  );
}

const hasExpired = (row: StoredApproval): boolean => row.status === 'pending' && row.expiresAt.getTime() <= Date.now();

export const approvalOf = (row: StoredApproval, publicUrl: string): Approval => ({
  ...(JSON.parse(row.details) as Details),
  id: row.id,
  runId: row.runId,
  url: `${publicUrl}/approvals/${row.id}`,
  step: row.step,
  by: row.by as Approval['by'],
  status: hasExpired(row) ? 'expired' : (row.status as Approval['status']),
  decidedBy: row.decidedById === null ? undefined : { id: row.decidedById, name: row.decidedByName ?? '' },
  reason: row.reason ?? undefined,
  createdAt: new Date(timeOf(row.id)).toISOString(),
  expiresAt: row.expiresAt.toISOString(),
  decidedAt: row.decidedAt?.toISOString(),
});

const rankOf = ({ kind, by }: Approval): number => (kind === 'ask' ? 0 : by === 'caller' ? 1 : 2);

/** A run's status follows the open request that its caller can do most about. */
export function statusWith(open: readonly Pick<StoredApproval, 'details'>[]): RunStatus {
  if (open.length === 0) return 'running';
  const asks = open.some(({ details }) => (JSON.parse(details) as Details).kind === 'ask');
  return asks ? 'awaiting_input' : 'awaiting_approval';
}

/** `open` are a run's open requests, oldest first. */
export function awaiting(open: readonly Approval[]): Pick<Run, 'approval' | 'openApprovals'> {
  const openApprovals = open.toSorted((a, b) => rankOf(a) - rankOf(b));
  return open.length > 0 ? { approval: openApprovals[0], openApprovals } : {};
}

/** How a run ends if any of its requests was refused or has expired. No step's `onError` has a say in that. */
export function refusalAmong(rows: readonly StoredApproval[]): Ending | undefined {
  const refused = rows.find(({ status }) => status === 'rejected');
  if (refused) {
    const message = `${refused.decidedByName} said no${refused.reason ? `: ${refused.reason}` : ''}`;
    return { status: 'rejected', failure: { message } };
  }
  if (!rows.some(hasExpired)) return undefined;
  return { status: 'rejected', failure: { message: 'No one answered in time, so the run has ended' } };
}

/** `Infinity` if none of the requests is open. */
export const firstExpiryAmong = (rows: readonly StoredApproval[]): number =>
  Math.min(...rows.filter(({ status }) => status === 'pending').map(({ expiresAt }) => expiresAt.getTime()));

export function answersOf({ cipher }: Store, rows: readonly StoredApproval[]): Answers {
  const open = (answer: string): Answer => parseJson(cipher.open(answer)) as unknown as Answer;
  const standing = rows.filter(({ status }) => status !== 'cancelled');
  return new Map(standing.map(({ step, answer }) => [step, answer === null ? undefined : open(answer)]));
}
