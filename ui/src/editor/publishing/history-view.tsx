import { Badge, Button, Group, NativeSelect, NavLink, Stack, Text, Title } from '@mantine/core';
import { skipToken, useQuery, type UseQueryResult } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { byName, client } from '../../api/client.ts';
import { usePages } from '../../api/use-pages.ts';
import { INPUT } from '../../canvas/step-tree.ts';
import { ErrorAlert } from '../../components/error-alert.tsx';
import { FormDialog } from '../../components/form.tsx';
import { Loading } from '../../components/loading.tsx';
import { Time } from '../../components/time.tsx';
import type { Fields } from '../../data/path.ts';
import { useEditor } from '../editor-context.ts';
import classes from '../editor.module.css';
import { loadVersion } from '../requests.ts';
import { Difference } from './difference.tsx';

const DRAFT = 0;

function useVersionSource(name: string, version: number): UseQueryResult<Fields> {
  return useQuery({
    queryKey: ['version-source', name, version],
    queryFn: version === DRAFT ? skipToken : async () => (await loadVersion(name, version)).source,
  });
}

function Comparison({ version, versions }: { version: number; versions: readonly number[] }): ReactNode {
  const { workflow, source, draft, edit, select, refresh } = useEditor();
  const [other, setOther] = useState(versions.find((earlier) => earlier < version) ?? DRAFT);
  const [isAsking, setAsking] = useState(false);
  const chosen = useVersionSource(workflow.name, version);
  const compared = useVersionSource(workflow.name, other);
  const otherSource = other === DRAFT ? source : compared.data;
  const isOtherOlder = other !== DRAFT && other < version;
  const [before, after] = isOtherOlder ? [otherSource, chosen.data] : [chosen.data, otherSource];

  return (
    <Stack miw={0} gap="sm">
      <Group gap="xs">
        <Title order={2}>Version {version}</Title>
        <NativeSelect
          size="xs"
          mr="auto"
          aria-label="Compare with"
          value={other}
          onChange={({ target }) => setOther(Number(target.value))}
          data={[DRAFT, ...versions.filter((number) => number !== version)].map((number) => ({
            value: String(number),
            label: number === DRAFT ? 'compared with the draft' : `compared with version ${number}`,
          }))}
        />
        <Button
          size="xs"
          variant="default"
          disabled={!chosen.data}
          onClick={() => {
            edit((now) => chosen.data ?? now);
            select(INPUT);
          }}
        >
          Use as the draft
        </Button>
        {version !== workflow.version && (
          <Button size="xs" variant="default" onClick={() => setAsking(true)}>
            Roll back to it
          </Button>
        )}
      </Group>
      <ErrorAlert error={chosen.error ?? compared.error} />
      {before && after && <Difference before={before} after={after} />}
      {isAsking && (
        <FormDialog
          title={`Roll back to version ${version}?`}
          action="Roll back"
          onClose={() => setAsking(false)}
          onSubmit={async () => {
            await draft.flush();
            await client.POST('/api/v1/workflows/{name}/rollback', { ...byName(workflow.name), body: { version } });
            await refresh();
          }}
        >
          It goes live at once, as a new version. Edits that you have not published stay in the draft.
        </FormDialog>
      )}
    </Stack>
  );
}

export default function HistoryView(): ReactNode {
  const { workflow } = useEditor();
  const [chosen, setChosen] = useState<number>();
  const { name, version: live } = workflow;
  const {
    items: versions,
    error,
    hasMore,
    loadMore,
  } = usePages(['versions', name, live], (query) =>
    client.GET('/api/v1/workflows/{name}/versions', { params: { path: { name }, query } }),
  );
  const version = chosen ?? versions?.[0]?.version;

  if (!versions) return <div className={classes.page}>{error ? <ErrorAlert error={error} /> : <Loading />}</div>;
  if (version === undefined) {
    return (
      <Stack className={classes.page} gap={4} align="center" pt={96}>
        <Title order={2}>Nothing is published yet</Title>
        <Text size="sm" c="dimmed" ta="center">
          Each time you publish, that version is kept here to compare with and roll back to.
        </Text>
      </Stack>
    );
  }
  return (
    <div className={`${classes.page} ${classes.history}`}>
      <Stack gap={2}>
        {versions.map((item) => (
          <NavLink
            key={item.version}
            component="button"
            active={item.version === version}
            color="gray"
            bdrs="md"
            label={`Version ${item.version}`}
            description={
              <>
                <Time at={item.publishedAt} /> · {item.publishedBy}
              </>
            }
            rightSection={item.live && <Badge color="green">Live</Badge>}
            onClick={() => setChosen(item.version)}
          />
        ))}
        {hasMore && (
          <Button variant="subtle" size="xs" onClick={loadMore}>
            Show older
          </Button>
        )}
      </Stack>
      <Comparison key={version} version={version} versions={versions.map((item) => item.version)} />
    </div>
  );
}
