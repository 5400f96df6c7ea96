import type { ReactNode } from 'react';
import { INPUT_LOOK } from '../../canvas/node-data.ts';
import { cardAt, INPUT } from '../../canvas/step-tree.ts';
import { fieldsOf } from '../../data/path.ts';
import { useEditor } from '../editor-context.ts';
import { ToolDefinition } from '../model-view.tsx';
import { DocumentForm, withProperties } from './document-form.tsx';
import { Panel } from './panel.tsx';

const IN_SIGHT = {
  title: { title: 'Title' },
  description: { 'x-field': 'multiline', description: 'The model chooses a tool by this text' },
  input: { title: 'Arguments', description: 'What the model fills in' },
};
const CONSENT = ['confirm', 'approval', 'dedupe'];
const ELSEWHERE = ['steps', 'output', 'outputSchema', 'tests', 'draft'];

/** What the workflow is and what it takes. Every setting that has no other place is folded away here. */
export function InputPanel(): ReactNode {
  const { source, format, check } = useEditor();
  const others = [...new Set([...CONSENT, ...Object.keys(fieldsOf(format.workflow.properties))])]
    .filter((key) => !(key in IN_SIGHT) && !ELSEWHERE.includes(key))
    .map((key) => [key, { 'x-advanced': true }]);
  const schema = withProperties(format.workflow, { ...IN_SIGHT, ...Object.fromEntries(others) });

  return (
    <Panel look={INPUT_LOOK} title="Description and input" sides={[<ToolDefinition key="definition" />]}>
      <DocumentForm
        schema={{ ...schema, 'x-fold': 'Consent and other settings' }}
        at={[]}
        problems={check.problems.filter(
          ({ path }) => cardAt(source, path) === INPUT && !ELSEWHERE.includes(String(path[0])),
        )}
      />
    </Panel>
  );
}
