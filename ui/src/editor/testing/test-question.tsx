import { Button, Code, Group, List, Modal, Paper, Stack, Text } from '@mantine/core';
import { useQueryClient } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import type { Approval } from '../../../../src/runs/run.ts';
import { api } from '../../api/client.ts';
import { runKey } from '../../canvas/use-run.ts';
import { CopyText } from '../../components/copy-text.tsx';
import { ErrorAlert } from '../../components/error-alert.tsx';
import { DataView } from '../../data/data-view.tsx';
import { SchemaForm } from '../../forms/schema-form.tsx';

const WORDS = {
  confirm: { title: 'This test is about to write', yes: 'Send it for real', no: 'Do not send' },
  approve: { title: 'This test needs approval', yes: 'Approve', no: 'Reject' },
  ask: { title: 'This test has a question', yes: 'Answer', no: 'Decline' },
};

/** What a test is waiting for. Closing it leaves the test waiting. */
export default function TestQuestion({ approval }: { approval: Approval }): ReactNode {
  const { id, runId, kind, message, request, items, writes, schema } = approval;
  const [isOpen, setOpen] = useState(true);
  const [value, setValue] = useState<unknown>();
  const queryClient = useQueryClient();
  const decision = api.useMutation('post', '/api/v1/approvals/{id}/decision', {
    onSuccess: () => queryClient.invalidateQueries({ queryKey: runKey(runId) }),
  });
  const decide = (approve: boolean): void =>
    decision.mutate({ params: { path: { id } }, body: { approve, ...(approve && schema && { value }) } });

  return (
    <>
      <Button size="xs" variant="light" color="orange" onClick={() => setOpen(true)}>
        Answer
      </Button>
      <Modal opened={isOpen} onClose={() => setOpen(false)} title={WORDS[kind].title} size="lg">
        <Stack gap="sm">
          <Text size="sm">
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
              <DataView label="For each of" value={items} maxHeight={200} />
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
          {schema && <SchemaForm schema={schema} label="Answer" value={value} onChange={setValue} />}
          <ErrorAlert error={decision.error} />
          {approval.by === 'approver' ? (
            <>
              <Text size="sm">
                An approver other than you must decide. They find it under Approvals, or at this link.
              </Text>
              <CopyText label="Link for approvers" text={approval.url} />
            </>
          ) : (
            <Group gap="xs" justify="flex-end">
              {' '}
              <Button variant="default" disabled={decision.isPending} onClick={() => decide(false)}>
                {WORDS[kind].no}
              </Button>
              <Button loading={decision.isPending} onClick={() => decide(true)}>
                {WORDS[kind].yes}
              </Button>
            </Group>
          )}
        </Stack>
      </Modal>
    </>
  );
}
