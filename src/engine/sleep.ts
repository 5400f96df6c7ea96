import { setImmediate, setTimeout } from 'node:timers/promises';
import type { Place } from './frame.ts';
import { Suspended } from './interruptions.ts';

/** A shorter sleep costs less than giving the worker back and reading the journal again. */
const MAX_HELD_SLEEP_MS = 2000;
/** A run of many short sleeps still lets others have its worker this often. */
const MAX_STRETCH_MS = 15_000;

export async function pause(ms: number, signal: AbortSignal): Promise<void> {
  await setTimeout(ms, undefined, { signal }).catch(() => signal.throwIfAborted());
}

export async function sleepUntil(time: number, { frame, signal, deadline }: Place): Promise<void> {
  const now = Date.now();
  // Even no sleep lets timers fire, or a `repeat` that only computes would hold the whole process.
  if (time <= now || frame.stretch.host.standIn) return setImmediate();
  const wakeAt = Math.min(time, deadline);
  if (wakeAt - now > MAX_HELD_SLEEP_MS || now - frame.stretch.beganAt > MAX_STRETCH_MS) throw new Suspended([], wakeAt);
  // Past the deadline, the step's own timer ends the pause.
  await pause(Math.min(time, deadline + MAX_HELD_SLEEP_MS) - now, signal);
}
