import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { connectionSchema } from '../../src/connections/connections.ts';
import { APPS } from '../../src/importers/n8n/apps/apps.ts';
import { importN8n } from '../../src/importers/n8n/import-n8n.ts';
import { gapsOf, linesOf, runImported } from '../support/n8n.js';
import { startUpstream } from '../support/upstream.js';
import { compileFile, runFile } from '../support/workflow.js';

const node = (name, kind, typeVersion, parameters = {}, rest = {}) => ({
  name,
  type: `n8n-nodes-base.${kind}`,
  typeVersion,
  parameters,
  ...rest,
});

/** A wire reads `From>To`, or `From:1>To:1` with the numbers of the output and the input. */
function graph(nodes, wires, type = 'main') {
  const connections = {};
  for (const wire of wires) {
    const [[from, output = 0], [to, index = 0]] = wire.split('>').map((end) => end.split(':'));
    const outputs = ((connections[from] ??= {})[type] ??= []);
    (outputs[output] ??= []).push({ node: to, type, index: Number(index) });
  }
  return JSON.parse(JSON.stringify({ name: 'Flow', nodes, connections }));
}
const tool = (kind, version, parameters) =>
  graph([node('Server', 'mcpTrigger', 2), node('Flow', kind, version, parameters)], ['Flow>Server'], 'ai_tool');
const START = node('Start', 'executeWorkflowTrigger', 1);
const chain = (...nodes) =>
  graph(
    [START, ...nodes],
    nodes.map(({ name }, index) => `${nodes[index - 1]?.name ?? 'Start'}>${name}`),
  );

const set = (name, fields, rest = {}) =>
  node(name, 'set', 3.4, {
    assignments: { assignments: Object.entries(fields).map(([key, [type, value]]) => ({ name: key, type, value })) },
    ...rest,
  });
const when = (leftValue, type, operation, rightValue) => ({
  conditions: { combinator: 'and', conditions: [{ leftValue, rightValue, operator: { type, operation } }] },
});
const split = (name, field = 'rows') => node(name, 'splitOut', 1, { fieldToSplitOut: field });
const get = (name, url, rest) => node(name, 'httpRequest', 4.2, { url }, rest);
const pairs = (fields) => Object.entries(fields).map(([name, value]) => ({ name, value }));

let upstream;
let answer;
beforeAll(async () => {
  upstream = await startUpstream((request) => answer(request));
});
afterAll(() => upstream.stop());

async function run(exported, input = {}, reply = () => ({ body: { ok: true } })) {
  answer = reply;
  const result = await runImported(importN8n(exported).file, 'flow', input, upstream);
  expect(result.error ?? result.status).toBe('succeeded');
  return result.output;
}

