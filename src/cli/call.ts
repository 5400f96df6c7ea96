import { json, text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf, ToolspanError } from '../core/errors.ts';
import type { Run } from '../runs/run.ts';
import { connectToBridge } from './bridge-api.ts';
import { count } from './report.ts';

/** Short, so that progress is shown as it is made. */
const WAIT_SECONDS = 2;
const PAUSE_FOR_PERSON_MS = 1000;
const EXIT_WAITING_FOR_PERSON = 3;

export async function call(tool: string, args = '{}', { wait = process.stderr.isTTY }): Promise<void> {
  const api = connectToBridge(process.env);
  const query = { wait: WAIT_SECONDS };
  const body = { type: 'application/json', bytes: await readArguments(args) };
  let response = await api(`workflows/${encodeURIComponent(tool)}/runs`, { method: 'POST', query, body });
  let shown = '';
  for (;;) {
    const run = (await json(response)) as Run;
    const status = statusLine(run);
    if (status === undefined) return reportOutcome(run);
    if (status !== shown) console.error(status);
    shown = status;
    if (run.status !== 'running') {
      if (!wait) return reportWaiting(run);
      await sleep(PAUSE_FOR_PERSON_MS);
    }
    response = await api(`runs/${run.id}/result`, { query });
  }
}

/** The text is sent as it was typed, which keeps every digit of a long integer. */
async function readArguments(given: string): Promise<string> {
  const args = given === '-' ? await text(process.stdin) : given;
  try {
    JSON.parse(args);
    return args;
  } catch (cause) {
    throw new ToolspanError('invalid', `The arguments are not JSON, such as '{"id": 7}': ${messageOf(cause)}`);
  }
}

/** Nothing once the run has ended. */
function statusLine({ id, status, approval, progress }: Run): string | undefined {
  switch (status) {
    case 'running':
      return progress ? `${Math.floor(progress.percent)}% ${progress.message}` : `Run ${id} is running`;
    case 'awaiting_approval':
    case 'awaiting_input':
      return `Run ${id} is waiting for a person to answer at ${approval?.url}`;
    case 'held':
      return `Run ${id} is waiting for an administrator`;
    default:
      return undefined;
  }
}

function reportWaiting({ id, status, approval }: Run): void {
  console.log(JSON.stringify({ _run: { id, status, url: approval?.url } }, null, 2));
  process.exitCode = EXIT_WAITING_FOR_PERSON;
}

function reportOutcome(run: Run): void {
  if (run.repeat) console.error(`This call repeats run ${run.id}, and did not run again`);
  if (run.passedOverCount > 0) console.error(`${count(run.passedOverCount, 'failure')} passed over:`);
  for (const { step, message } of run.passedOver) console.error(`  ${step}: ${message}`);
  for (const step of run.truncated ?? [])
    console.error(`Step ${step} stopped at its limit, so the result may be incomplete`);
  for (const { step, field, message } of run.omitted ?? [])
    console.error(`Left out of ${step ? `step ${step}, ` : ''}${field}: ${message}`);
  if (run.status === 'succeeded') return console.log(JSON.stringify(run.output ?? null, null, 2));

  const { message = 'No reason was given', step, url } = run.error ?? {};
  const lines = [
    `${message} (run ${run.id}: ${run.status}${step ? ` at step ${step}` : ''})`,
    ...(url ? [`See ${url}`] : []),
    ...run.writes.map(({ summary }) => `Already written: ${summary}`),
  ];
  throw new ToolspanError('invalid', lines.join('\n'));
}
