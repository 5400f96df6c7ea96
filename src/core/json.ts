import { isInteger, parse, stringify } from 'lossless-json';

export type Json = null | boolean | number | string | Json[] | JsonObject;
export type JsonObject = { [key: string]: Json };

/**
 * What flows through a run: JSON, where an integer beyond 2^53 is a `bigint`. The type remembers that it came as a
 * number, so it goes back into a request body as one. Expressions and results see its digits as a string.
 */
export type Value = null | boolean | number | bigint | string | Value[] | ValueObject;
export type ValueObject = { [key: string]: Value };

export function isObject(value: Json | undefined): value is JsonObject;
export function isObject(value: Value | undefined): value is ValueObject;
export function isObject(value: unknown): value is Record<string, unknown>;
export function isObject(value: unknown): boolean {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** The exact parser is four times slower, so it reads only texts that may hold an integer too long for a double. */
const MAY_HOLD_LONG_INTEGER = /(?:^|[\s:,[-])\d{16}/;

function parseNumber(digits: string): number | bigint {
  const number = Number(digits);
  return isInteger(digits) && !Number.isSafeInteger(number) ? BigInt(digits) : number;
}

export function parseJson(text: string): Value {
  if (!MAY_HOLD_LONG_INTEGER.test(text)) return JSON.parse(text) as Value;
  return parse(text, null, { parseNumber, onDuplicateKey: ({ newValue }) => newValue }) as Value;
}

/** Whatever walks a value recurses, and the stack holds a few thousand levels. */
const MAX_FOREIGN_NESTING = 200;

function isTooDeep(value: Value, depth: number): boolean {
  if (typeof value !== 'object' || value === null) return false;
  if (depth === MAX_FOREIGN_NESTING) return true;
  if (Array.isArray(value)) return value.some((item) => isTooDeep(item, depth + 1));
  for (const key in value) if (isTooDeep(value[key] as Value, depth + 1)) return true;
  return false;
}

/** For a text from outside the bridge, which may be nested without bound. */
export function parseForeignJson(text: string, read = parseJson): Value {
  try {
    const value = read(text);
    if (text.length <= 2 * MAX_FOREIGN_NESTING || !isTooDeep(value, 0)) return value;
  } catch (error) {
    // The exact parser runs out of stack.
    if (!(error instanceof RangeError)) throw error;
  }
  throw new RangeError(`It is nested more than ${MAX_FOREIGN_NESTING} levels deep`);
}

/** Writes long integers as numbers, so that `parseJson` gives the same value back. */
export function stringifyJson(value: unknown): string {
  try {
    return JSON.stringify(value);
  } catch {
    // The native writer refuses a bigint, and finding out this way costs the common case nothing.
    return stringify(value) as string;
  }
}

/** What is left of `room` after the least that the value's JSON can take. It stops looking once nothing is left. */
function roomAfter(value: unknown, room: number): number {
  if (typeof value === 'string') return room - value.length - 2;
  if (typeof value !== 'object' || value === null) return value === undefined ? room : room - 1;
  let left = room - 2;
  if (Array.isArray(value)) {
    for (const item of value) if ((left = roomAfter(item, left)) < 0) break;
  } else {
    for (const key in value) if ((left = roomAfter((value as ValueObject)[key], left)) < 0) break;
  }
  return left;
}

/** The value's JSON, or nothing if that is longer than `maxLength`. Finding so takes no longer for a huge value. */
export function stringifyWithin(value: unknown, maxLength: number): string | undefined {
  const json = roomAfter(value, maxLength) < 0 ? undefined : stringifyJson(value);
  return json !== undefined && json.length <= maxLength ? json : undefined;
}

/** Gives `value` with each leaf replaced by `change(leaf)`. Parts where nothing changed are shared, not copied. */
export function mapLeaves(value: Value, change: (leaf: Value) => Value): Value {
  if (typeof value !== 'object' || value === null) return change(value);
  if (Array.isArray(value)) {
    const items = value.map((item) => mapLeaves(item, change));
    return items.some((item, index) => item !== value[index]) ? items : value;
  }
  let result = value;
  for (const key in value) {
    const item = mapLeaves(value[key] as Value, change);
    if (item === value[key]) continue;
    if (result === value) result = { ...value };
    result[key] = item;
  }
  return result;
}

const longIntegerAsText = (leaf: Value): Value => (typeof leaf === 'bigint' ? String(leaf) : leaf);

/** The form that leaves the bridge in results: long integers as strings, which no host can round. */
export function toJson(value: Value): Json {
  return mapLeaves(value, longIntegerAsText) as Json;
}

/** A value's type as an error message names it: "a list", "a text", "nothing". */
export function typeName(value: Value | undefined): string {
  if (value === undefined) return 'nothing';
  if (value === null) return 'null';
  if (Array.isArray(value)) return 'a list';
  if (typeof value === 'object') return 'an object';
  if (typeof value === 'string') return 'a text';
  return typeof value === 'boolean' ? 'true or false' : 'a number';
}

/** The same text for equal values, whatever the order of their keys. */
export function canonicalJson(value: Value): string {
  if (Array.isArray(value)) return `[${value.map(canonicalJson).join()}]`;
  if (!isObject(value)) return stringifyJson(value);
  const keys = Object.keys(value).sort();
  return `{${keys.map((key) => `${JSON.stringify(key)}:${canonicalJson(value[key] as Value)}`).join()}}`;
}
