import { Badge, Box, Button } from '@mantine/core';
import { IconPlus } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { Link, useLocation, useParams } from 'wouter';
import { client, type Schemas } from '../../api/client.ts';
import { useIsAdministrator } from '../../api/session.ts';
import { useBrokenConnections } from '../../api/use-broken-connections.ts';
import { usePages } from '../../api/use-pages.ts';
import { ConnectorLink } from '../../components/connector-link.tsx';
import { useFilters } from '../../components/filters.tsx';
import { Empty, List, Row } from '../../components/list.tsx';
import { dialogOnDemand } from '../../components/on-demand.tsx';
import { Page } from '../../components/page.tsx';
import { textOf } from '../../data/path.ts';
import { countOf } from '../../data/preview.ts';
import { TestResult, useConnectionTest } from './connection-test.tsx';

const ConnectionDrawer = dialogOnDemand(() => import('./connection-drawer.tsx'));

function ConnectionRow({ connection, fault }: { connection: Schemas['Connection']; fault?: string }): ReactNode {
  const { name, kind, definition, usedBy } = connection;
  const test = useConnectionTest(name);
  const isFailing = test.data ? !test.data.ok : fault !== undefined;
  return (
    <div>
      <Row
        title={name}
        href={useIsAdministrator() ? `/connections/${name}` : undefined}
        detail={[definition.description, definition.baseUrl, definition.url, definition.host].map(textOf).find(Boolean)}
        facts={[kind.toUpperCase(), usedBy.length > 0 ? countOf(usedBy.length, 'workflow') : 'Not used']}
      >
        {isFailing && (
          <Badge color="red" title={fault}>
            Failing
          </Badge>
        )}
        {kind === 'mcp' && (
          <Button
            component={Link}
            href={`/connections/${name}/tools`}
            variant="default"
            size="xs"
            aria-label={`Tools of ${name}`}
          >
            Tools
          </Button>
        )}
        <Button
          variant="default"
          size="xs"
          aria-label={`Test ${name}`}
          loading={test.isPending}
          onClick={() => test.mutate(undefined)}
        >
          Test
        </Button>
      </Row>
      {(test.data || test.error) && (
        <Box m="0 16px 12px">
          <TestResult test={test} />
        </Box>
      )}
    </div>
  );
}

export default function ConnectionsPage(): ReactNode {
  const { name } = useParams();
  const [, navigate] = useLocation();
  const isAdministrator = useIsAdministrator();
  const [{ add: newKind }, set] = useFilters();
  const pages = usePages(['connections'], (query) => client.GET('/api/v1/connections', { params: { query } }));
  const broken = useBrokenConnections().data?.items;

  const add = isAdministrator && (
    <Button leftSection={<IconPlus size={16} />} onClick={() => set('add', 'http')}>
      Add connection
    </Button>
  );
  const empty = (
    <Empty title="No connections yet" action={<ConnectorLink />}>
      {isAdministrator
        ? 'Add your CRM, helpdesk or database once, and every workflow can use it.'
        : 'Ask an administrator to add you to the editors of a connection.'}
    </Empty>
  );

  return (
    <Page title="Connections" about="The systems that workflows reach, and their credentials." actions={add}>
      <List pages={pages} empty={empty}>
        {(connection) => (
          <ConnectionRow
            key={`${connection.name} ${connection.revision}`}
            connection={connection}
            fault={broken?.find((found) => found.name === connection.name)?.message}
          />
        )}
      </List>
      {newKind && isAdministrator && <ConnectionDrawer newKind={newKind} onClose={() => set('add', '')} />}
      {name && isAdministrator && <ConnectionDrawer name={name} onClose={() => navigate('/connections')} />}
    </Page>
  );
}
