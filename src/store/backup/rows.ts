import pg from 'pg';
import { damaged, isRowLine, markerSchema, parseLine } from './format.ts';
import type { Table } from './tables.ts';

/** Rows go to the database in batches of about this many characters. */
const BATCH_LENGTH = 1_000_000;

/** Names come from the file, so only those that the database knows reach the statement. */
function insertStatement(tables: readonly Table[], marker: { table: string; columns: string[] }): string {
  const table = tables.find(({ name }) => name === marker.table);
  if (!table || !marker.columns.every((column) => Object.hasOwn(table.columns, column))) {
    throw damaged(`its table ${marker.table} does not match its migrations`);
  }
  const values = marker.columns.map((column, index) => `(line ->> ${index})::${table.columns[column]}`);
  return `INSERT INTO ${pg.escapeIdentifier(table.name)} (${marker.columns.map(pg.escapeIdentifier)})
          SELECT ${values} FROM jsonb_array_elements($1) AS line`;
}

async function insertRows(
  client: pg.ClientBase,
  tables: readonly Table[],
  lines: AsyncIterable<string>,
): Promise<number> {
  let insert: string | undefined;
  let batch: string[] = [];
  let batchLength = 0;
  let inserted = 0;
  let expected: number | undefined;

  async function insertBatch(): Promise<void> {
    if (batch.length === 0) return;
    if (insert === undefined) throw damaged('it holds rows of no table');
    await client.query(insert, [`[${batch}]`]);
    inserted += batch.length;
    batch = [];
    batchLength = 0;
  }

  // Reading goes on past the end line, because gzip's checksum comes last.
  for await (const line of lines) {
    if (isRowLine(line)) {
      batch.push(line);
      batchLength += line.length;
      if (batchLength >= BATCH_LENGTH) await insertBatch();
      continue;
    }
    await insertBatch();
    const marker = parseLine(markerSchema, line);
    if ('end' in marker) expected = marker.rows;
    else insert = insertStatement(tables, marker);
  }
  if (inserted !== expected) throw damaged('rows are missing');
  return inserted;
}

/** Lets rows come in any order. Putting the keys back checks them all at once. */
async function withoutForeignKeys<T>(client: pg.ClientBase, names: string[], work: () => Promise<T>): Promise<T> {
  const { rows: keys } = await client.query<{ drop: string; add: string }>(
    `SELECT format('ALTER TABLE %I DROP CONSTRAINT %I', relname, conname) AS drop,
            format('ALTER TABLE %I ADD CONSTRAINT %I %s', relname, conname, pg_get_constraintdef(k.oid)) AS add
     FROM pg_constraint k JOIN pg_class c ON c.oid = conrelid
     WHERE contype = 'f' AND relnamespace = 'public'::regnamespace AND relname = ANY ($1)`,
    [names],
  );
  for (const { drop } of keys) await client.query(drop);
  const result = await work();
  for (const { add } of keys) await client.query(add);
  return result;
}

async function advanceSequences(client: pg.ClientBase, names: string[]): Promise<void> {
  const { rows } = await client.query<{ advance: string }>(
    `SELECT format('SELECT setval(pg_get_serial_sequence(%L, %L), max(%2$I)) FROM %1$s', quote_ident(table_name), column_name) AS advance
     FROM information_schema.columns
     WHERE table_schema = 'public' AND table_name = ANY ($1) AND column_default LIKE 'nextval(%'`,
    [names],
  );
  for (const { advance } of rows) await client.query(advance);
}

/** Fills empty `tables` from the lines after a backup's header, and gives the number of rows. */
export async function loadRows(
  client: pg.ClientBase,
  tables: readonly Table[],
  lines: AsyncIterable<string>,
): Promise<number> {
  const names = tables.map(({ name }) => name);
  const rows = await withoutForeignKeys(client, names, () => insertRows(client, tables, lines));
  await advanceSequences(client, names);
  return rows;
}
