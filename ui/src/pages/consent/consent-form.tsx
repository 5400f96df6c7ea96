import { Anchor, Badge, Button, Checkbox, Group, NativeSelect, Text } from '@mantine/core';
import { useInputState } from '@mantine/hooks';
import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { bodyOf, client, type Schemas } from '../../api/client.ts';
import { ErrorAlert } from '../../components/error-alert.tsx';
import { Facts } from '../../components/facts.tsx';
import { LonePage } from '../../components/lone-page.tsx';
import { Notice } from '../../components/notice.tsx';
import { countOf } from '../../data/preview.ts';
import classes from './consent.module.css';

type Asked = Schemas['ConsentRequest'];

/** A client chooses its own name, so the page says what stands behind it. */
function proofOf({ registration, clientId }: Asked['client']): string {
  if (registration === 'manual') return 'Added by an administrator';
  return registration === 'document' ? `Published at ${new URL(clientId).host}` : 'Not verified: it chose its own name';
}

function Tools({ tools }: { tools: Asked['servers'][number]['tools'] }): ReactNode {
  // The list scrolls, so what matters most stands first.
  const writing = tools.filter(({ writes }) => writes);
  const listed = [...writing, ...tools.filter(({ writes }) => !writes)];
  return (
    <div>
      <Text fz={13} fw={600}>
        It can use {countOf(tools.length, 'tool')}
        {writing.length > 0 && `, ${writing.length} of which can change data`}
      </Text>
      <Text fz="xs" c="dimmed">
        And those that are added to this server later.
      </Text>
      {tools.length > 0 && (
        <ul className={classes.tools} aria-label="Tools" tabIndex={0}>
          {listed.map(({ name, title, writes }) => (
            <li key={name}>
              {title ?? name}
              {writes && <Badge color="orange">Writes</Badge>}
            </li>
          ))}
        </ul>
      )}
    </div>
  );
}

export function ConsentForm({ request, asked, email }: { request: string; asked: Asked; email: string }): ReactNode {
  const { servers, redirectUri, redirectsToThisComputer, asksToWrite } = asked;
  const [chosen, setChosen] = useInputState('');
  const [readOnly, setReadOnly] = useInputState(false);
  const server = servers.find(({ name }) => name === chosen) ?? servers[0];
  const decide = useMutation({
    mutationFn: (approve: boolean) =>
      client.POST('/api/v1/consent', { body: { request, approve, server: server?.name, readOnly } }).then(bodyOf),
    onSuccess: ({ url }) => location.assign(url),
  });
  const signOut = useMutation({
    mutationFn: () => client.DELETE('/api/v1/session'),
    onSuccess() {
      sessionStorage.clear();
      location.reload();
    },
  });

  // A redirect to a program's own scheme leaves this page open.
  if (decide.isSuccess)
    return <LonePage title={`Going back to ${asked.client.name}`} about="You can close this page." />;

  const about = (
    <>
      It will act as {email}.{' '}
      <Anchor component="button" inherit underline="always" onClick={() => signOut.mutate()}>
        Not you?
      </Anchor>
    </>
  );
  return (
    <LonePage title={`Allow ${asked.client.name} to use your tools?`} about={about}>
      <Facts
        facts={[
          ['Identity', proofOf(asked.client)],
          ['Returns to', redirectUri],
          ['Server', servers.length === 1 && server?.url],
        ]}
      />
      {redirectsToThisComputer && (
        <Notice color="yellow">It returns to a program on this device. Allow it only if you just started this.</Notice>
      )}
      {servers.length > 1 && (
        <NativeSelect label="Server" data={servers.map(({ name }) => name)} value={server?.name} onChange={setChosen} />
      )}
      {server ? (
        <Tools tools={server.tools.filter(({ writes }) => !writes || (asksToWrite && !readOnly))} />
      ) : (
        <Notice color="red">
          You have no access to this server. An administrator can give it to your role or group.
        </Notice>
      )}
      {server && asksToWrite && (
        <Checkbox label="Let it read, but not write" checked={readOnly} onChange={setReadOnly} />
      )}
      <ErrorAlert error={decide.error ?? signOut.error} />
      <Group grow gap="sm">
        <Button size="md" variant="default" disabled={decide.isPending} onClick={() => decide.mutate(false)}>
          Deny
        </Button>
        {server && (
          <Button size="md" loading={decide.isPending && decide.variables} onClick={() => decide.mutate(true)}>
            Allow
          </Button>
        )}
      </Group>
    </LonePage>
  );
}
