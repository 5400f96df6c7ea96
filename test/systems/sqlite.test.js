import { existsSync, mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import Database from 'libsql';
import { afterAll, expect, test } from 'vitest';
import { sql, sqlBehaviour } from './sql-behaviour.js';
import { problemsOf, runSteps, testConnection } from './support.js';

const folder = mkdtempSync(join(tmpdir(), 'toolspan sqlite #'));
const at = (...path) => ({ kind: 'sql', url: `sqlite:${join(folder, ...path)}`, readOnly: false });
writeFileSync(join(folder, 'shop.db'), '');
afterAll(() => rmSync(folder, { recursive: true }));

sqlBehaviour('SQLite', () => at('shop.db').url);

test('a missing file is named, and not created', async () => {
  const { error } = await runSteps(at('missing.db'), [sql('CREATE TABLE t (id)')]);
  expect(error).toMatchObject({ outcome: 'not_sent', message: expect.stringMatching(/no file .*missing\.db/) });
  expect(existsSync(join(folder, 'missing.db'))).toBe(false);
});

test('a file that is no database fails the test', async () => {
  writeFileSync(join(folder, 'notes.txt'), 'These are only notes. '.repeat(20));
  await expect(testConnection(at('notes.txt'))).rejects.toThrow('not a database');
});

test('nothing in the data folder can be opened, by any path', async () => {
  const data = join(folder, 'data');
  mkdirSync(data);
  writeFileSync(join(data, 'own.db'), '');
  symlinkSync(join(data, 'own.db'), join(folder, 'link.db'));
  symlinkSync(data, join(folder, 'linked'));
  for (const connection of [at('data', 'own.db'), at('link.db'), at('linked', 'own.db')]) {
    await expect(testConnection(connection, { data })).rejects.toThrow('own data folder');
    await expect(testConnection(connection, { data: join(folder, 'linked') })).rejects.toThrow('own data folder');
  }
  writeFileSync(join(folder, 'database.db'), '');
  expect(await testConnection(at('database.db'), { data })).toContain('Connected');
});

test.each([
  "ATTACH 'other.db' AS other",
  "/* */ vacuum INTO 'copy.db'",
  'PRAGMA query_only = OFF',
  "SELECT readfile('notes.txt')",
  'SELECT "WriteFile"(\'notes.txt\', 1)',
  "SELECT * FROM 'fsdir'('.')",
])('%s is refused, also when the database is known only at run time', async (query) => {
  expect(problemsOf(at('shop.db'), sql(query))).toHaveLength(1);
  const hidden = { kind: 'sql', url: { env: 'SHOP' }, readOnly: false };
  if (problemsOf(hidden, sql(query)).length > 0) return;
  const { error } = await runSteps(hidden, [sql(query)], {}, { environment: { SHOP: at('shop.db').url } });
  expect(error).toMatchObject({ outcome: 'not_sent', message: expect.stringContaining('may not hold') });
});

test('a view in the file cannot reach other files either', async () => {
  const notes = join(folder, 'private.txt');
  writeFileSync(notes, 'private');
  const database = new Database(join(folder, 'views.db'));
  database.exec(`CREATE VIEW one AS SELECT readfile('${notes}'); CREATE VIEW two AS SELECT * FROM fsdir('${notes}')`);
  database.close();
  for (const view of ['one', 'two']) {
    expect((await runSteps(at('views.db'), [sql(`SELECT * FROM ${view}`)])).error.message).toContain('unsafe use');
  }
});
