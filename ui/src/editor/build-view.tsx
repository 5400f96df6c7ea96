import { getHotkeyHandler } from '@mantine/hooks';
import { useRef, useState, type ReactNode } from 'react';
import { toPointer, type Path } from '../../../src/core/problem.ts';
import { Canvas } from '../canvas/canvas.tsx';
import { allSteps, indexOf, INPUT, OUTPUT, stepsOf } from '../canvas/step-tree.ts';
import { onDemand } from '../components/on-demand.tsx';
import { isSamePath } from '../data/path.ts';
import { moveStep } from './document/step-edits.ts';
import { useEditor, type Selection } from './editor-context.ts';
import classes from './editor.module.css';
import { InputPanel } from './panels/input-panel.tsx';
import { useStepCommands } from './step-commands.ts';
import { StepPicker } from './step-picker.tsx';

/** It holds the panel's place, so that the canvas keeps its width. */
const EmptyPanel = (): ReactNode => <div className={classes.panel} />;
const StepPanel = onDemand(() => import('./panels/step-panel.tsx'), EmptyPanel);
const OutputPanel = onDemand(() => import('./panels/output-panel.tsx'), EmptyPanel);
const TestPanel = onDemand(() => import('./testing/test-panel.tsx'), EmptyPanel);

/** The canvas, and the panel of what is selected on it. */
export function BuildView({ selection }: { selection: Selection }): ReactNode {
  const { source, edit, check, tests, select } = useEditor();
  const [addingAt, setAddingAt] = useState<Path>();
  const stage = useRef<HTMLDivElement>(null);
  const cards = [INPUT, ...allSteps(source).map(({ at }) => at), OUTPUT];
  // After an undo the selection may name a step that is gone.
  const position = cards.findIndex((at) => Array.isArray(selection) && isSamePath(at, selection));
  const selected = cards[position];
  const stepAt = selected === INPUT || selected === OUTPUT ? undefined : selected;
  const nextPlace = stepAt?.with(-1, indexOf(stepAt) + 1) ?? [
    'steps',
    selected === INPUT ? 0 : stepsOf(source, []).length,
  ];
  const commands = useStepCommands(stepAt, nextPlace);

  function move(from: Path, to: Path): void {
    const moved = moveStep(source, from, to);
    edit(() => moved.source);
    select(moved.at);
  }

  function focusSelectedCard(): void {
    if (document.activeElement !== stage.current) return;
    stage.current?.querySelector<HTMLElement>('[aria-current="true"]')?.focus({ preventScroll: true });
  }

  const step = (by: number) => (): void => select(cards[position + by] ?? selected ?? INPUT);
  const hotkeys: { keys: readonly string[]; run: (() => void) | undefined }[] = [
    { keys: ['ArrowDown', 'ArrowRight'], run: step(1) },
    { keys: ['ArrowUp', 'ArrowLeft'], run: step(-1) },
    { keys: ['Escape'], run: () => select(undefined) },
    { keys: ['a'], run: () => setAddingAt(nextPlace) },
    ...commands,
  ];
  const onKeyDown = getHotkeyHandler(
    hotkeys.flatMap(({ keys, run }) =>
      keys.map((key): [string, () => void] => [
        key,
        () => {
          // The card that has the focus may be about to go.
          stage.current?.focus();
          run?.();
          requestAnimationFrame(focusSelectedCard);
        },
      ]),
    ),
  );

  function panel(): ReactNode {
    if (selection === 'test') return <TestPanel />;
    if (stepAt) return <StepPanel key={toPointer(stepAt)} at={stepAt} commands={commands} />;
    return selected && (selected === INPUT ? <InputPanel /> : <OutputPanel />);
  }

  return (
    <div className={classes.build}>
      <div ref={stage} className={classes.stage} tabIndex={-1} onKeyDown={onKeyDown}>
        <Canvas
          source={source}
          outline={check.outline}
          problems={check.problems}
          states={tests.samples.states}
          selected={selected}
          onSelect={select}
          onAdd={setAddingAt}
          onMove={move}
        />
      </div>
      {panel()}
      {addingAt && <StepPicker at={addingAt} onClose={() => setAddingAt(undefined)} />}
    </div>
  );
}
