import { APPLIED, KB, list, MB, message, nested, SUCCEEDED, workflow } from '../shapes.js';

const TOO_LARGE = /^413 /;
const text = (size) => ({ text: 'x'.repeat(size) });

export const requests = [
  {
    row: 'A body',
    part: 'REST',
    under: [4 * MB - 20, SUCCEEDED],
    over: [8 * MB, TOO_LARGE],
    attempt: (rig, size) => rig.run({}, text(size)),
  },
  {
    row: 'A body',
    part: 'MCP',
    under: [4 * MB - 200, /^200 .*"result"/],
    over: [8 * MB, TOO_LARGE],
    attempt: async (rig, size) =>
      rig.rpc(message('tools/call', { name: await rig.publish({}), arguments: text(size) })),
  },
  {
    row: 'The body of a test',
    slow: true,
    under: [32 * MB - 200, SUCCEEDED],
    over: [64 * MB, TOO_LARGE],
    attempt: (rig, size) => rig.post('/api/v1/workflows/a/tests', { source: workflow(), input: text(size) }),
  },
  {
    row: 'The body of a test',
    part: 'OAuth',
    under: [32 * KB - 20, /^40[01] .*"error"/],
    over: [MB, TOO_LARGE],
    attempt: (rig, size) =>
      rig.post('/oauth2/token', `code=${'x'.repeat(size)}`, {
        key: null,
        headers: { 'content-type': 'application/x-www-form-urlencoded' },
      }),
  },
  {
    row: 'The URI',
    under: [2048, /^200 .*"contents"/],
    over: [3 * MB, /not found|unknown/i],
    async attempt(rig, size) {
      const input = { type: 'object', properties: { id: { type: 'string' } }, required: ['id'] };
      await rig.publish({ kind: 'resource', uri: 'notes://all/{id}', input, output: 'A note' });
      return rig.rpc(message('resources/read', { uri: 'notes://all/'.padEnd(size, 'x') }));
    },
  },
  {
    row: 'An A2A',
    under: [200, /TASK_STATE_COMPLETED/],
    over: [3 * MB, /200 characters/],
    async attempt(rig, size) {
      const parts = [{ data: { skill: await rig.publish({}) } }];
      const params = { message: { messageId: 'a', role: 'ROLE_USER', contextId: 'x'.repeat(size), parts } };
      return rig.post('/a2a/default', message('SendMessage', params), { headers: { 'a2a-version': '1.0' } });
    },
  },
  {
    row: 'Nesting of a body',
    under: [197, /^200 .*"result"/],
    over: [1_000_000, /^400 .*nested more than 200/],
    attempt: (rig, size) => rig.rpc(`{"jsonrpc":"2.0","id":1,"method":"ping","params":{"a":${nested(size)}}}`),
  },
  {
    row: 'Nesting of a body',
    part: 'beside a long integer',
    under: [63, SUCCEEDED],
    over: [1_000_000, /^400 .*nested more than 200/],
    attempt: (rig, size) => rig.run({}, `{"id":12345678901234567890,"a":${nested(size)}}`),
  },
  {
    row: "Nesting of a call's arguments",
    under: [63, SUCCEEDED],
    over: [198, /"failed".*nested more than 64/],
    attempt: (rig, size) => rig.run({}, `{"a":${nested(size)}}`),
  },
  {
    row: 'Messages in an MCP batch',
    under: [100, APPLIED],
    over: [50_000, /^400 .*at most 100 messages/],
    attempt: (rig, size) =>
      rig.post(
        '/mcp',
        list(size, (id) => ({ jsonrpc: '2.0', id, method: 'ping' })),
        { headers: { accept: 'application/json, text/event-stream', 'mcp-protocol-version': '2025-03-26' } },
      ),
  },
  {
    row: '`wait` of a REST call',
    under: [300, SUCCEEDED],
    over: [1e9, /^400 .*300/],
    attempt: async (rig, wait) => rig.call(await rig.publish({}), {}, { wait }),
  },
  {
    row: '`wait` of a REST call',
    part: 'limit',
    under: [500, /^200 .*"items"/],
    over: [1e9, /^400 .*500/],
    attempt: (rig, size) => rig.get(`/api/v1/workflows?limit=${size}`),
  },
];
