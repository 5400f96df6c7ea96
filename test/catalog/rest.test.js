import { afterAll, beforeAll, beforeEach, describe, expect, test } from 'vitest';
import { startBridge } from '../support/bridge.js';
import { connectMcp, textOf } from '../support/mcp.js';
import { addPerson } from '../support/people.js';
import { startUpstream } from '../support/upstream.js';
import { callerOf, connection, reader, tool } from './samples.js';

let bridge;
let upstream;
let editor;
let member;

const api = (method, path, body) => bridge.api(method, `/api/v1/${path}`, body);
const apply = async (file) => {
  const { status, body } = await api('POST', 'apply?prune&force', { toolspan: 1, ...file });
  expect(status, JSON.stringify(body)).toBe(200);
};
const draft = (name, source, revision) => api('PUT', `workflows/${name}`, { source, revision });
const publish = async (name, source) => {
  await draft(name, source);
  return api('POST', `workflows/${name}/publish`);
};
const crm = (token, fields) => connection({ baseUrl: upstream.url, auth: { type: 'bearer', token }, ...fields });

beforeAll(async () => {
  upstream = await startUpstream(({ headers }) => ({
    status: headers.authorization === 'Bearer good-marker' ? 200 : 401,
    body: { seen: headers.authorization },
  }));
  bridge = await startBridge();
  editor = await addPerson(bridge, 'editor', { groups: ['support'] });
  member = await addPerson(bridge, 'member', { groups: ['sales'] });
});
beforeEach(() => apply({}));
afterAll(() => Promise.all([bridge.stop(), upstream.stop()]));

describe('drafts', () => {
  test('any object saves, with its problems, and a stale revision gets 409', async () => {
    const { body: first } = await draft('sketch', { z: 1, steps: 'later' }, 0);
    expect(first).toMatchObject({ status: 'draft', problems: expect.arrayContaining([expect.anything()]) });
    expect(Object.keys((await api('GET', 'workflows/sketch')).body.source)).toEqual(['z', 'steps']);
    expect((await api('POST', 'workflows/sketch/publish')).status).toBe(400);

    expect((await draft('sketch', tool(), 0)).status).toBe(409);
    expect((await draft('sketch', tool(), first.revision)).body.problems).toEqual([]);
    expect((await draft('sketch', tool({ title: 'Late' }), first.revision)).status).toBe(409);
    expect((await api('POST', 'workflows/sketch/publish', { revision: first.revision })).status).toBe(409);
  });

  test('one nested too deep to be exported is refused', async () => {
    const output = JSON.parse('['.repeat(200) + ']'.repeat(200));
    expect((await draft('deep', tool({ output }))).body).toMatchObject({
      status: 400,
      detail: expect.stringContaining('deep'),
    });
  });

  test('lists page by name and can be searched', async () => {
    await apply({ workflows: { c: tool(), a: tool({ title: 'Créer un ticket' }), b: tool() } });
    const names = async (query) => {
      const { body } = await api('GET', `workflows?${query}`);
      return [body.items.map(({ name }) => name), body.next];
    };
    expect(await names('limit=2')).toEqual([['a', 'b'], 'b']);
    expect(await names('limit=2&cursor=b')).toEqual([['c'], null]);
    expect(await names('search=TICKET+créer')).toEqual([['a'], null]);
  });

  test('a check gives the order of steps and the very definition that hosts get', async () => {
    const source = {
      ...reader(),
      steps: [...reader().steps, { http: { connection: 'crm', method: 'POST', path: '/' } }],
    };
    await apply({ connections: { crm: connection() }, workflows: { checked: source } });
    const { body } = await api('POST', 'workflows/checked/check', { source });
    expect(body.outline).toMatchObject([
      { effect: 'read', after: [] },
      { effect: 'write', after: [0] },
    ]);
    const client = await connectMcp(bridge);
    expect((await client.listTools()).tools).toContainEqual(body.tool.definition);
    expect(body.tool.tokens).toBeGreaterThan(10);
    await client.close();
  });

  test('the format and live values are served for the editor', async () => {
    const { body: format } = await api('GET', 'format');
    expect(format.steps.http.properties.connection['x-field']).toBe('connection');
    expect(format.connections.http.properties).toHaveProperty('baseUrl');
    const evaluate = async (request) =>
      (await api('POST', 'expressions/evaluate', { ...request, scope: { input: { list: [1, 2] } } })).body;
    expect(await evaluate({ template: '{{ input.list.map(n => n * 2) }}' })).toEqual({ value: [2, 4] });
    expect(await evaluate({ code: 'return input.list.length' })).toEqual({ value: 2 });
    expect(await evaluate({ template: '{{ input. }}' })).toEqual({ error: expect.any(String) });
    expect(await evaluate({ template: '{{ input.a.b.c }}' })).toEqual({ error: expect.stringContaining('input.a') });
  });
});

