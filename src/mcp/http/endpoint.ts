import { ProtocolErrorCode } from '@modelcontextprotocol/server';
import type { FastifyReply, FastifyRequest } from 'fastify';
import type { Json } from '../../core/json.ts';
import { streamChanges } from '../changes.ts';
import { type Client, isModern, openSession, sessionlessClient } from '../client.ts';
import { type Exchange, interrupt, type Services } from '../exchange.ts';
import { findMethod } from '../methods.ts';
import type { Offering } from '../offering.ts';
import { HttpRefusal, isId, MODERN_VERSION, type RpcRequest } from '../protocol.ts';
import { errorAnswer, resultAnswer } from './answers.ts';
import { type Message, readInbound } from './inbound.ts';
import { headerOf } from './mirrored-headers.ts';
import { type Answer, ResponseChannel } from './response-channel.ts';

/** A request from a caller who may use the server. */
export interface Visit {
  readonly services: Services;
  readonly offering: Offering;
  readonly request: FastifyRequest;
  readonly reply: FastifyReply;
}

const isRequest = (message: Message): message is RpcRequest => message.id !== undefined && message.method !== undefined;

function legacyClient({ services, offering, request }: Visit, isInitializing = false): Client {
  const sessionId = isInitializing ? undefined : headerOf(request.headers, 'mcp-session-id');
  // The oldest version is the one that had no such header.
  if (!sessionId) return sessionlessClient(headerOf(request.headers, 'mcp-protocol-version') ?? '2025-03-26');
  const client = openSession(services.signer, { callerId: request.caller.id, server: offering.name }, sessionId);
  if (!client) throw new HttpRefusal(404, { message: 'This session is unknown. Send initialize again.' });
  return client;
}

/** Passes on what concerns a request that the same session holds open, perhaps in another process. */
function relay({ switchboard }: Services, { session }: Client, { id, method, params, result }: Message): void {
  if (!session) return;
  if (id !== undefined) return switchboard.send(session, { type: 'answer', id, result: (result ?? null) as Json });
  const requestId = params?.requestId;
  if (method === 'notifications/cancelled' && isId(requestId)) {
    switchboard.send(session, { type: 'cancel', id: requestId });
  }
}

/** Takes the response over from Fastify, and gives each request an exchange on it until `serve` is done with them. */
async function hold(
  { services, offering, request, reply }: Visit,
  client: Client,
  requests: readonly Message[],
  serve: (exchange: Exchange, message: Message) => Promise<Answer | undefined>,
): Promise<void> {
  const response = reply.hijack().raw;
  const channel = new ResponseChannel(response, request.headers.accept, services.settings.keepAliveMs);
  const { open } = services.switchboard;

  const answers = await Promise.all(
    requests.map(async (message) => {
      const exchange: Exchange = {
        services,
        id: message.id,
        params: message.params ?? {},
        caller: request.caller,
        client,
        offering,
        request,
        channel,
        interruption: response.destroyed ? 'disconnected' : undefined,
        onInterrupt: undefined,
      };
      let isOpen = true;
      response.on('close', () => isOpen && interrupt(exchange, 'disconnected'));
      const place = open.add(exchange);
      const answer = await serve(exchange, message).catch((error) =>
        errorAnswer(message.id ?? null, error, services.log),
      );
      isOpen = false;
      open.vacate(place);
      return exchange.interruption === 'cancelled' ? undefined : answer;
    }),
  );
  channel.finish(
    answers.filter((answer) => answer !== undefined),
    Array.isArray(request.body),
  );
}

async function answerRequest(exchange: Exchange, message: Message): Promise<Answer> {
  const { id, method: name } = message as RpcRequest;
  const method = findMethod(name, exchange.client);
  if (!method) {
    const error = { code: ProtocolErrorCode.MethodNotFound, message: `Method not found: ${name}` };
    // To a 2025 client, a 404 would mean that its session is gone.
    throw new HttpRefusal(isModern(exchange.client) ? 404 : 200, error);
  }
  const result = await method.answer(exchange);
  return resultAnswer(id, result, { isModern: isModern(exchange.client), isCacheable: method.isCacheable ?? false });
}

export function servePost(visit: Visit): void {
  const { services, request, reply } = visit;
  const { messages, client = legacyClient(visit, messages[0]?.method === 'initialize') } = readInbound(
    request.headers,
    request.body,
  );
  for (const message of messages) if (!isRequest(message)) relay(services, client, message);
  const requests = messages.filter(isRequest);
  if (requests.length > 0) void hold(visit, client, requests, answerRequest);
  else reply.code(202).send();
}

/** A 2025 client's stream for what the server says unasked. */
export function serveGet(visit: Visit): void {
  const { headers } = visit.request;
  if (headerOf(headers, 'mcp-protocol-version') === MODERN_VERSION || !headers.accept?.includes('text/event-stream')) {
    const message = 'This is an MCP server. Give this address to an MCP client, which will POST to it.';
    throw new HttpRefusal(405, { message }, { allow: 'POST' });
  }
  void hold(visit, legacyClient(visit), [{}], (exchange) => streamChanges(exchange).then(() => undefined));
}
