import {
  Anchor,
  Button,
  Code,
  Group,
  NativeSelect,
  PasswordInput,
  Stack,
  Text,
  Textarea,
  TextInput,
  Title,
} from '@mantine/core';
import { useDocumentTitle } from '@mantine/hooks';
import { useMutation, useQueryClient } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { Link, useLocation } from 'wouter';
import { useAllConnections } from '../../api/choices.ts';
import { byName, client } from '../../api/client.ts';
import { useIsAdministrator } from '../../api/session.ts';
import { editorPath } from '../../components/editor-path.ts';
import { ErrorAlert } from '../../components/error-alert.tsx';
import { Notice } from '../../components/notice.tsx';
import { freeName, textOf } from '../../data/path.ts';
import { saveWorkflow } from '../requests.ts';
import { connectionNameFor, nameFor, pathUnder, readAddress, requestWorkflow, type Address } from './first-draft.ts';

const METHODS = ['GET', 'POST', 'PUT', 'PATCH', 'DELETE'];
const MONOSPACE = { input: { fontFamily: 'var(--mantine-font-family-monospace)', fontSize: 13 } };

function tryAddress(text: string): { address?: Address; fault?: string } {
  try {
    return text.trim() ? { address: readAddress(text) } : {};
  } catch (error) {
    return { fault: (error as Error).message };
  }
}

export default function NewWorkflowPage(): ReactNode {
  useDocumentTitle('New tool · Toolspan');
  const [, navigate] = useLocation();
  const queryClient = useQueryClient();
  const [url, setUrl] = useState('');
  const [isUrlLeft, setUrlLeft] = useState(false);
  const [method, setMethod] = useState('GET');
  const [token, setToken] = useState('');
  const [description, setDescription] = useState('');
  const [typedName, setName] = useState<string>();
  const name = typedName ?? nameFor(description);
  const { address, fault } = tryAddress(url);

  const isAdministrator = useIsAdministrator();
  const connections = useAllConnections() ?? [];
  const [known] = connections.flatMap(({ name: connection, kind, definition }) => {
    const path = address && kind === 'http' ? pathUnder(textOf(definition.baseUrl), address) : undefined;
    return path === undefined ? [] : [{ connection, path }];
  });

  async function connect({ origin, key }: Address): Promise<string> {
    const taken = connections.map((connection) => connection.name);
    const connection = freeName(connectionNameFor(origin), taken);
    const bearer = token.trim().replace(/^Bearer\s+/i, '');
    const auth = key ? { type: 'query', ...key } : bearer ? { type: 'bearer', token: bearer } : { type: 'none' };
    const body = { definition: { kind: 'http', baseUrl: origin, auth }, revision: 0 };
    await client.PUT('/api/v1/connections/{name}', { ...byName(connection), body });
    await queryClient.invalidateQueries({ queryKey: ['get'] });
    return connection;
  }

  const create = useMutation({
    async mutationFn() {
      const source = address
        ? requestWorkflow(description, { ...address, ...known }, known?.connection ?? (await connect(address)), method)
        : { description, steps: [] };
      await saveWorkflow(name, source, 0);
      navigate(`${editorPath(name)}${address ? '?test' : ''}`);
    },
  });

  return (
    <Stack
      component="form"
      maw={600}
      mx="auto"
      py="lg"
      gap="lg"
      onSubmit={(event) => {
        event.preventDefault();
        setUrlLeft(true);
        if (!fault) create.mutate();
      }}
    >
      <div>
        <Title order={1}>New tool</Title>
        <Text size="sm" c="dimmed" mt={4}>
          Start from one request to your system. You can test it next, and add more steps.
        </Text>
      </div>
      <div>
        <TextInput
          label="Address"
          description="Put {braces} around what the model fills in. Leave it empty to start with no steps."
          placeholder="https://api.example.com/customers/{id}"
          autoFocus
          autoComplete="off"
          spellCheck={false}
          styles={MONOSPACE}
          inputContainer={(input) => (
            <Group gap={6} wrap="nowrap" align="flex-end">
              <NativeSelect
                aria-label="Method"
                data={METHODS}
                value={method}
                onChange={({ target }) => setMethod(target.value)}
              />
              <div style={{ flex: 1 }}>{input}</div>
            </Group>
          )}
          value={url}
          error={isUrlLeft && fault}
          onChange={({ target }) => setUrl(target.value)}
          onBlur={() => setUrlLeft(url !== '')}
        />
        {address && (
          <Text fz="xs" c="dimmed" mt={6}>
            {address.argumentNames.length === 0 ? 'No arguments.' : 'Arguments: '}
            {address.argumentNames.map((argument) => (
              <Code key={argument} mr={4}>
                {argument}
              </Code>
            ))}
            {known && ` It goes through the connection ${known.connection}, with that connection's credentials.`}
            {known && address.key && ` The value of ${address.key.name} looks secret, and is left out.`}
            {!known && address.key && ` The value of ${address.key.name} is stored encrypted, and never shown again.`}
          </Text>
        )}
      </div>
      {!isAdministrator && address && !known && (
        <Notice color="yellow">
          No connection leads to this address, and only an administrator can add one. Ask for it, or start with no steps
          and choose a connection in the editor.
        </Notice>
      )}
      {isAdministrator && !known && !address?.key && (
        <PasswordInput
          label="Token"
          description="If the system needs one. It is sent as a bearer token, stored encrypted, and never shown again."
          autoComplete="new-password"
          value={token}
          onChange={({ target }) => setToken(target.value)}
        />
      )}
      <Textarea
        label="What does it do?"
        description="The model chooses a tool by this text."
        placeholder="Finds a customer by their id, with their address and status."
        required
        autosize
        minRows={2}
        value={description}
        onChange={({ target }) => setDescription(target.value)}
      />
      <TextInput
        label="Name"
        description="Lower-case letters, digits and underscores."
        placeholder="find_customer"
        required
        pattern="[a-z][a-z0-9_]*"
        styles={MONOSPACE}
        value={name}
        onChange={({ target }) => setName(target.value)}
      />
      <ErrorAlert error={create.error} />
      <Button type="submit" mr="auto" loading={create.isPending}>
        Create tool
      </Button>
      {isAdministrator && (
        <Text size="sm" c="dimmed">
          Or start from a{' '}
          <Anchor component={Link} href="/connectors" inherit underline="always">
            ready connector
          </Anchor>
          , or{' '}
          <Anchor component={Link} href="/import" inherit underline="always">
            import OpenAPI, cURL or n8n
          </Anchor>
          .
        </Text>
      )}
    </Stack>
  );
}
