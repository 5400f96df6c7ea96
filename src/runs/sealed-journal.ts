import { randomUUID } from 'node:crypto';
import { parseJson, stringifyJson } from '../core/json.ts';
import type { StepRecord } from '../engine/journal.ts';
import type { Store } from '../store/store.ts';
import type { Plan } from './plan.ts';

/** Sealing and storing a row costs many times what a step that only computes does. From this many, they share one. */
const MIN_BATCH_RECORDS = 16;

/** Plans and records hold arguments and replies unmasked, since a run needs them whole in order to go on. */
export const sealed = ({ cipher }: Store, value: Plan | StepRecord | StepRecord[]): string =>
  cipher.seal(stringifyJson(value));

export const openPlan = ({ cipher }: Store, text: string): Plan => parseJson(cipher.open(text)) as unknown as Plan;

/** Nothing changes such a record again, not even an administrator. */
const isSettled = ({ status }: StepRecord): boolean => status === 'succeeded' || status === 'skipped';

/** The journal's rows for these records: one under each one's key, or one for a whole batch of settled ones. */
export function sealRecords(store: Store, records: readonly StepRecord[]): { keys: string[]; texts: string[] } {
  const batch = records.filter(isSettled);
  const isBatched = batch.length >= MIN_BATCH_RECORDS;
  const single = isBatched ? records.filter((record) => !isSettled(record)) : records;
  const keys = single.map((record) => record.key);
  const texts = single.map((record) => sealed(store, record));
  // No step's key starts with a slash.
  return isBatched ? { keys: [...keys, `/${randomUUID()}`], texts: [...texts, sealed(store, batch)] } : { keys, texts };
}

/** A record in a batch replaces the row that its step had while it was under way. */
export function openRecords({ cipher }: Store, texts: readonly string[]): StepRecord[] {
  const records = new Map<string, StepRecord>();
  for (const text of texts) {
    const row = parseJson(cipher.open(text)) as unknown as StepRecord | StepRecord[];
    if (Array.isArray(row)) for (const record of row) records.set(record.key, record);
    else if (!records.has(row.key)) records.set(row.key, row);
  }
  return [...records.values()].sort((a, b) => (a.order ?? 0) - (b.order ?? 0));
}
