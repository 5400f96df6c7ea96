import { StepError } from '../../core/errors.ts';
import { parseForeignJson, type Value } from '../../core/json.ts';
import { hasRoomForJson, SHORT_OF_MEMORY } from '../../core/memory.ts';
import type { Redactor } from '../credentials/redactor.ts';
import { outcomeOfStatus, type Reply } from './exchange.ts';
import { isJsonType } from './syntax.ts';
import type { FinalReply } from './transport.ts';

/** A step's value. It holds no secret. */
export type HttpResponse = { status: number; headers: Record<string, string>; body: Value; url: string };

const TEXT_TYPE = /^text\/|[/+](xml|yaml)\b|json|javascript|urlencoded|graphql/i;
const CHARSET = /;\s*charset="?([\w:.-]+)/i;
/**
 * A cookie is a credential that the connection does not know of, so it could not be hidden later. The others are about
 * the socket, not the reply.
 */
const DROPPED_HEADERS = new Set(['set-cookie', 'connection', 'keep-alive', 'transfer-encoding']);
const UTF8 = new TextDecoder();

function decode({ bytes, status }: Reply, charset: string | undefined): string {
  try {
    // Without `stream`, Node 20 reads windows-1252 as Latin-1, and loses the euro sign and curly quotes.
    return charset && !/^utf-8$/i.test(charset)
      ? new TextDecoder(charset).decode(bytes, { stream: true })
      : UTF8.decode(bytes);
  } catch {
    throw new StepError(`The reply has the unknown charset ${charset}.`, { status, outcome: outcomeOfStatus(status) });
  }
}

/** JSON as its value, other text as a string, anything else in base64, and nothing as `null`. */
export function readBody(reply: Reply, redactor: Redactor): Value {
  if (reply.bytes.length === 0) return null;
  const type = String(reply.headers['content-type'] ?? 'application/json');
  if (!TEXT_TYPE.test(type)) {
    return Buffer.from(redactor.text(reply.bytes.toString('latin1')), 'latin1').toString('base64');
  }
  const text = decode(reply, CHARSET.exec(type)?.[1]);
  if (!isJsonType(type)) return redactor.text(text);
  if (!hasRoomForJson(text)) {
    const { status } = reply;
    throw new StepError(SHORT_OF_MEMORY, { status, outcome: outcomeOfStatus(status), transient: true });
  }
  try {
    return redactor.json(parseForeignJson(text), text);
  } catch {
    // "Created" under a JSON type is still the answer to a write that happened.
    return redactor.text(text);
  }
}

export function readResponse(reply: FinalReply, redactor: Redactor): HttpResponse {
  const headers: Record<string, string> = {};
  for (const name in reply.headers) {
    if (!DROPPED_HEADERS.has(name)) headers[name] = redactor.text(String(reply.headers[name]));
  }
  return { status: reply.status, headers, body: readBody(reply, redactor), url: redactor.text(reply.url.href) };
}
