import type { Path } from '../../core/problem.ts';

/** Where a value begins in a document's text, or its key if it has one. A list or a map also has its parts' places. */
export type Place = number | { readonly offset: number; readonly parts: Place[] | Map<string, Place> };

const startOf = (place: Place): number => (typeof place === 'number' ? place : place.offset);

export const movedTo = (offset: number, place: Place): Place =>
  typeof place === 'number' ? offset : { offset, parts: place.parts };

/** The offset of the value at `path`, or of the nearest one that holds it. */
export function offsetAt(root: Place, path: Path): number {
  let place = root;
  for (const key of path) {
    if (typeof place === 'number') break;
    const part = Array.isArray(place.parts) ? place.parts[Number(key)] : place.parts.get(String(key));
    if (part === undefined) break;
    place = part;
  }
  return startOf(place);
}

/** Gives a function from an offset in `text` to its line and column. */
export function positionsIn(text: string): (offset: number) => { line: number; column: number } {
  const lineStarts = [0];
  for (let end = text.indexOf('\n'); end >= 0; end = text.indexOf('\n', end + 1)) lineStarts.push(end + 1);
  return (offset) => {
    let [low, high] = [0, lineStarts.length - 1];
    while (low < high) {
      const middle = Math.ceil((low + high) / 2);
      if (lineStarts[middle]! <= offset) low = middle;
      else high = middle - 1;
    }
    return { line: low + 1, column: offset - lineStarts[low]! + 1 };
  };
}
