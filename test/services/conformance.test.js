import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { createServer, request } from 'node:http';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { pipeline } from 'node:stream';
import { afterAll, beforeAll, expect, it, onTestFinished } from 'vitest';
import { parse } from 'yaml';
import { packageFile } from '../../src/core/package-files.ts';
import { startBridge } from '../support/bridge.js';
import { startUpstream } from '../support/upstream.js';

const SUITE = packageFile('test', 'clients', 'node_modules', '@modelcontextprotocol', 'conformance');

/** The checks that fail, by scenario. docs/mcp.md gives the reason for each. */
const EXCEPTIONS = {
  '2026-07-28': {
    'input-required-result-basic-list-roots': ['sep-2322-list-roots-incomplete'],
    'input-required-result-basic-sampling': ['sep-2322-sampling-incomplete'],
    'input-required-result-capability-check': ['sep-2322-respect-client-capabilities'],
    'input-required-result-multiple-input-requests': ['sep-2322-multiple-inputs-incomplete'],
    'server-stateless': ['sep-2575-server-rejects-undeclared-capability', 'sep-2575-missing-capability-http-400'],
  },
  '2025-11-25': {
    'logging-set-level': ['logging-set-level'],
    'tools-call-sampling': ['tools-call-sampling'],
    'tools-call-with-logging': ['tools-call-with-logging'],
  },
};

let publisher, bridge, proxy;

/** The suite sends no credentials, and a public server may not ask a person. This adds a key and changes nothing else. */
function addKey(incoming, response) {
  const headers = { ...incoming.headers, authorization: `Bearer ${bridge.key}` };
  const outgoing = request(new URL(incoming.url, bridge.url), { method: incoming.method, headers }, (answer) => {
    response.writeHead(answer.statusCode, answer.headers);
    pipeline(answer, response, () => {});
  });
  outgoing.on('error', () => response.destroy());
  response.on('close', () => response.writableEnded || outgoing.destroy());
  incoming.pipe(outgoing);
}

beforeAll(async () => {
  // The suite changes a list by calling a tool, which has this server publish a workflow of that kind.
  let published = 0;
  publisher = await startUpstream(async ({ path }) => {
    const workflow = { kind: path.slice(1), description: 'Newly published.', steps: [], output: 'New' };
    await bridge.apply({ workflows: { [`published_${++published}`]: workflow } });
    return { body: {} };
  });
  const file = readFileSync(packageFile('test', 'fixtures', 'conformance.yaml'), 'utf8');
  bridge = await startBridge({ file, environment: { PUBLISHER_URL: publisher.url } });
  proxy = createServer(addKey);
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
});

afterAll(async () => {
  proxy?.close().closeAllConnections();
  await bridge?.stop();
  await publisher?.stop();
});

/** Gives each scenario's checks, and the suite's last words. Its exit code says only that some failed, as the exceptions do. */
async function runSuite(...selection) {
  const folder = mkdtempSync(join(tmpdir(), 'toolspan-conformance-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  const url = `http://127.0.0.1:${proxy.address().port}/mcp`;
  const args = ['server', '--url', url, '--output-dir', folder, '--timeout', '120000', ...selection];
  const output = await new Promise((resolve) =>
    execFile(
      process.env.NODE_24,
      [join(SUITE, 'dist', 'index.js'), ...args],
      { maxBuffer: 2 ** 26 },
      (_, out, errors) => resolve(`${out.slice(-2000)}\n${errors.slice(-2000)}`),
    ),
  );
  const files = readdirSync(folder, { recursive: true }).filter((file) => file.endsWith('checks.json'));
  const scenarios = files.map((file) => [
    dirname(file).replace(/^server-|-\d{4}-\d\d-\d\dT.*$/g, ''),
    JSON.parse(readFileSync(join(folder, file), 'utf8')),
  ]);
  return { scenarios: Object.fromEntries(scenarios), output };
}

/** `server-stateless` listens to a stream for as little as 500 ms. These are its words for having heard nothing by then. */
const HEARD_NOTHING = /^Failed to (open|receive) |failed to (yield|return) /;
const MAX_RERUNS = 3;

/** A busy machine can miss those times. No other failure is tried again. */
async function withTimeToAnswer(firstChecks, version) {
  let checks = firstChecks;
  const wasLate = ({ status, errorMessage }) => status === 'FAILURE' && HEARD_NOTHING.test(errorMessage);
  for (let reruns = 0; reruns < MAX_RERUNS && checks.some(wasLate); reruns++) {
    const { scenarios } = await runSuite('--scenario', 'server-stateless', '--spec-version', version);
    const again = scenarios['server-stateless'];
    checks = checks.map((check) => (wasLate(check) && again.find(({ id }) => id === check.id)) || check);
  }
  return checks;
}

it.each(Object.keys(EXCEPTIONS))(
  'passes the official conformance suite for %s, but for the exceptions',
  async (version) => {
    expect(process.env.NODE_24, 'NODE_24 must name a Node 24 program, which the suite needs').toBeDefined();
    const { scenarios, output } = await runSuite('--requirements', version);
    const { server: required, not_scored: unscored } = parse(
      readFileSync(join(SUITE, 'requirements', `${version}.yaml`), 'utf8'),
    );
    const others = unscored.filter(({ leg }) => leg === 'server').map(({ scenario }) => scenario);
    const missing = [...required, ...others].filter((name) => !scenarios[name]?.length);
    expect(missing, `The suite did not run every scenario. It ended with:\n${output}`).toEqual([]);

    scenarios['server-stateless'] &&= await withTimeToAnswer(scenarios['server-stateless'], version);

    const failures = Object.entries(scenarios)
      .map(([name, checks]) => [name, checks.filter(({ status }) => status === 'FAILURE')])
      .filter(([, checks]) => checks.length > 0);
    const reasons = failures.flatMap(([name, checks]) =>
      checks
        .filter(({ id }) => !EXCEPTIONS[version][name]?.includes(id))
        .map(({ id, errorMessage, details }) => `${name}, ${id}: ${errorMessage} ${JSON.stringify(details ?? {})}`),
    );
    const failed = Object.fromEntries(failures.map(([name, checks]) => [name, checks.map(({ id }) => id)]));
    expect(failed, reasons.join('\n')).toEqual(EXCEPTIONS[version]);
  },
);
