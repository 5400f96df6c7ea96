import { chownSync, statSync } from 'node:fs';
import pg from 'pg';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { startMariadb, startMysql } from '../support/mariadb.js';
import { startPostgres } from '../support/postgres.js';
import { freePort } from '../support/service.js';
import { makeCertificate } from '../systems/certificate.js';
import { ENDLESS, sql, sqlBehaviour } from '../systems/sql-behaviour.js';
import { openConnection, runSteps, startCuttingRelay } from '../systems/support.js';

const LONG_DECIMAL = '12345678901234567.89';

async function startPostgresWithTls() {
  const server = await startPostgres();
  const owner = new pg.Client(server.url);
  await owner.connect();
  const folder = (await owner.query('SHOW data_directory')).rows[0].data_directory;
  const { key, cert } = makeCertificate(folder);
  const { uid, gid } = statSync(folder);
  chownSync(key, uid, gid);
  for (const setting of [`ssl_key_file = '${key}'`, `ssl_cert_file = '${cert}'`, 'ssl = on'])
    await owner.query(`ALTER SYSTEM SET ${setting}`);
  await owner.query('SELECT pg_reload_conf()');
  await owner.end();
  return { ...server, cert };
}

const LIKE_MYSQL = {
  columns: 'at datetime(6), doc json, amount decimal(30, 2), ratio float',
  set: "SELECT @kept := 'leaked'",
  get: 'SELECT @kept AS value',
  running: "SELECT id FROM information_schema.processlist WHERE info LIKE 'SELECT sum(t13%'",
  cipher: "SHOW STATUS LIKE 'Ssl_version'",
};

/** The path of MySQL's own server, which is tested only where it is given. */
const { MYSQLD } = process.env;

const PRODUCTS = [
  {
    product: 'PostgreSQL',
    start: startPostgresWithTls,
    columns: 'at timestamp(6), doc jsonb, amount numeric(30, 2), ratio real',
    set: "SELECT set_config('application_name', 'leaked', false)",
    get: "SELECT nullif(current_setting('application_name'), 'toolspan') AS value",
    running: "SELECT pid FROM pg_stat_activity WHERE state = 'active' AND query LIKE 'SELECT sum(t13%'",
    cipher: 'SELECT version FROM pg_stat_ssl WHERE pid = pg_backend_pid()',
  },
  { product: 'MariaDB', start: startMariadb, ...LIKE_MYSQL },
  ...(MYSQLD ? [{ product: 'MySQL', start: () => startMysql(MYSQLD), ...LIKE_MYSQL }] : []),
];

