import type { Json, JsonObject } from '../../core/json.ts';
import { createNames, toArgumentName, toName } from '../naming.ts';
import type { Secrets } from '../secrets/secrets.ts';
import { argumentExpression } from '../templates.ts';
import type { Connections } from './connections.ts';
import { Gap, choose } from './gap.ts';
import type { Graph, N8nNode } from './graph.ts';

/** What all workflows of one import share. */
export interface Import {
  readonly graphs: readonly Graph[];
  readonly connections: Connections;
  readonly secrets: Secrets;
  /** The nodes that some workflow was made from. The notes name the others. */
  readonly used: Set<N8nNode>;
  note(subject: string, message: string): void;
}

export type Step = { [key: string]: Json | undefined };

/** One Toolspan workflow while it is being written. */
export interface Draft extends Import {
  /** The schema of each argument. One with no `default` is required, unless it is in `optional`. */
  readonly properties: Map<string, JsonObject>;
  readonly optional: Set<string>;
  /** It takes other arguments too, as a webhook does. */
  isOpen: boolean;
  readonly steps: JsonObject[];
  newId(name: string): string;
  add(step: Step): void;
  gap(node: N8nNode, reason: string): void;
  /** Declares an argument from `$fromAI(key, description, type, default)`, and gives the JavaScript that reads it. */
  argument(values: readonly (Json | undefined)[]): string;
}

const TYPES: Record<string, JsonObject> = {
  '': {},
  string: { type: 'string' },
  number: { type: 'number' },
  boolean: { type: 'boolean' },
  object: { type: 'object' },
  array: { type: 'array', items: {} },
  json: { anyOf: [{ type: 'object' }, { type: 'array', items: {} }] },
};
const MAX_STEPS = 5000;

export const schemaOfType = (type: string): JsonObject =>
  choose(TYPES, type === 'any' ? '' : type.toLowerCase(), 'type');

export const compact = (fields: Step): JsonObject =>
  Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined)) as JsonObject;

export function createDraft(shared: Import): Draft {
  const properties = new Map<string, JsonObject>();
  const steps: JsonObject[] = [];
  const gaps = new Set<string>();
  // An item keeps an earlier node's data under that node's id, beside its own `json`.
  const ids = createNames(['json']);
  let idCount = 0;
  return {
    ...shared,
    properties,
    optional: new Set(),
    isOpen: false,
    steps,
    newId(name) {
      // Sub-workflows are written out where they are called, which could otherwise multiply without end.
      if (++idCount > MAX_STEPS) throw new Gap(`the workflow would have more than ${MAX_STEPS} steps`);
      return ids.claim(toName(name, 'step'));
    },
    add: (step) => void steps.push(compact(step)),
    gap(node, reason) {
      const todo = `${node.name}: ${reason}`;
      if (!gaps.has(todo)) steps.push({ todo });
      gaps.add(todo);
      shared.note(node.name, `Needs work: ${reason}.`);
    },
    argument([key, description, type, fallback]) {
      if (typeof key !== 'string' || key === '') throw new Gap('an argument has no name');
      const name = toArgumentName(key);
      const described = compact({ description: description ? String(description) : undefined, default: fallback });
      properties.set(name, { ...schemaOfType(String(type ?? 'string')), ...described, ...properties.get(name) });
      return argumentExpression(name);
    },
  };
}

export function inputSchemaOf({ properties, optional, isOpen }: Draft): JsonObject | undefined {
  if (properties.size === 0 && !isOpen) return undefined;
  const required = [...properties].flatMap(([name, schema]) => ('default' in schema || optional.has(name) ? [] : name));
  return compact({
    type: 'object',
    properties: Object.fromEntries(properties),
    required: required.length > 0 ? required : undefined,
    additionalProperties: isOpen || undefined,
  });
}
