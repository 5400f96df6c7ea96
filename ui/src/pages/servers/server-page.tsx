import { Badge, Button } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import type { ReactNode } from 'react';
import { useLocation, useParams } from 'wouter';
import type { ServerDefinition } from '../../../../src/workflow/server-format.ts';
import { api, byName, client, type Schemas } from '../../api/client.ts';
import { useIsAdministrator } from '../../api/session.ts';
import { wholeList } from '../../api/use-pages.ts';
import { ConnectText } from '../../components/connect-text.tsx';
import { CopyText } from '../../components/copy-text.tsx';
import { DangerButton } from '../../components/danger-button.tsx';
import { editorPath } from '../../components/editor-path.ts';
import { Empty, Row } from '../../components/list.tsx';
import { Loaded } from '../../components/loaded.tsx';
import { LongList } from '../../components/long-list.tsx';
import { Notice } from '../../components/notice.tsx';
import { Card, Page, Section } from '../../components/page.tsx';
import { NewKeyButton } from '../keys/new-key-button.tsx';
import { describeAccess } from './access.ts';
import { ServerDialog } from './server-dialog.tsx';

function Actions({ server }: { server: Schemas['Server'] }): ReactNode {
  const [, navigate] = useLocation();
  const [isEditing, editing] = useDisclosure();
  return (
    <>
      {server.name !== 'default' && (
        <DangerButton
          size="sm"
          action="Delete"
          subject={`the server ${server.name}`}
          consequence="Its address stops working. Its workflows move to the default server, unless that has a list of its own."
          onConfirm={() =>
            client.DELETE('/api/v1/servers/{name}', byName(server.name)).then(() => navigate('/servers'))
          }
        />
      )}
      <Button variant="default" onClick={editing.open}>
        Edit tools and access
      </Button>
      {isEditing && <ServerDialog saved={server} onClose={editing.close} />}
    </>
  );
}

function Server({ server }: { server: Schemas['Server'] }): ReactNode {
  const { name, url, isPublic, tools, problems } = server;
  const { access } = server.definition as ServerDefinition;
  return (
    <Page
      title={name}
      back={{ href: '/servers', label: 'Servers' }}
      about={`${describeAccess(access)} may use it.`}
      actions={useIsAdministrator() && <Actions server={server} />}
    >
      {problems.map(({ severity, message }, index) => (
        <Notice key={index} color={severity === 'error' ? 'red' : 'yellow'}>
          {message}
        </Notice>
      ))}
      <CopyText label="Address" text={url} />
      <Section
        title="Connect an assistant"
        about={!isPublic && 'People sign in from the assistant. Make a key for one that cannot, or for a script.'}
        actions={!isPublic && <NewKeyButton variant="default" size="xs" server={name} />}
      >
        <Card>
          <ConnectText server={server} />
        </Card>
      </Section>
      <Section title="Tools">
        <LongList
          pages={wholeList(tools)}
          empty={<Empty>No tools yet. They appear here once they are published.</Empty>}
        >
          {(tool) => (
            <Row href={editorPath(tool.workflow)} title={tool.name} detail={tool.title}>
              {tool.kind !== 'tool' && (
                <Badge color="gray" tt="capitalize">
                  {tool.kind}
                </Badge>
              )}
              {tool.writes && <Badge color="orange">Writes</Badge>}
            </Row>
          )}
        </LongList>
      </Section>
    </Page>
  );
}

export default function ServerPage(): ReactNode {
  const { name = '' } = useParams();
  const query = api.useQuery('get', '/api/v1/servers/{name}', byName(name));
  return <Loaded query={query}>{(server) => <Server server={server} />}</Loaded>;
}
