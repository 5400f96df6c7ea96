import { ActionIcon, Stack, Text } from '@mantine/core';
import { upperFirst } from '@mantine/hooks';
import { IconChevronRight } from '@tabler/icons-react';
import { useState, type ReactNode } from 'react';
import { useAllPeople } from '../../api/choices.ts';
import { client, type Schemas } from '../../api/client.ts';
import { usePages } from '../../api/use-pages.ts';
import { Dialog } from '../../components/dialog.tsx';
import { ExactValue } from '../../components/exact-value.tsx';
import { Facts } from '../../components/facts.tsx';
import {
  ChoiceFilter,
  ExportMenu,
  Filters,
  PeriodFilter,
  SearchFilter,
  useFilters,
  usePeriodStart,
} from '../../components/filters.tsx';
import { Empty, Row } from '../../components/list.tsx';
import { LongList } from '../../components/long-list.tsx';
import { Card, Page } from '../../components/page.tsx';
import { Time } from '../../components/time.tsx';
import { AUDIT_KINDS, phraseOf } from './audit-words.ts';

type AuditEvent = Schemas['AuditEvent'];

function EventDialog({ event, onClose }: { event: AuditEvent; onClose(): void }): ReactNode {
  const { at, actor, action, subject, details } = event;
  return (
    <Dialog size="lg" title={`${actor.name} ${phraseOf(action)} ${subject}`} onClose={onClose}>
      <Stack>
        <Facts
          facts={[
            ['When', <Time key="at" at={at} isExact />],
            ['Action', action],
            ['Credential', actor.credential],
          ]}
        />
        {details !== null && (
          <Card>
            <ExactValue value={details} />
          </Card>
        )}
      </Stack>
    </Dialog>
  );
}

function EventRow({ event: { at, actor, action, subject }, onOpen }: { event: AuditEvent; onOpen(): void }): ReactNode {
  const title = (
    <>
      <Text span inherit fw={400}>
        {upperFirst(phraseOf(action))}
      </Text>{' '}
      {subject}
    </>
  );
  return (
    <Row
      title={title}
      detail={
        <>
          {actor.name} · <Time at={at} isExact />
        </>
      }
    >
      <ActionIcon aria-label={`Details of ${action} ${subject}`} onClick={onOpen}>
        <IconChevronRight size={16} />
      </ActionIcon>
    </Row>
  );
}

export default function AuditPage(): ReactNode {
  const [{ actor, action, subject }] = useFilters();
  const filters = { actor, action, subject: subject?.trim() || undefined, from: usePeriodStart() };
  const pages = usePages(['audit', filters], (page) =>
    client.GET('/api/v1/audit', { params: { query: { ...page, ...filters } } }),
  );
  const people = useAllPeople().items?.map(({ id, name }) => [id, name]) ?? [];
  const actors = { ...Object.fromEntries(people), 'admin-key': 'Administrator key' };
  const [shown, setShown] = useState<AuditEvent>();

  return (
    <Page
      title="Audit"
      about="Who changed, published or approved what. Calls of tools are under Runs."
      actions={<ExportMenu path="/api/v1/audit/export" query={filters} />}
    >
      <Filters>
        <SearchFilter name="subject" label="Exact name of what was changed" />
        <ChoiceFilter name="action" label="Kind" any="Anything" choices={AUDIT_KINDS} />
        <ChoiceFilter name="actor" label="Person" any="Anyone" choices={actors} />
        <PeriodFilter />
      </Filters>
      <LongList pages={pages} empty={<Empty title="Nothing matches">No event fits these filters.</Empty>}>
        {(event) => <EventRow event={event} onOpen={() => setShown(event)} />}
      </LongList>
      {shown && <EventDialog event={shown} onClose={() => setShown(undefined)} />}
    </Page>
  );
}
