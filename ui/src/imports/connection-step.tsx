import { Button, Checkbox, PasswordInput, Stack, Text, TextInput } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { Problem } from '../../../src/core/problem.ts';
import { ApiError, bodyOf, byName, client, type Schemas } from '../api/client.ts';
import { Form } from '../components/form.tsx';
import { Notice } from '../components/notice.tsx';
import { Card } from '../components/page.tsx';
import { Fold } from '../forms/fold.tsx';
import { TestResult } from '../pages/connections/connection-test.tsx';
import { RedirectAddress } from '../pages/connections/redirect-address.tsx';
import { CompareButton } from './compare-button.tsx';

type Connection = Schemas['OfferedConnection'];
type Field = Connection['fields'][number];
export type Settings = Readonly<Record<string, string>>;

interface Props {
  readonly parcel: string;
  readonly connection: Connection;
  /** A connector knows its vendor's address, so few people need to see it. */
  readonly foldsAddress: boolean;
  /** Absent while a connection that exists is used as it is. */
  readonly settings: Settings | undefined;
  readonly problems: readonly Problem[];
  onChange(settings: Settings | undefined): void;
}

const FILLED = { source: 'Taken from the import', connection: 'Unchanged' };

function FieldInput(props: { field: Field; typed?: string; error?: string; onChange(text: string): void }): ReactNode {
  const { key, label, isSecret, isOptional, filledFrom, value } = props.field;
  const shared = {
    label,
    value: props.typed ?? value ?? '',
    placeholder: value ?? (filledFrom ? FILLED[filledFrom] : key === 'baseUrl' ? 'https://' : undefined),
    description: isOptional && 'Only if the system needs one. It is sent as a bearer token.',
    error: props.error,
    autoCapitalize: 'none',
    spellCheck: false,
    onChange: ({ target }: { target: HTMLInputElement }) => props.onChange(target.value),
  };
  return isSecret ? (
    <PasswordInput {...shared} autoComplete="new-password" />
  ) : (
    <TextInput {...shared} autoComplete="off" />
  );
}

export function ConnectionStep({ parcel, connection, foldsAddress, settings, problems, onChange }: Props): ReactNode {
  const { name, description, fields, existing } = connection;
  const test = useMutation({
    mutationFn: () =>
      settings
        ? client.POST('/api/v1/imports/test', { body: { parcel, connection: name, settings } }).then(bodyOf)
        : client.POST('/api/v1/connections/{name}/test', { ...byName(name), body: {} }).then(bodyOf),
  });
  const faultOf = (key: string): string | undefined =>
    (test.error instanceof ApiError ? test.error.problems : problems).find(
      ({ path }) => path.join('.') === `connections.${name}.${key}`,
    )?.message;

  function change(next: Settings | undefined): void {
    test.reset();
    onChange(next);
  }
  const inputOf = (field: Field): ReactNode => (
    <FieldInput
      key={field.key}
      field={field}
      typed={settings?.[field.key]}
      error={faultOf(field.key)}
      onChange={(text) => change({ ...settings, [field.key]: text })}
    />
  );
  const address = fields.find(({ key }) => key === 'baseUrl');
  const folded = foldsAddress && address?.filledFrom === 'source' ? address : undefined;
  const isElsewhere =
    !foldsAddress &&
    connection.address &&
    address?.value &&
    URL.parse(connection.address)?.origin !== URL.parse(address.value)?.origin;
  const hasOwnSecret = fields.some(({ value, filledFrom }) => value === undefined && filledFrom === 'source');
  const canBeTested = existing !== undefined || !connection.needsAccount;

  return (
    <Card>
      <Form onSubmit={() => canBeTested && test.mutate()}>
        <Stack gap={2}>
          <Text size="sm" fw={600}>
            {name}
          </Text>
          <Text size="sm" c="dimmed">
            {settings
              ? description
              : `Already set up${address?.value ? ` for ${address.value}` : ''}. The tools will use it.`}
          </Text>
        </Stack>
        {isElsewhere && (
          <Notice color="yellow">
            What you are importing names another address, {connection.address}. If that is another system, go back and
            give it a name of its own under Names.
          </Notice>
        )}
        {existing && (
          <Checkbox
            label={hasOwnSecret ? 'Replace its credentials with the imported ones' : 'Update this connection'}
            description={settings && 'This affects every tool that uses it.'}
            checked={settings !== undefined}
            onChange={({ target }) => change(target.checked ? {} : undefined)}
          />
        )}
        {settings && existing?.difference && (
          <CompareButton name={name} label="See what else changes" difference={existing.difference} />
        )}
        {settings && fields.filter((field) => field !== folded).map(inputOf)}
        {settings && connection.needsAccount && <RedirectAddress />}
        {settings && folded && (
          <Fold label="Use another address" isOpenAtFirst={faultOf(folded.key) !== undefined}>
            {inputOf(folded)}
          </Fold>
        )}
        {(test.data || !fields.some(({ key }) => faultOf(key))) && <TestResult test={test} />}
        {canBeTested ? (
          <Button type="submit" variant="default" mr="auto" loading={test.isPending}>
            Test connection
          </Button>
        ) : (
          <Text size="sm" c="dimmed">
            You sign in to the system, and can test this, once the tools are added.
          </Text>
        )}
      </Form>
    </Card>
  );
}
