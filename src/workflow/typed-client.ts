import { jsonSchemaToZod } from 'json-schema-to-zod';
import { isObject, type Json, type JsonObject } from '../core/json.ts';
import { definitionsOf, mapSubschemas, referenceOf } from './schema/subschemas.ts';
import type { Server } from './server.ts';

/** The generator knows neither `$ref` nor `prefixItems`. A recursive schema is typed one level deep, and open below. */
function inlined(schema: Json, definitions: JsonObject, open: readonly string[] = []): Json {
  if (!isObject(schema)) return schema;
  const name = referenceOf(schema);
  if (name !== undefined) return open.length > 0 ? {} : inlined(definitions[name] ?? {}, definitions, [...open, name]);
  const {
    $defs: _definitions,
    prefixItems,
    ...rest
  } = mapSubschemas(schema, (child) => inlined(child, definitions, open));
  return prefixItems ? { ...rest, items: prefixItems } : rest;
}

const zodOf = (schema: JsonObject | undefined): string =>
  schema
    ? jsonSchemaToZod(inlined(schema, definitionsOf(schema)) as JsonObject, { module: 'none', zodVersion: 4 })
    : 'z.unknown()';

const comment = (text: string): string => `/** ${text.replaceAll('*/', '* /').replaceAll(/\s+/g, ' ')} */`;

const RUNTIME = `
export interface Run {
  id: string;
  status: string;
  output?: unknown;
  error?: { message: string; step?: string; status?: number };
  writes: { step: string; summary: string }[];
  approval?: { url: string; message: string };
}

/** A run that did not succeed, or that waits for a person while no \`onApproval\` was given. */
export class RunError extends Error {
  readonly run: Run;
  constructor(run: Run) {
    super(run.error?.message ?? \`The run is \${run.status}\${run.approval ? \`: \${run.approval.url}\` : ''}\`);
    this.run = run;
  }
}

export interface CallOptions {
  idempotencyKey?: string;
  /** Ends the waiting, not the run. */
  signal?: AbortSignal;
  /** Gets the page where a person must answer. The call then waits for that answer. */
  onApproval?: (approval: { url: string; message: string }) => void;
}

type Tools = typeof tools;

function caller(url: string, key: string) {
  async function request(path: string, init: RequestInit, headers?: Record<string, string>): Promise<Run> {
    const response = await fetch(new URL(\`/api/v1/\${path}\`, url), {
      ...init,
      headers: { authorization: \`Bearer \${key}\`, 'content-type': 'application/json', ...headers },
    });
    if (!response.ok) throw new Error(\`Toolspan answered \${response.status}: \${await response.text()}\`);
    return (await response.json()) as Run;
  }

  return <Name extends keyof Tools>(name: Name) =>
    async (input: z.input<Tools[Name]['input']>, options: CallOptions = {}): Promise<z.output<Tools[Name]['output']>> => {
      const { idempotencyKey, signal, onApproval } = options;
      const { workflow } = tools[name] as { workflow: string };
      const start = { method: 'POST', body: JSON.stringify(input), signal };
      let run = await request(\`workflows/\${workflow}/runs\`, start, idempotencyKey ? { 'idempotency-key': idempotencyKey } : {});
      for (let announced; run.status === 'running' || (run.approval && onApproval); ) {
        if (run.approval && run.approval.url !== announced) onApproval?.(run.approval);
        announced = run.approval?.url;
        if (run.approval) await new Promise((resolve) => setTimeout(resolve, 1000));
        run = await request(\`runs/\${run.id}/result\`, { signal });
      }
      if (run.status !== 'succeeded') throw new RunError(run);
      return run.output as z.output<Tools[Name]['output']>;
    };
}`;

/** The source of a TypeScript client for a server's tools. It needs only Zod 4 and `fetch`. */
export function typedClient(server: Server, publicUrl: string): string {
  const tools = [...server.listed].filter(([, { kind }]) => kind === 'tool');
  const schemas = tools.map(
    ([name, workflow]) =>
      `  ${name}: {\n    workflow: '${workflow.name}',\n    input: ${zodOf(workflow.restatedInput)},\n    output: ${zodOf(workflow.outputSchema)},\n  },`,
  );
  const methods = tools.map(
    ([name, { definition }]) => `    ${comment(definition.description)}\n    ${name}: tool('${name}'),`,
  );
  return `// Made by \`toolspan types\` for the server ${server.name}. Make it again when its tools change.
import { z } from 'zod';

export const tools = {
${schemas.join('\n')}
};
${RUNTIME}

export function createClient({ url = ${JSON.stringify(publicUrl)}, key }: { url?: string; key: string }) {
  const tool = caller(url, key);
  return {
${methods.join('\n')}
  };
}
`;
}
