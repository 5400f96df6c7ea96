import { randomUUID } from 'node:crypto';
import { createWriteStream } from 'node:fs';
import { open, rename, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Readable, pipeline as connect } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { constants, createGzip } from 'node:zlib';
import pg from 'pg';
import type { Logger } from 'pino';
import { VERSION } from '../../core/package-files.ts';
import type { Settings } from '../../settings.ts';
import { requireSealedKey } from '../data-key.ts';
import type { Database } from '../database.ts';
import { flush } from '../flush.ts';
import { checkHistory, readHistory, readMigrations } from '../migrations.ts';
import { withExistingDatabase } from '../open-database.ts';
import { type Row, toLine } from './format.ts';
import { type Table, readTables } from './tables.ts';

/** A run can hold many megabytes, and nothing says which row is next. So large rows are read apart, and one at a time. */
const LARGE_ROW_BYTES = 16 * 1024;
const SMALL_ROWS_AT_ONCE = 1000;

/** Yields the text of the query's rows, and returns how many they were. */
async function* rowsText(client: pg.ClientBase, query: string, atOnce: number): AsyncGenerator<string, number> {
  await client.query(`DECLARE backup NO SCROLL CURSOR FOR ${query}`);
  let total = 0;
  for (;;) {
    const { rows } = await client.query<Row>({ text: `FETCH ${atOnce} FROM backup`, rowMode: 'array' });
    if (rows.length === 0) break;
    yield rows.map(toLine).join('');
    total += rows.length;
  }
  await client.query('CLOSE backup');
  return total;
}

async function* tableText(client: pg.ClientBase, table: Table): AsyncGenerator<string, number> {
  const columns = Object.keys(table.columns);
  yield toLine({ table: table.name, columns });

  const values = columns.map((column) => `${pg.escapeIdentifier(column)}::text`);
  const size = values.map((value) => `coalesce(octet_length(${value}), 0)`).join(' + ');
  const whereSize = `SELECT ${values} FROM ${pg.escapeIdentifier(table.name)} WHERE ${size}`;
  const small = yield* rowsText(client, `${whereSize} < ${LARGE_ROW_BYTES}`, SMALL_ROWS_AT_ONCE);
  return small + (yield* rowsText(client, `${whereSize} >= ${LARGE_ROW_BYTES}`, 1));
}

async function* backupText(pool: pg.Pool): AsyncGenerator<string> {
  const client = await pool.connect();
  try {
    await client.query(`BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY; SET LOCAL datestyle = 'ISO'`);
    const key = await requireSealedKey(client);
    const migrations = await readHistory(client);
    const known = readMigrations();
    checkHistory(migrations, known, 'database');
    yield toLine({ toolspanBackup: 1, version: VERSION, createdAt: new Date().toISOString(), migrations, key });

    let rows = 0;
    for (const table of await readTables(client, known)) rows += yield* tableText(client, table);
    yield toLine({ end: true, rows });
  } finally {
    // Closing the connection ends the transaction, however far the reader got.
    client.release(true);
  }
}

/** A failure reaches the reader as an error of the stream, and a reader that goes away ends the transaction. */
const streamBackup = (pool: pg.Pool): Readable =>
  connect(
    Readable.from(backupText(pool), { objectMode: false }),
    createGzip({ level: constants.Z_BEST_SPEED }),
    () => {},
  );

/**
 * The backup of a running bridge, as of one moment. Reading the embedded database holds up all its other clients, so
 * there the backup first goes to a file, at the disk's pace instead of the reader's.
 */
export async function openBackup(database: Pick<Database, 'pool' | 'embedded'>, dataFolder: string): Promise<Readable> {
  if (!database.embedded) return streamBackup(database.pool);
  const path = join(dataFolder, `backup-${randomUUID()}`);
  const spool = await open(path, 'wx+', 0o600);
  try {
    // Without a name, the file goes when it is closed, even by a crash.
    await rm(path);
    await writeFile(spool, streamBackup(database.pool));
    return spool.createReadStream({ start: 0 });
  } catch (error) {
    await spool.close();
    throw error;
  }
}

/** `file` appears only once the whole backup is on the disk, so a failure never spoils an earlier one. */
export async function saveBackup(backup: Readable, file: string): Promise<void> {
  const unfinished = `${file}.unfinished`;
  try {
    await pipeline(backup, createWriteStream(unfinished, { mode: 0o600 }));
    flush(unfinished);
    await rename(unfinished, file);
  } finally {
    await rm(unfinished, { force: true });
  }
}

/** Needs no secret, and does not migrate. Refused with `conflict` while a bridge has the embedded database open. */
export const backUpToFile = (settings: Settings, log: Logger, file: string): Promise<void> =>
  withExistingDatabase(settings, log, ({ pool }) => saveBackup(streamBackup(pool), file));
