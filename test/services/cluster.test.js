import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { get, post } from '../runs/support.js';
import { startCluster } from '../support/cluster.js';
import { connectMcp, ERAS, postMcp } from '../support/mcp.js';
import { addPerson } from '../support/people.js';
import { startProxy } from '../support/proxy.js';
import { gate, startUpstream } from '../support/upstream.js';

const TOKEN = 'the-token-of-the-upstream';
const METRICS_KEY = 'the-key-that-prometheus-has';
const CALLS_PER_MINUTE = 300;

const workflow = (steps, rest) => ({ description: 'd', confirm: 'none', input: { type: 'object' }, steps, ...rest });
const WORKFLOWS = {
  reading: workflow([get('read')], { output: { read: true } }),
  writing: workflow([get('read'), post('write', {}, { query: { q: '{{ input.text ?? "" }}' } })]),
  held: workflow([get('held', { title: 'Holding' }), post('later')], { output: { done: true }, dedupe: false }),
  confirmed: workflow([post('confirmed')], { confirm: 'caller', dedupe: false, output: { done: true } }),
  rationed: workflow([post('rationed', {}, { connection: 'scarce' })]),
};

let cluster, upstream, collector, hold;
const requestsTo = (path) => upstream.requests.filter((request) => request.path === path);
const call = (place, name, input = {}, wait = 30, options) =>
  place.api('POST', `/api/v1/workflows/${name}/runs?wait=${wait}`, input, options);
const resultOf = async (place, id) => (await place.api('GET', `/api/v1/runs/${id}/result?wait=30`)).body;

function holdAnswers() {
  upstream.requests.length = 0;
  hold = gate();
  onTestFinished(hold.open);
}

async function connect(options, place = cluster) {
  const client = await connectMcp(place, options);
  onTestFinished(() => client.close());
  return client;
}

beforeAll(async () => {
  upstream = await startUpstream(({ path }) => (path === '/held' ? hold.then(() => ({})) : {}));
  collector = await startUpstream();
  const api = { kind: 'http', baseUrl: upstream.url, auth: { type: 'bearer', token: TOKEN } };
  cluster = await startCluster({
    file: {
      connections: { api, scarce: { ...api, rateLimit: { requests: 2, per: '1h' } } },
      workflows: WORKFLOWS,
      servers: { default: { access: { roles: ['member'] } } },
    },
    environment: {
      TOOLSPAN_KEEP_ALIVE: '0.5',
      TOOLSPAN_CALLS_PER_MINUTE: String(CALLS_PER_MINUTE),
      TOOLSPAN_METRICS_KEY: METRICS_KEY,
      TOOLSPAN_LOG_LEVEL: 'debug',
      OTEL_EXPORTER_OTLP_ENDPOINT: collector.url,
      OTEL_EXPORTER_OTLP_PROTOCOL: 'http/json',
      OTEL_BSP_SCHEDULE_DELAY: '200',
    },
  });
});

afterAll(async () => {
  await cluster?.stop();
  await Promise.all([upstream.stop(), collector.stop()]);
});

test('processes that start together migrate and publish once', async () => {
  for (const member of cluster.members) expect((await member.api('GET', '/ready')).status).toBe(200);
  for (const web of cluster.webs) expect((await call(web, 'reading')).body).toMatchObject({ version: 1 });
});

describe.each(ERAS)('a %s client behind the proxy', (era) => {
  test("gets a worker's progress while the call is open", async () => {
    holdAnswers();
    const result = await (await connect({ era })).call('held', {}, { onprogress: hold.open });
    expect(result.structuredContent).toEqual({ done: true });
  });

  test('gives consent', async () => {
    const client = await connect({ era, onElicit: () => ({ action: 'accept', content: {} }) });
    expect((await client.call('confirmed')).structuredContent).toEqual({ done: true });
  });
});

test('a stream outlives the idle limit of a proxy that buffers, as nginx does by default', async () => {
  const careless = (config) =>
    config.replace('proxy_buffering off;', '').replace('proxy_read_timeout 330s;', 'proxy_read_timeout 2s;');
  const proxy = await startProxy(
    cluster.webs.map(({ port }) => port),
    careless,
  );
  onTestFinished(proxy.stop);
  holdAnswers();
  const encodings = [];
  async function fetchThroughIt(url, init) {
    const response = await fetch(url, { ...init, dispatcher: proxy.dispatcher });
    if (response.headers.get('content-type') === 'text/event-stream')
      encodings.push(response.headers.get('content-encoding'));
    return response;
  }
  const client = await connect({ fetch: fetchThroughIt }, { ...cluster, url: proxy.url });
  const result = await client.call('held', {}, { onprogress: () => setTimeout(hold.open, 3000) });
  expect(result.structuredContent).toEqual({ done: true });
  expect(encodings).toEqual([null]);
});

