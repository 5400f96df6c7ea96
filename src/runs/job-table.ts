import type pg from 'pg';
import type { StepRecord } from '../engine/journal.ts';
import type { Store } from '../store/store.ts';
import type { Plan } from './plan.ts';
import type { Report } from './report.ts';
import { type Closing, closingValues, OPENING_COLUMNS, openingValues, reportText } from './run-row.ts';
import type { Progress, RunStatus } from './run.ts';
import { openPlan, openRecords, sealed, sealRecords } from './sealed-journal.ts';

/** A run whose owner has been silent for this long is given to another worker. */
const LEASE_MS = 6000;
/** A queued run that no worker has taken in this time has its job looked for. */
export const QUEUE_GRACE_MS = 3000;

const LEASE_END = `now() + interval '${LEASE_MS} ms'`;
const QUEUE_GRACE_END = `now() + interval '${QUEUE_GRACE_MS} ms'`;

/** The right to change a run. It ends when anyone else takes a turn, so a worker that was given up for dead can do no harm. */
export interface Turn {
  readonly runId: string;
  readonly turn: number;
}

export interface Claimed extends Turn {
  readonly plan: Plan;
  readonly records: StepRecord[];
  readonly progress: Progress | undefined;
  readonly cancelRequested: boolean;
  readonly hasApprovals: boolean;
  /** This one included, since the run last ended a step or was given back. */
  readonly takes: number;
}

/** Makes a run the latest one of its kind, in place of the run `after`. */
export interface Claim {
  readonly key: string;
  readonly fingerprint: string;
  readonly after?: string;
}

export interface Release {
  readonly status: RunStatus;
  /** Absent: at once. */
  readonly dueAt?: Date;
  readonly report: Report;
  readonly progress: Progress | undefined;
}

export type Queryable = Pick<pg.Pool, 'query'>;

/** Every change of a stored run. Each is one statement, conditional on the run's present turn. */
export interface JobTable {
  /** Gives nothing if another run holds the claim. */
  create(plan: Plan, phase: 'queued' | 'owned', claim?: Claim, database?: Queryable): Promise<Turn | undefined>;
  /** Takes a run that is not in anyone's hands. Gives nothing if the turn has passed. */
  take(turn: Turn): Promise<Claimed | undefined>;
  /** Gives nothing if the turn has passed. */
  save(
    turn: Turn,
    records: readonly StepRecord[],
    progress: Progress | undefined,
  ): Promise<{ cancelRequested: boolean } | undefined>;
  /** Gives the runs whose turns still hold. */
  renew(turns: readonly Turn[]): Promise<{ runId: string; cancelRequested: boolean }[]>;
  /** Keeps anyone else from changing the run until the transaction ends. Gives nothing if the turn has passed. */
  lock(turn: Turn, transaction: Queryable): Promise<{ cancelRequested: boolean } | undefined>;
  release(
    turn: Turn,
    release: Release,
    database?: Queryable,
  ): Promise<(Turn & { cancelRequested: boolean }) | undefined>;
  /** Says whether the turn still held. With `keep`, the journal stays for an administrator to resume from. */
  finish(turn: Turn, closing: Closing, keep: boolean): Promise<boolean>;
  requestCancel(runId: string, unlessWritten: boolean): Promise<(Turn & { phase: string }) | undefined>;
  /** Runs that should have moved on by now. */
  overdue(limit: number): Promise<(Turn & { phase: string; takes: number })[]>;
  /** Gives an overdue run more time under the same turn, or queues it under a new one. */
  reschedule(turn: Turn, newTurn: boolean): Promise<Turn | undefined>;
  /** For when no other process can exist: whatever was under way is overdue at once. */
  expireAll(): Promise<void>;
  /** How many runs each caller has queued or under way. */
  load(): Promise<{ callerId: string; count: number }[]>;
}

const TURN = 'run_id AS "runId", turn';
const HELD = 'run_id = $1 AND turn = $2';

