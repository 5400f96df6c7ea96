import { useSessionStorage } from '@mantine/hooks';
import { parseJson, stringifyJson } from '../../../src/core/json.ts';
import type { Path } from '../../../src/core/problem.ts';
import { usePerson } from '../api/session.ts';
import { blockOf, indexOf, stepsOf } from '../canvas/step-tree.ts';
import { fieldsOf, valueAt, type Fields } from '../data/path.ts';
import { moveStep, pasteStep, removeStep } from './document/step-edits.ts';
import { useEditor } from './editor-context.ts';

export interface StepCommand {
  readonly label: string;
  /** As Mantine's hotkeys write them. */
  readonly keys: readonly string[];
  readonly hint: string;
  /** Absent while the command does not apply. */
  readonly run: (() => void) | undefined;
}

const MOD = /Mac|iPhone|iPad/.test(navigator.userAgent) ? '⌘' : 'Ctrl+';

/** The step that this person last copied in this tab, in any workflow. */
export function useCopiedStep(): [Fields | undefined, (step: Fields) => void] {
  const [copied, copy] = useSessionStorage<Fields | undefined>({
    key: `toolspan-copied-step:${usePerson().id}`,
    serialize: stringifyJson,
    deserialize: (text) => (text ? fieldsOf(parseJson(text)) : undefined),
  });
  return [copied, copy];
}

/** What can be done to the step at `at`, from its menu or by the keyboard. A copy goes to `nextPlace`. */
export function useStepCommands(at: Path | undefined, nextPlace: Path): StepCommand[] {
  const { source, edit, select } = useEditor();
  const [copied, copy] = useCopiedStep();
  const paste = (pasted: Fields): void => {
    edit((now) => pasteStep(now, nextPlace, pasted));
    select(nextPlace);
  };
  const pasting = { label: 'Paste after', keys: ['mod+v'], hint: `${MOD}V`, run: copied && (() => paste(copied)) };
  if (!at) return [pasting];

  const step = fieldsOf(valueAt(source, at));
  const index = indexOf(at);
  const count = stepsOf(source, blockOf(at)).length;

  function move(to: number): void {
    const moved = moveStep(source, at as Path, (at as Path).with(-1, to));
    edit(() => moved.source);
    select(moved.at);
  }
  const remove = (): void => {
    edit((now) => removeStep(now, at));
    select(count > 1 ? at.with(-1, Math.max(0, index - 1)) : undefined);
  };
  const cut = (): void => {
    copy(step);
    remove();
  };

  return [
    { label: 'Move up', keys: ['alt+ArrowUp'], hint: 'Alt+↑', run: index > 0 ? () => move(index - 1) : undefined },
    {
      label: 'Move down',
      keys: ['alt+ArrowDown'],
      hint: 'Alt+↓',
      run: index < count - 1 ? () => move(index + 2) : undefined,
    },
    { label: 'Duplicate', keys: ['mod+d'], hint: `${MOD}D`, run: () => paste(step) },
    { label: 'Copy', keys: ['mod+c'], hint: `${MOD}C`, run: () => copy(step) },
    { label: 'Cut', keys: ['mod+x'], hint: `${MOD}X`, run: cut },
    pasting,
    { label: 'Delete', keys: ['Delete', 'Backspace'], hint: 'Del', run: remove },
  ];
}
