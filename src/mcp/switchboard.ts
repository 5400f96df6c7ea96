import { EventEmitter } from 'node:events';
import type { Json } from '../core/json.ts';
import { Roster } from '../core/roster.ts';
import type { Store } from '../store/store.ts';
import { type Exchange, interrupt } from './exchange.ts';

const TOPIC = 'mcp';

/** What a 2025 client says in one POST about a request that it holds open in another. */
type SessionMessage =
  | { type: 'cancel'; id: string | number }
  | { type: 'answer'; id: string | number; result: Json }
  | { type: 'subscribe' | 'unsubscribe'; uri: string };

/**
 * Knows the requests that are open in this process, and brings a session's messages to the process that holds the
 * request they are about. A session's id is bound to its caller, so nobody else can speak into it.
 */
export interface Switchboard {
  readonly open: Roster<Exchange>;
  send(session: string, message: SessionMessage): void;
  listen(session: string, handler: (message: SessionMessage) => void): () => void;
  /** Has every open request answer with what it has. No run is cancelled. */
  close(): void;
}

export function createSwitchboard(signals: Store['signals']): Switchboard {
  const open = new Roster<Exchange>();
  const sessions = new EventEmitter().setMaxListeners(0);

  const unsubscribe = signals.subscribe(TOPIC, (payload) => {
    const { session, message } = payload as { session: string; message: SessionMessage };
    if (message.type !== 'cancel') return void sessions.emit(session, message);
    for (const exchange of open.members) {
      if (exchange.client.session === session && exchange.id === message.id) interrupt(exchange, 'cancelled');
    }
  });

  return {
    open,
    send: (session, message) => signals.publish(TOPIC, { session, message }),
    listen(session, handler) {
      sessions.on(session, handler);
      return () => sessions.off(session, handler);
    },
    close() {
      unsubscribe();
      for (const exchange of open.members) interrupt(exchange, 'stopping');
    },
  };
}
