import { Badge, Button } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { IconPlus } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { client } from '../../api/client.ts';
import { useIsAdministrator } from '../../api/session.ts';
import { usePages } from '../../api/use-pages.ts';
import { List, Row } from '../../components/list.tsx';
import { Page } from '../../components/page.tsx';
import { countOf } from '../../data/preview.ts';
import { ServerDialog } from './server-dialog.tsx';

export default function ServersPage(): ReactNode {
  const [isAdding, adding] = useDisclosure();
  const pages = usePages(['servers'], (query) => client.GET('/api/v1/servers', { params: { query } }));
  const add = useIsAdministrator() && (
    <Button leftSection={<IconPlus size={16} />} onClick={adding.open}>
      Add server
    </Button>
  );
  return (
    <Page
      title="Servers"
      about="A server is a set of tools at one address, which you give to an assistant."
      actions={add}
    >
      <List pages={pages} empty={null}>
        {({ name, url, tools, isPublic, problems }) => (
          <Row key={name} href={`/servers/${name}`} title={name} detail={url} facts={[countOf(tools.length, 'tool')]}>
            {problems.length > 0 && <Badge color="red">{countOf(problems.length, 'problem')}</Badge>}
            <Badge color={isPublic ? 'yellow' : 'gray'}>{isPublic ? 'Public' : 'Protected'}</Badge>
          </Row>
        )}
      </List>
      {isAdding && <ServerDialog onClose={adding.close} />}
    </Page>
  );
}
