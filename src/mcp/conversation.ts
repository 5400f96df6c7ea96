import type { WaitOptions } from '../runs/call.ts';
import { isFinal, type Run } from '../runs/run.ts';
import type { Workflow } from '../workflow/workflow.ts';
import { isModern } from './client.ts';
import type { Exchange } from './exchange.ts';
import { type Attendance, interview } from './interview.ts';
import { type ProgressReporter, reportProgress } from './progress.ts';
import { invalidParams, type RpcResult } from './protocol.ts';
import {
  type Answered,
  decide,
  inputRequestsOf,
  type Problems,
  type Question,
  questionsOf,
  repliesTo,
  stateBinding,
} from './question.ts';
import { openDialogs } from './session-question.ts';

/** However little is left of a call's wait, a person gets this long to answer, and the run as long to go on. */
const LEAST_WAIT_MS = 5000;

/** A run to start, or one that an earlier call started. */
export type Subject =
  | { readonly workflow: Workflow; readonly input: unknown; readonly via?: 'test' }
  | { readonly runId: string };

export interface Terms {
  /** Turns the run, ended or not, into the method's result. */
  present(run: Run): RpcResult | Promise<RpcResult>;
  /** Shortens the wait, before or after the caller has answered a question. */
  waitMs?(hasAnswered: boolean): number | undefined;
}

interface RequestState {
  readonly runId: string;
  /** The questions that were shown. An answer to any other is not taken. */
  readonly approvalIds: readonly string[];
}

const isLong = (workflow: Workflow): boolean => workflow.long || workflow.needsPerson || workflow.writes.length > 0;

/** One request's attendance on one run: it waits, reports progress, asks the run's questions and passes on a cancel. */
class Conversation {
  readonly #exchange: Exchange;
  readonly #subject: Subject;
  readonly #terms: Terms;
  readonly #deadline: number;
  readonly #progress: ProgressReporter | undefined;
  /** Ends the waiting. A short read is simply awaited, and saves the cost of one. */
  readonly #waiting: AbortController | undefined;
  /** The run that this request stands for, and whose fate it therefore shares. */
  #ownRunId: string | undefined;
  #hasAnswered = false;
  #wasDismissed = false;
  #problems: Problems | undefined;

  constructor(exchange: Exchange, subject: Subject, terms: Terms) {
    this.#exchange = exchange;
    this.#subject = subject;
    this.#terms = terms;
    this.#deadline = Date.now() + exchange.services.settings.callWaitMs;
    const mayTakeLong = !('workflow' in subject) || isLong(subject.workflow);
    this.#progress = reportProgress(exchange, !('workflow' in subject) || subject.workflow.long);
    this.#waiting = mayTakeLong ? new AbortController() : undefined;
    exchange.onInterrupt = () => this.#stopIfInterrupted();
  }

