import type { Socket } from 'node:net';
import mysql2, { type Connection, type FieldPacket, type QueryError, type ResultSetHeader } from 'mysql2';
import { readAddress } from './mysql-address.ts';
import { EXACT_VALUES, toColumn, toParameter } from './mysql-types.ts';
import { watchRowSize } from './row-size.ts';
import { collectRows, type Rows } from './rows.ts';
import { type Driver, type Limits, Refusal, type Session, type SqlResult } from './session.ts';
import type { BoundStatement } from './statement.ts';

const KILL_TIMEOUT_MS = 2000;
const ERROR_KINDS: Record<number, Refusal['kind']> = {
  1040: 'transient', // Too many connections
  1205: 'transient', // Lock wait timeout
  1213: 'transient', // Deadlock
  1969: 'timeout', // MariaDB
  3024: 'timeout', // MySQL
};
/** A shutdown, a killed connection and an error during COMMIT, none of which says what became of the transaction. */
const BREAKDOWNS = new Set([1053, 1180, 1927]);
/** The others commit by themselves, or may. */
const TRANSACTIONAL_VERBS = new Set(['SELECT', 'WITH', 'INSERT', 'UPDATE', 'DELETE', 'REPLACE']);

function refuse(error: QueryError): never {
  const { errno = 0, message } = error;
  if (error.code === 'PUBLIC_KEY_RETRIEVAL_NOT_ALLOWED') {
    throw new Refusal(
      'MySQL takes this password only over TLS. Add sslmode=verify-full to the url, or sslmode=no-verify for a self-signed certificate',
    );
  }
  if (error.code === 'HANDSHAKE_NO_SSL_SUPPORT') {
    throw new Refusal(
      'its url asks for TLS, which the server does not offer. Turn it on there, or write sslmode=disable',
    );
  }
  throw 'sqlMessage' in error && !BREAKDOWNS.has(errno) ? new Refusal(message, ERROR_KINDS[errno]) : error;
}

const socketOf = (connection: Connection): Socket => (connection as Connection & { stream: Socket }).stream;

function connect(url: string): Connection {
  const connection = mysql2.createConnection({ ...readAddress(url), flags: ['-LOCAL_FILES'], ...EXACT_VALUES });
  // For an IP address the driver tells TLS no host, and Node then checks the certificate against this, or "localhost".
  Object.assign(socketOf(connection), { _host: connection.config.host });
  return connection;
}

/** The driver's own `destroy` waits for the server to close its side. */
function hangUp(connection: Connection): void {
  connection.destroy();
  socketOf(connection).destroy();
}

const send = (connection: Connection, sql: string): Promise<ResultSetHeader> =>
  connection
    .promise()
    .query<ResultSetHeader>(sql)
    .then(([header]) => header, refuse);

/** Stops a statement, or its whole connection, from another one: the server goes on with it when its socket closes. */
async function kill(url: string, what: 'QUERY' | 'CONNECTION', { threadId }: Connection): Promise<void> {
  let other: Connection | undefined;
  try {
    other = connect(url).on('error', () => {});
    await other.promise().query({ sql: `KILL ${what} ${threadId}`, timeout: KILL_TIMEOUT_MS });
    other.end();
  } catch {
    // The statement then runs on. A read has its own time limit, and a write is reported as unknown.
    if (other) hangUp(other);
  }
}

function createSession(url: string): Session {
  let connection: Connection;
  let isOpen = false;
  let isRunning = false;
  let onBreak: ((error: Error) => void) | undefined;

  const run = (sql: string): Promise<ResultSetHeader> => send(connection, sql);

  async function collect({ text, values }: BoundStatement, { isRead, maxRows }: Limits): Promise<SqlResult> {
    let rows: Rows<unknown> | undefined;
    let affected: number | undefined;
    let dropped = 0;
    const watch = watchRowSize(socketOf(connection), (refusal) => onBreak?.(refusal));
    isRunning = true;
    await new Promise<void>((resolve, reject) => {
      onBreak = reject;
      connection
        .execute({ sql: text, rowsAsArray: true }, values.map(toParameter))
        .on('fields', (fields?: FieldPacket[]) => (rows ??= fields && collectRows(fields.map(toColumn), maxRows)))
        .on('result', (row: unknown[] | ResultSetHeader, resultIndex = 0) => {
          watch.nextRow();
          if (!Array.isArray(row)) affected = row.affectedRows;
          // A query's own LIMIT overrides the session's, and then only hanging up stops the rows.
          else if (resultIndex === 0 && !rows?.add(row) && ++dropped > 1 && isRead) resolve();
        })
        .on('error', (error) => {
          isRunning = false;
          reject(error);
        })
        .on('end', () => {
          isRunning = false;
          resolve();
        });
    })
      .catch(refuse)
      .finally(watch.stop);
    if (!rows) return { rows: [], rowCount: affected ?? 0 };
    const result = rows.finish();
    return isRead ? result : { ...result, rowCount: result.rowCount + dropped };
  }

  /** MySQL's own time limit holds only for SELECT. A write that is stopped on a live connection can be rolled back. */
  function write(statement: BoundStatement, limits: Limits): Promise<SqlResult> {
    let killing: Promise<void> | undefined;
    const timer = setTimeout(() => (killing = kill(url, 'QUERY', connection)), limits.timeoutMs);
    return collect(statement, limits).finally(async () => {
      clearTimeout(timer);
      if (!killing) return;
      // Even if the statement has just ended by itself, or the kill could hit its commit.
      await killing;
      throw new Refusal('it ran out of time', 'timeout');
    });
  }

  return {
    async begin({ isRead, timeoutMs, maxRows }) {
      if (!isOpen) {
        connection = connect(url).on('error', (error) => {
          isOpen = false;
          onBreak?.(error);
        });
      }
      // Each of the two products runs only its own comment.
      const timeLimit = `/*M! , max_statement_time = ${timeoutMs / 1000} */ /*!50708 , max_execution_time = ${timeoutMs} */`;
      await run(`SET NAMES utf8mb4, sql_select_limit = ${isRead ? maxRows + 1 : 'DEFAULT'} ${timeLimit}`);
      isOpen = true;
      // For the session, since a statement such as DROP ends the transaction before it starts.
      if (isRead) await run('SET SESSION TRANSACTION READ ONLY');
      await run('START TRANSACTION');
    },

    execute: (statement, limits) => (limits.isRead ? collect : write)(statement, limits),

    commit: async () => void (await run('COMMIT')),

    async undo({ verb }, error) {
      if (!(error instanceof Refusal)) return false;
      // The warning says that a table without transactions has been changed.
      const { warningStatus } = await run('ROLLBACK');
      return warningStatus === 0 && TRANSACTIONAL_VERBS.has(verb);
    },

    async reset() {
      if (!isOpen || isRunning) return false;
      await connection.promise().reset();
      return true;
    },

    async close() {
      if (!connection) return;
      if (isOpen && !isRunning) return void connection.end(() => {});
      hangUp(connection);
      if (isRunning) void kill(url, 'CONNECTION', connection);
    },
  };
}

export const mysql: Driver = {
  versionQuery:
    "SELECT CONCAT(IF(VERSION() LIKE '%MariaDB%', 'MariaDB ', 'MySQL '), SUBSTRING_INDEX(VERSION(), '-', 1)) AS version",
  keepsTimeLimit: true,
  createSession,
};
