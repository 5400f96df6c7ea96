import { PassThrough } from 'node:stream';
import type { StreamResponse } from '@a2a-js/sdk';
import {
  PushNotificationNotSupportedError,
  TaskNotCancelableError,
  UnsupportedOperationError,
} from '@a2a-js/sdk/errors';
import type { A2ARequestHandler } from '@a2a-js/sdk/server';
import { ToolspanError } from '../core/errors.ts';
import { findRun } from '../mcp/known-run.ts';
import type { WaitOptions } from '../runs/call.ts';
import { asksTheSame, isFinal, type Run } from '../runs/run.ts';
import { cardOf } from './card.ts';
import { takeMessage } from './message.ts';
import { runIdOf, taskOf } from './task.ts';
import type { Visit } from './visit.ts';

const noPushes = (): Promise<never> => Promise.reject(new PushNotificationNotSupportedError());
const unsupported = (message: string) => (): Promise<never> => Promise.reject(new UnsupportedOperationError(message));

/** The protocol's operations for one request, over the runs. `signal` ends its waiting, and never a run. */
export function createAgent(visit: Visit, signal: AbortSignal): A2ARequestHandler {
  const { services, caller } = visit;

  /** Nothing if the bridge is stopping or busy. The client then keeps the task's last state, and can ask again. */
  async function waitAgain(run: Run, options?: WaitOptions): Promise<Run | undefined> {
    try {
      return signal.aborted
        ? undefined
        : { ...(await services.runs.wait(run.id, caller, { ...options, signal })), repeat: run.repeat };
    } catch (error) {
      if (error instanceof ToolspanError && ['unavailable', 'rate_limited'].includes(error.code)) return undefined;
      throw error;
    }
  }

  /** Shows each new state of the run, until it ends or needs the client's own answer. */
  async function follow(first: Run, show: (run: Run) => void): Promise<void> {
    let run: Run | undefined = first;
    while (run && !isFinal(run.status) && run.status !== 'awaiting_input') {
      const last: Run = run;
      run = await waitAgain(last, {
        changeFrom: last,
        onProgress: (progress) => {
          if (last.status === 'running') show({ ...last, progress });
        },
      });
      // A held run is given back at once, however long the wait.
      if (run?.status === 'held') return show(run);
      if (run && (run.status !== last.status || !asksTheSame(run, last))) show(run);
    }
  }

  async function* stream(first: Run, taskId: string): AsyncGenerator<StreamResponse, void, undefined> {
    yield { payload: { $case: 'task', value: taskOf(first, taskId) } };
    const states = new PassThrough({ objectMode: true });
    follow(first, (run) => states.write(run)).then(
      () => states.end(),
      (error: Error) => states.destroy(error),
    );
    for await (const run of states) {
      const { contextId, status, metadata, artifacts } = taskOf(run, taskId);
      for (const artifact of artifacts) {
        const value = { taskId, contextId, artifact, append: false, lastChunk: true, metadata: undefined };
        yield { payload: { $case: 'artifactUpdate', value } };
      }
      yield { payload: { $case: 'statusUpdate', value: { taskId, contextId, status, metadata } } };
    }
  }

  return {
    getAgentCard: async () => cardOf(visit, { withSkills: true }),

    async sendMessage({ message, configuration }) {
      const blocks = !configuration?.returnImmediately;
      const { run: first, taskId } = await takeMessage(visit, message, () => (blocks ? {} : { waitMs: 0 }));
      let run = first;
      while (blocks && run.status === 'running') {
        const later = await waitAgain(run);
        if (!later) break;
        run = later;
      }
      return taskOf(run, taskId);
    },

    async *sendMessageStream({ message }) {
      const { run, taskId } = await takeMessage(visit, message, (isLong) => (isLong ? { waitMs: 0 } : {}));
      yield* stream(run, taskId);
    },

    async *resubscribe({ id }) {
      const run = await findRun(visit, runIdOf(id));
      if (isFinal(run.status)) throw new UnsupportedOperationError('This task has ended. Get it with GetTask.');
      yield* stream(run, id);
    },

    getTask: async ({ id }) => taskOf(await findRun(visit, runIdOf(id)), id),

    async cancelTask({ id }) {
      const run = await services.runs.cancel(runIdOf(id), caller);
      if (isFinal(run.status) && run.status !== 'cancelled') throw new TaskNotCancelableError('This task has ended.');
      return taskOf(run, id);
    },

    listTasks: unsupported('Tasks are not listed here. GET /api/v1/runs lists their runs.'),
    getAuthenticatedExtendedAgentCard: unsupported('This agent has one card.'),
    createTaskPushNotificationConfig: noPushes,
    getTaskPushNotificationConfig: noPushes,
    listTaskPushNotificationConfigs: noPushes,
    deleteTaskPushNotificationConfig: noPushes,
  };
}
