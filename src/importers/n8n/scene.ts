import type { JsonObject } from '../../core/json.ts';
import type { Draft, Step } from './draft.ts';
import { braces } from './dynamic.ts';
import { Gap } from './gap.ts';
import type { Graph, N8nNode } from './graph.ts';
import type { Bindings, Source } from './javascript.ts';
import { createParameters, type Parameters } from './parameters.ts';
import { CURRENT, guardOf, itemsOf, pairedOf, type Stream } from './stream.ts';

/** One pass through a graph. */
export interface Flow {
  readonly draft: Draft;
  readonly graph: Graph;
  /** The graphs that called this one. */
  readonly callers: readonly Graph[];
  /** What each node so far has given. */
  readonly outputs: Map<string, { readonly id: string; readonly stream: Stream | undefined }>;
}

/** What one node is translated with. */
export interface Scene extends Flow {
  readonly node: N8nNode;
  readonly id: string;
  readonly input: Stream;
  /** Each of the node's inputs. Only Merge has several. */
  readonly inputs: readonly (Stream | undefined)[];
  /** The `json` of the item in hand. */
  readonly json: string;
  readonly parameters: Parameters;
  /** `current` is the item in hand, and `items` the whole input. */
  bind(current: string, items: string): Bindings;
  /** Adds a step that runs only when there is input, as the node does. */
  addStep(step: Step): void;
  /** Adds the step whose value is the node's one item. */
  addItem(step: Step, known?: JsonObject): Stream;
  /** Adds the step whose value is a list of items. `js` must hold for empty input too; `prelude` is code before it. */
  addList(js: string, options?: { id?: string; prelude?: string }): Stream;
}

/** Gives the node's outputs. One that no item can ever take is `undefined`. */
export type Translate = (scene: Scene) => readonly (Stream | undefined)[];

const NO_ITEMS: Source = { json: 'undefined', items: '[]' };

export function createScene(flow: Flow, node: N8nNode, inputs: readonly (Stream | undefined)[]): Scene {
  const { draft, graph, outputs } = flow;
  const id = draft.newId(node.name);
  const wired = inputs.find(Boolean);
  const input: Stream = wired ?? { isList: false, js: '({})' };

  function nodeNamed(name: string): N8nNode {
    const named = graph.nodes.get(name);
    if (!named) throw new Gap(`it reads the node "${name}", which is not in the export`);
    return named;
  }

  function bind(current: string, items: string): Bindings {
    return {
      variables: {
        $itemIndex: input.isList && current === CURRENT ? 'index' : '0',
        $runIndex: '0',
        $workflow: `(${JSON.stringify({ id: graph.id ?? graph.name, name: graph.name, active: true })})`,
        $execution: "({ id: run.id, mode: 'production' })",
      },
      source(name) {
        if (name === undefined) {
          if (!wired) throw new Gap('it reads the items of the agent or trigger, which a tool call does not have');
          return { json: input.isList ? `${current}.json` : input.js, items, known: input.known };
        }
        const output = outputs.get(nodeNamed(name).name);
        if (!output) throw new Gap(`it reads the node "${name}", which does not run before it`);
        const { stream } = output;
        if (!stream) return NO_ITEMS;
        if (!stream.isList)
          return { json: stream.js, items: itemsOf(stream), known: stream.guard ? undefined : stream.known };
        return {
          json: input.paired?.includes(output.id) ? `${current}.${output.id}` : `${stream.js}[0]?.json`,
          items: stream.js,
        };
      },
      parametersOf: (name) => nodeNamed(name).parameters,
      argument: draft.argument,
    };
  }

  function addStep(step: Step): void {
    const guard = guardOf(input);
    draft.add({ id, title: node.name, when: guard && braces(guard), ...step });
  }

  return {
    ...flow,
    node,
    id,
    input,
    inputs,
    json: input.isList ? `${CURRENT}.json` : input.js,
    parameters: createParameters(node.parameters, bind(CURRENT, itemsOf(input)), (reason) => draft.gap(node, reason)),
    bind,
    addStep,
    addItem(step, known) {
      addStep(step);
      const guard = guardOf(input) && `steps.${id} !== undefined`;
      return { isList: false, js: `steps.${id}`, guard, branches: input.branches, known };
    },
    addList(js, { id: stepId = id, prelude } = {}) {
      // Items carry a node's `json` along only if some expression may ask for it.
      const isPaired = graph.isMentioned(node);
      const remembered = isPaired ? `.map((item) => ({ ...item, ${id}: item.json }))` : '';
      draft.add({
        id: stepId,
        ...(prelude ? { code: `${prelude}return ${js}${remembered};` } : { set: braces(js + remembered) }),
      });
      return { isList: true, js: `steps.${stepId}`, paired: [...pairedOf(inputs), ...(isPaired ? [id] : [])] };
    },
  };
}

/** The parameters of a callback over the input's items. */
export const callbackOver = (js: string): string => (/\bindex\b/.test(js) ? `(${CURRENT}, index)` : `(${CURRENT})`);
