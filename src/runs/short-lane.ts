import type { Caller } from '../core/caller.ts';
import { Roster } from '../core/roster.ts';
import type { Ending } from '../engine/execute.ts';
import type { Workflow } from '../workflow/workflow.ts';
import type { WaitOptions } from './call.ts';
import { Execution } from './execution.ts';
import type { Turn } from './job-table.ts';
import { pin, type Plan } from './plan.ts';
import { type Closing, type Opening, startedRun } from './run-row.ts';
import type { Run } from './run.ts';
import type { Services } from './services.ts';
import { seesAllOf } from './visibility.ts';
import type { Worker } from './worker.ts';

/** Runs workflows that only read, inside their requests. Nothing touches the database until the run is logged. */
export interface ShortLane {
  run(plan: Plan, workflow: Workflow, waitMs: number, options: WaitOptions): Promise<Run>;
  /** Gives the run's last state, if it is in this lane and the caller may cancel it. */
  cancel(id: string, caller: Caller): Promise<Run> | undefined;
  /** Ends the wait of every run in the lane. */
  hurry(): void;
}

interface Entry {
  readonly execution: Execution;
  hurry(): void;
  answer?: Promise<Run>;
}

export function createShortLane(
  services: Services,
  worker: Worker,
  logEnded: (opening: Opening, closing: Closing) => Promise<Run>,
): ShortLane {
  const entries = new Roster<Entry>();

  async function runToEnd(entry: Entry, waitMs: number): Promise<Run> {
    const { execution } = entry;
    const { plan, workflow } = execution;
    const place = entries.add(entry);
    const result = execution.run();
    let timer: NodeJS.Timeout | undefined;
    try {
      const ending = await new Promise<Ending | void>((resolve) => {
        entry.hurry = resolve;
        timer = setTimeout(resolve, waitMs);
        // Nothing in this lane waits for a time or a person, so it cannot be suspended.
        void result.then(resolve as (result: unknown) => void);
      });
      if (ending) return await logEnded(plan.opening, execution.conclude(ending));

      // It goes on where it is, now with a journal and a lease, so that it outlives this process like any job.
      const turn = await services.table.create(pin(plan, workflow), 'owned').catch((error: unknown) => {
        execution.stop('lost');
        throw error;
      });
      worker.adopt(turn as Turn, execution, result);
      return { ...startedRun(plan.opening), progress: execution.latestProgress };
    } finally {
      clearTimeout(timer);
      entries.vacate(place);
    }
  }

  return {
    run(plan, workflow, waitMs, { onStart, onProgress }) {
      const execution = new Execution(services, plan, workflow);
      const entry: Entry = { execution, hurry() {} };
      execution.onProgress = onProgress;
      entry.answer = runToEnd(entry, waitMs);
      onStart?.(execution.id);
      return entry.answer;
    },
    cancel(id, caller) {
      const entry = entries.members.find(({ execution }) => execution.id === id);
      if (!entry || !seesAllOf(caller, entry.execution.plan.opening)) return undefined;
      entry.execution.stop('cancelled');
      return entry.answer;
    },
    hurry() {
      for (const entry of entries.members) entry.hurry();
    },
  };
}
