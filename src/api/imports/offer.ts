import { isDeepStrictEqual } from 'node:util';
import { isSaved, type Item } from '../../catalog/item.ts';
import { withoutSecrets } from '../../catalog/secrets.ts';
import type { Snapshot } from '../../catalog/snapshot.ts';
import { needsAccount } from '../../connections/credentials/auth-format.ts';
import { connectionSchema } from '../../connections/kinds.ts';
import { parseJson, stringifyJson, type ValueObject } from '../../core/json.ts';
import { describeTool } from '../../mcp/tool-definition.ts';
import { estimateTokens } from '../../workflow/schema/tokens.ts';
import { fieldsOf, fillConnection } from './connection-fields.ts';
import type { ParcelConnection, ParcelWorkflow } from './parcel.ts';
import type { Offer } from './schemas.ts';
import type { Translation } from './translation.ts';

/** A user name may be a key, so no other field's value is ever shown. */
const SHOWN_KEYS = new Set(['baseUrl', 'auth.name']);

/** The draft or the live version that adding `offered` would replace, if either says something else. */
export const replacedBy = (offered: ParcelWorkflow, item: Item | undefined): ValueObject | undefined =>
  [item?.source, item?.live?.source].find((source) => source && stringifyJson(source) !== offered.source);

function offerConnection(offered: ParcelConnection, item: Item | undefined): Offer['connections'][number] {
  const { name, definition } = offered;
  const stored = item?.source;
  const fields = fieldsOf(offered, stored).map(({ key, label, preset, isSecret, isOptional }) => ({
    key,
    label,
    isSecret,
    isOptional,
    filledFrom: preset?.from,
    value: SHOWN_KEYS.has(key) && typeof preset?.value === 'string' ? preset.value : undefined,
  }));
  const [description, address] = [definition.description, definition.baseUrl].map((text) =>
    typeof text === 'string' ? text : undefined,
  );
  const parsed = connectionSchema.safeParse(definition).data;
  const connection = { name, description, address, fields, needsAccount: parsed !== undefined && needsAccount(parsed) };
  if (!isSaved(item)) return connection;
  const before = withoutSecrets(item.source).definition;
  const after = withoutSecrets(fillConnection(offered, stored, {}).definition).definition;
  const difference = isDeepStrictEqual(before, after) ? undefined : { before, after };
  return { ...connection, existing: { revision: item.revision, updatedBy: item.updatedBy, difference } };
}

function offerTool(offered: Translation['workflows'][number], item: Item | undefined): Offer['tools'][number] {
  const { source, ...tool } = offered;
  if (!isSaved(item)) return { ...tool, status: 'new', isPublished: false };
  const before = replacedBy(offered, item);
  const difference = before && { before, after: parseJson(source) as ValueObject };
  return {
    ...tool,
    status: before ? (item.edited ? 'edited' : 'changed') : 'same',
    isPublished: item.live !== undefined,
    existing: { revision: item.revision, updatedBy: item.updatedBy, difference },
  };
}

/** Holds a translation against what the catalog has. `isWhole`: the source describes all of its system. */
export function offerOf(translation: Translation, snapshot: Snapshot, isWhole: boolean): Omit<Offer, 'parcel'> {
  const { connections, workflows, notes, sameOrigin } = translation;
  const offered = new Set(workflows.map(({ name }) => name));
  const others = [...(snapshot.servers.get('default')?.listed ?? [])].filter(
    ([, { name, kind }]) => kind === 'tool' && !offered.has(name),
  );
  const absent = [...(isWhole ? snapshot.workflows.values() : [])].filter(
    (workflow) => !offered.has(workflow.name) && connections.some(({ name }) => workflow.connections.has(name)),
  );
  return {
    connections: connections.map((offer) => offerConnection(offer, snapshot.items.connection.get(offer.name))),
    tools: workflows.map((offer) => offerTool(offer, snapshot.items.workflow.get(offer.name))),
    notes,
    sameOrigin,
    absent: absent.map(({ name }) => name),
    otherTools: {
      count: others.length,
      tokens: others.reduce((sum, [name, workflow]) => sum + estimateTokens(describeTool(workflow, name)), 0),
    },
  };
}
