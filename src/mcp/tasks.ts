import { MissingRequiredClientCapabilityError, ProtocolError } from '@modelcontextprotocol/server';
import { isObject } from '../core/json.ts';
import { isFinal, type Run } from '../runs/run.ts';
import type { Exchange } from './exchange.ts';
import { findRun, outputFormOf } from './known-run.ts';
import { HttpRefusal, invalidParams, type RpcResult, stringParam, TASKS_EXTENSION } from './protocol.ts';
import { decide, inputRequestsOf, questionsOf, repliesTo } from './question.ts';
import { describeRun } from './results/note.ts';
import { presentRun } from './results/run-result.ts';

// A Task is a view of a run, under the run's id. Nothing is stored for it.

const POLL_INTERVAL_MS = 1000;

/** A dismissed question would come back with the next poll, so here it counts as a refusal. */
const DISMISSAL = { approve: false, reason: 'The question was dismissed.' };

function statusMessageOf(run: Run): string | undefined {
  if (run.approval) return `Waiting for a person at ${run.approval.url}`;
  // A cancelled Task has no result, so this is the only place to name the writes that it made.
  return run.status === 'cancelled' ? describeRun(run) : run.progress?.message;
}

function taskOf(run: Run, exchange: Exchange): { status: string } & Record<string, unknown> {
  const endedAt = run.durationMs === undefined ? Date.now() : Date.parse(run.startedAt) + run.durationMs;
  return {
    taskId: run.id,
    status: run.status === 'cancelled' ? 'cancelled' : isFinal(run.status) ? 'completed' : 'working',
    statusMessage: statusMessageOf(run),
    createdAt: run.startedAt,
    lastUpdatedAt: new Date(endedAt).toISOString(),
    // The output is kept as long as the steps' data.
    ttlMs: Math.floor(exchange.services.settings.keepStepsMs),
    pollIntervalMs: POLL_INTERVAL_MS,
  };
}

export const createdTask = (run: Run, exchange: Exchange): RpcResult => ({
  resultType: 'task',
  ...taskOf(run, exchange),
});

export function tasksRequired(): HttpRefusal {
  const requiredCapabilities = { extensions: { [TASKS_EXTENSION]: {} } };
  const message = `This needs a client that declares the extension ${TASKS_EXTENSION}.`;
  return new HttpRefusal(400, new MissingRequiredClientCapabilityError({ requiredCapabilities }, message));
}

function taskIdOf({ client, params }: Exchange): string {
  if (!client.hasTasks) throw tasksRequired();
  return stringParam(params, 'taskId');
}

export async function getTask(exchange: Exchange): Promise<RpcResult> {
  const run = await findRun(exchange, taskIdOf(exchange));
  const task = taskOf(run, exchange);
  const questions = questionsOf(run, exchange);
  if (questions.length > 0) return { ...task, status: 'input_required', inputRequests: inputRequestsOf(questions) };
  if (task.status !== 'completed') return task;
  const form = await outputFormOf(exchange, run);
  try {
    // A tool's own error is a result like any other. A Task fails only where the call would have been a protocol error.
    return { ...task, result: { resultType: 'complete', ...presentRun(run, form, exchange) } };
  } catch (error) {
    if (!(error instanceof ProtocolError)) throw error;
    return { ...task, status: 'failed', error: { code: error.code, message: error.message } };
  }
}

export async function updateTask(exchange: Exchange): Promise<RpcResult> {
  const run = await findRun(exchange, taskIdOf(exchange));
  const { inputResponses } = exchange.params;
  if (!isObject(inputResponses)) throw invalidParams('params.inputResponses must be an object');
  const replies = repliesTo(questionsOf(run, exchange), inputResponses).map(({ question, reply }) => ({
    question,
    reply: reply === 'dismissed' ? DISMISSAL : reply,
  }));
  const problems = await decide(exchange, replies);
  const faults = run.openApprovals?.filter(({ id }) => problems.has(id)) ?? [];
  if (faults.length > 0) throw invalidParams(faults.map(({ id, step }) => `${step}: ${problems.get(id)}`).join('\n'));
  return {};
}

export async function cancelTask(exchange: Exchange): Promise<RpcResult> {
  await exchange.services.runs.cancel(taskIdOf(exchange), exchange.caller);
  return {};
}
