import { IconLogin2, IconLogout2 } from '@tabler/icons-react';
import type { Node } from '@xyflow/react';
import { isObject } from '../../../src/core/json.ts';
import { toPointer, type Path, type Problem } from '../../../src/core/problem.ts';
import { fieldsOf, isSamePath, textOf, valueAt, type Fields } from '../data/path.ts';
import { previewOf } from '../data/preview.ts';
import type { CardData } from './canvas-nodes.tsx';
import type { Box } from './layout.ts';
import type { Outline } from './outline.ts';
import { lookOf, nameOf, shorten, summaryOf } from './step-look.ts';
import type { StepState } from './step-states.ts';
import { blockOf, cardAt, INPUT, kindOf, OUTPUT } from './step-tree.ts';

export const INPUT_LOOK = { icon: IconLogin2, color: 'gray' };
export const OUTPUT_LOOK = { icon: IconLogout2, color: 'gray' };

export interface Picture {
  readonly source: Fields;
  readonly outline: Outline;
  readonly problems: readonly Problem[];
  readonly states: ReadonlyMap<string, StepState> | undefined;
  readonly selected: Path | undefined;
  readonly isEditable: boolean;
}

function describeCard(at: Path, { source, outline, states, isEditable }: Picture): Partial<CardData> {
  if (isSamePath(at, INPUT)) {
    const names = Object.keys(fieldsOf(valueAt(source, ['input', 'properties'])));
    return { ...INPUT_LOOK, name: 'Input', summary: names.join(', ') || 'No arguments' };
  }
  if (isSamePath(at, OUTPUT)) {
    const summary = isObject(source.output) ? Object.keys(source.output).join(', ') : shorten(previewOf(source.output));
    return { ...OUTPUT_LOOK, name: 'Output', summary: summary || 'Nothing yet' };
  }
  const step = fieldsOf(valueAt(source, at));
  const { icon, color } = lookOf(kindOf(step));
  const state = states?.get(toPointer(at));
  const rounds = state && state.views.length > 1 && `× ${state.views.length}`;
  return {
    icon,
    color,
    name: nameOf(step),
    summary: summaryOf(step),
    isMovable: isEditable,
    writes: outline.writes({ at, step }),
    notes: [step.when !== undefined && 'only if', step.repeat && 'repeats', rounds].filter(Boolean).join(' · '),
    status: state?.shown.status,
  };
}

function describeSlot(at: Path, source: Fields): string {
  const next = valueAt(source, at);
  if (next) return `Add a step before ${nameOf(fieldsOf(next))}`;
  const block = blockOf(at);
  if (block.length === 0) return 'Add a step at the end';
  const isCase = typeof block.at(-1) === 'number';
  const owner = nameOf(fieldsOf(valueAt(source, block.slice(0, isCase ? -2 : -1))));
  return `Add a step to ${isCase ? `case ${Number(block.at(-1)) + 1} of ${owner}` : owner}`;
}

function describeCase(at: Path, source: Fields): string {
  const when = valueAt(source, [...at, 'when']);
  if (when === undefined) return 'Otherwise';
  return `If ${shorten(textOf(when) || (when === '' ? '…' : String(when))).replace(/^\{(.*)\}$/s, '$1')}`;
}

export const idOfBox = ({ type, at }: Box): string => type + toPointer(at);

export function nodesOf(boxes: readonly Box[], picture: Picture): Node[] {
  const { source, problems, selected, isEditable } = picture;
  const severities = new Map<string, Problem['severity']>();
  for (const { path, severity } of problems) {
    const pointer = toPointer(cardAt(source, path));
    if (severities.get(pointer) !== 'error') severities.set(pointer, severity);
  }

  function dataOf({ type, at }: Box): Record<string, unknown> {
    if (type === 'frame') return {};
    if (type !== 'card') return { at, label: (type === 'slot' ? describeSlot : describeCase)(at, source) };
    const isSelected = selected !== undefined && isSamePath(at, selected);
    return { at, isSelected, severity: severities.get(toPointer(at)), ...describeCard(at, picture) };
  }

  return boxes
    .filter(({ type }) => isEditable || type !== 'slot')
    .map((box) => ({
      id: idOfBox(box),
      type: box.type,
      position: { x: box.x, y: box.y },
      width: box.width,
      height: box.height,
      // Without these, React Flow draws even a node that is out of sight once, to look for its handles.
      handles: [],
      zIndex: box.type === 'frame' ? -2 : 1,
      data: dataOf(box),
    }));
}
