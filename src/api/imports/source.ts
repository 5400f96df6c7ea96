import { parseWebAddress } from '../../connections/http/syntax.ts';
import { ToolspanError } from '../../core/errors.ts';
import { isObject } from '../../core/json.ts';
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
  readonly connection: string | undefined;
  readonly prefix: string | undefined;
  /** Every connection that exists, with its base URL if a command can go through it. */
  readonly addresses: ReadonlyMap<string, string | undefined>;
}

export interface Imported extends ImportResult {
  readonly operations?: OperationSummary[];
  /** The existing connections that a command's request could go through. */
  readonly sameOrigin?: string[];
}

function documentOf(bytes: Uint8Array): unknown {
  const { value, problems } = readDocument(bytes);
  const [problem] = problems;
  if (!problem) return value;
  const place = problem.line ? ` at line ${problem.line}, column ${problem.column}` : '';
  throw new ToolspanError('invalid', `The document cannot be read${place}: ${problem.message}`);
}

/** A command goes through a connection that exists for its origin, unless another name is asked for. */
async function fromCommand({ bytes, connection, addresses }: Source): Promise<Imported> {
  const { importCurl } = await import('../../importers/curl/import-curl.ts');
  const command = new TextDecoder().decode(bytes);
  const [ownName, { baseUrl, auth }] = Object.entries(importCurl(command).file.connections)[0]!;
  const origin = typeof baseUrl === 'string' ? parseWebAddress(baseUrl)?.origin : undefined;
  // Two webhooks on one origin are two systems.
  const isWebhook = isObject(auth) && auth.type === 'url';
  const sameOrigin = [...(isWebhook ? [] : addresses)]
    .filter(([, address]) => origin && address && parseWebAddress(address)?.origin === origin)
    .map(([name]) => name);
  const name = connection ?? sameOrigin[0] ?? createNames(addresses.keys()).claim(ownName);
  const imported = { ...importCurl(command, { name }), sameOrigin };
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

async function fromDocument(source: Source): Promise<Imported> {
  if (source.format === 'curl') return fromCommand(source);
  const document = documentOf(source.bytes);
  if (source.format === 'n8n') return (await import('../../importers/n8n/import-n8n.ts')).importN8n(document);
  const { importOpenApi } = await import('../../importers/openapi/import-openapi.ts');
  return importOpenApi(document, { name: source.connection, sourceUrl: source.url });
}

export async function importSource(source: Source): Promise<Imported> {
  const { format, prefix } = source;
  const imported = await fromDocument(source);
  if (!prefix) return imported;
  const rename = (name: string): string => prefixed(prefix, name);
  return {
    ...imported,
    // An export may have many connections, so the prefix is the one way to name them apart.
    file: withNames(imported.file, { workflow: rename, connection: format === 'n8n' ? rename : (name) => name }),
    operations: imported.operations?.map((operation) => ({ ...operation, name: rename(operation.name) })),
  };
}
