import { Autocomplete } from '@mantine/core';
import type { ReactNode } from 'react';
import { useAllWorkflows } from '../../api/choices.ts';
import { textOf } from '../../data/path.ts';
import { FieldFrame } from '../../forms/field-frame.tsx';
import type { FieldProps } from '../../forms/form-context.ts';
import { useEditor } from '../editor-context.ts';

const MAX_SUGGESTIONS = 20;

export default function WorkflowField(field: FieldProps): ReactNode {
  const { workflow } = useEditor();
  const callable = useAllWorkflows().filter(({ name, version }) => version !== undefined && name !== workflow.name);
  return (
    <FieldFrame field={field}>
      {(attributes, error) => (
        <Autocomplete
          {...attributes}
          error={error}
          placeholder="A published workflow"
          limit={MAX_SUGGESTIONS}
          data={callable.map(({ name }) => name)}
          value={textOf(field.value)}
          onChange={(name) => field.onChange(name || undefined)}
        />
      )}
    </FieldFrame>
  );
}
