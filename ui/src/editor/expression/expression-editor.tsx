import { javascript } from '@codemirror/lang-javascript';
import type { Extension } from '@codemirror/state';
import { EditorView, placeholder } from '@codemirror/view';
import { useEffect, useMemo, useRef, type ReactNode } from 'react';
import { textOf, withValue } from '../../data/path.ts';
import { AddButton } from '../../forms/collection-fields.tsx';
import { FieldFrame } from '../../forms/field-frame.tsx';
import type { FieldProps } from '../../forms/form-context.ts';
import { addProperty, propertiesOf } from '../document/argument-edits.ts';
import { codeIn, expressionsIn, namesRead } from '../document/references.ts';
import { useEditor } from '../editor-context.ts';
import { CodeEditor } from './code-editor.tsx';
import { useInsertion } from './insertion.ts';
import { LiveValue } from './live-value.tsx';
import { scopeAt } from './scope.ts';
import { expressionHelp, insertExpression, templateText } from './template-extensions.ts';

const PLACEHOLDERS: Readonly<Record<string, string>> = {
  condition: '{{ input.amount > 100 }}',
  code: 'return input;',
};

/** A text with `{{ }}`, or a body of code, with completion and its live value. */
export default function ExpressionEditor(field: FieldProps): ReactNode {
  const { schema, path, onChange } = field;
  const { source, edit, format, tests } = useEditor();
  const insertion = useInsertion();
  const hint = textOf(schema['x-field']);
  const isCode = hint === 'code';
  const spansOf = isCode ? codeIn : expressionsIn;
  const text = textOf(field.value);
  const spans = useMemo(() => (text ? spansOf(text) : []), [spansOf, text]);
  const reads = namesRead(spans);
  const scope = scopeAt(source, path, tests.samples);
  const undeclared = new Set(
    reads.flatMap(([variable, name]) =>
      variable === 'input' && name && !Object.hasOwn(propertiesOf(source.input), name) ? [name] : [],
    ),
  );

  const latest = useRef({ scope, path });
  useEffect(() => {
    latest.current = { scope, path };
  });

  const extensions = (): Extension => [
    isCode ? javascript() : templateText,
    placeholder(PLACEHOLDERS[hint] ?? ''),
    expressionHelp(() => ({ scope: latest.current.scope, helpers: format.helpers }), spansOf),
    EditorView.domEventHandlers({
      focus: (_event, view) =>
        insertion.aim({
          path: latest.current.path,
          isLive: () => view.dom.isConnected,
          insert: (expression) => insertExpression(view, expression, spansOf),
        }),
    }),
  ];

  return (
    <FieldFrame field={field}>
      {(attributes, isInvalid) => (
        <>
          <CodeEditor
            variant={isCode ? 'block' : 'field'}
            attributes={{ ...attributes }}
            extensions={extensions}
            isInvalid={isInvalid}
            value={text}
            onChange={(next) => onChange(next || undefined)}
          />
          {spans.length > 0 && spans.every(({ node }) => node) && undeclared.size === 0 && !isInvalid && (
            <LiveValue text={text} isCode={isCode} scope={scope} reads={reads} />
          )}
          {[...undeclared].map((name) => (
            <AddButton
              key={name}
              label={`Add the argument ${name}`}
              onClick={() => edit((now) => withValue(now, ['input'], addProperty(now.input, name)))}
            />
          ))}
        </>
      )}
    </FieldFrame>
  );
}
