import { connect } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import pg from 'pg';
import { toColumn } from './postgresql-types.ts';
import { type RowWatch, watchRowSize } from './row-size.ts';
import { collectRows } from './rows.ts';
import { type Driver, type Limits, Refusal, type Session, type SqlResult } from './session.ts';
import type { BoundStatement } from './statement.ts';

const CANCEL_REQUEST = 80_877_102;
const CANCEL_TIMEOUT_MS = 2000;
const CANCEL_PAUSES_MS = [50, 500, 2000];
/** A deadlock or failed serialization, a server that is full, and one that is starting or stopping. */
const TRANSIENT_STATE = /^(40001|40P01|53300|57P0[123])$/;

/** What the server gave to cancel this connection's statements with. The driver keeps it, but does not declare it. */
type KeyedClient = pg.Client & { processID: number; secretKey: number };

function refuse(error: unknown): never {
  if (!(error instanceof pg.DatabaseError)) throw error;
  const { code = '', message, hint } = error;
  const kind =
    code === '57014' && /timeout/.test(message) ? 'timeout' : TRANSIENT_STATE.test(code) ? 'transient' : 'final';
  throw new Refusal(hint ? `${message}. ${hint}` : message, kind);
}

/** Speaks the extended protocol, which takes one statement only, and can ask for no more than so many rows. */
async function execute(client: pg.Client, { text, values }: BoundStatement, limits: Limits): Promise<SqlResult> {
  let rows = collectRows<string>([], 0);
  let received = 0;
  let affected: number | undefined;
  let watch: RowWatch | undefined;
  await new Promise((resolve, reject) => {
    watch = watchRowSize(client.connection.stream, reject);
    client.query({
      submit(connection: pg.Connection) {
        const rowLimit = limits.isRead ? limits.maxRows + 1 : 0;
        connection.stream.cork();
        connection.parse({ name: '', text, types: [] }, true);
        connection.bind({ values: values.map((value) => (value === null ? null : String(value))) }, true);
        connection.describe({ type: 'P' }, true);
        connection.execute({ rows: String(rowLimit) }, true);
        connection.sync();
        connection.stream.uncork();
      },
      handleRowDescription({ fields }: { fields: pg.FieldDef[] }) {
        rows = collectRows(fields.map(toColumn), limits.maxRows);
      },
      handleDataRow({ fields }: { fields: (string | null)[] }) {
        watch?.nextRow();
        received++;
        if (rows.add(fields) || !limits.isRead || received > limits.maxRows) return;
        // Cut by size, with more rows on their way. Only a closed socket stops those at once.
        resolve(undefined);
        client.connection.stream.destroy();
      },
      handleCommandComplete({ text: tag }: { text: string }) {
        const [, count] = /^(?:INSERT \d+|UPDATE|DELETE|MERGE) (\d+)$/.exec(tag) ?? [];
        if (count) affected = Number(count);
      },
      handlePortalSuspended() {},
      handleEmptyQuery() {},
      handleError: reject,
      handleReadyForQuery: resolve,
    });
  })
    .catch(refuse)
    .finally(() => watch?.stop());
  return rows.finish(affected);
}

/** The server notices a closed socket only when it next writes to it, so a statement has to be told to stop. */
function cancelStatement({ host, port, processID, secretKey }: KeyedClient): void {
  const request = Buffer.alloc(16);
  [request.length, CANCEL_REQUEST, processID, secretKey].forEach((field, index) =>
    request.writeInt32BE(field, index * 4),
  );
  const socket = host.startsWith('/') ? connect(`${host}/.s.PGSQL.${port}`) : connect(port, host);
  socket.setTimeout(CANCEL_TIMEOUT_MS, () => socket.destroy());
  // If this fails, the statement's own time limit still ends it.
  socket.on('error', () => {}).end(request);
}

function createSession(url: string): Session {
  let client: pg.Client;
  let isOpen = false;
  let isRunning = false;

  /** A cancellation that falls between two messages of a statement is ignored, so it is repeated. */
  async function stop(): Promise<void> {
    for (const pauseMs of CANCEL_PAUSES_MS) {
      if (!isRunning) break;
      cancelStatement(client as KeyedClient);
      await sleep(pauseMs);
    }
    await client?.end();
  }

  return {
    async begin({ isRead, timeoutMs }) {
      if (!isOpen) {
        client = new pg.Client({ connectionString: url, fallback_application_name: 'toolspan', keepAlive: true });
        client.on('error', () => (isOpen = false));
        await client.connect().catch(refuse);
        isOpen = true;
      }
      const settings = [
        `statement_timeout = ${Math.max(1, timeoutMs)}`,
        'standard_conforming_strings = on',
        'DateStyle = ISO',
        'bytea_output = hex',
      ];
      const commands = [isRead ? 'BEGIN READ ONLY' : 'BEGIN', ...settings.map((setting) => `SET LOCAL ${setting}`)];
      await client.query(commands.join(';')).catch(refuse);
    },
    execute(statement, limits) {
      isRunning = true;
      return execute(client, statement, limits).finally(() => (isRunning = false));
    },
    async commit() {
      await client.query('COMMIT').catch((error: unknown) => {
        // A server that is going down may say so after it has committed.
        if (error instanceof pg.DatabaseError && /^(08|57|58|XX)/.test(error.code ?? '')) throw error;
        refuse(error);
      });
    },
    async reset() {
      if (!isOpen) return false;
      if (client.getTransactionStatus() !== 'I') await client.query('ROLLBACK');
      await client.query('DISCARD ALL');
      return true;
    },
    close: async () => void stop(),
  };
}

export const postgresql: Driver = {
  versionQuery: "SELECT 'PostgreSQL ' || current_setting('server_version') AS version",
  keepsTimeLimit: true,
  createSession,
};
