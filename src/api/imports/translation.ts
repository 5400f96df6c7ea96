import { withoutDraftMark } from '../../catalog/item.ts';
import { isReadMethod } from '../../connections/http/syntax.ts';
import { connectionSchema } from '../../connections/kinds.ts';
import { variablesOf } from '../../connections/variables.ts';
import { type JsonObject, stringifyJson, toJson } from '../../core/json.ts';
import { requestsIn } from '../../importers/connector-names.ts';
import type { ImportNote } from '../../importers/import-result.ts';
import { describeTool } from '../../mcp/tool-definition.ts';
import { linkWorkflows } from '../../workflow/link.ts';
import { estimateTokens } from '../../workflow/schema/tokens.ts';
import { packParcel, type ParcelConnection, type ParcelWorkflow } from './parcel.ts';
import type { Imported } from './source.ts';

interface TranslatedWorkflow extends ParcelWorkflow {
  readonly title: string;
  readonly summary: string;
  readonly request: string | undefined;
  readonly tags: string[];
  readonly tokens: number;
  readonly writes: boolean;
  readonly isListed: boolean;
}

/** What a source comes to, before it is held against the catalog. */
export interface Translation {
  readonly connections: ParcelConnection[];
  readonly workflows: TranslatedWorkflow[];
  readonly notes: ImportNote[];
  readonly sameOrigin: string[];
  readonly packedParcel: string;
}

/** A form asks for the settings, so the importers' advice to set variables does not apply. */
const ADVICE_ON_VARIABLES = /^Set [A-Z\d_]+[,.:]/;

/** The form says that once for a tool, and not before each of its gaps. */
const GAP_PREAMBLE = /^This gap must be filled before publishing: /;

/** Compiles every workflow, so that its size is that of the very definition that a host would be given. */
export function translate(imported: Imported): Translation {
  const { file, notes, operations = [], secrets = {}, sameOrigin = [], isKeyNameOpen } = imported;
  const connections = Object.entries(file.connections).map(([name, definition]) => ({
    name,
    definition: toJson(definition) as JsonObject,
    isKeyNameOpen,
    secrets: Object.fromEntries(
      variablesOf(definition).flatMap(({ name: variable }) =>
        secrets[variable] ? [[variable, secrets[variable]]] : [],
      ),
    ),
  }));
  const checked = new Map(
    connections.map(({ name, definition }) => [name, connectionSchema.safeParse(definition).data]),
  );
  const sources = new Map(
    Object.entries(file.workflows).map(([name, source]) => [name, { version: 0, source: withoutDraftMark(source) }]),
  );
  const linked = linkWorkflows(sources, (name) => checked.get(name));
  const operationOf = new Map(operations.map((operation) => [operation.name, operation]));

  const workflows = [...sources].map(([name, { source }]): TranslatedWorkflow => {
    const { workflow, problems } = linked.get(name)!;
    const operation = operationOf.get(name);
    const requests = requestsIn(source);
    const isListed = source.kind !== 'internal';
    const listing = workflow ? describeTool(workflow, name) : [name, source.title, source.description, source.input];
    return {
      name,
      source: stringifyJson(source),
      connections: [...new Set(requests.map(({ connection }) => String(connection)))],
      needs: [...(workflow?.callees.keys() ?? [])],
      gaps: problems
        .filter(({ severity }) => severity === 'error')
        .map(({ message }) => message.replace(GAP_PREAMBLE, '')),
      title: String(source.title ?? name),
      summary: operation?.summary ?? String(source.description ?? ''),
      request: operation && `${operation.method} ${operation.path}`,
      tags: operation?.tags ?? [],
      tokens: isListed ? estimateTokens(listing) : 0,
      writes: workflow ? workflow.writes.length > 0 : requests.some(({ method = 'GET' }) => !isReadMethod(method)),
      isListed,
    };
  });
  return {
    connections,
    workflows,
    notes: notes.filter(({ message }) => !ADVICE_ON_VARIABLES.test(message)),
    sameOrigin,
    packedParcel: packParcel({ connections, workflows }),
  };
}
