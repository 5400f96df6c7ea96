import { Button, PasswordInput, Text } from '@mantine/core';
import { useInputState } from '@mantine/hooks';
import { useMutation, useQueryClient } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { client } from '../../api/client.ts';
import { EmailInput } from '../../components/email-input.tsx';
import { ErrorAlert } from '../../components/error-alert.tsx';
import { Form } from '../../components/form.tsx';
import { SsoButton } from './sso-button.tsx';

/** Signs in where it stands. Only single sign-on leaves the page, and comes back to `next`. */
export function SignInForm({ next }: { next: string }): ReactNode {
  const queryClient = useQueryClient();
  const [email, setEmail] = useInputState('');
  const [password, setPassword] = useInputState('');
  const signIn = useMutation({
    mutationFn: () => client.POST('/api/v1/session', { body: { email, password } }),
    // What was read in a session that has ended may be someone else's.
    onSuccess: () => queryClient.resetQueries(),
  });

  return (
    <Form onSubmit={signIn.mutate}>
      <SsoButton next={next} />
      <EmailInput value={email} onChange={setEmail} />
      <PasswordInput
        label="Password"
        autoComplete="current-password"
        required
        value={password}
        onChange={setPassword}
      />
      <ErrorAlert error={signIn.error} />
      <Button type="submit" loading={signIn.isPending}>
        Sign in
      </Button>
      <Text fz="xs" c="dimmed" ta="center">
        Lost your password? Ask an administrator for a new link.
      </Text>
    </Form>
  );
}
