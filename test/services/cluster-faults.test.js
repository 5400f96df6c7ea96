import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { startCluster } from '../support/cluster.js';
import { MIXED_WORK, seededRandom, startCountingUpstream, tallyOutcome } from '../support/mixed-work.js';

/** The long form: FAULT_CALLS=10000. With FAULT_REDIS=no, jobs and signals are on PostgreSQL. */
const CALLS = Number(process.env.FAULT_CALLS ?? 400);
const CALLERS = Math.min(24, Math.ceil(CALLS / 60));
const TIMEOUT_MS = 180_000 + CALLS * 100;

test(
  `${CALLS} calls through every kind of fault repeat no write, lose no run and are all in the log`,
  { timeout: TIMEOUT_MS },
  async () => {
    const random = seededRandom(Number(process.env.FAULT_SEED ?? 1));
    const upstream = await startCountingUpstream();
    onTestFinished(upstream.stop);
    const withRedis = process.env.FAULT_REDIS !== 'no';
    const cluster = await startCluster({ file: MIXED_WORK.file(upstream.url), withRedis });
    onTestFinished(cluster.stop);
    const { api, postgres, redis, members } = cluster;

    const answered = [];
    const statuses = {};
    let isCalling = true;
    onTestFinished(() => void (isCalling = false));
    async function keepCalling() {
      while (isCalling) {
        const name = MIXED_WORK.names[Math.floor(random() * MIXED_WORK.names.length)];
        const wait = random() < 0.3 ? 0.02 : 0.5;
        const { status, body } = await api('POST', `/api/v1/workflows/${name}/runs?wait=${wait}`, {
          tag: randomUUID(),
        });
        statuses[status] = (statuses[status] ?? 0) + 1;
        if (status < 300) answered.push(body);
        await sleep(status < 300 ? 10 : 100);
      }
    }
    const callers = Promise.all(Array.from({ length: CALLERS }, keepCalling));

    const faults = [
      ...members.map((member) => () => member.restart('SIGKILL')),
      () => postgres.restart(() => sleep(1000)),
      ...(redis ? [redis.flush, () => redis.restart(() => sleep(500))] : []),
    ];
    /** Service has returned when this many more calls have been answered, and a write has succeeded among them. */
    async function serveSomeCalls() {
      const before = answered.length;
      const hasServed = () =>
        answered.length - before >= CALLS / (faults.length + 1) &&
        answered.slice(before).some(({ status, writeCount }) => status === 'succeeded' && writeCount > 0);
      await expect.poll(hasServed, { timeout: TIMEOUT_MS / 2 }).toBe(true);
    }
    for (const fault of faults) {
      await serveSomeCalls();
      await fault();
    }
    await serveSomeCalls();
    isCalling = false;
    await callers;

    const unfinished = async () => (await api('GET', '/api/v1/runs?status=running')).body.items;
    await expect.poll(unfinished, { timeout: 60_000, interval: 200 }).toEqual([]);
    const outcome = await tallyOutcome({ api, upstream, answered });
    console.log({ faults: faults.length, ...outcome.counts, statuses });
    expect(outcome.faults).toEqual([]);
    expect(outcome.counts.succeeded).toBeGreaterThan(CALLS * 0.8);
    // 502 is the proxy's word for a call whose web process was killed under it.
    expect(Object.keys(statuses).filter((status) => !['200', '202', '502', '503'].includes(status))).toEqual([]);
    for (const member of members) await expect.poll(async () => (await member.api('GET', '/ready')).status).toBe(200);
    expect(cluster.logLines().filter((line) => !line.startsWith('{"level"'))).toEqual([]);
  },
);
