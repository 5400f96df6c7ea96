import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, it, onTestFinished } from 'vitest';
import { startBridge } from '../support/bridge.js';
import { connectMcp, fileWithCrm, textOf } from '../support/mcp.js';
import { freePort, startService } from '../support/service.js';
import { gate, startUpstream } from '../support/upstream.js';

const FILE = fileWithCrm(`
workflows:
  held:
    description: Waits for the CRM, and then for longer than the proxy would.
    steps:
      - http: { connection: crm, path: /held }
      - wait: 3s
    output: Done
`);

let crm, bridge, home, held;

beforeAll(async () => {
  crm = await startUpstream(() => held);
  bridge = await startBridge({ file: FILE, environment: { CRM_URL: crm.url, TOOLSPAN_KEEP_ALIVE: '0.5' } });
  home = mkdtempSync(join(tmpdir(), 'toolspan-client-'));
});

afterAll(async () => {
  await bridge?.stop();
  await crm?.stop();
  rmSync(home, { recursive: true, force: true });
});

it('a call behind nginx is neither buffered nor dropped for its silence', async () => {
  const port = await freePort();
  const folders = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map((name) => `${name}_temp_path ${name};`);
  const location = `location / { proxy_pass ${bridge.url}; proxy_read_timeout 2s; }`;
  const config = `daemon off; master_process off; pid nginx.pid; error_log stderr notice; events {}
    http { access_log off; ${folders.join(' ')} server { listen 127.0.0.1:${port}; ${location} } }`;
  writeFileSync(join(home, 'nginx.conf'), config);
  const stop = await startService('nginx', ['-p', home, '-c', 'nginx.conf', '-e', 'stderr'], 'getrlimit');
  onTestFinished(() => stop('SIGTERM'));
  const client = await connectMcp({ url: `http://127.0.0.1:${port}`, key: bridge.key });
  onTestFinished(() => client.close());

  // The CRM answers only once the client has heard of progress, which a buffering proxy would hold back for good.
  held = gate();
  expect(textOf(await client.call('held', {}, { onprogress: () => held.open({}) }))).toBe('Done');
  expect(textOf(await client.call('held'))).toBe('Done');
});
