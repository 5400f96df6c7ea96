import { beforeAll, expect, test } from 'vitest';
import { ADMIN_KEY_CALLER } from '../../src/core/caller.ts';
import { openConnection, runSteps, testConnection } from './support.js';

export const sql = (query, params, more) => ({ sql: { connection: 'it', query, params, ...more } });

const DIGITS = '(SELECT 0 AS d UNION ALL SELECT 1 UNION ALL SELECT 2 UNION ALL SELECT 3 UNION ALL SELECT 4)';
/** 5^15 rows, which no database gets through. */
export const ENDLESS = Array.from({ length: 15 }, (_, index) => `${DIGITS} t${index}`).join(', ');
const RECURSION = 'WITH RECURSIVE n(d) AS (SELECT 1 UNION ALL SELECT d + 1 FROM n) SELECT d FROM n';

/** What holds on every database. `urlOf` gives the address of an empty one. */
export function sqlBehaviour(product, urlOf) {
  const reader = (more) => ({ kind: 'sql', url: urlOf(), ...more });
  const writer = (more) => reader({ readOnly: false, ...more });
  const rowsOf = async (step, input) => {
    const { output, error } = await runSteps(reader(), [step], input);
    expect(error).toBeUndefined();
    return output.rows;
  };

  beforeAll(async () => {
    const binary = product === 'PostgreSQL' ? ['bytea', "'\\x00ff10'"] : ['blob', "x'00ff10'"];
    const { error } = await runSteps(writer(), [
      sql(`CREATE TABLE items (id integer PRIMARY KEY, name varchar(80), price decimal(10, 2), code bigint,
        made date, picture ${binary[0]})`),
      sql(`INSERT INTO items VALUES (1, 'Łódź 🎉', 19.5, 9007199254740993, '2026-03-01', ${binary[1]}),
        (2, 'it''s :two', 5.25, 2, NULL, NULL), (3, 'three', 100, 3, NULL, NULL)`),
      sql('CREATE TABLE notes (id integer PRIMARY KEY, body varchar(200))'),
    ]);
    expect(error).toBeUndefined();
  });

  test('its test names the product', async () => {
    expect(await testConnection(reader())).toMatch(new RegExp(`^Connected to ${product} \\d.*read-only`));
  });

  test('long integers, decimals, dates, text and binary arrive exact', async () => {
    expect(await rowsOf(sql('SELECT * FROM items WHERE code = :code', { code: 9007199254740993n }))).toEqual([
      { id: 1, name: 'Łódź 🎉', price: 19.5, code: '9007199254740993', made: '2026-03-01', picture: 'AP8Q' },
    ]);
    const byText = sql('SELECT id FROM items WHERE code = :code', { code: '{{ input.a }}' });
    expect(await rowsOf(byText, { a: '9007199254740993' })).toEqual([{ id: 1 }]);
    expect(await rowsOf(byText, { a: '9007199254740992' })).toEqual([]);
  });

  test('a column of prices adds up, however the sum is written', async () => {
    const { output } = await runSteps(reader(), [
      sql('SELECT price FROM items'),
      sql('SELECT sum(price) AS total FROM items'),
      {
        set: [
          '{{ steps.s0.rows.reduce((total, row) => total + row.price, 0) }}',
          '{{ sum(steps.s0.rows, "price") }}',
          '{{ steps.s1.rows[0].total }}',
        ],
      },
    ]);
    expect(output).toEqual([124.75, 124.75, 124.75]);
  });

  test('a value is data, whatever it holds', async () => {
    const body = `x'); DROP TABLE notes; -- \\ " :id ? $1 {{ 1 + 1 }}`;
    const insert = sql('INSERT INTO notes VALUES (:id, :body)', { id: 1, body: '{{ input.a }}' });
    expect((await runSteps(writer(), [insert], { a: body })).output).toEqual({ rows: [], rowCount: 1 });
    expect(await rowsOf(sql('SELECT body FROM notes WHERE id = 1'))).toEqual([{ body }]);
  });

  test('a colon in a text or a comment is no placeholder', async () => {
    const query = "SELECT id /* :a; */ FROM items -- :b'\n WHERE name = 'it''s :two' AND id < :max LIMIT :max;";
    expect(await rowsOf(sql(query, { max: 3 }))).toEqual([{ id: 2 }]);
  });

  test('an argument that was not given is NULL', async () => {
    const step = sql('SELECT id FROM items WHERE :id IS NULL OR id = :id', { id: '{{ input.a }}' });
    expect(await rowsOf(step)).toHaveLength(3);
    expect(await rowsOf(step, { a: 2 })).toEqual([{ id: 2 }]);
  });

  test.each([
    ['IN', [1, 3], [1, 3]],
    ['NOT IN', [1, 3], [2]],
    ['IN', [], []],
    ['NOT IN', [], [1, 2, 3]],
  ])('%s takes the list %j', async (operator, a, ids) => {
    const step = sql(`SELECT id FROM items WHERE id ${operator} (:ids) ORDER BY id`, { ids: '{{ input.a }}' });
    expect((await rowsOf(step, { a })).map(({ id }) => id)).toEqual(ids);
  });

  test.each(['DELETE FROM items', 'DROP TABLE items', 'CREATE TABLE more (id integer)'])(
    'the database refuses %s on a read-only connection, and in a step that claims to read',
    async (query) => {
      for (const [connection, effect] of [
        [reader(), undefined],
        [reader(), 'write'],
        [writer(), 'read'],
      ]) {
        const { error } = await runSteps(connection, [{ ...sql(query), effect }]);
        expect(error).toMatchObject({ outcome: 'failed', message: expect.stringMatching(/read.?only/i) });
      }
      expect(await rowsOf(sql('SELECT id FROM items'))).toHaveLength(3);
    },
  );

  test('a write that is refused has failed, and leaves nothing', async () => {
    const { error } = await runSteps(writer(), [sql("INSERT INTO notes VALUES (7, 'a'), (7, 'b')")]);
    expect(error).toMatchObject({ outcome: 'failed', message: expect.stringMatching(/unique|duplicate/i) });
    expect(await rowsOf(sql('SELECT id FROM notes WHERE id = 7'))).toEqual([]);
  });

  // MySQL has no RETURNING.
  test.skipIf(product === 'MySQL')('a write gives back rows, and runs to its end beyond the row limit', async () => {
    const query = "INSERT INTO notes VALUES (11, 'a'), (12, 'b'), (13, 'c'), (14, 'd') RETURNING id";
    const { output } = await runSteps(writer(), [sql(query, {}, { maxRows: 1 })]);
    expect(output).toEqual({ rows: [{ id: 11 }], rowCount: 4, truncated: true });
    expect(await rowsOf(sql('SELECT id FROM notes WHERE id BETWEEN 11 AND 14'))).toHaveLength(4);
  });

  test('a temporary table does not outlive its step', async () => {
    const steps = [sql('CREATE TEMPORARY TABLE kept (id integer)'), sql('SELECT * FROM kept')];
    const { error } = await runSteps(writer({ concurrency: 1 }), steps);
    expect(error).toMatchObject({ step: 's1', outcome: 'failed' });
  });

  test('an endless result is cut at the row limit, and holds no lock afterwards', async () => {
    const query = ['MariaDB', 'MySQL'].includes(product) ? `SELECT t0.d FROM ${ENDLESS} LIMIT 99999999999` : RECURSION;
    const { output } = await runSteps(reader({ maxRows: 5 }), [sql(query)]);
    expect(output).toMatchObject({ rowCount: 5, truncated: true });

    const read = {
      ...sql(`SELECT id FROM items, ${DIGITS} a, ${DIGITS} b, ${DIGITS} c`, {}, { maxRows: 2 }),
      effect: 'read',
    };
    const written = await runSteps(writer(), [read, sql('UPDATE items SET made = made')]);
    expect(written.output).toEqual({ rows: [], rowCount: 3 });
  });

  test('a result that just fits is not marked as cut', async () => {
    const { output } = await runSteps(reader({ maxRows: 3 }), [sql('SELECT id FROM items')]);
    expect(Object.keys(output)).toEqual(['rows', 'rowCount']);
  });

  test('a write that outlasts the time limit is rolled back', async () => {
    const query = `INSERT INTO notes SELECT 21, 'late' FROM ${ENDLESS} GROUP BY t0.d HAVING sum(t1.d + t14.d) > 0`;
    const { error } = await runSteps(writer({ timeout: '1500ms' }), [sql(query)]);
    expect(error.message).toContain('did not end within 1500ms');
    expect(error.outcome).not.toBe('unknown');
    expect(await rowsOf(sql('SELECT id FROM notes WHERE id = 21'))).toEqual([]);
  });

  test('a cancelled query gives its place to those that wait', async () => {
    const connections = openConnection(reader({ concurrency: 1, timeout: '5m' }));
    const client = await connections.get('it', 'sql');
    const ask = (text, signal = new AbortController().signal) =>
      client.query({ verb: 'SELECT', text, values: [] }, { isRead: true }, { caller: ADMIN_KEY_CALLER, signal });
    await ask('SELECT 0');
    const endless = ask(`SELECT sum(t14.d) FROM ${ENDLESS}`, AbortSignal.timeout(200));
    const waiting = Promise.all([1, 2, 3].map((n) => ask(`SELECT ${n} AS n`)));
    await expect(endless).rejects.toThrow('was cancelled');
    expect((await waiting).map(({ rows }) => rows[0].n)).toEqual([1, 2, 3]);
    await connections.close();
  });

  test('two columns of one name are an error, not a lost value', async () => {
    const { error } = await runSteps(reader(), [sql('SELECT id, name AS id FROM items')]);
    expect(error.message).toContain('two columns are named id');
  });
}