describe.each(PRODUCTS)('$product', ({ product, start, columns, set, get, running, cipher }) => {
  let server;
  beforeAll(async () => void (server = await start()));
  afterAll(() => server?.stop());
  const run = (steps, more) => runSteps({ kind: 'sql', url: server.url, readOnly: false, ...more }, steps);

  sqlBehaviour(product, () => server.url);

  test('microseconds, JSON and long decimals go in and come out exact', async () => {
    const row = { at: '2026-03-29T02:30:00.123456', doc: { id: 9007199254740993n }, amount: LONG_DECIMAL, ratio: 0.1 };
    const { output } = await run([
      sql(`CREATE TABLE exact (${columns})`),
      sql('INSERT INTO exact VALUES (:at, :doc, :amount, :ratio)', row),
      sql('UPDATE exact SET amount = amount + :cent', { cent: 0.01 }),
      sql('SELECT * FROM exact'),
      { set: { row: '{{ steps.s3.rows[0] }}', total: '{{ sum([steps.s3.rows[0].amount, 0.1]) }}' } },
    ]);
    expect(output.row).toEqual({ ...row, doc: { id: '9007199254740993' }, amount: '12345678901234567.90' });
    expect(output.total).toBe('12345678901234568.00');
  });

  test('a column with a long decimal is added up exactly or not at all, and its other values stay numbers', async () => {
    const amounts = sql(`SELECT 1.50 AS amount UNION ALL SELECT 2.25 UNION ALL SELECT ${LONG_DECIMAL}`);
    const { steps, error } = await run([
      amounts,
      { set: ['{{ steps.s0.rows[0].amount + steps.s0.rows[1].amount }}', '{{ sum(steps.s0.rows, "amount") }}'] },
      { set: '{{ steps.s1 && steps.s0.rows.reduce((total, row) => total + row.amount, 0) }}' },
    ]);
    expect(steps[1].output).toEqual([3.75, '12345678901234571.64']);
    expect(error).toMatchObject({ step: 's2', message: expect.stringContaining('too many digits') });
  });

  test.runIf(product !== 'PostgreSQL')('a client certificate is shown to the server', async () => {
    const url = `${server.certifiedUrl}?sslmode=verify-full&sslrootcert=${server.cert}`;
    expect((await run([sql('SELECT 1')], { url })).error.message).toContain('Access denied');
    const certified = `${url}&sslcert=${server.cert}&sslkey=${server.key}`;
    expect((await run([sql('SELECT 1 AS one')], { url: certified })).output.rows).toEqual([{ one: 1 }]);
  });

  test('what one query sets, the next does not see', async () => {
    const { output } = await run([sql(set), sql(get)], { concurrency: 1 });
    expect(output.rows).toEqual([{ value: null }]);
  });

  test('a read that is given up stops on the server too', async () => {
    const connections = openConnection({ kind: 'sql', url: server.url, timeout: '2m' });
    const controller = new AbortController();
    const statement = { verb: 'SELECT', text: `SELECT sum(t13.d) FROM ${ENDLESS}`, values: [] };
    const endless = (await connections.get('it', 'sql')).query(statement, { isRead: true }, controller);
    const countRunning = async () => (await run([sql(running)])).output.rowCount;
    await expect.poll(countRunning).toBe(1);
    controller.abort();
    await expect(endless).rejects.toThrow('was cancelled');
    await expect.poll(countRunning).toBe(0);
    await connections.close();
  });

  test('a write whose commit is not answered is unknown, and is not sent again', async () => {
    const relay = await startCuttingRelay(server.url, 'COMMIT');
    const { error } = await run(
      [{ ...sql("INSERT INTO notes (id, body) SELECT max(id) + 100, 'cut' FROM notes"), retry: 2 }],
      { url: relay.url },
    );
    relay.stop();
    expect(error.outcome).toBe('unknown');
    await expect
      .poll(async () => (await run([sql("SELECT id FROM notes WHERE body = 'cut'")])).output.rowCount)
      .toBe(1);
  });

  test('a server that is down or refuses the sign-in was sent nothing, and the password stays hidden', async () => {
    const password = 'not-the-right-password';
    for (const change of [{ port: await freePort() }, { username: password }]) {
      const url = Object.assign(new URL(server.url), { password }, change).href;
      const run = await runSteps({ kind: 'sql', url, readOnly: false }, [sql('DELETE FROM notes')]);
      expect(run.error.outcome).toBe('not_sent');
      expect(JSON.stringify(run)).not.toContain(password);
    }
  });

  describe('TLS', () => {
    const connect = (search, hostname = '127.0.0.1') =>
      run([sql(cipher)], { url: Object.assign(new URL(server.url), { search, hostname }).href });

    test('is used with a CA that the address names, or unchecked if it says so', async () => {
      for (const search of [`sslmode=verify-full&sslrootcert=${server.cert}`, 'sslmode=no-verify'])
        expect(JSON.stringify(await connect(search).then(({ output, error }) => output ?? error))).toContain('TLSv1');
    });

    test("refuses an unknown CA, and another host's certificate", async () => {
      for (const { error } of [
        await connect('sslmode=verify-full'),
        await connect('ssl=true'),
        await connect(`sslmode=verify-full&sslrootcert=${server.cert}`, 'localhost'),
      ])
        expect(error).toMatchObject({
          outcome: 'not_sent',
          message: expect.stringMatching(/certificate of it was refused/),
        });
    });

    test.runIf(product === 'MySQL')('is asked for where the sign-in needs it', async () => {
      const url = Object.assign(new URL(server.url), { search: '', password: 'not-in-its-cache' }).href;
      expect((await run([sql('SELECT 1')], { url })).error.message).toContain('only over TLS. Add sslmode');
    });

    test.runIf(product !== 'PostgreSQL')('is never dropped for a spelling that the driver does not know', async () => {
      expect(JSON.stringify(await connect(`ssl-mode=REQUIRED&ssl-ca=${server.cert}`))).toContain('TLSv1');
      expect((await connect('ssl={"verifyIdentity":true}')).error.message).toContain('was refused');
      expect((await connect('ssl=Amazon RDS')).error.message).toContain('was refused');
      expect((await connect('useSSL=true')).error.message).toContain('its address has useSSL');
    });
  });

  test('a row that is too large is refused before it is all in memory', async () => {
    const { error } = await run([{ ...sql("SELECT repeat('x', 70000000) AS filler"), effect: 'read' }]);
    expect(error.message).toContain('a row is larger than 64 MB');
  });

  test.runIf(product === 'PostgreSQL')('a read that is cut by size goes no further, and the next works', async () => {
    const query = "SELECT repeat('x', 1048570) AS filler, 1 / (200 - n) AS fatal FROM generate_series(1, 200) AS n";
    const read = { ...sql(query), effect: 'read' };
    const { output } = await run([read, read]);
    expect([output.rowCount, output.truncated]).toEqual([16, true]);
  });

  test.runIf(product === 'PostgreSQL')('JSON that is nested too deeply is refused', async () => {
    const { error } = await run([sql("SELECT (repeat('[', 10000) || repeat(']', 10000))::json AS deep")]);
    expect(error.message).toMatch(/^The query on it failed: .*nested more than 200/);
  });

  test.runIf(product === 'PostgreSQL')('arrays, money and zones', async () => {
    const query = `SELECT :tags::text[] AS tags, 2 = ANY(:ids) AS found, '{1.50,NULL}'::numeric[] AS prices,
      1234.5::money AS cash, '2026-03-01 10:00:00.5+00'::timestamptz AS at`;
    const tags = ['a"b', 'c,\\', null];
    const [row] = (await run([sql(query, { tags, ids: [1, 2] })])).output.rows;
    expect(row).toMatchObject({ tags, found: true, prices: [1.5, null], cash: 1234.5 });
    expect(row.at).toMatch(/T[\d:]+\.5[+-]\d\d:\d\d$/);
    expect(new Date(row.at).toISOString()).toBe('2026-03-01T10:00:00.500Z');
  });

  test.runIf(product !== 'PostgreSQL')('a failed write to a table without transactions is unknown', async () => {
    const { error } = await run([
      sql('CREATE TABLE plain (id integer PRIMARY KEY) ENGINE = MyISAM'),
      sql('INSERT INTO plain VALUES (1), (1)'),
    ]);
    expect(error).toMatchObject({ step: 's1', outcome: 'unknown' });
  });
});
