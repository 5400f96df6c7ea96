import '@xyflow/react/dist/base.css';
import { ActionIcon } from '@mantine/core';
import { useElementSize } from '@mantine/hooks';
import { IconFocusCentered, IconMinus, IconPlus } from '@tabler/icons-react';
import { Background, Panel, ReactFlow, ReactFlowProvider, useReactFlow, ViewportPortal } from '@xyflow/react';
import type { Node } from '@xyflow/react';
import { useEffect, useMemo, useRef, type FocusEvent, type ReactNode } from 'react';
import type { Path, Problem } from '../../../src/core/problem.ts';
import { isEqual, type Fields } from '../data/path.ts';
import { ActionsContext, NODE_TYPES, type CanvasActions } from './canvas-nodes.tsx';
import classes from './canvas.module.css';
import { layOut, pathOf } from './layout.ts';
import { idOfBox, nodesOf } from './node-data.ts';
import type { Outline } from './outline.ts';
import type { StepState } from './step-states.ts';
import { useViewport } from './use-viewport.ts';

/** Up to this many are all in the page, where Tab, a screen reader and the browser's search find them. */
const MAX_NODES_DRAWN_WHOLE = 300;
const NO_NODES: Node[] = [];
const NO_PROBLEMS: readonly Problem[] = [];

interface Props extends CanvasActions {
  readonly source: Fields;
  readonly outline: Outline;
  readonly problems?: readonly Problem[];
  /** A run to draw on it, from `stepStates`. */
  readonly states?: ReadonlyMap<string, StepState> | undefined;
  /** The place of a step, or `['input']` or `['output']`. */
  readonly selected?: Path | undefined;
}

/** React Flow draws a node again only when its object is a new one. */
function useStableNodes(nodes: Node[]): Node[] {
  const earlier = useRef(new Map<string, Node>());
  const stable = useMemo(
    () => nodes.map((node) => [earlier.current.get(node.id)].find((known) => isEqual(known, node)) ?? node),
    [nodes],
  );
  useEffect(() => {
    earlier.current = new Map(stable.map((node) => [node.id, node]));
  }, [stable]);
  return stable;
}

function Flow({ source, outline, problems = NO_PROBLEMS, states, selected, ...given }: Props): ReactNode {
  const flow = useReactFlow();
  const { ref, width, height } = useElementSize();
  const isEditable = given.onAdd !== undefined;
  const layout = useMemo(() => layOut(source, outline), [source, outline]);
  const nodes = useStableNodes(
    useMemo(
      () => nodesOf(layout.boxes, { source, outline, problems, states, selected, isEditable }),
      [layout, source, outline, problems, states, selected, isEditable],
    ),
  );

  const latest = useRef(given);
  useEffect(() => {
    latest.current = given;
  });
  const actions = useMemo<CanvasActions>(
    () => ({
      onSelect: (at) => latest.current.onSelect?.(at),
      onAdd: (at) => latest.current.onAdd?.(at),
      onMove: (from, to) => latest.current.onMove?.(from, to),
    }),
    [],
  );

  const { viewport, setViewport, fit, reveal } = useViewport(layout, { width, height }, selected);

  function revealFocused({ target }: FocusEvent): void {
    const id = target.matches(':focus-visible') && target.closest('[data-id]')?.getAttribute('data-id');
    reveal(layout.boxes.find((box) => idOfBox(box) === id));
  }

  return (
    <div ref={ref} className={classes.canvas} onFocus={revealFocused}>
      <ActionsContext value={actions}>
        <ReactFlow
          aria-label="Steps"
          viewport={viewport}
          onViewportChange={setViewport}
          nodes={width > 0 ? nodes : NO_NODES}
          onlyRenderVisibleElements={nodes.length > MAX_NODES_DRAWN_WHOLE}
          nodeTypes={NODE_TYPES}
          nodesDraggable={false}
          nodesConnectable={false}
          nodesFocusable={false}
          elementsSelectable={false}
          disableKeyboardA11y
          deleteKeyCode={null}
          panActivationKeyCode={null}
          panOnScroll
          zoomOnDoubleClick={false}
          minZoom={0.15}
          maxZoom={1.5}
        >
          <Background gap={20} />
          <ViewportPortal>
            <svg className={classes.wires} aria-hidden>
              <path d={layout.wires.map(pathOf).join('')} />
            </svg>
          </ViewportPortal>
          <Panel position="bottom-left" className={classes.zoom}>
            <ActionIcon aria-label="Zoom out" onClick={() => void flow.zoomOut()}>
              <IconMinus size={15} />
            </ActionIcon>
            <ActionIcon aria-label="Zoom in" onClick={() => void flow.zoomIn()}>
              <IconPlus size={15} />
            </ActionIcon>
            <ActionIcon aria-label="Fit to the window" onClick={fit}>
              <IconFocusCentered size={15} />
            </ActionIcon>
          </Panel>
        </ReactFlow>
      </ActionsContext>
    </div>
  );
}

/** A workflow, laid out automatically. It fills its parent. Without `onAdd` and `onMove` it is read-only. */
export function Canvas(props: Props): ReactNode {
  return (
    <ReactFlowProvider>
      <Flow {...props} />
    </ReactFlowProvider>
  );
}
