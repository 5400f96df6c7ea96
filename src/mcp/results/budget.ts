import { ToolspanError } from '../../core/errors.ts';
import { isObject, type Json, type JsonObject, stringifyWithin } from '../../core/json.ts';
import { toPointer } from '../../core/problem.ts';

/** A limit must hold for the densest JSON, ids and numbers, so this is less than the average that estimates use. */
const BYTES_PER_TOKEN = 3;
/** An object whose large fields would each get less than this is cut like a list, field by field. */
const LEAST_SHARE_BYTES = 200;
/** What a `Cut` takes in the result, beside its path. */
const CUT_BYTES = 50;

export const bytesForTokens = (tokens: number): number => Math.floor(tokens * BYTES_PER_TOKEN);
export const bytesOf = (value: unknown): number => Buffer.byteLength(JSON.stringify(value));

/** A size past `limit` is not counted out. */
function bytesUpTo(value: unknown, limit: number): number {
  const json = stringifyWithin(value, limit);
  return json === undefined ? Math.max(0, limit) + 1 : Buffer.byteLength(json);
}

/** A place in a result: a JSON pointer, and a position among the items, characters or fields there. */
export type Part = { readonly path: string; readonly offset: number };

/** The rest of a list, text or object, which begins at `offset` and was left out. */
export type Cut = Part & { readonly total: number };

export interface Fitted {
  readonly value: Json;
  readonly cuts: Cut[];
}

function fitText(text: string, bytes: number): string {
  let length = Math.min(text.length, bytes);
  for (let size; length > 2 && (size = bytesOf(text.slice(0, length))) > bytes;) {
    length = Math.floor((length * bytes) / size);
  }
  length = Math.max(length, 2);
  const splitsPair = (text.codePointAt(length - 1) ?? 0) > 0xffff;
  return text.slice(0, splitsPair ? length - 1 : length);
}

/** How many of the first items fit whole. */
function countFitting(items: readonly unknown[], bytes: number): number {
  let room = bytes - 1;
  const index = items.findIndex((item) => (room -= bytesUpTo(item, room) + 1) < 0);
  return index === -1 ? items.length : index;
}

/** The most that any one field may take, when small fields are kept whole and the large ones share what is left. */
function fairShare(sizes: number[], bytes: number): number {
  let room = bytes;
  for (const [index, size] of sizes.toSorted((a, b) => a - b).entries()) {
    const share = Math.floor(room / (sizes.length - index));
    if (size > share) return share;
    room -= size;
  }
  return Infinity;
}

/** Always gives at least one item, character or field, so that reading on comes to an end. */
function fit(value: Json, { path, offset }: Part, bytes: number, cuts: Cut[]): Json {
  const room = bytes - CUT_BYTES - bytesOf(path);
  const inner = (key: string | number, item: Json, share: number): Json =>
    bytesUpTo(item, share) <= share ? item : fit(item, { path: path + toPointer([key]), offset: 0 }, share, cuts);
  const noteRest = (shown: number, total: number): void => {
    if (offset + shown < total) cuts.push({ path, offset: offset + shown, total });
  };

  if (typeof value === 'string') {
    const text = fitText(value.slice(offset), room);
    noteRest(text.length, value.length);
    return text;
  }
  if (Array.isArray(value)) {
    const rest = value.slice(offset);
    const count = Math.max(1, countFitting(rest, room));
    noteRest(count, value.length);
    return count === 1 ? rest.slice(0, 1).map((item) => inner(offset, item, room - 2)) : rest.slice(0, count);
  }
  if (!isObject(value)) return value;

  const entries = Object.entries(value);
  const rest = entries.slice(offset);
  const keyBytes = (fields: typeof rest): number => fields.reduce((sum, [key]) => sum + bytesOf(key) + 2, 1);
  const sizes = rest.map(([, item]) => bytesUpTo(item, bytes));
  const share = fairShare(sizes, bytes - keyBytes(rest));
  if (share >= LEAST_SHARE_BYTES) return Object.fromEntries(rest.map(([key, item]) => [key, inner(key, item, share)]));
  const shown = rest.slice(0, Math.max(1, countFitting(rest, room)));
  noteRest(shown.length, entries.length);
  return Object.fromEntries(shown.map(([key, item]) => [key, inner(key, item, room - keyBytes(shown))]));
}

function valueAt(root: Json, path: string): Json {
  const missing = new ToolspanError('invalid', `The result has nothing at ${path}. Use a path from _run.cut.`);
  if (path !== '' && !path.startsWith('/')) throw missing;
  let value = root;
  for (const segment of path.split('/').slice(1)) {
    const key = segment.replaceAll('~1', '/').replaceAll('~0', '~');
    if (typeof value !== 'object' || value === null || !Object.hasOwn(value, key)) throw missing;
    value = (value as JsonObject)[key] as Json;
  }
  return value;
}

/** Gives `part` of `root` in about `bytes`, with its shape kept, and says exactly what was left out. */
export function fitToBudget(root: Json, bytes: number, part: Part = { path: '', offset: 0 }): Fitted {
  const cuts: Cut[] = [];
  return { value: fit(valueAt(root, part.path), part, bytes, cuts), cuts };
}
