import { defaultKeymap, history, historyKeymap } from '@codemirror/commands';
import { HighlightStyle, syntaxHighlighting } from '@codemirror/language';
import { Compartment, EditorState, Transaction, type Extension } from '@codemirror/state';
import { EditorView, keymap } from '@codemirror/view';
import { tags } from '@lezer/highlight';
import { useEffect, useEffectEvent, useLayoutEffect, useRef, useState, type ReactNode, type RefObject } from 'react';
import classes from './code-editor.module.css';

export const highlighting = syntaxHighlighting(
  HighlightStyle.define([
    { tag: [tags.keyword, tags.bool, tags.null, tags.number], color: 'var(--mantine-color-orange-text)' },
    { tag: tags.string, color: 'var(--mantine-color-green-text)' },
    { tag: tags.propertyName, color: 'var(--mantine-color-anchor)' },
    { tag: tags.comment, color: 'var(--mantine-color-dimmed)', fontStyle: 'italic' },
  ]),
);

interface Props {
  readonly value: string;
  onChange(text: string): void;
  /** Called once, when the editor is made. */
  extensions(): Extension;
  /** For the element that is typed in, such as its label. */
  readonly attributes: Record<string, string>;
  readonly variant: 'field' | 'block' | 'page';
  readonly isInvalid?: boolean;
  readonly viewRef?: RefObject<EditorView | undefined>;
}

export function CodeEditor({ value, onChange, extensions, attributes, variant, isInvalid, viewRef }: Props): ReactNode {
  const parent = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(undefined);
  const [attributeSlot] = useState(() => new Compartment());
  const emit = useEffectEvent(onChange);

  const create = useEffectEvent(
    () =>
      new EditorView({
        parent: parent.current as HTMLElement,
        doc: value,
        extensions: [
          extensions(),
          // Any other line ending is part of the user's text, and must come back as it was.
          EditorState.lineSeparator.of('\n'),
          EditorView.lineWrapping,
          history(),
          keymap.of([...defaultKeymap, ...historyKeymap]),
          highlighting,
          attributeSlot.of([]),
          EditorView.updateListener.of(({ docChanged, state, transactions }) => {
            if (docChanged && !transactions.some((made) => made.annotation(Transaction.remote))) emit(state.sliceDoc());
          }),
        ],
      }),
  );

  useLayoutEffect(() => {
    const made = create();
    view.current = made;
    if (viewRef) viewRef.current = made;
    return () => made.destroy();
  }, [viewRef]);

  useLayoutEffect(() => {
    const state = view.current?.state;
    if (!state || state.sliceDoc() === value) return;
    view.current?.dispatch({
      changes: { from: 0, to: state.doc.length, insert: value },
      annotations: [Transaction.remote.of(true), Transaction.addToHistory.of(false)],
    });
  }, [value]);

  const attributeText = JSON.stringify({ ...attributes, 'aria-invalid': String(Boolean(isInvalid)), tabindex: '0' });
  useEffect(() => {
    view.current?.dispatch({
      effects: attributeSlot.reconfigure(EditorView.contentAttributes.of(JSON.parse(attributeText))),
    });
  }, [attributeSlot, attributeText]);

  return (
    <div
      ref={parent}
      className={classes.editor}
      data-code-editor
      data-variant={variant}
      data-invalid={isInvalid || undefined}
    />
  );
}
