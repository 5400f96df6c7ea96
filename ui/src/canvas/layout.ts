import type { Path } from '../../../src/core/problem.ts';
import type { Fields } from '../data/path.ts';
import type { Outline } from './outline.ts';
import { blocksOf, INPUT, OUTPUT, stepsOf, type PlacedStep } from './step-tree.ts';

export const CARD = { width: 208, height: 56 };
const LABEL_HEIGHT = 24;
const SLOT_SIZE = 24;
const GAP = { between: 20, below: 44, fork: 20, frame: 14 };
/** A longer row would be out of sight, so it goes on below. */
const MAX_SIDE_BY_SIDE = 5;

/**
 * `at` is the place in the document: of a step for a card or frame, of a block for a label, and of the step that
 * would be put there for a slot.
 */
export interface Box {
  readonly type: 'card' | 'frame' | 'label' | 'slot';
  readonly at: Path;
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

/** From the top downwards. Where the two ends are not in line, it bends at `bendY`. */
export interface Wire {
  readonly from: { readonly x: number; readonly y: number };
  readonly to: { readonly x: number; readonly y: number };
  readonly bendY?: number;
}

export interface Layout {
  readonly boxes: Box[];
  readonly wires: Wire[];
  readonly width: number;
  readonly height: number;
}

/** Something that is entered at the middle of its top and left at the middle of its bottom. */
interface Shape {
  readonly width: number;
  readonly height: number;
  draw(middleX: number, top: number, into: Layout): void;
}

const sum = (numbers: number[]): number => numbers.reduce((total, number) => total + number, 0);

const box = (type: Box['type'], at: Path, width: number, height: number): Shape => ({
  width,
  height,
  draw: (x, y, into) => into.boxes.push({ type, at, x: x - width / 2, y, width, height }),
});

const card = (at: Path): Shape => box('card', at, CARD.width, CARD.height);

const slot = (at: Path): Shape => ({
  width: CARD.width,
  height: GAP.below,
  draw(x, y, into) {
    into.wires.push({ from: { x, y }, to: { x, y: y + GAP.below } });
    box('slot', at, SLOT_SIZE, SLOT_SIZE).draw(x, y + (GAP.below - SLOT_SIZE) / 2, into);
  },
});

const column = (shapes: Shape[]): Shape => ({
  width: Math.max(...shapes.map(({ width }) => width)),
  height: sum(shapes.map(({ height }) => height)),
  draw(x, top, into) {
    let y = top;
    for (const shape of shapes) {
      shape.draw(x, y, into);
      y += shape.height;
    }
  },
});

function row(shapes: Shape[]): Shape {
  const width = sum(shapes.map((shape) => shape.width + GAP.between)) - GAP.between;
  const height = Math.max(...shapes.map((shape) => shape.height)) + 2 * GAP.fork;
  return {
    width,
    height,
    draw(middleX, top, into) {
      let left = middleX - width / 2;
      const bottom = top + height;
      for (const shape of shapes) {
        const x = left + shape.width / 2;
        const y = top + GAP.fork;
        into.wires.push(
          { from: { x: middleX, y: top }, to: { x, y }, bendY: top },
          { from: { x, y: y + shape.height }, to: { x: middleX, y: bottom }, bendY: bottom },
        );
        shape.draw(x, y, into);
        left += shape.width + GAP.between;
      }
    },
  };
}

const sideBySide = (shapes: Shape[]): Shape => (shapes.length === 1 ? (shapes[0] as Shape) : row(shapes));

/** The frame starts halfway down the step's own card, and holds what the step holds. */
function framed(at: Path, inner: Shape): Shape {
  const width = inner.width + 2 * GAP.frame;
  const height = inner.height + GAP.frame;
  return {
    width,
    height,
    draw(x, y, into) {
      box('frame', at, width, height - CARD.height / 2).draw(x, y + CARD.height / 2, into);
      inner.draw(x, y, into);
      into.wires.push({ from: { x, y: y + inner.height }, to: { x, y: y + height } });
    },
  };
}

const stem: Shape = {
  width: 0,
  height: GAP.frame,
  draw: (x, y, into) => into.wires.push({ from: { x, y }, to: { x, y: y + GAP.frame } }),
};

/** Neighbours that do not wait for each other share a row. The reading order stays that of the document. */
function rowsOf(steps: PlacedStep[], outline: Outline): PlacedStep[][] {
  const rows: PlacedStep[][] = [];
  for (const step of steps) {
    const last = rows.at(-1);
    const joins = last && last.length < MAX_SIDE_BY_SIDE && !last.some((earlier) => outline.waitsFor(step, earlier));
    if (joins) last.push(step);
    else rows.push([step]);
  }
  return rows;
}

/** Lays a workflow out from the top down, around x = 0. */
export function layOut(source: Fields, outline: Outline): Layout {
  function block(at: Path): Shape {
    const steps = stepsOf(source, at);
    const rows = rowsOf(steps, outline).flatMap((together) => [
      slot((together[0] as PlacedStep).at),
      sideBySide(together.map(step)),
    ]);
    return column([...rows, slot([...at, 'steps', steps.length])]);
  }

  function step(placed: PlacedStep): Shape {
    const blocks = blocksOf(placed);
    if (blocks.length === 0) return card(placed.at);
    if (!placed.step.switch) return framed(placed.at, column([card(placed.at), ...blocks.map(block)]));
    const cases = blocks.map((at) => column([box('label', at, CARD.width, LABEL_HEIGHT), block(at)]));
    return framed(placed.at, column([card(placed.at), stem, sideBySide(cases)]));
  }

  const whole = column([card(INPUT), block([]), card(OUTPUT)]);
  const layout: Layout = { boxes: [], wires: [], width: whole.width, height: whole.height };
  whole.draw(0, 0, layout);
  return layout;
}

const CORNER = 10;

export function pathOf({ from, to, bendY }: Wire): string {
  if (bendY === undefined || from.x === to.x) return `M${from.x} ${from.y}V${to.y}`;
  const turn = Math.sign(to.x - from.x) * CORNER;
  return bendY === from.y
    ? `M${from.x} ${from.y}H${to.x - turn}q${turn} 0 ${turn} ${CORNER}V${to.y}`
    : `M${from.x} ${from.y}V${to.y - CORNER}q0 ${CORNER} ${turn} ${CORNER}H${to.x}`;
}
