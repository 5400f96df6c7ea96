import type { z } from 'zod';
import type { RequestContext } from '../connections/connection-kind.ts';
import type { ConnectionDefinition, Connections } from '../connections/connections.ts';
import type { Json, JsonObject, Value } from '../core/json.ts';
import type { Path } from '../core/problem.ts';
import type { MaybePromise, Omission, Reference, Scope, Template, TemplateOptions } from '../expression/types.ts';
import type { Block, Condition, Program } from './program.ts';

export type Effect = 'read' | 'write';

/** One kind of step. The file check, the REST API, the editor's form and the docs all follow from `schema`. */
export interface StepKind<Schema extends z.ZodType = z.ZodType> {
  readonly schema: Schema;
  compile(config: z.infer<Schema>, compiler: StepCompiler): Action;
}

/** What a kind of step compiles itself with. Paths start inside the step's own config. */
export interface StepCompiler {
  /** The step's effect, if its author set one. */
  readonly effect: Effect | undefined;
  /** `locals` are variables that this template alone can see, such as `response`. */
  template(source: unknown, at: Path, options?: TemplateOptions & { locals?: readonly string[] }): Template;
  code(source: string, at: Path): Template;
  /** A template that must give `true` or `false`. */
  condition(source: boolean | string, at: Path): Condition;
  /** A JSON Schema for values that a person will give, held to the same rules as a workflow's `input`. */
  valueSchema(source: unknown, at: Path): JsonObject;
  /** Compiles the nested `steps` and `output` that stand at `at`. */
  block(source: { steps?: readonly unknown[]; output?: unknown }, at: Path, locals?: readonly string[]): Block;
  /** Reports a missing connection or one of another kind, and then gives nothing. */
  connection<Kind extends ConnectionDefinition['kind']>(
    name: string,
    kind: Kind,
  ): Extract<ConnectionDefinition, { kind: Kind }> | undefined;
  /** Reports a missing workflow, or arguments that it does not take, and gives nothing for the former. */
  workflow(name: string, input: unknown): Program | undefined;
  error(at: Path, message: string): void;
}

/**
 * A compiled step. It runs in two phases, so that what a person is shown, what is journalled and what is sent again
 * after a crash are the same thing: `prepare` evaluates the templates once, and `run` acts on that value alone.
 */
export interface Action<Input = unknown> {
  /** Gives JSON-like data without secrets. The run's page shows it as the step's input. */
  prepare(scope: Scope, context: StepContext): MaybePromise<Input>;
  run(input: Input, context: StepContext): MaybePromise<Value | undefined>;
  /** Present when the step reaches another system: the engine then adds consent, the journal and retries. */
  readonly request?: RequestTraits<Input>;
  /** Nothing before it is still running when it starts, and nothing after it starts early. */
  readonly keepsPlace?: boolean;
  /** It can take long, so its workflow runs as a job. */
  readonly long?: boolean;
  readonly waitsFor?: 'time' | 'person';
  /** The `leastStepCount` of what it holds or calls, as often as it is sure to run that. */
  readonly leastStepCount?: number;
  /** For a loop: what it runs for each item, and what its list is made from. */
  readonly loop?: { readonly block: Block; readonly references: readonly Reference[] };
}

export interface RequestTraits<Input> {
  /** What the request does unless the step's `effect` says otherwise. */
  readonly effect: Effect;
  /** One line in plain words, before any value is known: `POST /customers/…/notes on crm`. */
  readonly summary: string;
  /** The same line with this run's values. */
  describe(input: Input): string;
  /** Whether the other system will recognise this request if it comes a second time. */
  isIdempotent?(input: Input): boolean;
}

export interface Question {
  readonly kind: 'confirm' | 'approve' | 'ask';
  readonly by: 'caller' | 'approver';
  readonly message: string;
  /** For `ask`: the JSON Schema of the answer. */
  readonly schema?: JsonObject;
}

export interface Answer {
  readonly by: { readonly id: string; readonly name: string; readonly email?: string };
  readonly reason?: string;
  readonly value?: Json;
}

export interface StepContext extends RequestContext {
  readonly scope: Scope;
  readonly connections: Connections;
  /** The step's effect, after its author's `effect`. */
  readonly effect: Effect;
  /** Applies the step's retry rule to one of its several requests, such as one page, in place of the whole step. */
  retrying<T>(request: () => Promise<T>): Promise<T>;
  /** `fraction` is how much of this step is done, from 0 to 1. */
  progress(fraction: number | undefined, message?: string): void;
  /** Puts a field that the step's value lacks into the run's report. */
  noteOmission(omission: Omission): void;
  /** `branch` tells the runs of one block apart in the journal: a case's or an item's index. */
  runBlock(block: Block, branch: number, locals?: Scope): Promise<Value | undefined>;
  runLoop(block: Block, items: readonly Value[], options: { as: string; concurrency: number }): Promise<Value[]>;
  runProgram(program: Program, input: unknown): Promise<Value | undefined>;
  /** A long sleep gives the worker back, and the step is run again from its prepared input when the time comes. */
  sleepUntil(time: number): Promise<void>;
  /** Gives the worker back until a person has answered. A refusal or an expiry ends the run. */
  ask(question: Question): Promise<Answer>;
}

export const defineStep = <Schema extends z.ZodType>(kind: StepKind<Schema>): StepKind<Schema> => kind;

/** Lets `run` and `request` infer their input from what `prepare` gives. */
export const action = <Input>(compiled: Action<Input>): Action => compiled as Action;

/** The action of a step whose value is that of one template. */
export const rendering = (template: Template): Action =>
  action({
    prepare: () => undefined,
    run: (_, context) =>
      template.render(context.scope, {
        signal: context.signal,
        onOmission: (omission) => context.noteOmission(omission),
      }),
  });
