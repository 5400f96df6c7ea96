import { ToolspanError } from '../../core/errors.ts';
import type { JsonObject } from '../../core/json.ts';
import { didYouMean } from '../../core/spelling.ts';
import { estimateTokens } from '../../workflow/schema/tokens.ts';
import type { ImportNote, ImportResult } from '../import-result.ts';
import { toName } from '../naming.ts';
import { createSecrets, withSecretGaps } from '../secrets/secrets.ts';
import { fieldsOf, requireOpenApi, shortened, Unsupported, wordsOf } from './api-document.ts';
import { connectionOf } from './connection.ts';
import { countOperations, labelOf, listOperations, type Operation } from './operation.ts';
import { chooseSecurity } from './security.ts';
import { mainServer, type Server, serverOf } from './servers.ts';
import { toWorkflow } from './workflow.ts';

const MAX_OPERATIONS = 20_000;
const MAX_SUMMARY_LENGTH = 200;

export interface OpenApiOptions {
  /** The connection's name. Default: from the document's title. */
  readonly name?: string | undefined;
  /** Where the document came from, for a server that it gives only as a path. */
  readonly sourceUrl?: string;
  /** The operations to import, each by workflow name, operationId, tag or `GET /path`. Default: all. */
  readonly filter?: readonly string[];
}

export interface OperationSummary {
  /** The workflow's name. */
  readonly name: string;
  readonly method: string;
  readonly path: string;
  readonly summary: string;
  readonly tags: string[];
  /** Roughly what listing the tool takes of a model's context. */
  readonly tokens: number;
}

/** "The GitHub v3 REST API" gives `github`. */
function systemName(title: string): string {
  const words = title
    .toLowerCase()
    .replace(/['’]s\b.*/s, '')
    .split(/\s+/);
  const telling = words.filter((word) => !/^(the|openapi|swagger|rest|web|http|apis?|v?\d[\d.]*|\W+)$/.test(word));
  return toName(telling.slice(0, 2).join(' '), 'api');
}

function refuseTooMany(count: number): void {
  if (count <= MAX_OPERATIONS) return;
  const advice = 'Choose some by tag, with toolspan import openapi --filter.';
  throw new ToolspanError('too_large', `At most ${MAX_OPERATIONS} operations can be imported at once. ${advice}`);
}

function choose(operations: Operation[], filter: readonly string[] | undefined): Operation[] {
  if (operations.length === 0) throw new ToolspanError('invalid', 'The document has no operations under "paths".');
  const handlesOf = (operation: Operation): string[] => [
    operation.name,
    wordsOf(operation.fields.operationId),
    labelOf(operation),
    ...operation.tags,
  ];
  const known = new Set(operations.flatMap(handlesOf));
  const unknown = filter?.find((handle) => !known.has(handle));
  if (unknown !== undefined)
    throw new ToolspanError('invalid', `No operation or tag is named "${unknown}"${didYouMean(unknown, known)}`);
  const wanted = filter && new Set(filter);
  const chosen = operations.filter((operation) => !wanted || handlesOf(operation).some((handle) => wanted.has(handle)));
  refuseTooMany(chosen.length);
  return chosen;
}

/** Turns an OpenAPI 2.0, 3.0 or 3.1 document into one connection, and a draft workflow for each operation. */
export function importOpenApi(
  value: unknown,
  options: OpenApiOptions = {},
): ImportResult & { operations: OperationSummary[] } {
  const document = requireOpenApi(value);
  // Naming them all comes before choosing, and takes far longer than counting.
  if (!options.filter) refuseTooMany(countOperations(document));
  const notes: ImportNote[] = [];
  const secrets = createSecrets();
  const all = listOperations(document, secrets, notes);
  const chosen = choose(all, options.filter);
  const title = wordsOf(fieldsOf(document.info).title);
  const connection = options.name ?? systemName(title);

  const serverFor = (operation: Operation): Server => serverOf(document, operation.fields, secrets, options.sourceUrl);
  const base = mainServer(all.map(serverFor))!;
  const security = chooseSecurity(document, chosen, { connection, baseUrl: base.url, notes });
  const origins = new Set<string>();
  const workflows: Record<string, JsonObject> = {};
  const operations: OperationSummary[] = [];

  for (const operation of chosen) {
    const { name, method, path, tags } = operation;
    const note = (message: string): void => void notes.push({ subject: labelOf(operation), message });
    try {
      const own = serverFor(operation);
      const server = own.url === base.url && (own.url || own.written === base.written) ? '' : own.url;
      if (server === undefined) throw new Unsupported(`its own server, ${own.written}, is not a whole address`);
      const workflow = toWorkflow(
        document,
        operation,
        { connection, server, isCredential: security.isCredential },
        note,
      );
      if (server) {
        origins.add(new URL(server).origin);
        note(`It goes to ${server}, with the connection's credentials.`);
      }
      workflows[name] = workflow;
      const summary = shortened(wordsOf(operation.fields.summary) || wordsOf(workflow.description), MAX_SUMMARY_LENGTH);
      const tokens = estimateTokens([name, workflow.title, workflow.description, workflow.input]);
      operations.push({ name, method, path, summary, tags, tokens });
    } catch (error) {
      if (!(error instanceof Unsupported)) throw error;
      note(`Left out: ${error.message}.`);
    }
  }

  const { definition, values } = connectionOf(
    { name: connection, title, server: base, security, origins },
    secrets,
    notes,
  );
  const webhooks = Object.keys(fieldsOf(document.webhooks ?? document['x-webhooks']));
  if (webhooks.length > 0) {
    notes.push({
      subject: 'webhooks',
      message: `All ${webhooks.length} are left out: a tool makes requests, and receives none.`,
    });
  }
  return {
    ...withSecretGaps({ toolspan: 1, connections: { [connection]: definition }, workflows }, notes),
    operations,
    secrets: values,
  };
}
