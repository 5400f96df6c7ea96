import { toMs } from '../../core/duration.ts';
import { StepError } from '../../core/errors.ts';
import { Roster } from '../../core/roster.ts';
import type { ConnectionClient, RequestContext } from '../connection-kind.ts';
import { keysIn, withKeysHidden } from '../credentials/auth-format.ts';
import type { Credential } from '../credentials/credential.ts';
import { openCredentials } from '../credentials/credentials.ts';
import { createRedactor } from '../credentials/redactor.ts';
import { createRateLimit } from '../rate-limit.ts';
import type { ConnectionServices } from '../services.ts';
import type { HttpDefinition } from './format.ts';
import { originMatcher } from './origins.ts';
import { createPlaces } from './places.ts';
import { type HttpResponse, readResponse } from './response.ts';
import { isAbsolute, parseWebAddress, readWebAddress } from './syntax.ts';
import { createTransport, type FinalReply } from './transport.ts';
import { compileResponseTest, errorFor, judge, type ResponseTest } from './verdict.ts';

const DEFAULT_TIMEOUT = '30s';
const DEFAULT_CONCURRENCY = 256;
const DEFAULT_MAX_RESPONSE_MB = 16;

export interface HttpRequest {
  readonly method: string;
  /** An encoded path and query under the base URL, or a whole URL on one of the connection's origins. */
  readonly target: string;
  /** By lower-case name. */
  readonly headers?: Readonly<Record<string, string>> | undefined;
  readonly body?: string | Buffer | undefined;
  readonly idempotencyKey?: string | undefined;
  /** In place of the connection's. */
  readonly failWhen?: ResponseTest | undefined;
}

export interface HttpClient extends ConnectionClient {
  /** Sends once, or twice if a token was refused and renewed. Any other repeat is the engine's decision. */
  send(request: HttpRequest, context: RequestContext): Promise<{ response: HttpResponse; sizeBytes: number }>;
}

function addressOf(target: string, base: URL, origin = base.origin): URL | undefined {
  if (isAbsolute(target)) return parseWebAddress(target);
  // The origin is followed by a slash of our own, so nothing in the target can become part of the host.
  const hasPath = target !== '' && !target.startsWith('?');
  const path = hasPath ? `${base.pathname.replace(/\/$/, '')}/${target.replace(/^\//, '')}` : base.pathname + target;
  const url = new URL(origin + path);
  if (base.search) url.search = url.search ? `${base.search}&${url.search.slice(1)}` : base.search;
  return url;
}

export function openHttpClient(name: string, definition: HttpDefinition, services: ConnectionServices): HttpClient {
  const base = readWebAddress(services.read, definition.baseUrl, 'baseUrl');
  const further = (definition.origins ?? []).map((origin) => readWebAddress(services.read, origin, 'origins').origin);
  const origins = [base.origin, ...further];
  const isOwn = originMatcher(origins);
  const { concurrency = DEFAULT_CONCURRENCY } = definition;
  const transport = createTransport(services.settings, concurrency);
  const takePlace = createPlaces(name, concurrency);
  const credentials = openCredentials({ name, definition, origins, transport }, services);
  const awaitTurn = definition.rateLimit && createRateLimit(name, definition.rateLimit, services.store);
  const timeoutMs = toMs(definition.timeout ?? DEFAULT_TIMEOUT);
  const maxBytes = Math.ceil((definition.maxResponseMb ?? DEFAULT_MAX_RESPONSE_MB) * 2 ** 20);
  const idempotencyHeader = (definition.idempotencyHeader ?? 'idempotency-key').toLowerCase();
  const tests = {
    failWhen: compileResponseTest(definition.failWhen),
    throttledWhen: compileResponseTest(definition.throttledWhen),
    expiredWhen: compileResponseTest(definition.expiredWhen),
  };
  const underWay = new Roster<Promise<unknown>>();

  async function transmit(request: HttpRequest, credential: Credential, context: RequestContext): Promise<FinalReply> {
    const { sign, unsign, redactor } = credential;
    const url = addressOf(request.target, credential.base ?? base, credential.origin);
    if (!url || !isOwn(url)) {
      const where = url?.origin ?? 'that address';
      throw new StepError(`The connection ${name} may not reach ${where}. An administrator can add it to its origins.`);
    }
    const headers: Record<string, string> = { ...request.headers };
    if (request.idempotencyKey !== undefined) headers[idempotencyHeader] = request.idempotencyKey;
    if (context.traceparent) headers.traceparent ??= context.traceparent;
    const limitMs = context.timeoutMs ?? timeoutMs;
    const taking = takePlace(url.origin, limitMs, context);
    const place = taking instanceof Promise ? await taking : taking;
    try {
      return await transport.send(
        { method: request.method, url: unsign(url), headers, body: request.body },
        { isOwn, sign, unsign, followsRedirects: true },
        { system: name, timeoutMs: limitMs, waitedMs: place.waitedMs, maxBytes, signal: context.signal },
      );
    } catch (error) {
      throw error instanceof StepError ? new StepError(redactor.text(error.message), { ...error }) : error;
    } finally {
      place.release();
    }
  }

  async function perform(request: HttpRequest, context: RequestContext): ReturnType<HttpClient['send']> {
    const { caller } = context;
    let refused: Credential | undefined;
    for (;;) {
      if (awaitTurn) await awaitTurn(context.waitSignal ?? context.signal);
      const credential = await credentials.of(caller, refused);
      const reply = await transmit(request, credential, context);
      const response = readResponse(reply, credential.redactor);
      const failure = await judge(response, request.failWhen ? { ...tests, failWhen: request.failWhen } : tests);
      if (!failure) return { response, sizeBytes: reply.bytes.length };

      const { followsWrite } = reply;
      const isRefusal = failure.kind === 'refused' && reply.status < 500 && !followsWrite && isOwn(reply.url);
      if (!isRefusal || refused || !credentials.isRenewable) {
        const url = isRefusal ? credentials.account?.linkFor(caller) : undefined;
        throw errorFor(name, response, failure, { followsWrite, url });
      }
      refused = credential;
    }
  }

  function send(request: HttpRequest, context: RequestContext): ReturnType<HttpClient['send']> {
    const sending = perform(request, context);
    const place = underWay.add(sending);
    const forget = (): void => underWay.vacate(place);
    sending.then(forget, forget);
    return sending;
  }

  return {
    send,
    account: credentials.account,
    async test(context) {
      const { method = 'GET', path = '' } = definition.test ?? {};
      // Many systems serve nothing at their base URL, so there only a refusal or a fault counts.
      const failWhen: ResponseTest = ({ status }) => status === 401 || status === 403 || status >= 500;
      const { response } = await send(
        { method, target: path, failWhen: definition.test ? undefined : failWhen },
        context,
      ).catch((error: unknown) => {
        const redactor = createRedactor(keysIn(path).map(([, key]) => key));
        throw error instanceof StepError ? new StepError(redactor.text(error.message), { ...error }) : error;
      });
      const answer = `${method} ${withKeysHidden(response.url)} answered ${response.status}.`;
      return definition.test ? answer : `${answer} Give the connection a test request to check its credentials too.`;
    },
    async close() {
      // A request that waits for its turn or its token has not reached the transport yet.
      while (underWay.size > 0) await Promise.allSettled(underWay.members);
      credentials.close();
      await transport.close();
    },
  };
}
