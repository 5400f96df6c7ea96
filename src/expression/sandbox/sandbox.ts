// Every render first gets a short turn on one shared thread. One that needs more time or memory starts again on a
// thread of its own, so it holds up no other. Expressions have no effects, which makes the second start safe.
import { messageOf } from '../../core/errors.ts';
import { GROWTH, hasRoomFor, hasRoomForJson, SHORT_OF_MEMORY } from '../../core/memory.ts';
import type { Output, Reply, Task } from './messages.ts';
import { SandboxThread } from './thread.ts';

const SHARED = { memoryMb: 48, sliceMs: 20, deadlineMs: 250, maxInputLength: 250_000, maxBatch: 64 };
const OWN = { memoryMb: 256, deadlineMs: 3000, extraMsPerMb: 1000, maxThreads: 4, idleMs: 5000 };
const MAX_INPUT_MB = 64;
const TOO_MUCH_DATA = `its data is over the limit of ${MAX_INPUT_MB} MB`;

interface Render {
  readonly tasks: readonly Task[];
  readonly inputLength: number;
  readonly signal: AbortSignal | undefined;
  resolve(outputs: readonly Output[]): void;
  reject(reason: unknown): void;
  /** Gives up its place in the queue for a thread. */
  withdraw(): void;
}

const shared = { thread: new SandboxThread(SHARED), queue: [] as Render[], busy: false };
const own = { idle: new Map<SandboxThread, NodeJS.Timeout>(), queue: new Set<Render>(), busy: 0 };

function settle(render: Render, outputs: readonly Output[]): void {
  if (render.signal?.aborted) return render.reject(render.signal.reason);
  const fits = outputs.every((output) => 'error' in output || hasRoomForJson(output.json ?? ''));
  render.resolve(fits ? outputs : [{ error: SHORT_OF_MEMORY }]);
}

async function drainShared(): Promise<void> {
  while (shared.queue.length > 0) {
    const batch = shared.queue.splice(0, SHARED.maxBatch);
    // If the thread itself fails, each render finds out on its own whether it was the cause.
    const replies = await shared.thread
      .run(
        batch.map(({ tasks }) => tasks),
        SHARED.deadlineMs,
      )
      .catch(() => batch.map((): Reply => ({ outputs: [], exceeded: 'memory' })));
    shared.queue.unshift(...batch.filter((_, index) => !replies[index]));
    for (const [index, render] of batch.entries()) {
      const reply = replies[index];
      if (reply?.exceeded) runAlone(render);
      else if (reply) settle(render, reply.outputs);
    }
  }
  shared.busy = false;
}

async function runToLimit(thread: SandboxThread, { tasks, inputLength, signal }: Render): Promise<readonly Output[]> {
  const deadlineMs = OWN.deadlineMs + Math.floor(inputLength / 1e6) * OWN.extraMsPerMb;
  const end = (): void => thread.end();
  signal?.addEventListener('abort', end);
  try {
    const [{ outputs, exceeded }] = (await thread.run([tasks], deadlineMs)) as [Reply];
    if (!exceeded) return outputs;
    const error =
      exceeded === 'time'
        ? `it ran past the time limit of ${deadlineMs / 1000} s`
        : `it went over the memory limit of ${OWN.memoryMb} MB`;
    return [...outputs, { error }];
  } catch (error) {
    return [{ error: messageOf(error) }];
  } finally {
    signal?.removeEventListener('abort', end);
  }
}

async function drainOwn(): Promise<void> {
  own.busy++;
  const [thread = new SandboxThread({ memoryMb: OWN.memoryMb, sliceMs: Infinity })] = own.idle.keys();
  clearTimeout(own.idle.get(thread));
  own.idle.delete(thread);
  for (const render of own.queue) {
    own.queue.delete(render);
    render.signal?.removeEventListener('abort', render.withdraw);
    settle(render, render.signal?.aborted ? [] : await runToLimit(thread, render));
  }
  // WebAssembly memory never shrinks, so only ending the thread gives it back.
  const retire = (): void => {
    own.idle.delete(thread);
    thread.end();
  };
  own.idle.set(thread, setTimeout(retire, OWN.idleMs).unref());
  own.busy--;
}

function runAlone(render: Render): void {
  own.queue.add(render);
  render.signal?.addEventListener('abort', render.withdraw);
  if (own.busy < OWN.maxThreads) void drainOwn();
}

/** Why one render cannot be given this much JSON, if it cannot. This thread only writes it, and does not parse it. */
export function whyNotPassedIn(length: number): string | undefined {
  if (length > MAX_INPUT_MB * 1e6) return TOO_MUCH_DATA;
  return hasRoomFor(length / GROWTH) ? undefined : SHORT_OF_MEMORY;
}

/** Runs the tasks of one render. The outputs end with the first that is an error. Rejects only for `signal`. */
export function runInSandbox(tasks: readonly Task[], signal?: AbortSignal): Promise<readonly Output[]> {
  return new Promise((resolve, reject) => {
    const inputLength = tasks.reduce((length, { json }) => length + json.length, 0);
    const withdraw = (): void => {
      own.queue.delete(render);
      reject(signal?.reason);
    };
    const render: Render = { tasks, inputLength, signal, resolve, reject, withdraw };
    if (inputLength > MAX_INPUT_MB * 1e6) return resolve([{ error: TOO_MUCH_DATA }]);
    if (inputLength > SHARED.maxInputLength) return runAlone(render);
    shared.queue.push(render);
    if (shared.busy) return;
    shared.busy = true;
    // Renders that arise in one turn of the event loop travel in one message.
    setImmediate(drainShared);
  });
}
