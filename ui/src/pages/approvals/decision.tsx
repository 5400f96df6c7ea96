import { Button, Group, Textarea } from '@mantine/core';
import { useDisclosure, useInputState } from '@mantine/hooks';
import type { ReactNode } from 'react';
import { useChange } from '../../api/use-change.ts';
import { ErrorAlert } from '../../components/error-alert.tsx';
import { Form, FormDialog } from '../../components/form.tsx';
import { useAnswer } from './answer.tsx';
import type { Approval } from './approval-row.tsx';

interface RejectProps {
  readonly action: string;
  onReject(reason?: string): Promise<unknown>;
  onClose(): void;
}

function RejectDialog({ action, onReject, onClose }: RejectProps): ReactNode {
  const [reason, setReason] = useInputState('');
  const reject = (): Promise<unknown> => onReject(reason.trim() || undefined);
  return (
    <FormDialog title={`${action} this request?`} action={action} isDangerous onSubmit={reject} onClose={onClose}>
      <Textarea
        label="Reason"
        description="Optional. The run ends, and its caller is told this."
        rows={3}
        maxLength={2000}
        data-autofocus
        value={reason}
        onChange={setReason}
      />
    </FormDialog>
  );
}

export function Decision({ approval }: { approval: Approval }): ReactNode {
  const isQuestion = approval.kind === 'ask';
  const answer = useAnswer(approval);
  const [isRejecting, rejecting] = useDisclosure();
  const approve = useChange(answer.approve);
  const refusal = isQuestion ? 'Decline' : 'Reject';

  return (
    <Form onSubmit={approve.mutate}>
      {answer.fields}
      <ErrorAlert error={approve.error} />
      <Group grow gap="sm">
        <Button size="md" variant="default" onClick={rejecting.open}>
          {refusal}
        </Button>
        <Button size="md" type="submit" loading={approve.isPending}>
          {isQuestion ? 'Send answer' : 'Approve'}
        </Button>
      </Group>
      {isRejecting && <RejectDialog action={refusal} onReject={answer.reject} onClose={rejecting.close} />}
    </Form>
  );
}
