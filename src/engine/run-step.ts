import { isObject, type Value } from '../core/json.ts';
import type { Step } from '../steps/program.ts';
import { ActiveStep } from './active-step.ts';
import { failureOf, passedOverValue } from './failure.ts';
import type { Frame } from './frame.ts';
import { Failed, Suspended } from './interruptions.ts';
import type { Failure, StepRecord } from './journal.ts';
import { perform } from './perform.ts';

const newRecord = (frame: Frame, step: Step, key: string): StepRecord => ({
  key,
  workflow: frame.program.name,
  at: step.at,
  id: step.id,
  kind: step.kind,
  title: step.title,
  effect: step.effect,
  sensitive: step.sensitive || frame.holder?.record.sensitive,
  status: 'running',
  attempts: 1,
  startedAt: Date.now(),
});

function end(record: StepRecord, status: StepRecord['status'], output?: Value): Value | undefined {
  record.status = status;
  record.output = output;
  record.endedAt = Date.now();
  return output;
}

function reopen(record: StepRecord): void {
  // The time that a person takes to consent does not count towards the step's time limits.
  const waitedMs = record.consentAskedAt === undefined ? 0 : Date.now() - record.consentAskedAt;
  record.startedAt += waitedMs;
  if (record.nextRoundAt !== undefined) record.nextRoundAt += waitedMs;
  Object.assign(record, { status: 'running', error: undefined, endedAt: undefined, consentAskedAt: undefined });
}

function failureAt({ frame, step, record }: ActiveStep, error: unknown): Failure {
  const failure = failureOf(error, record.key, frame.stretch.host);
  if (error instanceof Failed) return failure;
  // For a read, whether the request arrived does not matter. For a write, only the journal knows about every attempt.
  if (record.inDoubt) return { ...failure, outcome: 'unknown' };
  if (!step.action.request) return { ...failure, outcome: undefined };
  return failure.outcome === 'unknown' ? { ...failure, outcome: 'failed' } : failure;
}

function settleFailure(active: ActiveStep, error: unknown): Value | undefined {
  const { frame, step, record } = active;
  if (error instanceof Suspended) {
    record.status = 'waiting';
    if (error.inquiries.some(({ kind }) => kind === 'confirm')) record.consentAskedAt = Date.now();
    throw error;
  }
  // Being stopped from outside is no failure of the step's. What a write that was under way came to still is.
  const stopped = frame.signal.aborted && (!step.writesItself || error === frame.signal.reason);
  if (stopped) throw frame.signal.reason;

  record.error = failureAt(active, error);
  const status = record.inDoubt ? 'unknown' : 'failed';
  if (!step.continueOnError) {
    end(record, status);
    throw new Failed(record.error);
  }
  record.passedOver = true;
  return end(record, status, passedOverValue(record.error));
}

/** Runs one step, or gives what it gave when the journal shows that it has ended. */
export async function runStep(frame: Frame, step: Step): Promise<Value | undefined> {
  const { journal } = frame.stretch.host;
  const key = frame.prefix + step.id;
  const earlier = journal.find(key);
  if (earlier?.status === 'succeeded' || earlier?.status === 'skipped' || earlier?.passedOver) return earlier.output;
  if (earlier?.error && step.writesItself && earlier.error.outcome !== 'not_sent') throw new Failed(earlier.error);
  frame.signal.throwIfAborted();

  const record = earlier ?? newRecord(frame, step, key);
  const active = new ActiveStep(frame, step, record);
  try {
    const undecided = record.input === undefined && record.rounds === undefined;
    if (step.when && undecided && !(await step.when(frame.scope, { signal: frame.signal })))
      return end(record, 'skipped');
    if (earlier) reopen(record);
    journal.note(record);
    if (step.title !== undefined || step.long) active.progress();
    const output = await perform(active);
    if (!step.action.request) journal.admit(output);
    const isCut = step.action.request && isObject(output) && output.truncated === true;
    if (isCut && !frame.program.heedsTruncation.has(step.id)) record.truncated = true;
    return end(record, 'succeeded', output);
  } catch (error) {
    return settleFailure(active, error);
  } finally {
    if (record.status !== 'running') journal.note(record);
  }
}
