import { ProtocolError, ProtocolErrorCode } from '@modelcontextprotocol/server';
import { isObject, type Json, type JsonObject, parseJson, type Value } from '../core/json.ts';
import type { Workflow } from '../workflow/workflow.ts';
import { attend } from './conversation.ts';
import type { Exchange } from './exchange.ts';
import type { RpcResult } from './protocol.ts';
import { describeNoOutput, describeRun } from './results/note.ts';

export const argumentsOf = ({ inputSchema }: Workflow): Record<string, JsonObject> =>
  (isObject(inputSchema.properties) ? inputSchema.properties : {}) as Record<string, JsonObject>;

const LITERAL = /^(true|false|-?(0|[1-9]\d*)(\.\d+)?)$/;

/** Prompts and URIs carry only text. Where the schema wants a number or a boolean, the text is read as one. */
function fromText(text: string, schema: JsonObject | undefined): Value {
  const types = [schema?.type ?? 'string'].flat();
  return !types.includes('string') && LITERAL.test(text) ? parseJson(text) : text;
}

/**
 * Runs the workflow behind a resource, a prompt or a completion. These have no result that can say "failed", "not
 * yet" or "the output was undefined", so each of those is a protocol error.
 */
export function readThrough(
  exchange: Exchange,
  workflow: Workflow,
  texts: Record<string, string>,
  present: (output: Json) => RpcResult,
): Promise<RpcResult> {
  const schemas = argumentsOf(workflow);
  const input = Object.fromEntries(Object.entries(texts).map(([name, text]) => [name, fromText(text, schemas[name])]));
  return attend(
    exchange,
    { workflow, input },
    {
      present(run) {
        if (run.status === 'succeeded' && !describeNoOutput(run)) return present(run.output ?? null);
        const isCallersMistake = run.error?.status === 404 || !workflow.checkInput(input).ok;
        const code = isCallersMistake ? ProtocolErrorCode.InvalidParams : ProtocolErrorCode.InternalError;
        throw new ProtocolError(code, describeRun(run), { uri: exchange.params.uri, run: run.id, status: run.status });
      },
    },
  );
}
