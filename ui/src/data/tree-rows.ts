import { isObject } from '../../../src/core/json.ts';
import { toPointer, type Path } from '../../../src/core/problem.ts';
import { fieldsOf } from './path.ts';

export interface TreeRow {
  readonly path: Path;
  readonly value: unknown;
  /** Absent for a value that has no parts. */
  readonly isOpen: boolean | undefined;
}

const MAX_PREVIEW_LENGTH = 200;
const MAX_COLUMNS = 40;
const MAX_DEPTH_OPEN_AT_FIRST = 5;

export function entriesOf(value: unknown): [string | number, unknown][] {
  if (Array.isArray(value)) return [...value.entries()];
  return isObject(value) ? Object.entries(value) : [];
}

/** At first a list shows the inside of its first item only, and a response's headers stay shut. */
function isOpenAtFirst(path: Path): boolean {
  const key = path.at(-1);
  return path.length <= MAX_DEPTH_OPEN_AT_FIRST && key !== 'headers' && (typeof key !== 'number' || key === 0);
}

/** The rows that are visible. `toggled` holds the pointers of those that the reader has opened or shut. */
export function treeRows(root: unknown, toggled: ReadonlySet<string>): TreeRow[] {
  const rows: TreeRow[] = [];
  const visit = (parent: unknown, at: Path): void => {
    for (const [key, value] of entriesOf(parent)) {
      const path = [...at, key];
      const hasParts = typeof value === 'object' && value !== null;
      const isOpen = hasParts ? isOpenAtFirst(path) !== (toggled.size > 0 && toggled.has(toPointer(path))) : undefined;
      rows.push({ path, value, isOpen });
      if (isOpen) visit(value, path);
    }
  };
  visit(root, []);
  return rows;
}

export const countOf = (count: number, noun: string): string =>
  `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;

/** One short line, whatever the size of the value. */
export function previewOf(value: unknown): string {
  if (Array.isArray(value)) return countOf(value.length, 'item');
  if (isObject(value)) return countOf(Object.keys(value).length, 'field');
  if (typeof value !== 'string') return value === undefined ? '' : String(value);
  return value.length > MAX_PREVIEW_LENGTH ? `${value.slice(0, MAX_PREVIEW_LENGTH)}…` : value || '""';
}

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
