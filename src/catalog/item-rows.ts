import { recordAudit } from '../auth/audit.ts';
import type { Caller } from '../core/caller.ts';
import { type JsonObject, parseJson, stringifyJson, type ValueObject } from '../core/json.ts';
import type { Store } from '../store/store.ts';
import { ITEM_KINDS, type ItemKind } from '../workflow/file.ts';
import { mapPaced } from '../workflow/pace.ts';
import type { Item } from './item.ts';
import type { Proposal } from './proposal.ts';

export const parseSource = (text: string): ValueObject => parseJson(text) as ValueObject;

export async function readItemsAfter({ prisma, cipher }: Store, sequence: number): Promise<Item[]> {
  const rows = await prisma.catalogItem.findMany({ where: { sequence: { gt: sequence } } });
  return mapPaced(rows, ({ kind, source, liveSource, liveVersion, appliedDigest, ...row }) => ({
    ...row,
    kind: kind as ItemKind,
    source: source === null ? undefined : parseSource(kind === 'connection' ? cipher.open(source) : source),
    live:
      liveSource === null || liveVersion === null
        ? undefined
        : { version: liveVersion, source: parseSource(liveSource) },
    appliedDigest: appliedDigest ?? undefined,
  }));
}

const WRITE_TIMEOUT_MS = 120_000;

/** A statement is built on the thread that answers calls. */
const ROWS_AT_ONCE = 200;

async function inBatches<Row>(rows: readonly Row[], write: (batch: Row[]) => Promise<unknown>): Promise<void> {
  for (let start = 0; start < rows.length; start += ROWS_AT_ONCE) await write(rows.slice(start, start + ROWS_AT_ONCE));
}

/** An item as JSON with the names of its columns. */
function rowOf(item: Item, cipher: Store['cipher']): string {
  const { kind, name, sequence, revision, source, live, edited } = item;
  const text = source && stringifyJson(source);
  return JSON.stringify({
    kind,
    name,
    sequence,
    revision,
    edited,
    source: text && kind === 'connection' ? cipher.seal(text) : text,
    live_source: live && stringifyJson(live.source),
    live_version: live?.version,
    last_version: item.lastVersion,
    applied_digest: item.appliedDigest,
    updated_at: item.updatedAt,
    updated_by: item.updatedBy,
  });
}

/**
 * Writes a proposal in one transaction. On the embedded database every call waits for that, so the many rows go in by
 * SQL: `createMany` takes several times as long to build them as the database does to store them.
 */
export async function writeProposal({ prisma, cipher }: Store, proposal: Proposal, actor: Caller): Promise<void> {
  const { before, edits, items } = proposal;
  const rows = await mapPaced(items, (item) => rowOf(item, cipher));
  const withNewVersion = items
    .filter(({ name, live }) => live && live.version > (before.items.workflow.get(name)?.lastVersion ?? 0))
    .map(({ name }) => name);
  const entries = edits.flatMap(({ kind, name, action, details, publish }, index) => {
    const version = items[index]?.live?.version;
    const published: JsonObject = publish && version ? { version } : {};
    return action ? { actor, action: `${kind}.${action}`, subject: name, details: { ...details, ...published } } : [];
  });
  const replaced = ITEM_KINDS.map((kind) => ({
    kind,
    name: {
      in: items.filter((item) => item.kind === kind && before.items[kind].has(item.name)).map(({ name }) => name),
    },
  }));
  const closed = edits.filter(({ kind, source }) => kind === 'connection' && source === null).map(({ name }) => name);
  await prisma.$transaction(
    async (transaction) => {
      await transaction.catalogItem.deleteMany({ where: { OR: replaced } });
      await inBatches(
        rows,
        (batch) => transaction.$executeRaw`
          INSERT INTO catalog_items SELECT * FROM json_populate_recordset(NULL::catalog_items, ${`[${batch.join()}]`}::json)`,
      );
      if (withNewVersion.length > 0) {
        await transaction.$executeRaw`
          INSERT INTO workflow_versions (name, version, source, published_at, published_by)
          SELECT name, live_version, live_source, updated_at, updated_by FROM catalog_items
          WHERE kind = 'workflow' AND name = ANY(${withNewVersion}::text[])`;
      }
      // People's tokens must not pass to a later connection of the same name.
      if (closed.length > 0) await transaction.connectedAccount.deleteMany({ where: { connection: { in: closed } } });
      await inBatches(entries, (batch) => recordAudit(transaction, ...batch));
    },
    { maxWait: WRITE_TIMEOUT_MS, timeout: WRITE_TIMEOUT_MS },
  );
}
