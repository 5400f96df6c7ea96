import { ToolspanError } from '../core/errors.ts';
import type { Store } from '../store/store.ts';
import { type Closing, closingValues, OPENING_COLUMNS, type Opening, openingValues } from './run-row.ts';

const MAX_GROUP_ROWS = 64;
/** On PostgreSQL a few groups travel at once. The embedded database has one session, so there one is enough. */
const MAX_GROUPS_IN_FLIGHT = 2;

const COLUMNS = `${OPENING_COLUMNS}, status, duration_ms, output, report`;
const CASTS: Readonly<Record<string, string>> = { version: '::int', writing: '::boolean', duration_ms: '::float8' };

function insertStatement(rowCount: number): string {
  const names = `${COLUMNS}, trace, unmasked`.split(', ');
  const row = (index: number): string =>
    `(${names.map((name, column) => `$${index * names.length + column + 1}${CASTS[name] ?? ''}`).join()})`;
  return `
    WITH call (${names.join()}) AS (VALUES ${Array.from({ length: rowCount }, (_, index) => row(index)).join()}),
      traced AS (INSERT INTO run_trace (run_id, trace, unmasked) SELECT id, trace, unmasked FROM call WHERE trace IS NOT NULL)
    INSERT INTO run (${COLUMNS}) SELECT ${COLUMNS} FROM call`;
}

interface Entry {
  readonly values: unknown[];
  readonly resolve: () => void;
  readonly reject: (error: unknown) => void;
}

/** Commits a run that began and ended within its request. */
export type LogCall = (opening: Opening, closing: Closing) => Promise<void>;

/** Calls that end while a commit is under way share the next one, so the busier the bridge, the less each costs. */
export function createCallLog({ pool, cipher, embedded }: Store): LogCall {
  const statements: string[] = [];
  const waiting: Entry[] = [];
  let inFlight = 0;

  async function commitGroups(): Promise<void> {
    while (waiting.length > 0) {
      const group = waiting.splice(0, MAX_GROUP_ROWS);
      const text = (statements[group.length] ??= insertStatement(group.length));
      try {
        // `flatMap` takes forty times as long.
        const values = ([] as unknown[]).concat(...group.map((entry) => entry.values));
        await pool.query({ name: `log-calls-${group.length}`, text, values });
        for (const entry of group) entry.resolve();
      } catch (cause) {
        const error = new ToolspanError('unavailable', 'The call log cannot be written, so the call is not answered', {
          cause,
        });
        for (const entry of group) entry.reject(error);
      }
    }
    inFlight--;
  }

  return (opening, closing) =>
    new Promise((resolve, reject) => {
      waiting.push({ values: [...openingValues(opening), ...closingValues(closing, cipher.seal)], resolve, reject });
      if (waiting.length > 1 || inFlight >= (embedded ? 1 : MAX_GROUPS_IN_FLIGHT)) return;
      inFlight++;
      setImmediate(commitGroups);
    });
}
