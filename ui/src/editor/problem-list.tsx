import { Group, List, Stack, Text, UnstyledButton } from '@mantine/core';
import { IconAlertCircle, IconAlertTriangle } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import type { Problem } from '../../../src/core/problem.ts';
import { nameOf } from '../canvas/step-look.ts';
import { cardAt, INPUT, OUTPUT } from '../canvas/step-tree.ts';
import { Notice } from '../components/notice.tsx';
import { fieldsOf, valueAt } from '../data/path.ts';
import { useEditor } from './editor-context.ts';
import classes from './editor.module.css';

/** Each problem leads to the card whose form can mend it. */
export function ProblemList({ problems, onLeave }: { problems: readonly Problem[]; onLeave?(): void }): ReactNode {
  const { source, select } = useEditor();
  return (
    <Stack gap={0}>
      {problems.map(({ severity, path, message }, index) => {
        const card = cardAt(source, path);
        const place = card === INPUT ? 'Input' : card === OUTPUT ? 'Output' : nameOf(fieldsOf(valueAt(source, card)));
        const Mark = severity === 'error' ? IconAlertCircle : IconAlertTriangle;
        return (
          <UnstyledButton
            key={index}
            className={classes.choice}
            onClick={() => {
              select(card);
              onLeave?.();
            }}
          >
            <Group flex="none" h={20} c={severity === 'error' ? 'var(--mantine-color-error)' : 'yellow'}>
              <Mark size={16} role="img" aria-label={severity} />
            </Group>
            <Text span fz={13} style={{ overflowWrap: 'anywhere' }}>
              <b>{place}:</b> {message}
            </Text>
          </UnstyledButton>
        );
      })}
    </Stack>
  );
}

/** Shows nothing while there are none. */
export function Warnings({ title, warnings }: { title: string; warnings: readonly string[] }): ReactNode {
  if (warnings.length === 0) return null;
  return (
    <Notice color="yellow" title={title}>
      <List size="sm">
        {warnings.map((warning, index) => (
          <List.Item key={index}>{warning}</List.Item>
        ))}
      </List>
    </Notice>
  );
}

export const BreakingChanges = ({ warnings }: { warnings: readonly string[] }): ReactNode => (
  <Warnings title="Hosts that hold the old tool list may break" warnings={warnings} />
);
