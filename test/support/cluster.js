import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { getGlobalDispatcher, setGlobalDispatcher } from 'undici';
import { ADMIN_KEY } from './bridge.js';
import { apiWith } from './people.js';
import { startPostgres } from './postgres.js';
import { startBridgeProcess } from './program.js';
import { startProxy } from './proxy.js';
import { startRedis } from './redis.js';
import { freePort } from './service.js';
import { testEnvironment } from './store.js';

const apiOf = (place) => apiWith(place, { authorization: `Bearer ${ADMIN_KEY}` });

/**
 * The topology of `docker-compose.yml` as plain processes, with a second worker. All four start together on an empty
 * database. The cluster can stand in for a bridge: its `url` is the proxy's, which `fetch` trusts until it stops.
 */
export async function startCluster({ file, environment, withRedis = true }) {
  const [postgres, redis] = await Promise.all([startPostgres(), withRedis ? startRedis() : undefined]);
  const place = await testEnvironment({ databaseUrl: postgres.url, redisUrl: redis?.url });
  const config = join(place.dataFolder, 'config.json');
  writeFileSync(config, JSON.stringify({ toolspan: 1, ...file }));
  const ports = await Promise.all([freePort(), freePort(), freePort(), freePort()]);
  const proxy = await startProxy(ports);
  const usualDispatcher = getGlobalDispatcher();
  setGlobalDispatcher(proxy.dispatcher);
  const programs = [];

  function member(role, port) {
    const url = `http://127.0.0.1:${port}`;
    const self = {
      port,
      url,
      key: ADMIN_KEY,
      api: apiOf({ url }),
      async start() {
        self.program = await startBridgeProcess({
          dataFolder: place.dataFolder,
          port,
          key: ADMIN_KEY,
          args: ['--role', role, '--config', config],
          environment: {
            ...place.environment,
            TOOLSPAN_PUBLIC_URL: proxy.url,
            TOOLSPAN_STOP_DELAY: '1',
            ...environment,
          },
          nodeOptions: ['--trace-deprecation'],
        });
        programs.push(self.program);
      },
      async restart(signal, whileDown) {
        await self.program.stop(signal);
        try {
          await whileDown?.();
        } finally {
          await self.start();
        }
      },
    };
    return self;
  }

  const webs = ports.slice(0, 2).map((port) => member('web', port));
  const workers = ports.slice(2).map((port) => member('worker', port));
  const cluster = {
    url: proxy.url,
    key: ADMIN_KEY,
    api: apiOf(proxy),
    proxy,
    postgres,
    redis,
    webs,
    workers,
    members: [...webs, ...workers],
    /** Of every process that there has been. */
    logLines: () => programs.flatMap(({ errors }) => errors.split('\n').slice(0, -1)),
    async stop() {
      setGlobalDispatcher(usualDispatcher);
      await Promise.all(programs.map((program) => program.stop('SIGKILL')));
      await place.remove();
      await Promise.all([proxy.stop(), redis?.stop(), postgres.stop()]);
    },
  };
  const failure = (await Promise.allSettled(cluster.members.map(({ start }) => start()))).find(({ reason }) => reason);
  if (!failure) return cluster;
  await cluster.stop();
  throw failure.reason;
}
