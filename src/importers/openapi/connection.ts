import { variablesOf } from '../../connections/variables.ts';
import type { JsonObject } from '../../core/json.ts';
import type { ImportNote } from '../import-result.ts';
import { variableName } from '../naming.ts';
import type { Secrets } from '../secrets/secrets.ts';
import { shortened } from './api-document.ts';
import type { Security } from './security.ts';
import type { Server } from './servers.ts';

const MAX_DESCRIPTION_LENGTH = 200;

interface System {
  readonly name: string;
  readonly title: string;
  readonly server: Server;
  readonly security: Security;
  /** Those of the operations that have a server of their own. */
  readonly origins: ReadonlySet<string>;
}

/** The connection, and the values of its variables that the document gave. */
export function connectionOf(
  { name, title, server, security, origins }: System,
  secrets: Secrets,
  notes: ImportNote[],
): { definition: JsonObject; values: Record<string, string> } {
  const note = (message: string): void => void notes.push({ subject: name, message });
  const values: Record<string, string> = {};
  const definition: JsonObject = {
    kind: 'http',
    ...(title && { description: shortened(title, MAX_DESCRIPTION_LENGTH) }),
    baseUrl: server.url ?? { env: variableName(name, 'url') },
    ...security.fields,
    ...(origins.size > 0 && { origins: [...origins] }),
  };

  const url = URL.parse(server.url ?? '');
  if (!url) note(`The document gives its server only as ${server.written}. The base URL must be that address in full.`);
  else if (secrets.splitAddress(url.origin, url.pathname, !definition.auth).secretAddress) {
    if (definition.auth) note('Its address holds a secret, which takes the place of that. Add the other to "headers".');
    const env = variableName(name, 'secret address');
    values[env] = secrets.reveal(url.href);
    Object.assign(definition, { baseUrl: url.origin, auth: { type: 'url', value: { env } } });
  } else if (server.written.includes('{'))
    note(`The base URL is ${server.written} with the document's defaults. Check it.`);

  const variables = variablesOf(definition).map((variable) => variable.name);
  if (variables.length > 0) note(`Set ${variables.join(', ')}, or write the values into the connection.`);
  return { definition, values };
}
