import { readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { gunzipSync, gzipSync } from 'node:zlib';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { backUpToFile, openBackup } from '../../src/store/backup/backup.ts';
import { restoreBackup } from '../../src/store/backup/restore.ts';
import { rotateSecret } from '../../src/store/rotation.ts';
import { openStore } from '../../src/store/store.ts';
import { settingsOf, silentLog, testEnvironment } from '../support/store.js';
import { fillEveryTable, readEverything } from './sample-data.js';

const LARGE_BYTES = 100_000;

let source, target, store, backup, secret, everything;

beforeAll(async () => {
  [source, target] = [await testEnvironment({}), await testEnvironment({})];
  store = await openStore(settingsOf(source), silentLog);
  secret = readFileSync(join(source.dataFolder, 'secret'), 'utf8').trim();
  await fillEveryTable(store.pool);
  await store.pool.query(
    `INSERT INTO rate_window SELECT gen_random_uuid(), n, NULL, '2100-01-01' FROM generate_series(1, 15000) AS n`,
  );
  await store.pool.query(
    `INSERT INTO rate_window SELECT n || repeat('x', ${LARGE_BYTES}), n, NULL, '2100-01-01' FROM generate_series(1, 20) AS n`,
  );
  everything = await readEverything(store.pool);
  backup = await buffer(await openBackup(store, source.dataFolder));
});

afterAll(async () => {
  await store.close();
  await Promise.all([source.remove(), target.remove()]);
});

const restore = (bytes, variables = { TOOLSPAN_SECRET: secret }) =>
  restoreBackup(settingsOf(target, variables), silentLog, Readable.from([bytes]));

const edited = (change) => gzipSync(change(gunzipSync(backup).toString()));

test('a reader that does not read holds up nobody', async () => {
  const unread = await openBackup(store, source.dataFolder);
  expect(await store.prisma.dataKey.count()).toBe(1);
  unread.destroy();
});

test('large rows that follow small ones are not read together', async () => {
  const readBytes = [];
  async function connect() {
    const client = await store.pool.connect();
    async function query(...args) {
      const result = await client.query(...args);
      readBytes.push(JSON.stringify(result.rows ?? []).length);
      return result;
    }
    return { query, release: (isEnded) => client.release(isEnded) };
  }
  await buffer(await openBackup({ pool: { connect }, embedded: true }, source.dataFolder));
  expect(Math.max(...readBytes)).toBeLessThan(2 * LARGE_BYTES);
});

test('a backup does not hold the secret', () => {
  expect(gunzipSync(backup).toString()).not.toContain(secret);
});

test('a folder that is in use, or holds no database, is not backed up', async () => {
  const file = join(target.dataFolder, 'backup.gz');
  await expect(backUpToFile(settingsOf(source), silentLog, file)).rejects.toMatchObject({ code: 'conflict' });
  const mistyped = settingsOf({ dataFolder: join(source.dataFolder, 'typo') });
  await expect(backUpToFile(mistyped, silentLog, file)).rejects.toThrow('There is no database in');
});

test('restoring refuses another secret, a newer version, and what is no backup', async () => {
  await expect(restore(backup, {})).rejects.toThrow('TOOLSPAN_SECRET: is not set');
  await expect(restore(backup, { TOOLSPAN_SECRET: 'some other long secret' })).rejects.toThrow(
    'not the secret of this backup',
  );
  const newer = edited((text) => text.replace('}],"key"', '},{"name":"9999_next","checksum":"a"}],"key"'));
  await expect(restore(newer)).rejects.toThrow('from a newer version');
  for (const bytes of [Buffer.from('hello'), Buffer.alloc(0), gzipSync('hello\n')]) {
    await expect(restore(bytes)).rejects.toThrow('not a whole Toolspan backup');
  }
});

test('a restored bridge has every row and the same keys, also after its secret is changed', async () => {
  await restore(backup);
  const [before, after] = [{ TOOLSPAN_SECRET: secret }, { TOOLSPAN_SECRET: 'the secret after rotation' }];
  await rotateSecret(settingsOf(target, before), silentLog, after.TOOLSPAN_SECRET);

  const restored = await openStore(settingsOf(target, after), silentLog);
  const found = await readEverything(restored.pool).finally(restored.close);
  expect({ ...found, data_key: [] }).toEqual({ ...everything, data_key: [] });
  expect(restored.cipher.open(store.cipher.seal('credential'))).toBe('credential');
  expect(restored.secret).toBe(store.secret);
});

test('rotation replaces a secret that is kept in the data folder, even across a crash, and the old one is then refused', async () => {
  await store.close();
  const { file } = await rotateSecret(settingsOf(source), silentLog);
  expect(readFileSync(file, 'utf8').trim()).not.toBe(secret);
  await expect(openStore(settingsOf(source, { TOOLSPAN_SECRET: secret }), silentLog)).rejects.toThrow(
    'TOOLSPAN_SECRET: is not the secret of this database',
  );
  // As a crash just after the commit leaves it.
  const next = readFileSync(file, 'utf8');
  renameSync(file, `${file}.new`);
  writeFileSync(file, secret);
  const signingSecret = store.secret;
  store = await openStore(settingsOf(source), silentLog);
  expect(readFileSync(file, 'utf8')).toBe(next);
  expect(store.secret).toBe(signingSecret);
});
