import { ApiError } from '../../api/client.ts';
import { isEqual, type Fields } from '../../data/path.ts';
import { record, redo, startHistory, undo, type History } from '../document/history.ts';
import { merge, type Conflict, type Settle } from '../document/merge.ts';
import { tabStorage } from './tab-storage.ts';

const SAVE_AFTER_MS = 600;
const RETRY_AFTER_MS = 5000;

export interface Saved {
  readonly source: Fields;
  readonly revision: number;
  readonly updatedBy: string;
}

export interface Clash {
  readonly theirs: Saved;
  readonly conflicts: readonly Conflict[];
}

export interface DraftState {
  readonly history: History;
  readonly isSaved: boolean;
  /** Why the last try at saving failed. */
  readonly error?: Error | undefined;
  readonly clash?: Clash | undefined;
}

export interface Draft {
  /** Starts saving. The function that it gives saves once more, and then stops trying. */
  open(): () => void;
  state(): DraftState;
  subscribe(listener: () => void): () => void;
  edit(change: (source: Fields) => Fields): void;
  undo(): void;
  redo(): void;
  /** Saves now, and gives the revision that holds all edits so far. */
  flush(): Promise<number>;
  /** Takes in a newer saved draft, and keeps the edits made here. */
  receive(theirs: Saved): void;
  settleClash(settle: Settle): void;
}

interface Dependencies {
  /** Where in the tab's storage the unsaved edits are kept. */
  readonly storageKey: string;
  readonly opened: Saved;
  load(): Promise<Saved>;
  save(source: Fields, revision: number): Promise<Saved>;
  onMerged(by: string): void;
}

/** A draft that saves itself. Edits that the bridge does not have yet outlive a reload of the tab. */
export function createDraft({ storageKey, opened, load, save, onMerged }: Dependencies): Draft {
  const storage = tabStorage<{ base: Saved; source: Fields }>(storageKey);
  const left = storage.read();
  const listeners = new Set<() => void>();
  let base = left?.base ?? opened;
  let state: DraftState = { history: startHistory(left?.source ?? opened.source), isSaved: !left };
  let timer: ReturnType<typeof setTimeout> | undefined;
  let isOpen = false;
  let saving: Promise<number> | undefined;

  function update(change: Partial<DraftState>): void {
    const source = (change.history ?? state.history).present;
    state = { ...state, ...change, isSaved: isEqual(source, base.source) };
    for (const listener of listeners) listener();
    clearTimeout(timer);
    storage.keep(state.isSaved ? undefined : { base, source });
    if (state.isSaved) return;
    if (isOpen && !state.clash) timer = setTimeout(saveQuietly, change.error ? RETRY_AFTER_MS : SAVE_AFTER_MS);
  }

  function rebase(theirs: Saved, settle?: Settle): void {
    const conflicts: Conflict[] = [];
    const mine = state.history.present;
    const merged = merge(
      base.source,
      mine,
      theirs.source,
      settle ?? ((conflict) => conflicts.push(conflict)),
    ) as Fields;
    if (conflicts.length > 0) return update({ clash: { theirs, conflicts } });
    const isChanged = !isEqual(merged, mine);
    if (isChanged && !settle && !state.isSaved) onMerged(theirs.updatedBy);
    base = theirs;
    // Undoing past this point would silently take back what the other person did.
    update({ history: isChanged ? startHistory(merged) : state.history, clash: undefined });
  }

  async function saveAll(): Promise<number> {
    while (!state.isSaved) {
      if (state.clash) throw new Error('Someone else changed this draft. Choose what to keep first.');
      const source = state.history.present;
      try {
        base = { ...(await save(source, base.revision)), source };
        update({ error: undefined });
      } catch (error) {
        const theirs = error instanceof ApiError && error.status === 409 ? await load() : undefined;
        if (!theirs || theirs.revision === base.revision) throw error;
        rebase(theirs);
      }
    }
    return base.revision;
  }

  function flush(): Promise<number> {
    saving ??= saveAll()
      .catch((error: Error) => {
        if (!state.clash) update({ error });
        throw error;
      })
      .finally(() => (saving = undefined));
    return saving;
  }

  /** A failure is in the state, where the page shows it. */
  const saveQuietly = (): void => void flush().catch(() => {});

  return {
    open() {
      isOpen = true;
      update({});
      return () => {
        isOpen = false;
        saveQuietly();
      };
    },
    state: () => state,
    subscribe(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
    edit: (change) => update({ history: record(state.history, change(state.history.present), Date.now()) }),
    undo: () => update({ history: undo(state.history) }),
    redo: () => update({ history: redo(state.history) }),
    flush,
    receive(theirs) {
      if (!saving && theirs.revision > base.revision) rebase(theirs);
    },
    settleClash(settle) {
      if (state.clash) rebase(state.clash.theirs, settle);
    },
  };
}