describe('tools', () => {
  const jsonBody = `={ "text": "Re: {{ $fromAI('text', 'The note') }}", "n": {{ $fromAI('n', '', 'number', 3) }},
    "tags": {{ JSON.stringify($fromAI('tags', '', 'json')) }} }`;
  const url = "=https://crm.test/c/{{ encodeURIComponent($fromAI('id')) }}";
  const note = tool('httpRequestTool', 4.2, { method: 'POST', url, sendBody: true, specifyBody: 'json', jsonBody });

  test('take typed arguments from $fromAI', () => {
    expect(importN8n(note).file.workflows.flow.input).toMatchObject({
      properties: { text: { type: 'string', description: 'The note' }, n: { type: 'number', default: 3 } },
      required: ['text', 'tags', 'id'],
    });
  });

  test('send JSON that was assembled as text with its values intact', async () => {
    await run(note, { id: 'a/b', text: '"\\\n{{ 1+1 }}', tags: ['a'] });
    expect(upstream.requests).toMatchObject([
      { url: '/c/a%2Fb', json: { text: 'Re: "\\\n{{ 1+1 }}', n: 3, tags: ['a'] } },
    ]);
  });

  test('fill in placeholders', async () => {
    const parameters = {
      method: 'PUT',
      url: 'https://crm.test/c/{id}',
      sendQuery: true,
      parametersQuery: { values: [{ name: 'page[size]', valueProvider: 'modelOptional' }] },
      sendBody: true,
      specifyBody: 'json',
      jsonBody: '{"age": {age}, "name": "{name}"}',
      placeholderDefinitions: { values: [{ name: 'age', type: 'number' }] },
    };
    await run(tool('toolHttpRequest', 1.1, parameters), { id: '1', age: 36, name: 'A"da' });
    expect(upstream.requests).toMatchObject([{ method: 'PUT', url: '/c/1', json: { age: 36, name: 'A"da' } }]);
  });

  test('keep no key that was written into a node', async () => {
    const exported = tool('httpRequestTool', 4.2, {
      url: 'https://crm.test/c?api_key=marker1&a={{b}}',
      sendHeaders: true,
      headerParameters: { parameters: pairs({ 'X-Token': 'marker2', 'X-Key': 'Key YOUR_KEY', 'X-Mode': 'fast' }) },
    });
    const { secrets, ...printed } = importN8n(exported);
    expect(JSON.stringify(printed)).not.toContain('marker');
    expect(secrets).toEqual({ CRM_KEY: 'marker1', CRM_X_TOKEN: 'marker2' });
    await run(exported);
    expect(upstream.requests).toMatchObject([
      { query: { a: '{{b}}', api_key: 'CRM_KEY' }, headers: { 'x-token': 'CRM_X_TOKEN', 'x-mode': 'fast' } },
    ]);
  });

  test('run code', async () => {
    expect(await run(tool('toolCode', 1.1, { jsCode: 'return query.toUpperCase()' }), { query: 'a' })).toBe('A');
  });

  test("keep the author's own names apart from the helpers for dates", async () => {
    const jsCode = `const now = DateTime.now(); const formatDate = () => 'own';
      return [typeof now, formatDate(), DateTime.fromISO('2026-03-01').toFormat('yyyy')]`;
    expect(await run(tool('toolCode', 1.1, { jsCode }), { query: '' })).toEqual(['string', 'own', '2026']);
  });

  test('call a sub-workflow from the same export, and only the branch that they choose', async () => {
    const inputs = { value: { mode: 'read', id: "={{ $fromAI('id') }}" } };
    const write = node('Write', 'httpRequest', 4.2, { method: 'POST', url: 'https://crm.test/w' });
    const nodes = [
      START,
      node('If', 'if', 2, when('={{ $json.mode }}', 'string', 'equals', 'read')),
      get('Read', '=https://crm.test/{{ $json.id }}'),
      write,
    ];
    const exported = [
      tool('toolWorkflow', 2.2, { workflowId: { __rl: true, value: 'w2' }, workflowInputs: inputs }),
      { ...graph(nodes, ['Start>If', 'If>Read', 'If:1>Write']), id: 'w2' },
    ];
    expect(await run(exported, { id: '7' })).toEqual([{ ok: true }]);
    expect(linesOf(upstream)).toEqual(['GET /7']);
    expect(JSON.stringify(importN8n(exported).file)).not.toContain('POST');
  });
});

