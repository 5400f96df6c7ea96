import type { Connections } from '../connections/connections.ts';
import type { Caller } from '../core/caller.ts';
import { StepError } from '../core/errors.ts';
import type { Value, ValueObject } from '../core/json.ts';
import type { MaybePromise, Omission, Scope } from '../expression/types.ts';
import type { Block, Program, Step } from '../steps/program.ts';
import type { Answer, Effect, Question, StepContext } from '../steps/step-kind.ts';
import type { Frame, Place, Share } from './frame.ts';
import type { StepRecord } from './journal.ts';
import { runLoop } from './loop.ts';
import { noteOmission } from './omissions.ts';
import { inquire, writesAfter } from './questions.ts';
import { isTransient, withRetries } from './retry.ts';
import { sleepUntil } from './sleep.ts';
import type { Span } from './span.ts';
import { checkStepCount, stepCountOf } from './step-limit.ts';

const SILENT: Share = { from: 0, width: 0 };

/** A step under way: what its kind sees of the engine. */
export class ActiveStep implements StepContext, Place {
  readonly frame: Frame;
  readonly step: Step;
  readonly record: StepRecord;
  signal: AbortSignal;
  deadline: number;
  items?: readonly Value[];
  waitSignal: AbortSignal | undefined;
  beforeSending: (() => Promise<void>) | undefined;
  #span: Span | undefined;

  constructor(frame: Frame, step: Step, record: StepRecord) {
    this.frame = frame;
    this.step = step;
    this.record = record;
    this.signal = frame.signal;
    this.deadline = frame.deadline;
    this.#span = frame.stretch.host.span;
  }

  get scope(): Scope {
    return this.frame.scope;
  }

  get caller(): Caller {
    return this.frame.stretch.host.caller;
  }

  get connections(): Connections {
    return this.frame.stretch.host.connections;
  }

  get effect(): Effect {
    return this.step.effect;
  }

  get timeoutMs(): number | undefined {
    return this.step.timeoutMs === undefined ? undefined : Math.max(1, this.deadline - Date.now());
  }

  get traceparent(): string | undefined {
    return this.#span?.traceparent;
  }

  private get share(): Share {
    const { block, share } = this.frame;
    if (share.width === 0) return SILENT;
    const width = share.width / block.steps.length;
    return { from: share.from + width * block.steps.indexOf(this.step), width };
  }

  /** Each round has its own keys. So has each attempt, unless the steps inside may have written. */
  private get prefix(): string {
    const { key, rounds = 0, attempts } = this.record;
    const round = this.step.repeat ? `@${rounds + 1}` : '';
    const attempt = attempts > 1 && this.effect === 'read' ? `~${attempts}` : '';
    return `${key}${round}${attempt}/`;
  }

  private enter(
    program: Program,
    block: Block,
    scope: Scope,
    prefix: string,
    share: Share,
  ): Promise<Value | undefined> {
    const { stretch } = this.frame;
    const { signal, deadline } = this;
    return stretch.runBlock({ stretch, program, block, scope, prefix, signal, deadline, share, holder: this });
  }

  private async inSpan<T>(parent: Span, request: () => MaybePromise<T>): Promise<T> {
    const { kind, id } = this.step;
    const { workflow, key, attempts } = this.record;
    const span = parent.child(`${kind} ${id}`, 'CLIENT', {
      'toolspan.workflow': workflow,
      'toolspan.step': key,
      'toolspan.effect': this.effect,
      'toolspan.attempt': attempts,
    });
    this.#span = span;
    try {
      const value = await request();
      span.end({});
      return value;
    } catch (error) {
      const { outcome = 'internal', status } = error instanceof StepError ? error : {};
      span.end({ 'error.type': outcome, 'toolspan.upstream.status': status });
      throw error;
    } finally {
      this.#span = parent;
    }
  }

  private traced<T>(request: () => MaybePromise<T>): MaybePromise<T> {
    return this.#span ? this.inSpan(this.#span, request) : request();
  }

  /** One attempt at the step's request to another system. */
  send(): MaybePromise<Value | undefined> {
    return this.traced(() => this.step.action.run(this.record.input, this));
  }

  retrying<T>(request: () => Promise<T>): Promise<T> {
    // Only a whole step can be idempotent, so a part of a write that may have taken effect is not sent again.
    const mayRetry = (error: unknown): boolean =>
      isTransient(error) && (this.effect === 'read' || error.outcome !== 'unknown');
    return withRetries(this, () => this.traced(request), mayRetry);
  }

  progress(fraction = 0, message?: string): void {
    const { from, width } = this.share;
    if (width === 0) return;
    const text = [this.step.title, message].filter(Boolean).join(': ') || `Step ${this.step.id}`;
    this.frame.stretch.host.progress(from + width * Math.min(1, Math.max(0, fraction)), text);
  }

  noteOmission(omission: Omission): void {
    noteOmission(this.record, this.step.kind, omission);
  }

  runBlock(block: Block, branch: number, locals?: Scope): Promise<Value | undefined> {
    const scope = { ...this.scope, ...locals, steps: { ...(this.scope.steps as ValueObject) } };
    const share = this.items ? SILENT : this.share;
    return this.enter(this.frame.program, block, scope, `${this.prefix}${branch}/`, share);
  }

  runLoop(block: Block, items: readonly Value[], options: { as: string; concurrency: number }): Promise<Value[]> {
    const { stretch } = this.frame;
    checkStepCount(stretch.stepCount + items.length * stepCountOf(block));
    this.items = items;
    const [first] = block.steps;
    return runLoop({
      place: this,
      items,
      concurrency: options.concurrency,
      keyOf: (index) => `${this.prefix}${index}`,
      mayPutOff: (index) => first !== undefined && !stretch.host.journal.find(`${this.prefix}${index}/${first.id}`),
      runItem: (index) => this.runBlock(block, index, { [options.as]: items[index], index }),
      progress: (done) => this.progress(done / items.length, `${done} of ${items.length}`),
    });
  }

  runProgram(program: Program, input: unknown): Promise<Value | undefined> {
    const concealed = program.sensitiveValues(input);
    if (concealed.length > 0) this.record.concealed = concealed;
    const checked = program.checkInput(input);
    if (!checked.ok) throw new StepError(`${program.name} was called wrongly: ${checked.message}`);
    const scope = { input: checked.value, steps: {}, caller: this.scope.caller, run: this.scope.run };
    return this.enter(program, program, scope, this.prefix, this.share);
  }

  sleepUntil(time: number): Promise<void> {
    return sleepUntil(time, this);
  }

  async ask(question: Question): Promise<Answer> {
    const deadline = this.deadline === Infinity ? undefined : this.deadline;
    const key = this.prefix.slice(0, -1);
    return inquire(this.frame.stretch.host, { ...question, key, deadline, writes: writesAfter(this) });
  }
}
