import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { callTool, residentMb, round } from './scene.js';

const STAGES = 20;
const CALLS_IN_A_STAGE = 50_000;
const KEEP_DAYS = String(10 / 86_400);

const sizeMb = (folder) =>
  readdirSync(folder, { recursive: true }).reduce(
    (sum, file) => sum + (statSync(join(folder, file), { throwIfNoEntry: false })?.size ?? 0),
    0,
  ) /
  2 ** 20;

/** Memory and the data folder over a million calls, with runs kept for ten seconds. */
export async function soak(scene) {
  const install = await scene.install(await scene.crm());
  const environment = {
    ...install.environment,
    TOOLSPAN_KEEP_RUNS_DAYS: KEEP_DAYS,
    TOOLSPAN_KEEP_STEPS_DAYS: KEEP_DAYS,
  };
  const bridge = await scene.toolspan({ ...install, environment });
  const rows = [];
  for (let stage = 1; stage <= STAGES; stage++) {
    const { callsPerSecond } = await callTool(bridge, 'find_customer', { calls: CALLS_IN_A_STAGE });
    rows.push({
      calls: stage * CALLS_IN_A_STAGE,
      'a second': round(callsPerSecond),
      'memory MB': residentMb(bridge),
      'folder MB': round(sizeMb(install.dataFolder)),
    });
  }
  return rows;
}
