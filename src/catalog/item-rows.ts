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

/** Prisma builds a statement on the thread that answers calls, and takes a while for each row. */
const ROWS_AT_ONCE = 50;

async function inBatches<Row>(rows: readonly Row[], write: (batch: Row[]) => Promise<unknown>): Promise<void> {
  for (let start = 0; start < rows.length; start += ROWS_AT_ONCE) await write(rows.slice(start, start + ROWS_AT_ONCE));
}

/** Writes a proposal in one transaction. */
export async function writeProposal({ prisma, cipher }: Store, proposal: Proposal, actor: Caller): Promise<void> {
  const { before, edits, items } = proposal;
  const rows = await mapPaced(items, ({ source, live, appliedDigest, ...item }) => {
    const text = source && stringifyJson(source);
    return {
      ...item,
      source: text && item.kind === 'connection' ? cipher.seal(text) : (text ?? null),
      liveSource: live ? stringifyJson(live.source) : null,
      liveVersion: live?.version ?? null,
      appliedDigest: appliedDigest ?? null,
    };
  });
  const versions = rows.flatMap(({ name, liveVersion: version, liveSource: source, updatedAt, updatedBy }) =>
    version !== null && source !== null && version > (before.items.workflow.get(name)?.lastVersion ?? 0)
      ? { name, version, source, publishedAt: updatedAt, publishedBy: updatedBy }
      : [],
  );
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
      await inBatches(rows, (data) => transaction.catalogItem.createMany({ data }));
      await inBatches(versions, (data) => transaction.workflowVersion.createMany({ data }));
      // People's tokens must not pass to a later connection of the same name.
      if (closed.length > 0) await transaction.connectedAccount.deleteMany({ where: { connection: { in: closed } } });
      await inBatches(entries, (batch) => recordAudit(transaction, ...batch));
    },
    { maxWait: WRITE_TIMEOUT_MS, timeout: WRITE_TIMEOUT_MS },
  );
}