describe('publishing', () => {
  const needsRegion = tool({
    input: { type: 'object', properties: { region: { type: 'string' } }, required: ['region'] },
  });

  test('a host with the old list keeps working after a rename, and is told what a new version needs', async () => {
    await apply({
      workflows: { find: tool(), brief: callerOf('find') },
      servers: { sales: { workflows: ['find', 'brief'] } },
    });
    const client = await connectMcp(bridge, { server: 'sales' });
    const { body } = await api('POST', 'workflows/find/rename', { name: 'search' });
    expect(body).toMatchObject({ status: 'published', version: 2, servers: ['sales'], calledBy: ['brief'] });
    expect((await client.listTools()).tools.map(({ name }) => name)).not.toContain('find');
    expect(textOf(await client.call('find'))).toBe('hello');
    expect(textOf(await client.call('brief'))).toBe('hello');
    expect((await api('GET', 'workflows/search/versions')).body.items).toMatchObject([{ version: 2 }, { version: 1 }]);

    await api('POST', 'workflows/brief/unpublish');
    await draft('search', { ...needsRegion, aliases: ['find'] });
    expect(textOf(await client.call('find'))).toBe('hello');
    expect((await api('GET', 'workflows/search/publish')).body).toMatchObject({
      differences: [{ path: ['input'] }],
      warnings: ['The argument region is now required'],
      problems: [],
    });
    expect((await api('POST', 'workflows/search/publish')).body.warnings).toHaveLength(1);
    expect(textOf(await client.call('find'))).toContain('region');

    expect((await api('POST', 'workflows/search/rollback', { version: 1 })).body).toMatchObject({
      version: 4,
      status: 'published',
    });
    expect(textOf(await client.call('find'))).toBe('hello');
    await client.close();
  });

  test('a name is stored once: titles, however long or foreign, never change it', async () => {
    const long = 'x'.repeat(47);
    const titles = { [`${long}a`]: `${'T'.repeat(79)}a`, [`${long}b`]: `${'T'.repeat(79)}b`, ticket: 'Créer / 工单' };
    for (const [name, title] of Object.entries(titles)) await publish(name, tool({ title, output: name }));
    await publish('ticket', tool({ title: 'Retitled', output: 'ticket' }));
    const client = await connectMcp(bridge);
    expect((await client.listTools()).tools.map(({ name }) => name)).toEqual(
      expect.arrayContaining(Object.keys(titles)),
    );
    for (const name of Object.keys(titles)) expect(textOf(await client.call(name))).toBe(name);
    await client.close();
  });

  test('a schema that hosts would reject is refused at its place, and the other tools stay listed', async () => {
    await publish('sound', tool());
    const input = { type: 'object', properties: { file: { type: 'resource' } } };
    const { status, body } = await publish('poison', tool({ input }));
    expect([status, body.detail]).toEqual([400, expect.stringContaining('/workflows/poison/input/properties/file')]);
    expect((await api('GET', 'servers/default')).body.tools).toMatchObject([{ name: 'sound' }]);
  });

  test('what is in use cannot be deleted, and the refusal names its users', async () => {
    await apply({
      connections: { crm: connection() },
      workflows: { find: reader(), brief: callerOf('find') },
      servers: { sales: { workflows: ['brief'] } },
    });
    const refusalOf = async (method, path) => {
      const { status, body } = await api(method, path);
      return `${status} ${body.detail}`;
    };
    expect(await refusalOf('DELETE', 'connections/crm')).toMatch(/^409 .*workflow find/);
    expect(await refusalOf('POST', 'workflows/find/unpublish')).toMatch(/^409 .*workflow brief/);
    expect(await refusalOf('DELETE', 'workflows/brief')).toMatch(/^409 .*server sales/);
    for (const path of ['servers/sales', 'workflows/brief', 'workflows/find', 'connections/crm']) {
      expect((await api('DELETE', path)).status).toBe(204);
      expect((await api('GET', path)).status).toBe(404);
    }
  });

  test('every change is in the audit log, under its author', async () => {
    await editor.api('PUT', '/api/v1/workflows/audited', { source: tool() });
    await editor.api('POST', '/api/v1/workflows/audited/publish');
    await editor.api('DELETE', '/api/v1/workflows/audited');
    const events = await bridge.app.store.prisma.auditEvent.findMany({
      where: { subject: 'audited', actorId: editor.id },
    });
    expect(events.map(({ action }) => action).sort()).toEqual(['workflow.delete', 'workflow.publish', 'workflow.save']);
  });
});

