import { StepError } from '../core/errors.ts';
import { excessOf, measureWritten } from '../core/extent.ts';
import type { Value, ValueObject } from '../core/json.ts';
import type { Scope } from '../expression/types.ts';
import type { Program } from '../steps/program.ts';
import { failureOf } from './failure.ts';
import type { Host, Stretch } from './frame.ts';
import { type Awaited, Suspended } from './interruptions.ts';
import type { Failure } from './journal.ts';
import type { OmittedField } from './omissions.ts';
import { runBlock } from './run-block.ts';

export type Ending =
  | { readonly status: 'succeeded'; readonly output: Value; readonly omitted?: readonly OmittedField[] }
  | { readonly status: 'failed' | 'rejected'; readonly failure: Failure }
  | { readonly status: 'aborted' };

export type Result = Ending | ({ readonly status: 'suspended' } & Awaited);

/**
 * Runs a program until it ends or must wait. Over a journal that already holds records, it goes on from where they
 * stop. `input` has been checked; `given` adds to what expressions see.
 */
export async function execute(program: Program, input: ValueObject, host: Host, given?: Scope): Promise<Result> {
  const { id, name, email = null, role = null, groups } = host.caller;
  const scope = {
    input,
    steps: {},
    caller: { id, name, email, role, groups: groups as string[] },
    run: { id: host.id, workflow: program.name, startedAt: new Date(host.startedAt).toISOString() },
    ...given,
  };
  const stretch: Stretch = { host, beganAt: Date.now(), stepCount: 0, runBlock };
  try {
    const output = await runBlock({
      stretch,
      program,
      block: program,
      scope,
      prefix: '',
      signal: host.signal,
      deadline: Infinity,
      share: { from: 0, width: 100 },
      holder: undefined,
    });
    const excess = excessOf(measureWritten(output));
    if (excess) throw new StepError(`In the output, ${excess}`);
    return { status: 'succeeded', output: output ?? null, omitted: stretch.omitted };
  } catch (error) {
    if (host.signal.aborted) return { status: 'aborted' };
    if (error instanceof Suspended) return { status: 'suspended', inquiries: error.inquiries, wakeAt: error.wakeAt };
    const { outcome, ...failure } = failureOf(error, undefined, host);
    return { status: 'failed', failure: failure.step === undefined ? failure : { ...failure, outcome } };
  }
}
