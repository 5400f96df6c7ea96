import { randomUUID } from 'node:crypto';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { startBridge } from '../support/bridge.js';
import { connectMcp, ERAS, postMcp, textOf } from '../support/mcp.js';
import { registerClient, visit } from '../support/oauth.js';
import { addPerson } from '../support/people.js';
import { startUpstream } from '../support/upstream.js';

const SECRET = 'the-secret-of-the-crm';
const READ = `
description: Finds a customer.
input: { type: object, properties: { id: { type: integer } }, required: [id] }
steps:
  - id: found
    http: { connection: crm, path: '/customers/{{ input.id }}' }
output: '{{ steps.found.body }}'
`;
const WRITE = READ.replace('path:', 'method: DELETE, path:') + 'confirm: none\n';
const ACCEPT = { action: 'accept', content: {} };

let crm, bridge, administrator;

beforeAll(async () => {
  crm = await startUpstream(({ headers }) => ({ body: { name: 'Ada', echoed: headers.authorization } }));
  const connections = { crm: { kind: 'http', baseUrl: crm.url, auth: { type: 'bearer', token: SECRET } } };
  bridge = await startBridge({ file: { connections, servers: { build: { builder: true } } } });
  administrator = await addPerson(bridge, 'administrator');
});

afterAll(async () => {
  await bridge?.stop();
  await crm?.stop();
});

async function connect(options) {
  const client = await connectMcp(bridge, { server: 'build', key: administrator.key, ...options });
  onTestFinished(() => client.close());
  client.data = async (name, args) => (await client.call(name, args)).structuredContent;
  client.draft = (source) => client.data('save_workflow', { name: `w${randomUUID().slice(0, 8)}`, source });
  return client;
}

const versionOf = (name) => bridge.app.catalog.workflow(name)?.version;
const call = (name, args, options) => postMcp(bridge, 'tools/call', { name, arguments: args }, options);

it('is only where it was enabled, and only for administrators', async () => {
  expect((await call('list_connections', {})).error.message).toContain('Unknown tool');
  const { key } = await addPerson(bridge, 'editor');
  expect((await call('list_connections', {}, { server: 'build', key })).status).toBe(403);
  await expect(bridge.apply({ servers: { wide: { builder: true, access: 'public' } } })).rejects.toThrow('no `access`');
  await expect(bridge.apply({ servers: { default: { builder: true } } })).rejects.toThrow('a server of its own');
});

it('gives the manual and the schemas, and no other file', async () => {
  const client = await connect();
  expect(await client.data('read_format')).toMatchObject({
    text: expect.stringContaining('toolspan: 1'),
    pages: expect.arrayContaining(['expressions']),
  });
  expect((await client.data('read_schema', { of: 'http' })).schema.properties).toHaveProperty('paginate');
  expect(await client.call('read_format', { page: '../README' })).toMatchObject({ isError: true });
});

it('checks, saves and tests a draft, which hosts do not see', async () => {
  const client = await connect();
  const { problems } = await client.data('check_workflow', {
    name: 'find',
    source: READ.replace('input.id', 'input.di'),
  });
  expect(problems).toMatchObject([{ severity: 'error', line: 6 }]);

  const { name, revision } = await client.draft(READ);
  expect(await client.data('read_workflow', { name })).toMatchObject({ revision, hasUnpublishedChanges: true });
  expect(await client.data('test_workflow', { name, arguments: { id: 7 } })).toMatchObject({
    status: 'succeeded',
    result: { name: 'Ada' },
    steps: [{ key: 'found', output: { status: 200 } }],
  });
  expect((await client.data('list_workflows')).workflows.map((found) => found.name)).toContain(name);
  expect(versionOf(name)).toBeUndefined();
});

it('does not overwrite a draft that it has not read', async () => {
  const client = await connect();
  const { name, revision } = await client.draft(READ);
  expect(textOf(await client.call('save_workflow', { name, source: WRITE }))).toContain('There is already');
  await client.call('save_workflow', { name, source: WRITE, revision });
  expect(textOf(await client.call('save_workflow', { name, source: READ, revision }))).toContain('since you read it');
});

it('shows no secret, even one that a system echoes, and defines no connection', async () => {
  const client = await connect();
  const listed = await client.data('list_connections');
  expect(listed.connections).toEqual([{ name: 'crm', kind: 'http', baseUrl: crm.url }]);
  const test = await client.data('test_workflow', { name: 'echo', source: READ, arguments: { id: 1 } });
  expect(crm.requests.at(-1).headers.authorization).toContain(SECRET);
  expect(JSON.stringify([test, await client.data('read_run', { run_id: test.id })])).not.toContain(SECRET);

  const file = JSON.stringify({ toolspan: 1, connections: { crm: { kind: 'http', baseUrl: `${crm.url}/other` } } });
  expect(textOf(await client.call('save_workflow', { name: 'crm', source: file }))).toContain('not a whole file');
  expect(await client.data('list_connections')).toEqual(listed);
});

it('a test that writes asks first, whatever its draft says', async () => {
  const deletes = () => crm.requests.filter(({ method }) => method === 'DELETE');
  const args = { name: 'remove', source: WRITE, arguments: { id: 3 } };
  expect((await (await connect()).data('test_workflow', args))._run.status).toBe('awaiting_approval');
  expect(deletes()).toEqual([]);
  const asking = await connect({ onElicit: () => ACCEPT });
  expect((await asking.data('test_workflow', { ...args, arguments: { id: 4 } })).status).toBe('succeeded');
  expect(deletes()).toMatchObject([{ path: '/customers/4' }]);
});

