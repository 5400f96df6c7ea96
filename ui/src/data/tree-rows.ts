import { isObject } from '../../../src/core/json.ts';
import { toPointer, type Path } from '../../../src/core/problem.ts';

export interface TreeRow {
  readonly path: Path;
  readonly value: unknown;
  /** Absent for a value that has no parts. */
  readonly isOpen: boolean | undefined;
}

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
