import { execFile } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { packageFile } from '../../src/core/package-files.ts';
import { ADMIN_KEY } from '../support/bridge.js';
import { apiWith } from '../support/people.js';
import { freePort, startService } from '../support/service.js';
import { testEnvironment } from '../support/store.js';
import { startUpstream } from '../support/upstream.js';

const MAX_INSTALLED_MB = 250;

const folder = mkdtempSync(join(tmpdir(), 'toolspan-install-'));
const project = join(folder, 'project');
const run = async (cwd, program, ...args) => (await promisify(execFile)(program, args, { cwd })).stdout;

/** Packs a copy without `prepare`, which npm would run whatever it is told, rebuilding dist/ under other tests. */
async function pack() {
  const copy = join(folder, 'package');
  const manifest = JSON.parse(readFileSync(packageFile('package.json'), 'utf8'));
  // The store's tests keep bundles in dist/, and may remove one at any moment.
  const filter = (path) => !path.startsWith(packageFile('dist', 'test-'));
  for (const path of manifest.files) cpSync(packageFile(path), join(copy, path), { recursive: true, filter });
  writeFileSync(join(copy, 'package.json'), JSON.stringify({ ...manifest, scripts: {} }));
  return join(copy, (await run(copy, 'npm', 'pack', '--silent')).trim());
}

async function start(command, environment) {
  const place = await testEnvironment({});
  const port = await freePort();
  const end = await startService(
    join(project, 'node_modules', '.bin', 'toolspan'),
    [command, '--port', port, '--data', place.dataFolder],
    'Toolspan is listening',
    { cwd: project, env: { PATH: process.env.PATH, TOOLSPAN_ADMIN_KEY: ADMIN_KEY, ...environment } },
  );
  onTestFinished(() => end('SIGTERM').then(place.remove));
  return apiWith({ url: `http://127.0.0.1:${port}` }, { authorization: `Bearer ${ADMIN_KEY}` });
}

beforeAll(async () => {
  mkdirSync(project);
  writeFileSync(join(project, 'package.json'), '{}');
  await run(project, 'npm', 'install', '--no-audit', '--prefer-offline', await pack());
}, 300_000);

afterAll(() => rmSync(folder, { recursive: true, force: true }));

test(`the tarball installs in at most ${MAX_INSTALLED_MB} MB`, async () => {
  expect(Number.parseInt(await run(project, 'du', '-sm', 'node_modules'))).toBeLessThanOrEqual(MAX_INSTALLED_MB);
});

test('its demo answers a call, and exports its trace', async () => {
  const collector = await startUpstream();
  onTestFinished(collector.stop);
  const api = await start('demo', { OTEL_EXPORTER_OTLP_ENDPOINT: collector.url, OTEL_BSP_SCHEDULE_DELAY: '100' });
  const { body } = await api('POST', '/api/v1/workflows/customer_briefing/runs', { customer: 'Baltic Freight' });
  expect(body).toMatchObject({ status: 'succeeded', output: { customer: { name: 'Baltic Freight' } } });
  await expect.poll(() => collector.requests.map(({ text }) => text).join()).toContain('call customer_briefing');
  expect(collector.requests[0]).toMatchObject({
    path: '/v1/traces',
    headers: { 'content-type': 'application/x-protobuf' },
  });
});

test('it serves the UI and the connectors', async () => {
  const api = await start('serve');
  const [script] = /(?<=src=")[^"]+\.js/.exec(
    (await api('GET', '/', undefined, { headers: { accept: 'text/html' } })).body,
  );
  expect((await api('GET', script)).headers.get('content-type')).toContain('javascript');
  expect((await api('GET', '/api/v1/connectors/hubspot')).status).toBe(200);
});
