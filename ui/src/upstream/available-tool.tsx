import { Anchor, Badge, Checkbox, Code, Group, Stack, Switch, Text } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import type { ReactNode } from 'react';
import { tokensOf, type UpstreamTool } from './requests.ts';

/** The effect to publish a tool with, if it is chosen. */
export type Choice = UpstreamTool['effect'] | undefined;

interface Props {
  readonly tool: UpstreamTool;
  readonly choice: Choice;
  onChange(choice: Choice): void;
}

export function AvailableTool({ tool, choice, onChange }: Props): ReactNode {
  const [isOpen, { toggle }] = useDisclosure();
  const { workflow, definition, problems } = tool;
  return (
    <Stack px="md" py="sm" gap={4} style={{ overflowWrap: 'anywhere' }}>
      <Checkbox
        label={workflow}
        fw={550}
        disabled={problems.length > 0}
        checked={choice !== undefined}
        onChange={() => onChange(choice ? undefined : tool.effect)}
      />
      <Stack pl={32} gap={6}>
        <Text size="sm" c="dimmed" lineClamp={2}>
          {definition.description}
        </Text>
        {problems.length > 0 && (
          <Text size="sm" c="var(--mantine-color-error)">
            It cannot be published. {problems.join('. ')}
          </Text>
        )}
        <Group gap="6px 12px" mih={20}>
          <Text size="sm" c="dimmed">
            {tokensOf([tool])}
          </Text>
          {definition.annotations?.readOnlyHint === true && <Badge color="gray">Claims to only read</Badge>}
          {tool.hasHiddenCharacters && <Badge color="yellow">Hidden characters</Badge>}
          <Anchor component="button" size="sm" aria-expanded={isOpen} onClick={toggle}>
            {isOpen ? 'Hide' : 'Show'} the definition
          </Anchor>
          {choice && (
            <Switch
              ml={{ sm: 'auto' }}
              label="Only reads"
              checked={choice === 'read'}
              onChange={() => onChange(choice === 'read' ? 'write' : 'read')}
            />
          )}
        </Group>
        {isOpen && (
          <Code block style={{ whiteSpace: 'pre-wrap' }}>
            {JSON.stringify(definition, null, 2)}
          </Code>
        )}
      </Stack>
    </Stack>
  );
}
