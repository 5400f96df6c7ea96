import { type ChildProcess, fork, type ForkOptions } from 'node:child_process';
import { once } from 'node:events';
import { realpath, stat } from 'node:fs/promises';
import { resolve, sep } from 'node:path';
import { workerFile } from '../../core/package-files.ts';
import type { Settings } from '../../settings.ts';
import { type Driver, Refusal, type Session, type SqlResult } from './session.ts';
import type { Command, Reply } from './sqlite.worker.ts';

/** libsql frees a connection only when it is garbage collected, so a process serves no more than these. */
const STATEMENTS_PER_PROCESS = 200;

/** Looked up for every statement, since a link can be pointed elsewhere at any time. */
async function locate(url: string, dataFolder: string): Promise<string> {
  const path = resolve(url.replace(/^\w+:(\/\/)?/, ''));
  const file = await realpath(path).catch(() => undefined);
  const ownFolder = await realpath(dataFolder).catch(() => dataFolder);
  if (`${file ?? path}${sep}`.startsWith(ownFolder + sep)) {
    throw new Refusal("the file is in Toolspan's own data folder. Keep it somewhere else");
  }
  if (!file || !(await stat(file)).isFile()) throw new Refusal(`there is no file ${path}`);
  return file;
}

/** A statement cannot be interrupted reliably, so it runs in a process that can be killed. */
function createSession(url: string, { dataFolder }: Settings): Session {
  let child: ChildProcess | undefined;
  let exited: Promise<unknown> = Promise.resolve();
  let pending: { resolve(reply: Reply): void; reject(error: Error): void } | undefined;
  let statementsLeft = STATEMENTS_PER_PROCESS;
  let isClosed = false;

  function start(): ChildProcess {
    // None of the bridge's variables, and so none of its secrets.
    const options: ForkOptions = { env: {}, execArgv: [], serialization: 'advanced', stdio: 'ignore' };
    const started = fork(workerFile('sqlite'), options).on('message', (reply: Reply) => pending?.resolve(reply));
    function end(): void {
      child = undefined;
      pending?.reject(new Error('the SQLite process ended'));
    }
    exited = once(started, 'exit').then(end, end);
    return started;
  }

  async function ask(command: Command): Promise<SqlResult | undefined> {
    const reply = await new Promise<Reply>((resolve, reject) => {
      pending = { resolve, reject };
      if (child) child.send(command, (error) => error && reject(error));
      else reject(new Error('the SQLite process ended'));
    });
    if ('refusal' in reply) throw new Refusal(reply.refusal, reply.isBusy ? 'transient' : 'final');
    return reply.result;
  }

  return {
    async begin(limits) {
      const file = await locate(url, dataFolder);
      if (!isClosed) child ??= start();
      await ask({ do: 'begin', file, limits });
    },
    async execute(statement, limits) {
      const result = (await ask({ do: 'execute', statement, limits })) as SqlResult;
      // libsql cannot end a statement that was not read to its end, and it would keep the file locked.
      statementsLeft = result.truncated && limits.isRead ? 0 : statementsLeft - 1;
      return result;
    },
    commit: async () => void (await ask({ do: 'commit' })),
    async reset() {
      await ask({ do: 'reset' });
      return statementsLeft > 0;
    },
    async close() {
      isClosed = true;
      child?.kill('SIGKILL');
      await exited;
    },
  };
}

export const sqlite: Driver = {
  // Reading the schema shows that the file is a database.
  versionQuery: "SELECT 'SQLite ' || sqlite_version() AS version, count(*) FROM sqlite_schema",
  keepsTimeLimit: false,
  createSession,
};
