import { setTimeout as sleep } from 'node:timers/promises';
import { idFloor } from '../src/runs/ids.ts';
import { callTool, inTurns, median, residentMb, round, timed } from './scene.js';

/** A later start of `toolspan serve`, to its first answered call; and its memory once it has settled. */
export async function start(scene, { rounds }) {
  const crm = await scene.crm();
  const [ready, answered, bridges] = [[], [], []];
  for (let turn = 0; turn < rounds; turn++) {
    const install = await scene.install(crm);
    await (await scene.toolspan(install)).stop();
    ready.push(await timed(async () => bridges.push(await scene.toolspan(install))));
    answered.push(
      ready.at(-1) + (await timed(() => callTool(bridges.at(-1), 'customer_briefing', { calls: 1, concurrency: 1 }))),
    );
  }
  await sleep(30_000);
  // What the allocator keeps differs by a tenth from one start to the next.
  const idleMb = bridges.map(residentMb);
  return {
    'ms until ready': round(median(ready)),
    'ms until a first briefing': round(median(answered)),
    'MB after 30 s idle': median(idleMb),
    'least and most': `${Math.min(...idleMb)} to ${Math.max(...idleMb)}`,
  };
}

export const manyTools = (count) => ({
  workflows: Object.fromEntries(
    Array.from({ length: count }, (_, n) => [
      `tool_${n}`,
      {
        description: `Looks up records of kind ${n}`,
        input: { type: 'object', properties: { [`key_${n}`]: { type: 'string' } } },
        steps: [{ id: 'value', set: { n, key: `{{ input.key_${n} }}` } }],
        output: '{{ steps.value }}',
      },
    ]),
  ),
});

/** Writes past runs straight into the log, since calling a million times would take minutes. */
export async function fillLog({ app, place }, count) {
  const BATCH = 20_000;
  for (let done = 0; done < count; done += BATCH) {
    await app.store.pool.query(
      `INSERT INTO run (id, workflow, version, via, caller_id, caller_name, writing, status, duration_ms, input, output)
       SELECT $1 || lpad(n::text, 34, '0'), 'find_customer', 1, 'mcp', 'person-' || n % 500, 'Person ' || n % 500, false,
         CASE WHEN n % 50 = 0 THEN 'failed' ELSE 'succeeded' END, 2, '{"nip":"' || 5250000000 + n || '"}',
         '{"id":' || n || ',"name":"A customer","region":"north","status":"active"}'
       FROM generate_series($2::int, $2::int + ${BATCH - 1}) AS n`,
      [idFloor(Date.now() - 86_400_000 + done), done],
    );
    if (!place.environment.DATABASE_URL) await app.store.pool.query('CHECKPOINT');
  }
  await app.store.pool.query('VACUUM ANALYZE run');
}

/** A short call on a full install against an empty one. */
export async function scale(scene, { rounds }) {
  const crm = await scene.crm();
  const fills = {
    empty: undefined,
    '1,000 tools': (bridge) => bridge.apply(manyTools(1000)),
    '1,000,000 runs': (bridge) => fillLog(bridge, 1_000_000),
  };
  const bridges = [];
  for (const fill of Object.values(fills)) bridges.push(await scene.toolspan(await scene.install(crm, fill)));
  const rates = await inTurns(
    bridges,
    rounds,
    async (bridge) => (await callTool(bridge, 'find_customer', { calls: 6000 })).callsPerSecond,
  );
  return Object.keys(fills).map((install, index) => ({
    install,
    'calls a second': round(rates[index]),
    ratio: round(rates[index] / rates[0], 2),
  }));
}
