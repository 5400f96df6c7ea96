import { type ElicitRequestFormParams, isSpecType } from '@modelcontextprotocol/server';
import type { Caller } from '../core/caller.ts';
import { ToolspanError } from '../core/errors.ts';
import { isObject, type Json, type JsonObject, stringifyJson } from '../core/json.ts';
import type { Decision } from '../runs/call.ts';
import type { Approval, Run } from '../runs/run.ts';
import type { Exchange } from './exchange.ts';

/** Nobody reads more in a dialog, and nobody should agree to what they were not shown: a longer one goes by link. */
const MAX_MESSAGE_LENGTH = 20_000;
const MAX_ITEMS_SHOWN = 20;

export interface FormRequest {
  readonly method: 'elicitation/create';
  readonly params: ElicitRequestFormParams;
}

/** Nothing if no dialog could show it. */
export function formRequest(message: string, requestedSchema: JsonObject): FormRequest | undefined {
  const params = { message, requestedSchema };
  if (message.length > MAX_MESSAGE_LENGTH || !isSpecType.ElicitRequestFormParams(params)) return undefined;
  return { method: 'elicitation/create', params: params as ElicitRequestFormParams };
}

/** A 2026 `requestState` is good only for the same caller sending the same request. */
export const stateBinding = ({ caller, offering, params }: Exchange): string =>
  `state ${stringifyJson([caller.id, offering.name, params.name ?? params.uri, params.arguments ?? {}])}`;

/** An approval as a form that the client puts before its user. */
export interface Question {
  readonly approval: Approval;
  readonly request: FormRequest;
}

// Values are shown as JSON, so that a line break in one cannot pass for a line of ours.
const section = (heading: string, value: Json): string => `${heading}\n${JSON.stringify(value, null, 2)}`;
const bullets = (heading: string, lines: string[]): string => [heading, ...lines.map((line) => `- ${line}`)].join('\n');

function describeItems(items: Json[], count: number, url: string): string {
  const lines = items.slice(0, MAX_ITEMS_SHOWN).map((item) => JSON.stringify(item));
  if (count > lines.length) lines.push(`and ${count - lines.length} more: see ${url}`);
  return bullets(`For each of these ${count} items:`, lines);
}

function describe({ kind, title, message, input, request, items, itemCount, writes, url }: Approval): string {
  if (kind === 'ask') return message;
  return [
    `${title}: ${message}`,
    isObject(input) && Object.keys(input).length > 0 && section('Arguments:', input),
    request && section(`It will send ${request.summary}:`, request.details),
    items && describeItems(items, itemCount ?? items.length, url),
    writes.length > 0 && bullets('Writes that may follow:', writes),
  ]
    .filter(Boolean)
    .join('\n\n');
}

/** A form is always an object, so an answer of another type is asked for as its one field. */
const isWrapped = (schema: JsonObject | undefined): boolean => schema !== undefined && schema.type !== 'object';

function formOf({ schema }: Approval): JsonObject {
  if (schema && isWrapped(schema)) return { type: 'object', properties: { value: schema }, required: ['value'] };
  return {
    type: 'object',
    properties: schema?.properties ?? {},
    ...(schema?.required && { required: schema.required }),
  };
}

/** Whether the run waits for this caller, and their credential reaches as far as the answer would. */
export function mayAnswer(caller: Caller, approval: Approval): boolean {
  if (approval.status !== 'pending' || approval.by !== 'caller' || approval.caller.id !== caller.id) return false;
  return !caller.readOnly || (approval.kind !== 'confirm' && approval.writes.length === 0);
}

/** What was wrong with the last answer to a question, by its approval's id. */
export type Problems = Map<string, string>;

/** What the run is waiting for, as far as this caller may answer it in this client. */
export function questionsOf(
  { openApprovals = [] }: Run,
  { caller, client }: Exchange,
  problems?: Problems,
): Question[] {
  if (!client.canElicit) return [];
  return openApprovals.flatMap((approval) => {
    if (!mayAnswer(caller, approval)) return [];
    const message = [problems?.get(approval.id), describe(approval)].filter(Boolean).join('\n\n');
    const request = formRequest(message, formOf(approval));
    return request ? [{ approval, request }] : [];
  });
}

export const inputRequestsOf = (questions: readonly Question[]): Record<string, FormRequest> =>
  Object.fromEntries(questions.map(({ approval, request }) => [approval.step, request]));

/** `dismissed` closed the dialog without a decision; `none` is not an answer at all. */
export type Reply = Decision | 'dismissed' | 'none';

export function readReply({ approval }: Question, result: unknown): Reply {
  if (!isSpecType.ElicitResult(result)) return 'none';
  if (result.action === 'cancel') return 'dismissed';
  if (result.action === 'decline') return { approve: false };
  if (approval.kind !== 'ask') return { approve: true };
  const content = (result.content ?? {}) as JsonObject;
  return { approve: true, value: isWrapped(approval.schema) ? content.value : content };
}

export interface Answered {
  readonly question: Question;
  readonly reply: Reply;
}

/** What a 2026 request's `inputResponses` say to each of these questions. */
export const repliesTo = (questions: readonly Question[], inputResponses: unknown): Answered[] =>
  questions.map((question) => ({
    question,
    reply: readReply(question, isObject(inputResponses) ? inputResponses[question.approval.step] : undefined),
  }));

/** Gives what is wrong with those answers that were not taken for that reason. */
export async function decide({ services, caller }: Exchange, replies: readonly Answered[]): Promise<Problems> {
  const decisions = replies.flatMap(({ question, reply }) =>
    typeof reply === 'string' ? [] : [{ id: question.approval.id, decision: reply }],
  );
  // A refusal ends the run, so what was accepted beside it must not get a head start.
  const refusal = decisions.find(({ decision }) => !decision.approve);
  const problems: Problems = new Map();
  for (const { id, decision } of refusal ? [refusal] : decisions) {
    try {
      await services.runs.approvals.answerInClient(id, caller, decision);
    } catch (error) {
      // After a conflict it was decided elsewhere in the meantime, and the run will tell how.
      if (!(error instanceof ToolspanError) || (error.code !== 'invalid' && error.code !== 'conflict')) throw error;
      if (error.code === 'invalid') problems.set(id, error.message);
    }
  }
  return problems;
}
