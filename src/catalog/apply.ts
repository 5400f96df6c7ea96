import { createHash } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import type { Caller } from '../core/caller.ts';
import { stringifyJson, type ValueObject } from '../core/json.ts';
import { errorAt, hasErrors, type Problem, warningAt, within } from '../core/problem.ts';
import type { Environment } from '../settings.ts';
import { type FileItem, ITEM_KINDS, type ItemKind, sectionOf, type ToolspanFile } from '../workflow/file.ts';
import { createLinker } from '../workflow/link.ts';
import { mapPaced } from '../workflow/pace.ts';
import { unsetSecrets, unsetVariables } from './connection-gaps.ts';
import { exposures } from './exposure.ts';
import { isSameSource, isSaved, withoutDraftMark } from './item.ts';
import { type Edit, type Proposal, propose } from './proposal.ts';
import { withKeptSecrets, withoutSecrets } from './secrets.ts';
import { connectionIn, problemsOf, savedItems, type Snapshot } from './snapshot.ts';

export interface ApplyOptions {
  readonly dryRun?: boolean;
  readonly prune?: boolean;
  readonly force?: boolean;
  /**
   * For the file that is applied at every start: an edit made in the UI stays, with a warning, for as long as the file
   * says of that item what it said last time.
   */
  readonly keepEdits?: boolean;
}

export interface Change {
  readonly kind: ItemKind;
  readonly name: string;
  readonly action: 'created' | 'updated' | 'unchanged' | 'kept' | 'deleted';
  readonly version?: number | undefined;
}

export interface ApplyPlan extends Proposal {
  readonly changes: Change[];
  /** Everything found, with lines and columns. An error refuses the whole file. */
  readonly problems: Problem[];
  /** Whether the file would overwrite an edit that was made in the UI. */
  readonly hasConflicts: boolean;
}

interface ApplyContext {
  readonly options: ApplyOptions;
  readonly actor: Caller;
  readonly environment: Environment;
  /** The machine that checks a file has neither the variables nor the stored secrets of the bridge that will run it. */
  readonly offline?: boolean;
}

/** Works out what applying a file would do. On the empty catalog, this is the offline check. */
export async function planApply(snapshot: Snapshot, file: ToolspanFile, context: ApplyContext): Promise<ApplyPlan> {
  const { options, actor } = context;
  const items = file.items ?? [];
  const wanted = await mapPaced(items, (item) => editFor(snapshot, item, options));
  const unwanted = options.prune && file.items ? pruned(snapshot, items) : [];
  const { edits, changes, clashes } = reconcile(snapshot, [...wanted, ...unwanted], options);

  const proposal = await propose(snapshot, edits, actor);
  const { after } = proposal;
  const held = new Set<unknown>(items.flatMap(({ kind, name }) => (kind === 'workflow' ? name : [])));
  const problems = [
    ...file.problems,
    ...clashes,
    ...proposal.faults,
    ...[...items.flatMap(({ kind, name }) => problemsOf(after, kind, name)), ...after.clashes].filter(isWarning),
    // A file that holds the workflow says where it belongs, and would put it there on a new bridge too.
    ...exposures(proposal).map((problem) => (held.has(problem.path[1]) ? asWarning(problem) : problem)),
    ...(await draftGaps(after, items)),
    ...connectionGaps(proposal, items, context),
  ];
  return {
    ...proposal,
    changes: changes.map((change) => ({
      ...change,
      version: after.items[change.kind].get(change.name)?.live?.version,
    })),
    problems: file.locate(problems).sort((a, b) => (a.line ?? Infinity) - (b.line ?? Infinity)),
    hasConflicts: hasErrors(clashes),
  };
}

/** With nothing to compare a file with, it is taken to say what it said last time. */
const UNKNOWN_DIGEST = '';

