import { unescape } from 'node:querystring';
import { toMs } from '../../core/duration.ts';
import { messageOf, type Outcome, StepError } from '../../core/errors.ts';
import { hasRoomFor, SHORT_OF_MEMORY } from '../../core/memory.ts';
import type { ConnectionClient, RequestContext } from '../connection-kind.ts';
import { keysIn } from '../credentials/auth-format.ts';
import { createRedactor } from '../credentials/redactor.ts';
import { type Deadline, Interruption, MAX_TIMER_MS, startDeadline } from '../deadline.ts';
import { reasonOf } from '../http/reason.ts';
import { createPool, type Lease } from '../pool.ts';
import type { ConnectionServices } from '../services.ts';
import { type DialectName, dialectOf } from './dialects.ts';
import { isSqlUrl, SQL_URL_HINT, type SqlDefinition } from './format.ts';
import { MAX_RESULT_BYTES } from './rows.ts';
import { type Driver, type Limits, Refusal, type Session, type SqlResult } from './session.ts';
import type { BoundStatement } from './statement.ts';

const DEFAULT_TIMEOUT = '30s';
const DEFAULT_MAX_ROWS = 1000;
/** A database that stops a statement itself can say that it did, which leaves no doubt about a write. */
const GRACE_MS = 1000;

const DRIVERS: Record<DialectName, { concurrency: number; load(): Promise<Driver> }> = {
  postgresql: { concurrency: 10, load: async () => (await import('./postgresql.ts')).postgresql },
  mysql: { concurrency: 10, load: async () => (await import('./mysql.ts')).mysql },
  sqlite: { concurrency: 4, load: async () => (await import('./sqlite.ts')).sqlite },
};

interface QueryOptions {
  /** The database is told to refuse any write, even if the connection allows them. */
  readonly isRead: boolean;
  readonly maxRows?: number | undefined;
}

export interface SqlClient extends ConnectionClient {
  readonly dialect: DialectName;
  query(statement: BoundStatement, options: QueryOptions, context: RequestContext): Promise<SqlResult>;
}

export async function openSqlClient(
  name: string,
  definition: SqlDefinition,
  { read, settings }: ConnectionServices,
): Promise<SqlClient> {
  const url = read(definition.url, 'url');
  const dialect = dialectOf(url);
  if (!dialect || !isSqlUrl(url))
    throw new StepError(`The variable for the url of ${name} is not valid. ${SQL_URL_HINT}.`);
  const driver = await DRIVERS[dialect].load();
  const pool = createPool<Session>(definition.concurrency ?? DRIVERS[dialect].concurrency);
  const address = URL.parse(url);
  const redactor = createRedactor([unescape(address?.password ?? ''), ...keysIn(url).map(([, key]) => key)]);
  const isReadOnly = definition.readOnly ?? true;

  function explain(error: unknown, outcome: Outcome, { timeoutMs }: Limits): StepError {
    const cause = error instanceof Refusal && error.kind === 'timeout' ? new Interruption(timeoutMs) : error;
    if (cause instanceof Interruption) return new StepError(`The query on ${name} ${cause.message}.`, { outcome });
    // Trying several addresses fails with a code and no message.
    const reason = reasonOf(redactor.text(messageOf(cause) || String((cause as NodeJS.ErrnoException).code)));
    if (cause instanceof Refusal) {
      const what = outcome === 'not_sent' ? `${name} could not be opened` : `The query on ${name} failed`;
      return new StepError(`${what}: ${reason}`, { outcome, transient: cause.kind === 'transient' });
    }
    // MySQL's driver replaces the error's code, so this goes by its words.
    if (outcome === 'not_sent' && /certificate|cert's/.test(reason)) {
      return new StepError(
        `The certificate of ${name} was refused: ${reason}. sslrootcert in its url names a private CA.`,
      );
    }
    const what = outcome === 'not_sent' ? `${name} could not be reached` : `The connection to ${name} broke`;
    return new StepError(`${what}: ${reason}`, { outcome, transient: true });
  }

  async function transact(
    session: Session,
    statement: BoundStatement,
    limits: Limits,
    { race }: Deadline,
  ): Promise<SqlResult> {
    if (!hasRoomFor(MAX_RESULT_BYTES)) throw new StepError(SHORT_OF_MEMORY, { transient: true });
    await race(session.begin(limits)).catch((error: unknown) => {
      throw explain(error, 'not_sent', limits);
    });
    const result = await race(session.execute(statement, limits)).catch(async (error: unknown) => {
      const isUndone =
        limits.isRead || !session.undo || (await race(session.undo(statement, error)).catch(() => false));
      throw explain(error, isUndone ? 'failed' : 'unknown', limits);
    });
    if (limits.isRead) return result;
    await race(session.commit()).catch((error: unknown) => {
      throw explain(error, error instanceof Refusal ? 'failed' : 'unknown', limits);
    });
    return result;
  }

  async function recycle(session: Session, lease: Lease<Session>, deadline: Deadline): Promise<void> {
    const isFit = !deadline.signal.aborted && (await deadline.race(session.reset()).catch(() => false));
    if (!isFit) await session.close();
    lease.release(isFit ? session : undefined);
  }

  async function query(statement: BoundStatement, options: QueryOptions, context: RequestContext): Promise<SqlResult> {
    const limits = {
      isRead: options.isRead || isReadOnly,
      timeoutMs: Math.min(context.timeoutMs ?? toMs(definition.timeout ?? DEFAULT_TIMEOUT), MAX_TIMER_MS),
      maxRows: options.maxRows ?? definition.maxRows ?? DEFAULT_MAX_ROWS,
    };
    const deadline = startDeadline(limits.timeoutMs, context, driver.keepsTimeLimit ? GRACE_MS : 0);
    try {
      const lease = await deadline.queue(pool.lease).catch((error: unknown) => {
        throw explain(error, 'not_sent', limits);
      });
      const session = lease.idle ?? driver.createSession(url, settings);
      return await transact(session, statement, limits, deadline).finally(() => recycle(session, lease, deadline));
    } finally {
      deadline.clear();
    }
  }

  return {
    dialect,
    query,
    async test(context) {
      const { rows } = await query(
        { verb: 'SELECT', text: driver.versionQuery, values: [] },
        { isRead: true },
        context,
      );
      return `Connected to ${String(rows[0]?.version)}, ${isReadOnly ? 'read-only' : 'for reading and writing'}.`;
    },
    close: pool.close,
  };
}
