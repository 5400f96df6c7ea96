import { once } from 'node:events';
import { request } from 'node:http';
import { modernRequest } from '../../support/mcp.js';
import { inWaves } from '../crowds.js';
import { list, tally } from '../shapes.js';

/** Gives a stream's first event, and leaves it open until the rig stops. */
async function openStream({ bridge }, { method = 'GET', headers, body }) {
  const sentAt = performance.now();
  const common = { authorization: `Bearer ${bridge.key}`, accept: 'application/json, text/event-stream' };
  const sending = request(`${bridge.url}/mcp`, { method, headers: { ...common, ...headers } });
  const [response] = await once(sending.end(body), 'response');
  let whole = '';
  await new Promise((resolve) => {
    response.on('data', (chunk) => (whole += chunk).endsWith('\n\n') && resolve());
    response.on('end', resolve).on('error', resolve);
  });
  const retry = response.headers['retry-after'] ? ' Retry-After' : '';
  return { text: `${response.statusCode}${retry}`, whole, ms: performance.now() - sentAt };
}

export const streams = [
  {
    row: 'Open in one process',
    alone: {},
    under: [10_000, /^200 × 10000$/],
    over: [15_000, /^200 × 10000, 503 Retry-After × 5000$/],
    attempt: async (rig, count) => tally(await inWaves(count, () => openStream(rig, {}))),
  },
  {
    row: 'Resources that one watches',
    alone: {},
    under: [1000, /^1000 watched$/],
    over: [100_000, /^1000 watched$/],
    async attempt(rig, count) {
      const notifications = { resourceSubscriptions: list(count, (n) => `db://rows/${n}`) };
      const { whole, ms } = await openStream(rig, modernRequest('subscriptions/listen', { notifications }));
      return { text: `${whole.match(/db:/g)?.length} watched`, ms };
    },
  },
];
