import { z } from 'zod';
import type { Store } from '../store/store.ts';
import type { RunSummary } from './run.ts';

export const HOUR_MS = 3_600_000;
/** Each band of durations is this much wider than the last, which is how exact the percentiles are. */
const BAND_GROWTH = 1.15;

const RANGES = { '24h': { hours: 24, step: 1 }, '7d': { hours: 168, step: 6 }, '30d': { hours: 720, step: 24 } };

const figuresSchema = z.object({
  calls: z.number(),
  errors: z.number().describe('Runs that failed, or whose outcome is unknown'),
  p50Ms: z.number().optional(),
  p95Ms: z.number().optional(),
});

export const statsQuerySchema = z.object({
  range: z.enum(['24h', '7d', '30d']).default('24h'),
  workflow: z.string().optional(),
});

export const statsSchema = z
  .object({
    total: figuresSchema,
    series: z.array(figuresSchema.extend({ at: z.iso.datetime() })).describe('Oldest first, with no gaps'),
    workflows: z.array(figuresSchema.extend({ workflow: z.string() })).describe('The most called first'),
  })
  .meta({ id: 'RunStats' });

type Figures = z.infer<typeof figuresSchema>;
type Count = { band: number; calls: number; errors: number };

/** Counts of ended runs, kept beside the log so that the charts cost the same however long the log is. Tests are not counted. */
export interface Tallies {
  count(run: RunSummary): void;
  /** Adds what was counted in memory to the database. */
  flush(): Promise<void>;
  stats(query: z.infer<typeof statsQuerySchema>): Promise<z.infer<typeof statsSchema>>;
}

function figuresOf(counts: readonly Count[]): Figures {
  const calls = counts.reduce((sum, count) => sum + count.calls, 0);
  const ordered = counts.toSorted((a, b) => a.band - b.band);
  function percentile(share: number): number | undefined {
    let below = 0;
    const band = ordered.find((count) => (below += count.calls) >= calls * share)?.band;
    return band === undefined ? undefined : Math.round(BAND_GROWTH ** band);
  }
  return {
    calls,
    errors: counts.reduce((sum, count) => sum + count.errors, 0),
    p50Ms: percentile(0.5),
    p95Ms: percentile(0.95),
  };
}

const ADD = `
  INSERT INTO run_tally SELECT * FROM json_populate_recordset(NULL::run_tally, $1) ORDER BY hour, workflow, band
  ON CONFLICT (hour, workflow, band) DO UPDATE SET calls = run_tally.calls + excluded.calls, errors = run_tally.errors + excluded.errors`;

export function createTallies({ pool }: Store): Tallies {
  let pending = new Map<string, Count & { hour: number; workflow: string }>();
  let saving: Promise<void> = Promise.resolve();

  async function save(): Promise<void> {
    if (pending.size === 0) return;
    const rows = [...pending.values()];
    pending = new Map();
    await pool.query(ADD, [JSON.stringify(rows)]);
  }

  /** Counts that are on their way are in neither place, so a flush also waits for the one before it. */
  const flush = (): Promise<void> => (saving = saving.then(save, save));

  async function sumBy<Key>(key: string, firstHour: number, workflow: string | undefined): Promise<Map<Key, Count[]>> {
    const { rows } = await pool.query<Count & { key: Key }>(
      `SELECT ${key} AS key, band, sum(calls)::int AS calls, sum(errors)::int AS errors FROM run_tally
       WHERE hour >= $1 AND ($2::text IS NULL OR workflow = $2) GROUP BY 1, 2`,
      [firstHour, workflow],
    );
    const groups = new Map<Key, Count[]>();
    for (const row of rows) groups.set(row.key, [...(groups.get(row.key) ?? []), row]);
    return groups;
  }

  return {
    flush,
    count({ workflow, version, status, durationMs = 0 }) {
      if (version === 0) return;
      const hour = Math.floor(Date.now() / HOUR_MS);
      const band = Math.round(Math.log(Math.max(1, durationMs)) / Math.log(BAND_GROWTH));
      const key = `${hour} ${band} ${workflow}`;
      let count = pending.get(key);
      if (!count) pending.set(key, (count = { hour, workflow, band, calls: 0, errors: 0 }));
      count.calls++;
      if (status === 'failed' || status === 'unknown') count.errors++;
    },
    async stats({ range, workflow }) {
      await flush();
      const { hours, step } = RANGES[range];
      const firstHour = Math.floor(Date.now() / HOUR_MS) + 1 - hours;
      const byPeriod = await sumBy<number>(`(hour - $1) / ${step}`, firstHour, workflow);
      const byWorkflow = await sumBy<string>('workflow', firstHour, workflow);
      return {
        total: figuresOf([...byPeriod.values()].flat()),
        series: Array.from({ length: hours / step }, (_, period) => ({
          at: new Date((firstHour + period * step) * HOUR_MS).toISOString(),
          ...figuresOf(byPeriod.get(period) ?? []),
        })),
        workflows: [...byWorkflow]
          .map(([name, counts]) => ({ workflow: name, ...figuresOf(counts) }))
          .sort((a, b) => b.calls - a.calls),
      };
    },
  };
}
