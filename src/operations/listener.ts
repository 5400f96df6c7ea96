import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import { type AddressInfo, isIPv6 } from 'node:net';
import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import type { Settings } from '../settings.ts';

/** Longer than common proxies keep an idle connection, so that none sends a request down one that is being closed. */
const KEEP_ALIVE_MS = 130_000;
/** A turn of the event loop that is shorter than this had no work, and left a client no time to connect and send. */
const IDLE_TURN_MS = 0.05;
/** A process that is never idle stops listening after this long all the same. */
const LULL_WITHIN_MS = 2000;
/** Lets a request that is on its way, over a connection that was just accepted, arrive and be served. */
const ARRIVAL_MS = 250;
/** Once every call has its answer, what is still being sent or received gets this long. */
const LAST_BYTES_MS = 5000;

/** The port, and the connections to it. */
export interface Listener {
  readonly httpServer: Server;
  readonly url: string;
  isStopping(): boolean;
  /** Goes on serving for `TOOLSPAN_STOP_DELAY` while clients are led away, and then takes no more connections. */
  withdraw(): Promise<void>;
  close(): Promise<void>;
}

export async function listen({ port, host, stopDelayMs }: Settings): Promise<Listener> {
  const httpServer = createServer({ keepAliveTimeout: KEEP_ALIVE_MS });
  await once(httpServer.listen(port, host), 'listening');
  const reachable = host === '0.0.0.0' || host === '::' ? '127.0.0.1' : host;
  let isStopping = false;
  let isEmpty = false;
  httpServer.once('close', () => (isEmpty = true));

  async function closeConnectionsAsTheyIdle(withinMs: number): Promise<void> {
    if (httpServer.listening) httpServer.close();
    for (const giveUpAt = Date.now() + withinMs; !isEmpty && Date.now() < giveUpAt; await sleep(10)) {
      httpServer.closeIdleConnections();
    }
  }

  return {
    httpServer,
    url: `http://${isIPv6(reachable) ? `[${reachable}]` : reachable}:${(httpServer.address() as AddressInfo).port}`,
    isStopping: () => isStopping,
    async withdraw() {
      isStopping = true;
      httpServer.prependListener('request', (_request, response) => response.setHeader('connection', 'close'));
      await sleep(stopDelayMs);
      await lull(httpServer);
      await closeConnectionsAsTheyIdle(ARRIVAL_MS);
    },
    async close() {
      await closeConnectionsAsTheyIdle(LAST_BYTES_MS);
      httpServer.closeAllConnections();
    },
  };
}

/**
 * Waits for a turn of the event loop in which nothing came. Closing a port resets the connections that wait to be
 * accepted, and a proxy cannot send their requests again.
 */
async function lull(httpServer: Server): Promise<void> {
  let accepted = 0;
  httpServer.on('connection', () => accepted++);
  // From here on, each turn that is waited for includes a look at the sockets.
  await nextTurn();
  for (const giveUpAt = performance.now() + LULL_WITHIN_MS; performance.now() < giveUpAt; accepted = 0) {
    const startedAt = performance.now();
    await nextTurn();
    if (accepted === 0 && performance.now() - startedAt < IDLE_TURN_MS) return;
  }
}
