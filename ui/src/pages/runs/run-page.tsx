import { Anchor, Progress, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { Link, useParams } from 'wouter';
import type { RunDetail } from '../../../../src/runs/run.ts';
import { isLive, useRun } from '../../canvas/use-run.ts';
import { Facts } from '../../components/facts.tsx';
import { Empty, Row, Rows } from '../../components/list.tsx';
import { Loaded } from '../../components/loaded.tsx';
import { Notice } from '../../components/notice.tsx';
import { Page, Section } from '../../components/page.tsx';
import { formatDuration, Time } from '../../components/time.tsx';
import { countOf } from '../../data/preview.ts';
import { ApprovalRow } from '../approvals/approval-row.tsx';
import { DataPair } from './data-pair.tsx';
import { RunActions } from './run-actions.tsx';
import { RunBadge } from './run-row.tsx';
import { Timeline } from './timeline.tsx';

const DOORS = {
  mcp: 'MCP',
  rest: 'The REST API',
  a2a: 'A2A',
  test: 'A test in the editor',
  notification: 'A notification',
};

const leftOut = (count: number): string | false => count > 0 && `${count.toLocaleString('en')} more are not shown.`;

function Outcome({ run }: { run: RunDetail }): ReactNode {
  const { status, error, openApprovals = [], progress, resumedAs, dataHidden } = run;
  return (
    <>
      {status === 'running' && progress && (
        <div>
          <Progress value={progress.percent} size="sm" aria-label="Progress" />
          <Text fz="xs" c="dimmed" mt={4}>
            {progress.message}
          </Text>
        </div>
      )}
      {error && (
        <Notice
          color={status === 'failed' ? 'red' : 'yellow'}
          title={error.step && `Stopped at the step “${error.step}”`}
        >
          {error.message}
        </Notice>
      )}
      {openApprovals.map(({ id, by, caller, message }) => (
        <Notice key={id} color="yellow" title={`Waiting for ${by === 'approver' ? 'an approver' : caller.name}`}>
          {message}{' '}
          <Anchor component={Link} href={`/approvals/${id}`} inherit c="inherit" underline="always">
            Open the request
          </Anchor>
        </Notice>
      ))}
      {status === 'held' && (
        <Notice>It was under way when a backup was made. An administrator decides how it goes on.</Notice>
      )}
      {resumedAs && (
        <Notice>
          An administrator resumed it.{' '}
          <Anchor component={Link} href={`/runs/${resumedAs}`} inherit c="inherit" underline="always">
            See how it went on
          </Anchor>
        </Notice>
      )}
      {dataHidden && <Notice>Only its caller and administrators can see this run’s data.</Notice>}
    </>
  );
}

function Run({ run }: { run: RunDetail }): ReactNode {
  const { id, workflow, version, server, via, caller, durationMs, repeats, steps, writes, passedOver, approvals } = run;
  return (
    <Page
      title={workflow}
      badge={<RunBadge status={run.status} />}
      back={{ href: '/runs', label: 'Runs' }}
      actions={<RunActions run={run} />}
    >
      <Outcome run={run} />
      <Facts
        facts={[
          ['Called by', caller.client ? `${caller.name}, with ${caller.client}` : caller.name],
          ['Through', server ? `${DOORS[via]}, on the server ${server}` : DOORS[via]],
          ['Started', <Time key="started" at={run.startedAt} isExact />],
          ['Took', durationMs !== undefined && formatDuration(durationMs)],
          ['Version', version > 0 && version],
          ['Repeats', repeats > 0 && `${countOf(repeats, 'later call')} got this run’s answer`],
          ['Id', id],
        ]}
      />
      <DataPair values={{ Arguments: run.input, Result: run.output }} />
      <Section title="Steps" about={leftOut(run.stepsLeftOut)}>
        {steps.length > 0 ? (
          <Timeline steps={steps} isLive={isLive(run)} />
        ) : (
          <Empty>
            {isLive(run) ? 'No step has been recorded yet.' : 'No step ran, or the steps are no longer kept.'}
          </Empty>
        )}
      </Section>
      {writes.length > 0 && (
        <Section title="Writes made" about={leftOut(run.writeCount - writes.length)}>
          <Rows>
            {writes.map(({ step, summary }, index) => (
              <Row key={index} title={step} detail={summary} wraps />
            ))}
          </Rows>
        </Section>
      )}
      {passedOver.length > 0 && (
        <Section title="Failures passed over" about={leftOut(run.passedOverCount - passedOver.length)}>
          <Rows>
            {passedOver.map(({ step, message }, index) => (
              <Row key={index} title={step} detail={message} wraps />
            ))}
          </Rows>
        </Section>
      )}
      {run.omitted && (
        <Section title="Fields left out" about="Write ?. in the path of a field that may be absent.">
          <Rows>
            {run.omitted.map(({ step, field, message }, index) => (
              <Row key={index} title={step ? `${step}: ${field}` : field} detail={message} wraps />
            ))}
          </Rows>
        </Section>
      )}
      {approvals.length > 0 && (
        <Section title="Approvals">
          <Rows>
            {approvals.map((approval) => (
              <ApprovalRow key={approval.id} approval={approval} />
            ))}
          </Rows>
        </Section>
      )}
    </Page>
  );
}

export default function RunPage(): ReactNode {
  const { id } = useParams();
  return <Loaded query={useRun(id)}>{(run) => <Run key={run.id} run={run} />}</Loaded>;
}
