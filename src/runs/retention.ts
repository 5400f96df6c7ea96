import { idFloor, timeOf } from './ids.ts';
import type { Dependencies } from './services.ts';
import { HOUR_MS } from './tallies.ts';

/** Small enough that a commit of the call log never waits long behind one. */
const BATCH_ROWS = 1000;

/** `durationMs` is null until the run has ended. */
type Candidate = { id: string; durationMs: number | null };

/** Deletes steps' data and runs that are past their time, which counts from a run's end. */
export async function prune({ store: { pool }, settings }: Dependencies, signal: AbortSignal): Promise<void> {
  async function deleteBefore(table: string, key: string, time: number): Promise<void> {
    // A trace whose run is gone counts as that of a run that took no time.
    const begunBefore = `
      SELECT old.${key} AS id, CASE WHEN run.id IS NULL THEN 0 ELSE run.duration_ms END AS "durationMs"
      FROM (SELECT ${key} FROM ${table} WHERE ${key} > $1 AND ${key} < $2 ORDER BY ${key} LIMIT ${BATCH_ROWS}) AS old
      LEFT JOIN run ON run.id = old.${key} ORDER BY 1`;
    for (let after: string | undefined = ''; after !== undefined && !signal.aborted;) {
      const rows: Candidate[] = (await pool.query<Candidate>(begunBefore, [after, idFloor(time)])).rows;
      const ids = rows
        .filter(({ id, durationMs }) => durationMs !== null && timeOf(id) + durationMs < time)
        .map(({ id }) => id);
      if (ids.length > 0) await pool.query(`DELETE FROM ${table} WHERE ${key} = ANY ($1)`, [ids]);
      after = rows.at(BATCH_ROWS - 1)?.id;
    }
  }

  const runsBefore = Date.now() - settings.keepRunsMs;
  const stepsBefore = Math.max(runsBefore, Date.now() - settings.keepStepsMs);
  await deleteBefore('run_trace', 'run_id', stepsBefore);
  await deleteBefore('run_job', 'run_id', stepsBefore);
  await deleteBefore('run', 'id', runsBefore);
  await pool.query('DELETE FROM run_tally WHERE hour < $1', [Math.floor(runsBefore / HOUR_MS)]);
}
