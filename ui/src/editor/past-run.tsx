import { Badge, Button, Group, Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { RunDetail } from '../../../src/runs/run.ts';
import { readOutline } from '../canvas/outline.ts';
import { RunCanvas } from '../canvas/run-canvas.tsx';
import { editorPath } from '../components/editor-path.ts';
import { Loading } from '../components/loading.tsx';
import { fieldsOf } from '../data/path.ts';
import classes from './editor.module.css';
import { checkSource, loadVersion } from './requests.ts';
import { Heading } from './top-bar.tsx';

/** A run on the version that ran it. A viewer who may not edit sees the steps that the run reached. */
export default function PastRun({ run, mayEdit }: { run: RunDetail; mayEdit: boolean }): ReactNode {
  const { id, workflow: name, version, status } = run;
  const { data: workflow, isLoading } = useQuery({
    queryKey: ['run-picture', id],
    enabled: mayEdit && (version > 0 || run.source !== undefined),
    async queryFn() {
      const source = fieldsOf(run.source ?? (await loadVersion(name, version)).source);
      return { source, outline: readOutline(source, (await checkSource(name, source)).outline) };
    },
  });

  return (
    <div className={classes.editor}>
      <header className={classes.bar}>
        <Heading name={name} back={`/runs/${id}`}>
          <Badge flex="none" color={{ succeeded: 'green', failed: 'red' }[status as string] ?? 'gray'}>
            {status.replace('_', ' ')}
          </Badge>
        </Heading>
        <Group gap="sm" wrap="nowrap" className={classes.actions}>
          <Text fz="xs" c="dimmed" truncate>
            {version > 0 ? `Version ${version}` : 'Test'} · {run.caller.name} ·{' '}
            {new Date(run.startedAt).toLocaleString()}
          </Text>
          <span className={classes.spacer} />
          {mayEdit && (
            <Button
              size="xs"
              flex="none"
              component={Link}
              href={`${editorPath(name)}${run.dataHidden ? '' : `?data=${id}`}`}
            >
              {run.dataHidden ? 'Edit' : 'Edit with this data'}
            </Button>
          )}
        </Group>
      </header>
      <main className={classes.main}>{isLoading ? <Loading /> : <RunCanvas run={run} workflow={workflow} />}</main>
    </div>
  );
}
