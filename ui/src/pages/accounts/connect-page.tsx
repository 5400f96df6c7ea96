import { Anchor, Button } from '@mantine/core';
import type { ReactNode } from 'react';
import { Link, useParams } from 'wouter';
import { api, type Schemas } from '../../api/client.ts';
import { usePerson } from '../../api/session.ts';
import { useChange } from '../../api/use-change.ts';
import { ErrorAlert } from '../../components/error-alert.tsx';
import { Facts } from '../../components/facts.tsx';
import { Form } from '../../components/form.tsx';
import { Loading } from '../../components/loading.tsx';
import { LonePage } from '../../components/lone-page.tsx';
import { Notice } from '../../components/notice.tsx';
import { useLogin } from './login.tsx';

function Connect({ account }: { account: Schemas['Account'] }): ReactNode {
  const { connection, description, origin, shared, connected } = account;
  const { name } = usePerson();
  const { fields, connect } = useLogin(account);
  const login = useChange(connect);
  const refusal = new URLSearchParams(location.search).get('error');

  if (connected && !refusal) {
    return (
      <LonePage title={`${connection} is connected`}>
        <Notice color="green">
          {shared ? 'Its tools now work for everyone.' : 'Go back to your assistant, and ask again.'}
        </Notice>
        <Anchor component={Link} href={shared ? `/connections/${connection}` : '/me'} size="sm">
          {shared ? 'Back to the connection' : 'Manage your accounts'}
        </Anchor>
      </LonePage>
    );
  }
  return (
    <LonePage
      title={`Connect ${shared ? 'the shared' : 'your'} ${connection} account`}
      about={
        shared
          ? 'Everyone who uses its tools acts as this account.'
          : 'Tools will act as you there, with your own permissions.'
      }
    >
      <Facts
        facts={[
          ['System', description],
          ['Address', origin],
          ['For', shared ? 'Everyone' : name],
        ]}
      />
      <Form onSubmit={login.mutate}>
        {fields}
        <ErrorAlert error={login.error ?? refusal} />
        <Button type="submit" size="md" loading={login.isPending}>
          {fields ? 'Connect' : `Continue to ${connection}`}
        </Button>
      </Form>
    </LonePage>
  );
}

export default function ConnectPage(): ReactNode {
  const { ticket = '' } = useParams();
  const { data, error } = api.useQuery('get', '/api/v1/accounts/tickets/{ticket}', { params: { path: { ticket } } });
  if (data) return <Connect account={data} />;
  if (!error) return <Loading />;
  return (
    <LonePage title="This link does not work">
      <ErrorAlert error={error} />
      <Anchor component={Link} href="/me" size="sm">
        Connect an account on your own page
      </Anchor>
    </LonePage>
  );
}