test('what one process publishes, the other serves and a worker runs', async () => {
  const [first, second] = cluster.webs;
  const file = { toolspan: 1, workflows: { fresh: workflow([post('fresh')]) } };
  expect((await first.api('POST', '/api/v1/apply', file)).status).toBe(200);
  await expect.poll(async () => (await call(second, 'fresh')).body.status).toBe('succeeded');
});

test('a key that one process revokes stops working at the other', async () => {
  const [first, second] = cluster.webs;
  const { key, api } = await addPerson(first);
  expect((await call(second, 'reading', {}, 30, { headers: { authorization: `Bearer ${key}` } })).status).toBe(200);
  const [{ id }] = (await api('GET', '/api/v1/keys')).body.items;
  await api('DELETE', `/api/v1/keys/${id}`);
  await expect.poll(async () => (await postMcp(second, 'tools/list', {}, { key })).status, { timeout: 8000 }).toBe(401);
});

test("cancelling at one process aborts a worker's read, and starts nothing more", async () => {
  const [first, second] = cluster.webs;
  holdAnswers();
  const { id } = (await call(first, 'held', {}, 0)).body;
  await expect.poll(() => requestsTo('/held')).toHaveLength(1);
  await second.api('POST', `/api/v1/runs/${id}/cancel`);
  expect(await resultOf(first, id)).toMatchObject({ status: 'cancelled' });
  await expect.poll(() => requestsTo('/held')[0].aborted).toBe(true);
  expect(requestsTo('/later')).toEqual([]);
});

test("a caller's rate and a connection's rate are counted across processes", async () => {
  const writes = await Promise.all([0, 1, 2, 3].map((n) => call(cluster, 'rationed', { n })));
  expect(writes.map(({ body }) => body.status).sort()).toEqual(['failed', 'failed', 'succeeded', 'succeeded']);
  expect(requestsTo('/rationed')).toHaveLength(2);

  const headers = { authorization: `Bearer ${(await addPerson(cluster)).key}` };
  const statuses = [];
  async function callOften(web) {
    for (let count = 0; count < CALLS_PER_MINUTE / 10 + 1; count++) {
      statuses.push((await call(web, 'no_such_tool', {}, 0, { headers })).status);
    }
  }
  await Promise.all(Array.from({ length: 10 }, (_, index) => callOften(cluster.webs[index % 2])));
  expect(statuses.filter((status) => status === 429)).toHaveLength(10);
});

test("a trace runs from the caller's span, through a worker, to each upstream request, and holds no data", async () => {
  upstream.requests.length = 0;
  const [traceId, callersSpan] = ['4bf92f3577b34da6a3ce929d0e0e4736', '00f067aa0ba902b7'];
  const _meta = { traceparent: `00-${traceId}-${callersSpan}-01` };
  await postMcp(cluster, 'tools/call', { name: 'writing', arguments: { text: 'a-private-word' }, _meta });

  const spans = () =>
    collector.requests
      .flatMap(({ json }) => json.resourceSpans)
      .flatMap(({ scopeSpans }) => scopeSpans.flatMap((scope) => scope.spans))
      .filter((span) => span.traceId === traceId);
  await expect.poll(spans).toHaveLength(4);
  const nameOf = (id) => spans().find(({ spanId }) => spanId === id)?.name ?? id;
  expect(Object.fromEntries(spans().map(({ name, parentSpanId }) => [name, nameOf(parentSpanId)]))).toEqual({
    'call writing': callersSpan,
    'run writing': 'call writing',
    'http read': 'run writing',
    'http write': 'run writing',
  });
  expect(upstream.requests.map(({ headers }) => nameOf(headers.traceparent.split('-')[2]))).toEqual([
    'http read',
    'http write',
  ]);
  expect(collector.requests.map(({ text }) => text).join()).not.toMatch(new RegExp(`a-private-word|${TOKEN}`));
});

