import { open } from 'node:fs/promises';
import type { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { getSystemErrorMap } from 'node:util';
import { messageOf, ToolspanError } from '../core/errors.ts';

export interface Input {
  /** What to call it in messages. */
  readonly name: string;
  readonly bytes: Uint8Array;
}

function cannotRead(file: string, cause: NodeJS.ErrnoException): never {
  const [, reason = messageOf(cause)] = getSystemErrorMap().get(cause.errno ?? 0) ?? [];
  throw new ToolspanError('not_found', `Cannot read ${file}: ${reason}`, { cause });
}

/** Opens a file, or standard input for `-`. */
export async function openInput(file: string): Promise<Readable> {
  if (file === '-') return process.stdin;
  return (await open(file).catch((cause) => cannotRead(file, cause))).createReadStream();
}

export async function readInput(file: string): Promise<Input> {
  const bytes = await buffer(await openInput(file)).catch((cause) => cannotRead(file, cause));
  return { name: file === '-' ? 'stdin' : file, bytes };
}
