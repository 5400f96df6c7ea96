import type { ConnectionDefinition } from '../connections/connections.ts';
import { toMs } from '../core/duration.ts';
import { isObject, type JsonObject } from '../core/json.ts';
import { parseWith } from '../core/parse.ts';
import { errorAt, type Path } from '../core/problem.ts';
import { STEP_KINDS } from '../steps/kinds.ts';
import type { Block, Repeat, Step, Traits } from '../steps/program.ts';
import type { StepCompiler, StepKind } from '../steps/step-kind.ts';
import { checkArguments, resolveCallee } from './compile-call.ts';
import { addProblems, type CompileScope, listOf, readStep } from './compile-scope.ts';
import { codeIn, conditionIn, templateIn } from './compile-template.ts';
import { compileInputSchema } from './schema/input-schema.ts';
import { type CommonStep, commonStepSchema } from './step-format.ts';
import { combineTraits } from './traits.ts';

export type BlockSource = Parameters<StepCompiler['block']>[0];
type CompileBlock = (source: BlockSource, at: Path, scope: CompileScope) => Block;

const REQUEST_ATTEMPTS = 3;
const RETRY_DELAY = '200ms';

const withLocals = (scope: CompileScope, locals: readonly string[] = []): CompileScope => ({
  ...scope,
  locals: [...scope.locals, ...locals],
});

/** `held` collects the traits of the blocks and workflows that the step holds or calls. */
function createStepCompiler(
  scope: CompileScope,
  base: Path,
  { effect }: CommonStep,
  held: Traits[],
  compileBlock: CompileBlock,
): StepCompiler {
  const { compilation } = scope;
  const error = (at: Path, message: string): void => void compilation.problems.push(errorAt([...base, ...at], message));
  return {
    effect,
    error,
    template: (source, at, options) =>
      templateIn(withLocals(scope, options?.locals), source, [...base, ...at], options),
    code: (source, at) => codeIn(scope, source, [...base, ...at]),
    condition: (source, at) => conditionIn(scope, source, [...base, ...at]),
    valueSchema(source, at) {
      if (isObject(source) && (source.type === 'object' || 'properties' in source)) {
        const { schema, problems } = compileInputSchema(source);
        addProblems(compilation, [...base, ...at], problems);
        return schema;
      }
      const { schema, problems } = compileInputSchema({ type: 'object', properties: { value: source } });
      const unwrapped = problems.map((problem) => ({ ...problem, path: problem.path.slice(2) }));
      addProblems(compilation, [...base, ...at], unwrapped);
      return ((schema.properties as JsonObject | undefined)?.value ?? {}) as JsonObject;
    },
    block(source, at, locals) {
      const block = compileBlock(source, [...base, ...at], { ...withLocals(scope, locals), depth: scope.depth + 1 });
      held.push(block);
      return block;
    },
    connection<Kind extends ConnectionDefinition['kind']>(name: string, kind: Kind) {
      const definition = compilation.surroundings.connection(name);
      compilation.connections.add(name);
      if (definition?.kind === kind) return definition as Extract<ConnectionDefinition, { kind: Kind }>;
      const fault = definition
        ? `"${name}" is a ${definition.kind} connection, not ${kind}`
        : `No connection is named "${name}"`;
      error(['connection'], fault);
      return undefined;
    },
    workflow(name, input) {
      const callee = resolveCallee(compilation, name, [...base, 'workflow']);
      if (!callee) return undefined;
      checkArguments(compilation, callee, input, [...base, 'input']);
      held.push(callee);
      return callee;
    },
  };
}

function compileRepeat({ id, repeat }: CommonStep, at: Path, scope: CompileScope): Repeat | undefined {
  if (!repeat) return undefined;
  const own = id === undefined ? scope : { ...scope, stepIds: new Set([...scope.stepIds, id]) };
  return {
    until: conditionIn(own, repeat.until, [...at, 'repeat', 'until']),
    percent: repeat.percent === undefined ? undefined : templateIn(own, repeat.percent, [...at, 'repeat', 'percent']),
    everyMs: toMs(repeat.every ?? '1s'),
    timeoutMs: toMs(repeat.timeout ?? '10m'),
  };
}

