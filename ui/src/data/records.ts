import { isObject } from '../../../src/core/json.ts';
import type { Path } from '../../../src/core/problem.ts';
import { fieldsOf } from './path.ts';

const MAX_COLUMNS = 40;

/** The nearest list of records in a value, such as `body.items` or `rows`. */
export function findRecords(root: unknown): { path: Path; records: readonly unknown[] } | undefined {
  const queue: { path: Path; value: unknown }[] = [{ path: [], value: root }];
  for (const { path, value } of queue) {
    if (Array.isArray(value) && isObject(value[0])) return { path, records: value };
    if (isObject(value)) for (const key of Object.keys(value)) queue.push({ path: [...path, key], value: value[key] });
  }
  return undefined;
}

export const columnsOf = (records: readonly unknown[]): string[] =>
  [...new Set(records.flatMap((record) => Object.keys(fieldsOf(record))))].slice(0, MAX_COLUMNS);
