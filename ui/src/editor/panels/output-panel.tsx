import { Button, Stack, Text } from '@mantine/core';
import { IconWand } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { OUTPUT_LOOK } from '../../canvas/node-data.ts';
import { cardAt, OUTPUT } from '../../canvas/step-tree.ts';
import type { Ticks } from '../../data/data-tree.tsx';
import { inferSchema } from '../document/infer-schema.ts';
import { isTicked, toggleTick } from '../document/output-ticks.ts';
import { useEditor } from '../editor-context.ts';
import { TestResult } from '../testing/test-result.tsx';
import { AvailableData } from './available-data.tsx';
import { DocumentForm, withProperties } from './document-form.tsx';
import { Panel } from './panel.tsx';

const FIELDS = {
  output: { title: 'Output', description: 'What the model gets. Less is better: it reads every word' },
  outputSchema: { title: 'Output schema', description: 'Optional. It tells hosts the shape of the result' },
};

export default function OutputPanel(): ReactNode {
  const { source, edit, format, check, tests } = useEditor();
  const sample = tests.whole?.status === 'succeeded' ? tests.whole.output : undefined;
  const ticks: Ticks = {
    isTicked: (path) => isTicked(source.output, path),
    toggle: (path) => edit((now) => ({ ...now, output: toggleTick(now.output, path) })),
  };

  return (
    <Panel
      look={OUTPUT_LOOK}
      title="Output"
      sides={[<AvailableData key="data" at={OUTPUT} ticks={ticks} />, <TestResult key="result" />]}
    >
      <Stack gap={8} align="stretch">
        <DocumentForm
          schema={withProperties(format.workflow, FIELDS)}
          at={[]}
          problems={check.problems.filter(({ path }) => cardAt(source, path) === OUTPUT)}
        />
        {sample === undefined ? (
          <Text fz="xs" c="dimmed">
            After a test that succeeds, the schema can be inferred from its result.
          </Text>
        ) : (
          <Button
            size="xs"
            variant="default"
            style={{ alignSelf: 'flex-start' }}
            leftSection={<IconWand size={14} />}
            onClick={() => edit((now) => ({ ...now, outputSchema: inferSchema([sample]) }))}
          >
            Infer from the last test
          </Button>
        )}
      </Stack>
    </Panel>
  );
}
