import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pipeline } from 'node:stream';
import { startMariadb } from '../../support/mariadb.js';
import { startPostgres } from '../../support/postgres.js';
import { startSshd } from '../../support/sshd.js';
import { say, startMcpServer } from '../../systems/upstream-server.js';
import { countAtOnce, startTogether } from '../crowds.js';
import { giving, KB, list, MB, nested, pour, SUCCEEDED, workflow } from '../shapes.js';

function makeSqliteFile() {
  const folder = mkdtempSync(join(tmpdir(), 'toolspan-sqlite-'));
  const file = join(folder, 'empty.db');
  writeFileSync(file, '');
  return { url: `sqlite:${file}`, stop: () => rmSync(folder, { recursive: true }) };
}

const DATABASES = {
  SQLite: {
    start: makeSqliteFile,
    series:
      'WITH RECURSIVE series(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM series WHERE n < :count) SELECT ? FROM series',
    text: (size) => `hex(zeroblob(${size} / 2))`,
  },
  PostgreSQL: {
    start: startPostgres,
    series: 'SELECT ? FROM (SELECT generate_series(1, :count) AS n) AS series',
    text: (size) => `repeat(repeat('x', 1024), ${size} / 1024)`,
  },
  MariaDB: {
    start: startMariadb,
    series: 'SELECT ? FROM seq_1_to_1000000000 WHERE seq <= :count',
    text: (size) => `repeat('x', ${size})`,
  },
};

export async function query(rig, database, rest) {
  const { url } = await rig.service(DATABASES[database].start);
  const connection = await rig.connect({ kind: 'sql', url });
  return { id: 'got', sql: { connection, ...rest } };
}

const ROWS_AND_CUT = ['{{ steps.got.rowCount }}', '{{ steps.got.truncated ?? false }}'];

async function readRows(rig, database, { count, cellSize, maxRows }) {
  const { series, text } = DATABASES[database];
  const cell = cellSize ? text(cellSize) : '1';
  const step = await query(rig, database, { query: series.replace('?', `${cell} AS a`), params: { count }, maxRows });
  return rig.run({ steps: [step], output: ROWS_AND_CUT });
}

const resultTrials = (database) =>
  [
    {
      part: 'rows',
      under: [1000, giving([1000, false])],
      over: [1e9, giving([1000, true])],
      attempt: (rig, count) => readRows(rig, database, { count }),
    },
    {
      part: 'rows under maxRows',
      slow: true,
      under: [100_000, giving([100_000, false])],
      over: [1e9, giving([100_000, true])],
      attempt: (rig, count) => readRows(rig, database, { count, maxRows: 100_000 }),
    },
    {
      part: 'size',
      slow: true,
      under: [16, giving([16, false])],
      over: [1e9, giving([16, true])],
      attempt: (rig, count) => readRows(rig, database, { count, cellSize: MB }),
    },
  ].map((trial) => ({ slow: database !== 'SQLite', ...trial, row: 'A result', part: `${database}, ${trial.part}` }));