test('workers have metrics too, for the metrics key alone, and the proxy passes none on', async () => {
  const headers = { authorization: `Bearer ${METRICS_KEY}` };
  await call(cluster, 'writing');
  const pages = await Promise.all(cluster.workers.map(({ api }) => api('GET', '/metrics', undefined, { headers })));
  expect(pages.map(({ body }) => body).join()).toContain('toolspan_runs_total{workflow="writing",status="succeeded"}');
  expect((await cluster.workers[0].api('GET', '/metrics')).status).toBe(401);
  expect((await cluster.api('GET', '/metrics', undefined, { headers })).status).toBe(404);
  expect((await cluster.api('GET', '/api/v1/runs', undefined, { headers })).status).toBe(401);
});

test('a web process and the workers stop cleanly, the other serves on, and their runs are finished', async () => {
  const [first, second] = cluster.webs;
  const members = [first, ...cluster.workers];
  holdAnswers();
  const waiting = call(first, 'held');
  await expect.poll(() => requestsTo('/held')).toHaveLength(1);

  const statuses = new Set();
  async function callOften(place) {
    for (let count = 0; count < 20; count++) {
      statuses.add((await postMcp(place, 'tools/call', { name: 'reading' })).status);
    }
  }
  const stopped = Promise.all(members.map(({ program }) => program.stop()));
  try {
    await callOften(second);
    expect(await stopped).toEqual(members.map(() => [0, null]));
    await callOften(cluster);
    expect([...statuses]).toEqual([200]);
  } finally {
    await stopped;
    hold.open();
    await Promise.all(members.map(({ start }) => start()));
  }

  const { status, body } = await waiting;
  expect(status).toBe(202);
  expect(await resultOf(second, body.id)).toMatchObject({ status: 'succeeded', writeCount: 1 });
  expect(requestsTo('/later')).toHaveLength(1);
});

test('without its database the bridge answers 503, a worker still stops, and service returns by itself', async () => {
  const { key, api } = await addPerson(cluster);
  await cluster.postgres.restart(async () => {
    const answers = {
      ready: await cluster.api('GET', '/ready'),
      readyWorker: await cluster.workers[0].api('GET', '/ready'),
      read: await call(cluster, 'reading'),
      write: await call(cluster, 'writing'),
      list: await cluster.api('GET', '/api/v1/runs'),
      apply: await cluster.api('POST', '/api/v1/apply', { toolspan: 1, workflows: { late: workflow([]) } }),
      session: await api('GET', '/api/v1/keys'),
      mcp: await postMcp(cluster, 'tools/call', { name: 'writing' }),
      mcpWithUnseenKey: await postMcp(cluster, 'tools/list', {}, { key }),
    };
    expect(Object.entries(answers).flatMap(([name, { status }]) => (status === 503 ? [] : [[name, status]]))).toEqual(
      [],
    );
    expect((await cluster.api('GET', '/health')).status).toBe(200);
    await cluster.workers[0].program.stop();
    expect(await cluster.workers[0].program.exited).toEqual([0, null]);
  });
  await cluster.workers[0].start();
  await expect.poll(async () => (await call(cluster, 'writing', { text: 'back' })).body.status).toBe('succeeded');
});

test('without Redis it is not ready, a worker still stops, and a call that it accepts runs later', async () => {
  let id;
  await cluster.redis.restart(async () => {
    expect((await cluster.api('GET', '/ready')).body).toMatchObject({ status: 503, detail: 'Redis does not answer' });
    ({ id } = (await call(cluster, 'writing', { text: 'meanwhile' }, 0)).body);
    const { program } = cluster.workers[1];
    await program.stop();
    expect(await program.exited).toEqual([0, null]);
  });
  expect(await resultOf(cluster, id)).toMatchObject({ status: 'succeeded' });
  await expect.poll(async () => (await cluster.api('GET', '/ready')).status).toBe(200);
});

test('every line of the logs is JSON, runs are named, and no secret or argument is there', () => {
  const lines = cluster.logLines();
  expect(lines.filter((line) => !line.startsWith('{'))).toEqual([]);
  expect(lines.map((line) => JSON.parse(line))).toContainEqual(
    expect.objectContaining({ level: 'info', run: expect.any(String), workflow: 'held', status: 'cancelled' }),
  );
  const all = lines.join() + cluster.proxy.output();
  for (const secret of [TOKEN, METRICS_KEY, cluster.key, 'a-private-word', 'tsk_']) expect(all).not.toContain(secret);
});
