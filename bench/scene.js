import { execFileSync } from 'node:child_process';
import { cpus } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { ADMIN_KEY, startBridge } from '../test/support/bridge.js';
import { addPerson, apiWith } from '../test/support/people.js';
import { startBridgeProcess, startCrm, startProgram } from '../test/support/program.js';
import { freePort } from '../test/support/service.js';
import { testEnvironment } from '../test/support/store.js';
import { load } from './peers/load.mjs';

const TOKEN = 'the-token-of-a-peer';
const FIRST_NIP = 5250000000;
/** V8 is still compiling, in each contender, some 10,000 calls in. */
const WARM_UP_ROUNDS = 3;

export const median = (values) => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];
export const round = (value, digits = 0) => Number(value.toFixed(digits));
export const residentMb = ({ pid }) => round(Number(execFileSync('ps', ['-o', 'rss=', '-p', String(pid)])) / 1024);

export async function timed(work) {
  const startedAt = performance.now();
  await work();
  return performance.now() - startedAt;
}

/** What each answer must hold. The briefing's total depends on the customer, and on every step having run. */
const EXPECTED = { find_customer: (id) => `Spółka ${id}`, customer_briefing: (id) => String(500 + 2 * id) };

export const callTool = (target, tool, options) =>
  load({
    url: target.mcpUrl,
    token: target.token,
    tool,
    args: (n) => ({ nip: String(FIRST_NIP + (n % 10_000)) }),
    expected: (n) => EXPECTED[tool](n % 10_000),
    concurrency: 32,
    ...options,
  });

const busyMs = () => cpus().reduce((sum, { times }) => sum + times.user + times.sys, 0);

/** n8n keeps a core busy for seconds after its last answer, which should not count against the next contender. */
async function untilQuiet() {
  for (let tries = 0; tries < 150; tries++) {
    const before = busyMs();
    await sleep(200);
    if (busyMs() - before < 50) return;
  }
  throw new Error('Something else is keeping this machine busy');
}

/** Warms each target up, then lets them take turns, so that a slow moment of the machine hits them alike. */
export async function inTurns(targets, rounds, measure) {
  const results = targets.map(() => []);
  for (let turn = 0; turn < WARM_UP_ROUNDS + rounds; turn++) {
    for (const [index, target] of targets.entries()) {
      results[index].push(await measure(target));
      await untilQuiet();
    }
  }
  return results.map((values) => median(values.slice(WARM_UP_ROUNDS)));
}

/** Gives `work` the means to start servers, each in a process of its own, and stops them all afterwards. */
export async function inScene(work) {
  const stops = [];
  const started = (program) => (stops.unshift(program.stop), program);
  const peer = (program) => started(Object.assign(program, { mcpUrl: program.match[0], token: TOKEN }));

  const scene = {
    defer: (stop) => stops.unshift(stop),
    crm: async (delayMs) => started(await startCrm(delayMs)),
    handwritten: async (crm) => peer(await startProgram('bench/peers/handwritten.mjs', [0, crm.url, TOKEN])),
    n8n: async (crm, folder) =>
      peer(await startProgram('bench/peers/n8n.mjs', [folder, await freePort(), crm.url, TOKEN, 'tuned'])),

    /** Storage that holds examples/crm.yaml's tools and an editor with a key. `fill(bridge)` can add to it. */
    async install(crm, fill) {
      const place = await testEnvironment();
      stops.unshift(place.remove);
      const bridge = await startBridge({ place, environment: crm.environment });
      const person = await addPerson(bridge, 'editor');
      await fill?.(bridge);
      await bridge.stop();
      return { ...place, environment: { ...place.environment, ...crm.environment }, person };
    },

    /** With default settings: the caller is checked and every call is committed to the log before its answer. */
    async toolspan(install) {
      const bridge = started(
        await startBridgeProcess({ ...install, key: ADMIN_KEY, args: ['--config', 'examples/crm.yaml'] }),
      );
      const token = install.person.key;
      return Object.assign(bridge, {
        mcpUrl: `${bridge.url}/mcp`,
        token,
        api: apiWith(bridge, { authorization: `Bearer ${token}` }),
      });
    },
  };
  try {
    return await work(scene);
  } finally {
    for (const stop of stops) await stop();
  }
}
