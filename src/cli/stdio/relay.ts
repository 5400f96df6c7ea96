import { addAbortSignal, type Readable, type Writable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { PROTOCOL_VERSION_META_KEY, ProtocolErrorCode } from '@modelcontextprotocol/server';
import { messageOf, ToolspanError } from '../../core/errors.ts';
import { isObject, type Json } from '../../core/json.ts';
import { linesOf } from '../../core/lines.ts';
import { type MirroredArgument, mirroredArguments, mirrorHeaders } from '../../mcp/http/mirrored-headers.ts';
import { HEADER_MISMATCH, type Params, REFUSED } from '../../mcp/protocol.ts';
import type { Link } from './link.ts';

/** Once the input has ended, open requests get this long to be answered. */
const LAST_ANSWERS_MS = 1500;
const REOPEN_STREAM_MS = 2000;
const BROKEN_OFF =
  'The connection to the bridge broke before its answer. The call may have run: look in the call log before repeating it.';

/** What the relay reads of a message. It passes on the text, so that a long integer keeps its digits. */
interface Envelope {
  readonly id?: string | number | null;
  readonly method?: string;
  readonly params?: Params;
  readonly result?: { readonly protocolVersion?: string; readonly tools?: { name: string; inputSchema: Json }[] };
  readonly error?: { readonly code: number; readonly message: string };
}

interface Answer extends Envelope {
  readonly text: string;
}

interface Pipes {
  readonly input: Readable;
  readonly output: Writable;
  /** Ends the relay, as the end of the input does. */
  readonly signal: AbortSignal;
}

/** The version that a request of the 2026 era names. */
function versionOf({ params }: Envelope): string | undefined {
  const version = isObject(params?._meta) ? params._meta[PROTOCOL_VERSION_META_KEY] : undefined;
  return typeof version === 'string' ? version : undefined;
}

async function* linesUntil(signal: AbortSignal, input: Readable): AsyncGenerator<string, void> {
  try {
    yield* linesOf(addAbortSignal(signal, input));
  } catch (error) {
    if (!signal.aborted) throw error;
  }
}

/** Passes each line of the input to the HTTP door, and each message of the door's to the output. */
export async function relay(link: Link, { input, output, signal }: Pipes): Promise<void> {
  const ended = new AbortController();
  const open = new Map<AbortController, { request: Envelope; done: Promise<void> }>();
  /** The headers of a 2025 session. What follows `initialize` waits for them. */
  let session: Promise<Record<string, string>> = Promise.resolve({});
  let streaming: Promise<void> | undefined;

  const write = (text: string): void => void output.write(`${text}\n`);

  function fail(id: Envelope['id'], error: NonNullable<Envelope['error']>): void {
    console.error(`error: ${error.message}`);
    if (id !== undefined) write(JSON.stringify({ jsonrpc: '2.0', id, error }));
  }

  /** Writes out what the door says ahead of its answer, and gives the answer. */
  async function ask(request: Parameters<Link>[0]): Promise<{ answer?: Answer; sessionId: string | null }> {
    const response = await link(request);
    let answer: Answer | undefined;
    for await (const text of response.messages) {
      const message = JSON.parse(text) as Envelope;
      if (message.method !== undefined) write(text);
      else {
        // A batch that is streamed has several answers.
        if (answer) write(answer.text);
        answer = { ...message, text };
      }
    }
    return { answer, sessionId: response.session };
  }

  /** A pipe has no headers, so the relay adds those that the tool's schema asks for. */
  async function mirroredBy({ params }: Envelope, version: string, signal: AbortSignal): Promise<MirroredArgument[]> {
    const list = { jsonrpc: '2.0', id: 0, method: 'tools/list', params: { _meta: params?._meta } };
    const { answer } = await ask({ body: JSON.stringify(list), headers: mirrorHeaders(list, version), signal });
    return mirroredArguments(answer?.result?.tools?.find(({ name }) => name === params?.name)?.inputSchema);
  }

  async function send(body: string, message: Envelope, signal: AbortSignal): Promise<Answer | undefined> {
    const { method, params } = message;
    const version = versionOf(message);
    if (version && method) {
      const { answer } = await ask({ body, headers: mirrorHeaders({ method, params }, version), signal });
      if (answer?.error?.code !== HEADER_MISMATCH) return answer;
      const headers = mirrorHeaders({ method, params }, version, await mirroredBy(message, version, signal));
      return (await ask({ body, headers, signal })).answer;
    }
    if (method !== 'initialize') return (await ask({ body, headers: await session, signal })).answer;

    const asked = ask({ body, headers: {}, signal });
    session = asked.then(
      ({ answer, sessionId }): Record<string, string> =>
        sessionId ? { 'mcp-session-id': sessionId, 'mcp-protocol-version': `${answer?.result?.protocolVersion}` } : {},
      () => ({}),
    );
    return (await asked).answer;
  }

  async function forward(line: string, message: Envelope, signal: AbortSignal): Promise<void> {
    const id = message.method === undefined ? undefined : message.id;
    try {
      const answer = await send(line, message, signal);
      // The door refuses a stranger before it has read the request's id.
      if (answer?.error && answer.id === null) fail(id, answer.error);
      else if (answer) write(answer.text);
    } catch (error) {
      if (!signal.aborted)
        fail(id, { code: REFUSED, message: error instanceof ToolspanError ? error.message : BROKEN_OFF });
    }
  }

  async function streamChanges(): Promise<void> {
    const { signal } = ended;
    while (!signal.aborted) {
      // A bridge that is away is reported to the next request, which has someone waiting for it.
      await ask({ headers: await session, signal }).catch(() => {});
      await sleep(REOPEN_STREAM_MS, undefined, { signal }).catch(() => {});
    }
  }

  function take(line: string, message: Envelope): void {
    if (message.method === 'notifications/initialized') streaming ??= streamChanges();
    if (message.method === 'notifications/cancelled') {
      // Over HTTP, a 2026 client cancels by disconnecting.
      for (const [connection, { request }] of open) {
        if (request.id === message.params?.requestId && versionOf(request)) return connection.abort();
      }
    }
    const connection = new AbortController();
    const done = forward(line, message, connection.signal).finally(() => open.delete(connection));
    open.set(connection, { request: message, done });
  }

  for await (const line of linesUntil(signal, input)) {
    try {
      if (line.trim()) take(line, { ...JSON.parse(line) });
    } catch (error) {
      fail(null, { code: ProtocolErrorCode.ParseError, message: `A line is not JSON: ${messageOf(error)}` });
    }
  }

  ended.abort();
  const awaited = [...open.values()].filter(({ request }) => request.method !== 'subscriptions/listen');
  await Promise.race([Promise.all(awaited.map(({ done }) => done)), sleep(LAST_ANSWERS_MS, undefined, { ref: false })]);
  for (const connection of open.keys()) connection.abort();
  await streaming;
}
