import { yaml } from '@codemirror/lang-yaml';
import { unifiedMergeView } from '@codemirror/merge';
import { EditorState } from '@codemirror/state';
import type { ReactNode } from 'react';
import { writeDocument } from '../../../../src/workflow/document.ts';
import type { Fields } from '../../data/path.ts';
import { CodeEditor } from '../expression/code-editor.tsx';

/** `after` as YAML, with the lines that differ from `before` marked and long unchanged stretches folded. */
export default function MarkedYaml({ before, after }: { before: Fields; after: Fields }): ReactNode {
  const [original, text] = [writeDocument(before), writeDocument(after)];
  return (
    <CodeEditor
      key={original + text}
      variant="field"
      attributes={{ 'aria-label': 'Difference' }}
      value={text}
      onChange={() => {}}
      extensions={() => [
        yaml(),
        EditorState.readOnly.of(true),
        unifiedMergeView({
          original,
          mergeControls: false,
          gutter: false,
          syntaxHighlightDeletions: false,
          collapseUnchanged: { margin: 3 },
        }),
      ]}
    />
  );
}
