import { once } from 'node:events';
import { connect } from 'node:net';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { listen } from '../../src/operations/listener.ts';

test('requests on connections that still wait to be accepted are answered before the port closes', async () => {
  const listener = await listen({ port: 0, host: '127.0.0.1', stopDelayMs: 0 });
  onTestFinished(listener.close);
  listener.httpServer.on('request', (_request, response) => response.end());
  const sockets = Array.from({ length: 100 }, () => connect(new URL(listener.url).port, '127.0.0.1'));
  await Promise.all(sockets.map((socket) => once(socket, 'connect')));

  const statusLines = sockets.map((socket) => {
    socket.write('POST / HTTP/1.1\r\nHost: bridge\r\nContent-Length: 0\r\n\r\n');
    return text(socket).then(
      (answer) => answer.split('\r\n')[0],
      (error) => error.code,
    );
  });
  await listener.withdraw();

  expect(new Set(await Promise.all(statusLines))).toEqual(new Set(['HTTP/1.1 200 OK']));
  expect(listener.httpServer.listening).toBe(false);
});
