import type { HelperName } from '../helper-list.ts';
import type { Operator, Operators } from '../operators.ts';

/** Runs inside QuickJS, from its source text, so it must use nothing outside itself. */
export function createDataHelpers({ binary }: Operators) {
  type Fields = Record<string, unknown>;
  /** A dotted path, or a function of the item. */
  type Selector = string | ((item: unknown) => unknown) | undefined;

  const isFields = (value: unknown): value is Fields => typeof value === 'object' && value !== null;
  const isAbsent = (value: unknown): boolean => value === undefined || value === null;

  function valuesOf(helper: string, list: unknown, selector: Selector): unknown[] {
    if (!Array.isArray(list)) throw new TypeError(`${helper}() needs a list`);
    if (typeof selector === 'function') return list.map((item) => selector(item));
    const keys = selector === undefined ? [] : selector.split('.');
    const read = (holder: unknown, key: string): unknown =>
      isFields(holder) && Object.hasOwn(holder, key) ? holder[key] : undefined;
    const values = list.map((item) => keys.reduce(read, item));
    if (values.length > 0 && values.every((value) => value === undefined) && selector !== undefined) {
      throw new Error(`${helper}() found "${selector}" in no item`);
    }
    return values;
  }

  /** Each first key, with the paths that go on below it. `true` stands for the whole field. */
  type Tree = Map<string, Tree | true>;

  function treeOf(paths: (string | string[])[]): Tree {
    const root: Tree = new Map();
    for (const path of paths.flat()) {
      const keys = path.split('.');
      let tree: Tree | true = root;
      for (const [depth, key] of keys.entries()) {
        if (tree === true) break;
        const inner: Tree | true = depth === keys.length - 1 || (tree.get(key) ?? new Map());
        tree.set(key, inner);
        tree = inner;
      }
    }
    return root;
  }

  function keep(value: unknown, tree: Tree | true): unknown {
    if (tree === true || !isFields(value)) return value;
    if (Array.isArray(value)) return value.map((item) => keep(item, tree));
    const present = [...tree].filter(([key]) => Object.hasOwn(value, key));
    return Object.fromEntries(present.map(([key, inner]) => [key, keep(value[key], inner)]));
  }

  function drop(value: unknown, tree: Tree | undefined): unknown {
    if (tree === undefined || !isFields(value)) return value;
    if (Array.isArray(value)) return value.map((item) => drop(item, tree));
    const kept = Object.entries(value).filter(([key]) => tree.get(key) !== true);
    return Object.fromEntries(kept.map(([key, field]) => [key, drop(field, tree.get(key) as Tree | undefined)]));
  }

  /** A decimal as an integer count of units, and how many of its digits stand after the point. */
  function readDecimal(value: unknown): { units: bigint; scale: number } {
    const match =
      typeof value === 'object' ? null : /^([+-]?)(?=\.?\d)(\d*)(?:\.(\d*))?(?:e([+-]?\d{1,3}))?$/i.exec(String(value));
    if (!match) throw new Error(`sum() cannot add ${typeof value === 'number' ? value : JSON.stringify(value)}`);
    const [, sign, whole, fraction = '', exponent = '0'] = match;
    return { units: BigInt(`${sign}${whole}${fraction}`), scale: fraction.length - Number(exponent) };
  }

  function sum(list: unknown, selector?: Selector): number | string {
    const decimals = valuesOf('sum', list, selector)
      .filter((value) => !isAbsent(value))
      .map(readDecimal);
    const scale = decimals.reduce((most, decimal) => Math.max(most, decimal.scale), 0);
    const total = decimals.reduce((units, term) => units + term.units * 10n ** BigInt(scale - term.scale), 0n);
    const digits = String(total < 0n ? -total : total).padStart(scale + 1, '0');
    const point = digits.length - scale;
    const text = `${total < 0n ? '-' : ''}${digits.slice(0, point)}${scale > 0 ? '.' : ''}${digits.slice(point)}`;
    const nearest = readDecimal(Number.isFinite(Number(text)) ? Number(text) : 0);
    const isExact = nearest.scale <= scale && nearest.units * 10n ** BigInt(scale - nearest.scale) === total;
    return isExact && Math.abs(Number(text)) <= Number.MAX_SAFE_INTEGER ? Number(text) : text;
  }

  function withKeysInOrder(_key: string, value: unknown): unknown {
    if (!isFields(value) || Array.isArray(value)) return value;
    return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
  }

  function unique(list: unknown[], selector?: Selector): unknown[] {
    const seen = new Set();
    const keys = valuesOf('unique', list, selector).map((value) =>
      JSON.stringify(value, isFields(value) ? withKeysInOrder : undefined),
    );
    return list.filter((_, index) => !seen.has(keys[index]) && seen.add(keys[index]));
  }

  function sortBy(list: unknown[], selector: Selector, order = 'asc'): unknown[] {
    if (order !== 'asc' && order !== 'desc') throw new Error('sortBy() takes the order "asc" or "desc"');
    const entries = valuesOf('sortBy', list, selector).map((key, index) => ({ key: key as string, item: list[index] }));
    const present = entries.filter(({ key }) => !isAbsent(key));
    // Prices and long integers come as texts, where "9" would follow "10".
    const areDecimals = present.every(({ key }) => /^-?\d+(?:\.\d+)?$/.test(key));
    const isLess = binary['<'] as Operator;
    const compare = (a: string, b: string): number =>
      (areDecimals && Number(a) - Number(b)) ||
      (areDecimals ? Number(isLess(b, a)) - Number(isLess(a, b)) : Number(a > b) - Number(a < b));
    present.sort((a, b) => (order === 'asc' ? compare(a.key, b.key) : compare(b.key, a.key)));
    return [...present, ...entries.filter(({ key }) => isAbsent(key))].map(({ item }) => item);
  }

  function truncate(text: unknown, length: number): unknown {
    if (!(length >= 1)) throw new Error('truncate() needs a length of 1 or more');
    if (isAbsent(text)) return text;
    if (typeof text !== 'string') throw new TypeError('truncate() needs a text');
    return text.length <= length ? text : `${text.slice(0, length - 1).replace(/[\ud800-\udbff]$/, '')}…`;
  }

  return {
    pick: (value: unknown, ...paths: (string | string[])[]): unknown => keep(value, treeOf(paths)),
    omit: (value: unknown, ...paths: (string | string[])[]): unknown => drop(value, treeOf(paths)),
    sum,
    unique,
    sortBy,
    truncate,
  } satisfies Partial<Record<HelperName, unknown>>;
}
