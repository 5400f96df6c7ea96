import type { Dispatcher } from 'undici';
import { StepError } from '../../core/errors.ts';
import { VERSION } from '../../core/package-files.ts';
import type { Settings } from '../../settings.ts';
import type { Reach } from './addresses.ts';
import { ACCEPTED_ENCODINGS, decompress } from './compression.ts';
import { createDispatcher } from './dispatcher.ts';
import { exchange, type Limits, type Outgoing, type Reply } from './exchange.ts';
import { isTrusted } from './origins.ts';
import { isReadMethod, parseWebAddress } from './syntax.ts';

const MAX_REDIRECTS = 5;
const REDIRECTS = new Set([301, 302, 303, 307, 308]);
export const USUAL_HEADERS = { 'user-agent': `Toolspan/${VERSION}`, 'accept-encoding': ACCEPTED_ENCODINGS };

/** All that a redirect carries to a stranger, since any other header may be a credential. */
const HARMLESS_HEADERS = new Set(['accept', 'accept-language', 'content-type', 'range']);

interface Route {
  /** Whether an administrator supplied this address's origin. */
  isOwn(url: URL): boolean;
  /** Adds the usual headers and the credentials. It is asked only for own origins, and never again once a redirect has left them. */
  sign?(request: Outgoing): Outgoing;
  /** Takes a credential out of an address that the other system gave. */
  unsign?(url: URL): URL;
  readonly followsRedirects: boolean;
}

export interface FinalReply extends Reply {
  /** Where the reply came from, without credentials. */
  readonly url: URL;
  /** It answers a GET that a write was redirected to, so it says nothing of what the write did. */
  readonly followsWrite: boolean;
}

/** The one way out for HTTP: the reach rules, redirects, the deadline and the size limit. */
export interface Transport {
  send(request: Outgoing, route: Route, limits: Limits): Promise<FinalReply>;
  close(): Promise<void>;
}

const keepHeaders = ({ headers }: Outgoing, keep: (name: string) => boolean): Record<string, string> =>
  Object.fromEntries(Object.entries(headers).filter(([name]) => keep(name)));

const withUsualHeaders = (request: Outgoing): Outgoing => ({
  ...request,
  headers: { ...USUAL_HEADERS, ...request.headers },
});

function redirected(request: Outgoing, { status, headers }: Reply, route: Route, system: string): Outgoing {
  const location = parseWebAddress(String(headers.location), request.url.href);
  const refusal = { status, outcome: status === 302 || status === 303 ? 'unknown' : 'failed' } as const;
  if (!location) throw new StepError(`${system} redirected to something that is not a web address.`, refusal);
  const url = route.unsign?.(location) ?? location;
  if (status > 303 || isReadMethod(request.method)) return { ...request, url };
  // A browser would go on with a GET, whose success would pass for that of a write that never happened.
  if (status === 301)
    throw new StepError(`${system} answered 301: it has moved to ${url.origin}${url.pathname}`, refusal);
  return { method: 'GET', url, headers: keepHeaders(request, (name) => name !== 'content-type') };
}

/** `concurrency` caps the sockets to each origin; further requests wait, within their deadline. */
export function createTransport({ environment, trustedHosts }: Settings, concurrency?: number): Transport {
  const dispatchers: Partial<Record<Reach, Dispatcher>> = {};
  const dispatcherFor = (reach: Reach): Dispatcher =>
    (dispatchers[reach] ??= createDispatcher(environment, reach, concurrency));

  return {
    async send(first, route, limits) {
      const budgetMs = limits.timeoutMs - Math.floor(limits.waitedMs ?? 0);
      const deadline = performance.now() + budgetMs;
      let request = first;
      let isOwn = true;
      let redirects = 0;
      try {
        for (; ; redirects++) {
          const { url } = request;
          isOwn &&= route.isOwn(url);
          if (!isOwn && redirects > 0) {
            request = { ...request, headers: keepHeaders(request, (name) => HARMLESS_HEADERS.has(name)) };
          }
          const signed = isOwn && route.sign ? route.sign(request) : withUsualHeaders(request);
          const dispatcher = dispatcherFor(isOwn || isTrusted(trustedHosts, url) ? 'named' : 'public');
          const remainingMs = Math.max(1, redirects === 0 ? budgetMs : deadline - performance.now());
          const reply = await exchange(dispatcher, signed, limits, remainingMs);

          const { status, headers } = reply;
          if (!route.followsRedirects || !REDIRECTS.has(status) || !headers.location) {
            const bytes = headers['content-encoding'] ? await decompress(reply, limits) : reply.bytes;
            return { status, headers, bytes, url, followsWrite: request.method !== first.method };
          }
          if (redirects === MAX_REDIRECTS) {
            throw new StepError(`${limits.system} redirected more than ${MAX_REDIRECTS} times.`, {
              outcome: 'unknown',
            });
          }
          request = redirected(request, reply, route, limits.system);
        }
      } catch (error) {
        if (redirects === 0 || !(error instanceof StepError)) throw error;
        // The first request did leave, whatever became of the last.
        const outcome = request.method !== first.method || error.outcome === 'unknown' ? 'unknown' : 'failed';
        throw new StepError(`After a redirect: ${error.message}`, { ...error, outcome });
      }
    },
    async close() {
      await Promise.all(Object.values(dispatchers).map((dispatcher) => dispatcher.close()));
    },
  };
}
