import { Button, Group, NativeSelect, Text } from '@mantine/core';
import { useInputState } from '@mantine/hooks';
import { useState, type ReactNode } from 'react';
import { useLocation } from 'wouter';
import type { Path, Problem } from '../../../../src/core/problem.ts';
import { ApiError, byName, client, type Schemas } from '../../api/client.ts';
import { useChange } from '../../api/use-change.ts';
import { DangerButton } from '../../components/danger-button.tsx';
import { ErrorAlert } from '../../components/error-alert.tsx';
import { Form } from '../../components/form.tsx';
import { Rows } from '../../components/list.tsx';
import { NameField } from '../../components/name-field.tsx';
import { fieldsOf, startsWith, textOf, valueAt, type Fields } from '../../data/path.ts';
import { SchemaForm } from '../../forms/schema-form.tsx';
import { AccountRow, useAccounts } from '../accounts/account-row.tsx';
import { TestResult, useConnectionTest } from './connection-test.tsx';
import { RedirectAddress } from './redirect-address.tsx';
import { KeptSecrets, SECRET_CONTROLS, SecretList, withSecrets } from './secrets.tsx';

const MAX_USERS_NAMED = 10;

interface Props {
  readonly kinds: Schemas['Format']['connections'];
  readonly saved?: Schemas['Connection'];
  readonly newKind?: string | undefined;
  onDone(): void;
}

const signsIn = (definition: Fields): boolean =>
  valueAt(definition, ['auth', 'type']) === 'oauth2' && valueAt(definition, ['auth', 'grant']) !== 'client_credentials';

/** A refused save names places from the top of a file; a refused test, from the connection. */
function problemsOf(error: unknown, name: string): Problem[] | undefined {
  if (!(error instanceof ApiError)) return undefined;
  return error.problems.map((problem) =>
    startsWith(problem.path, ['connections', name]) ? { ...problem, path: problem.path.slice(2) } : problem,
  );
}

function Account({ connection }: { connection: string }): ReactNode {
  const account = useAccounts().items?.find((found) => found.connection === connection);
  return (
    account && (
      <Rows>
        <AccountRow
          account={account}
          title={account.shared ? 'The account that everyone shares' : 'Your own account'}
        />
      </Rows>
    )
  );
}

export function ConnectionForm({ kinds, saved, newKind, onDone }: Props): ReactNode {
  const [, navigate] = useLocation();
  const [name, setName] = useInputState(saved?.name ?? '');
  // The revision that the form began from, so that someone else's save since then is not overwritten.
  const [revision] = useState(saved?.revision ?? 0);
  const [definition, setDefinition] = useState<Fields>(
    saved?.definition ?? { kind: Object.keys(kinds).find((known) => known === newKind) ?? 'http' },
  );
  const [removed, setRemoved] = useState<readonly Path[]>([]);
  const kept = saved?.secretsSet.filter((path) => !removed.some((gone) => startsWith(path, gone))) ?? [];
  const whole = withSecrets(definition, kept, removed);
  const kind = textOf(definition.kind);
  // An account can be connected only to a saved connection, and no test passes without one.
  const awaitsAccount = !saved && signsIn(definition);

  const test = useConnectionTest(name || 'unnamed');
  const save = useChange(async () => {
    test.reset();
    await client.PUT('/api/v1/connections/{name}', { ...byName(name), body: { definition: whole, revision } });
    onDone();
    if (awaitsAccount) navigate(`/connections/${name}`);
    else if (!saved && kind === 'mcp') navigate(`/connections/${name}/tools`);
  });
  const problems = problemsOf(save.error ?? test.error, name) ?? saved?.problems;

  function change(next: unknown): void {
    setDefinition(fieldsOf(next));
    test.reset();
  }

  return (
    <KeptSecrets value={kept}>
      <Form onSubmit={save.mutate}>
        {saved ? <Account connection={name} /> : <NameField placeholder="crm" value={name} onChange={setName} />}
        {!saved && (
          <NativeSelect
            label="Kind"
            data={Object.entries(kinds).map(([value, { title }]) => ({ value, label: textOf(title) || value }))}
            value={kind}
            onChange={({ target }) => change({ kind: target.value })}
          />
        )}
        <SchemaForm
          key={kind}
          schema={kinds[kind] ?? {}}
          value={definition}
          onChange={change}
          problems={problems}
          controls={SECRET_CONTROLS}
        />
        {signsIn(definition) && <RedirectAddress />}
        <SecretList onRemove={(path) => setRemoved([...removed, path])} />
        {saved && saved.usedBy.length > 0 && (
          <Text fz="xs" c="dimmed">
            Used by {saved.usedBy.slice(0, MAX_USERS_NAMED).join(', ')}
            {saved.usedBy.length > MAX_USERS_NAMED && ` and ${saved.usedBy.length - MAX_USERS_NAMED} more`}.
          </Text>
        )}
        <TestResult test={test} />
        <ErrorAlert error={save.error} />
        <Group gap="xs">
          {saved && (
            <DangerButton
              size="sm"
              action="Delete"
              subject={`the connection ${name}`}
              consequence="Its secrets are deleted too. One that a published workflow uses cannot be deleted."
              onConfirm={() => client.DELETE('/api/v1/connections/{name}', byName(name)).then(onDone)}
            />
          )}
          <Button
            ml="auto"
            variant="default"
            disabled={awaitsAccount}
            loading={test.isPending}
            onClick={() => {
              save.reset();
              test.mutate(whole);
            }}
          >
            Test
          </Button>
          <Button type="submit" loading={save.isPending}>
            Save
          </Button>
        </Group>
      </Form>
    </KeptSecrets>
  );
}
