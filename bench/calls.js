import { registerClient } from '../test/support/oauth.js';
import { apiWith } from '../test/support/people.js';
import { callTool, inTurns, round } from './scene.js';

const CALLS = { find_customer: 8000, customer_briefing: 4000 };
/** n8n is so much slower that the same number of calls would take an hour. */
const N8N_SHARE = 1 / 25;

async function contenders(scene, crm, n8nFolder) {
  const n8n = n8nFolder && Object.assign(await scene.n8n(crm, n8nFolder), { isN8n: true });
  return [await scene.toolspan(await scene.install(crm)), await scene.handwritten(crm), ...(n8n ? [n8n] : [])];
}

/** Calls a second, 32 at once. */
export async function calls(scene, options) {
  const all = await contenders(scene, await scene.crm(), options.n8n);
  const rows = [];
  for (const [tool, count] of Object.entries(CALLS)) {
    for (const era of ['modern', 'legacy']) {
      const targets = all.filter(({ isN8n }) => !isN8n || era === 'legacy');
      const [toolspan, handwritten, n8n] = await inTurns(targets, options.rounds, async (target) => {
        return (await callTool(target, tool, { era, calls: target.isN8n ? count * N8N_SHARE : count })).callsPerSecond;
      });
      const againstN8n = n8n && { n8n: round(n8n), '× n8n': round(toolspan / n8n, 1) };
      rows.push({
        tool,
        era,
        toolspan: round(toolspan),
        handwritten: round(handwritten),
        '× handwritten': round(toolspan / handwritten, 2),
        ...againstN8n,
      });
    }
  }
  return rows;
}

/** The median time of a call, one at a time. */
export async function latency(scene, options) {
  const rows = [];
  for (const [delayMs, tools, count] of [
    [0, Object.keys(CALLS), 1000],
    [50, ['customer_briefing'], 20],
  ]) {
    const targets = await contenders(scene, await scene.crm(delayMs), delayMs === 0 && options.n8n);
    for (const tool of tools) {
      const [toolspan, handwritten, n8n] = await inTurns(targets, options.rounds, async (target) => {
        return (
          await callTool(target, tool, { era: 'legacy', concurrency: 1, calls: target.isN8n ? count / 10 : count })
        ).p50Ms;
      });
      const againstN8n = n8n && { 'n8n ms': round(n8n, 1), '× quicker than n8n': round(n8n / toolspan, 1) };
      rows.push({
        tool,
        'upstream ms': delayMs,
        'toolspan ms': round(toolspan, 2),
        'handwritten ms': round(handwritten, 2),
        ...againstN8n,
      });
    }
  }
  return rows;
}

/** An OAuth token against a key. */
export async function tokens(scene, { rounds }) {
  const install = await scene.install(await scene.crm());
  const bridge = await scene.toolspan(install);
  const { email, password } = install.person;
  const { headers } = await apiWith(bridge)('POST', '/api/v1/session', { email, password });
  const cookie = headers
    .getSetCookie()
    .map((line) => line.split(';')[0])
    .join('; ');
  const { access_token } = await (await registerClient(bridge)).signIn({ api: apiWith(bridge, { cookie }) });
  const [key, oauth] = await inTurns([bridge, { ...bridge, token: access_token }], rounds, async (target) => {
    return (await callTool(target, 'find_customer', { calls: CALLS.find_customer })).callsPerSecond;
  });
  return [{ 'key, calls a second': round(key), 'OAuth token': round(oauth), ratio: round(oauth / key, 2) }];
}
