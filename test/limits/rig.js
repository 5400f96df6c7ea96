import { setTimeout as sleep } from 'node:timers/promises';
import { ADMIN_KEY } from '../support/bridge.js';
import { startBridgeProcess } from '../support/program.js';
import { testEnvironment } from '../support/store.js';
import { startUpstream } from '../support/upstream.js';
import { APPLIED, workflow } from './shapes.js';

const HEAP_MB = 512;
const SHOWN_LENGTH = 3000;

/**
 * `toolspan serve` with a capped heap, and a stand-in that answers the connection `api` with `rig.answer`.
 *
 * A request gives `{ text, whole, ms }`. `text` is the status and the start of the body, since refusals come as problem
 * documents, failed runs and MCP errors. `ms` counts from the sending, or from a later `rig.passLimit()`.
 */
export async function startRig(environment = {}) {
  const place = await testEnvironment();
  const upstream = await startUpstream((request, response) => rig.answer(request, response));
  const bridge = await startBridgeProcess({
    dataFolder: place.dataFolder,
    environment: { ...place.environment, ...environment },
    key: ADMIN_KEY,
    nodeOptions: [`--max-old-space-size=${HEAP_MB}`],
  });
  const saved = new Map();
  const services = new Map();
  let passedAt = 0;

  async function request(method, path, body, { key = ADMIN_KEY, headers } = {}) {
    const content =
      body && (Buffer.isBuffer(body) ? body : Buffer.from(typeof body === 'string' ? body : JSON.stringify(body)));
    const sentAt = performance.now();
    const response = await fetch(bridge.url + path, {
      method,
      headers: { ...(key && { authorization: `Bearer ${key}` }), 'content-type': 'application/json', ...headers },
      body: content,
      redirect: 'manual',
    }).catch((cause) => {
      throw new Error(`The bridge did not answer. ${bridge.errors.slice(-SHOWN_LENGTH)}`, { cause });
    });
    const whole = await response.text();
    const ms = performance.now() - Math.max(sentAt, passedAt);
    const retry = response.headers.has('retry-after') ? ' Retry-After' : '';
    return { text: `${response.status}${retry} ${whole.slice(0, SHOWN_LENGTH)}`, whole, ms };
  }

  /** Saves each definition once, and gives its name. */
  async function save(section, definition) {
    const key = JSON.stringify(definition);
    if (saved.has(key)) return saved.get(key);
    const name = `item${saved.size}`;
    const { text } = await rig.post('/api/v1/apply', { toolspan: 1, [section]: { [name]: definition } });
    if (!APPLIED.test(text)) throw new Error(text);
    saved.set(key, name);
    return name;
  }

  const rig = {
    bridge,
    upstream,
    answer: () => ({}),
    passLimit: () => void (passedAt = performance.now()),

    get: (path, options) => request('GET', path, undefined, options),
    post: (path, body, options) => request('POST', path, body, options),
    put: (path, body) => request('PUT', path, body),
    check: (file) => rig.post('/api/v1/apply?dryRun', file),
    connect: (definition) => save('connections', definition),
    publish: (rest) => save('workflows', workflow(rest)),
    call: (name, input = {}, { wait = 300, key } = {}) =>
      rig.post(`/api/v1/workflows/${name}/runs?wait=${wait}`, input, { key }),
    run: async (rest, input) => rig.call(await rig.publish(rest), input),
    rpc: (body) =>
      rig.post('/mcp', body, {
        headers: { accept: 'application/json, text/event-stream', 'mcp-protocol-version': '2025-06-18' },
      }),

    gauge: async (name) => Number(new RegExp(`^${name} (.*)`, 'm').exec((await rig.get('/metrics')).whole)[1]),
    /** Starts another server on first use. It stops with the rig. */
    service(startService) {
      if (!services.has(startService)) services.set(startService, startService());
      return services.get(startService);
    },
    async stop() {
      await bridge.stop('SIGKILL');
      for (const service of [upstream, ...services.values()]) await (await service).stop();
      await place.remove();
    },
  };
  await rig.post('/api/v1/apply', {
    toolspan: 1,
    connections: { api: { kind: 'http', baseUrl: upstream.url, timeout: '5m' } },
    servers: { default: { a2a: true } },
  });
  return rig;
}

/** `expect.poll` for code that the benchmark runs too. */
export async function until(condition) {
  for (const giveUpAt = Date.now() + 120_000; !(await condition()); await sleep(10)) {
    if (Date.now() > giveUpAt) throw new Error(`This never came true: ${condition}`);
  }
}
