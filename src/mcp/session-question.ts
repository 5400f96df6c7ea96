import { randomUUID } from 'node:crypto';
import type { Json } from '../core/json.ts';
import type { Exchange } from './exchange.ts';
import type { FormRequest } from './question.ts';

interface Meanwhile<Watched> {
  /** Ends when a question no longer stands, such as when it is decided on its page, or soon after `signal`. */
  watch(signal: AbortSignal): Promise<Watched>;
  readonly signal: AbortSignal | undefined;
}

/** The forms that one request has put before a 2025 client, each under a key of the asker's choice. */
export interface Dialogs {
  /** Leaves just these open: it sends those that are new, and withdraws the others. */
  show(requests: ReadonlyMap<string, FormRequest>): void;
  /** Ends with the answers that have come, or with what `watch` gives if that ends first. */
  next<Watched>(meanwhile: Meanwhile<Watched>): Promise<{ answers: Map<string, Json> } | { watched: Watched }>;
  close(): void;
}

export function openDialogs({ services, channel }: Exchange, session: string): Dialogs {
  const keysByRequestId = new Map<string, string>();
  let answers = new Map<string, Json>();
  let watching: AbortController | undefined;
  const stopWatching = (): void => watching?.abort();

  const stopListening = services.switchboard.listen(session, (message) => {
    if (message.type !== 'answer') return;
    const key = keysByRequestId.get(String(message.id));
    if (key === undefined) return;
    keysByRequestId.delete(String(message.id));
    answers.set(key, message.result);
    stopWatching();
  });

  function show(requests: ReadonlyMap<string, FormRequest>): void {
    for (const [requestId, key] of keysByRequestId) {
      if (requests.has(key)) continue;
      keysByRequestId.delete(requestId);
      channel.send({ method: 'notifications/cancelled', params: { requestId } });
    }
    const shown = new Set([...keysByRequestId.values(), ...answers.keys()]);
    for (const [key, request] of requests) {
      if (shown.has(key)) continue;
      const id = randomUUID();
      keysByRequestId.set(id, key);
      channel.send({ id, ...request });
    }
  }

  return {
    show,
    async next({ watch, signal }) {
      if (answers.size === 0) {
        watching = new AbortController();
        signal?.addEventListener('abort', stopWatching);
        const watched = await watch(watching.signal).finally(() => signal?.removeEventListener('abort', stopWatching));
        if (answers.size === 0) return { watched };
      }
      const given = answers;
      answers = new Map();
      return { answers: given };
    },
    close() {
      stopListening();
      show(new Map());
    },
  };
}

/** Asks a 2025 client one thing. Ends with its answer, or with what `watch` gives if that ends first. */
export async function askInSession<Watched>(
  exchange: Exchange,
  session: string,
  request: FormRequest,
  meanwhile: Meanwhile<Watched>,
): Promise<{ answer: Json } | { watched: Watched }> {
  const dialogs = openDialogs(exchange, session);
  try {
    dialogs.show(new Map([['only', request]]));
    const outcome = await dialogs.next(meanwhile);
    return 'watched' in outcome ? outcome : { answer: outcome.answers.get('only') ?? null };
  } finally {
    dialogs.close();
  }
}
