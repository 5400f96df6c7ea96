import { compareNumber, isInteger, parse } from 'lossless-json';
import { messageOf } from '../../core/errors.ts';
import { parseForeignJson, type Value, type ValueObject } from '../../core/json.ts';
import { Refusal, type SqlResult } from './session.ts';

export const MAX_RESULT_BYTES = 16 * 2 ** 20;
const SMALL_CELL_BYTES = 8;

/**
 * A number if it is written back with the same value, else a long integer or the decimal's own text. It goes by the
 * value alone: expressions know a long number by its digits, and would take a short text such as "1.50" for words.
 */
export function exactNumber(digits: string): number | bigint | string {
  const number = Number(digits);
  if (isInteger(digits)) return Number.isSafeInteger(number) ? number : BigInt(digits);
  return Math.abs(number) <= Number.MAX_SAFE_INTEGER && compareNumber(digits, String(number)) === 0 ? number : digits;
}

/** JSON has no NaN and no infinity. */
export const finiteOrText = (number: number): number | string => (Number.isFinite(number) ? number : String(number));

const parseExactly = (text: string): Value =>
  parse(text, null, { parseNumber: exactNumber, onDuplicateKey: ({ newValue }) => newValue }) as Value;

export function exactJson(text: string): Value {
  try {
    return parseForeignJson(text, parseExactly);
  } catch (error) {
    throw new Refusal(`a JSON value cannot be read. ${messageOf(error)}`);
  }
}

/** `2026-03-01 09:30:00.123456+01` as ISO 8601. No `Date` is involved, so no digit is lost and no zone is assumed. */
export const isoTimestamp = (text: string): string =>
  text.replace(/^([\d-]+) /, '$1T').replace(/(:[\d.]+[+-]\d\d)$/, '$1:00');

export interface Column<Cell> {
  readonly name: string;
  /** Is never given NULL. */
  read(cell: Cell): Value;
}

export interface Rows<Cell> {
  /** Keeps the row and gives `true`, unless a limit has been reached. */
  add(cells: readonly (Cell | null)[]): boolean;
  /** `affected` is how many rows a write changed. Fails if two columns have one name. */
  finish(affected?: number): SqlResult;
}

const sizeOf = (cell: unknown): number =>
  typeof cell === 'string' || cell instanceof Uint8Array ? Buffer.byteLength(cell) : SMALL_CELL_BYTES;

export function collectRows<Cell>(columns: readonly Column<Cell>[], maxRows: number): Rows<Cell> {
  const kept: (readonly (Cell | null)[])[] = [];
  let bytes = 0;
  let isTruncated = false;

  function toRows(): ValueObject[] {
    return kept.map((cells) =>
      Object.fromEntries(
        columns.map(({ name, read }, index) => [name, cells[index] === null ? null : read(cells[index] as Cell)]),
      ),
    );
  }

  return {
    add(cells) {
      for (const cell of cells) bytes += sizeOf(cell);
      isTruncated ||= kept.length === maxRows || bytes > MAX_RESULT_BYTES;
      if (!isTruncated) kept.push(cells);
      return !isTruncated;
    },
    finish(affected) {
      const names = columns.map(({ name }) => name);
      const twin = names.find((name, index) => names.indexOf(name) !== index);
      if (twin !== undefined) throw new Refusal(`two columns are named ${twin}. Rename one with AS`);
      return { rows: toRows(), rowCount: affected ?? kept.length, ...(isTruncated && { truncated: true }) };
    },
  };
}
