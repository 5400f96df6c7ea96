import type { z } from 'zod';
import { type ConnectionDefinition, connectionSchema } from '../connections/connections.ts';
import { ToolspanError } from '../core/errors.ts';
import { parseWith } from '../core/parse.ts';
import { errorAt, type Problem, within } from '../core/problem.ts';
import { type ItemKind, sectionOf } from '../workflow/file.ts';
import { createLinker } from '../workflow/link.ts';
import { mapPaced } from '../workflow/pace.ts';
import { BUILT_IN_TOOL_NAMES } from '../workflow/presentation.ts';
import { type ServerDefinition, serverSchema } from '../workflow/server-format.ts';
import { buildServers, type Server } from '../workflow/server.ts';
import type { Workflow } from '../workflow/workflow.ts';
import { isSaved, type Item, type SavedItem } from './item.ts';

interface Checked<T> {
  readonly value?: T | undefined;
  readonly problems: readonly Problem[];
}

/** The whole catalog at one moment. It never changes: `advance` gives the next, sharing all that stayed the same. */
export interface Snapshot {
  readonly sequence: number;
  readonly items: Readonly<Record<ItemKind, ReadonlyMap<string, Item>>>;
  readonly checked: {
    readonly connection: ReadonlyMap<string, Checked<ConnectionDefinition>>;
    /** Live versions only. */
    readonly workflow: ReadonlyMap<string, Checked<Workflow>>;
    readonly server: ReadonlyMap<string, Checked<ServerDefinition>>;
  };
  /** The live versions that compile. */
  readonly workflows: ReadonlyMap<string, Workflow>;
  readonly aliases: ReadonlyMap<string, Workflow>;
  readonly servers: ReadonlyMap<string, Server>;
  /** What is wrong between items, such as a name taken twice. Paths start at the top of a file. */
  readonly clashes: readonly Problem[];
}

export const EMPTY_SNAPSHOT: Snapshot = {
  sequence: 0,
  items: { connection: new Map(), workflow: new Map(), server: new Map() },
  checked: { connection: new Map(), workflow: new Map(), server: new Map() },
  workflows: new Map(),
  aliases: new Map(),
  servers: buildServers(new Map(), { workflows: new Map(), exists: () => false, isPerUser: () => false }, new Map())
    .servers,
  clashes: [],
};

export const connectionIn = (snapshot: Snapshot, name: string): ConnectionDefinition | undefined =>
  snapshot.checked.connection.get(name)?.value;

export const savedItems = (snapshot: Snapshot, kind: ItemKind): SavedItem[] =>
  [...snapshot.items[kind].values()].filter(isSaved).sort((a, b) => (a.name < b.name ? -1 : 1));

export function savedItem(snapshot: Snapshot, kind: ItemKind, name: string): SavedItem {
  const item = snapshot.items[kind].get(name);
  if (!isSaved(item)) throw new ToolspanError('not_found', `There is no ${kind} named ${name}`);
  return item;
}

/** The problems of an item on its own, with paths from the top of a file. */
export const problemsOf = (snapshot: Snapshot, kind: ItemKind, name: string): Problem[] =>
  within([sectionOf(kind), name], snapshot.checked[kind].get(name)?.problems ?? []);

