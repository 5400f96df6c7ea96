import { planApply } from '../../catalog/apply.ts';
import type { Catalog } from '../../catalog/catalog.ts';
import { isSaved } from '../../catalog/item.ts';
import { checkRevision, refusal } from '../../catalog/proposal.ts';
import { connectionIn, type Snapshot } from '../../catalog/snapshot.ts';
import { needsAccount } from '../../connections/credentials/auth-format.ts';
import type { Caller } from '../../core/caller.ts';
import { ToolspanError } from '../../core/errors.ts';
import { parseJson, type ValueObject } from '../../core/json.ts';
import { hasErrors } from '../../core/problem.ts';
import type { FileItem } from '../../workflow/file.ts';
import { fillConnection } from './connection-fields.ts';
import { replacedBy } from './offer.ts';
import type { Parcel, ParcelWorkflow } from './parcel.ts';
import type { Added, Choice } from './schemas.ts';

/** A name such as `constructor` is a valid one, so what a request says is never looked up on a plain object. */
const entryOf = <Entry>(entries: Record<string, Entry>, name: string): Entry | undefined =>
  Object.hasOwn(entries, name) ? entries[name] : undefined;

export function offeredIn<Offered extends { name: string }>(items: readonly Offered[], name: string): Offered {
  const found = items.find((item) => item.name === name);
  if (!found) throw new ToolspanError('invalid', `Nothing named ${name} is on offer`);
  return found;
}

/** The chosen tools and what they call. A callee that someone has in another form stays as they have it. */
function workflowsOf(parcel: Parcel, { tools, replace }: Choice, snapshot: Snapshot): ParcelWorkflow[] {
  const differs = (workflow: ParcelWorkflow): boolean =>
    replacedBy(workflow, snapshot.items.workflow.get(workflow.name)) !== undefined;
  const chosen = tools.map((name) => offeredIn(parcel.workflows, name));
  for (const { name } of chosen.filter(differs)) checkRevision(snapshot, 'workflow', name, entryOf(replace, name) ?? 0);
  const needed = chosen.flatMap(({ needs }) => needs.map((name) => offeredIn(parcel.workflows, name)));
  return [...new Set([...chosen, ...needed.filter((workflow) => !differs(workflow))])];
}

function connectionsOf(parcel: Parcel, choice: Choice, used: ReadonlySet<string>, snapshot: Snapshot): FileItem[] {
  for (const name of Object.keys(choice.connections)) offeredIn(parcel.connections, name);
  return parcel.connections.flatMap((offered) => {
    const { name } = offered;
    const given = entryOf(choice.connections, name);
    const item = snapshot.items.connection.get(name);
    if (!given && (isSaved(item) || !used.has(name))) return [];
    checkRevision(snapshot, 'connection', name, given?.revision ?? 0);
    const { definition, problems } = fillConnection(offered, item?.source, given?.settings ?? {});
    if (hasErrors(problems)) throw refusal('invalid', 'Nothing was added', problems);
    return { kind: 'connection', name, source: definition };
  });
}

function itemsOf(parcel: Parcel, choice: Choice, snapshot: Snapshot): FileItem[] {
  const workflows = workflowsOf(parcel, choice, snapshot);
  const used = new Set(workflows.flatMap(({ connections }) => connections));
  return [
    ...connectionsOf(parcel, choice, used, snapshot),
    ...workflows.map(({ name, source, gaps }): FileItem => {
      const isDraft = !choice.publish || gaps.length > 0;
      return {
        kind: 'workflow',
        name,
        source: { ...(parseJson(source) as ValueObject), ...(isDraft && { draft: true }) },
      };
    }),
  ];
}

/** Applies the chosen part of a parcel as a file would be, all or nothing. */
export async function addChoice(catalog: Catalog, parcel: Parcel, choice: Choice, actor: Caller): Promise<Added> {
  let items: FileItem[] = [];
  const { after } = await catalog.edit(actor, async (snapshot) => {
    items = itemsOf(parcel, choice, snapshot);
    // Each replacement has just been checked against its revision, under the same lock, so it may be forced.
    const { edits, problems } = await planApply(
      snapshot,
      { items, problems: [], locate: (found) => [...found] },
      { options: { force: true }, actor, environment: catalog.environment },
    );
    if (hasErrors(problems)) {
      const errors = problems.filter(({ severity }) => severity === 'error');
      throw refusal('invalid', 'Nothing was added', errors);
    }
    return [...edits];
  });

  const workflows = items.filter(({ kind }) => kind === 'workflow');
  const published = workflows.flatMap(({ name, source }) => (source.draft ? [] : (after.workflows.get(name) ?? [])));
  const connections = items.filter(({ kind }) => kind === 'connection').map(({ name }) => name);
  return {
    connections,
    needAccount: connections.filter((name) => needsAccount(connectionIn(after, name)!)),
    published: published.map(({ name }) => name),
    drafts: workflows.filter(({ source }) => source.draft).map(({ name }) => name),
    servers: [...after.servers.values()]
      .filter((server) => published.some((workflow) => server.offers(workflow)))
      .map(({ name }) => name),
  };
}
