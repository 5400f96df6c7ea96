import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';

/**
 * A local stand-in for an outside system. `handler(request, response)` gives `{ status, headers, body }`, or answers by
 * itself. A body that is not a string or bytes is sent as JSON. A request's `aborted` is set if its client goes first.
 */
export async function startUpstream(handler = () => ({})) {
  const requests = [];
  const server = createServer(async (incoming, response) => {
    const { pathname, searchParams } = new URL(incoming.url, 'http://upstream');
    const body = await text(incoming).catch(() => '');
    const request = {
      method: incoming.method,
      url: incoming.url,
      path: pathname,
      query: Object.fromEntries(searchParams),
      headers: incoming.headers,
      text: body,
      json: body && /json/.test(incoming.headers['content-type']) ? JSON.parse(body) : undefined,
    };
    requests.push(request);
    response.on('close', () => (request.aborted = !response.writableEnded));

    const answer = await handler(request, response);
    if (!answer || response.headersSent) return;
    const { status = 200, headers, body: content = {} } = answer;
    const isJson = typeof content !== 'string' && !(content instanceof Uint8Array);
    response.writeHead(status, { ...(isJson && { 'content-type': 'application/json' }), ...headers });
    response.end(isJson ? JSON.stringify(content) : content);
  });
  // Only the client ends an idle connection, so no request is sent down one that is being closed.
  server.keepAliveTimeout = 0;
  await once(server.listen(0, '127.0.0.1'), 'listening');

  return {
    url: `http://127.0.0.1:${server.address().port}`,
    requests,
    stop: async () => server.close().closeAllConnections(),
  };
}

/** A promise that a test resolves, to hold an upstream's answer until then. */
export function gate() {
  let open;
  const opened = new Promise((resolve) => (open = resolve));
  return Object.assign(opened, { open });
}
