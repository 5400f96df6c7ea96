import type { Tool } from '@modelcontextprotocol/client';
import { toMs } from '../../core/duration.ts';
import { StepError } from '../../core/errors.ts';
import type { JsonObject, Value, ValueObject } from '../../core/json.ts';
import { didYouMean } from '../../core/spelling.ts';
import type { ConnectionClient, RequestContext } from '../connection-kind.ts';
import type { Credential } from '../credentials/credential.ts';
import { openCredentials } from '../credentials/credentials.ts';
import { type Deadline, startDeadline } from '../deadline.ts';
import { createDispatcher } from '../http/dispatcher.ts';
import { readWebAddress } from '../http/syntax.ts';
import { createTransport } from '../http/transport.ts';
import { createPool } from '../pool.ts';
import type { ConnectionServices } from '../services.ts';
import { explainFailure, statusOf } from './failure.ts';
import type { McpDefinition } from './format.ts';
import { createSession, type Session } from './session.ts';
import { digestOf, toolDefinitionSchema, type UpstreamTool } from './upstream-tool.ts';
import type { Errand } from './wire.ts';

const DEFAULT_TIMEOUT = '5m';
const LISTING_TIMEOUT_MS = 30_000;
const CONCURRENCY = 64;

interface ToolCall {
  readonly tool: string;
  readonly arguments: ValueObject;
  /** The call is made only if the tool's definition still has this digest. */
  readonly pinnedDigest: string | undefined;
  onProgress(fraction: number | undefined, message?: string): void;
}

export type ToolResult = { content: JsonObject[]; structuredContent?: Value; isError?: boolean };

export interface McpClient extends ConnectionClient {
  listTools(context: RequestContext): Promise<UpstreamTool[]>;
  /** Sends the call once at most. */
  callTool(call: ToolCall, context: RequestContext): Promise<ToolResult>;
}

interface Visit {
  readonly session: Session;
  readonly tools: Tool[];
  readonly deadline: Deadline;
  /** What the server sent, without the connection's secrets. */
  clean<T>(value: T): T;
}

export function openMcpClient(name: string, definition: McpDefinition, services: ConnectionServices): McpClient {
  const url = readWebAddress(services.read, definition.url, 'url');
  const transport = createTransport(services.settings);
  const credentials = openCredentials({ name, definition, origins: [url.origin], transport }, services);
  const dispatcher = createDispatcher(services.settings.environment, 'named');
  const pool = createPool<Session>(CONCURRENCY);

  /**
   * Every use begins with the list of tools. Beside being what pins are checked against, it meets an expired session or
   * token with a request that is safe to repeat.
   */
  async function visit<T>(
    context: RequestContext,
    { timeoutMs, values }: { timeoutMs: number; values?: ValueObject },
    work: (visit: Visit) => Promise<T>,
  ): Promise<T> {
    const { caller } = context;
    let errand: Errand = { credential: await credentials.of(caller), arguments: values };
    const address = errand.credential.base ?? url;
    if (address.origin !== url.origin) throw new StepError(`The secret address of ${name} is not on ${url.origin}.`);
    const deadline = startDeadline(timeoutMs, context);
    let session: Session | undefined;
    let release: ((session?: Session) => void) | undefined;

    async function begin(refused?: Credential): Promise<Tool[]> {
      const isFresh = !session;
      session ??= createSession(address, dispatcher);
      try {
        return await deadline.race(session.listTools(errand, deadline.signal));
      } catch (error) {
        const mayRenew = statusOf(error) === 401 && credentials.isRenewable && !refused;
        if (deadline.signal.aborted || (isFresh && !mayRenew)) throw error;
        await session.close();
        session = undefined;
        if (!mayRenew) return begin(refused);
        const { credential } = errand;
        errand = { ...errand, credential: await credentials.of(caller, credential) };
        return begin(credential);
      }
    }

    const clean = <Sent>(value: Sent): Sent =>
      errand.credential.redactor.json(value as Value, JSON.stringify(value)) as Sent;

    try {
      // A session may hold state, so it never passes from one person to another.
      ({ idle: session, release } = await deadline.queue((signal) =>
        pool.lease(signal, `${caller.id} ${address.href}`),
      ));
      const tools = await begin();
      return await work({ session: session as Session, tools, deadline, clean });
    } catch (error) {
      await session?.close();
      session = undefined;
      if (error instanceof StepError && error !== errand.refusal) throw error;
      const link = statusOf(error) === 401 ? credentials.account?.linkFor(caller) : undefined;
      throw explainFailure(name, deadline.signal.reason ?? error, errand, link);
    } finally {
      deadline.clear();
      // Callers without a key all have one id, so none can be given the session of the one before.
      const isKept = caller.credential !== 'none';
      if (!isKept) await session?.close();
      release?.(isKept ? session : undefined);
    }
  }

  function callTool(call: ToolCall, context: RequestContext): Promise<ToolResult> {
    const timeoutMs = context.timeoutMs ?? toMs(definition.timeout ?? DEFAULT_TIMEOUT);
    return visit(context, { timeoutMs, values: call.arguments }, async ({ session, tools, deadline, clean }) => {
      const tool = tools.find((candidate) => candidate.name === call.tool);
      if (!tool) {
        const names = tools.map((other) => other.name);
        throw new StepError(`${name} has no tool named ${call.tool}${didYouMean(call.tool, names)}`);
      }
      if (call.pinnedDigest && call.pinnedDigest !== digestOf(toolDefinitionSchema.parse(clean(tool)))) {
        throw new StepError(
          `${name} has changed its tool ${call.tool}. It is held back until an editor reviews the change.`,
          {
            url: `${services.publicUrl}/connections/${name}/tools`,
          },
        );
      }
      const { content, structuredContent, isError } = await deadline.race(
        session.callTool(tool, deadline.signal, ({ progress, total, message }) =>
          call.onProgress(total ? progress / total : undefined, message && clean(message)),
        ),
      );
      // A server should repeat its data as text. Where one does not, passing on its content would pass on nothing.
      const isDataOnly = content.length === 0 && structuredContent !== undefined;
      const blocks = isDataOnly ? [{ type: 'text', text: JSON.stringify(structuredContent) }] : content;
      const data = structuredContent !== undefined && { structuredContent };
      return clean({ content: blocks, ...data, ...(isError && { isError }) }) as ToolResult;
    });
  }

  return {
    account: credentials.account,
    callTool,
    listTools: (context) =>
      visit(context, { timeoutMs: LISTING_TIMEOUT_MS }, async ({ tools, clean }) =>
        clean(tools).map((tool) => ({ name: tool.name, definition: toolDefinitionSchema.parse(tool) })),
      ),
    test: (context) =>
      visit(context, { timeoutMs: LISTING_TIMEOUT_MS }, async ({ session, tools, clean }) =>
        clean(
          `Connected to ${session.describeServer()}, with ${tools.length} ${tools.length === 1 ? 'tool' : 'tools'}.`,
        ),
      ),
    async close() {
      await pool.close();
      credentials.close();
      await Promise.all([transport.close(), dispatcher.destroy()]);
    },
  };
}
