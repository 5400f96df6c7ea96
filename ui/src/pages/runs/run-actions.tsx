import { Button, Text } from '@mantine/core';
import { notifications } from '@mantine/notifications';
import { useQueryClient } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { Link, useLocation } from 'wouter';
import type { RunDetail } from '../../../../src/runs/run.ts';
import { bodyOf, byId, client } from '../../api/client.ts';
import { hasRole, usePerson } from '../../api/session.ts';
import { isLive, runKey } from '../../canvas/use-run.ts';
import { editorPath } from '../../components/editor-path.ts';
import { FormDialog } from '../../components/form.tsx';
import { dialogOnDemand } from '../../components/on-demand.tsx';
import { keepAsTest, KeepDialog } from './keep-dialog.tsx';

const SettleDialog = dialogOnDemand(() => import('./settle-dialog.tsx'));

export function RunActions({ run }: { run: RunDetail }): ReactNode {
  const { id, workflow, status, steps, resumable, dataHidden } = run;
  const [, navigate] = useLocation();
  const queryClient = useQueryClient();
  const [dialog, setDialog] = useState<'cancel' | 'keep' | 'settle' | 'resume'>();
  const close = (): void => setDialog(undefined);
  const reload = (): Promise<void> => queryClient.invalidateQueries({ queryKey: runKey(id) });
  const mayKeep = hasRole(usePerson(), 'editor') && !dataHidden && (status === 'succeeded' || status === 'failed');
  const unknown = steps.filter((step) => step.status === 'unknown');
  const doubt = unknown.find(({ key }) => key === run.error?.step) ?? unknown.at(-1);

  async function cancel(): Promise<void> {
    await client.POST('/api/v1/runs/{id}/cancel', byId(id));
    await reload();
  }

  async function keep(name: string): Promise<void> {
    await keepAsTest(workflow, run, name);
    notifications.show({ color: 'green', message: `The test is in the draft of ${workflow}.` });
  }

  async function resume(): Promise<void> {
    const next = bodyOf(
      await client.POST('/api/v1/runs/{id}/resume', { params: { path: { id }, query: { wait: 0 } } }),
    );
    if (next.id === id) await reload();
    else navigate(`/runs/${next.id}`);
  }

  return (
    <>
      {steps.length > 0 && (
        <Button component={Link} href={`${editorPath(workflow)}?run=${id}`} variant="default">
          Open on the canvas
        </Button>
      )}
      {mayKeep && (
        <Button variant="default" onClick={() => setDialog('keep')}>
          Keep as a test
        </Button>
      )}
      {isLive(run) && !dataHidden && (
        <Button variant="default" onClick={() => setDialog('cancel')}>
          Cancel run
        </Button>
      )}
      {resumable && (
        <Button onClick={() => setDialog(status === 'unknown' ? 'settle' : 'resume')}>
          {status === 'unknown' ? 'Say what happened' : 'Resume'}
        </Button>
      )}

      {dialog === 'cancel' && (
        <FormDialog title="Cancel this run?" action="Stop the run" isDangerous onSubmit={cancel} onClose={close}>
          <Text size="sm">A write that is under way finishes first. Writes already made are not undone.</Text>
        </FormDialog>
      )}
      {dialog === 'resume' && (
        <FormDialog title="Resume this run?" action="Resume run" onSubmit={resume} onClose={close}>
          <Text size="sm">
            It goes on from where it stopped, as {run.caller.name}. Finished steps do not run again.
          </Text>
        </FormDialog>
      )}
      {dialog === 'keep' && <KeepDialog onKeep={keep} onClose={close} />}
      {dialog === 'settle' && doubt && <SettleDialog runId={id} step={doubt} onSettled={reload} onClose={close} />}
    </>
  );
}
