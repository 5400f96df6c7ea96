import { parseWebAddress } from '../../connections/http/syntax.ts';
import { ToolspanError } from '../../core/errors.ts';
import { isObject } from '../../core/json.ts';
import { toPointer } from '../../core/problem.ts';
import { literalText } from '../../expression/syntax.ts';
import { prefixed, requestsIn, withNames } from '../../importers/connector-names.ts';
import type { ImportResult } from '../../importers/import-result.ts';
import { createNames } from '../../importers/naming.ts';
import type { OperationSummary } from '../../importers/openapi/import-openapi.ts';
import { readDocument } from '../../workflow/document.ts';

export interface Source {
  readonly format: 'openapi' | 'curl' | 'n8n';
  readonly bytes: Uint8Array;
  readonly url: string | undefined;
  readonly connection?: string | undefined;
  readonly prefix?: string | undefined;
  readonly tool?: string | undefined;
  readonly description?: string | undefined;
  /** Every connection that exists, with its base URL if a command can go through it. */
  readonly addresses: ReadonlyMap<string, string | undefined>;
}

export interface Imported extends ImportResult {
  readonly operations?: OperationSummary[];
  /** The existing connections that a command's request could go through. */
  readonly sameOrigin?: string[];
  /** The source need not say which header or parameter carries a key. */
  readonly isKeyNameOpen?: boolean;
}

/** Only an error's message leaves the thread, so that names its first problem. */
function fromDocument(bytes: Uint8Array, convert: (document: unknown) => Imported): Imported {
  const { value, problems, locate } = readDocument(bytes);
  try {
    if (problems.length > 0) throw new ToolspanError('invalid', 'The document cannot be read', { problems });
    return convert(value);
  } catch (error) {
    if (!(error instanceof ToolspanError && error.problems.length > 0)) throw error;
    const { line, column, path, message } = locate(error.problems.slice(0, 1))[0]!;
    const place = line ? `line ${line}, column ${column}` : toPointer(path);
    throw new ToolspanError(error.code, `${error.message}${place && ` (${place})`}: ${message}`);
  }
}

/** A command goes through a connection that exists for its origin, unless another name is asked for. */
async function fromCommand({ bytes, connection, tool, description, addresses }: Source): Promise<Imported> {
  const { importCurl } = await import('../../importers/curl/import-curl.ts');
  const [ownName, { baseUrl, auth }] = Object.entries(importCurl(bytes).file.connections)[0]!;
  const origin = typeof baseUrl === 'string' ? parseWebAddress(baseUrl)?.origin : undefined;
  // Two webhooks on one origin are two systems.
  const isWebhook = isObject(auth) && auth.type === 'url';
  const sameOrigin = [...(isWebhook ? [] : addresses)]
    .filter(([, address]) => origin && address && parseWebAddress(address)?.origin === origin)
    .map(([name]) => name);
  const name = connection ?? sameOrigin[0] ?? createNames(addresses.keys()).claim(ownName);
  const imported = { ...importCurl(bytes, { name, tool, description }), sameOrigin };
  if (!addresses.has(name)) return imported;
  if (origin && !sameOrigin.includes(name))
    throw new ToolspanError('conflict', `The connection ${name} is not for ${origin}. Choose another name.`);

  const base = parseWebAddress(addresses.get(name) ?? '');
  const basePath = literalText(base?.pathname.replace(/\/$/, '') ?? '');
  for (const request of Object.values(imported.file.workflows).flatMap(requestsIn)) {
    const path = String(request.path);
    request.path = path.startsWith(`${basePath}/`) ? path.slice(basePath.length) : base?.origin + path;
  }
  return imported;
}

async function read(source: Source): Promise<Imported> {
  const { format, bytes, connection: name, url: sourceUrl } = source;
  if (format === 'curl') return fromCommand(source);
  if (format === 'n8n') {
    const { importN8n } = await import('../../importers/n8n/import-n8n.ts');
    return { ...fromDocument(bytes, importN8n), isKeyNameOpen: true };
  }
  const { importOpenApi } = await import('../../importers/openapi/import-openapi.ts');
  return fromDocument(bytes, (document) => importOpenApi(document, { name, sourceUrl }));
}

export async function importSource(source: Source): Promise<Imported> {
  const { format, prefix } = source;
  const imported = await read(source);
  if (!prefix) return imported;
  const rename = (name: string): string => prefixed(prefix, name);
  return {
    ...imported,
    // An export may have many connections, so the prefix is the one way to name them apart.
    file: withNames(imported.file, { workflow: rename, connection: format === 'n8n' ? rename : (name) => name }),
    operations: imported.operations?.map((operation) => ({ ...operation, name: rename(operation.name) })),
  };
}
