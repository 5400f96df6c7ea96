// npm run bench [-- PART... --n8n DIR --rounds N --on postgres|redis]
// docs/performance.md gives the method and the present figures.
import { cpus } from 'node:os';
import { parseArgs } from 'node:util';
import { startBackend } from '../test/support/backend.js';
import { calls, latency, tokens } from './calls.js';
import { features } from './features.js';
import { jobs, loops } from './jobs.js';
import { limits } from './limits.js';
import { pages } from './pages.js';
import { scale, start } from './scale.js';
import { inScene } from './scene.js';
import { soak } from './soak.js';

const PARTS = { calls, latency, tokens, jobs, loops, start, scale, features, limits, pages, soak };
/** The others take minutes each, and run when they are named. */
const USUAL_PARTS = ['calls', 'latency', 'jobs', 'start'];

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { n8n: { type: 'string' }, on: { type: 'string' }, rounds: { type: 'string', default: '5' } },
});
const unknown = positionals.find((name) => !(name in PARTS));
if (unknown) throw new Error(`There is no part named ${unknown}. The parts: ${Object.keys(PARTS).join(', ')}`);

console.log(`Node ${process.version} on ${cpus().length} × ${cpus()[0].model}`);
const backend = values.on && (await startBackend(values.on, { isDurable: true }));
Object.assign(process.env, backend?.variables);
try {
  for (const name of positionals.length > 0 ? positionals : USUAL_PARTS) {
    console.log(`\n${name}`);
    console.table(await inScene((scene) => PARTS[name](scene, { n8n: values.n8n, rounds: Number(values.rounds) })));
  }
} finally {
  await backend?.stop();
}
