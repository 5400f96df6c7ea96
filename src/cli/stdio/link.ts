import { Readable } from 'node:stream';
import { ToolspanError } from '../../core/errors.ts';
import { linesOf } from '../../core/lines.ts';
import { serverPath } from '../../workflow/server-format.ts';
import { type BridgeAddress, unreachable } from '../bridge-api.ts';

export interface Bridge {
  /** It is asked again whenever the last address refuses a connection. */
  locate(): Promise<BridgeAddress>;
  close(): Promise<void>;
}

interface LinkRequest {
  /** Without one, the request opens a 2025 session's stream. */
  readonly body?: string;
  readonly headers: Record<string, string>;
  readonly signal: AbortSignal;
}

interface LinkResponse {
  readonly session: string | null;
  /** The JSON text of each message, as it arrives. */
  readonly messages: AsyncIterable<string>;
}

/** Sends a request to one MCP server of a bridge. */
export type Link = (request: LinkRequest) => Promise<LinkResponse>;

/** Such a request never left, so sending it again cannot repeat a write. */
const wasRefused = ({ cause }: Error): boolean => (cause as NodeJS.ErrnoException | undefined)?.code === 'ECONNREFUSED';

async function* messagesOf(response: Response, origin: string): AsyncGenerator<string> {
  if (response.headers.get('content-type')?.startsWith('text/event-stream') && response.body) {
    // The door writes each message as one line of data.
    for await (const line of linesOf(Readable.fromWeb(response.body))) {
      if (line.startsWith('data: ')) yield line.slice('data: '.length);
    }
    return;
  }
  const text = await response.text();
  if (/^\[?\{"jsonrpc"/.test(text)) return yield text;
  if (response.status === 202) return;
  throw new ToolspanError('unavailable', `${origin} answered ${response.status}, and not as Toolspan would`);
}

export function createLink(bridge: Bridge, first: BridgeAddress, server: string): Link {
  let address = first;

  const send = ({ body, headers, signal }: LinkRequest): Promise<Response> =>
    fetch(address.origin + serverPath(encodeURIComponent(server)), {
      method: body === undefined ? 'GET' : 'POST',
      headers: {
        ...headers,
        accept: 'application/json, text/event-stream',
        'content-type': 'application/json',
        ...(address.key && { authorization: `Bearer ${address.key}` }),
      },
      body,
      signal,
      redirect: 'manual',
    });

  return async (request) => {
    const response = await send(request)
      .catch(async (error: Error) => {
        if (!wasRefused(error)) throw error;
        address = await bridge.locate();
        return send(request);
      })
      .catch((error: Error) => {
        throw error instanceof ToolspanError ? error : unreachable(address.origin, error);
      });
    return { session: response.headers.get('mcp-session-id'), messages: messagesOf(response, address.origin) };
  };
}