/** Sets what a file wants against the edits that people have made since one was last applied. */
function reconcile(
  snapshot: Snapshot,
  wanted: readonly Edit[],
  options: ApplyOptions,
): { edits: Edit[]; changes: Change[]; clashes: Problem[] } {
  const edits: Edit[] = [];
  const changes: Change[] = [];
  const clashes: Problem[] = [];
  for (const edit of wanted) {
    const { kind, name, appliedDigest } = edit;
    const stored = snapshot.items[kind].get(name);
    // The next start must know what the file said now, even where that changes nothing.
    const noted =
      stored?.appliedDigest === appliedDigest ? [] : [{ kind, name, appliedDigest, staysEdited: stored?.edited }];
    const overwrites = edit.action && isSaved(stored) && stored.edited && !options.force;
    if (overwrites) {
      const at = [sectionOf(kind), name];
      const cause = `The ${kind} ${name} was edited by ${stored.updatedBy} since a file was last applied`;
      if (options.keepEdits && [appliedDigest, UNKNOWN_DIGEST].includes(stored.appliedDigest)) {
        clashes.push(warningAt(at, `${cause}, and is kept as it is. \`toolspan apply --force\` overwrites it`));
        changes.push({ kind, name, action: 'kept' });
        edits.push(...noted);
        continue;
      }
      clashes.push(errorAt(at, `${cause}. Export it to keep the edit, or apply with --force to overwrite it`));
    }
    changes.push({ kind, name, action: actionOf(edit, isSaved(stored)) });
    // An item that equals the file again is the file's from now on, unless a draft of it holds someone's work.
    const adopts = stored?.edited && (!stored.live || isSameSource(stored.source, stored.live.source));
    if (edit.action || adopts) edits.push(edit);
    else edits.push(...noted);
  }
  return { edits, changes, clashes };
}

const asWarning = ({ path, message }: Problem): Problem => warningAt(path, message);
const isWarning = ({ severity }: Problem): boolean => severity === 'warning';
const isDraft = ({ kind, source }: FileItem): boolean => kind === 'workflow' && source.draft === true;
const digestOf = (source: ValueObject): string => createHash('sha256').update(stringifyJson(source)).digest('base64');

function actionOf(edit: Edit, exists: boolean): Change['action'] {
  if (!edit.action) return 'unchanged';
  if (edit.action === 'delete') return 'deleted';
  return exists ? 'updated' : 'created';
}

function editFor(snapshot: Snapshot, item: FileItem, { force }: ApplyOptions): Edit {
  const { kind, name } = item;
  const stored = snapshot.items[kind].get(name);
  const shown = kind === 'connection' ? withoutSecrets(item.source).definition : item.source;
  const edit = { kind, name, appliedDigest: digestOf(shown), details: { from: 'file' } };
  if (kind !== 'workflow') {
    const source = kind === 'connection' ? withKeptSecrets(item.source, stored?.source) : item.source;
    return isDeepStrictEqual(source, stored?.source) ? edit : { ...edit, source, action: 'save' };
  }
  const source = withoutDraftMark(item.source);
  if (!isDraft(item) && !isSameSource(source, stored?.live?.source)) {
    return { ...edit, source, publish: source, action: 'publish' };
  }
  const replacesDraft = (isDraft(item) || force) && !isSameSource(source, stored?.source);
  return replacesDraft ? { ...edit, source, action: 'save' } : edit;
}

function pruned(snapshot: Snapshot, items: readonly FileItem[]): Edit[] {
  const named = new Set(items.map(({ kind, name }) => `${kind} ${name}`));
  return ITEM_KINDS.flatMap((kind) => savedItems(snapshot, kind))
    .filter(({ kind, name }) => !named.has(`${kind} ${name}`))
    .map(({ kind, name }) => ({
      kind,
      name,
      source: null,
      publish: null,
      action: 'delete',
      details: { from: 'file' },
    }));
}

/** What would stop the file's drafts from being published together. */
async function draftGaps(snapshot: Snapshot, items: readonly FileItem[]): Promise<Problem[]> {
  const drafts = new Map(items.filter(isDraft).map(({ name, source }) => [name, { version: 0, source }]));
  if (drafts.size === 0) return [];
  const published = savedItems(snapshot, 'workflow').flatMap(({ name, live }) => (live ? [[name, live] as const] : []));
  const link = createLinker(
    new Map([...published, ...drafts]),
    (name) => connectionIn(snapshot, name),
    (name) => (drafts.has(name) ? undefined : snapshot.workflows.get(name)),
  );
  const gaps = await mapPaced(drafts.keys(), (name) => within(['workflows', name], link(name).problems));
  return gaps.flat().map(asWarning);
}

/** An unset variable is an error only where the file would publish a tool that cannot work. */
function connectionGaps({ before, after }: Proposal, items: readonly FileItem[], context: ApplyContext): Problem[] {
  const needed = new Set(
    [...after.workflows.values()]
      .filter((workflow) => before.workflows.get(workflow.name) !== workflow)
      .flatMap(({ connections }) => [...connections]),
  );
  const gapsOf = (name: string): Problem[] => {
    const variables = unsetVariables(after, name, context.environment);
    if (context.offline) return variables;
    const stops = needed.has(name);
    return [...variables.map((gap) => (stops ? errorAt(gap.path, gap.message) : gap)), ...unsetSecrets(after, name)];
  };
  return items.flatMap(({ kind, name }) => (kind === 'connection' ? within(['connections', name], gapsOf(name)) : []));
}
