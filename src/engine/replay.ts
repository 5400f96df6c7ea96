import type { Connections } from '../connections/connections.ts';
import { ANONYMOUS_CALLER } from '../core/caller.ts';
import { StepError } from '../core/errors.ts';
import { isObject, parseJson, stringifyJson, toJson, type Value } from '../core/json.ts';
import { toPointer } from '../core/problem.ts';
import { differences } from '../workflow/changes.ts';
import type { SavedTest } from '../workflow/saved-test-format.ts';
import type { Workflow } from '../workflow/workflow.ts';
import { execute, type Result } from './execute.ts';
import type { Host } from './frame.ts';
import type { StepRecord } from './journal.ts';

const TIME_LIMIT_MS = 10_000;
const MAX_SHOWN_LENGTH = 80;

/** A step's key without its rounds and attempts, of which a test keeps only the last. */
export const exchangeKey = (key: string): string => key.replaceAll(/[@~]\d+/g, '');

/** A request as a test holds it. An idempotency key is new in every run, and says nothing about what is asked. */
export function requestOf(input: Value | undefined): Value {
  const request = parseJson(stringifyJson(input ?? null));
  if (isObject(request)) delete request.idempotencyKey;
  return request;
}

function mismatch(expected: Value, actual: Value): string | undefined {
  const [first] = differences({ value: toJson(expected) }, { value: toJson(actual) });
  if (!first) return undefined;
  const show = (value: unknown): string => (stringifyJson(value) ?? 'nothing').slice(0, MAX_SHOWN_LENGTH);
  const place = first.path.length > 1 ? `at ${toPointer(first.path.slice(1))} ` : '';
  return `${place}is ${show(first.after)}, not ${show(first.before)}`;
}

function judge({ output, error }: SavedTest, result: Result): string | undefined {
  if (result.status === 'succeeded') {
    if (error !== undefined) return `It succeeded, and should have failed with "${error}"`;
    const fault = output === undefined ? undefined : mismatch(output, result.output);
    return fault && `The output ${fault}`;
  }
  if (!('failure' in result)) return `It did not end within ${TIME_LIMIT_MS / 1000} s`;
  const { message, step } = result.failure;
  return error !== undefined && message.includes(error)
    ? undefined
    : `It failed${step ? ` at step ${step}` : ''}: ${message}`;
}

/** Runs a workflow on a test's saved replies, reaching nothing and waiting for nobody. Says why the test fails, if it does. */
export async function replay(workflow: Workflow, test: SavedTest): Promise<string | undefined> {
  const checked = workflow.checkInput(test.input);
  if (!checked.ok) return judge(test, { status: 'failed', failure: { message: checked.message } });

  const records = new Map<string, StepRecord>();
  const unused = new Map(Object.entries(test.steps ?? {}));
  let departure: string | undefined;

  /** A departure fails the test even where `onError: continue` lets the run go on. */
  function depart(reason: string): never {
    departure ??= reason;
    throw new StepError(reason);
  }

  const host: Host = {
    id: 'test',
    startedAt: Date.now(),
    caller: { ...ANONYMOUS_CALLER, ...test.caller },
    confirm: 'none',
    // `standIn` answers for every step that would use one.
    connections: undefined as unknown as Connections,
    journal: {
      find: (key) => records.get(key),
      // A replay saves nothing.
      admit() {},
      note: (record) => records.set(record.key, record),
      commit: () => undefined,
      catchUp: () => undefined,
    },
    signal: AbortSignal.timeout(TIME_LIMIT_MS),
    answerTo: () => undefined,
    progress() {},
    fault: (error) => void (departure ??= String(error)),
    standIn({ action }, record) {
      if (action.waitsFor === 'time') return undefined;
      const key = exchangeKey(record.key);
      const exchange = test.steps?.[key] ?? depart(`Step ${key} has no saved reply`);
      if (record.rounds) depart(`Step ${key} does not stop repeating on its saved reply`);
      unused.delete(key);
      const fault = exchange.request === undefined ? undefined : mismatch(exchange.request, requestOf(record.input));
      if (fault) depart(`The request of step ${key} ${fault}`);
      if (exchange.error) throw new StepError(exchange.error.message, exchange.error);
      return exchange.reply;
    },
  };

  const result = await execute(workflow, checked.value, host);
  const [skipped] = unused.keys();
  return departure ?? judge(test, result) ?? (skipped && `Step ${skipped} no longer runs`);
}

/** One sentence for each of the workflow's saved tests that fails. */
export async function failingTests(workflow: Workflow | undefined): Promise<string[]> {
  if (!workflow) return [];
  const failures: string[] = [];
  for (const test of workflow.definition.tests ?? []) {
    const reason = await replay(workflow, test);
    if (reason) failures.push(`The saved test "${test.name}" fails. ${reason}`);
  }
  return failures;
}
