import { Badge, Box } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Schemas } from '../../api/client.ts';
import { Row } from '../../components/list.tsx';
import { formatDuration, Time } from '../../components/time.tsx';
import { previewOf } from '../../data/preview.ts';
import { entriesOf } from '../../data/tree-rows.ts';

const MAX_ARGUMENTS_SHOWN = 6;

export const RUN_STATUSES: Readonly<Record<Schemas['RunStatus'], { color: string; label: string }>> = {
  succeeded: { color: 'green', label: 'Succeeded' },
  failed: { color: 'red', label: 'Failed' },
  unknown: { color: 'orange', label: 'Outcome unknown' },
  running: { color: 'brand', label: 'Running' },
  awaiting_approval: { color: 'yellow', label: 'Needs approval' },
  awaiting_input: { color: 'yellow', label: 'Needs an answer' },
  held: { color: 'yellow', label: 'On hold' },
  rejected: { color: 'gray', label: 'Rejected' },
  cancelled: { color: 'gray', label: 'Cancelled' },
};

export const RunBadge = ({ status }: { status: Schemas['RunStatus'] }): ReactNode => (
  <Badge color={RUN_STATUSES[status].color}>{RUN_STATUSES[status].label}</Badge>
);

const argumentsLine = (input: unknown): string =>
  entriesOf(input)
    .slice(0, MAX_ARGUMENTS_SHOWN)
    .map(([name, value]) => `${name}: ${previewOf(value)}`)
    .join(', ');

export function RunRow({ run }: { run: Schemas['RunLine'] }): ReactNode {
  const { id, workflow, caller, via, status, startedAt, durationMs, input, error } = run;
  return (
    <Row
      href={`/runs/${id}`}
      title={workflow}
      detail={
        <>
          <Box component="span" hiddenFrom="md">
            <Time at={startedAt} /> ·{' '}
          </Box>
          {[caller.name, via === 'test' && 'Test', error ?? argumentsLine(input)].filter(Boolean).join(' · ')}
        </>
      }
      facts={[durationMs !== undefined && formatDuration(durationMs), <Time key="started" at={startedAt} />]}
    >
      <RunBadge status={status} />
    </Row>
  );
}