/** Passes connections on to a database, and says when one of them has brought more than a session's small talk. */
async function startRelay(databaseUrl, onRow) {
  const url = new URL(databaseUrl);
  const { port, hostname } = url;
  const server = createServer((client) => {
    const database = connect(port, hostname);
    pipeline(client, database, client, () => {});
    database.on('data', function watch() {
      if (database.bytesRead < 4 * KB) return;
      database.off('data', watch);
      onRow();
    });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  url.port = server.address().port;
  return { url: url.href, stop: () => server.close() };
}

const CUT_OR_REFUSED = /"output":\[0,true\]|"failed".*(64 MB|memory)/;

export const sql = [
  ...Object.keys(DATABASES).flatMap(resultTrials),
  {
    row: 'One row',
    part: 'SQLite',
    slow: true,
    under: [63 * MB, giving([0, true])],
    over: [256 * MB, CUT_OR_REFUSED],
    attempt: (rig, cellSize) => readRows(rig, 'SQLite', { count: 1, cellSize }),
  },
  {
    row: 'One row',
    part: 'PostgreSQL',
    slow: true,
    under: [63 * MB, giving([0, true])],
    over: [256 * MB, /"failed".*larger than 64 MB/],
    async attempt(rig, cellSize) {
      // The server builds the whole row before it sends any, so the time counts from when the row starts to arrive.
      const relay = await startRelay((await rig.service(startPostgres)).url, rig.passLimit);
      try {
        const connection = await rig.connect({ kind: 'sql', url: relay.url });
        const step = { id: 'got', sql: { connection, query: `SELECT ${DATABASES.PostgreSQL.text(cellSize)} AS a` } };
        return await rig.run({ steps: [step], output: ROWS_AND_CUT });
      } finally {
        relay.stop();
      }
    },
  },
  {
    row: 'One row',
    part: 'nested JSON',
    slow: true,
    under: [190, SUCCEEDED],
    over: [10_000, /"failed".*nested/],
    async attempt(rig, depth) {
      const step = await query(rig, 'PostgreSQL', { query: `SELECT '${nested(depth)}'::json AS a` });
      return rig.run({ steps: [step], output: '{{ steps.got.rows }}' });
    },
  },
  {
    row: 'A query',
    under: [100_000, /^200 /],
    over: [4 * MB, /^400 .*100,?000/],
    async attempt(rig, size) {
      const step = await query(rig, 'SQLite', { query: `${'SELECT 1'.padEnd(size - 4)}AS a` });
      return rig.check({ toolspan: 1, workflows: { a: workflow({ steps: [step] }) } });
    },
  },
  {
    row: 'Items of one `IN',
    under: [10_000, SUCCEEDED],
    over: [400_000, /"failed".*10,?000/],
    async attempt(rig, size) {
      const params = { ids: '{{ input.ids }}' };
      const step = await query(rig, 'SQLite', { query: 'SELECT 1 IN (:ids) AS a', params });
      return rig.run({ steps: [step] }, { ids: list(size, Number) });
    },
  },
  {
    row: 'Queries at once',
    slow: true,
    under: [10, /^10 sessions, 10 in all$/],
    over: [200, /^10 sessions, 200 in all$/],
    async attempt(rig, count) {
      const step = await query(rig, 'PostgreSQL', { query: 'SELECT pg_backend_pid() AS id FROM pg_sleep(0.2)' });
      const ids = await startTogether(rig, count, step, '{{ steps.got.rows[0].id }}');
      return { text: `${new Set(ids).size} sessions, ${ids.length} in all` };
    },
  },
  {
    row: 'Queries at once',
    part: 'SQLite',
    alone: {},
    under: [4, /^4 processes, 4 in all$/],
    over: [200, /^4 processes, 200 in all$/],
    async attempt(rig, count) {
      const outputs = await startTogether(rig, count, await query(rig, 'SQLite', { query: 'SELECT 1 AS a' }));
      const children = execFileSync('pgrep', ['--count', '--parent', rig.bridge.pid]);
      return { text: `${Number(children)} processes, ${outputs.length} in all` };
    },
  },
  {
    row: "SQLite's memory",
    slow: true,
    under: [160 * MB, SUCCEEDED],
    over: [900 * MB, /"failed".*memory/],
    async attempt(rig, size) {
      // It holds the bytes, and their digits, which are twice as long.
      return rig.run({ steps: [await query(rig, 'SQLite', { query: `SELECT length(hex(zeroblob(${size}))) AS a` })] });
    },
  },
];

async function command(rig, rest) {
  const connection = await rig.connect((await rig.service(startSshd)).connection);
  return { id: 'got', effect: 'read', ssh: { connection, ...rest } };
}

export const ssh = [
  ...Object.entries({ stdout: '', stderr: ' >&2' }).map(([stream, redirection]) => ({
    row: 'Each of stdout',
    part: stream,
    slow: stream === 'stderr',
    under: [256 * KB, giving([256 * KB, false])],
    over: [32 * MB, giving([256 * KB, true])],
    async attempt(rig, size) {
      const step = await command(rig, { command: `yes | head -c ${size}${redirection}` });
      const output = [`{{ steps.got.${stream}.length }}`, '{{ steps.got.truncated ?? false }}'];
      return rig.run({ steps: [step], output });
    },
  })),
  {
    row: 'A command',
    under: [128 * KB - 10, SUCCEEDED],
    over: [3 * MB, /"failed".*longer than/],
    attempt: async (rig, size) =>
      rig.run({ steps: [await command(rig, { command: 'true', args: ['{{ input.a }}'] })] }, { a: 'x'.repeat(size) }),
  },
  {
    row: 'Commands at once',
    slow: true,
    under: [8, /^8 at once, 8 in all$/],
    over: [50, /^8 at once, 50 in all$/],
    async attempt(rig, count) {
      const step = await command(rig, { command: 'touch ~/on.$$; sleep 2; ls ~/on.* | wc -l; rm ~/on.$$' });
      const counts = await startTogether(rig, count, step, '{{ steps.got.stdout }}');
      return { text: `${Math.max(...counts)} at once, ${counts.length} in all` };
    },
  },
];

async function startNotes() {
  const tool = { name: 'read', annotations: { readOnlyHint: true } };
  return Object.assign(await startMcpServer('modern', [tool]), { tool });
}

export async function mcpStep(rig) {
  const server = await rig.service(startNotes);
  server.intercept = undefined;
  const connection = await rig.connect({ kind: 'mcp', url: server.url });
  return { server, step: { id: 'got', effect: 'read', mcp: { connection, tool: 'read' } } };
}

/** Has the server answer each call with `size` bytes, between the two parts of a result's members. */
export function pourResults(server, size, [before, after]) {
  server.intercept = ({ body }, response) => {
    if (body?.method !== 'tools/call') return false;
    const head = `{"jsonrpc":"2.0","id":${JSON.stringify(body.id)},"result":{"resultType":"complete",`;
    pour(response, size, { type: 'application/json', before: head + before, after: `${after}}}` });
    return true;
  };
}

export const mcpServers = [
  {
    row: 'A reply',
    under: [16 * MB - 200, SUCCEEDED],
    over: [2048 * MB, /"failed".*larger than 16 MB/],
    async attempt(rig, size) {
      const { server, step } = await mcpStep(rig);
      pourResults(server, size, ['"content":[{"type":"text","text":"', '"}]']);
      return rig.run({ steps: [step] });
    },
  },
  {
    row: 'Nesting of a reply',
    slow: true,
    under: [190, SUCCEEDED],
    over: [1_000_000, /"failed".*nested/],
    async attempt(rig, depth) {
      const { server, step } = await mcpStep(rig);
      pourResults(server, 0, ['"content":[],', `"structuredContent":{"a":${nested(depth)}}`]);
      return rig.run({ steps: [step], output: '{{ steps.got }}' });
    },
  },
  {
    row: 'A reply',
    part: 'calls at once',
    slow: true,
    under: [64, /^64 at once, 64 in all$/],
    over: [500, /^64 at once, 500 in all$/],
    async attempt(rig, count) {
      const { server, step } = await mcpStep(rig);
      const holdWith = (hold) => (server.tool.run = () => hold().then(() => say('Read')));
      return countAtOnce(rig, { count, limit: 64, step, holdWith });
    },
  },
];
