import { setImmediate } from 'node:timers/promises';

/** A call takes several turns of the event loop, and may wait this long for each. */
const SLICE_MS = 4;

/** `map` for long work on the thread that answers calls, which get a turn between items. */
export async function mapPaced<Item, Result>(
  items: Iterable<Item>,
  change: (item: Item) => Result | Promise<Result>,
): Promise<Result[]> {
  const results: Result[] = [];
  let pauseAt = performance.now() + SLICE_MS;
  for (const item of items) {
    results.push(await change(item));
    if (performance.now() < pauseAt) continue;
    await setImmediate();
    pauseAt = performance.now() + SLICE_MS;
  }
  return results;
}
