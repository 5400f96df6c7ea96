import fs from 'node:fs';
import { inspect } from 'node:util';
import { type Extension, PGlite } from '@electric-sql/pglite';
import { flush } from '../flush.ts';

const SETTINGS = {
  search_path: 'public,bullmq',
  timezone: 'UTC',
  shared_buffers: '16MB',
  // There is one session, and the tables of locks are sized by these.
  max_connections: '10',
  max_wal_senders: '0',
  // The default, fdatasync, does nothing in PGlite.
  wal_sync_method: 'fsync',
  min_wal_size: '32MB',
  max_wal_size: '128MB',
  // Errors reach the client. Only those that end the database need another way out.
  log_min_messages: 'fatal',
  log_min_error_statement: 'panic',
};

const NO_FSYNC = '-F';

/** Emscripten numbers its errors as WASI does. */
const IO_ERROR = 29;
const NO_SPACE = 51;

/** Emscripten's file errors have a number and no message. */
export function describeFailure(error: unknown): string {
  const { errno } = error as { errno?: number };
  if (errno === NO_SPACE) return 'No space left on device';
  return error instanceof Error ? error.message : inspect(error);
}

/** Emscripten's bridge to Node's file system, which PGlite's types leave out. */
interface FileSystemInternals {
  FS: { ErrnoError: new (code: number) => Error };
  NODEFS: {
    realPath(node: unknown): string;
    stream_ops: { fsync?(stream: { nfd?: number; node: unknown }): number };
  };
}

/** Without this, PostgreSQL's fsync reports success and does nothing, and a power cut loses committed rows. */
function enableFsync({ FS, NODEFS }: FileSystemInternals): void {
  NODEFS.stream_ops.fsync = ({ nfd, node }) => {
    try {
      if (nfd === undefined) flush(NODEFS.realPath(node));
      else fs.fsyncSync(nfd);
      return 0;
    } catch {
      throw new FS.ErrnoError(IO_ERROR);
    }
  };
}

/** As an extension it is in place before PostgreSQL starts, and so covers the recovery after a crash. */
const fsync: Extension = {
  name: 'fsync',
  setup: async (_pglite, options) => ({ emscriptenOpts: { ...options, preRun: [...options.preRun, enableFsync] } }),
};

/** `onFatal` must not return: PGlite would swallow the failure and go on with a database in an unknown state. */
export function startPglite(folder: string, onFatal: (reason: string) => never): Promise<PGlite> {
  return PGlite.create({
    dataDir: folder,
    extensions: { fsync },
    startParams: [
      ...PGlite.defaultStartParams.filter((parameter) => parameter !== NO_FSYNC),
      ...Object.entries(SETTINGS).flatMap(([name, value]) => ['-c', `${name}=${value}`]),
    ],
    onStderr(line) {
      const reason = /\b(?:FATAL|PANIC): +(.*)/.exec(line)?.[1];
      return reason === undefined ? false : onFatal(reason);
    },
  });
}

/**
 * Runs wire messages and gives the answer. The streaming call finishes its work before it returns. The plainer
 * `execProtocolRawSync` also parses every answer and keeps it for ever.
 */
export function execute(pglite: PGlite, bytes: Uint8Array): Buffer {
  const chunks: Buffer[] = [];
  // A chunk is a view of PostgreSQL's own buffer, which the next one overwrites.
  void pglite.execProtocolRawStream(bytes, { syncToFs: false, onRawData: (chunk) => chunks.push(Buffer.from(chunk)) });
  return Buffer.concat(chunks);
}
