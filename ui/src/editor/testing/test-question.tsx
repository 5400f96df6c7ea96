import { Button, Code, Group, List, Modal, Paper, Stack, Text } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { useMutation, useQueryClient } from '@tanstack/react-query';
import { Fragment, type ReactNode } from 'react';
import type { Approval } from '../../../../src/runs/run.ts';
import { runKey } from '../../canvas/use-run.ts';
import { CopyText } from '../../components/copy-text.tsx';
import { ErrorAlert } from '../../components/error-alert.tsx';
import { Form } from '../../components/form.tsx';
import { DataView } from '../../data/data-view.tsx';
import { countOf } from '../../data/preview.ts';
import { useAnswer } from '../../pages/approvals/answer.tsx';

const WORDS = {
  confirm: { title: 'This test is about to write', yes: 'Send it for real', no: 'Do not send' },
  approve: { title: 'This test needs approval', yes: 'Approve', no: 'Reject' },
  ask: { title: 'This test has a question', yes: 'Answer', no: 'Decline' },
};

function Request({ approval }: { approval: Approval }): ReactNode {
  const { kind, message, request, items, itemCount = items?.length ?? 0, writes } = approval;
  return (
    <>
      <Text size="sm" style={{ whiteSpace: 'pre-wrap', overflowWrap: 'anywhere' }}>
        {kind === 'confirm' ? 'A test uses the real system, so this change will be real.' : message}
      </Text>
      {request && (
        <>
          <Code block>{request.summary}</Code>
          <Paper withBorder>
            <DataView label="Request" value={request.details} maxHeight={260} />
          </Paper>
        </>
      )}
      {items && (
        <Paper withBorder>
          <DataView label={`For each of ${countOf(itemCount, 'item')}`} value={items} maxHeight={200} />
        </Paper>
      )}
      {writes.length > 0 && (
        <div>
          <Text size="sm">These writes may follow, without another question:</Text>
          <List size="sm">
            {writes.map((write, index) => (
              <List.Item key={index}>{write}</List.Item>
            ))}
          </List>
        </div>
      )}
    </>
  );
}

function OwnRequest({ approval }: { approval: Approval }): ReactNode {
  const queryClient = useQueryClient();
  const answer = useAnswer(approval);
  const decision = useMutation({
    mutationFn: (isYes: boolean) => (isYes ? answer.approve() : answer.reject()),
    onSuccess: () => queryClient.invalidateQueries({ queryKey: runKey(approval.runId) }),
  });
  return (
    <Form onSubmit={() => decision.mutate(true)}>
      <Request approval={approval} />
      {answer.fields}
      <ErrorAlert error={decision.error} />
      <Group gap="xs" justify="flex-end">
        <Button variant="default" disabled={decision.isPending} onClick={() => decision.mutate(false)}>
          {WORDS[approval.kind].no}
        </Button>
        <Button type="submit" loading={decision.isPending}>
          {WORDS[approval.kind].yes}
        </Button>
      </Group>
    </Form>
  );
}

const OthersRequests = ({ approvals }: { approvals: readonly Approval[] }): ReactNode => (
  <Stack gap="sm">
    {approvals.map((approval) => (
      <Fragment key={approval.id}>
        <Request approval={approval} />
        <CopyText label="Link for approvers" text={approval.url} />
      </Fragment>
    ))}
    <Text size="sm" c="dimmed">
      An approver other than you must decide. Send them the link, or they find it under Approvals.
    </Text>
  </Stack>
);

/**
 * What a test is waiting for: the tester's own requests one by one, which the bridge lists first, and then the
 * approvers' together. Closing it leaves the test waiting.
 */
export default function TestQuestion({ first, all }: { first: Approval; all: readonly Approval[] }): ReactNode {
  const [isOpen, { open, close }] = useDisclosure(true);
  const title = `${WORDS[first.kind].title}${all.length > 1 ? ` (${all.length} are open)` : ''}`;
  return (
    <>
      <Button size="xs" variant="light" color="orange" onClick={open}>
        Answer
      </Button>
      <Modal opened={isOpen} onClose={close} title={title} size="lg">
        {first.by === 'approver' ? <OthersRequests approvals={all} /> : <OwnRequest approval={first} />}
      </Modal>
    </>
  );
}
