import type { Logger } from 'pino';
import type { Caller } from '../core/caller.ts';
import type { Store } from '../store/store.ts';
import { ITEM_KINDS } from '../workflow/file.ts';
import type { Item } from './item.ts';
import { readItemsAfter, writeProposal } from './item-rows.ts';
import type { Proposal } from './proposal.ts';
import { checkRights } from './rights.ts';
import { advance, EMPTY_SNAPSHOT, type Snapshot } from './snapshot.ts';

const TOPIC = 'catalog';

/** A signal is the quick way to learn of a change; this is the sure one. */
const CATCH_UP_MS = 5000;

/** This process's copy of the catalog, and the one way to change it. */
export interface CatalogState {
  readonly current: Snapshot;
  /** With every change that any process has committed so far. */
  latest(): Promise<Snapshot>;
  /** Commits what `plan` proposes, while no other process can change anything. `plan` throws to refuse. */
  change<Plan extends Proposal>(actor: Caller, plan: (snapshot: Snapshot) => Promise<Plan>): Promise<Plan>;
  /** `handler` hears of changes to what is in effect, not of saved drafts. */
  onChange(handler: () => void): () => void;
  close(): Promise<void>;
}

export async function openState(store: Store, log: Logger): Promise<CatalogState> {
  const handlers = new Set<() => void>();
  let current = EMPTY_SNAPSHOT;
  // Compiling pauses for calls. Readers take turns, so that one change is not compiled once for each of them.
  let advancing = Promise.resolve();
  let catchingUp: Promise<unknown> | undefined;

  function adopt(next: Snapshot): void {
    if (next.sequence <= current.sequence) return;
    const before = current;
    current = next;
    if (next.checked === before.checked) return;
    logBroken(before, next, log);
    for (const handler of handlers) handler();
  }

  async function takeIn(items: readonly Item[]): Promise<void> {
    const unseen = items.filter(({ sequence }) => sequence > current.sequence);
    if (unseen.length > 0) adopt(await advance(current, unseen));
  }

  async function latest(): Promise<Snapshot> {
    const items = await readItemsAfter(store, current.sequence);
    if (items.length > 0) await (advancing = advancing.catch(() => {}).then(() => takeIn(items)));
    return current;
  }

  function catchUp(): void {
    catchingUp = latest().catch((error: unknown) => log.warn({ err: error }, 'Could not read the catalog'));
  }

  await latest();
  const timer = setInterval(catchUp, CATCH_UP_MS).unref();
  const subscriptions = [
    store.signals.subscribe(TOPIC, (sequence) => void (Number(sequence) > current.sequence && catchUp())),
    store.signals.onGap(catchUp),
  ];

  return {
    get current() {
      return current;
    },
    latest,
    change: (actor, plan) =>
      store.exclusive(TOPIC, async () => {
        const proposal = await plan(await latest());
        checkRights(proposal, actor);
        if (proposal.items.length === 0) return proposal;
        await writeProposal(store, proposal, actor);
        adopt(proposal.after);
        store.signals.publish(TOPIC, proposal.after.sequence);
        return proposal;
      }),
    onChange(handler) {
      handlers.add(handler);
      return () => handlers.delete(handler);
    },
    async close() {
      clearInterval(timer);
      for (const unsubscribe of subscriptions) unsubscribe();
      await catchingUp;
    },
  };
}

function logBroken(before: Snapshot, after: Snapshot, log: Logger): void {
  for (const kind of ITEM_KINDS) {
    for (const [name, { value, problems }] of after.checked[kind]) {
      const earlier = before.checked[kind].get(name);
      if (!value && (!earlier || earlier.value))
        log.error({ problems }, `The ${kind} ${name} is left out: it has errors`);
    }
  }
}
