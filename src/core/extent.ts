// A value can hold another many times over at no cost, until it is written as JSON. This finds what that would take.
import { constants } from 'node:buffer';
import { BYTES_OF_A_CONTAINER, GROWTH, hasRoomFor, SHORT_OF_MEMORY } from './memory.ts';

/** Whatever walks a value recurses, and the stack holds a few thousand levels. */
const MAX_DEPTH = 500;
/** A number is written with 1 to 24 characters. */
const LENGTH_OF_A_NUMBER = 6;
/** Its comma, and its place in the list. */
const OVERHEAD_OF_AN_ITEM = 3;
/** Measuring a smaller part again is quicker than remembering it. */
const MIN_REMEMBERED_LENGTH = 2048;
/** Less than this does no harm, whatever its characters become, so they are not read. */
const MIN_READ_LENGTH = 2 ** 21;
/** JSON writes a control character, or half of a pair, as \uXXXX. */
const GROWTH_BY_AN_ESCAPE = 5;

/** What some values come to together, with a shared part counted each time that it appears. */
export interface Extent {
  /** The least length of their JSON. */
  length: number;
  /** What they take beyond that when they are written and read again, also in characters. */
  overhead: number;
  depth: number;
}

/** A value never changes once a step or an expression has given it. */
const remembered = new WeakMap<object, Extent>();

export const emptyExtent = (): Extent => ({ length: 0, overhead: 0, depth: 0 });

/** Adds to the length and the overhead, and gives the value's depth. */
function visit(value: unknown, total: Extent): number {
  if (typeof value === 'object' && value !== null) return visitContainer(value, total);
  if (typeof value === 'string') total.length += value.length + 2;
  else if (typeof value === 'bigint') total.length += String(value).length;
  else if (value !== undefined) {
    total.length++;
    total.overhead += LENGTH_OF_A_NUMBER - 1;
  }
  return 0;
}

function visitContainer(container: object, total: Extent): number {
  const known = remembered.get(container);
  if (known) {
    total.length += known.length;
    total.overhead += known.overhead;
    return known.depth;
  }
  const { length, overhead } = total;
  let depth = 1;
  total.length += 2;
  total.overhead += BYTES_OF_A_CONTAINER / GROWTH;
  if (Array.isArray(container)) {
    total.overhead += container.length * OVERHEAD_OF_AN_ITEM;
    for (const item of container) depth = Math.max(depth, visit(item, total) + 1);
  } else {
    for (const key in container) {
      const field = (container as Record<string, unknown>)[key];
      if (field !== undefined) total.length += key.length + 3;
      depth = Math.max(depth, visit(field, total) + 1);
    }
  }
  if (total.length - length >= MIN_REMEMBERED_LENGTH) {
    remembered.set(container, { length: total.length - length, overhead: total.overhead - overhead, depth });
  }
  return depth;
}

/** Adds `value` to `total`. A large part is walked only the first time that it is met, here or in an earlier call. */
export function measure(value: unknown, total = emptyExtent()): Extent {
  total.depth = Math.max(total.depth, visit(value, total));
  return total;
}

/** Adds up `sizeOf` for each text and key. It walks a shared part each time, so `value` must have been measured. */
export function sumOverTexts(value: unknown, sizeOf: (text: string) => number): number {
  if (typeof value === 'string') return sizeOf(value);
  if (typeof value !== 'object' || value === null) return 0;
  let sum = 0;
  if (Array.isArray(value)) for (const item of value) sum += sumOverTexts(item, sizeOf);
  else for (const key in value) sum += sizeOf(key) + sumOverTexts((value as Record<string, unknown>)[key], sizeOf);
  return sum;
}

function countEscapes(text: string): number {
  const hasHalves = /\p{Surrogate}/u.test(text);
  let count = 0;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code < 0x20 ? code !== 0x09 && code !== 0x0a && code !== 0x0d : hasHalves && code >= 0xd800 && code <= 0xdfff)
      count++;
  }
  return count;
}

/** As `measure`, for a value that is about to be written, which is worth reading for what its escapes add. */
export function measureWritten(value: unknown, total = emptyExtent()): Extent {
  if (measure(value, total).length < MIN_READ_LENGTH || excessOf(total)) return total;
  // A long text that comes many times over is read once.
  let last = { text: '', count: 0 };
  const escapeCount = sumOverTexts(value, (text) => {
    if (text.length < MIN_REMEMBERED_LENGTH) return countEscapes(text);
    if (text !== last.text) last = { text, count: countEscapes(text) };
    return last.count;
  });
  total.length += GROWTH_BY_AN_ESCAPE * escapeCount;
  return total;
}

/** Why this much cannot be written and read again, if it cannot. */
export function excessOf({ length, overhead, depth }: Extent): string | undefined {
  if (depth > MAX_DEPTH) return `the data is nested more than ${MAX_DEPTH} levels deep`;
  const size = length + overhead;
  if (size <= constants.MAX_STRING_LENGTH && hasRoomFor(size)) return undefined;
  return `the data comes to ${Math.ceil(size / 2 ** 20)} MB or more, counting each use of a value. ${SHORT_OF_MEMORY}`;
}
