import { Button } from '@mantine/core';
import { useInputState } from '@mantine/hooks';
import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Redirect, useLocation } from 'wouter';
import { client } from '../../api/client.ts';
import { useSession } from '../../api/session.ts';
import { EmailInput } from '../../components/email-input.tsx';
import { ErrorAlert } from '../../components/error-alert.tsx';
import { Form } from '../../components/form.tsx';
import { LonePage } from '../../components/lone-page.tsx';
import { NewPasswordInput } from '../../components/new-password-input.tsx';

/** `ada.lovelace@example.com` is Ada Lovelace, until someone says otherwise under People. */
const nameFrom = (email: string): string =>
  email
    .replace(/@.*/, '')
    .replace(/[._]+(?=\w)/g, ' ')
    .replace(/\b[a-z]/g, (letter) => letter.toUpperCase());

export default function SetupPage(): ReactNode {
  const [, navigate] = useLocation();
  const session = useSession();
  const [email, setEmail] = useInputState('');
  const [password, setPassword] = useInputState('');
  const setUp = useMutation({
    async mutationFn() {
      const token = new URLSearchParams(location.search).get('token') ?? '';
      await client.POST('/api/v1/setup', { body: { token, name: nameFrom(email), email, password } });
      await session.refetch();
      navigate('/workflows/new', { replace: true });
    },
  });

  if (session.data?.needsSetup === false && setUp.isIdle) return <Redirect to="/" replace />;
  return (
    <LonePage title="Welcome to Toolspan" about="Create the administrator’s account. Your first tool comes next.">
      <Form onSubmit={setUp.mutate}>
        <EmailInput value={email} onChange={setEmail} />
        <NewPasswordInput value={password} onChange={setPassword} />
        <ErrorAlert error={setUp.error} />
        <Button type="submit" loading={setUp.isPending}>
          Create account
        </Button>
      </Form>
    </LonePage>
  );
}