export async function advance(before: Snapshot, changed: readonly Item[]): Promise<Snapshot> {
  const items = {
    connection: new Map(before.items.connection),
    workflow: new Map(before.items.workflow),
    server: new Map(before.items.server),
  };
  const touched = { connection: new Set<string>(), workflow: new Set<string>(), server: new Set<string>() };
  let sequence = before.sequence;
  for (const item of changed) {
    const earlier = before.items[item.kind].get(item.name);
    if (isSaved(earlier) !== isSaved(item) || inEffect(earlier) !== inEffect(item)) touched[item.kind].add(item.name);
    items[item.kind].set(item.name, item);
    sequence = Math.max(sequence, item.sequence);
  }
  if (Object.values(touched).every((names) => names.size === 0)) return { ...before, sequence, items };

  const connection = recheck(before.checked.connection, touched.connection, items.connection, connectionSchema);
  const server = recheck(before.checked.server, touched.server, items.server, serverSchema);
  const workflow = await relink(before, touched, items.workflow, connection);
  const workflows = valuesOf(workflow);
  const names = claimNames(workflows);
  const offer = {
    workflows,
    exists: (name: string) => isSaved(items.workflow.get(name)),
    isPerUser(name: string) {
      const definition = connection.get(name)?.value;
      return definition !== undefined && 'credentials' in definition && definition.credentials === 'per-user';
    },
  };
  const { servers, problems } = buildServers(valuesOf(server), offer, before.servers);
  return {
    sequence,
    items,
    checked: { connection, workflow, server },
    workflows,
    aliases: names.aliases,
    servers,
    clashes: [...names.problems, ...problems],
  };
}

/** Saving a workflow's draft changes nothing that is in effect. */
const inEffect = (item: Item | undefined): number | undefined =>
  item?.kind === 'workflow' ? item.live?.version : item?.revision;

function valuesOf<T>(checked: ReadonlyMap<string, Checked<T>>): Map<string, T> {
  const values = new Map<string, T>();
  for (const [name, { value }] of checked) if (value) values.set(name, value);
  return values;
}

function recheck<T>(
  before: ReadonlyMap<string, Checked<T>>,
  touched: ReadonlySet<string>,
  items: ReadonlyMap<string, Item>,
  schema: z.ZodType<T>,
): ReadonlyMap<string, Checked<T>> {
  if (touched.size === 0) return before;
  const checked = new Map(before);
  for (const name of touched) {
    const source = items.get(name)?.source;
    if (source) checked.set(name, parseWith(schema, source));
    else checked.delete(name);
  }
  return checked;
}

/** Compiles the workflows that changed, and those that reach a changed workflow or connection at any depth. */
async function relink(
  before: Snapshot,
  touched: Record<ItemKind, ReadonlySet<string>>,
  items: ReadonlyMap<string, Item>,
  connections: Snapshot['checked']['connection'],
): Promise<Map<string, Checked<Workflow>>> {
  const sources = new Map<string, NonNullable<Item['live']>>();
  for (const { name, live } of items.values()) if (live) sources.set(name, live);
  const reuse = (name: string): Workflow | undefined => {
    const workflow = before.workflows.get(name);
    if (!workflow || touched.workflow.has(name)) return undefined;
    for (const callee of workflow.callees.keys()) if (touched.workflow.has(callee)) return undefined;
    for (const connection of workflow.connections) if (touched.connection.has(connection)) return undefined;
    return workflow;
  };
  const link = createLinker(sources, (used) => connections.get(used)?.value, reuse);
  const checked = await mapPaced(sources.keys(), (name): [string, Checked<Workflow>] => {
    const { workflow, problems } = link(name);
    const earlier = before.checked.workflow.get(name);
    return [name, workflow && earlier?.value === workflow ? earlier : { value: workflow, problems }];
  });
  return new Map(checked);
}

/** REST calls name no server, so a name or alias must mean one workflow across the whole catalog. */
function claimNames(workflows: ReadonlyMap<string, Workflow>): { aliases: Map<string, Workflow>; problems: Problem[] } {
  const aliases = new Map<string, Workflow>();
  const problems = BUILT_IN_TOOL_NAMES.filter((name) => workflows.has(name)).map((name) =>
    errorAt(['workflows', name], `The name ${name} is taken by a built-in tool`),
  );
  for (const workflow of workflows.values()) {
    workflow.definition.aliases?.forEach((alias, index) => {
      const holder = BUILT_IN_TOOL_NAMES.includes(alias)
        ? 'a built-in tool'
        : (workflows.get(alias) ?? aliases.get(alias))?.name;
      const at = ['workflows', workflow.name, 'aliases', index];
      if (holder) problems.push(errorAt(at, `The alias ${alias} of ${workflow.name} is taken by ${holder}`));
      else aliases.set(alias, workflow);
    });
  }
  return { aliases, problems };
}
