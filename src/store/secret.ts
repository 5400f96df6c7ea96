import { randomBytes } from 'node:crypto';
import { existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { ToolspanError } from '../core/errors.ts';
import type { Settings } from '../settings.ts';
import { flush } from './flush.ts';

export const secretFile = (settings: Settings): string => join(settings.dataFolder, 'secret');

/** Holds the new secret from before a rotation's commit until after it, so that a crash cannot lose the one that counts. */
export const nextSecretFile = (settings: Settings): string => `${secretFile(settings)}.new`;

export function adoptNextSecret(settings: Settings): void {
  renameSync(nextSecretFile(settings), secretFile(settings));
  flush(settings.dataFolder);
}

export const readSecret = (file: string): string | undefined =>
  existsSync(file) ? readFileSync(file, 'utf8').trim() : undefined;

export const makeSecret = (): string => randomBytes(32).toString('base64url');

/** TOOLSPAN_SECRET, or else the one kept in the embedded database's data folder, if it has one yet. */
export function findSecret(settings: Settings): string | undefined {
  if (settings.secret !== undefined) return settings.secret;
  if (settings.databaseUrl !== undefined) {
    throw new ToolspanError(
      'invalid',
      'TOOLSPAN_SECRET: must be set when DATABASE_URL is, to the same value in every process. ' +
        'Make one with: openssl rand -base64 32',
    );
  }
  return readSecret(secretFile(settings));
}

/** The file appears whole or not at all, and is on the disk before anything is sealed with it. */
export function keepSecret(file: string, secret: string): void {
  const unfinished = `${file}.unfinished`;
  writeFileSync(unfinished, `${secret}\n`, { mode: 0o600 });
  flush(unfinished);
  renameSync(unfinished, file);
  flush(dirname(file));
}
