import type { Logger } from 'pino';
import type { Connections } from '../connections/connections.ts';
import type { Caller } from '../core/caller.ts';
import { type Ending, execute, type Result } from '../engine/execute.ts';
import type { Host } from '../engine/frame.ts';
import type { StepRecord } from '../engine/journal.ts';
import type { Span } from '../engine/span.ts';
import type { Confirm } from '../steps/program.ts';
import type { Answer } from '../steps/step-kind.ts';
import type { Workflow } from '../workflow/workflow.ts';
import { conclude } from './conclusion.ts';
import { timeOf } from './ids.ts';
import { type Plan, programOf } from './plan.ts';
import { RunJournal } from './run-journal.ts';
import type { Closing } from './run-row.ts';
import type { Progress } from './run.ts';
import type { Dependencies } from './services.ts';
import { outcomeOf, startStretch } from './spans.ts';
import { giveBack, takeController } from './spare-controllers.ts';

/** `handover`: this process is stopping. `lost`: the run has changed hands, or the database is out of reach. */
export type StopReason = 'cancelled' | 'handover' | 'lost';

/** By the key of the question. One that was open when the run was taken is listed without an answer. */
export type Answers = ReadonlyMap<string, Answer | undefined>;

/** While the whole percent stands still, progress is passed on no more often than this. */
const PROGRESS_EVERY_MS = 250;

/** One run in this process's hands, in either lane. */
export class Execution implements Host {
  readonly id: string;
  readonly startedAt: number;
  readonly caller: Caller;
  readonly confirm: Confirm;
  readonly connections: Connections;
  readonly journal: RunJournal;
  readonly signal: AbortSignal;
  readonly plan: Plan;
  readonly workflow: Workflow;
  readonly span: Span | undefined;
  latestProgress: Progress | undefined;
  onProgress: ((progress: Progress) => void) | undefined;
  stopReason: StopReason | undefined;

  /** Until the run has ended. */
  #controller: AbortController | undefined;
  readonly #answers: Answers | undefined;
  readonly #log: Logger;
  #reportedAt = 0;
  #progressTimer: NodeJS.Timeout | undefined;

  constructor(
    { connections, log, tracer }: Dependencies,
    plan: Plan,
    workflow: Workflow,
    earlier?: { records: readonly StepRecord[]; answers: Answers; progress: Progress | undefined },
  ) {
    this.id = plan.opening.id;
    this.startedAt = timeOf(this.id);
    this.caller = plan.caller;
    this.confirm = plan.opening.via === 'test' && workflow.confirm === 'none' ? 'caller' : workflow.confirm;
    this.connections = connections;
    this.journal = new RunJournal(earlier?.records);
    this.#controller = takeController();
    this.signal = this.#controller.signal;
    this.plan = plan;
    this.workflow = workflow;
    this.span = tracer && startStretch(tracer, plan);
    this.latestProgress = earlier?.progress;
    this.#answers = earlier?.answers;
    this.#log = log;
  }

  async run(): Promise<Result> {
    const { input, focus } = this.plan;
    const given = focus && { ...focus.locals, steps: { ...focus.steps } };
    const result = await execute(programOf(this.workflow, focus), input, this, given);
    clearTimeout(this.#progressTimer);
    this.span?.end(outcomeOf(result.status));
    // Reads that ran beside a failed step are of no more use.
    if (result.status !== 'succeeded') this.#controller?.abort('ended');
    else if (this.#controller) giveBack(this.#controller);
    this.#controller = undefined;
    return result;
  }

  stop(reason: StopReason): void {
    if (this.stopReason !== 'lost' && (this.stopReason !== 'cancelled' || reason === 'lost')) this.stopReason = reason;
    this.#controller?.abort(new Error(`The run was stopped: ${reason}`));
  }

  conclude(ending: Ending): Closing {
    return conclude(this.plan, this.journal.records, ending);
  }

  answerTo(key: string): Answer | undefined {
    return this.#answers?.get(key);
  }

  /** The keys of the questions that were open when this stretch began. */
  get openQuestions(): string[] {
    return [...(this.#answers ?? [])].filter(([, answer]) => !answer).map(([key]) => key);
  }

  progress(percent: number, message: string): void {
    const before = this.latestProgress?.percent ?? -1;
    this.latestProgress = { percent: Math.max(before, percent), message };
    if (!this.onProgress) return;
    const dueInMs = Math.floor(percent) > Math.floor(before) ? 0 : this.#reportedAt + PROGRESS_EVERY_MS - Date.now();
    if (dueInMs <= 0) this.#report();
    else this.#progressTimer ??= setTimeout(() => this.#report(), dueInMs);
  }

  fault(error: unknown): void {
    this.#log.error({ err: error, run: this.id }, 'A step met an internal fault');
  }

  #report(): void {
    clearTimeout(this.#progressTimer);
    this.#progressTimer = undefined;
    this.#reportedAt = Date.now();
    if (this.latestProgress) this.onProgress?.(this.latestProgress);
  }
}
