import { z } from 'zod';
import type { Caller } from '../../core/caller.ts';
import { workflowNameSchema } from '../../core/names.ts';
import { isFinal, type RunDetail, runStatusSchema } from '../../runs/run.ts';
import { attend } from '../conversation.ts';
import { presentRun } from '../results/run-result.ts';
import { builtInTool, type Tool } from '../tools/tool.ts';
import { readSource, sourceField, withoutReadClaims } from './draft.ts';
import { partFields, report } from './report.ts';

/**
 * Only an administrator is admitted to a builder, and reading the whole log is a part of what it offers. A credential
 * made out to this one server would otherwise see nothing but its own tests.
 */
const asLogReader = (caller: Caller): Caller => ({ ...caller, readOnly: false, servers: undefined });

const traceOf = ({ id, workflow, version, status, input, error, writes, steps }: RunDetail): object => ({
  id,
  workflow,
  version,
  status,
  input,
  error,
  writes,
  steps: steps.map(({ key, status, input, output, error }) => ({ key, status, input, output, error })),
});

export const trialTools = (): Tool[] => [
  builtInTool({
    name: 'test_workflow',
    title: 'Test a workflow',
    description:
      'Runs a draft against the real systems, and asks the user before its first write. ' +
      "Gives the result as a host would get it, and each step's request and reply.",
    writes: true,
    reachesOut: true,
    input: z.object({
      name: workflowNameSchema,
      source: sourceField.optional().describe('Default: the saved draft'),
      // The workflow checks them, and mends an object that a host sent as JSON text.
      arguments: z.unknown().optional().meta({ type: 'object', additionalProperties: true }),
    }),
    async call({ name, source, arguments: input = {} }, exchange) {
      const { services, caller } = exchange;
      const draft = await services.catalog.compileDraft(name, source && readSource(source).source, caller);
      const cautious = withoutReadClaims(draft);
      const workflow = cautious ? await services.catalog.compileDraft(name, cautious, caller) : draft;
      return attend(
        exchange,
        { workflow, input, via: 'test' },
        {
          async present(run) {
            const presented = presentRun(run, workflow, exchange);
            if (!isFinal(run.status)) return presented;
            const trace = traceOf(await services.runs.history.detail(run.id, caller));
            const result = presented.structuredContent ?? presented.content;
            return { ...report(exchange, { result, ...trace }), isError: presented.isError };
          },
        },
      );
    },
  }),

  builtInTool({
    name: 'list_runs',
    title: 'List runs',
    description: "Lists everyone's calls and tests, newest first.",
    input: z.object({
      workflow: workflowNameSchema.optional(),
      status: z.enum(runStatusSchema.options).optional(),
      limit: z.int().min(1).max(100).default(20),
      cursor: z
        .string()
        .regex(/^[\w-]+$/)
        .optional()
        .describe('The `next` of the page before'),
      ...partFields,
    }),
    call: async ({ path, offset, ...query }, exchange) =>
      report(exchange, await exchange.services.runs.history.list(query, asLogReader(exchange.caller)), {
        path,
        offset,
      }),
  }),

  builtInTool({
    name: 'read_run',
    title: 'Read a run',
    description: "Gives a run's arguments and output, and each step's request and reply. Sensitive values are masked.",
    input: z.object({ run_id: z.string(), ...partFields }),
    async call({ run_id: id, ...part }, exchange) {
      const detail = await exchange.services.runs.history.detail(id, asLogReader(exchange.caller));
      return report(exchange, { ...traceOf(detail), output: detail.output }, part);
    },
  }),
];
