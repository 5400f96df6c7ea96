import type { z } from 'zod';
import type { Caller } from '../core/caller.ts';
import type { Path } from '../core/problem.ts';
import type { Account } from './credentials/account.ts';

/** What every request through a connection is made with. */
export interface RequestContext {
  readonly caller: Caller;
  /** Aborts a read. The engine never aborts a write that is under way. */
  readonly signal: AbortSignal;
  /** For a write: aborts its wait for a turn, when nothing has been sent yet. */
  readonly waitSignal?: AbortSignal | undefined;
  /**
   * For a write: journals it, or fails if it may no longer be sent. A client must await this before it sends, and only
   * once the request has its turn, its token and its place, so that a crash during those waits leaves no doubt.
   */
  readonly beforeSending?: (() => Promise<void>) | undefined;
  /** W3C Trace Context to pass on, when traces are exported. */
  readonly traceparent?: string | undefined;
  /** The step's own time limit, in place of the connection's. */
  readonly timeoutMs?: number;
}

export interface ConnectionClient {
  /** Present when someone has to connect an account before it works. */
  readonly account?: Account | undefined;
  /** Makes a harmless request and says what it found, or fails with a `StepError` that names the cause. */
  test(context: RequestContext): Promise<string>;
  /** Lets requests under way finish. */
  close(): Promise<void>;
}

/** One kind of outside system. `Services` is what its clients need from the rest of the bridge. */
export interface ConnectionKind<Schema extends z.ZodType, Client extends ConnectionClient, Services = unknown> {
  /** A connection as it is written in a file. Secrets are optional here, since leaving one out keeps it. */
  readonly schema: Schema;
  /** The places in this definition that hold a secret or would hold one, set or not. */
  secretPaths(definition: z.infer<Schema>): Path[];
  /** Imports its driver on first use, so that an unused kind costs nothing at start. */
  open(name: string, definition: z.infer<Schema>, services: Services): Promise<Client>;
}