describe('connections', () => {
  test('are tested saved or not, listed when broken, and never show a secret', async () => {
    const answers = [
      await api('PUT', 'connections/crm', { definition: crm('good-marker') }),
      await api('POST', 'connections/crm/test'),
      await api('POST', 'connections/crm/test', { definition: crm(undefined) }),
      await api('POST', 'connections/new/test', { definition: crm('wrong-marker') }),
      await api('PUT', 'connections/stale', { definition: crm('stale-marker') }),
      await api('PUT', 'connections/unset', { definition: crm({ env: 'NOT_SET_ANYWHERE' }) }),
      await api('GET', 'broken-connections'),
      await api('GET', 'connections'),
      await api('GET', 'export'),
    ].map(({ body }) => body);
    expect(answers[0].secretsSet).toEqual([['auth', 'token']]);
    expect(answers.slice(1, 4).map(({ ok }) => ok)).toEqual([true, true, false]);
    expect(answers[6].items).toEqual([
      { name: 'stale', message: expect.stringContaining('401') },
      { name: 'unset', message: 'The variable NOT_SET_ANYWHERE is not set' },
    ]);
    expect(JSON.stringify(answers)).not.toContain('-marker');
  });

  test('show an address without its key, and keep the key while the address stays as it is', async () => {
    const auth = {
      type: 'oauth2',
      clientId: 'a',
      authorizeUrl: '/a?key=a-marker',
      tokenUrl: '/t?client_secret=t-marker',
    };
    const connections = {
      crm: crm('good-marker', { test: { path: '/me?api_key=path-marker&v=2' } }),
      hook: connection({ baseUrl: `${upstream.url}/?code=k3yk3yk3yk3yk3yk3y-marker` }),
      notes: { kind: 'mcp', url: `${upstream.url}/mcp?api_key=mcp-marker` },
      shop: connection({ auth, test: { path: 'https://me:password-marker@shop.test/me' } }),
    };
    await apply({ connections });
    const { body: list } = await api('GET', 'connections');
    const shown = Object.fromEntries(list.items.map(({ name, definition }) => [name, definition]));
    expect(shown.crm.test.path).toBe('/me?api_key=[hidden]&v=2');
    const { body: again } = await api('POST', 'apply', { toolspan: 1, connections: shown });
    expect(again.changes.map(({ action }) => action)).toEqual(Array(4).fill('unchanged'));

    const tested = await api('POST', 'connections/crm/test', { definition: shown.crm });
    expect(upstream.requests.at(-1).url).toBe('/me?api_key=path-marker&v=2');
    expect(JSON.stringify([list, tested.body, (await api('GET', 'export')).body])).not.toContain('-marker');

    const definition = { ...shown.hook, baseUrl: 'https://other.test/?code=[hidden]' };
    const moved = await api('PUT', 'connections/hook', { definition });
    expect(moved.body.detail).toContain('Write the key in place of [hidden]');
  });
});

