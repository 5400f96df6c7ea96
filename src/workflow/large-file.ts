import { deserialize, getHeapStatistics } from 'node:v8';
import { parseJson, type ValueObject } from '../core/json.ts';
import { type Layout, locateIn, looksLikeJson } from './document.ts';
import { readInThread, THREAD_LIMITS } from './document/thread.ts';
import { readToolspanFile, type ToolspanFile } from './file.ts';
import type { PackedFile } from './file.worker.ts';
import { mapPaced } from './pace.ts';

/** Up to here, reading takes less than starting a thread does. */
const MAX_INLINE_BYTES = { yaml: 64 * 1024, json: 4 * 2 ** 20 };

function isQuickToRead(content: Uint8Array | string): boolean {
  const opening = Buffer.from(content.slice(0, 1024)).toString();
  return content.length <= MAX_INLINE_BYTES[looksLikeJson(opening) ? 'json' : 'yaml'];
}

async function readPacked(content: Uint8Array | string): Promise<ToolspanFile> {
  const memoryMb = Math.floor(getHeapStatistics().heap_size_limit / 2 ** 20);
  const packed = await readInThread<PackedFile>('file', content, undefined, { ...THREAD_LIMITS, memoryMb });
  const items =
    packed.items &&
    (await mapPaced(packed.items, ({ json, ...item }) => ({ ...item, source: parseJson(json) as ValueObject })));
  let layout: Layout | undefined;
  return {
    items,
    problems: packed.problems,
    locate(problems) {
      if (problems.length > 0) layout ??= deserialize(packed.layout);
      return locateIn(layout, problems);
    },
  };
}

/** Reads files for a process that answers calls: a large one in a thread, and one at a time, for the memory it takes. */
export function createFileReader(): (content: Uint8Array | string) => Promise<ToolspanFile> {
  let earlier: Promise<unknown> = Promise.resolve();
  return async (content) => {
    if (isQuickToRead(content)) return readToolspanFile(content);
    const reading = earlier.then(() => readPacked(content));
    earlier = reading.then(
      () => {},
      () => {},
    );
    return reading;
  };
}
