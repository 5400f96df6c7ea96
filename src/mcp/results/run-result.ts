import { type CallToolResult, ProtocolError } from '@modelcontextprotocol/server';
import type { Logger } from 'pino';
import { isObject, type Json, type JsonObject, stringifyWithin } from '../../core/json.ts';
import { isFinal, type Run } from '../../runs/run.ts';
import type { Settings } from '../../settings.ts';
import { checkValue } from '../../workflow/schema/validator.ts';
import type { Workflow } from '../../workflow/workflow.ts';
import { widenOutputSchema } from '../tool-definition.ts';
import { bytesForTokens, type Cut, fitToBudget, type Part } from './budget.ts';
import { fitContent, textBlock } from './content.ts';
import { describeCuts, describeRun, describeWrites, lines } from './note.ts';

/** What a workflow says about its output. */
export type OutputForm = Pick<Workflow, 'outputSchema' | 'definition'>;

/** Who the result is for. An `Exchange` is one. */
interface Audience {
  readonly client: { readonly version: string };
  readonly services: { readonly settings: Pick<Settings, 'resultTokens'>; readonly log: Logger };
}

/** Kept free for `_run` in a result that is cut. */
const NOTE_BYTES = 500;

function noteOf(run: Run, message: string, cuts: Cut[] = []): JsonObject {
  const url = run.approval?.url ?? run.error?.url;
  return {
    id: run.id,
    status: run.status,
    message,
    ...(url && { url }),
    ...(run.status === 'running' && run.progress && { progress: run.progress }),
    ...(cuts.length > 0 && { cut: cuts }),
  };
}

const jsonResult = (data: JsonObject): CallToolResult => ({
  content: [textBlock(JSON.stringify(data))],
  structuredContent: data,
});

/** Data never speaks for the bridge: an object that has a `_run` of its own is wrapped like any other value. */
const asObject = (output: Json): JsonObject => (isObject(output) && !('_run' in output) ? output : { result: output });

const budgetOf = ({ services }: Audience): number => bytesForTokens(services.settings.resultTokens);

/** A write that happened is never reported as an error, which a model would answer by writing again. */
function describeDrift(run: Run, problem: string, { services }: Audience): { message: string; isError: boolean } {
  services.log.warn({ run: run.id, workflow: run.workflow, problem }, 'An output is not what its workflow declares');
  const message = lines(`The output is not what this tool declares: ${problem}`, describeWrites(run));
  return { message, isError: run.writeCount === 0 };
}

function presentData(run: Run, schema: JsonObject | undefined, audience: Audience): CallToolResult {
  const output = run.output ?? null;
  const data = asObject(output);
  const json = stringifyWithin(data, budgetOf(audience));
  const problem = schema && checkValue(schema, data);
  const remarks = describeRun(run);
  const isTooLarge = json === undefined || Buffer.byteLength(json) > budgetOf(audience);
  if (!problem && !remarks && !isTooLarge) {
    return { content: [textBlock(typeof output === 'string' ? output : json)], structuredContent: data };
  }

  const drift = problem ? describeDrift(run, problem, audience) : undefined;
  const fitted = isTooLarge ? fitToBudget(data, budgetOf(audience) - NOTE_BYTES) : { value: data, cuts: [] };
  const shown = fitted.value as JsonObject;
  const message = lines(remarks, drift?.message, describeCuts(run, fitted.cuts));
  const _run = noteOf(run, message, fitted.cuts);
  // A validating client would throw data away that is off the listed schema, so such data goes inside the note.
  if (schema && checkValue(widenOutputSchema(schema), { ...shown, _run })) {
    const moved = { ..._run, message: lines(message, 'The data is in _run.output.'), output: shown };
    return { ...jsonResult({ _run: moved }), ...(drift?.isError && { isError: true }) };
  }
  return {
    ...jsonResult({ ...shown, _run }),
    ...(typeof output === 'string' && { content: [textBlock(String(shown.result)), textBlock(message)] }),
    ...(drift?.isError && { isError: true }),
  };
}

/** It has no `structuredContent`, which some hosts would show in place of the images and files. */
function presentContent(run: Run, audience: Audience): CallToolResult {
  try {
    const { content, cuts } = fitContent(run.output ?? null, audience.client.version, budgetOf(audience) - NOTE_BYTES);
    const message = lines(describeRun(run), describeCuts(run, cuts));
    if (message) content.push(textBlock(JSON.stringify({ _run: noteOf(run, message, cuts) })));
    return { content };
  } catch (error) {
    if (!(error instanceof ProtocolError) || run.writeCount === 0) throw error;
    return jsonResult({ _run: noteOf(run, lines(describeRun(run), error.message, describeWrites(run))) });
  }
}

function presentPart(run: Run, part: Part, audience: Audience): CallToolResult {
  const { value, cuts } = fitToBudget(asObject(run.output ?? null), budgetOf(audience) - NOTE_BYTES, part);
  const message = describeCuts(run, cuts);
  return jsonResult({ result: value, ...(message && { _run: noteOf(run, message, cuts) }) });
}

/** A run in any state as a tool's result, or with `part`, a piece of its output. */
export function presentRun(run: Run, form: OutputForm | undefined, audience: Audience, part?: Part): CallToolResult {
  if (run.status === 'succeeded') {
    if (part) return presentPart(run, part, audience);
    if (form?.definition.returns === 'content') return presentContent(run, audience);
    return presentData(run, form?.outputSchema, audience);
  }
  const message = fitMessage(describeRun(run), run, audience);
  const structuredContent = { _run: noteOf(run, message) };
  if (!isFinal(run.status)) return jsonResult(structuredContent);
  return { isError: true, content: [textBlock(message)], structuredContent };
}

/** A `fail` step can put data of any size into its message. The writes are named all the same. */
function fitMessage(message: string, run: Run, audience: Audience): string {
  const { value, cuts } = fitToBudget(message, budgetOf(audience) - NOTE_BYTES);
  return cuts.length === 0 ? message : lines(`${value}…`, describeWrites(run));
}
