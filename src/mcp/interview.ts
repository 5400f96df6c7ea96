import type { WaitOptions } from '../runs/call.ts';
import { asksTheSame, type Run } from '../runs/run.ts';
import { type Answered, type Question, readReply } from './question.ts';
import type { Dialogs } from './session-question.ts';

const MAX_INVALID_ANSWERS = 3;

/** What the request that attends the run lends to an interview. */
export interface Attendance {
  /** Aborted when the request is interrupted. */
  readonly signal: AbortSignal | undefined;
  questionsOf(run: Run): Question[];
  wait(options?: WaitOptions): Promise<Run>;
  /** Passes replies on, and gives the run when it has ended or needs a person again. */
  take(run: Run, replies: readonly Answered[]): Promise<Run>;
}

/** Keeps a run's open questions before a 2025 client, until none is left for it or nothing happens within the wait. */
export async function interview(waitingRun: Run, dialogs: Dialogs, attendance: Attendance): Promise<Run> {
  const { signal, questionsOf, wait, take } = attendance;
  /** By approval. A question that was dismissed is not asked again. */
  const triesLeft = new Map<string, number>();
  const triesOf = ({ approval }: Question): number => triesLeft.get(approval.id) ?? MAX_INVALID_ANSWERS;

  let run = waitingRun;
  while (!signal?.aborted) {
    const questions = questionsOf(run).filter((question) => triesOf(question) > 0);
    dialogs.show(new Map(questions.map(({ approval, request }) => [approval.id, request])));
    if (questions.length === 0) break;

    const shown = run;
    const outcome = await dialogs.next({ signal, watch: (stop) => wait({ changeFrom: shown, signal: stop }) });
    if ('answers' in outcome) {
      const replies = questions
        .filter(({ approval }) => outcome.answers.has(approval.id))
        .map((question) => ({ question, reply: readReply(question, outcome.answers.get(question.approval.id)) }));
      for (const { question, reply } of replies) {
        triesLeft.set(question.approval.id, typeof reply === 'string' ? 0 : triesOf(question) - 1);
      }
      run = await take(run, replies);
    } else if (asksTheSame(outcome.watched, shown)) {
      return outcome.watched;
    } else if (outcome.watched.status === 'running') {
      // The last question was answered elsewhere, such as on its page.
      dialogs.show(new Map());
      run = await wait();
    } else {
      run = outcome.watched;
    }
  }
  return run;
}
