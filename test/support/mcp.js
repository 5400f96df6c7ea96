import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { Client as LegacyClient } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport as LegacyStdioTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { StreamableHTTPClientTransport as LegacyTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { ElicitRequestSchema } from '@modelcontextprotocol/sdk/types.js';
import { packageFile } from '../../src/core/package-files.ts';

/** `modern` is 2026-07-28 on the SDK's current client; `legacy` is 2025-11-25 on its 1.x client. */
export const ERAS = ['modern', 'legacy'];

const CLIENT_INFO = { name: 'toolspan-test', version: '1.0.0' };

/** A Toolspan file with the connection `crm`, at `CRM_URL`, and then these further sections. */
export const fileWithCrm = (sections) => `toolspan: 1
connections:
  crm: { kind: http, baseUrl: { env: CRM_URL } }${sections}`;

async function connect(era, onElicit, transport) {
  const capabilities = onElicit ? { elicitation: {} } : {};
  const isModern = era === 'modern';

  const client = isModern
    ? new Client(CLIENT_INFO, { capabilities, versionNegotiation: { mode: 'auto' } })
    : new LegacyClient(CLIENT_INFO, { capabilities });
  if (onElicit) {
    client.setRequestHandler(isModern ? 'elicitation/create' : ElicitRequestSchema, ({ params }) => onElicit(params));
  }
  await client.connect(transport);

  client.call = (name, args = {}, options) =>
    isModern
      ? client.callTool({ name, arguments: args }, options)
      : client.callTool({ name, arguments: args }, undefined, options);
  return client;
}

/**
 * Connects an official client to a bridge, and adds `call(name, args, options)`, which is the same in both eras.
 * With `onElicit(params)`, which gives `{ action, content }`, the client declares elicitation. `key: null` sends none.
 */
export function connectMcp(bridge, { era = 'modern', server, key = bridge.key, onElicit, fetch } = {}) {
  const url = new URL(server ? `/mcp/${server}` : '/mcp', bridge.url);
  const options = { requestInit: { headers: key ? { authorization: `Bearer ${key}` } : {} }, fetch };
  return connect(era, onElicit, new (era === 'modern' ? StreamableHTTPClientTransport : LegacyTransport)(url, options));
}

/** The same, through the built command with these arguments. `client.log()` gives its standard error so far. */
export async function connectStdio(args, { era = 'modern', onElicit, environment, cwd } = {}) {
  const transport = new (era === 'modern' ? StdioClientTransport : LegacyStdioTransport)({
    command: process.execPath,
    args: [packageFile('dist', 'toolspan.js'), ...args],
    env: environment,
    cwd,
    stderr: 'pipe',
  });
  let log = '';
  transport.stderr.on('data', (text) => (log += text));
  return Object.assign(await connect(era, onElicit, transport), { log: () => log });
}

export const textOf = (result) => result.content.map((block) => block.text).join('\n');

/** The method, headers and body of a 2026-07-28 request, without a credential. */
export function modernRequest(method, params = {}, capabilities = {}) {
  const name = params.name ?? params.uri ?? params.taskId;
  const _meta = {
    'io.modelcontextprotocol/protocolVersion': '2026-07-28',
    'io.modelcontextprotocol/clientCapabilities': capabilities,
    ...params._meta,
  };
  return {
    method: 'POST',
    headers: {
      accept: 'application/json, text/event-stream',
      'content-type': 'application/json',
      'mcp-protocol-version': '2026-07-28',
      'mcp-method': method,
      ...(name && { 'mcp-name': name }),
    },
    body: JSON.stringify({ jsonrpc: '2.0', id: 1, method, params: { ...params, _meta } }),
  };
}

/** One 2026-07-28 request by hand, for what the official client hides: statuses, headers, Tasks and `requestState`. */
export async function postMcp(bridge, method, params, options = {}) {
  const { server, key = bridge.key, capabilities, headers, signal } = options;
  const request = modernRequest(method, params, capabilities);
  const response = await fetch(new URL(server ? `/mcp/${server}` : '/mcp', bridge.url), {
    ...request,
    signal,
    headers: { ...request.headers, ...(key && { authorization: `Bearer ${key}` }), ...headers },
  });
  const text = await response.text();
  const isStream = response.headers.get('content-type') === 'text/event-stream';
  const { result, error } = JSON.parse(isStream ? [...text.matchAll(/^data: (.*)$/gm)].at(-1)[1] : text);
  return { status: response.status, headers: response.headers, text, result, error };
}
