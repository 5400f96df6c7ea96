import type { ReactNode } from 'react';
import { useAllWorkflows } from '../../api/choices.ts';
import { client, type Schemas } from '../../api/client.ts';
import { hasRole, usePerson } from '../../api/session.ts';
import { usePages } from '../../api/use-pages.ts';
import {
  ChoiceFilter,
  ExportMenu,
  Filters,
  PeriodFilter,
  SearchFilter,
  useFilters,
  usePeriodStart,
} from '../../components/filters.tsx';
import { Empty } from '../../components/list.tsx';
import { LongList } from '../../components/long-list.tsx';
import { Page } from '../../components/page.tsx';
import { RUN_STATUSES, RunRow } from './run-row.tsx';

const POLL_MS = 5000;
const STATUS_CHOICES = Object.fromEntries(Object.entries(RUN_STATUSES).map(([status, { label }]) => [status, label]));

function WorkflowFilter(): ReactNode {
  const choices = Object.fromEntries(useAllWorkflows().map(({ name }) => [name, name]));
  return <ChoiceFilter name="workflow" label="Workflow" any="Any workflow" choices={choices} />;
}

export default function RunsPage(): ReactNode {
  const person = usePerson();
  const seesOthers = hasRole(person, 'editor');
  const [{ q, workflow, status, caller }] = useFilters();
  const filters = { q, workflow, caller, status: status as Schemas['RunStatus'] | undefined, from: usePeriodStart() };
  const pages = usePages(
    ['runs', filters],
    (page) => client.GET('/api/v1/runs', { params: { query: { ...page, ...filters } } }),
    // A search may read the whole log, which is too much to do again and again.
    { pollMs: q ? undefined : POLL_MS },
  );
  const empty = Object.values(filters).some(Boolean) ? (
    <Empty title="Nothing matches">No run fits this search and these filters.</Empty>
  ) : (
    <Empty title="No runs yet">Each call of a tool appears here, with who made it and how it went.</Empty>
  );

  return (
    <Page
      title="Runs"
      about={seesOthers ? 'Every call of a tool, newest first.' : 'Your calls of tools, newest first.'}
      actions={<ExportMenu path="/api/v1/runs/export" query={filters} />}
    >
      <Filters>
        <SearchFilter name="q" label="Search people, arguments and errors" />
        {seesOthers && <WorkflowFilter />}
        <ChoiceFilter name="status" label="Status" any="Any status" choices={STATUS_CHOICES} />
        {seesOthers && <ChoiceFilter name="caller" label="Caller" any="Anyone" choices={{ [person.id]: 'Only me' }} />}
        <PeriodFilter />
      </Filters>
      <LongList pages={pages} empty={empty}>
        {(run) => <RunRow run={run} />}
      </LongList>
    </Page>
  );
}
