import type { Message } from '@a2a-js/sdk';
import { ToolspanError } from '../core/errors.ts';
import { isObject, type Json, parseJson, toJson, type Value } from '../core/json.ts';
import { insufficientScope } from '../mcp/http/gate.ts';
import { findRun } from '../mcp/known-run.ts';
import { mayAnswer } from '../mcp/question.ts';
import type { WaitOptions } from '../runs/call.ts';
import type { Run } from '../runs/run.ts';
import { HOW_TO_CALL } from './card.ts';
import { contextIdOf, runIdOf, taskIdOf } from './task.ts';
import type { Visit } from './visit.ts';

const MAX_CONTEXT_ID_LENGTH = 200;

/** A message's data, or else its text: read as JSON, unless it is not JSON or `wantsText`. */
function valueOf({ parts }: Message, wantsText = false): Value | undefined {
  const contents = parts.map(({ content }) => content);
  const data = contents.find((content) => content?.$case === 'data');
  if (data) return data.value as Value;
  const text = contents.find((content) => content?.$case === 'text')?.value;
  try {
    return text === undefined || wantsText ? text : parseJson(text);
  } catch {
    return text;
  }
}

async function startRun(visit: Visit, message: Message, waitsFor: (isLong: boolean) => WaitOptions): Promise<Run> {
  const { services, server, caller, request } = visit;
  const value = valueOf(message);
  const { skill, input = {} } = isObject(value) ? value : {};
  if (typeof skill !== 'string') throw new ToolspanError('invalid', `The message names no skill. ${HOW_TO_CALL}`);

  const call = { input, caller, via: 'a2a', server: server.name } as const;
  const workflow = server.find(skill);
  const refuse = async (error: Error): Promise<never> => {
    await services.runs.refuse({ ...call, name: workflow?.name ?? skill }, error.message);
    throw error;
  };
  if (workflow?.kind !== 'tool') return refuse(new ToolspanError('invalid', `This agent has no skill ${skill}.`));
  if (caller.credential === 'oauth' && caller.readOnly && workflow.writes.length > 0) {
    return refuse(
      insufficientScope(services.auth, server.name, request, `${skill} writes, and this token may only read.`),
    );
  }
  return services.runs.call({ ...call, workflow }, waitsFor(workflow.long));
}

/** An agent may supply a missing value, as it could an argument. It is no person, so it can never give consent. */
async function answerQuestion(visit: Visit, message: Message): Promise<Run> {
  const { services, caller } = visit;
  const { id, openApprovals = [] } = await findRun(visit, runIdOf(message.taskId));
  if (message.contextId && message.contextId !== contextIdOf(message.taskId)) {
    throw new ToolspanError('invalid', 'This task belongs to another context.');
  }
  const named: unknown = message.metadata?.question;
  const approval = named === undefined ? openApprovals[0] : openApprovals.find((open) => open.id === named);
  if (!approval && named !== undefined) throw new ToolspanError('conflict', 'This task has no such question open.');
  if (!approval || !mayAnswer(caller, approval) || approval.kind !== 'ask') {
    const advice = approval ? ` A person answers at ${approval.url}` : '';
    throw new ToolspanError('conflict', `This task is not waiting for a message from you.${advice}`);
  }
  const value: Json = toJson(valueOf(message, approval.schema?.type === 'string') ?? null);
  await services.runs.approvals.answerInClient(approval.id, caller, { approve: true, value });
  return findRun(visit, id);
}

/** Starts the run that a message asks for, or answers the question of the task that it names. */
export async function takeMessage(
  visit: Visit,
  message: Message | undefined,
  waitsFor: (isLong: boolean) => WaitOptions,
): Promise<{ run: Run; taskId: string }> {
  if (!message) throw new ToolspanError('invalid', 'params.message is missing.');
  if (message.taskId) return { run: await answerQuestion(visit, message), taskId: message.taskId };
  if (message.contextId.length > MAX_CONTEXT_ID_LENGTH) {
    throw new ToolspanError('invalid', `A contextId may have ${MAX_CONTEXT_ID_LENGTH} characters at most.`);
  }
  const run = await startRun(visit, message, waitsFor);
  return { run, taskId: taskIdOf(run.id, message.contextId) };
}
