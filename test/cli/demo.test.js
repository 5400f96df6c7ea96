import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { split } from 'shlex';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { runCli, startCli } from '../support/cli.js';
import { addPerson } from '../support/people.js';
import { startBridgeProcess } from '../support/program.js';
import { testEnvironment } from '../support/store.js';
import { startUpstream } from '../support/upstream.js';

// One story on one data folder, since each start of a bridge is dear: the tests run in order.

let place;
let demo;
let environment;
let administrator;

const toolspan = (args, input) => runCli(args, { environment, input });
const call = async (tool, input) => JSON.parse((await toolspan(['call', tool, JSON.stringify(input)])).stdout);
const onFolder = (...args) => runCli([...args, '--data', place.dataFolder]);

beforeAll(async () => {
  place = await testEnvironment({});
  demo = await startBridgeProcess({ command: 'demo', dataFolder: place.dataFolder });
  const [, key] = await demo.printed(/TOOLSPAN_KEY=(\S+)/);
  environment = { TOOLSPAN_URL: demo.url, TOOLSPAN_KEY: key };
});
afterAll(async () => {
  await demo.stop();
  await place.remove();
});

describe('on the running demo', () => {
  test('the printed command works', async () => {
    expect(demo.output.stdout).toContain(`${demo.url}/mcp`);
    expect(demo.output.stdout).toContain(`${demo.url}/setup?token=`);
    const [, command] = await demo.printed(/toolspan\.js'? (call .*)\n/);
    expect(JSON.parse((await toolspan(split(command))).stdout)).toMatchObject({
      customer: { name: 'Baltic Freight' },
      overdueInvoices: [{ number: 'INV-1041' }],
      openTickets: [{ id: 101 }],
    });
    expect(await call('search_tickets', { words: 'map', status: 'closed' })).toMatchObject({ tickets: [{ id: 104 }] });
  });

  test("call fails with the tool's reason", async () => {
    expect(await toolspan(['call', 'find_customer', '-'], '{"customer":"Nobody"}')).toMatchObject({
      code: 1,
      stdout: '',
      stderr: expect.stringContaining('No customer matches Nobody'),
    });
  });

  test('call waits through a long run, and through an approval whose link it prints', async () => {
    const report = toolspan(['call', 'sales_report']);
    administrator = await addPerson({ url: demo.url, key: environment.TOOLSPAN_KEY }, 'administrator');
    const args = ['call', 'reply_to_ticket', '{"ticketId":101,"text":"Fixed"}'];
    expect(await toolspan(args)).toMatchObject({ code: 3, stdout: expect.stringContaining('awaiting_approval') });

    const waiting = startCli([...args, '--wait'], { environment });
    const [, id] = await waiting.printed(/\/approvals\/(\S+)\n/);
    await administrator.api('POST', `/api/v1/approvals/${id}/decision`, { approve: true });
    expect(await waiting.result).toMatchObject({ code: 0, stdout: expect.stringContaining('Fixed') });
    const { comments } = await call('get_ticket', { ticketId: 101 });
    expect(comments.filter(({ text }) => text === 'Fixed')).toHaveLength(1);

    const { stdout, stderr } = await report;
    expect(JSON.parse(stdout).deals).toHaveLength(4);
    expect(stderr).toMatch(/\d+% Waiting for the report/);
  });

  test('apply says what it changes and where a file is wrong, and an export changes nothing', async () => {
    const file = 'toolspan: 1\nworkflows:\n  greet:\n    description: Greets\n    steps: []\n';
    expect(await toolspan(['apply', '-'], `${file}    output: '{{ input.name }}'\n`)).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/^stdin:6:\d+: error: .*\nerror: Nothing was applied\n$/),
    });
    expect((await toolspan(['apply', '-', '--dry-run'], file)).stdout).toContain('Dry run');
    expect((await toolspan(['apply', '-'], file)).stdout).toContain('created workflow greet (version 1)');
    const { stdout: exported } = await toolspan(['export']);
    expect((await toolspan(['apply', '-', '--prune'], exported)).stdout).toBe('Applied: 0 changes, 11 unchanged\n');
  });

  test('backup goes through the API, and says where the secret is', async () => {
    const args = ['backup', join(place.dataFolder, 'saved'), '--data', place.dataFolder];
    expect(await runCli(args)).toMatchObject({ code: 1, stderr: expect.stringContaining('TOOLSPAN_KEY') });
    expect(await toolspan(args)).toMatchObject({
      code: 0,
      stdout: expect.stringContaining(join(place.dataFolder, 'secret')),
    });
  });

  test('Ctrl+C ends it cleanly', async () => {
    expect(await demo.stop('SIGINT')).toEqual([0, null]);
  });
});

describe('on its data folder', () => {
  test('serve does not start on a file with errors', async () => {
    const args = ['serve', '--port', '0', '--data', place.dataFolder, '--config', '-'];
    expect(await runCli(args, { input: 'toolspan: 1\nworkflow: {}\n' })).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/^stdin:2:1: error: Unknown key "workflow".*\nerror: .*did not start\n$/),
    });
  });

  test('serve says in one line that its port is in use', async () => {
    const holder = await startUpstream(() => ({}));
    const { port } = new URL(holder.url);
    const { code, stderr } = await onFolder('serve', '--port', port);
    await holder.stop();
    expect([code, stderr]).toEqual([1, expect.stringMatching(`^error: Port ${port} is in use[^\n]*\n$`)]);
  });

  test('a backup is restored, the secret replaced and a password reset, and the bridge then serves it all', async () => {
    const secret = () => readFileSync(join(place.dataFolder, 'secret'), 'utf8');
    const before = secret();
    const input = readFileSync(join(place.dataFolder, 'saved'));
    expect(await runCli(['restore', '-', '--force', '--data', place.dataFolder], { input })).toMatchObject({ code: 0 });
    expect(await onFolder('rotate-secret')).toMatchObject({ code: 0 });
    expect(secret()).not.toBe(before);
    const password = (await onFolder('reset-password', administrator.email)).stdout.trim().split(' ').at(-1);

    demo = await startBridgeProcess({ dataFolder: place.dataFolder });
    const signIn = await fetch(`${demo.url}/api/v1/session`, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify({ email: administrator.email, password }),
    });
    expect(signIn.ok).toBe(true);
    environment = { TOOLSPAN_URL: demo.url, TOOLSPAN_KEY: administrator.key };
    expect((await toolspan(['export'])).stdout).toMatch(/DEMO_CRM_URL.*greet:/s);
  });
});
