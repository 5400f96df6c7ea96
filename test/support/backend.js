import { startPostgres } from './postgres.js';
import { startRedis } from './redis.js';

/** Starts PostgreSQL, and for `redis` Redis too. With `variables` set, `testEnvironment` puts every bridge on them. */
export async function startBackend(name, options) {
  if (name !== 'postgres' && name !== 'redis') throw new Error('The backend is postgres or redis');
  const postgres = await startPostgres(options);
  const redis = name === 'redis' ? await startRedis() : undefined;
  return {
    variables: { TEST_DATABASE_URL: postgres.url, ...(redis && { TEST_REDIS_URL: redis.url }) },
    stop: () => Promise.all([postgres.stop(), redis?.stop()]),
  };
}
