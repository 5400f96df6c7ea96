import { ActionIcon, Button, Divider, Menu, Stack, Text } from '@mantine/core';
import { IconDots, IconPlayerPlay } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { stringifyJson } from '../../../../src/core/json.ts';
import { toPointer, type Path } from '../../../../src/core/problem.ts';
import { lookOf } from '../../canvas/step-look.ts';
import { StepResult } from '../../canvas/step-result.tsx';
import { cardAt, idOf, kindOf } from '../../canvas/step-tree.ts';
import { expressionOf, fieldsOf, isSamePath, startsWith, textOf, valueAt } from '../../data/path.ts';
import { labelOf, type Schema } from '../../forms/json-schema.ts';
import { NameInput } from '../../forms/name-input.tsx';
import { renameStep } from '../document/renames.ts';
import { stepIds } from '../document/step-edits.ts';
import { useEditor } from '../editor-context.ts';
import { scopeAt } from '../expression/scope.ts';
import type { StepCommand } from '../step-commands.ts';
import { TestRefusal } from '../testing/test-result.tsx';
import { AvailableData } from './available-data.tsx';
import { CalleeArguments } from './callee-arguments.tsx';
import { DocumentForm } from './document-form.tsx';
import { Blank, Panel } from './panel.tsx';

/** The label of a step that is one value, where the kind's own name would read oddly. */
const VALUE_LABELS: Readonly<Record<string, string>> = {
  set: 'Value',
  fail: 'Message',
  switch: 'Cases',
  wait: 'Time',
  todo: 'Note',
};

function StepId({ at, schema }: { at: Path; schema: Schema }): ReactNode {
  const { source, edit } = useEditor();
  const id = idOf(fieldsOf(valueAt(source, at)));
  function refuse(next: string): string | undefined {
    if (!new RegExp(textOf(schema.pattern)).test(next)) return 'Use letters, digits and _, starting with a letter';
    return stepIds(source).includes(next) ? 'Another step has this id' : undefined;
  }
  return (
    <NameInput
      label="Step ID"
      description={id ? `Later steps read it as ${expressionOf(['steps', id])}` : 'Needed for later steps to read it'}
      labelProps={{ fz: 13, fw: 600 }}
      value={id}
      refuse={refuse}
      onRename={(next) => edit((now) => renameStep(now, at, next))}
    />
  );
}

/** A step that reads one with no data yet cannot run alone, so then the whole workflow runs. */
function TestStepButton({ at }: { at: Path }): ReactNode {
  const { source, tests, select } = useEditor();
  const text = stringifyJson(valueAt(source, at));
  const earlier = Object.entries(fieldsOf(scopeAt(source, at, tests.samples).steps));
  const lacksData = earlier.some(([id, value]) => value === undefined && text.includes(expressionOf(['steps', id])));
  return (
    <Button
      size="xs"
      variant="light"
      flex="none"
      leftSection={<IconPlayerPlay size={14} />}
      loading={tests.isRunning}
      onClick={() => (tests.isReady ? tests.start(lacksData ? undefined : at) : select('test'))}
    >
      {lacksData ? 'Test workflow' : 'Test step'}
    </Button>
  );
}

function CommandMenu({ commands }: { commands: readonly StepCommand[] }): ReactNode {
  return (
    <Menu position="bottom-end" width={220}>
      <Menu.Target>
        <ActionIcon aria-label="Step actions">
          <IconDots size={18} />
        </ActionIcon>
      </Menu.Target>
      <Menu.Dropdown>
        {commands.map(({ label, hint, run }) => (
          <Menu.Item
            key={label}
            disabled={!run}
            onClick={run}
            rightSection={
              <Text span fz="xs" c="dimmed" aria-hidden>
                {hint}
              </Text>
            }
          >
            {label}
          </Menu.Item>
        ))}
      </Menu.Dropdown>
    </Menu>
  );
}

export default function StepPanel({ at, commands }: { at: Path; commands: readonly StepCommand[] }): ReactNode {
  const { source, format, check, tests } = useEditor();
  const kind = kindOf(fieldsOf(valueAt(source, at)));
  const schema = fieldsOf(valueAt(format.steps, [kind]));
  const configAt = [...at, kind];
  const problems = check.problems.filter(({ path }) => isSamePath(cardAt(source, path), at));
  const { id: idSchema, ...common } = fieldsOf(format.step.properties);
  const state = tests.samples.states.get(toPointer(at));

  function result(): ReactNode {
    if (tests.error) return <TestRefusal />;
    return state ? (
      <StepResult state={state} />
    ) : (
      <Blank title="Step output">Test the step to see what it gives.</Blank>
    );
  }

  return (
    <Panel
      look={lookOf(kind)}
      title={textOf(schema.title) || labelOf(kind || 'step')}
      sides={[<AvailableData key="data" at={at} />, result()]}
      actions={
        <>
          <TestStepButton at={at} />
          <CommandMenu commands={commands} />
        </>
      }
    >
      <Stack gap={14}>
        <StepId at={at} schema={fieldsOf(idSchema)} />
        {kind && (
          <DocumentForm
            schema={kind === 'switch' ? { ...schema, 'x-item': 'case' } : schema}
            at={configAt}
            label={schema.properties ? undefined : (VALUE_LABELS[kind] ?? labelOf(kind))}
            problems={problems}
          />
        )}
        {kind === 'call' && <CalleeArguments at={configAt} />}
        <Divider color="var(--line)" />
        <DocumentForm
          schema={{ ...format.step, properties: common, 'x-fold': 'Conditions, retries and errors' }}
          at={at}
          problems={problems.filter(({ path }) => !startsWith(path, configAt))}
        />
      </Stack>
    </Panel>
  );
}