describe('items', () => {
  const rows = [
    { id: 1, name: 'Ada' },
    { id: 2, name: 'Bob' },
    { id: 3, name: 'Cy' },
  ];

  test('a request is sent for each, and each remembers the one that it came from', async () => {
    const exported = chain(
      split('People'),
      node('Some', 'filter', 2, when('={{ $json.id }}', 'number', 'gt', 1)),
      get('Deals', '=https://crm.test/{{ $json.id }}'),
      set('Line', { line: ['string', "={{ $('People').item.json.name }}: {{ $json.deal }}{{ $json.no.such }}"] }),
      node('All', 'aggregate', 1, { fieldsToAggregate: { fieldToAggregate: [{ fieldToAggregate: 'line' }] } }),
    );
    const deals = ({ path }) => ({ body: [{ deal: `${path}a` }, { deal: `${path}b` }] });
    expect(await run(exported, { rows }, deals)).toEqual({ line: ['Bob: /2a', 'Bob: /2b', 'Cy: /3a', 'Cy: /3b'] });
    expect(await run(exported, { rows: [] })).toBeNull();
  });

  test('branches of a Switch join again', async () => {
    const rules = {
      values: [when('={{ $json.n }}', 'number', 'lt', 0), when('={{ $json.n }}', 'number', 'equals', 0)],
    };
    const signs = ['below', 'zero', 'above'];
    const nodes = [
      START,
      node('Sign', 'switch', 3, { rules, options: { fallbackOutput: 'extra' } }),
      ...signs.map((sign) => set(sign, { sign: ['string', sign] })),
      set('End', { 'a.n': ['number', "={{ $('Start').item.json.n }}"] }, { includeOtherFields: true }),
    ];
    const exported = graph(nodes, [
      'Start>Sign',
      ...signs.flatMap((sign, index) => [`Sign:${index}>${sign}`, `${sign}>End`]),
    ]);
    for (const n of [-1, 0, 1]) expect(await run(exported, { n: String(n) })).toEqual({ sign: signs[n + 1], a: { n } });
  });

  test.each([
    [{ mode: 'append' }, [{ id: 1 }, { id: 2 }, { id: 2, b: 1 }]],
    [{ mode: 'combine', combineBy: 'combineByPosition' }, [{ id: 2, b: 1 }]],
    [{ mode: 'combine', fieldsToMatchString: 'id', joinMode: 'enrichInput1' }, [{ id: 2, b: 1 }, { id: 1 }]],
    [{ mode: 'combine', fieldsToMatchString: 'id', joinMode: 'keepNonMatches' }, [{ id: 1 }]],
    [{ mode: 'chooseBranch', useDataOfInput: 2 }, [{ id: 2, b: 1 }]],
  ])('Merge with %j', async (parameters, expected) => {
    const nodes = [START, split('A', 'a'), split('B', 'b'), node('Merge', 'merge', 3, parameters)];
    const exported = graph(nodes, ['Start>A', 'Start>B', 'A>Merge', 'B>Merge:1']);
    expect(await run(exported, { a: [{ id: 1 }, { id: 2 }], b: [{ id: 2, b: 1 }] })).toEqual(expected);
  });

  test.each([
    ['ids[0]', {}, { ids: [7] }],
    ['a.id', { disableDotNotation: true }, { 'a.id': 7 }],
  ])('Merge by %s joins no items that lack the field', async (fieldsToMatchString, options, key) => {
    const merge = node('Merge', 'merge', 3, { mode: 'combine', fieldsToMatchString, options });
    const exported = graph(
      [START, split('A', 'a'), split('B', 'b'), merge],
      ['Start>A', 'Start>B', 'A>Merge', 'B>Merge:1'],
    );
    const input = { a: [{ name: 'Ann' }, key], b: [{ pay: 1 }, { ...key, pay: 2 }] };
    expect(await run(exported, input)).toEqual([{ ...key, pay: 2 }]);
  });

  test.each([
    [4.2, { to: { id: 7, kind: 'user' }, lines: [{ sku: 'A' }] }],
    [3, { 'to.id': 7, 'to.kind': 'user', 'lines[0].sku': 'A' }],
  ])('the names in a JSON body are paths only from version 4 on (%d)', async (version, body) => {
    const bodyParameters = {
      parameters: pairs({ 'to.id': '={{ $json.id }}', 'to.kind': 'user', 'lines[0].sku': 'A' }),
    };
    const parameters = { method: 'POST', url: 'https://crm.test/c', sendBody: true, bodyParameters };
    await run(chain(node('Post', 'httpRequest', version, parameters)), { id: 7 });
    expect(JSON.parse(upstream.requests.at(-1).text)).toEqual(body);
  });

  test.each([
    [{ jsCode: 'for (item of $input.all()) item.json.id *= 2;\nconsole.log(1);\nreturn $input.all();' }, [2, 4, 6]],
    [
      { jsCode: 'const input = $input.first().json, steps = { input }; return { id: steps.input.id + items.length }' },
      [4],
    ],
    [{ jsCode: "$input.first().json.id = 7\n$('Start').all().pop()\nreturn items" }, [7, 2, 3]],
    [{ mode: 'runOnceForEachItem', jsCode: 'return { json: { id: $json.id + $itemIndex } }' }, [1, 3, 5]],
  ])('Code %j', async (parameters, ids) => {
    const output = await run(chain(split('Rows'), node('Code', 'code', 2, parameters)), { rows });
    expect(output.map(({ id }) => id)).toEqual(ids);
  });

  test('Sort and Limit', async () => {
    const sort = node('Sort', 'sort', 1, { sortFieldsUi: { sortField: [{ fieldName: 'name', order: 'descending' }] } });
    expect(await run(chain(split('Rows'), sort, node('Top', 'limit', 1)), { rows })).toEqual([rows[2]]);
  });

  test('a failed request takes the error output', async () => {
    const nodes = [
      START,
      get('Get', 'https://crm.test', { onError: 'continueErrorOutput' }),
      set('Good', { is: ['string', 'good'] }),
      set('Bad', { is: ['string', 'bad'] }),
    ];
    const exported = graph(nodes, ['Start>Get', 'Get>Good', 'Get:1>Bad']);
    expect(await run(exported)).toEqual([{ is: 'good' }]);
    expect(await run(exported, {}, () => ({ status: 404 }))).toEqual([{ is: 'bad' }]);
  });

  test('pages are followed until one is empty', async () => {
    const pagination = { pagination: { parameters: { parameters: pairs({ page: '={{ $pageCount + 1 }}' }) } } };
    const exported = chain(node('Get', 'httpRequest', 4.2, { url: 'https://crm.test/c', options: { pagination } }));
    expect(await run(exported, {}, ({ query }) => ({ body: rows.slice(query.page - 1, query.page) }))).toEqual(rows);
  });

  test('the first versions of If, Set and HTTP Request', async () => {
    const exported = chain(
      node('If', 'if', 1, {
        conditions: { string: [{ value1: '={{$json["a"]}}', operation: 'regex', value2: '/^X/i' }] },
      }),
      node('Set', 'set', 1, { values: { number: [{ name: 'n', value: 2 }] } }),
      node('Post', 'httpRequest', 1, {
        requestMethod: 'POST',
        url: 'https://crm.test/c',
        options: { bodyContentType: 'form-urlencoded' },
        bodyParametersUi: { parameter: pairs({ a: '={{$node["Start"].json["a"]}}', n: '={{$json.n}}' }) },
      }),
    );
    await run(exported, { a: 'x y' });
    expect(upstream.requests.map(({ text }) => decodeURIComponent(text.replace('+', ' ')))).toEqual(['a=x y&n=2']);
    expect([await run(exported, { a: 'y' }), linesOf(upstream)]).toEqual([[], []]);
  });

  test.each([
    ['$json.list.map((input) => ({ input })).last().input', 2],
    ['$if($json.text.isEmpty(), 0, $json.text.urlEncode())', 'a%20b'],
    ["$json.day.toDateTime().minus({ days: 1 }).toFormat('dd.MM')", '31.12'],
    ['$now.toMillis() > 0 && ($json.a?.b).c === undefined', true],
  ])('the expression %s', async (expression, value) => {
    const exported = chain(node('Set', 'set', 3.4, { mode: 'raw', jsonOutput: `={ "value": {{ ${expression} }} }` }));
    expect(await run(exported, { list: [1, 2], text: 'a b', day: '2027-01-01' })).toEqual({ value });
  });
});

