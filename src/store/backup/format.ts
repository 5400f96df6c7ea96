/**
 * A backup is gzipped lines of JSON: a header; for each table a line that names it and its columns, then one array for
 * each row, with every value in PostgreSQL's text form; and an end line, without which the file is known to be cut short.
 */
import { type Readable, pipeline } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { z } from 'zod';
import { ToolspanError, messageOf } from '../../core/errors.ts';
import { linesOf } from '../../core/lines.ts';

export const headerSchema = z.object({
  toolspanBackup: z.literal(1),
  version: z.string(),
  createdAt: z.string(),
  migrations: z.array(z.object({ name: z.string(), checksum: z.string() })).min(1),
  key: z.object({ salt: z.string(), sealed: z.string() }),
});

export const markerSchema = z.union([
  z.object({ table: z.string(), columns: z.array(z.string()) }),
  z.object({ end: z.literal(true), rows: z.number() }),
]);

export type Header = z.infer<typeof headerSchema>;
export type Marker = z.infer<typeof markerSchema>;
export type Row = (string | null)[];

export const toLine = (content: Header | Marker | Row): string => `${JSON.stringify(content)}\n`;

export const isRowLine = (line: string): boolean => line.startsWith('[');

export const damaged = (reason: string): ToolspanError =>
  new ToolspanError('invalid', `The file is not a whole Toolspan backup: ${reason}. Nothing was restored.`);

export function parseLine<T>(schema: z.ZodType<T>, line: string): T {
  try {
    return schema.parse(JSON.parse(line));
  } catch {
    throw damaged('it holds a line that this version cannot read');
  }
}

export async function* readLines(source: Readable): AsyncGenerator<string, void> {
  try {
    yield* linesOf(pipeline(source, createGunzip(), () => {}));
  } catch (error) {
    throw damaged(messageOf(error));
  }
}
