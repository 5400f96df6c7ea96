import { z } from 'zod';
import { ToolspanError } from '../../core/errors.ts';
import { isObject } from '../../core/json.ts';
import { parseWith } from '../../core/parse.ts';
import type { Secrets } from '../secrets/secrets.ts';

const MAX_NODES = 2000;

const nodeSchema = z.object({
  name: z.string(),
  type: z.string(),
  typeVersion: z.number().default(1),
  parameters: z.record(z.string(), z.unknown()).default({}),
  credentials: z.record(z.string(), z.unknown()).nullish(),
  disabled: z.boolean().optional(),
  executeOnce: z.boolean().optional(),
  alwaysOutputData: z.boolean().optional(),
  continueOnFail: z.boolean().optional(),
  onError: z.string().optional(),
  retryOnFail: z.boolean().optional(),
  maxTries: z.number().optional(),
});

const outputsSchema = z.array(
  z.array(z.object({ node: z.string(), index: z.int().min(0).max(99).default(0) })).nullable(),
);

const exportSchema = z.object({
  id: z.union([z.string(), z.number()]).nullish(),
  name: z.string().nullish(),
  nodes: z.array(nodeSchema),
  connections: z.record(z.string(), z.record(z.string(), outputsSchema)).default({}),
});

/** `kind` is the type without n8n's own package: `httpRequest`. A community node keeps its package. */
export type N8nNode = z.infer<typeof nodeSchema> & { readonly kind: string };

export interface Edge {
  /** `main` carries items; `ai_tool` leads from a tool to the trigger or agent that offers it. */
  readonly type: string;
  readonly from: N8nNode;
  readonly output: number;
  readonly to: N8nNode;
  readonly input: number;
}

/** One exported n8n workflow. */
export interface Graph {
  readonly id: string | undefined;
  readonly name: string;
  readonly nodes: ReadonlyMap<string, N8nNode>;
  edgesFrom(node: N8nNode, type: string): Edge[];
  /** Whether an expression or a script may ask for the node by its name. */
  isMentioned(node: N8nNode): boolean;
}

/** `$node.Name`, or the first text after `$(`, `$node` or `$items`. */
const MENTION = /\$node\??\.([\p{ID_Continue}$]+)|\$(?:\(|node|items)[^"'`$]*(["'`])(.*?)(?:(?<!\\)\2|$)/gmu;

const withoutEscapes = (name: string): string => name.replaceAll('\\', '');

function mentionsIn(value: unknown): string[] {
  if (typeof value === 'string')
    return Array.from(value.matchAll(MENTION), ([, bare, , quoted = '']) => withoutEscapes(bare ?? quoted));
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(mentionsIn) : [];
}

function toGraph(value: unknown, secrets: Secrets): Graph {
  // The template gallery wraps a workflow in a record about it.
  const unwrapped = isObject(value) && isObject(value.workflow) ? value.workflow : value;
  if (isObject(unwrapped) && Array.isArray(unwrapped.nodes) && unwrapped.nodes.length > MAX_NODES)
    throw new ToolspanError('too_large', `An n8n workflow may have at most ${MAX_NODES} nodes.`);
  const { value: source, problems } = parseWith(exportSchema, unwrapped);
  if (!source) throw new ToolspanError('invalid', 'This is not an export of an n8n workflow', { problems });

  const kindOf = (type: string): string => type.replace(/^(?:n8n-nodes-base|@n8n\/n8n-nodes-langchain)\./, '');
  const nodes = new Map(
    source.nodes.map((node) => [
      node.name,
      { ...node, kind: kindOf(node.type), parameters: secrets.mask(node.parameters) },
    ]),
  );
  const connections = new Map(Object.entries(source.connections));
  const mentions = new Set(source.nodes.flatMap(({ parameters }) => mentionsIn(parameters)));
  return {
    id: source.id?.toString(),
    name: source.name || 'n8n workflow',
    nodes,
    isMentioned: ({ name }) => mentions.has(withoutEscapes(name)),
    edgesFrom: (from, type) =>
      (connections.get(from.name)?.[type] ?? []).flatMap((targets, output) =>
        (targets ?? []).flatMap(({ node, index }) => {
          const to = nodes.get(node);
          return to ? [{ type, from, output, to, input: index }] : [];
        }),
      ),
  };
}

/** Reads one exported workflow, or the list that `n8n export:workflow --all` writes. No node keeps a secret. */
export const readGraphs = (value: unknown, secrets: Secrets): Graph[] =>
  (Array.isArray(value) && value.length > 0 ? value : [value]).map((workflow) => toGraph(workflow, secrets));

/** The nodes that `start` leads to, each after all that feed it, and the edges that would close a loop. */
export function orderFrom(graph: Graph, start: N8nNode): { order: N8nNode[]; loops: Edge[] } {
  const finished = new Set<N8nNode>();
  const open = new Set<N8nNode>();
  const loops: Edge[] = [];
  const visit = (node: N8nNode): void => {
    open.add(node);
    // Visiting backwards makes the reversed order run each branch to its end before the next, as n8n does.
    for (const edge of graph.edgesFrom(node, 'main').reverse()) {
      if (open.has(edge.to)) loops.push(edge);
      else if (!finished.has(edge.to)) visit(edge.to);
    }
    open.delete(node);
    finished.add(node);
  };
  visit(start);
  return { order: [...finished].reverse(), loops };
}
