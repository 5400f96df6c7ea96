import { Anchor, Button, TextInput } from '@mantine/core';
import { useInputState } from '@mantine/hooks';
import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { api, client, type Schemas } from '../../api/client.ts';
import { ErrorAlert } from '../../components/error-alert.tsx';
import { Form } from '../../components/form.tsx';
import { Loading } from '../../components/loading.tsx';
import { LonePage } from '../../components/lone-page.tsx';
import { NewPasswordInput } from '../../components/new-password-input.tsx';
import { SsoButton } from './sso-button.tsx';

type Invited = Pick<Schemas['Person'], 'name' | 'email' | 'status'>;

function PasswordChoice({ token, person }: { token: string; person: Invited }): ReactNode {
  const isNew = person.status === 'invited';
  const [name, setName] = useInputState(person.name === person.email ? '' : person.name);
  const [password, setPassword] = useInputState('');
  const accept = useMutation({
    mutationFn: () => client.POST('/api/v1/invitation', { body: { token, password, name: name.trim() || undefined } }),
    onSuccess: () => location.replace('/'),
  });

  return (
    <LonePage
      title={isNew ? 'Join Toolspan' : 'Choose a new password'}
      about={isNew && 'Toolspan lets assistants such as ChatGPT and Claude use your company’s systems for you.'}
    >
      <Form onSubmit={accept.mutate}>
        {isNew && <SsoButton next="/" />}
        <TextInput label="E-mail" autoComplete="username" variant="filled" readOnly value={person.email} />
        {isNew && <TextInput label="Your name" autoComplete="name" autoFocus value={name} onChange={setName} />}
        <NewPasswordInput autoFocus={!isNew} value={password} onChange={setPassword} />
        <ErrorAlert error={accept.error} />
        <Button type="submit" loading={accept.isPending || accept.isSuccess}>
          {isNew ? 'Join' : 'Save and sign in'}
        </Button>
      </Form>
    </LonePage>
  );
}

export default function InvitePage(): ReactNode {
  const token = new URLSearchParams(location.search).get('token') ?? '';
  const { data, error } = api.useQuery('get', '/api/v1/invitation', { params: { query: { token } } });
  if (data) return <PasswordChoice token={token} person={data} />;
  if (!error) return <Loading />;
  return (
    <LonePage title="This link does not work">
      <ErrorAlert error={error} />
      <Anchor component={Link} href="/sign-in" size="sm">
        Go to sign-in
      </Anchor>
    </LonePage>
  );
}
