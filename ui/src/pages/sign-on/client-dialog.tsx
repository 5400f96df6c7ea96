import { JsonInput, NativeSelect, Textarea, TextInput } from '@mantine/core';
import { useInputState } from '@mantine/hooks';
import type { ReactNode } from 'react';
import { bodyOf, client, type Schemas } from '../../api/client.ts';
import { FormDialog } from '../../components/form.tsx';

const PROOFS = [
  { value: 'client_secret_post', label: 'A secret, in the body' },
  { value: 'client_secret_basic', label: 'A secret, with HTTP Basic' },
  { value: 'private_key_jwt', label: 'A private key (private_key_jwt)' },
  { value: 'none', label: 'Nothing: a public client' },
] as const;

export type NewClient = Schemas['OAuthClient'] & { clientSecret?: string };

export function ClientDialog({ onAdded, onClose }: { onAdded(added: NewClient): void; onClose(): void }): ReactNode {
  const [name, setName] = useInputState('');
  const [redirects, setRedirects] = useInputState('');
  const [authentication, setAuthentication] = useInputState<(typeof PROOFS)[number]['value']>('client_secret_post');
  const [keys, setKeys] = useInputState('');
  const hasKeys = authentication === 'private_key_jwt';

  async function add(): Promise<void> {
    const jwks = hasKeys ? JSON.parse(keys) : undefined;
    const body = { name, redirectUris: redirects.trim().split(/\s+/), authentication, jwks };
    onAdded(bodyOf(await client.POST('/api/v1/oauth-clients', { body })));
  }

  return (
    <FormDialog title="Register an assistant" action="Register" onSubmit={add} onClose={onClose}>
      <TextInput label="Name" required data-autofocus value={name} onChange={setName} />
      <Textarea
        label="Redirect addresses"
        description="One on each line, as the assistant gives them."
        placeholder="https://claude.ai/api/mcp/auth_callback"
        required
        value={redirects}
        onChange={setRedirects}
      />
      <NativeSelect label="It proves itself with" data={PROOFS} value={authentication} onChange={setAuthentication} />
      {hasKeys && <JsonInput label="Its public keys (JWKS)" rows={5} required value={keys} onChange={setKeys} />}
    </FormDialog>
  );
}
