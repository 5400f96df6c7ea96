// How values cross into the sandbox and back: as JSON text, and only those that the expression names.
import { mapLeaves, type Value } from '../core/json.ts';
import { readOwn, writeOwn } from './data.ts';
import type { FreeName } from './references.ts';
import type { Scope } from './types.ts';

/** The keys that are read from a value. It has a `reach` when the value itself is used. */
interface Selection {
  reach?: number;
  readonly keys: Map<string, Selection>;
}

interface Packed {
  readonly json: string;
  /** The digits of each long integer that went in as a number, and not as a text too. */
  readonly longIntegers?: ReadonlySet<string>;
}

function select(value: unknown, { reach, keys }: Selection): unknown {
  if (Array.isArray(value) && keys.size === 0 && reach !== Infinity) return value.slice(0, reach);
  if (reach !== undefined || typeof value !== 'object' || value === null) return value;
  // A list that is only read by fixed keys, such as `length` and `0`, can travel as an object with just those.
  const selected = {};
  for (const [key, inner] of keys) {
    const field = readOwn(value, key);
    if (field === undefined && Array.isArray(value) && key in value) return value;
    writeOwn(selected, key, select(field, inner));
  }
  return selected;
}

function packLongIntegers(variables: unknown): Packed {
  const longIntegers = new Set<string>();
  const texts: string[] = [];
  const json = JSON.stringify(variables, (_key, value: unknown) => {
    if (typeof value === 'string') texts.push(value);
    if (typeof value !== 'bigint') return value;
    longIntegers.add(String(value));
    return String(value);
  });
  for (const text of texts) longIntegers.delete(text);
  return { json, longIntegers };
}

export function compileSelection(variables: readonly FreeName[]): (scope: Scope) => unknown {
  const root: Selection = { keys: new Map() };
  for (const { names, reach } of variables.flatMap((use) => use.paths.map((path) => ({ ...use, names: path })))) {
    let selection = root;
    for (const name of names) {
      const inner: Selection = selection.keys.get(name) ?? { keys: new Map() };
      selection.keys.set(name, inner);
      selection = inner;
    }
    selection.reach = Math.max(selection.reach ?? 0, reach);
  }
  return (scope) => select(scope, root);
}

export function pack(selected: unknown): Packed {
  try {
    return { json: JSON.stringify(selected) };
  } catch {
    // The native writer refuses a bigint, and finding out this way costs the common case nothing.
    return packLongIntegers(selected);
  }
}

export function unpack(json: string | undefined, longIntegers: Packed['longIntegers']): Value | undefined {
  if (json === undefined) return undefined;
  const value = JSON.parse(json) as Value;
  if (!longIntegers) return value;
  return mapLeaves(value, (leaf) => (typeof leaf === 'string' && longIntegers.has(leaf) ? BigInt(leaf) : leaf));
}
