import type { Readable } from 'node:stream';
import type { FetchLike } from '@modelcontextprotocol/client';
import { type Dispatcher, request } from 'undici';
import { StepError } from '../../core/errors.ts';
import { parseForeignJson, stringifyJson, toJson, type ValueObject } from '../../core/json.ts';
import { hasRoomFor, hasRoomForJson, SHORT_OF_MEMORY } from '../../core/memory.ts';
import type { Credential } from '../credentials/credential.ts';

const MAX_REPLY_MB = 16;
const NEWLINE = 0x0a;

/** What is known of one use of a session, beyond what the SDK tells. */
export interface Errand {
  readonly credential: Credential;
  /** The arguments of its `tools/call`, with long integers, which the SDK cannot write. */
  readonly arguments?: ValueObject | undefined;
  /** Set from the moment that the `tools/call` starts to be written to a socket. */
  isSent?: true;
  /** A limit or a reach rule that was met. The SDK would report it as just another broken connection. */
  refusal?: StepError;
}

/**
 * The SDK takes only bytes, and can be given no parser. It rounds long integers, so they are made texts first, as results
 * show them anyway. And its schemas recurse, so too deep a reply has to be refused before it gets there.
 */
function withExactIntegers(json: string, errand: Errand): string {
  if (!hasRoomForJson(json)) throw (errand.refusal = new StepError(SHORT_OF_MEMORY));
  try {
    const value = parseForeignJson(json);
    return /\d{16}/.test(json) ? JSON.stringify(toJson(value)) : json;
  } catch (error) {
    if (error instanceof RangeError)
      throw (errand.refusal = new StepError(`The reply cannot be read. ${error.message}.`));
    // What is no JSON is the SDK's to report.
    return json;
  }
}

/** An event stream is passed on in whole lines, and anything else at its end. */
async function* readBody(body: Readable, isEventStream: boolean, errand: Errand): AsyncGenerator<Uint8Array> {
  let held: Buffer[] = [];
  let size = 0;
  for await (const chunk of body as AsyncIterable<Buffer>) {
    size += chunk.length;
    if (size > MAX_REPLY_MB * 2 ** 20)
      throw (errand.refusal = new StepError(`The reply is larger than ${MAX_REPLY_MB} MB.`));
    if (!hasRoomFor(size)) throw (errand.refusal = new StepError(SHORT_OF_MEMORY));
    const end = isEventStream ? chunk.lastIndexOf(NEWLINE) + 1 : 0;
    if (end > 0) {
      const lines = Buffer.concat([...held, chunk.subarray(0, end)]).toString();
      held = [];
      yield Buffer.from(lines.replace(/(?<=^data:)[^\r\n]+/gm, (json) => withExactIntegers(json, errand)));
    }
    held.push(chunk.subarray(end));
  }
  const rest = Buffer.concat(held).toString();
  // An empty chunk would stall the response's reader.
  if (rest) yield Buffer.from(withExactIntegers(rest, errand));
}

/** undici draws on an iterator only once it has a socket, and never sends such a body twice. */
function* notingDeparture(bytes: Buffer, errand: Errand): Generator<Buffer> {
  errand.isSent = true;
  yield bytes;
}

function bodyOf(json: string, errand: Errand): { length: number; content: Buffer | Readable } {
  const message = JSON.parse(json) as { method?: string; params?: object };
  const isCall = message.method === 'tools/call';
  const bytes = Buffer.from(
    isCall ? stringifyJson({ ...message, params: { ...message.params, arguments: errand.arguments } }) : json,
  );
  // undici documents iterables as bodies, but leaves them out of its types.
  return { length: bytes.length, content: isCall ? (notingDeparture(bytes, errand) as unknown as Readable) : bytes };
}

/** The SDK's way out: the bridge's own dispatcher, with the connection's credentials. It follows no redirect itself. */
export function createFetch(dispatcher: Dispatcher, currentErrand: () => Errand): FetchLike {
  return async (address, { method = 'GET', headers: given, body: json, signal } = {}) => {
    const errand = currentErrand();
    const own = Object.fromEntries(new Headers(given));
    // Nothing here listens to a server between calls. A GET that resumes a call's stream does go out.
    if (method === 'GET' && !own['last-event-id']) return new Response(null, { status: 405 });

    const body = typeof json === 'string' ? bodyOf(json, errand) : undefined;
    const framing = { 'accept-encoding': 'identity', ...(body && { 'content-length': String(body.length) }) };
    const { url, headers } = errand.credential.sign({ method, url: new URL(address), headers: { ...own, ...framing } });
    const reply = await request(url, { dispatcher, method, headers, body: body?.content, signal }).catch(
      (error: unknown) => {
        if (error instanceof StepError) errand.refusal = error;
        throw error;
      },
    );

    const init = {
      status: reply.statusCode,
      headers: Object.entries(reply.headers).map(([name, value]): [string, string] => [name, String(value)]),
    };
    if ([204, 205, 304].includes(init.status)) return reply.body.dump().then(() => new Response(null, init));
    const isEventStream = /^text\/event-stream/i.test(String(reply.headers['content-type']));
    return new Response(readBody(reply.body, isEventStream, errand), init);
  };
}
