import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { createServer as createProxy } from 'node:http';
import { createServer } from 'node:https';
import { connect } from 'node:net';
import { join } from 'node:path';
import { pipeline } from 'node:stream';
import { expect, onTestFinished, test } from 'vitest';
import { packageFile } from '../../src/core/package-files.ts';
import { freePort, startService } from '../support/service.js';
import { testEnvironment } from '../support/store.js';
import { runFile } from '../support/workflow.js';
import { makeCertificate } from '../systems/certificate.js';

const KEY = 'the-administrator-key';

async function listen(server) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  return `127.0.0.1:${server.address().port}`;
}

test('a private CA is refused until NODE_EXTRA_CA_CERTS names it, and HTTPS goes through HTTPS_PROXY', async () => {
  const { dataFolder, environment, remove } = await testEnvironment();
  onTestFinished(remove);
  const { key, cert } = makeCertificate(dataFolder);
  const config = join(dataFolder, 'file.json');

  const system = createServer({ key: readFileSync(key), cert: readFileSync(cert) }, (_request, response) =>
    response.end('42'),
  );
  const systemHost = await listen(system);
  const tunnels = [];
  const proxy = createProxy().on('connect', ({ url }, socket) => {
    tunnels.push(url);
    socket.write('HTTP/1.1 200 OK\r\n\r\n');
    pipeline(socket, connect(system.address().port, '127.0.0.1'), socket, () => {});
  });

  const steps = [{ id: 'asked', http: { connection: 'crm' } }];
  const file = JSON.stringify({
    toolspan: 1,
    connections: { crm: { kind: 'http', baseUrl: `https://${systemHost}` } },
    workflows: { ask: { description: 'Asks the system.', steps, output: '{{ steps.asked.body }}' } },
  });
  expect((await runFile(file, 'ask', {})).error.message).toMatch(/certificate of crm was refused.*NODE_EXTRA_CA_CERTS/);

  writeFileSync(config, file);
  const port = await freePort();
  const env = {
    ...environment,
    TOOLSPAN_ADMIN_KEY: KEY,
    NODE_EXTRA_CA_CERTS: cert,
    HTTPS_PROXY: `http://${await listen(proxy)}`,
  };
  const command = [
    packageFile('dist', 'toolspan.js'),
    'serve',
    '--port',
    port,
    '--data',
    dataFolder,
    '--config',
    config,
  ];
  const stop = await startService(process.execPath, command, `:${port}`, { env });
  onTestFinished(() => stop());

  const headers = { authorization: `Bearer ${KEY}`, 'content-type': 'application/json' };
  const run = await fetch(`http://127.0.0.1:${port}/api/v1/workflows/ask/runs`, {
    method: 'POST',
    headers,
    body: '{}',
  });
  expect(await run.json()).toMatchObject({ status: 'succeeded', output: 42 });
  expect(tunnels).toEqual([systemHost]);
});
