import { ActionIcon, Badge, Button, Group, Popover, Text, Title, Tooltip } from '@mantine/core';
import {
  IconArrowBackUp,
  IconArrowForwardUp,
  IconArrowLeft,
  IconAlertCircle,
  IconPlayerPlay,
  IconPlayerStop,
} from '@tabler/icons-react';
import { useState, type ReactNode } from 'react';
import { Link } from 'wouter';
import { hasErrors } from '../../../src/core/problem.ts';
import { dialogOnDemand } from '../components/on-demand.tsx';
import { countOf } from '../data/preview.ts';
import type { DraftState } from './draft/draft.ts';
import { useEditor } from './editor-context.ts';
import classes from './editor.module.css';
import { ProblemList } from './problem-list.tsx';
import { WorkflowMenu } from './publishing/workflow-menu.tsx';
import type { Workflow } from './requests.ts';

const TestQuestion = dialogOnDemand(() => import('./testing/test-question.tsx'));

export function Heading({ name, back, children }: { name: string; back: string; children: ReactNode }): ReactNode {
  return (
    <Group gap={8} wrap="nowrap" className={classes.heading}>
      <ActionIcon component={Link} href={back} aria-label="Back">
        <IconArrowLeft size={18} />
      </ActionIcon>
      <Title order={1} className={classes.name}>
        {name}
      </Title>
      {children}
    </Group>
  );
}

function StatusBadge({ workflow: { status, version } }: { workflow: Workflow }): ReactNode {
  const [color, label] = {
    draft: ['gray', 'Draft'],
    published: ['green', `Live v${version}`],
    changed: ['yellow', `Edited since v${version}`],
    broken: ['red', `v${version} is broken`],
  }[status];
  return (
    <Badge color={color} flex="none">
      {label}
    </Badge>
  );
}

function Problems(): ReactNode {
  const { problems } = useEditor().check;
  const [isOpen, setOpen] = useState(false);
  if (problems.length === 0) return null;
  return (
    <Popover opened={isOpen} onChange={setOpen} position="bottom-end" width={360} shadow="md" trapFocus returnFocus>
      <Popover.Target>
        <Button
          size="xs"
          px={8}
          variant="light"
          color={hasErrors(problems) ? 'red' : 'yellow'}
          leftSection={<IconAlertCircle size={15} />}
          aria-label={countOf(problems.length, 'problem')}
          onClick={() => setOpen(!isOpen)}
        >
          {problems.length}
        </Button>
      </Popover.Target>
      <Popover.Dropdown p={4} mah="60vh" style={{ overflow: 'auto' }}>
        <ProblemList problems={problems} onLeave={() => setOpen(false)} />
      </Popover.Dropdown>
    </Popover>
  );
}

interface Props {
  readonly state: DraftState;
  /** The source in sight cannot be read, so the draft is not what the person sees. */
  readonly hasTextFault: boolean;
  readonly tabs: ReactNode;
  onPublish(): void;
}

export function TopBar({ state: { history, isSaved, error }, hasTextFault, tabs, onPublish }: Props): ReactNode {
  const { workflow, draft, tests, select } = useEditor();
  const [approval] = tests.approvals;
  const hasFailed = error !== undefined && !isSaved;
  const isStuck = hasFailed || hasTextFault;

  function test(): void {
    select('test');
    if (tests.isReady) tests.start();
  }

  return (
    <header className={classes.bar}>
      <Heading name={workflow.name} back="/workflows">
        <StatusBadge workflow={workflow} />
        <Text fz="xs" flex="none" c={isStuck ? 'var(--mantine-color-error)' : 'dimmed'} role="status">
          {isStuck ? 'Not saved' : isSaved ? 'Saved' : 'Saving…'}
        </Text>
      </Heading>
      <div className={classes.tabs}>{tabs}</div>
      <Group gap={6} wrap="nowrap" className={classes.actions}>
        <Tooltip label="Undo">
          <ActionIcon aria-label="Undo" disabled={history.past.length === 0} bg="transparent" onClick={draft.undo}>
            <IconArrowBackUp size={18} />
          </ActionIcon>
        </Tooltip>
        <Tooltip label="Redo">
          <ActionIcon aria-label="Redo" disabled={history.future.length === 0} bg="transparent" onClick={draft.redo}>
            <IconArrowForwardUp size={18} />
          </ActionIcon>
        </Tooltip>
        <span className={classes.spacer} />
        {approval ? <TestQuestion key={approval.id} first={approval} all={tests.approvals} /> : <Problems />}
        <Button
          size="xs"
          variant="default"
          leftSection={tests.isRunning ? <IconPlayerStop size={14} /> : <IconPlayerPlay size={14} />}
          onClick={tests.isRunning ? tests.stop : test}
        >
          {tests.isRunning ? 'Stop' : 'Test'}
        </Button>
        <Button size="xs" disabled={hasTextFault} onClick={onPublish}>
          Publish…
        </Button>
        <WorkflowMenu />
      </Group>
      {hasFailed && (
        <div role="alert" className={classes.failure}>
          Your edits are kept in this tab, and saving is being tried again. {error.message}
        </div>
      )}
    </header>
  );
}