test('a webhook takes the fields that it reads as arguments, and gives its response', async () => {
  const respond = node('Respond', 'respondToWebhook', 1.1, {
    respondWith: 'text',
    responseBody: '=Hi {{ $json.body.name }}',
  });
  const exported = graph([node('Hook', 'webhook', 2), respond], ['Hook>Respond']);
  expect(Object.keys(importN8n(exported).file.workflows.flow.input.properties)).toEqual(['name']);
  expect(await run(exported, { name: 'Ada' })).toBe('Hi Ada');
});

describe('secrets', () => {
  const post = (parameters) =>
    node('Post', 'httpRequest', 4.2, { method: 'POST', url: 'https://crm.test/c', sendBody: true, ...parameters });

  test.each([
    [
      'a JSON body',
      post({ specifyBody: 'json', jsonBody: '={ "a": {{ $json.a }}, "login": { "api_key": "s3cret" } }' }),
    ],
    ['JSON that cannot be read', post({ specifyBody: 'json', jsonBody: '={{ { a: , "token": "s3cret" } }}' })],
    ['a field of a body', post({ bodyParameters: { parameters: pairs({ client_secret: 's3cret' }) } })],
    ['a raw body', post({ contentType: 'raw', body: '=<a:Password>s3cret</a:Password><id>{{ $json.id }}</id>' })],
    ['a Set node', set('Config', { apiKey: ['string', 's3cret'] })],
    ['a number', set('Config', { passcode: ['number', 123_456] })],
    ['a fixed expression', set('Config', { token: ['string', "={{ 'ann:s3cret'.base64Encode() }}"] })],
    ['code', node('Code', 'code', 2, { jsCode: "const botToken = 's3cret';\nreturn { botToken };" })],
    ['a condition', node('If', 'if', 2, when('={{ $json.body.token }}', 'string', 'equals', 's3cret'))],
    [
      'a message',
      node('Say', 'slack', 2, { channelId: 'C1', text: 'See https://hooks.slack.com/services/T/B/s3cret' }),
    ],
    ['an address beside a credential', post({ url: 'https://hooks.zapier.com/a/s3cret', authentication: 'basicAuth' })],
  ])('one in %s is taken out, and leaves a gap', (_place, holder) => {
    const { file, notes } = importN8n(chain(holder));
    expect(JSON.stringify([file, notes])).not.toContain('s3cret');
    expect(file.workflows.flow.draft).toBe(true);
    expect(gapsOf(file.workflows.flow).join()).toContain('__secret_1__');
  });

  test('each address or key gets a connection of its own, which sends it', async () => {
    const keyed = (name, key) => get(name, `https://crm.test/c?api_key=${key}`, { executeOnce: true });
    const exported = chain(
      get('One', `=${upstream.url}/hooks/a1b2c3d4e5f6s3cret/{{ $json.id }}?a=1`),
      get('Two', 'https://api.telegram.org/bot123:s3cret/getMe'),
      get('Three', 'https://api.telegram.org/bot456:s3cret/getMe'),
      keyed('Four', 's3cret%2B1'),
      keyed('Five', 's3cret2'),
    );
    const { file, notes, secrets } = importN8n(exported);
    expect(JSON.stringify([file, notes])).not.toContain('s3cret');
    expect(Object.values(secrets).slice(1)).toEqual([
      'https://api.telegram.org/bot123:s3cret',
      'https://api.telegram.org/bot456:s3cret',
      's3cret+1',
      's3cret2',
    ]);

    answer = () => ({ body: {} });
    const alone = importN8n(chain(exported.nodes[1]));
    await runFile(alone.file, 'flow', { id: 7 }, { environment: alone.secrets });
    expect(upstream.requests.at(-1).url).toBe('/hooks/a1b2c3d4e5f6s3cret/7?a=1');
  });
});

