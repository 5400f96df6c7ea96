import { StepError } from '../core/errors.ts';
import { emptyExtent, excessOf, measure } from '../core/extent.ts';
import type { Value } from '../core/json.ts';
import { failureOf, passedOverValue } from './failure.ts';
import type { Place, Waiting } from './frame.ts';
import { Failed, type Inquiry, Suspended } from './interruptions.ts';
import { checkLoopAhead } from './step-limit.ts';

/**
 * A question is put, and an answer taken up, only between two stretches. So while an item waits, others keep starting,
 * in its loop or any other, for no longer than this before the stretch ends.
 */
const GO_ON_BESIDE_WAITING_MS = 5000;

function isTimeToEnd(waiting: Waiting): boolean {
  // Counted from the first new item, so that going over the journal does not use the time up.
  waiting.goOnUntil ??= Date.now() + GO_ON_BESIDE_WAITING_MS;
  return Date.now() >= Math.min(waiting.goOnUntil, waiting.wakeAt);
}

interface Loop {
  readonly place: Place;
  readonly items: readonly Value[];
  readonly concurrency: number;
  keyOf(index: number): string;
  /** Not if an earlier stretch began it. Nor if items have no steps: they leave no record to go on from. */
  mayPutOff(index: number): boolean;
  runItem(index: number): Promise<Value | undefined>;
  progress(done: number): void;
}

/** Under `onError: continue` an item's failure is journalled, so that resuming does not try that item again. */
async function runOrPassOver(loop: Loop, index: number): Promise<Value | undefined> {
  const { frame, step, record, signal } = loop.place;
  const { host } = frame.stretch;
  const key = loop.keyOf(index);
  const earlier = host.journal.find(key);
  if (earlier) return earlier.output;
  const startedAt = Date.now();
  try {
    return await loop.runItem(index);
  } catch (error) {
    if (!step.continueOnError || signal.aborted || error instanceof Suspended) throw error;
    // Only a request has an outcome. An item that fails by itself, such as in its `output`, may well have written.
    const failure = error instanceof Failed ? error.failure : { ...failureOf(error, key, host), outcome: undefined };
    const output = passedOverValue(failure);
    const { workflow, at, id, effect, sensitive } = record;
    const times = { attempts: 1, startedAt, endedAt: Date.now() };
    host.journal.note({
      key,
      workflow,
      at,
      id,
      effect,
      sensitive,
      ...times,
      kind: 'item',
      status: 'failed',
      error: failure,
      output,
      passedOver: true,
    });
    return output;
  }
}

/**
 * An item that must wait keeps its place among those at a time, so resuming reaches every item that was waiting. Once
 * an item fails, no other starts; those under way end first, since they may be writing.
 */
export async function runLoop(loop: Loop): Promise<Value[]> {
  checkLoopAhead(loop.place);
  const { items, concurrency } = loop;
  const { stretch } = loop.place.frame;
  const outputs = Array.from<Value>({ length: items.length });
  const extent = emptyExtent();
  const failures: unknown[] = [];
  const waiting: { index: number; inquiries: readonly Inquiry[] }[] = [];
  let wakeAt = Infinity;
  let next = 0;
  let done = 0;

  function mayStart(index: number): boolean {
    if (index === items.length || failures.length > 0) return false;
    if (!stretch.waiting || !loop.mayPutOff(index) || !isTimeToEnd(stretch.waiting)) return true;
    wakeAt = Date.now();
    return false;
  }

  async function work(): Promise<void> {
    while (mayStart(next)) {
      const index = next++;
      try {
        outputs[index] = (await runOrPassOver(loop, index)) ?? null;
        // The journal and the log write all the outputs as one text, in which those that share data each repeat it.
        const excess = excessOf(measure(outputs[index], extent));
        if (excess) throw new StepError(`In the loop's outputs, ${excess}`);
        loop.progress(++done);
        const saving = stretch.host.journal.catchUp();
        if (saving) await saving;
      } catch (reason) {
        if (!(reason instanceof Suspended)) return void failures.push(reason);
        waiting.push({ index, inquiries: reason.inquiries });
        wakeAt = Math.min(wakeAt, reason.wakeAt);
        stretch.waiting ??= { wakeAt };
        stretch.waiting.wakeAt = Math.min(stretch.waiting.wakeAt, wakeAt);
        return;
      }
    }
  }

  await Promise.all(Array.from({ length: Math.min(concurrency, items.length) }, work));
  if (failures.length > 0) throw failures[0];
  if (done === items.length) return outputs;
  const inquiries = waiting.sort((a, b) => a.index - b.index).flatMap((item) => item.inquiries);
  throw new Suspended(inquiries, wakeAt);
}
