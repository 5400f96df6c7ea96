import { describe, expect, onTestFinished, test } from 'vitest';
import { createCheck } from '../../src/store/outage.ts';
import { get, never, post, useBridge } from '../runs/support.js';
import { connectMcp } from '../support/mcp.js';
import { addPerson } from '../support/people.js';
import { gate } from '../support/upstream.js';

const scene = useBridge({ TOOLSPAN_JOB_CONCURRENCY: '2', TOOLSPAN_STOP_DELAY: '3' });
const countOf = (path) => scene.paths().filter((asked) => asked === path).length;

test('metrics are for administrators, and count runs and refusals under labels that no caller chooses', async () => {
  const { api } = scene.bridge;
  await scene.call(await scene.publish({ steps: [get('a')] }, 'counted'));
  await scene.call('made_up_name');
  expect((await api('GET', '/metrics', undefined, { key: null })).status).toBe(401);

  const { body, headers } = await api('GET', '/metrics');
  expect(headers.get('content-type')).toContain('version=0.0.4');
  expect(body.split('\n')).toEqual(
    expect.arrayContaining([
      'toolspan_runs_total{workflow="counted",status="succeeded"} 1',
      'toolspan_runs_total{workflow="(unpublished)",status="failed"} 1',
      'toolspan_run_duration_seconds_count{workflow="counted"} 1',
      'toolspan_http_responses_total{status="401"} 1',
      'toolspan_calls_in_flight 0',
      expect.stringMatching(/^process_resident_memory_bytes \d+/),
    ]),
  );
  expect(body).not.toContain('made_up_name');
});

test('the check of a silent server fails in time, and asks it only once', async () => {
  let questions = 0;
  const check = createCheck('The database', () => (questions++, never()));
  await expect(Promise.all([check(), check()])).rejects.toThrow('The database does not answer');
  await expect(check()).rejects.toThrow('The database does not answer');
  expect(questions).toBe(1);
});

test('runs that wait for a slow system do not keep the workers from another caller', async () => {
  const held = gate();
  onTestFinished(held.open);
  scene.answer = ({ path }) => (path === '/slow' ? held.then(() => ({})) : {});
  const slow = await scene.publish({ confirm: 'none', steps: [post('slow')] });
  const quick = await scene.publish({ confirm: 'none', steps: [post('quick')] });
  const { key } = await addPerson(scene.bridge);
  const runs = await Promise.all([1, 2, 3].map((n) => scene.call(slow, { n }, { wait: 0 })));

  expect(await scene.call(quick, {}, { key, wait: 20 })).toMatchObject({ status: 'succeeded' });
  held.open();
  for (const { id } of runs) expect(await scene.result(id)).toMatchObject({ status: 'succeeded', writeCount: 1 });
  expect(countOf('/slow')).toBe(3);
});

test('a stopping process says so, closes connections after their answers, and ends its streams with run ids', async () => {
  const { bridge } = scene;
  scene.answer = never;
  const name = await scene.publish({ steps: [get('endless', { title: 'Reading' })] });
  const client = await connectMcp(bridge, { era: 'legacy' });
  onTestFinished(() => client.close());
  const streaming = gate();
  const answer = client.call(name, {}, { onprogress: streaming.open });
  await streaming;
  expect((await bridge.api('GET', '/ready')).status).toBe(200);

  // The delay is the time that these two requests have to arrive. No later stop needs one.
  const restarted = bridge.restart({ TOOLSPAN_STOP_DELAY: '0' });
  const [ready, health] = await Promise.all([bridge.api('GET', '/ready'), bridge.api('GET', '/health')]);
  expect([ready.status, health.status, health.headers.get('connection')]).toEqual([503, 200, 'close']);
  const { _run } = (await answer).structuredContent;
  expect(_run.status).toBe('running');
  scene.answer = undefined;
  await restarted;
  expect(await scene.result(_run.id)).toMatchObject({ status: 'succeeded' });
});

describe("a write that waits for its connection's rate limit", () => {
  async function startWaitingWrite(connection, per) {
    const definition = { kind: 'http', baseUrl: scene.upstream.url, rateLimit: { requests: 1, per } };
    await scene.bridge.apply({ connections: { [connection]: definition } });
    const steps = [post('first', {}, { connection }), post('second', { onError: 'continue' }, { connection })];
    const { id } = await scene.call(await scene.publish({ confirm: 'none', steps }), {}, { wait: 0 });
    await expect.poll(async () => (await scene.detail(id)).steps.length).toBe(2);
    return id;
  }

  test('can be cancelled', async () => {
    const id = await startWaitingWrite('scarce', '100s');
    await scene.act(id, 'cancel');
    expect(await scene.result(id)).toMatchObject({ status: 'cancelled', writeCount: 1 });
    expect(scene.paths()).toEqual(['/first']);
  });

  test('is handed over, and sent once', async () => {
    const id = await startWaitingWrite('rationed', '3s');
    await scene.bridge.restart();
    expect(await scene.result(id)).toMatchObject({ status: 'succeeded', writeCount: 2, passedOverCount: 0 });
    expect(scene.paths()).toEqual(['/first', '/second']);
  });
});
