import { PasswordInput, TextInput } from '@mantine/core';
import { useInputState } from '@mantine/hooks';
import type { ReactNode } from 'react';
import { bodyOf, client, type Schemas } from '../../api/client.ts';

interface Login {
  /** Nothing where the person signs in at the other system. */
  readonly fields: ReactNode;
  connect(): Promise<unknown>;
}

export function useLogin({ connection, method }: Schemas['Account']): Login {
  const [username, setUsername] = useInputState('');
  const [secret, setSecret] = useInputState('');
  const params = { path: { connection } };

  if (method === 'oauth') {
    const authorize = (): Promise<{ url: string }> =>
      client.POST('/api/v1/accounts/{connection}/authorization', { params }).then(bodyOf);
    return { fields: null, connect: () => authorize().then(({ url }) => location.assign(url)) };
  }

  const isToken = method === 'token';
  const body = isToken ? { token: secret } : { username, password: secret };
  return {
    connect: () => client.PUT('/api/v1/accounts/{connection}', { params, body }),
    fields: (
      <>
        {!isToken && (
          <TextInput
            label="User name"
            autoComplete="off"
            autoFocus
            data-autofocus
            value={username}
            onChange={setUsername}
          />
        )}
        <PasswordInput
          label={isToken ? 'Token' : 'Password'}
          description="Stored encrypted, and never shown again."
          autoComplete="new-password"
          autoFocus={isToken}
          data-autofocus
          value={secret}
          onChange={setSecret}
        />
      </>
    ),
  };
}
