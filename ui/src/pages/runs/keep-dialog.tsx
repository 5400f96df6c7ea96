import { Text, TextInput } from '@mantine/core';
import { useInputState } from '@mantine/hooks';
import type { ReactNode } from 'react';
import type { RunDetail } from '../../../../src/runs/run.ts';
import { byName, client } from '../../api/client.ts';
import { FormDialog } from '../../components/form.tsx';

export const keepAsTest = (workflow: string, run: RunDetail, name: string): Promise<unknown> =>
  client.POST('/api/v1/workflows/{name}/saved-tests', { ...byName(workflow), body: { run: run.id, name } });

export function KeepDialog({ onKeep, onClose }: { onKeep(name: string): Promise<void>; onClose(): void }): ReactNode {
  const [name, setName] = useInputState('');
  return (
    <FormDialog title="Keep this run as a test" action="Keep" onSubmit={() => onKeep(name)} onClose={onClose}>
      <Text size="sm">
        Its arguments and the other systems’ replies become part of the workflow’s draft, which every editor can read.
      </Text>
      <TextInput
        label="Name"
        placeholder="Finds a known customer"
        required
        maxLength={200}
        data-autofocus
        value={name}
        onChange={setName}
      />
    </FormDialog>
  );
}
