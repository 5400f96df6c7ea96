import { Group, Paper, SimpleGrid, Stack, Text, Title } from '@mantine/core';
import type { ReactNode } from 'react';
import { api } from '../api/client.ts';
import { ErrorAlert } from '../components/error-alert.tsx';
import { countOf } from '../data/preview.ts';
import { JSON_FORMAT } from '../forms/json-field.tsx';
import { useEditor } from './editor-context.ts';
import classes from './editor.module.css';
import { Blank } from './panels/panel.tsx';
import { BreakingChanges, ProblemList } from './problem-list.tsx';

function Exactly({ title, value, tokens }: { title: string; value: unknown; tokens: number }): ReactNode {
  return (
    <>
      <Group justify="space-between" px="sm" h={40} flex="none" wrap="nowrap">
        <Text fz="xs" fw={600}>
          {title}
        </Text>
        <Text fz="xs" c="dimmed">
          about {countOf(tokens, 'token')}
        </Text>
      </Group>
      <pre className={classes.json} role="group" aria-label={title} tabIndex={0}>
        {JSON_FORMAT.write(value)}
      </pre>
    </>
  );
}

export function ToolDefinition(): ReactNode {
  const { check, source } = useEditor();
  const title = 'Definition for the model';
  if (check.tool) return <Exactly title={title} value={check.tool.definition} tokens={check.tool.tokens} />;
  return (
    <Blank title={title}>
      {source.kind === 'internal' ? 'No host sees an internal workflow.' : 'It appears once the draft has no errors.'}
    </Blank>
  );
}

function ToolResult(): ReactNode {
  const { whole } = useEditor().tests;
  const title = 'Result of the last test';
  const hasEnded = whole?.durationMs !== undefined;
  const { data, error } = api.useQuery(
    'get',
    '/api/v1/runs/{id}/presented',
    { params: { path: { id: whole?.id ?? '' } } },
    { enabled: hasEnded },
  );
  if (error) return <ErrorAlert error={error} />;
  if (data) return <Exactly title={title} value={data.result} tokens={data.tokens} />;
  return <Blank title={title}>{hasEnded ? 'Loading…' : 'Run a test to see what a call gives back.'}</Blank>;
}

export function ModelView(): ReactNode {
  const { check } = useEditor();
  return (
    <Stack className={classes.page}>
      <div>
        <Title order={2}>What the model sees</Title>
        <Text size="sm" c="dimmed">
          The definition goes along with every conversation, and a result with every call. Both are shown as a host gets
          them.
        </Text>
      </div>
      {check.problems.length > 0 && (
        <Paper withBorder p={4}>
          <ProblemList problems={check.problems} />
        </Paper>
      )}
      <BreakingChanges warnings={check.warnings} />
      <SimpleGrid cols={{ base: 1, sm: 2 }} style={{ alignItems: 'start' }}>
        <Paper withBorder>
          <ToolDefinition />
        </Paper>
        <Paper withBorder>
          <ToolResult />
        </Paper>
      </SimpleGrid>
    </Stack>
  );
}
