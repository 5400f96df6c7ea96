import { StepError } from '../core/errors.ts';
import type { Value, ValueObject } from '../core/json.ts';
import type { Repeat } from '../steps/program.ts';
import type { ActiveStep } from './active-step.ts';
import { Failed, Suspended } from './interruptions.ts';
import { consentToWrite } from './questions.ts';
import { sendRead, sendWrite } from './request.ts';
import { withRetries } from './retry.ts';
import { withTimeLimit } from './time-limit.ts';

type Result = Promise<Value | undefined>;

const isFailure = (error: unknown): boolean => error instanceof Failed || error instanceof StepError;

/** The steps inside may wait in every attempt, so the count has to outlast a stretch. */
async function runAttempts(active: ActiveStep): Result {
  const { step, record } = active;
  const { retriesUsed = 0, attempts } = record;
  record.retriesUsed = undefined;
  try {
    return await withRetries(active, () => step.action.run(record.input, active), isFailure, retriesUsed);
  } catch (error) {
    if (error instanceof Suspended) record.retriesUsed = retriesUsed + record.attempts - attempts;
    throw error;
  }
}

async function prepareAndRun(active: ActiveStep): Result {
  const { frame, step, record } = active;
  const { action } = step;
  const { host } = frame.stretch;
  if (record.input === undefined) {
    const input = action.prepare(frame.scope, active);
    const prepared = (input instanceof Promise ? await input : input) as Value | undefined;
    host.journal.admit(prepared);
    record.input = prepared;
    host.journal.note(record);
  }
  if (host.standIn && (action.request || action.waitsFor)) return host.standIn(step, record);
  if (action.request) return step.writesItself ? sendWrite(active, action.request) : sendRead(active);
  if (step.writesItself) consentToWrite(active, step.title ?? step.id);
  return step.retry.attempts === 1 ? action.run(record.input, active) : runAttempts(active);
}

function runRound(active: ActiveStep): Result {
  const { step, record } = active;
  if (step.timeoutMs === undefined) return prepareAndRun(active);
  const since = record.nextRoundAt ?? record.startedAt;
  const limit = { since, limitMs: step.timeoutMs, message: 'The step did not end within' };
  return withTimeLimit(active, limit, () => prepareAndRun(active));
}

async function isDone(active: ActiveStep, repeat: Repeat): Promise<boolean> {
  const { frame, step, record, signal } = active;
  const scope = { ...frame.scope, steps: { ...(frame.scope.steps as ValueObject), [step.id]: record.output as Value } };
  if (await repeat.until(scope, { signal })) return true;
  const percent = Number(await repeat.percent?.render(scope, { signal }));
  active.progress(Number.isFinite(percent) ? percent / 100 : undefined);
  return false;
}

async function runRounds(active: ActiveStep, repeat: Repeat): Result {
  const { frame, record } = active;
  // A round is closed in the journal before its condition is tried, so resuming tries the condition, not the round.
  while (record.rounds === undefined || record.input !== undefined || !(await isDone(active, repeat))) {
    await active.sleepUntil(record.nextRoundAt ?? 0);
    active.signal.throwIfAborted();
    // A round's time limit counts from when it begins, however late the run was woken for it.
    if (record.rounds && record.input === undefined) record.nextRoundAt = Date.now();
    record.output = await runRound(active);
    record.input = undefined;
    record.rounds = (record.rounds ?? 0) + 1;
    record.nextRoundAt = Date.now() + repeat.everyMs;
    frame.stretch.host.journal.note(record);
  }
  return record.output;
}

/** Does what a step does, under its `timeout`, `retry` and `repeat`. */
export function perform(active: ActiveStep): Result {
  const { repeat } = active.step;
  if (!repeat) return runRound(active);
  const limit = {
    since: active.record.startedAt,
    limitMs: repeat.timeoutMs,
    message: 'The condition to stop repeating did not hold within',
  };
  return withTimeLimit(active, limit, () => runRounds(active, repeat));
}
