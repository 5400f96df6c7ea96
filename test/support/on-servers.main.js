// node test/support/on-servers.main.js postgres|redis [FILE...]
// Runs the tests of `npm test` that start a bridge, or those given, on PostgreSQL; with `redis`, their jobs on Redis.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { startBackend } from './backend.js';

const [name, ...files] = process.argv.slice(2);
const selection = files.length > 0 ? ['run', ...files] : ['related', '--run', 'test/support/bridge.js'];

const backend = await startBackend(name);
try {
  const options = { env: { ...process.env, ...backend.variables }, stdio: 'inherit' };
  const [code] = await once(spawn('npx', ['vitest', ...selection, '--project', 'default'], options), 'exit');
  process.exitCode = code ?? 1;
} finally {
  await backend.stop();
}
