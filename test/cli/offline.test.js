import { once } from 'node:events';
import { createServer } from 'node:net';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { runCli } from '../support/cli.js';
import { startUpstream } from '../support/upstream.js';

describe('check', () => {
  test('passes a file whose variables are unset, with warnings', async () => {
    expect(await runCli(['check', 'examples/crm.yaml'])).toEqual({
      code: 0,
      stdout: 'examples/crm.yaml is valid: 1 connection, 4 workflows, 0 servers\n',
      stderr: expect.stringMatching(/^examples\/crm\.yaml:7:\d+: warning: The variable CRM_URL is not set/),
    });
  });

  test('fails with the place of each mistake', async () => {
    const input = 'toolspan: 1\nworkflows:\n  a:\n    description: A\n    steps: []\n    outptu: 1\n';
    expect(await runCli(['check', '-'], { input })).toEqual({
      code: 1,
      stdout: '',
      stderr: expect.stringMatching(/^stdin:6:5: error: Unknown key "outptu".*\nstdin has 1 error\n$/),
    });
  });
});

describe('import', () => {
  test('takes chosen operations from a URL, whose origin completes a relative server', async () => {
    const get = (operationId) => ({ get: { operationId, responses: { 200: { description: 'Found' } } } });
    const paths = { '/pets': get('listPets'), '/owners': get('listOwners') };
    const body = { openapi: '3.0.3', info: { title: 'Pets', version: '1' }, servers: [{ url: '/v1' }], paths };
    const upstream = await startUpstream(() => ({ body }));
    const source = `${upstream.url}/openapi.json`;
    const { stdout } = await runCli([
      'import',
      'openapi',
      source,
      '--filter',
      'listPets',
      '--name',
      'zoo',
      '--publish',
    ]);
    await upstream.stop();
    const { connections, workflows } = parse(stdout);
    expect(connections.zoo.baseUrl).toBe(`${upstream.url}/v1`);
    expect(Object.keys(workflows)).toEqual([expect.stringContaining('list_pets')]);
    expect(stdout).not.toContain('draft');
  });

  test('turns a cURL command into a draft, and never prints its secret', async () => {
    const input = "curl https://api.example.com/pets -H 'Authorization: Bearer token-marker'";
    const { stdout, stderr } = await runCli(['import', 'curl', '-', '--json'], { input });
    expect(Object.values(JSON.parse(stdout).workflows)).toMatchObject([{ draft: true }]);
    expect(stdout + stderr).not.toContain('token-marker');
  });

  test('leaves a workflow with a gap a draft, even with --publish', async () => {
    const paths = { '/services/T/B/s3cret': { post: { operationId: 'tell', responses: {} } } };
    const input = JSON.stringify({ openapi: '3.0.3', servers: [{ url: 'https://hooks.slack.com' }], paths });
    const { stdout } = await runCli(['import', 'openapi', '-', '--publish'], { input });
    expect(parse(stdout).workflows.tell).toMatchObject({ draft: true, steps: [{ todo: expect.any(String) }, {}] });
  });

  test('says where a document is not what it should be', async () => {
    expect(await runCli(['import', 'n8n', '-'], { input: '{\n"nodes": 1, "connections": {} }' })).toEqual({
      code: 1,
      stdout: '',
      stderr: expect.stringMatching(/^stdin:2:\d+: error: .*\/nodes.*\nerror: This is not an export/),
    });
  });
});

describe('a mistake gets one line', () => {
  const oneLine = (text) => ({ code: 1, stdout: '', stderr: expect.stringMatching(`^error: [^\n]*${text}[^\n]*\n$`) });

  test.each([
    [['check', 'absent.yaml'], {}, 'Cannot read absent.yaml'],
    [['restore', 'absent.backup'], {}, 'Cannot read absent.backup'],
    [['restore', '-', '--force', '--data', 'back'], { DATABASE_URL: 'postgresql://127.0.0.1:1/a' }, 'two databases'],
    [['serve'], { TOOLSPAN_CALL_WAIT: 'soon' }, 'TOOLSPAN_CALL_WAIT'],
    [['export'], {}, 'TOOLSPAN_KEY'],
    [['call', 'a', '{id: 1}'], { TOOLSPAN_KEY: 'key' }, 'not JSON'],
  ])('%j', async (args, environment, text) => {
    expect(await runCli(args, { environment })).toEqual(oneLine(text));
  });

  test('a port where no bridge answers', async () => {
    const holder = createServer().listen(0, '127.0.0.1');
    await once(holder, 'listening');
    const { port } = holder.address();
    await once(holder.close(), 'close');
    const environment = { TOOLSPAN_URL: `http://127.0.0.1:${port}`, TOOLSPAN_KEY: 'key' };
    expect(await runCli(['export'], { environment })).toEqual(oneLine('Cannot reach a bridge'));
  });
});