describe('app nodes', () => {
  const id = "={{ $fromAI('id') }}";

  test.each([
    [
      'jira',
      { resource: 'issueComment', issueKey: id, comment: 'Hi' },
      'POST /rest/api/2/issue/7/comment',
      { body: 'Hi' },
    ],
    [
      'zendesk',
      { operation: 'update', id, updateFields: { publicReply: 'Hi' } },
      'PUT /api/v2/tickets/7',
      { ticket: { comment: { body: 'Hi', public: true } } },
    ],
    [
      'hubspot',
      { resource: 'ticket', operation: 'update', ticketId: id, updateFields: { priority: 'HIGH' } },
      'PATCH /crm/objects/2026-03/tickets/7',
      { properties: { hs_ticket_priority: 'HIGH' } },
    ],
    [
      'pipedrive',
      { resource: 'note', content: 'Hi', additionalFields: { deal_id: id } },
      'POST /v1/notes',
      { content: 'Hi', deal_id: 7 },
    ],
    [
      'github',
      { operation: 'edit', owner: 'o', repository: 'r', issueNumber: id, editFields: { labels: [{ label: 'a' }] } },
      'PATCH /repos/o/r/issues/7',
      { labels: ['a'] },
    ],
    [
      'gitlab',
      { operation: 'edit', owner: 'g/s', repository: 'r', issueNumber: id, editFields: { state: 'closed' } },
      'PUT /api/v4/projects/g%2Fs%2Fr/issues/7',
      { state_event: 'close' },
    ],
    [
      'slack',
      { select: 'channel', channelId: { __rl: true, value: id }, text: 'Hi' },
      'POST /api/chat.postMessage',
      { channel: '7', text: 'Hi' },
    ],
    [
      'serviceNow',
      { resource: 'incident', operation: 'update', id, updateFields: { work_notes: 'Hi' } },
      'PATCH /api/now/table/incident/7',
      { work_notes: 'Hi' },
    ],
    [
      'salesforce',
      { resource: 'search', query: `=SELECT Id FROM Case WHERE Id = '${id.slice(1)}'` },
      "GET /services/data/v66.0/query?q=SELECT Id FROM Case WHERE Id = '7'",
      undefined,
    ],
    [
      'freshdesk',
      { operation: 'update', ticketId: id, updateFields: { status: 'resolved' } },
      'PUT /api/v2/tickets/7',
      { status: 4 },
    ],
  ])("%s sends the vendor's request", async (app, parameters, line, body) => {
    await run(tool(`${app}Tool`, 1, parameters), { id: '7' }, () => ({ body: { ok: true, records: [] } }));
    const [{ method, path, query, json }] = upstream.requests;
    expect([`${method} ${path}${query.q ? `?q=${query.q}` : ''}`, json]).toEqual([line, body]);
  });

  test('every operation compiles, and has a valid connection', () => {
    const needed =
      'id owner repository issueNumber issueKey commentId project issueType summary comment title body description ticketId contactId requesterIdentificationValue short_description tableName channel text email companyId dealId ticketName pipelineId stageId term personId name organizationId activityId leadId noteId content subject query accountId opportunityId caseId type';
    const changes = { summary: id, status: id, title: id, description: id };
    const parameters = {
      ...Object.fromEntries(needed.split(' ').map((name) => [name, id])),
      updateFields: changes,
      editFields: changes,
    };
    for (const [app, { operations }] of Object.entries(APPS)) {
      for (const [resource, operation] of Object.keys(operations).map((key) => key.split('.'))) {
        const { file } = importN8n(tool(`${app}Tool`, 1, { ...parameters, resource, operation }));
        file.workflows.flow.steps = file.workflows.flow.steps.filter(({ http }) => http);
        connectionSchema.parse(Object.values(file.connections)[0]);
        const errors = compileFile(file)
          .compiled.get('flow')
          .problems.filter(({ severity }) => severity === 'error');
        expect(errors, `${app} ${resource} ${operation}`).toEqual([]);
      }
    }
  });
});

