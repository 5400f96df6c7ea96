import { Input } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Path, Problem } from '../../../../src/core/problem.ts';
import { onDemand } from '../../components/on-demand.tsx';
import { fieldsOf, valueAt, withValue } from '../../data/path.ts';
import { FieldFrame } from '../../forms/field-frame.tsx';
import type { Controls } from '../../forms/form-context.ts';
import { blankOf, type Schema } from '../../forms/json-schema.ts';
import { TextField } from '../../forms/plain-fields.tsx';
import { SchemaForm } from '../../forms/schema-form.tsx';
import { useEditor } from '../editor-context.ts';
import { ExpressionField } from '../expression/expression-field.tsx';
import { ConditionField, ValueField, ValueMapField } from '../expression/value-field.tsx';
import { ConnectionField } from './connection-field.tsx';
import { SchemaField } from './schema-field.tsx';

const CONTROLS: Controls = {
  text: ExpressionField,
  code: ExpressionField,
  // In a step, a text of several lines is a query or the like.
  multiline: (field) => <TextField {...field} isCode={field.path[0] === 'steps'} />,
  value: ValueField,
  map: ValueMapField,
  condition: ConditionField,
  connection: ConnectionField,
  workflow: onDemand(
    () => import('./workflow-field.tsx'),
    (field) => <FieldFrame field={field}>{() => <Input component="div" />}</FieldFrame>,
  ),
  schema: SchemaField,
  // Steps are edited on the canvas.
  steps: () => null,
};

/** `schema` with these properties alone, in this order, each with some keywords of its own replaced. */
export const withProperties = (schema: Schema, changes: Readonly<Record<string, Schema>>): Schema => ({
  ...schema,
  properties: Object.fromEntries(
    Object.entries(changes).map(([key, change]) => [
      key,
      { ...fieldsOf(valueAt(schema, ['properties', key])), ...change },
    ]),
  ),
});

interface Props {
  readonly schema: Schema;
  readonly at: Path;
  readonly problems: readonly Problem[];
  readonly label?: string | undefined;
}

/** A form for one place in the draft. */
export function DocumentForm({ schema, at, problems, label }: Props): ReactNode {
  const { source, edit } = useEditor();
  return (
    <SchemaForm
      schema={schema}
      path={at}
      label={label}
      controls={CONTROLS}
      problems={problems}
      value={valueAt(source, at)}
      onChange={(value) => edit((now) => withValue(now, at, value === undefined ? blankOf(schema, schema) : value))}
    />
  );
}
