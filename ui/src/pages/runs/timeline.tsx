import { Badge, Stack, Text, UnstyledButton } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { IconChevronRight } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import type { StepView } from '../../../../src/runs/run.ts';
import { StatusMark } from '../../canvas/status-mark.tsx';
import { ErrorAlert } from '../../components/error-alert.tsx';
import { Rows } from '../../components/list.tsx';
import { formatDuration, Time } from '../../components/time.tsx';
import { countOf } from '../../data/preview.ts';
import { DataPair } from './data-pair.tsx';
import classes from './runs.module.css';

const INDENT_PX = 18;

/** In milliseconds since 1970. */
interface Span {
  readonly from: number;
  readonly to: number;
}

/** The key of the step around this one. A key also holds the numbers of rounds and cases, which are no steps. */
function parentOf({ key }: StepView, keys: ReadonlySet<string>): string | undefined {
  const parts = key.split('/');
  return parts.map((_, index) => parts.slice(0, index).join('/')).findLast((prefix) => keys.has(prefix));
}

function Step({ step, depth, span }: { step: StepView; depth: number; span: Span }): ReactNode {
  const { key, id, title, kind, effect, status, attempts, startedAt, endedAt = span.to, input, output, error } = step;
  const [isOpen, { toggle }] = useDisclosure();
  const share = (ms: number): string => `${(99 * ms) / Math.max(1, span.to - span.from)}%`;
  return (
    <div>
      <UnstyledButton className={classes.step} aria-expanded={isOpen} onClick={toggle}>
        <span className={classes.name} style={{ paddingLeft: depth * INDENT_PX }}>
          <StatusMark status={status} />
          <Text span inherit fw={550} truncate>
            {title ?? id}
          </Text>
          <Text span fz="xs" c="dimmed" truncate visibleFrom="xs">
            {depth > 0 ? key : kind}
          </Text>
          {effect === 'write' && <Badge color="orange">Writes</Badge>}
          {attempts > 1 && <Badge color="gray">{attempts} attempts</Badge>}
        </span>
        <span className={classes.track} data-status={status}>
          <span style={{ left: share(startedAt - span.from), width: share(endedAt - startedAt) }} />
        </span>
        <Text span fz={13} c="dimmed" ta="end">
          {status === 'skipped' ? 'Skipped' : formatDuration(Math.max(0, endedAt - startedAt))}
        </Text>
        <IconChevronRight size={16} />
      </UnstyledButton>
      {isOpen && (
        <Stack gap="xs" px="md" pb="md" pt={4}>
          <Text fz="xs" c="dimmed">
            {key} · {kind} · <Time at={new Date(startedAt).toISOString()} isExact /> · {countOf(attempts, 'attempt')}
            {step.cut && ' · Its data was too large to keep whole'}
          </Text>
          <ErrorAlert error={error?.message} />
          <DataPair values={{ Input: input, Output: output }} />
        </Stack>
      )}
    </div>
  );
}

export function Timeline({ steps, isLive }: { steps: readonly StepView[]; isLive: boolean }): ReactNode {
  const keys = new Set(steps.map(({ key }) => key));
  const times = steps.flatMap(({ startedAt, endedAt }) => [startedAt, endedAt ?? startedAt]);
  const span = { from: Math.min(...times), to: Math.max(...times, isLive ? Date.now() : 0) };
  const byParent = Map.groupBy(
    steps.toSorted((a, b) => a.startedAt - b.startedAt),
    (step) => parentOf(step, keys),
  );

  // Steps are recorded as they start, so those of two branches that run at once would otherwise be mixed.
  const draw = (parent: string | undefined, depth: number): ReactNode[] =>
    (byParent.get(parent) ?? []).flatMap((step) => [
      <Step key={step.key} step={step} depth={depth} span={span} />,
      ...draw(step.key, depth + 1),
    ]);

  return <Rows>{draw(undefined, 0)}</Rows>;
}