  async hold(): Promise<RpcResult> {
    const { client, params } = this.#exchange;
    try {
      const isRetry = isModern(client) && params.requestState !== undefined;
      let run = await (isRetry ? this.#resume(params.requestState) : this.#begin());
      if (run.approval && !isRetry && params.inputResponses) run = await this.#takeEarlyAnswers(run);
      if (run.approval && !isModern(client)) run = await this.#askInSession(run);
      const inputRequired = run.approval && isModern(client) && !this.#wasDismissed && this.#inputRequired(run);
      return inputRequired || (await this.#terms.present(run));
    } finally {
      this.#progress?.stop();
    }
  }

  #begin(): Promise<Run> {
    const { services, caller, offering } = this.#exchange;
    if (!('workflow' in this.#subject)) return this.#wait(this.#subject.runId);
    const { workflow, input, via = 'mcp' } = this.#subject;
    return services.runs.call(
      { workflow, input, caller, via, server: offering.name },
      {
        waitMs: this.#terms.waitMs?.(false),
        signal: this.#waiting?.signal,
        onProgress: this.#progress?.report,
        onStart: (id) => this.#adopt(id),
      },
    );
  }

  #wait(id: string, options?: WaitOptions): Promise<Run> {
    const { services, caller } = this.#exchange;
    const leftMs = Math.max(this.#deadline - Date.now(), Math.min(services.settings.callWaitMs, LEAST_WAIT_MS));
    return services.runs.wait(id, caller, {
      waitMs: Math.min(leftMs, this.#terms.waitMs?.(this.#hasAnswered) ?? leftMs),
      signal: this.#waiting?.signal,
      onProgress: this.#progress?.report,
      ...options,
    });
  }

  #adopt(runId: string): void {
    if ('workflow' in this.#subject) this.#ownRunId = runId;
    this.#stopIfInterrupted();
  }

  /** A 2026 client has no way to cancel but to disconnect. A 2025 client that disconnects may only have lost its line. */
  #stopIfInterrupted(): void {
    const { interruption, services, caller, client } = this.#exchange;
    if (!interruption) return;
    this.#waiting?.abort();
    const cancels = interruption === 'cancelled' || (interruption === 'disconnected' && isModern(client));
    if (!cancels || !this.#ownRunId) return;
    services.runs
      .cancel(this.#ownRunId, caller, { unlessWritten: interruption === 'disconnected' })
      .catch((error: unknown) => services.log.warn({ err: error }, 'A run that its client gave up was not cancelled'));
  }

  #questionsOf(run: Run): Question[] {
    return questionsOf(run, this.#exchange, this.#problems);
  }

  async #take(run: Run, replies: readonly Answered[]): Promise<Run> {
    const problems = await decide(this.#exchange, replies);
    this.#problems = new Map([...(this.#problems ?? []), ...problems]);
    this.#wasDismissed = replies.some(({ reply }) => reply === 'dismissed');
    if (replies.every(({ question, reply }) => typeof reply === 'string' || problems.has(question.approval.id)))
      return run;
    this.#hasAnswered = true;
    return this.#wait(run.id);
  }

  // 2026: the request ends with the questions, and the client sends the request again with any of the answers.

  #inputRequired(run: Run): RpcResult | undefined {
    const questions = this.#questionsOf(run);
    if (questions.length === 0) return undefined;
    const state: RequestState = { runId: run.id, approvalIds: questions.map(({ approval }) => approval.id) };
    return {
      resultType: 'input_required',
      inputRequests: inputRequestsOf(questions),
      requestState: this.#exchange.services.signer.sign(state, stateBinding(this.#exchange)),
    };
  }

  async #resume(token: unknown): Promise<Run> {
    const { services, params } = this.#exchange;
    const state =
      typeof token === 'string' ? services.signer.open<RequestState>(token, stateBinding(this.#exchange)) : undefined;
    if (!state) throw invalidParams('This requestState was not given out for this request and caller.');
    const run = await this.#wait(state.runId, { waitMs: 0 });
    this.#adopt(run.id);
    const shownIds = new Set(state.approvalIds);
    const shown = this.#questionsOf(run).filter(({ approval }) => shownIds.has(approval.id));
    if (shown.length > 0) return this.#take(run, repliesTo(shown, params.inputResponses));
    return isFinal(run.status) ? run : this.#wait(run.id);
  }

  /** A missing value may be given before it is asked for, as an argument could. Consent may not. */
  #takeEarlyAnswers(run: Run): Promise<Run> {
    const asks = this.#questionsOf(run).filter(({ approval }) => approval.kind === 'ask');
    return this.#take(run, repliesTo(asks, this.#exchange.params.inputResponses));
  }

  // 2025: the questions go down the request's stream, and each answer comes in another POST, to any process.

  async #askInSession(run: Run): Promise<Run> {
    const { client, channel, interruption } = this.#exchange;
    if (!client.session || !channel.canStream || interruption) return run;
    const dialogs = openDialogs(this.#exchange, client.session);
    const attendance: Attendance = {
      signal: this.#waiting?.signal,
      questionsOf: (latest) => this.#questionsOf(latest),
      wait: (options) => this.#wait(run.id, options),
      take: (latest, replies) => this.#take(latest, replies),
    };
    return interview(run, dialogs, attendance).finally(dialogs.close);
  }
}

/** Attends a run for as long as one request may, and gives that request's result. */
export const attend = (exchange: Exchange, subject: Subject, terms: Terms): Promise<RpcResult> =>
  new Conversation(exchange, subject, terms).hold();
