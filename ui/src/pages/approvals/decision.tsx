import { Button, Group, Textarea } from '@mantine/core';
import { useDisclosure, useInputState } from '@mantine/hooks';
import { useState, type ReactNode } from 'react';
import { stringifyJson } from '../../../../src/core/json.ts';
import { byId, client } from '../../api/client.ts';
import { useChange } from '../../api/use-change.ts';
import { ErrorAlert } from '../../components/error-alert.tsx';
import { Form, FormDialog } from '../../components/form.tsx';
import { onDemand } from '../../components/on-demand.tsx';
import type { Approval } from './approval-row.tsx';

const SchemaForm = onDemand(() => import('../../forms/schema-form.tsx').then((form) => ({ default: form.SchemaForm })));

const decide = (id: string, body: { approve: boolean; reason?: string; value?: unknown }): Promise<unknown> =>
  client.POST('/api/v1/approvals/{id}/decision', { ...byId(id), body, bodySerializer: stringifyJson });

function RejectDialog({ id, action, onClose }: { id: string; action: string; onClose(): void }): ReactNode {
  const [reason, setReason] = useInputState('');
  const reject = (): Promise<unknown> => decide(id, { approve: false, reason: reason.trim() || undefined });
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

export function Decision({ approval: { id, kind, schema = {} } }: { approval: Approval }): ReactNode {
  const isQuestion = kind === 'ask';
  const [value, setValue] = useState<unknown>(schema.properties ? {} : undefined);
  const [isRejecting, rejecting] = useDisclosure();
  const approve = useChange(() => decide(id, { approve: true, value }));
  const refusal = isQuestion ? 'Decline' : 'Reject';

  return (
    <Form onSubmit={approve.mutate}>
      {isQuestion && (
        <SchemaForm
          schema={schema}
          label={schema.properties ? undefined : 'Your answer'}
          value={value}
          onChange={setValue}
        />
      )}
      <ErrorAlert error={approve.error} />
      <Group grow gap="sm">
        <Button size="md" variant="default" onClick={rejecting.open}>
          {refusal}
        </Button>
        <Button size="md" type="submit" loading={approve.isPending}>
          {isQuestion ? 'Send answer' : 'Approve'}
        </Button>
      </Group>
      {isRejecting && <RejectDialog id={id} action={refusal} onClose={rejecting.close} />}
    </Form>
  );
}