function retryRule({ retry }: CommonStep, sendsRequest: boolean): Step['retry'] {
  if (typeof retry === 'object') return { attempts: retry.attempts, delayMs: toMs(retry.delay ?? RETRY_DELAY) };
  const usual = sendsRequest ? REQUEST_ATTEMPTS : 1;
  return { attempts: retry === undefined ? usual : retry + 1, delayMs: toMs(RETRY_DELAY) };
}

function parseStep(
  source: Record<string, unknown>,
  at: Path,
  { compilation }: CompileScope,
): { name: string; kind: StepKind; config: unknown; common: CommonStep } | undefined {
  const { problems } = compilation;
  const [found, second] = Object.entries(STEP_KINDS).filter(([name]) => Object.hasOwn(source, name));
  if (found && second) {
    problems.push(
      errorAt([...at, second[0]], `A step does one thing, and this has both "${found[0]}" and "${second[0]}"`),
    );
    return undefined;
  }
  const common = parseWith(
    commonStepSchema,
    Object.fromEntries(Object.entries(source).filter(([key]) => key !== found?.[0])),
  );
  addProblems(compilation, at, common.problems);
  if (!found) {
    problems.push(errorAt(at, `A step needs one of these keys: ${listOf(Object.keys(STEP_KINDS))}`));
    return undefined;
  }
  const [name, kind] = found;
  const config = parseWith(kind.schema, source[name]);
  addProblems(compilation, [...at, name], config.problems);
  return common.value && config.problems.length === 0
    ? { name, kind, config: config.value, common: common.value }
    : undefined;
}

/** Gives nothing for a step whose shape is wrong. Its place among its neighbours is the block's business. */
export function compileStep(
  source: Record<string, unknown>,
  at: Path,
  scope: CompileScope,
  compileBlock: CompileBlock,
): Omit<Step, 'after'> | undefined {
  const parsed = parseStep(source, at, scope);
  if (!parsed) return undefined;
  const { name, kind, config, common } = parsed;
  const held: Traits[] = [];
  const action = kind.compile(config, createStepCompiler(scope, [...at, name], common, held, compileBlock));
  const repeat = compileRepeat(common, at, scope);
  common.after?.forEach((id, index) => readStep(scope, id, [...at, 'after', index]));

  const inner = combineTraits(held);
  const writesItself = inner.writes.length === 0 && (common.effect ?? action.request?.effect) === 'write';
  const waits = action.waitsFor !== undefined || repeat !== undefined;
  const summary = [common.title, action.request?.summary].filter(Boolean).join(': ') || (common.id ?? name);
  if (common.effect === 'read' && inner.writes.length > 0) {
    const message = `This step holds a write, so it cannot be a read. Set "effect" on the request itself`;
    scope.compilation.problems.push(errorAt([...at, 'effect'], message));
  }
  // Only a request is journalled and sent once. Those inside would still be tried again, as reads are.
  if (writesItself && held.length > 0) {
    const message = `This step holds no write. Set "effect: write" on the request itself`;
    scope.compilation.problems.push(errorAt([...at, 'effect'], message));
  }
  const traits = combineTraits([
    {
      writes: writesItself ? [summary] : [],
      long: action.long === true || waits || writesItself,
      waits,
      needsPerson: action.waitsFor === 'person',
    },
    inner,
  ]);
  return {
    ...traits,
    id: common.id ?? `#${Number(at.at(-1)) + 1}`,
    kind: name,
    at,
    title: common.title,
    action,
    effect: traits.writes.length > 0 ? 'write' : 'read',
    writesItself,
    when: common.when === undefined ? undefined : conditionIn(scope, common.when, [...at, 'when']),
    timeoutMs: common.timeout === undefined ? undefined : toMs(common.timeout),
    retry: retryRule(common, action.request !== undefined),
    continueOnError: common.onError === 'continue',
    sensitive: common.sensitive === true,
    repeat,
  };
}
