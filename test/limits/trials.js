import { startRig } from './rig.js';
import { expressions } from './trials/expressions.js';
import { files } from './trials/files.js';
import { http } from './trials/http.js';
import { importing } from './trials/importing.js';
import { memory } from './trials/memory.js';
import { rates } from './trials/rates.js';
import { requests } from './trials/requests.js';
import { runs } from './trials/runs.js';
import { streams } from './trials/streams.js';
import { mcpServers, sql, ssh } from './trials/systems.js';
import { workflows } from './trials/workflows.js';

/** By the first column of docs/limits.md. */
const AREAS = {
  Requests: requests,
  Rates: rates,
  Streams: streams,
  Files: files,
  Workflows: workflows,
  Runs: runs,
  Expressions: expressions,
  HTTP: http,
  SQL: sql,
  SSH: ssh,
  'MCP servers': mcpServers,
  Importing: importing,
  Memory: memory,
};

/**
 * | Field | Meaning |
 * |---|---|
 * | `row`, `part` | How its row's second column starts; what sets it apart from the row's other trials |
 * | `under`, `over` | A size just under the limit and one far over it, each with the answer expected |
 * | `attempt(rig, size)` | Gives an answer of the rig's |
 * | `allowedMs` | For a limit on time: the limit, which is no part of the refusal's time |
 * | `alone` | Each attempt gets a process of its own, with these settings |
 * | `slow` | Only the benchmark runs it, as it does those that are `alone` |
 */
export const TRIALS = Object.entries(AREAS).flatMap(([area, trials]) =>
  trials.map((trial) => ({
    ...trial,
    area,
    name: `${area}: ${trial.row}${trial.part ? ` (${trial.part})` : ''}`,
    slow: Boolean(trial.slow || trial.alone),
  })),
);

/** Gives the answer to one size, and then that to an ordinary call, which shows that the process lives. */
export async function attempt(trial, size, sharedRig) {
  const rig = trial.alone ? await startRig(trial.alone) : sharedRig;
  try {
    rig.answer = () => ({});
    rig.upstream.requests.length = 0;
    const answer = await trial.attempt(rig, size);
    return { answer, afterwards: await rig.run({ output: 'alive' }) };
  } finally {
    if (trial.alone) await rig.stop();
  }
}
