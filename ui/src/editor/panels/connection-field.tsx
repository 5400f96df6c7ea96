import { Anchor } from '@mantine/core';
import type { ReactNode } from 'react';
import { useAllConnections } from '../../api/choices.ts';
import type { FieldProps } from '../../forms/form-context.ts';
import { ChoiceField } from '../../forms/plain-fields.tsx';

export function ConnectionField(field: FieldProps): ReactNode {
  const connections = useAllConnections()?.filter(({ kind }) => kind === field.schema['x-connection']);
  return (
    <ChoiceField
      {...field}
      value={field.value || undefined}
      choices={connections?.map(({ name }) => name) ?? []}
      aside={
        <Anchor href="/connections" target="_blank" fz="xs">
          {connections?.length === 0 ? 'Add a connection' : 'Manage'}
        </Anchor>
      }
    />
  );
}