describe('what cannot be carried over', () => {
  test.each([
    [chain(node('Sheet', 'googleSheets', 4), set('Next', {})), 'Sheet: the node type googleSheets is not supported'],
    [chain(node('Odd', 'constructor', 1)), 'the node type constructor'],
    [chain(node('Code', 'code', 2, { jsCode: 'return await fetch()' })), 'async and await'],
    [chain(node('Code', 'code', 2, { language: 'python' })), 'Python'],
    [chain(set('Set', { a: ['array', "={{ $('Start').all(1) }}"] })), 'outputs or runs by number'],
    [chain(set('Set', { 'a[0]': ['string', 'x'] })), 'a path with brackets'],
    [chain(set('Set', { a: ['string', '={{ $env.A }}'] })), 'the variable A'],
    [chain(set('Set', { a: ['string', '={{ $json.a.extractEmail() }}'] })), 'extractEmail()'],
    [chain(set('Set', { a: ['string', "={{ $('Gone').item.json }}"] })), '"Gone"'],
    [graph([START, set('A', {}), set('B', {})], ['Start>A', 'A>B', 'B>A']), 'loops back'],
    [tool('httpRequestTool', 4.2, { url: "=https://{{ $fromAI('host') }}/a" }), 'fixed host'],
    [tool('toolWorkflow', 2, { workflowId: 'other' }), 'the workflow other'],
    [
      tool('jiraTool', 1, { operation: 'get', issueKey: 'A-1', additionalFields: { updateHistory: true } }),
      'updateHistory',
    ],
  ])('is the only fault of a draft, and is named in the notes (%#)', (exported, reason) => {
    const { file, notes } = importN8n(exported);
    expect([file.workflows.flow.draft, gapsOf(file.workflows.flow)]).toEqual([true, [expect.stringContaining(reason)]]);
    expect(
      compileFile(file)
        .compiled.get('flow')
        .problems.filter(({ severity }) => severity === 'error'),
    ).toHaveLength(1);
    expect(notes.map(({ subject, message }) => `${subject}: ${message.replace('Needs work: ', '')}`).join()).toContain(
      reason,
    );
  });

  test('a node that nothing leads to is named', () => {
    expect(importN8n(graph([node('Nightly', 'scheduleTrigger', 1)], [])).notes).toMatchObject([{ subject: 'Nightly' }]);
  });

  test.each([null, 'text', [], {}, { nodes: [{ name: 1 }] }])('%j is refused', (value) => {
    expect(() => importN8n(value)).toThrow('not an export of an n8n workflow');
  });
});
