import { Button, Code, Group, Radio, SimpleGrid, Stack, Text } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import { toPointer } from '../../../../src/core/problem.ts';
import { writeDocument } from '../../../../src/workflow/document.ts';
import { Dialog } from '../../components/dialog.tsx';
import type { Settle } from '../document/merge.ts';
import type { Clash } from './draft.ts';

type Side = 'mine' | 'theirs';

export default function ClashDialog({ clash, onSettle }: { clash: Clash; onSettle(settle: Settle): void }): ReactNode {
  const [sides, setSides] = useState<Record<string, Side>>({});
  const labels = { mine: 'Keep mine', theirs: 'Keep theirs' };

  return (
    <Dialog onClose={() => {}} withCloseButton={false} size="xl" title="Two edits clash">
      <Stack>
        <Text size="sm">
          {clash.theirs.updatedBy} saved this draft while you were editing it. Choose what to keep where you both made a
          change. Everything else, yours and theirs, is kept.
        </Text>
        {clash.conflicts.map((conflict) => {
          const pointer = toPointer(conflict.path);
          return (
            <Radio.Group
              key={pointer}
              label={conflict.path.join(' › ')}
              value={sides[pointer] ?? null}
              onChange={(side) => setSides({ ...sides, [pointer]: side as Side })}
            >
              <SimpleGrid cols={{ base: 1, sm: 2 }} mt={6}>
                {(['mine', 'theirs'] as const).map((side) => (
                  <Stack key={side} gap={6}>
                    <Radio value={side} label={labels[side]} />
                    <Code block style={{ whiteSpace: 'pre-wrap', overflowWrap: 'anywhere' }}>
                      {conflict[side] === undefined ? '(removed)' : writeDocument(conflict[side])}
                    </Code>
                  </Stack>
                ))}
              </SimpleGrid>
            </Radio.Group>
          );
        })}
        <Group justify="flex-end">
          <Button
            disabled={clash.conflicts.some(({ path }) => !sides[toPointer(path)])}
            onClick={() => onSettle((conflict) => conflict[sides[toPointer(conflict.path)] ?? 'mine'])}
          >
            Save the merged draft
          </Button>
        </Group>
      </Stack>
    </Dialog>
  );
}