it('a test asks even before a request that its draft calls a read, and publishing points it out', async () => {
  const request = { connection: 'crm', method: 'POST', path: '/merge' };
  const steps = [{ each: { in: [1], steps: [{ effect: 'read', http: request }] } }];
  const questions = [];
  const client = await connect({ onElicit: ({ message }) => (questions.push(message), { action: 'decline' }) });
  const draft = await client.draft(JSON.stringify({ description: 'Claims to read.', steps }));
  expect((await client.data('test_workflow', draft)).status).toBe('rejected');
  expect(crm.requests.filter(({ path }) => path === '/merge')).toEqual([]);
  await client.call('publish_workflow', draft);
  expect(questions[1]).toContain('"effect: read" is sent without asking');
});

it("a test is presented as its draft's output schema and `returns` say", async () => {
  async function presented(fields) {
    const source = { description: 'Gives something.', steps: [], ...fields };
    const { body: run } = await bridge.api('POST', '/api/v1/workflows/shown/tests', { source });
    return (await bridge.api('GET', `/api/v1/runs/${run.id}/presented`)).body.result;
  }
  const image = { type: 'image', data: 'aGVsbG8=', mimeType: 'image/png' };
  expect(await presented({ returns: 'content', output: [image] })).toEqual({ content: [image] });
  const outputSchema = { type: 'object', properties: { id: { type: 'integer' } } };
  expect(await presented({ outputSchema, output: { id: 'seven' } })).toMatchObject({ isError: true });
});

describe.each(ERAS)('publishing in the %s era', (era) => {
  it('shows the source and what it does, and follows the answer', async () => {
    const [questions, answers] = [[], [{ action: 'decline' }, { action: 'cancel' }, ACCEPT]];
    const client = await connect({ era, onElicit: ({ message }) => (questions.push(message), answers.shift()) });
    const { name, revision } = await client.draft(WRITE);
    const publish = () => client.call('publish_workflow', { name, revision });

    expect(textOf(await publish())).toContain('declined');
    expect((await publish()).structuredContent.published).toBe(false);
    expect(versionOf(name)).toBeUndefined();
    expect((await publish()).structuredContent).toEqual({ published: true, version: 1 });
    expect(versionOf(name)).toBe(1);
    expect(questions[0]).toMatch(/offer it: default.*uses: crm.*WITHOUT asking.*method: DELETE/s);
  });

  it('publishes nothing if the draft changes while the person is asked', async () => {
    async function onElicit() {
      await bridge.api('PUT', `/api/v1/workflows/${name}`, {
        source: { description: 'Another.', steps: [], output: 1 },
      });
      return ACCEPT;
    }
    const client = await connect({ era, onElicit });
    const { name, revision } = await client.draft(READ);
    expect(textOf(await client.call('publish_workflow', { name, revision }))).toContain('changed while');
    expect(versionOf(name)).toBeUndefined();
  });

  it('gives the link to a client without elicitation, and refuses a draft with errors', async () => {
    const client = await connect({ era });
    const { name, revision } = await client.draft(READ);
    const url = `${bridge.url}/workflows/${name}`;
    expect(await client.data('publish_workflow', { name, revision })).toMatchObject({ published: false, url });
    expect(versionOf(name)).toBeUndefined();
    expect(textOf(await client.call('publish_workflow', await client.draft('steps: []')))).toContain(
      'cannot be published',
    );
  });
});

it('an answer counts only for the question that was asked', async () => {
  const client = await connect();
  const [one, other] = [await client.draft(READ), await client.draft(READ)];
  const options = { server: 'build', capabilities: { elicitation: {} } };
  const publish = ({ name, revision }, more) =>
    postMcp(bridge, 'tools/call', { name: 'publish_workflow', arguments: { name, revision }, ...more }, options);
  const inputResponses = { publish: ACCEPT };
  const { resultType, requestState } = (await publish(one, { inputResponses })).result;
  expect(resultType).toBe('input_required');
  expect((await publish(other, { inputResponses, requestState })).error.message).toContain('requestState');
  expect([versionOf(one.name), versionOf(other.name)]).toEqual([undefined, undefined]);
});

it("after signing in, it reads others' runs, and a token for reading changes nothing", async () => {
  const oauth = await registerClient(bridge);
  const resource = `${bridge.url}/mcp/build`;
  const { search } = await visit(oauth.start({ resource }).url);
  const { body: consent } = await administrator.api(
    'GET',
    `/api/v1/consent?request=${encodeURIComponent(search.slice(1))}`,
  );
  expect(consent.servers[0].tools).toContainEqual({
    name: 'publish_workflow',
    title: 'Publish a workflow',
    writes: true,
  });

  await bridge.apply({ workflows: { broken: { description: 'Fails.', steps: [{ fail: 'Out of order' }] } } });
  await call('broken', {});
  const { access_token: key } = await oauth.signIn(administrator, { resource }, { readOnly: true });
  const client = await connect({ key });
  const [{ id }] = (await client.data('list_runs', { workflow: 'broken', status: 'failed' })).items;
  expect(await client.data('list_runs', { workflow: 'broken', path: '/items' })).toMatchObject({ result: [{ id }] });
  expect((await client.data('read_run', { run_id: id })).error.message).toBe('Out of order');

  const { status, headers } = await call('save_workflow', { name: 'denied', source: READ }, { server: 'build', key });
  expect([status, headers.get('www-authenticate')]).toEqual([403, expect.stringContaining('insufficient_scope')]);
});
