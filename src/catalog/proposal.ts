import type { Caller } from '../core/caller.ts';
import { ToolspanError } from '../core/errors.ts';
import type { JsonObject, ValueObject } from '../core/json.ts';
import { errorAt, type Problem, toPointer } from '../core/problem.ts';
import { type ItemKind, sectionOf } from '../workflow/file.ts';
import { mapPaced } from '../workflow/pace.ts';
import { isSameSource, isSaved, type Item } from './item.ts';
import { usersOf } from './references.ts';
import { advance, problemsOf, type Snapshot } from './snapshot.ts';

/** A change of one item. A field that is left out stays as it is, and `null` removes it. */
export interface Edit {
  readonly kind: ItemKind;
  readonly name: string;
  readonly source?: ValueObject | null;
  /** The source of a workflow's next version. */
  readonly publish?: ValueObject | null;
  /** The next version is numbered above this one. */
  readonly afterVersion?: number;
  /** Present when the edit comes from a file. */
  readonly appliedDigest?: string;
  /** The file's digest is noted, but the item still holds someone's edit. */
  readonly staysEdited?: boolean;
  /** What the audit log calls it. Absent when nothing that a person can see changes. */
  readonly action?: 'save' | 'publish' | 'unpublish' | 'rollback' | 'rename' | 'delete';
  readonly details?: JsonObject;
}

/** What the catalog would be after some edits, worked out in memory before anything is written. */
export interface Proposal {
  readonly before: Snapshot;
  readonly after: Snapshot;
  readonly edits: readonly Edit[];
  /** The outcome of each edit, in the same order. */
  readonly items: readonly Item[];
  /** The errors that the edits would bring about. What was broken already does not stand in their way. */
  readonly faults: readonly Problem[];
}

export async function propose(before: Snapshot, edits: readonly Edit[], actor: Caller): Promise<Proposal> {
  const items = await mapPaced(edits, (edit) => revise(before, edit, actor));
  const after = await advance(before, items);
  const inUse = deletionsInUse(after, edits);
  return { before, after, edits, items, faults: inUse.length > 0 ? inUse : newErrors(before, after, edits) };
}

function revise(snapshot: Snapshot, edit: Edit, actor: Caller): Item {
  const { kind, name, publish, appliedDigest } = edit;
  const earlier = snapshot.items[kind].get(name);
  const sequence = snapshot.sequence + 1;
  const source = edit.source === undefined ? earlier?.source : (edit.source ?? undefined);
  const lastVersion = Math.max(earlier?.lastVersion ?? 0, edit.afterVersion ?? 0) + (publish ? 1 : 0);
  const live = publish === undefined ? earlier?.live : publish && { version: lastVersion, source: publish };
  const unseen = edit.action ? undefined : earlier;
  return {
    kind,
    name,
    sequence,
    revision: earlier && isSameSource(earlier.source, source) ? earlier.revision : sequence,
    source,
    live: live ?? undefined,
    lastVersion,
    edited: edit.staysEdited ?? appliedDigest === undefined,
    appliedDigest: appliedDigest ?? earlier?.appliedDigest,
    updatedAt: unseen?.updatedAt ?? new Date(),
    updatedBy: unseen?.updatedBy ?? actor.name,
  };
}

function deletionsInUse(after: Snapshot, edits: readonly Edit[]): Problem[] {
  const removals = edits.filter(({ source, publish }) => source === null || publish === null);
  if (removals.length === 0) return [];
  const users = usersOf(after);
  return removals.flatMap(({ kind, name, source }) => {
    // A server may list a workflow that is not published, so unpublishing stays a quick way to switch a tool off.
    const found = users(kind, name).filter((user) => source === null || user.kind !== 'server');
    const list = found.map((user) => `the ${user.kind} ${user.name}`).join(', ');
    return found.length > 0 ? errorAt([sectionOf(kind), name], `The ${kind} ${name} is used by ${list}`) : [];
  });
}

function newErrors(before: Snapshot, after: Snapshot, edits: readonly Edit[]): Problem[] {
  if (before.checked === after.checked) return [];
  const rewritten = new Set(
    edits.filter(({ kind, publish }) => kind !== 'workflow' || publish).map(({ kind, name }) => `${kind} ${name}`),
  );
  const brokenOf = (kind: ItemKind): Problem[] =>
    [...after.checked[kind]].flatMap(([name, { value }]) => {
      const isNew = !value && (rewritten.has(`${kind} ${name}`) || before.checked[kind].get(name)?.value);
      return isNew ? problemsOf(after, kind, name) : [];
    });
  // Every step that uses a faulty connection would report it as missing, and bury the cause.
  const connections = brokenOf('connection');
  if (connections.length > 0) return connections;
  const keyOf = ({ path, message }: Problem): string => `${toPointer(path)} ${message}`;
  const known = new Set(before.clashes.map(keyOf));
  const clashes = after.clashes.filter((problem) => !known.has(keyOf(problem)));
  return [...brokenOf('workflow'), ...brokenOf('server'), ...clashes].filter(({ severity }) => severity === 'error');
}

/** A refusal that names its first cause, for clients that show only the message. */
export function refusal(code: 'invalid' | 'conflict', summary: string, problems: readonly Problem[]): ToolspanError {
  const [first, ...others] = problems.filter(({ severity }) => severity === 'error');
  const place = code === 'invalid' && first?.path.length ? `${toPointer(first.path)}: ` : '';
  const more = others.length > 0 ? ` (and ${others.length} more)` : '';
  return new ToolspanError(code, `${summary}: ${place}${first?.message}${more}`, { problems });
}

export function checkRevision(snapshot: Snapshot, kind: ItemKind, name: string, revision: number | undefined): void {
  const item = snapshot.items[kind].get(name);
  if (revision === undefined || revision === (isSaved(item) ? item.revision : 0)) return;
  const verb = isSaved(item) ? 'changed' : 'deleted';
  throw new ToolspanError(
    'conflict',
    revision === 0
      ? `There is already a ${kind} named ${name}`
      : `The ${kind} ${name} was ${verb} by ${item?.updatedBy ?? 'someone else'} since you read it`,
  );
}
