import type { IncomingMessage } from 'node:http';
import type { Readable } from 'node:stream';
import { json } from 'node:stream/consumers';
import { messageOf, ToolspanError } from '../core/errors.ts';
import type { Problem } from '../core/problem.ts';
import type { Environment } from '../settings.ts';

const DEFAULT_URL = 'http://127.0.0.1:3000';

interface ApiRequest {
  readonly method?: 'GET' | 'POST';
  readonly query?: Record<string, string | number | boolean | undefined>;
  readonly body?: { readonly type: string; readonly bytes: Uint8Array | string };
}

/** Sends a request below `/api/v1/`, and gives the answer's body. Anything but a success is a `ToolspanError`, with the bridge's problems. */
export type BridgeApi = (path: string, request?: ApiRequest) => Promise<Readable>;

export interface BridgeAddress {
  readonly origin: string;
  readonly key: string | undefined;
}

export function readBridgeAddress(environment: Environment): BridgeAddress {
  const address = environment.TOOLSPAN_URL?.trim() || DEFAULT_URL;
  const key = environment.TOOLSPAN_KEY?.trim() || environment.TOOLSPAN_ADMIN_KEY?.trim();
  if (!/^https?:\/\//i.test(address) || !URL.canParse(address)) {
    throw new ToolspanError('invalid', `TOOLSPAN_URL must be an address such as ${DEFAULT_URL}`);
  }
  if (/[^ -~]/.test(key ?? '')) throw new ToolspanError('invalid', 'TOOLSPAN_KEY holds a character that no key has');
  return { origin: new URL(address).origin, key };
}

/** Restates a failure to connect. That of `fetch` holds the system's error as its cause. */
export function unreachable(origin: string, error: Error): ToolspanError {
  const failure = (error.cause ?? error) as NodeJS.ErrnoException;
  const message = `Cannot reach a bridge at ${origin} (${failure.code ?? messageOf(failure)}). Start it, or set TOOLSPAN_URL`;
  return new ToolspanError('unavailable', message, { cause: error });
}

/** It does not use `fetch`, whose loading takes longer than all the rest of a short command. */
export function connectToBridge(environment: Environment): BridgeApi {
  const { origin, key } = readBridgeAddress(environment);
  if (!key) throw new ToolspanError('unauthenticated', 'Set TOOLSPAN_KEY to a key of the bridge');

  return async (path, { method = 'GET', query = {}, body } = {}) => {
    const url = new URL(`/api/v1/${path}`, origin);
    for (const [name, value] of Object.entries(query)) if (value !== undefined) url.searchParams.set(name, `${value}`);
    const headers = { authorization: `Bearer ${key}`, ...(body && { 'content-type': body.type }) };
    const { request } = await (url.protocol === 'https:' ? import('node:https') : import('node:http'));
    const response = await new Promise<IncomingMessage>((resolve, reject) => {
      request(url, { method, headers }, resolve)
        .on('error', (error) => reject(unreachable(origin, error)))
        .end(body?.bytes);
    });
    if (Number(response.statusCode) < 300) return response;
    throw await refusalOf(response, origin);
  };
}

async function refusalOf(response: IncomingMessage, origin: string): Promise<ToolspanError> {
  if (!response.headers['content-type']?.startsWith('application/problem+json')) {
    response.destroy();
    return new ToolspanError('unavailable', `${origin} answered ${response.statusCode}, and not as Toolspan would`);
  }
  const { detail, problems } = (await json(response)) as { detail: string; problems?: Problem[] };
  return new ToolspanError('invalid', detail, { problems });
}
