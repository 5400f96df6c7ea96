import { Anchor, List, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { Link, useParams } from 'wouter';
import { api, byId } from '../../api/client.ts';
import { useRun } from '../../canvas/use-run.ts';
import { ExactValue } from '../../components/exact-value.tsx';
import { Rows } from '../../components/list.tsx';
import { Loaded } from '../../components/loaded.tsx';
import { Notice } from '../../components/notice.tsx';
import { Card, Page, Section } from '../../components/page.tsx';
import { Time } from '../../components/time.tsx';
import { countOf } from '../../data/preview.ts';
import { entriesOf } from '../../data/tree-rows.ts';
import { ApprovalBadge, ApprovalRow, type Approval } from './approval-row.tsx';
import { Decision } from './decision.tsx';
import { inPlainWords } from './write-words.ts';

const POLL_MS = 5000;

function Standing({ approval }: { approval: Approval }): ReactNode {
  const { status, kind, by, caller, decidedBy, reason } = approval;
  const who = decidedBy?.name ?? 'Someone';
  switch (status) {
    case 'pending':
      return (
        <Notice>
          {by === 'approver'
            ? `An approver other than ${caller.name} must decide.`
            : `Only ${caller.name} can answer this.`}
        </Notice>
      );
    case 'approved':
      return (
        <Notice color="green" title={`${who} ${kind === 'ask' ? 'answered' : 'approved'} this`}>
          {reason ?? 'The assistant can fetch the result once the run has ended.'}
        </Notice>
      );
    case 'rejected':
      return (
        <Notice color="red" title={`${who} rejected this`}>
          {reason ?? 'The run ended here.'}
        </Notice>
      );
    case 'expired':
      return <Notice>Nobody answered in time, so the run ended here.</Notice>;
    case 'cancelled':
      return <Notice>The run has stopped, so this needs no answer.</Notice>;
  }
}

/** One run may have several requests open, or come to another. */
function OtherRequests({ approval: { id, runId } }: { approval: Approval }): ReactNode {
  const others = useRun(runId).data?.approvals.filter((other) => other.mayDecide && other.id !== id) ?? [];
  if (others.length === 0) return null;
  return (
    <Section title="This run also asks">
      <Rows>
        {others.map((other) => (
          <ApprovalRow key={other.id} approval={other} />
        ))}
      </Rows>
    </Section>
  );
}

function Request({ approval }: { approval: Approval }): ReactNode {
  const { title, caller, message, input, request, items, itemCount = items?.length ?? 0, writes, status } = approval;
  const about = (
    <>
      Called by {caller.name} <Time at={approval.createdAt} />.{' '}
      {status === 'pending' && (
        <>
          Expires <Time at={approval.expiresAt} />.
        </>
      )}
    </>
  );
  return (
    <Page
      isNarrow
      title={title}
      about={about}
      badge={<ApprovalBadge approval={approval} />}
      back={{ href: '/approvals', label: 'Approvals' }}
    >
      {!approval.mayDecide && <Standing approval={approval} />}
      <Text style={{ whiteSpace: 'pre-wrap', overflowWrap: 'anywhere' }}>{message}</Text>
      {status === 'approved' && <OtherRequests approval={approval} />}
      {entriesOf(input).length > 0 && (
        <Section title="Asked with">
          <Card>
            <ExactValue value={input} />
          </Card>
        </Section>
      )}
      {items && (
        <Section
          title={`For each of ${countOf(itemCount, 'item')}`}
          about={itemCount > items.length && `Only the first ${items.length} are shown. Approving covers them all.`}
        >
          <Card>
            <ExactValue value={items} />
          </Card>
        </Section>
      )}
      {request && (
        <Section title="The first change, as it is sent">
          <Card>
            <Stack gap="sm">
              <Text size="sm" fw={600}>
                {inPlainWords(request.summary)}
              </Text>
              <ExactValue value={request.details} />
            </Stack>
          </Card>
        </Section>
      )}
      {writes.length > 0 && (
        <Section title="Changes that may follow">
          <List size="sm" spacing={4} listStyleType="disc" style={{ overflowWrap: 'anywhere' }}>
            {writes.map((write, index) => (
              <List.Item key={index}>{inPlainWords(write)}</List.Item>
            ))}
          </List>
        </Section>
      )}
      {approval.mayDecide && <Decision approval={approval} />}
      <Anchor component={Link} href={`/runs/${approval.runId}`} size="sm" mr="auto">
        See the run
      </Anchor>
    </Page>
  );
}

export default function ApprovalPage(): ReactNode {
  const { id = '' } = useParams();
  const query = api.useQuery('get', '/api/v1/approvals/{id}', byId(id), {
    refetchInterval: ({ state }) => state.data?.status === 'pending' && POLL_MS,
  });
  return <Loaded query={query}>{(approval) => <Request key={id} approval={approval} />}</Loaded>;
}
