import { type Caller, mayActAs } from '../core/caller.ts';
import { type Json, parseJson, toJson } from '../core/json.ts';
import type { Prisma, Run as StoredRun } from '../store/generated/client.ts';
import { awaiting } from './approval-row.ts';
import type { Approvals } from './approvals.ts';
import { idFloor, isId } from './ids.ts';
import { readProgress } from './job-table.ts';
import { createMask } from './masking.ts';
import { type Page, pageOf, type PageRequest } from './pages.ts';
import { PLAIN_REPORT, reportOf } from './report.ts';
import { readReport, storedRun, summaryOf } from './run-row.ts';
import {
  isFinal,
  MAX_OPEN_APPROVALS,
  type RunDetail,
  type RunLine,
  type RunStatus,
  type RunSummary,
  type StepView,
} from './run.ts';
import { openPlan, openRecords } from './sealed-journal.ts';
import type { Dependencies } from './services.ts';
import { writeTrace } from './trace.ts';
import { noSuchRun, seesAllOf } from './visibility.ts';

/** A text search reads this many runs at a time, so that the call log's commits get their turn in between. */
const SEARCH_SLICE = 10_000;
/** After this long a search answers with what it has, and a cursor to go on from. */
const SEARCH_BUDGET_MS = 1500;
/** A run's page lists its newest requests, and all that are open. */
const MAX_LISTED_APPROVALS = 100;

export interface RunQuery extends PageRequest {
  readonly workflow?: string;
  readonly status?: RunStatus;
  readonly via?: RunSummary['via'];
  readonly caller?: string;
  readonly q?: string;
  readonly from?: string;
  readonly to?: string;
}

export interface History {
  list(query: RunQuery, viewer: Caller): Promise<Page<RunLine>>;
  detail(id: string, viewer: Caller): Promise<RunDetail>;
}

type ShownTrace = { steps: StepView[]; leftOut: number; source?: Json };

function scopeOf(viewer: Caller): Prisma.RunWhereInput {
  if (mayActAs(viewer, 'editor')) return {};
  return { callerId: viewer.id, server: viewer.servers && { in: [...viewer.servers] } };
}

function matching(text: string, viewer: Caller): Prisma.RunWhereInput {
  const like = { contains: text.replaceAll(/[\\%_]/g, '\\$&'), mode: 'insensitive' } as const;
  // Searching others' data would tell an editor what it holds.
  const inData = {
    OR: [{ input: like }, { report: like }],
    callerId: mayActAs(viewer, 'administrator') ? undefined : viewer.id,
  };
  return { OR: [{ id: text }, { workflow: like }, { callerName: like }, inData] };
}

const withoutData = ({ input: _input, output: _output, error: _error, ...step }: StepView): StepView => step;

export function createHistory({ store }: Dependencies, approvals: Approvals): History {
  const { prisma } = store;

  async function list(
    { workflow, status, via, caller, q, from, to, limit, cursor }: RunQuery,
    viewer: Caller,
  ): Promise<Page<RunLine>> {
    const period = { gte: from && idFloor(Date.parse(from)), lt: to && idFloor(Date.parse(to)) };
    const filters = [scopeOf(viewer), { workflow, status, via, callerId: caller, id: period }];
    const rows: Omit<StoredRun, 'output'>[] = [];
    let before = cursor;
    const line = (row: Omit<StoredRun, 'output'>): RunLine => ({
      ...summaryOf(row, row.status, row.durationMs),
      ...(seesAllOf(viewer, row) && {
        input: toJson(parseJson(row.input)),
        error: readReport(row.report).error?.message,
      }),
    });

    for (const stopAt = Date.now() + SEARCH_BUDGET_MS; ;) {
      const rest = { AND: [...filters, { id: { lt: before } }] };
      const edge = q
        ? await prisma.run.findFirst({ where: rest, orderBy: { id: 'desc' }, skip: SEARCH_SLICE, select: { id: true } })
        : null;
      const where = q ? { AND: [rest, { id: { gte: edge?.id } }, matching(q, viewer)] } : rest;
      rows.push(
        ...(await prisma.run.findMany({
          where,
          orderBy: { id: 'desc' },
          take: limit + 1 - rows.length,
          omit: { output: true },
        })),
      );
      if (!edge || rows.length > limit) return pageOf(rows, limit, line);
      before = edge.id;
      if (Date.now() > stopAt) return { items: rows.map(line), next: before };
    }
  }

  /** A run that has ended has its trace stored. That of a live one is made from its journal. */
  async function stepsOf(
    row: StoredRun,
  ): Promise<{ trace: string | undefined; live?: Partial<RunDetail>; resumable: boolean }> {
    const where = { runId: row.id };
    if (isFinal(row.status as RunStatus)) {
      const stored = await prisma.runTrace.findUnique({ where, select: { trace: true } });
      return { trace: stored?.trace, resumable: (await prisma.runJob.count({ where })) > 0 };
    }
    const job = await prisma.runJob.findUnique({ where, include: { records: true } });
    if (!job) return { trace: (await prisma.runTrace.findUnique({ where }))?.trace, resumable: false };
    const { sensitive, source } = openPlan(store, job.plan);
    const records = openRecords(
      store,
      job.records.map(({ record }) => record),
    );
    const mask = createMask(sensitive, records);
    const live = { ...reportOf(records, undefined, mask), progress: readProgress(job.progress) };
    return { trace: writeTrace(records, { mask, ended: false, source }), live, resumable: row.status === 'held' };
  }

  async function detail(id: string, viewer: Caller): Promise<RunDetail> {
    const row = isId(id) ? await prisma.run.findUnique({ where: { id } }) : null;
    if (!row) throw noSuchRun();
    const seesAll = seesAllOf(viewer, row);
    const asked = (await approvals.list({ runId: id, limit: MAX_LISTED_APPROVALS }, viewer)).items.reverse();
    const open =
      asked.length < MAX_LISTED_APPROVALS
        ? asked
        : (await approvals.list({ runId: id, status: 'pending', limit: MAX_OPEN_APPROVALS }, viewer)).items.reverse();
    if (!seesAll && !mayActAs(viewer, 'editor') && asked.length === 0) throw noSuchRun();

    const { trace, live, resumable } = await stepsOf(row);
    const { steps, leftOut, source } = (trace
      ? toJson(parseJson(trace))
      : { steps: [], leftOut: 0 }) as unknown as ShownTrace;
    const common = {
      approvals: asked,
      ...awaiting(open.filter(({ status }) => status === 'pending')),
      stepsLeftOut: leftOut,
      repeats: row.repeats,
      dataHidden: !seesAll,
      resumable: resumable && mayActAs(viewer, 'administrator'),
    };
    if (seesAll)
      return { ...storedRun(row, row.output), ...live, ...common, input: toJson(parseJson(row.input)), steps, source };
    return { ...summaryOf(row, row.status, row.durationMs), ...PLAIN_REPORT, ...common, steps: steps.map(withoutData) };
  }

  return { list, detail };
}
