import { Button, Stack, Text } from '@mantine/core';
import { IconPlayerPlay } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { fieldsOf } from '../../data/path.ts';
import { SchemaForm } from '../../forms/schema-form.tsx';
import { propertiesOf } from '../document/argument-edits.ts';
import { useEditor } from '../editor-context.ts';
import { withProperties } from '../panels/document-form.tsx';
import { Panel } from '../panels/panel.tsx';
import { SavedTests } from './saved-tests.tsx';
import { TestResult } from './test-result.tsx';

export default function TestPanel(): ReactNode {
  const { source, tests } = useEditor();
  // A model knows an argument by its name, so that is its label.
  const labelled = Object.keys(propertiesOf(source.input)).map((name) => [name, { title: name }]);
  const hasArguments = labelled.length > 0;

  return (
    <Panel look={{ icon: IconPlayerPlay, color: 'brand' }} title="Test" sides={[<TestResult key="result" />]}>
      <Stack
        component="form"
        onSubmit={(event) => {
          event.preventDefault();
          if (!tests.isRunning) tests.start();
        }}
      >
        <Text size="sm" c="dimmed">
          {hasArguments ? 'Fill in the arguments as a model would.' : 'This tool takes no arguments.'} A test runs the
          draft against your real systems, and asks before it writes.
        </Text>
        {hasArguments && (
          <SchemaForm
            schema={withProperties(fieldsOf(source.input), Object.fromEntries(labelled))}
            value={tests.samples.input}
            onChange={(input) => tests.setInput(fieldsOf(input))}
          />
        )}
        <Button type="submit" loading={tests.isRunning} style={{ alignSelf: 'flex-start' }}>
          Run test
        </Button>
      </Stack>
      <SavedTests />
    </Panel>
  );
}
