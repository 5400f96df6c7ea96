import { indentWithTab } from '@codemirror/commands';
import { yaml } from '@codemirror/lang-yaml';
import { lintGutter, setDiagnostics, type Diagnostic } from '@codemirror/lint';
import { keymap, lineNumbers, type EditorView } from '@codemirror/view';
import { Text } from '@mantine/core';
import { useWindowEvent } from '@mantine/hooks';
import { useEffect, useRef, type ReactNode } from 'react';
import { isObject } from '../../../src/core/json.ts';
import type { Problem } from '../../../src/core/problem.ts';
import { writeDocument } from '../../../src/workflow/document.ts';
import { TextFault } from '../../../src/workflow/document/reading.ts';
import { readYaml } from '../../../src/workflow/document/yaml-text.ts';
import { usePerson } from '../api/session.ts';
import { fieldsOf } from '../data/path.ts';
import { type Typed, useParsedText } from '../forms/use-parsed-text.ts';
import { tabStorage } from './draft/tab-storage.ts';
import { useEditor } from './editor-context.ts';
import classes from './editor.module.css';
import { CodeEditor } from './expression/code-editor.tsx';

const YAML_FORMAT = {
  write: writeDocument,
  read(text: string): unknown {
    const { value } = readYaml(text);
    if (!isObject(value)) throw new TextFault('A workflow is a map with a description and steps', 0);
    return value;
  },
};

function diagnosticsOf({ state: { doc } }: EditorView, problems: readonly Problem[]): Diagnostic[] {
  const toLineEnd = (offset = 0): { from: number; to: number } => {
    const from = Math.min(offset, doc.length);
    return { from, to: doc.lineAt(from).to };
  };
  try {
    const { offsetOf } = readYaml(doc.toString());
    return problems.map(({ path, severity, message }) => ({ ...toLineEnd(offsetOf(path)), severity, message }));
  } catch (error) {
    if (!(error instanceof TextFault)) throw error;
    return [{ ...toLineEnd(error.offset), severity: 'error', message: error.message }];
  }
}

/** The same draft as YAML. Each state of the text that can be read becomes the draft, and any other is kept in the tab. */
export default function SourceView({ onFault }: { onFault(hasFault: boolean): void }): ReactNode {
  const { workflow, source, edit, check } = useEditor();
  const storageKey = `toolspan-unreadable:${usePerson().id}:${workflow.name}`;
  const view = useRef<EditorView>(undefined);
  const { text, error, setText } = useParsedText(
    { value: source, onChange: (next) => edit(() => fieldsOf(next)) },
    YAML_FORMAT,
    tabStorage<Typed>(storageKey).read,
  );
  useEffect(() => {
    tabStorage<Typed>(storageKey).keep(error ? { text, value: source, error } : undefined);
    onFault(error !== undefined);
    return () => onFault(false);
  }, [storageKey, text, source, error, onFault]);
  useWindowEvent('beforeunload', (event) => {
    if (error) event.preventDefault();
  });
  useEffect(() => {
    view.current?.dispatch(setDiagnostics(view.current.state, diagnosticsOf(view.current, check.problems)));
  }, [check.problems, error]);

  return (
    <div className={classes.source}>
      <CodeEditor
        variant="page"
        viewRef={view}
        attributes={{ 'aria-label': 'Source' }}
        extensions={() => [yaml(), lineNumbers(), lintGutter(), keymap.of([indentWithTab])]}
        value={text}
        onChange={setText}
      />
      <Text fz="xs" px="md" py={8} role="status" c={error ? 'var(--mantine-color-error)' : 'dimmed'}>
        {error
          ? `Not saved until this is mended: ${error}`
          : 'Comments and anchors are not kept. Esc, then Tab, leaves the text.'}
      </Text>
    </div>
  );
}