const CREATE = `
  WITH claim AS (
    INSERT INTO run_claim (key, run_id, fingerprint) SELECT $13, $1, $14 WHERE $13::text IS NOT NULL
    ON CONFLICT (key) DO UPDATE SET run_id = $1, fingerprint = $14 WHERE run_claim.run_id = $15 RETURNING key
  ), logged AS (
    INSERT INTO run (${OPENING_COLUMNS}, status) SELECT $1, $2, $3, $4, $5, $6, $7, $8, $9, $10, 'running'
    WHERE $13::text IS NULL OR EXISTS (SELECT FROM claim) RETURNING id
  )
  INSERT INTO run_job (run_id, plan, phase, turn, due_at)
  SELECT id, $11, $12, 0, CASE WHEN $12 = 'owned' THEN ${LEASE_END} ELSE ${QUEUE_GRACE_END} END FROM logged
  RETURNING ${TURN}`;

const TAKE = `
  UPDATE run_job SET phase = 'owned', turn = turn + 1, takes = takes + 1, due_at = ${LEASE_END}
  WHERE ${HELD} AND (cancel_requested OR (SELECT status FROM run WHERE id = $1) <> 'held')
    AND (phase IN ('queued', 'waiting') OR phase = 'owned' AND due_at < now())
  RETURNING ${TURN}, plan, progress, takes, cancel_requested AS "cancelRequested",
    ARRAY(SELECT record FROM run_record WHERE run_id = $1) AS records,
    EXISTS(SELECT FROM approval WHERE run_id = $1) AS "hasApprovals"`;

const SAVE = `
  WITH job AS (
    UPDATE run_job SET wrote = wrote OR $5, progress = $6, due_at = ${LEASE_END}, takes = CASE WHEN $7 THEN 0 ELSE takes END
    WHERE ${HELD} RETURNING cancel_requested
  ), saved AS (
    INSERT INTO run_record (run_id, key, record) SELECT $1, key, record FROM job, unnest($3::text[], $4::text[]) AS given (key, record)
    ON CONFLICT (run_id, key) DO UPDATE SET record = excluded.record
  )
  SELECT cancel_requested AS "cancelRequested" FROM job`;

const RENEW = `
  UPDATE run_job SET due_at = ${LEASE_END} FROM unnest($1::text[], $2::int[]) AS held (id, held_turn)
  WHERE run_id = id AND turn = held_turn RETURNING run_id AS "runId", cancel_requested AS "cancelRequested"`;

const LOCK = `SELECT cancel_requested AS "cancelRequested" FROM run_job WHERE ${HELD} FOR UPDATE`;

const RELEASE = `
  WITH job AS (
    UPDATE run_job SET turn = turn + 1, takes = 0, progress = $6, due_at = coalesce($4, ${QUEUE_GRACE_END}),
      phase = CASE WHEN $4::timestamptz IS NULL THEN 'queued' ELSE 'waiting' END
    WHERE ${HELD} RETURNING ${TURN}, cancel_requested AS "cancelRequested"
  ), logged AS (
    UPDATE run SET status = $3, report = $5 FROM job WHERE id = $1
  )
  SELECT * FROM job`;

const finishWith = (job: string): string => `
  WITH job AS (${job} WHERE ${HELD} RETURNING run_id), unanswered AS (
    UPDATE approval SET status = CASE WHEN expires_at <= now() THEN 'expired' ELSE 'cancelled' END
    FROM job WHERE approval.run_id = $1 AND status = 'pending'
  ), traced AS (
    INSERT INTO run_trace (run_id, trace, unmasked) SELECT run_id, $7, $8 FROM job
  )
  UPDATE run SET status = $3, duration_ms = $4, output = $5, report = $6 FROM job WHERE id = $1 RETURNING id`;

const FINISH = finishWith('DELETE FROM run_job');
const FINISH_AND_KEEP = finishWith(`UPDATE run_job SET phase = 'ended', turn = turn + 1, due_at = NULL`);

