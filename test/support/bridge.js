import { startApp } from '../../src/app.ts';
import { readSettings } from '../../src/settings.ts';
import { apiWith } from './people.js';
import { freePort } from './service.js';
import { testEnvironment } from './store.js';

export const ADMIN_KEY = 'the-admin-key-of-a-test-bridge';

const textOf = (file) => (typeof file === 'string' ? file : JSON.stringify({ toolspan: 1, ...file }));

/**
 * A whole bridge in this process, on a free port and with storage of its own. `file` is a Toolspan file, as text or as
 * an object. Give two bridges one `place` to have them share a PostgreSQL database.
 */
export async function startBridge({ file, environment = {}, role, place: sharedPlace } = {}) {
  const place = sharedPlace ?? (await testEnvironment());
  const variables = {
    TOOLSPAN_ADMIN_KEY: ADMIN_KEY,
    TOOLSPAN_LOG_LEVEL: process.env.TEST_LOG_LEVEL ?? 'error',
    ...place.environment,
    ...environment,
  };
  const port = await freePort();
  const start = (config) => startApp(readSettings({ port, role, data: place.dataFolder }, variables), { config });
  const app = await start(file && { bytes: textOf(file) });

  const bridge = {
    app,
    url: app.url,
    key: ADMIN_KEY,
    place,
    /** As the administrator key, unless `key` gives another or is null. */
    api: (method, path, body, { key = ADMIN_KEY, headers } = {}) =>
      apiWith(bridge, key ? { authorization: `Bearer ${key}` } : {})(method, path, body, { headers }),
    async apply(content, query = '') {
      const response = await fetch(`${bridge.url}/api/v1/apply${query}`, {
        method: 'POST',
        headers: { authorization: `Bearer ${ADMIN_KEY}`, 'content-type': 'application/yaml' },
        body: textOf(content),
      });
      const body = await response.json();
      if (!response.ok) throw new Error(`The file was not applied: ${JSON.stringify(body)}`);
      return body;
    },
    /** On the same port and the same data. `changes` to its variables hold from then on. */
    async restart(changes) {
      await bridge.app.close();
      Object.assign(variables, changes);
      bridge.app = await start();
    },
    async stop() {
      await bridge.app.close();
      if (!sharedPlace) await place.remove();
    },
  };
  return bridge;
}
