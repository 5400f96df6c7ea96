import type { Path } from '../../core/problem.ts';
import { endOfString } from './json-text.ts';
import type { Place } from './places.ts';

type Branches = Map<string, Branches>;

function treeOf(paths: readonly Path[]): Branches {
  const root: Branches = new Map();
  for (const path of paths) {
    let branches = root;
    for (const key of path.map(String)) {
      if (!branches.has(key)) branches.set(key, new Map());
      branches = branches.get(key)!;
    }
  }
  return root;
}

/** The places along `paths` in well-formed JSON, whose parser keeps none. All else is only skipped over. */
export function placesInJson(text: string, paths: readonly Path[]): Place {
  let offset = 0;

  function nextSign(): string {
    while (text[offset]! <= ' ' || text[offset] === ',' || text[offset] === ':') offset++;
    return text[offset]!;
  }

  /** Goes on to the comma or bracket that follows the value. */
  function skipValue(): void {
    for (let depth = 0; offset < text.length; offset++) {
      const sign = text[offset];
      if (sign === '"') offset = endOfString(text, offset);
      else if (sign === '{' || sign === '[') depth++;
      else if (sign === ',' && depth === 0) return;
      else if ((sign === '}' || sign === ']') && --depth < 0) return;
    }
  }

  function readKey(): string {
    const start = offset;
    offset = endOfString(text, start) + 1;
    return JSON.parse(text.slice(start, offset)) as string;
  }

  function placeOfValue(start: number, wanted: Branches | undefined): Place {
    const opening = nextSign();
    if (!wanted?.size || (opening !== '{' && opening !== '[')) {
      skipValue();
      return start;
    }
    offset++;
    const parts = new Map<string, Place>();
    for (let index = 0; !'}]'.includes(nextSign()); index++) {
      const partStart = offset;
      const key = opening === '{' ? readKey() : String(index);
      const place = placeOfValue(partStart, wanted.get(key));
      if (wanted.has(key)) parts.set(key, place);
    }
    offset++;
    return { offset: start, parts };
  }

  nextSign();
  return placeOfValue(offset, treeOf(paths));
}
