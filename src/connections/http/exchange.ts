import type { IncomingHttpHeaders } from 'node:http';
import type { Dispatcher } from 'undici';
import { formatDuration } from '../../core/duration.ts';
import { type Outcome, StepError } from '../../core/errors.ts';
import { hasRoomFor, SHORT_OF_MEMORY } from '../../core/memory.ts';

export interface Outgoing {
  readonly method: string;
  readonly url: URL;
  /** By lower-case name. */
  readonly headers: Readonly<Record<string, string>>;
  readonly body?: string | Buffer | undefined;
}

export interface Reply {
  readonly status: number;
  readonly headers: IncomingHttpHeaders;
  readonly bytes: Buffer;
}

export interface Limits {
  /** What messages call the other system. */
  readonly system: string;
  readonly timeoutMs: number;
  /** The part of `timeoutMs` that is used up already. */
  readonly waitedMs?: number | undefined;
  readonly maxBytes: number;
  readonly signal?: AbortSignal | undefined;
}

/** Only a 4xx status says that a request had no effect. */
export const outcomeOfStatus = (status: number): Outcome => (status >= 400 && status < 500 ? 'failed' : 'unknown');

export const tooLarge = ({ system, maxBytes }: Limits): string =>
  `The reply of ${system} is larger than the limit of ${Number((maxBytes / 2 ** 20).toPrecision(3))} MB.`;

const CERTIFICATE_FAULT = /CERT|UNABLE_TO_VERIFY/;

/** One request and its whole reply. Every failure is a `StepError` that says whether the request left. */
export function exchange(
  dispatcher: Dispatcher,
  request: Outgoing,
  limits: Limits,
  remainingMs: number,
): Promise<Reply> {
  const { system, signal } = limits;
  return new Promise((resolve, reject) => {
    /** Set from the moment that undici starts to write the request. */
    let sending: Dispatcher.DispatchController | undefined;
    let isSettled = false;
    let status: number | undefined;
    let headers: IncomingHttpHeaders = {};
    let size = 0;
    const chunks: Buffer[] = [];

    function settle(): void {
      isSettled = true;
      clearTimeout(timer);
      signal?.removeEventListener('abort', cancel);
    }

    function fail(message: string, transient: boolean): void {
      if (isSettled) return;
      settle();
      const error = new StepError(message, { outcome: sending ? outcomeOfStatus(status ?? 0) : 'not_sent', transient });
      sending?.abort(error);
      reject(error);
    }

    const cancel = (): void => fail(`The request to ${system} was cancelled.`, false);
    const timer = setTimeout(() => {
      const what = sending ? 'did not answer' : 'could not be reached';
      fail(`${system} ${what} within ${formatDuration(limits.timeoutMs)}.`, true);
    }, remainingMs);
    if (signal?.aborted) return cancel();
    signal?.addEventListener('abort', cancel);

    const { method, url, body } = request;
    dispatcher.dispatch(
      { origin: url.origin, path: url.pathname + url.search, method, headers: request.headers, body },
      {
        onRequestStart(controller) {
          // undici starts a request again when it closes a socket under it. Only the engine may decide to resend.
          if (sending) fail(`The connection to ${system} was lost.`, true);
          if (isSettled) controller.abort(new Error('Withdrawn'));
          else sending = controller;
        },
        onResponseStart(_controller, statusCode, replyHeaders) {
          status = statusCode;
          headers = replyHeaders;
        },
        onResponseData(_controller, chunk) {
          size += chunk.length;
          if (size > limits.maxBytes) fail(tooLarge(limits), false);
          else if (!hasRoomFor(size)) fail(SHORT_OF_MEMORY, true);
          else chunks.push(chunk);
        },
        onResponseEnd() {
          settle();
          resolve({
            status: status as number,
            headers,
            bytes: chunks.length === 1 ? (chunks[0] as Buffer) : Buffer.concat(chunks, size),
          });
        },
        onResponseError(_controller, error: NodeJS.ErrnoException) {
          // Trying several addresses fails with a code and no message.
          const cause = (error.message || String(error.code)).trim();
          if (error instanceof StepError) fail(cause, false);
          else if (sending) fail(`The connection to ${system} broke before its reply was complete: ${cause}`, true);
          else if (!CERTIFICATE_FAULT.test(String(error.code))) fail(`${system} could not be reached: ${cause}`, true);
          else
            fail(`The certificate of ${system} was refused: ${cause}. NODE_EXTRA_CA_CERTS adds a private CA.`, false);
        },
      },
    );
  });
}
