import { z } from 'zod';
import type { JsonObject } from '../core/json.ts';
import { workflowNameSchema } from '../core/names.ts';
import { errorAt, type Problem } from '../core/problem.ts';
import { propertiesOf, requiredOf } from './schema/subschemas.ts';
import { advanced } from './step-format.ts';

/** Every server has these tools, so no workflow may take their names. */
export const BUILT_IN_TOOL_NAMES: readonly string[] = ['get_run', 'cancel_run'];

const viewSchema = z.strictObject({
  as: z.enum(['table', 'card', 'progress']).meta({ title: 'Show as' }),
  from: z
    .string()
    .optional()
    .meta({ title: 'Part', description: 'The field of the result to show. Default: all of it' }),
  fields: z
    .array(z.string())
    .optional()
    .meta({ title: 'Fields', description: 'The columns or lines to show, in order. Default: all' }),
});
export type View = z.infer<typeof viewSchema>;

/** The fields of a workflow that say how a host is offered it, and change nothing about its steps. */
export const presentationFields = {
  kind: z.enum(['tool', 'resource', 'prompt', 'internal']).optional().meta({
    title: 'Kind',
    description: 'What hosts see it as. An internal workflow is only called by other workflows. Default: tool',
  }),
  uri: z.string().optional().meta(advanced('URI', "A resource's address, such as db://schema or crm://customers/{id}")),
  mimeType: z
    .string()
    .regex(/^[\w.+-]+\/[\w.+-]+(;.*)?$/, 'Write a media type such as text/markdown')
    .optional()
    .meta(advanced('Media type', "A resource's media type. Default: text/plain or application/json, by its output")),
  returns: z
    .enum(['data', 'content', 'binary'])
    .optional()
    .meta(
      advanced(
        'Output is',
        "`content`: a tool's output is a list of texts, images, audio, files and links. `binary`: a resource's output is base64. Default: data",
      ),
    ),
  complete: z
    .record(z.string(), z.union([z.array(z.string()), z.strictObject({ workflow: workflowNameSchema })]))
    .optional()
    .meta(advanced('Suggestions', 'For each argument of a prompt or resource: its values, or a tool that finds them')),
  task: z
    .enum(['optional', 'required'])
    .optional()
    .meta(advanced('Task', '`required` refuses MCP clients that lack the Tasks extension. Default: optional')),
  inputAsWritten: z
    .boolean()
    .optional()
    .meta(advanced('Input as written', 'Lists `input` unchanged, and not in the form that every host accepts')),
  view: viewSchema.optional().meta(advanced('View', 'How hosts that support MCP Apps show the result')),
};

type Presentation = z.infer<z.ZodObject<typeof presentationFields>> & { readonly outputSchema?: unknown };

const URI_VARIABLE = /\{\+?(\w+)\}/g;
/** Matching an address takes time that grows with its length to the power of the variables that can overlap. */
const OVERLAPPING_VARIABLES = /\}[^/]*\{|\{\+.*\{/;

export const uriVariables = (uri: string): string[] =>
  [...uri.matchAll(URI_VARIABLE)].map(([, name]) => name as string);

/** Finds presentation fields that do not fit the workflow's kind, its arguments or each other. */
export function checkPresentation(definition: Presentation, inputSchema: JsonObject): Problem[] {
  const { kind = 'tool', returns = 'data' } = definition;
  const problems: Problem[] = [];
  const onlyFor = (field: keyof Presentation, kinds: string[], what = `\`${field}\``): void => {
    if (definition[field] === undefined || kinds.includes(kind)) return;
    problems.push(errorAt([field], `${what} is only for \`kind: ${kinds.join('` or `kind: ')}\``));
  };
  onlyFor('uri', ['resource']);
  onlyFor('mimeType', ['resource']);
  onlyFor('complete', ['resource', 'prompt']);
  onlyFor('view', ['tool']);
  onlyFor('task', ['tool']);
  onlyFor('inputAsWritten', ['tool']);
  if (returns !== 'data') onlyFor('returns', [returns === 'content' ? 'tool' : 'resource'], `\`returns: ${returns}\``);
  if (returns === 'content') {
    for (const field of ['outputSchema', 'view'] as const) {
      if (definition[field]) problems.push(errorAt([field], `\`${field}\` is for data, but this tool returns content`));
    }
  }

  const declared = Object.keys(propertiesOf(inputSchema));
  for (const name of Object.keys(definition.complete ?? {})) {
    if (!declared.includes(name))
      problems.push(errorAt(['complete', name], `\`${name}\` is not declared in \`input\``));
  }
  if (kind === 'resource') {
    problems.push(
      ...checkUri(definition.uri, declared, requiredOf(inputSchema)).map((message) => errorAt(['uri'], message)),
    );
  }
  return problems;
}

function checkUri(uri: string | undefined, declared: string[], required: string[]): string[] {
  if (uri === undefined) return ['A resource needs a `uri`, such as db://schema'];
  const example = uri.replaceAll(URI_VARIABLE, '1');
  if (/[{}]/.test(example)) return ['Write a variable as {name}, or as {+name} if it may hold slashes'];
  if (/\s/.test(example) || !URL.canParse(example)) return ['Write a whole URI, such as crm://customers/{id}'];
  if (uri.startsWith('ui://toolspan/')) return ['Addresses under ui://toolspan/ are kept for views'];
  if (OVERLAPPING_VARIABLES.test(uri)) return ['Put a slash between variables, and {+name} last'];
  const variables = uriVariables(uri);
  return [
    ...variables.filter((name) => !declared.includes(name)).map((name) => `Declare {${name}} in \`input\``),
    ...required
      .filter((name) => !variables.includes(name))
      .map((name) => `The argument \`${name}\` is required, so the URI must hold {${name}}`),
  ];
}