const REQUEST_CANCEL = `
  UPDATE run_job SET cancel_requested = true WHERE run_id = $1 AND phase <> 'ended' AND NOT ($2 AND wrote)
  RETURNING ${TURN}, phase`;

const OVERDUE = `
  SELECT ${TURN}, phase, takes FROM run_job JOIN run ON id = run_id
  WHERE due_at < now() AND (status <> 'held' OR cancel_requested) ORDER BY due_at LIMIT $1`;

const RESCHEDULE = `
  UPDATE run_job SET turn = turn + $3, phase = 'queued', due_at = ${QUEUE_GRACE_END}
  WHERE ${HELD} AND due_at < now() RETURNING ${TURN}`;

const EXPIRE_ALL = `UPDATE run_job SET due_at = now() - interval '1 s' WHERE phase IN ('queued', 'owned')`;

const LOAD = `
  SELECT caller_id AS "callerId", count(*)::int AS count FROM run_job JOIN run ON id = run_id
  WHERE phase IN ('queued', 'owned') AND status <> 'held' GROUP BY caller_id`;

const progressText = (progress: Progress | undefined): string | null => (progress ? JSON.stringify(progress) : null);

export const readProgress = (text: string | null | undefined): Progress | undefined =>
  text ? (JSON.parse(text) as Progress) : undefined;

export function createJobTable(store: Store): JobTable {
  async function rows<Row>(
    name: string,
    text: string,
    values: unknown[],
    database: Queryable = store.pool,
  ): Promise<Row[]> {
    return (await database.query({ name: `job-${name}`, text, values })).rows as Row[];
  }
  const row = async <Row>(...query: Parameters<typeof rows>): Promise<Row | undefined> =>
    (await rows<Row>(...query))[0];

  return {
    create(plan, phase, claim, database) {
      const values = [
        ...openingValues(plan.opening),
        sealed(store, plan),
        phase,
        claim?.key,
        claim?.fingerprint,
        claim?.after,
      ];
      return row('create', CREATE, values, database);
    },
    async take({ runId, turn }) {
      type Row = Omit<Claimed, 'plan' | 'records' | 'progress'> & {
        plan: string;
        records: string[];
        progress: string | null;
      };
      const taken = await row<Row>('take', TAKE, [runId, turn]);
      if (!taken) return undefined;
      const { plan, records, progress } = taken;
      return {
        ...taken,
        plan: openPlan(store, plan),
        records: openRecords(store, records),
        progress: readProgress(progress),
      };
    },
    save({ runId, turn }, records, progress) {
      const { keys, texts } = sealRecords(store, records);
      const wrote = records.some((record) => record.inDoubt);
      const hasMovedOn = records.some((record) => record.status === 'succeeded' || record.passedOver);
      return row('save', SAVE, [runId, turn, keys, texts, wrote, progressText(progress), hasMovedOn]);
    },
    renew: (turns) => rows('renew', RENEW, [turns.map(({ runId }) => runId), turns.map(({ turn }) => turn)]),
    lock: ({ runId, turn }, transaction) => row('lock', LOCK, [runId, turn], transaction),
    release: ({ runId, turn }, { status, dueAt, report, progress }, database) =>
      row('release', RELEASE, [runId, turn, status, dueAt, reportText(report), progressText(progress)], database),
    async finish({ runId, turn }, closing, keep) {
      const values = [runId, turn, ...closingValues(closing, store.cipher.seal)];
      return (
        (await (keep ? row('finish-and-keep', FINISH_AND_KEEP, values) : row('finish', FINISH, values))) !== undefined
      );
    },
    requestCancel: (runId, unlessWritten) => row('request-cancel', REQUEST_CANCEL, [runId, unlessWritten]),
    overdue: (limit) => rows('overdue', OVERDUE, [limit]),
    reschedule: ({ runId, turn }, newTurn) => row('reschedule', RESCHEDULE, [runId, turn, Number(newTurn)]),
    expireAll: async () => void (await rows('expire-all', EXPIRE_ALL, [])),
    load: () => rows('load', LOAD, []),
  };
}