describe('rights', () => {
  const asEditor = async (method, path, body) => (await editor.api(method, `/api/v1/${path}`, body)).status;
  const publishAsEditor = async (name, source) => {
    await asEditor('PUT', `workflows/${name}`, { source });
    return asEditor('POST', `workflows/${name}/publish`);
  };

  beforeEach(() =>
    apply({
      connections: {
        by_group: crm('good-marker', { editors: ['support'] }),
        by_email: crm('good-marker', { editors: [editor.email.toUpperCase()] }),
        payroll: crm('good-marker'),
      },
      workflows: {
        salaries: { ...reader('payroll'), steps: [...callerOf('helper').steps, ...reader('payroll').steps] },
        helper: tool({ kind: 'internal' }),
      },
    }),
  );

  test('an editor sees, tests and publishes with granted connections only, through calls too', async () => {
    const { body } = await editor.api('GET', '/api/v1/connections');
    expect(body.items.map(({ name }) => name)).toEqual(['by_email', 'by_group']);
    expect(await asEditor('POST', 'connections/by_group/test')).toBe(200);
    expect(await asEditor('POST', 'connections/payroll/test')).toBe(403);
    expect(await publishAsEditor('mine', reader('by_email'))).toBe(200);
    for (const source of [reader('payroll'), callerOf('salaries')]) {
      expect(await publishAsEditor('mine', source)).toBe(403);
      expect(await asEditor('POST', 'workflows/mine/tests', { source, input: {} })).toBe(403);
    }
  });

  test('an editor cannot replace, steer or switch off a tool on a connection that is not theirs', async () => {
    expect(await publishAsEditor('salaries', tool())).toBe(403);
    expect(await publishAsEditor('helper', tool({ kind: 'internal', output: 'other' }))).toBe(403);
    expect(await asEditor('POST', 'workflows/salaries/unpublish')).toBe(403);
  });

  test('an editor cannot redirect or guess a secret, or change a server', async () => {
    const elsewhere = connection({ auth: { type: 'bearer' } });
    expect(await asEditor('POST', 'connections/by_group/test', { definition: elsewhere })).toBe(403);
    expect(await asEditor('PUT', 'connections/by_group', { definition: elsewhere })).toBe(403);
    expect(await asEditor('POST', 'apply?dryRun', { toolspan: 1, connections: { payroll: crm('good-marker') } })).toBe(
      403,
    );
    expect(await asEditor('POST', 'apply', { toolspan: 1, servers: { default: { access: 'public' } } })).toBe(403);
    expect(await asEditor('POST', 'apply?prune', { toolspan: 1 })).toBe(403);
    expect(await asEditor('POST', 'apply', { toolspan: 1, workflows: { plain: tool() } })).toBe(200);
  });

  test('a member finds and calls only what their servers offer', async () => {
    await apply({
      workflows: { offered: tool(), withheld: tool() },
      servers: { sales: { workflows: [{ workflow: 'offered', as: 'greet' }], access: { groups: ['sales'] } } },
    });
    expect((await member.api('GET', '/api/v1/me/servers')).body.items).toMatchObject([
      { url: `${bridge.url}/mcp/sales`, tools: [{ name: 'greet' }] },
    ]);
    const statusOf = async (name) => (await member.api('POST', `/api/v1/workflows/${name}/runs`, {})).status;
    expect(await Promise.all(['offered', 'greet', 'withheld', 'absent'].map(statusOf))).toEqual([200, 200, 403, 404]);
  });
});

describe('servers', () => {
  const open = { access: { roles: ['member'] } };
  const restricted = { workflows: ['salaries'], access: { groups: ['payroll'] } };
  const asMember = async (name) => (await member.api('POST', `/api/v1/workflows/${name}/runs`, {})).status;

  test('a restricted workflow does not fall to a default server that is open to more people', async () => {
    await apply({ workflows: { salaries: tool() }, servers: { default: open, payroll: restricted } });
    const emptied = { ...restricted, workflows: [] };
    const refusals = [
      await api('DELETE', 'servers/payroll'),
      await api('PUT', 'servers/payroll', { definition: emptied }),
      await api('POST', 'apply', { toolspan: 1, servers: { payroll: emptied } }),
    ];
    expect(refusals.map(({ status }) => status)).toEqual([409, 400, 400]);
    for (const { body } of refusals) expect(body.detail).toContain('open to the role member');
    expect(await asMember('salaries')).toBe(403);

    await api('POST', 'workflows/salaries/unpublish');
    expect((await api('DELETE', 'servers/payroll')).status).toBe(204);
  });

  test('it may, with a warning, by a file that holds it; and freely where no one gains it', async () => {
    const workflows = { salaries: tool() };
    await apply({ workflows, servers: { default: open, payroll: restricted } });
    const { body } = await api('POST', 'apply?prune', { toolspan: 1, workflows, servers: { default: open } });
    expect(body.problems).toMatchObject([{ severity: 'warning', message: expect.stringContaining('role member') }]);
    expect(await asMember('salaries')).toBe(200);

    await apply({ workflows, servers: { payroll: restricted } });
    expect((await api('DELETE', 'servers/payroll')).status).toBe(204);
  });

  test('a key for some servers does not act as its owner on a public one', async () => {
    await apply({ workflows: { hours: tool() }, servers: { lobby: { workflows: ['hours'], access: 'public' } } });
    const { key } = (await member.api('POST', '/api/v1/keys', { name: 'Narrow', servers: ['default'] })).body;
    expect((await bridge.api('POST', '/api/v1/workflows/hours/runs', {}, { key })).status).toBe(403);
    expect(await asMember('hours')).toBe(200);
  });

  test("a name that two of the caller's servers give to different workflows calls neither", async () => {
    await apply({
      workflows: { live_reset: tool(), trial_reset: tool() },
      servers: {
        live: { workflows: [{ workflow: 'live_reset', as: 'reset' }] },
        trial: { workflows: [{ workflow: 'trial_reset', as: 'reset' }], ...open },
      },
    });
    expect(await api('POST', 'workflows/reset/runs', {})).toMatchObject({
      status: 409,
      body: { detail: expect.stringContaining('live_reset or trial_reset') },
    });
    expect((await member.api('POST', '/api/v1/workflows/reset/runs', {})).body.workflow).toBe('trial_reset');
  });
});
