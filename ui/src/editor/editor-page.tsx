import { Anchor, Stack } from '@mantine/core';
import { useDocumentTitle } from '@mantine/hooks';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Link, useSearchParams } from 'wouter';
import { hasRole, usePerson } from '../api/session.ts';
import { useFormat } from '../api/use-format.ts';
import { useRun } from '../canvas/use-run.ts';
import { ErrorAlert } from '../components/error-alert.tsx';
import { Loading } from '../components/loading.tsx';
import { onDemand } from '../components/on-demand.tsx';
import { workflowKey } from './draft/use-draft.ts';
import { Editor } from './editor.tsx';
import { loadWorkflow } from './requests.ts';

const PastRun = onDemand(() => import('./past-run.tsx'));

function Pending({ error }: { error: unknown }): ReactNode {
  if (!error) return <Loading />;
  return (
    <Stack component="main" maw={480} mx="auto" mt={96} px="md">
      <ErrorAlert title="This cannot be opened" error={error} />
      <Anchor component={Link} href="/workflows" size="sm">
        Back to the workflows
      </Anchor>
    </Stack>
  );
}

function OpenedDraft({ name }: { name: string }): ReactNode {
  const workflow = useQuery({ queryKey: workflowKey(name), queryFn: () => loadWorkflow(name), gcTime: 0 });
  const format = useFormat();
  if (!workflow.data || !format.data) return <Pending error={workflow.error ?? format.error} />;
  return <Editor workflow={workflow.data} format={format.data} />;
}

function OpenedRun({ id }: { id: string }): ReactNode {
  const run = useRun(id);
  const mayEdit = hasRole(usePerson(), 'editor');
  return run.data ? <PastRun run={run.data} mayEdit={mayEdit} /> : <Pending error={run.error} />;
}

export default function EditorPage({ name }: { name: string }): ReactNode {
  const runId = useSearchParams()[0].get('run');
  useDocumentTitle(`${name} · Toolspan`);
  return runId ? <OpenedRun id={runId} /> : <OpenedDraft key={name} name={name} />;
}
