// Each limit bounds one request, and a full heap ends the process. So large data is let in only while there is room.
import { getHeapStatistics, setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';

export const SHORT_OF_MEMORY = 'The bridge is short of memory. Try again soon, or with less data.';

/** Less than this is always let in, so that ordinary calls go on while large ones are refused. */
export const SMALL_BYTES = 16 * 1024;
/** What a byte of ordinary JSON takes once it is parsed. */
export const GROWTH = 4;
/** What an object or a list takes beside that, however little it holds. */
export const BYTES_OF_A_CONTAINER = 64;
/** The rest is for answering and logging the runs under way. */
const USABLE_SHARE = 0.6;
/** Collecting stops the process, so the pause after one is this many times as long. */
const REST_AFTER_COLLECTING = 4;

let collect: (() => void) | undefined;
let mayCollectAt = 0;

/** Buffers are outside the heap, but count too: Node sets the heap's limit by the memory of the machine or container. */
function fits(bytes: number): boolean {
  const { used_heap_size, external_memory, heap_size_limit } = getHeapStatistics();
  return used_heap_size + external_memory + bytes * GROWTH <= heap_size_limit * USABLE_SHARE;
}

/** V8 counts garbage as used, and may not collect it while nothing more is let in. */
function collectGarbage(): void {
  const startedAt = performance.now();
  if (startedAt < mayCollectAt) return;
  if (!collect) {
    setFlagsFromString('--expose-gc');
    collect = runInNewContext('gc') as () => void;
  }
  collect();
  const endedAt = performance.now();
  mayCollectAt = endedAt + (endedAt - startedAt) * REST_AFTER_COLLECTING;
}

/** Whether this process can take in, and parse, this much data beside all that it holds. */
export function hasRoomFor(bytes: number): boolean {
  if (bytes < SMALL_BYTES || fits(bytes)) return true;
  collectGarbage();
  return fits(bytes);
}

/** JSON of nothing but empty objects takes twenty times its length, so they are counted before it is parsed. */
export function hasRoomForJson(text: string): boolean {
  if (text.length < SMALL_BYTES) return true;
  let containers = 0;
  for (const opener of '{[') {
    for (let at = text.indexOf(opener); at >= 0; at = text.indexOf(opener, at + 1)) containers++;
  }
  return hasRoomFor(text.length + (containers * BYTES_OF_A_CONTAINER) / GROWTH);
}
