import { Group, Stack, Text } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import type { RunDetail } from '../../../../src/runs/run.ts';
import { isLive } from '../../canvas/use-run.ts';
import { fieldsOf, itemsOf, textOf, withValue } from '../../data/path.ts';
import { AddButton, RemoveButton } from '../../forms/collection-fields.tsx';
import { keepAsTest, KeepDialog } from '../../pages/runs/keep-dialog.tsx';
import { useEditor } from '../editor-context.ts';

export function SavedTests(): ReactNode {
  const { workflow, source, draft, edit, tests, refresh } = useEditor();
  const [isKeeping, setKeeping] = useState(false);
  const saved = itemsOf(source.tests);
  const ended = tests.whole && !isLive(tests.whole) ? tests.whole : undefined;
  if (saved.length === 0 && !ended) return null;

  async function keep(run: RunDetail, name: string): Promise<void> {
    await draft.flush();
    await keepAsTest(workflow.name, run, name);
    await refresh();
  }

  const remove = (index: number): void =>
    edit((now) => withValue(now, saved.length === 1 ? ['tests'] : ['tests', index], undefined));

  return (
    <Stack gap={4} mt="xl">
      <Text fz={13} fw={600}>
        Saved tests
      </Text>
      <Text fz="xs" c="dimmed">
        Each is replayed before you publish, without reaching any system.
      </Text>
      {saved.map((test, index) => {
        const name = textOf(fieldsOf(test).name);
        return (
          <Group key={index} justify="space-between" wrap="nowrap" align="flex-end">
            <Text size="sm" truncate>
              {name}
            </Text>
            <RemoveButton label={name} onClick={() => remove(index)} />
          </Group>
        );
      })}
      {ended && <AddButton label="Keep the last test" onClick={() => setKeeping(true)} />}
      {ended && isKeeping && <KeepDialog onKeep={(name) => keep(ended, name)} onClose={() => setKeeping(false)} />}
    </Stack>
  );
}
