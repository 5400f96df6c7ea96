import { toMs } from '../core/duration.ts';
import { isObject } from '../core/json.ts';
import { parseWith } from '../core/parse.ts';
import { errorAt, hasErrors, type Problem } from '../core/problem.ts';
import { stepsField } from '../steps/fields.ts';
import type { Confirm } from '../steps/program.ts';
import { compileBlock } from './compile-block.ts';
import { checkArguments, resolveCallee } from './compile-call.ts';
import { addProblems, type Compilation, type OutlineEntry, type Surroundings } from './compile-scope.ts';
import { foremost } from './foremost.ts';
import { checkPresentation } from './presentation.ts';
import { compileInputSchema } from './schema/input-schema.ts';
import { compileOutputSchema } from './schema/output-schema.ts';
import { NOTIFICATION_FIELDS, type WorkflowDefinition, workflowSchema } from './workflow-format.ts';
import type { Workflow } from './workflow.ts';

export interface WorkflowSource {
  readonly name: string;
  readonly version: number;
  readonly source: unknown;
}

export interface Compiled {
  /** Absent when there are errors. */
  readonly workflow: Workflow | undefined;
  readonly problems: Problem[];
  readonly outline: OutlineEntry[];
}

const STRICTEST_FIRST: readonly Confirm[] = ['approver', 'caller', 'none'];

const NO_INPUT = compileInputSchema(undefined);

function resolveNotify(compilation: Compilation, { approval }: WorkflowDefinition): Workflow | undefined {
  const at = ['approval', 'notify'];
  const notify = approval?.notify === undefined ? undefined : resolveCallee(compilation, approval.notify, at);
  if (!notify) return undefined;
  if (notify.needsPerson) {
    const message = `${notify.name} runs with no one watching, so it cannot ask anyone. Give it "confirm: none"`;
    compilation.problems.push(errorAt(at, message));
  }
  const offered = NOTIFICATION_FIELDS.filter((field) => notify.argumentNames?.includes(field));
  checkArguments(compilation, notify, Object.fromEntries(offered.map((field) => [field, true])), at);
  return notify;
}

/** Checks one workflow and makes it ready to run. It goes on past an error, so that all of them are reported. */
export function compileWorkflow({ name, version, source }: WorkflowSource, surroundings: Surroundings): Compiled {
  const { value: definition, problems } = parseWith(workflowSchema, source);
  const fields = isObject(source) ? source : {};
  const input =
    fields.input === undefined
      ? NO_INPUT
      : compileInputSchema(fields.input, { asWritten: fields.inputAsWritten === true });
  const output = fields.outputSchema === undefined ? undefined : compileOutputSchema(fields.outputSchema);

  const { argumentNames } = input;
  const outline: OutlineEntry[] = [];
  const compilation: Compilation = {
    surroundings,
    argumentNames,
    inputSchema: input.restated,
    problems,
    stepCount: 0,
    outline,
    allSteps: [],
    heedsTruncation: new Set(),
    connections: new Set(),
    callees: new Set(),
  };
  addProblems(compilation, ['input'], input.problems);
  addProblems(compilation, ['outputSchema'], output?.problems ?? []);
  const body = { steps: definition?.steps ?? stepsField.safeParse(fields.steps).data, output: fields.output };
  const block = compileBlock(body, [], { compilation, stepIds: new Set(), locals: [], depth: 0, reads: new Set() });
  if (!definition) return { workflow: undefined, problems: foremost(problems), outline };

  const writes = block.writes.length > 0;
  const asked = [
    definition.confirm ?? (writes ? 'caller' : 'none'),
    ...[...compilation.callees].map((callee) => callee.confirm),
  ];
  const confirm = STRICTEST_FIRST.find((level) => asked.includes(level)) ?? 'none';
  const gated = !writes && asked[0] !== 'none';
  const notify = resolveNotify(compilation, definition);
  const kind = definition.kind ?? 'tool';
  if (kind !== 'tool' && kind !== 'internal' && (writes || confirm !== 'none')) {
    problems.push(errorAt(['kind'], `A ${kind} only reads: it cannot write or need consent`));
  }
  addProblems(compilation, [], checkPresentation(definition, input.restated));
  if (hasErrors(problems)) return { workflow: undefined, problems: foremost(problems), outline };

  const callees = [...compilation.callees];
  const workflow: Workflow = {
    ...block,
    long: block.long || gated,
    waits: block.waits || gated,
    needsPerson: block.needsPerson || confirm !== 'none',
    name,
    version,
    definition,
    kind,
    gated,
    confirm,
    notify,
    allSteps: compilation.allSteps,
    heedsTruncation: compilation.heedsTruncation,
    argumentNames,
    inputSchema: input.schema,
    restatedInput: input.restated,
    outputSchema: output?.schema,
    checkInput: input.checkInput,
    sensitiveValues: input.sensitiveValues,
    dedupeMs: definition.dedupe === false ? 0 : toMs(definition.dedupe ?? '30s'),
    approvalExpiresMs: toMs(definition.approval?.expires ?? '24h'),
    depth: Math.max(0, ...callees.map((callee) => callee.depth + 1)),
    connections: new Set([...compilation.connections, ...callees.flatMap((callee) => [...callee.connections])]),
    callees: new Map(callees.flatMap((callee) => [[callee.name, callee.version] as const, ...callee.callees])),
  };
  return { workflow, problems: foremost(problems), outline };
}
