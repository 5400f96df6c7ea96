import { setTimeout as sleep } from 'node:timers/promises';
import { gate } from '../../support/upstream.js';
import { until } from '../rig.js';
import { list, named, tally } from '../shapes.js';

const OFFERED = /^200 .*"parcel"/;

const preview = (rig, format, content, query = '') => rig.post(`/api/v1/imports/preview/${format}?${query}`, content);
const fetchDocument = (rig) => preview(rig, 'openapi', undefined, `url=${rig.upstream.url}`);
const documentOf = (rig, operations) => ({
  openapi: '3.0.3',
  info: { title: 'Shop', version: '1' },
  servers: [{ url: rig.upstream.url }],
  paths: named(operations, '/p', () => ({ get: {} })),
});

/** An n8n workflow: a trigger, and behind it a chain of `count` like nodes. */
function n8nChain(id, trigger, count, type, parameters = {}) {
  const node = (name, kind, given) => ({ name, type: `n8n-nodes-base.${kind}`, typeVersion: 1, parameters: given });
  return {
    id,
    name: id,
    nodes: [node('n0', trigger, { path: id }), ...list(count, (n) => node(`n${n + 1}`, type, parameters))],
    connections: named(count, 'n', (n) => ({ main: [[{ node: `n${n + 1}`, type: 'main', index: 0 }]] })),
  };
}

export const importing = [
  {
    row: 'Fetching',
    slow: true,
    allowedMs: 60_000,
    under: [59, OFFERED],
    over: [3600, /^400 .*did not answer within/],
    attempt(rig, seconds) {
      rig.answer = () => sleep(seconds * 1000, { body: documentOf(rig, 1) }, { ref: false });
      return fetchDocument(rig);
    },
  },
  {
    row: 'Fetching',
    part: 'redirects',
    slow: true,
    under: [5, OFFERED],
    over: [Infinity, /^400 .*more than 5 times/],
    attempt(rig, count) {
      const { requests } = rig.upstream;
      const onward = () => ({ status: 302, headers: { location: `/${requests.length}` } });
      rig.answer = () => (requests.length > count ? { body: documentOf(rig, 1) } : onward());
      return fetchDocument(rig);
    },
  },
  {
    row: 'Imports being read',
    slow: true,
    under: [3, /^200 × 3$/],
    over: [100, /^200 × 3, 429 Retry-After × 97$/],
    async attempt(rig, count) {
      const held = gate();
      rig.answer = () => held.then(() => ({ body: documentOf(rig, 1) }));
      const answers = [];
      const previews = list(count, async () => answers.push(await fetchDocument(rig)));
      await until(() => answers.length + rig.upstream.requests.length === count);
      held.open();
      await Promise.all(previews);
      return tally(answers);
    },
  },
  {
    row: 'Operations in an OpenAPI document',
    slow: true,
    under: [20_000, OFFERED],
    over: [100_000, /^4\d\d .*20,?000/],
    attempt: (rig, count) => preview(rig, 'openapi', documentOf(rig, count)),
  },
  {
    row: 'Operations in an OpenAPI document',
    part: 'cURL',
    slow: true,
    under: [1_000_000, OFFERED],
    over: [30_000_000, /^4\d\d .*(1,?000,?000|million|too long)/],
    attempt: (rig, size) => preview(rig, 'curl', `curl ${rig.upstream.url}/notes -d text=`.padEnd(size, 'x')),
  },
  {
    row: 'Nodes of an n8n workflow',
    slow: true,
    under: [2000, OFFERED],
    over: [50_000, /^413 .*2,?000/],
    attempt: (rig, count) => preview(rig, 'n8n', n8nChain('main', 'webhook', count - 1, 'noOp')),
  },
  {
    row: 'Nodes of an n8n workflow',
    part: 'steps',
    slow: true,
    under: [49, /^within$/],
    over: [1999, /^a gap$/],
    async attempt(rig, calls) {
      const { text, whole, ms } = await preview(rig, 'n8n', [
        n8nChain('main', 'webhook', calls, 'executeWorkflow', { workflowId: 'called' }),
        n8nChain('called', 'executeWorkflowTrigger', 99, 'noOp'),
      ]);
      return { text: OFFERED.test(text) ? (/more than 5,?000 steps/.test(whole) ? 'a gap' : 'within') : text, ms };
    },
  },
  {
    row: 'Tools chosen',
    slow: true,
    under: [100, /^20[01] .*"drafts"/],
    over: [2000, /^400 .*at most 100/],
    async attempt(rig, count) {
      const { parcel, tools } = JSON.parse((await preview(rig, 'openapi', documentOf(rig, count))).whole);
      return rig.post('/api/v1/imports', { parcel, tools: tools.map(({ name }) => name) });
    },
  },
  {
    row: 'Tools chosen',
    part: 'prefix',
    under: [24, OFFERED],
    over: [10_000, /^400 .*at most 24/],
    attempt: (rig, size) => rig.get(`/api/v1/connectors/slack?prefix=${'x'.repeat(size)}`),
  },
];
