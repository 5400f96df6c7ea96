import { destination, type Logger, pino } from 'pino';
import { ToolspanError } from '../core/errors.ts';
import { readSettings, type Settings } from '../settings.ts';

export interface DatabaseOptions {
  readonly data?: string;
}

/** What a command that acts on the database needs. Its log goes to stderr, and holds only what went wrong. */
export function databaseContext({ data }: DatabaseOptions): { settings: Settings; log: Logger } {
  const settings = readSettings({ data }, process.env);
  // Both are at hand during a move, and `restore --force` on the wrong one would wipe it.
  if (data !== undefined && settings.databaseUrl !== undefined) {
    throw new ToolspanError(
      'invalid',
      '--data and DATABASE_URL name two databases. Leave out the one that is not meant',
    );
  }
  return { settings, log: pino({ level: 'warn' }, destination(process.stderr.fd)) };
}
