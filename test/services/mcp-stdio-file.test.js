import { mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, it, onTestFinished } from 'vitest';
import { runCli } from '../support/cli.js';
import { connectStdio, fileWithCrm, textOf } from '../support/mcp.js';
import { apiWith, cookieOf, PASSWORD } from '../support/people.js';
import { startUpstream } from '../support/upstream.js';

const FILE = fileWithCrm(`
workflows:
  add_note:
    description: Writes.
    input: { type: object, properties: { text: { type: string } }, required: [text] }
    steps:
      - http: { connection: crm, method: POST, path: /notes, body: '{{ input }}' }
    output: Added
`);
const HELLO = '  hello: { description: Greets., steps: [], output: Hello }\n';

let crm, home, file, environment;

beforeAll(async () => {
  crm = await startUpstream();
  home = mkdtempSync(join(tmpdir(), 'toolspan-stdio-'));
  file = join(home, 'tools.yaml');
  // Were it used, the start would fail: the stand-in is no database.
  environment = { XDG_STATE_HOME: home, CRM_URL: crm.url, DATABASE_URL: crm.url.replace('http', 'postgresql') };
});

afterAll(async () => {
  await crm?.stop();
  rmSync(home, { recursive: true, force: true });
});

async function start({ path = file, variables, ...options } = {}) {
  const client = await connectStdio(['stdio', '--config', path], {
    era: 'legacy',
    environment: { ...environment, ...variables },
    ...options,
  });
  onTestFinished(() => client.close());
  return client;
}

const notes = (text) => crm.requests.filter(({ json }) => json?.text === text);

it('two processes that start at once share one bridge, and either carries on without the other', async () => {
  writeFileSync(file, FILE + HELLO);
  const onElicit = () => ({ action: 'accept', content: {} });
  const clients = await Promise.all([
    start({ cwd: '/', onElicit }),
    start({ path: 'tools.yaml', cwd: home, onElicit }),
  ]);
  for (const client of clients) expect(textOf(await client.call('add_note', { text: 'Once' }))).toContain('Added');
  expect(notes('Once')).toHaveLength(1);

  const runner = clients.find((client) => client.log().includes('/setup?token='));
  await runner.close();
  const other = clients.find((client) => client !== runner);
  expect(textOf(await other.call('add_note', { text: 'Later' }))).toBe('Added');
});

it('a client without elicitation gets a link, which a person answers with an account from the log', async () => {
  writeFileSync(file, FILE);
  const client = await start({ era: 'modern' });
  expect((await client.listTools()).tools.map(({ name }) => name)).not.toContain('hello');
  const result = await client.call('add_note', { text: 'By link' });
  const { id, url } = result.structuredContent._run;
  const [, token] = /setup\?token=(\S+)/.exec(client.log());
  expect(JSON.stringify(result)).not.toContain(token);
  expect(notes('By link')).toEqual([]);

  const { origin, pathname } = new URL(url);
  const account = { token, name: 'Ada', email: 'ada@example.com', password: PASSWORD };
  const cookie = cookieOf(await apiWith({ url: origin })('POST', '/api/v1/setup', account));
  await apiWith({ url: origin }, { cookie })('POST', `/api/v1${pathname}/decision`, { approve: true });
  expect(textOf(await client.call('get_run', { run_id: id }))).toBe('Added');
});

it('the same file with other values in its variables gets a bridge of its own', async () => {
  writeFileSync(file, FILE);
  const onElicit = () => ({ action: 'accept', content: {} });
  await start();
  const staging = await start({ variables: { CRM_URL: `${crm.url}/staging` }, onElicit });
  await staging.call('add_note', { text: 'Elsewhere' });
  expect(notes('Elsewhere')).toMatchObject([{ path: '/staging/notes' }]);
  expect(readdirSync(join(home, 'toolspan'))).toHaveLength(2);
});

it('a file with an error ends the start, with its place on standard error', async () => {
  writeFileSync(file, FILE.replace('connection: crm', 'connection: erp'));
  const { code, stdout, stderr } = await runCli(['stdio', '--config', file], { environment });
  expect({ code, stdout }).toEqual({ code: 1, stdout: '' });
  expect(stderr).toMatch(/tools\.yaml:9:\d+: error: .*erp/);
});
