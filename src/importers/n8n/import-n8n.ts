import type { JsonObject } from '../../core/json.ts';
import { BUILT_IN_TOOL_NAMES } from '../../workflow/presentation.ts';
import type { ImportNote, ImportResult } from '../import-result.ts';
import { createNames, toName } from '../naming.ts';
import { createSecrets, withSecretGaps } from '../secrets/secrets.ts';
import { createConnections } from './connections.ts';
import { compact, createDraft, inputSchemaOf, type Draft, type Import } from './draft.ts';
import { toTemplate, type Dynamic } from './dynamic.ts';
import { readGraphs, type Graph, type N8nNode } from './graph.ts';
import { translateTool } from './tool.ts';
import { translateTrigger } from './trigger.ts';

/** A fixed text among a node's parameters. */
function textOf({ parameters }: N8nNode, ...names: string[]): string | undefined {
  const text = names.map((name) => parameters[name]).find((value) => typeof value === 'string' && value.trim() !== '');
  return (text as string | undefined)?.replace(/^=/, '').trim() || undefined;
}

function workflowOf(draft: Draft, title: string, description: string, output: Dynamic): JsonObject {
  return compact({
    title,
    description,
    draft: draft.steps.some((step) => 'todo' in step) || undefined,
    input: inputSchemaOf(draft),
    steps: draft.steps,
    output: toTemplate(output),
  });
}

function whyLeftOut(graph: Graph, node: N8nNode): string {
  if (node.disabled) return 'it is turned off';
  if (node.kind === 'mcpClientTool') return 'add the server that it uses as an mcp connection';
  if (/^(?:agent|lm|memory|chat|outputParser|embeddings)/.test(node.kind))
    return 'the MCP client brings its own model and conversation';
  return graph.edgesFrom(node, 'main').length > 0 && /trigger$/i.test(node.kind)
    ? 'only tools, webhooks and sub-workflows become workflows'
    : 'no tool, webhook or sub-workflow leads to it';
}

/** Turns an export of n8n workflows into a Toolspan file. Throws a `ToolspanError` for anything else. */
export function importN8n(value: unknown): ImportResult {
  const notes = new Map<string, ImportNote>();
  const note = (subject: string, message: string): void =>
    void notes.set(`${subject}\n${message}`, { subject, message });
  const secrets = createSecrets();
  const connections = createConnections(note);
  const shared: Import = { graphs: readGraphs(value, secrets), connections, secrets, used: new Set(), note };
  const all = shared.graphs.flatMap((graph) =>
    [...graph.nodes.values()].filter(({ kind }) => kind !== 'stickyNote').map((node) => ({ graph, node })),
  );
  const active = all.filter(({ node }) => !node.disabled);
  const toolNames = createNames(BUILT_IN_TOOL_NAMES);
  const newName = (title: string): string => toolNames.claim(toName(title, 'tool'));
  const workflows: Record<string, JsonObject> = {};
  const toolsByTrigger = new Map<N8nNode, string[]>();

  for (const { graph, node } of active) {
    const offeredBy = graph.edgesFrom(node, 'ai_tool').map(({ to }) => to);
    if (offeredBy.length === 0 || node.kind === 'mcpClientTool') continue;
    const draft = createDraft(shared);
    const isNamedTool = node.kind === 'toolWorkflow' || node.kind === 'toolCode';
    const name = newName((isNamedTool && textOf(node, 'name')) || node.name);
    const description =
      textOf(node, 'toolDescription') ?? (node.kind.startsWith('tool') ? textOf(node, 'description') : undefined);
    workflows[name] = workflowOf(
      draft,
      node.name.trim(),
      description ?? (node.name.trim() || name),
      translateTool(draft, graph, node),
    );
    shared.used.add(node);
    for (const trigger of offeredBy.filter(({ kind }) => kind === 'mcpTrigger')) {
      toolsByTrigger.set(trigger, [...(toolsByTrigger.get(trigger) ?? []), name]);
      shared.used.add(trigger);
    }
  }
  // Webhooks come first, so that a sub-workflow which one of them calls is known to be used.
  for (const kind of ['webhook', 'executeWorkflowTrigger']) {
    for (const { graph, node } of active) {
      if (node.kind !== kind || shared.used.has(node)) continue;
      const draft = createDraft(shared);
      workflows[newName(graph.name)] = workflowOf(
        draft,
        graph.name,
        graph.name.trim() || node.name,
        translateTrigger(draft, graph, node),
      );
    }
  }
  for (const { graph, node } of all)
    if (!shared.used.has(node)) note(node.name, `Left out: ${whyLeftOut(graph, node)}.`);

  for (const [trigger, names] of toolsByTrigger.size > 1 ? toolsByTrigger : []) {
    note(trigger.name, `All tools share one server. To keep this one apart, define a server with ${names.join(', ')}.`);
  }
  const file = { toolspan: 1, connections: connections.definitions, workflows } as const;
  return { ...withSecretGaps(file, [...notes.values()]), secrets: connections.values };
}
