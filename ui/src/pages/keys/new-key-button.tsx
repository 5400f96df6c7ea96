import { Button, Checkbox, MultiSelect, NativeSelect, TextInput, type ButtonProps } from '@mantine/core';
import { useDisclosure, useInputState } from '@mantine/hooks';
import { useState, type ReactNode } from 'react';
import { api, bodyOf, client, type Schemas } from '../../api/client.ts';
import { ConnectText } from '../../components/connect-text.tsx';
import { CopyText } from '../../components/copy-text.tsx';
import { FormDialog } from '../../components/form.tsx';
import { ShownOnce } from '../../components/shown-once.tsx';

const DAY_MS = 86_400_000;
const LIFETIMES = [
  { value: '', label: 'Never' },
  { value: '7', label: 'In 7 days' },
  { value: '30', label: 'In 30 days' },
  { value: '90', label: 'In 90 days' },
  { value: '365', label: 'In a year' },
];

type NewKey = Schemas['Key'] & { key: string };

interface DialogProps {
  readonly offered: readonly string[];
  readonly server: string | undefined;
  onMade(key: NewKey): void;
  onClose(): void;
}

function KeyDialog({ offered, server, onMade, onClose }: DialogProps): ReactNode {
  const [name, setName] = useInputState('');
  const [servers, setServers] = useState(server ? [server] : []);
  const [readOnly, setReadOnly] = useInputState(false);
  const [days, setDays] = useInputState('');

  async function make(): Promise<void> {
    const expiresAt = days ? new Date(Date.now() + Number(days) * DAY_MS).toISOString() : undefined;
    const body = { name, readOnly, expiresAt, servers: servers.length > 0 ? servers : undefined };
    onMade(bodyOf(await client.POST('/api/v1/keys', { body })));
  }

  return (
    <FormDialog title="Make a key" action="Make key" onSubmit={make} onClose={onClose}>
      <TextInput
        label="Name"
        description="It acts as you. Runs show this name beside yours."
        placeholder="Claude on my laptop"
        required
        data-autofocus
        value={name}
        onChange={setName}
      />
      <MultiSelect
        label="Only for these servers"
        placeholder={servers.length > 0 ? undefined : 'Everything that you may do'}
        data={offered}
        value={servers}
        onChange={setServers}
      />
      <NativeSelect label="Expires" data={LIFETIMES} value={days} onChange={setDays} />
      <Checkbox
        label="Read only"
        description="It cannot call a tool that writes."
        checked={readOnly}
        onChange={setReadOnly}
      />
    </FormDialog>
  );
}

export function NewKeyButton({ server, ...look }: { server?: string } & ButtonProps): ReactNode {
  const [isAsking, { open, close }] = useDisclosure();
  const [made, setMade] = useState<NewKey>();
  const servers = api.useQuery('get', '/api/v1/me/servers').data?.items.filter(({ isPublic }) => !isPublic) ?? [];
  const [target, ...others] = servers.filter(({ name }) => made?.servers?.includes(name) ?? true);

  return (
    <>
      <Button {...look} onClick={open}>
        Make a key
      </Button>
      {isAsking && (
        <KeyDialog offered={servers.map(({ name }) => name)} server={server} onMade={setMade} onClose={close} />
      )}
      {made && (
        <ShownOnce title="Your new key" about="Copy it now. It is not shown again." onClose={() => setMade(undefined)}>
          <CopyText label="Key" text={made.key} />
          {target && others.length === 0 && <ConnectText server={target} apiKey={made.key} />}
        </ShownOnce>
      )}
    </>
  );
}
