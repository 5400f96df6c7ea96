import { once } from 'node:events';
import { parentPort, Worker, workerData } from 'node:worker_threads';
import { type ErrorCode, ToolspanError } from '../../core/errors.ts';
import { workerFile } from '../../core/package-files.ts';

type Reply<Answer> = { answer: Answer } | { refusal: { code: ErrorCode; message: string } };

export const THREAD_LIMITS = { memoryMb: 1536, timeoutMs: 120_000 };

const tooLarge = (amount: string): ToolspanError =>
  new ToolspanError('too_large', `Reading the document takes more than ${amount}. Send a smaller part of it.`);

/**
 * Has `NAME.worker.ts` read a document, so that calls need not wait for it. The thread ends with its answer, at a
 * limit, or when `signal` aborts.
 */
export async function readInThread<Answer>(
  name: string,
  source: unknown,
  signal?: AbortSignal,
  { memoryMb, timeoutMs } = THREAD_LIMITS,
): Promise<Answer> {
  const worker = new Worker(workerFile(name), {
    workerData: source,
    env: {},
    execArgv: [],
    resourceLimits: { maxOldGenerationSizeMb: memoryMb },
  });
  // Ending a thread can raise an error of its own, after nobody waits for one.
  worker.on('error', () => {});
  const deadline = AbortSignal.timeout(timeoutMs);
  try {
    const ended = signal ? AbortSignal.any([signal, deadline]) : deadline;
    const [reply] = (await once(worker, 'message', { signal: ended })) as [Reply<Answer>];
    if ('refusal' in reply) throw new ToolspanError(reply.refusal.code, reply.refusal.message);
    return reply.answer;
  } catch (error) {
    if (signal?.aborted) throw new ToolspanError('unavailable', 'Reading the document was cancelled.');
    if (deadline.aborted) throw tooLarge(`${timeoutMs / 1000} seconds`);
    if ((error as NodeJS.ErrnoException).code === 'ERR_WORKER_OUT_OF_MEMORY') throw tooLarge(`${memoryMb} MB`);
    throw error;
  } finally {
    await worker.terminate();
  }
}

/** The other end of `readInThread`, and all that a worker's file needs to call. */
export async function answerInThread<Source, Answer>(
  read: (source: Source) => Answer | Promise<Answer>,
): Promise<void> {
  let reply: Reply<Answer>;
  try {
    reply = { answer: await read(workerData as Source) };
  } catch (error) {
    if (!(error instanceof ToolspanError)) throw error;
    reply = { refusal: { code: error.code, message: error.message } };
  }
  parentPort?.postMessage(reply, []);
}
