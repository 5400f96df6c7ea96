import { afterAll, beforeAll, beforeEach } from 'vitest';
import { startBridge } from '../support/bridge.js';
import { startUpstream } from '../support/upstream.js';

export const get = (id, rest) => ({ id, http: { connection: 'api', path: `/${id}` }, ...rest });
export const post = (id, rest, http) => ({
  id,
  http: { connection: 'api', method: 'POST', path: `/${id}`, ...http },
  ...rest,
});
export const never = () => new Promise(() => {});

/** One bridge and one upstream for a test file. Each test publishes the workflows that it needs, and sets `answer`. */
export function useBridge(environment) {
  let count = 0;
  const scene = {
    answer: undefined,
    paths: () => scene.upstream.requests.map(({ path }) => path),
    /** Gives the workflow's name. It takes any arguments, unless it says otherwise. */
    async publish(source, name = `workflow_${++count}`) {
      await scene.bridge.apply({
        workflows: { [name]: { description: 'd', input: { type: 'object' }, steps: [], ...source } },
      });
      return name;
    },
    call: async (name, input = {}, { wait = 30, ...options } = {}) =>
      (await scene.bridge.api('POST', `/api/v1/workflows/${name}/runs?wait=${wait}`, input, options)).body,
    result: async (id, options) =>
      (await scene.bridge.api('GET', `/api/v1/runs/${id}/result?wait=30`, undefined, options)).body,
    detail: async (id, options) => (await scene.bridge.api('GET', `/api/v1/runs/${id}`, undefined, options)).body,
    act: (id, action, body) => scene.bridge.api('POST', `/api/v1/runs/${id}/${action}`, body),
    /** Taking the turn from a run's worker leaves the journal as a crash would. The next one takes over at `dueAt`. */
    loseWorker: (runId, dueAt = new Date(0)) =>
      scene.bridge.app.store.prisma.runJob.updateMany({
        where: { runId, phase: 'owned' },
        data: { turn: { increment: 1 }, dueAt },
      }),
  };
  beforeAll(async () => {
    scene.upstream = await startUpstream((request, response) => scene.answer?.(request, response) ?? {});
    const connections = { api: { kind: 'http', baseUrl: scene.upstream.url } };
    const servers = { default: { access: { roles: ['member', 'approver', 'editor'] } } };
    scene.bridge = await startBridge({ file: { connections, servers }, environment });
  });
  beforeEach(() => {
    scene.answer = undefined;
    scene.upstream.requests.length = 0;
  });
  afterAll(async () => {
    await scene.upstream.stop();
    await scene.bridge.stop();
  });
  return scene;
}
