import { Button, Group, Paper, Stack, Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { hasErrors, type Problem } from '../../../../src/core/problem.ts';
import { api, byName, client, type Schemas } from '../../api/client.ts';
import { Dialog } from '../../components/dialog.tsx';
import { ErrorAlert } from '../../components/error-alert.tsx';
import { Loading } from '../../components/loading.tsx';
import { startsWith, type Fields } from '../../data/path.ts';
import { useEditor } from '../editor-context.ts';
import { BreakingChanges, ProblemList, Warnings } from '../problem-list.tsx';
import { readExactly } from '../requests.ts';
import { Difference } from './difference.tsx';
import { Published } from './published.tsx';

type Preview = Schemas['PublishPreview'] & { revision: number; source: Fields };

/** A problem of this workflow gets its place in the draft; one that it would cause elsewhere is named by that place. */
function ownProblems(name: string, problems: readonly Problem[]): Problem[] {
  return problems.map((problem) =>
    startsWith(problem.path, ['workflows', name])
      ? { ...problem, path: problem.path.slice(2) }
      : { ...problem, path: [], message: `${problem.path.slice(0, 2).join(' ')}: ${problem.message}` },
  );
}

const isLiveAlready = ({ live, differences }: Preview): boolean => live !== undefined && differences.length === 0;

function consequenceOf(preview: Preview): string {
  const { live, liveVersion, problems } = preview;
  if (hasErrors(problems)) return 'Mend these first. Choose one to go to its place.';
  if (isLiveAlready(preview))
    return `There is nothing to publish: the draft is the same as version ${liveVersion}, which is live.`;
  if (live) return `New calls will use this in place of version ${liveVersion}. Runs under way keep their version.`;
  return 'Publishing makes it available to everyone who may use its server. Later edits stay a draft until you publish again.';
}

function Review({ preview, onLeave }: { preview: Preview; onLeave(): void }): ReactNode {
  const { workflow } = useEditor();
  const { live, warnings, failingTests, problems, source } = preview;
  return (
    <>
      <Text size="sm">{consequenceOf(preview)}</Text>
      {problems.length > 0 && (
        <Paper withBorder p={4}>
          <ProblemList problems={ownProblems(workflow.name, problems)} onLeave={onLeave} />
        </Paper>
      )}
      <BreakingChanges warnings={warnings} />
      <Warnings title="Saved tests fail" warnings={failingTests} />
      {live && !isLiveAlready(preview) && <Difference before={live} after={source} />}
    </>
  );
}

export default function PublishDialog({ onClose }: { onClose(): void }): ReactNode {
  const { workflow, draft, refresh } = useEditor();
  const { name } = workflow;
  const { data: preview, error } = useQuery({
    queryKey: ['publish-preview', name],
    // The revision is sent back, so that what is published is what was shown.
    async queryFn(): Promise<Preview> {
      await draft.flush();
      await refresh();
      const revision = await draft.flush();
      const answer = await client.GET('/api/v1/workflows/{name}/publish', { ...byName(name), parseAs: 'text' });
      return { ...readExactly<Preview>(answer), revision, source: draft.state().history.present };
    },
    staleTime: Infinity,
    gcTime: 0,
    retry: false,
  });
  const publish = api.useMutation('post', '/api/v1/workflows/{name}/publish', { onSuccess: refresh });

  if (publish.data) {
    return (
      <Dialog
        onClose={onClose}
        closeOnClickOutside={false}
        size="xl"
        title={`Version ${publish.data.version} of ${name} is live`}
      >
        <Published servers={publish.data.servers} onDone={onClose} />
      </Dialog>
    );
  }
  return (
    <Dialog onClose={onClose} size={preview?.live && !isLiveAlready(preview) ? 'xl' : 'md'} title={`Publish ${name}`}>
      <Stack>
        {preview ? <Review preview={preview} onLeave={onClose} /> : !error && <Loading />}
        <ErrorAlert error={error ?? publish.error} />
        <Group justify="flex-end" gap="xs">
          <Button variant="default" onClick={onClose}>
            Cancel
          </Button>
          <Button
            disabled={!preview || hasErrors(preview.problems) || isLiveAlready(preview)}
            loading={publish.isPending}
            onClick={() => publish.mutate({ ...byName(name), body: { revision: preview?.revision } })}
          >
            Publish
          </Button>
        </Group>
      </Stack>
    </Dialog>
  );
}
