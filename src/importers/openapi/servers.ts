import { parseWebAddress } from '../../connections/http/syntax.ts';
import type { Secrets } from '../secrets/secrets.ts';
import { type Fields, fieldsOf, listOf, wordsOf } from './api-document.ts';

/** With marks for the secrets in it. */
export interface Server {
  /** As the document writes it, with its variables. */
  readonly written: string;
  /** Absent when the document gives only a path, or a variable without a value. */
  readonly url: string | undefined;
}

function swaggerAddress({ host, basePath, schemes }: Fields): string {
  if (!wordsOf(host)) return wordsOf(basePath);
  const isPlainOnly = listOf(schemes).includes('http') && !listOf(schemes).includes('https');
  return `${isPlainOnly ? 'http' : 'https'}://${wordsOf(host).replace(/^https?:\/\/|\/$/g, '')}${wordsOf(basePath)}`;
}

/** The first server that applies to an operation. A relative one starts from the address of the document. */
export function serverOf(document: Fields, operation: Fields, secrets: Secrets, sourceUrl?: string): Server {
  const { url, variables } = fieldsOf(listOf(operation.servers)[0] ?? listOf(document.servers)[0]);
  const written = wordsOf(url) || swaggerAddress(document) || '/';
  const address = written.replace(/\{([^{}]*)\}/g, (variable, name: string) => {
    const { default: value } = fieldsOf(fieldsOf(variables)[name]);
    return value === undefined ? variable : secrets.mask(wordsOf(value), name);
  });
  const parsed = address.includes('{') ? undefined : parseWebAddress(address, sourceUrl);
  return secrets.mask({ written, url: parsed && (parsed.origin + parsed.pathname).replace(/\/$/, '') });
}

/** The server of the most operations, which becomes the connection's base URL. */
export function mainServer(servers: Server[]): Server | undefined {
  const uses = new Map<string, number>();
  for (const { written } of servers) uses.set(written, (uses.get(written) ?? 0) + 1);
  return servers.toSorted((a, b) => uses.get(b.written)! - uses.get(a.written)!)[0];
}
