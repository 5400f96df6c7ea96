import { spawn } from 'node:child_process';
import { randomInt } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:net';

/** Ports 12,000 to 31,999 are dealt out among the test workers, and the process that starts them. */
const PORTS_EACH = 4000;
const FIRST_PORT = 12_000 + (Number(process.env.VITEST_POOL_ID ?? 0) % 5) * PORTS_EACH;
let portsGiven = randomInt(PORTS_EACH);

/**
 * A free port that no other test is given, below the range that the system picks from. So it stays free until its server
 * starts, and while that is down.
 */
export async function freePort() {
  const port = FIRST_PORT + (portsGiven++ % PORTS_EACH);
  const server = createServer();
  try {
    await once(server.listen(port, '127.0.0.1'), 'listening');
  } catch (error) {
    if (error.code === 'EADDRINUSE') return freePort();
    throw error;
  }
  await once(server.close(), 'close');
  return port;
}

/** Starts a server program and waits until it prints `readyText`. Gives the function that ends it with a signal. */
export async function startService(program, args, readyText, options = {}) {
  const child = spawn(program, args, { ...options, stdio: ['ignore', 'pipe', 'pipe'] });
  const exited = once(child, 'exit');
  let output = '';
  const ready = new Promise((resolve) => {
    const read = (chunk) => {
      output = output.slice(-4000) + chunk;
      if (output.includes(readyText)) resolve(true);
    };
    child.stdout.on('data', read);
    child.stderr.on('data', read);
  });
  if ((await Promise.race([ready, exited])) !== true) throw new Error(`${program} did not start:\n${output}`);
  return async (signal) => {
    child.kill(signal);
    await exited;
  };
}
