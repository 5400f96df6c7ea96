import { StepError } from '../core/errors.ts';
import { emptyExtent, excessOf, measureWritten } from '../core/extent.ts';
import type { Value } from '../core/json.ts';
import type { Journal, StepRecord } from '../engine/journal.ts';

/** Changes that no request forces out still reach the run's page this soon. */
const SAVE_AFTER_MS = 200;
/** Saving takes several times the room of what is saved, so a loop gets no further ahead than this. */
const MAX_BACKLOG_LENGTH = 16 * 2 ** 20;

/** Never rejects: a failure to save stops the run instead. */
export type SaveRecords = (records: StepRecord[]) => Promise<void>;

/** A run's records, in memory. Once `keepWith` has been called, they are saved as well. */
export class RunJournal implements Journal {
  readonly #records = new Map<string, StepRecord>();
  #unsaved: Set<StepRecord> | undefined;
  /** Records may share their data here, but each is saved with a copy. */
  #unsavedExtent = emptyExtent();
  #save: SaveRecords | undefined;
  #saving: Promise<void> | undefined;
  #timer: NodeJS.Timeout | undefined;

  constructor(saved: Iterable<StepRecord> = []) {
    for (const record of saved) this.#records.set(record.key, record);
  }

  get records(): StepRecord[] {
    return [...this.#records.values()];
  }

  keepWith(save: SaveRecords, unsaved: readonly StepRecord[] = []): void {
    this.#save = save;
    this.#unsaved = new Set();
    for (const record of unsaved) this.note(record);
  }

  find(key: string): StepRecord | undefined {
    return this.#records.get(key);
  }

  admit(value: Value | undefined): void {
    if (value === undefined) return;
    const extent = measureWritten(value, { ...this.#unsavedExtent });
    const excess = excessOf(extent);
    if (excess) throw new StepError(`With that of the steps before, ${excess}`);
    this.#unsavedExtent = extent;
  }

  note(record: StepRecord): void {
    record.order ??= this.#records.size;
    this.#records.set(record.key, record);
    if (!this.#unsaved) return;
    this.#unsaved.add(record);
    this.#timer ??= setTimeout(() => void this.commit(), SAVE_AFTER_MS);
  }

  /** Saves run one after another, so that items of a loop that commit at the same time share one. */
  commit(): Promise<void> | undefined {
    if (!this.#unsaved) return undefined;
    const saveUnsaved = (): Promise<void> | undefined => {
      const records = this.#takeUnsaved();
      return records.length > 0 ? this.#save?.(records) : undefined;
    };
    return (this.#saving = this.#saving?.then(saveUnsaved) ?? Promise.resolve(saveUnsaved()));
  }

  catchUp(): Promise<void> | undefined {
    return this.#unsavedExtent.length > MAX_BACKLOG_LENGTH ? this.commit() : undefined;
  }

  /** Saves nothing more. */
  async close(): Promise<void> {
    this.#takeUnsaved();
    this.#unsaved = undefined;
    await this.#saving;
  }

  #takeUnsaved(): StepRecord[] {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    const records = [...(this.#unsaved ?? [])];
    this.#unsaved?.clear();
    this.#unsavedExtent = emptyExtent();
    return records;
  }
}
