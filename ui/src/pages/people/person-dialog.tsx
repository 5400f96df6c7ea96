import { Radio, Stack, TagsInput, TextInput } from '@mantine/core';
import { useInputState } from '@mantine/hooks';
import { useState, type ReactNode } from 'react';
import type { Role } from '../../../../src/core/caller.ts';
import { useGroupNames } from '../../api/choices.ts';
import { bodyOf, byId, client, type Schemas } from '../../api/client.ts';
import { EmailInput } from '../../components/email-input.tsx';
import { FormDialog } from '../../components/form.tsx';
import { ROLE_WORDS } from '../../components/roles.ts';

export type PersonalLink = Schemas['PasswordLink'] & { readonly email: string };

interface Props {
  /** Absent for an invitation. */
  readonly person?: Schemas['Person'];
  onInvited(link: PersonalLink): void;
  onClose(): void;
}

export function PersonDialog({ person, onInvited, onClose }: Props): ReactNode {
  const [email, setEmail] = useInputState('');
  const [name, setName] = useInputState(person?.name ?? '');
  const [role, setRole] = useState<Role>(person?.role ?? 'member');
  const [groups, setGroups] = useState(person?.groups ?? []);

  async function save(): Promise<unknown> {
    const body = { name: name.trim() || undefined, role, groups };
    if (person) return client.PATCH('/api/v1/users/{id}', { ...byId(person.id), body });
    const { invitation } = bodyOf(await client.POST('/api/v1/users', { body: { ...body, email } }));
    return onInvited({ ...invitation, email });
  }

  return (
    <FormDialog
      title={person ? `Edit ${person.email}` : 'Invite a person'}
      action={person ? 'Save' : 'Make invitation'}
      onSubmit={save}
      onClose={onClose}
    >
      {!person && <EmailInput autoComplete="off" value={email} onChange={setEmail} />}
      <TextInput
        label="Name"
        placeholder={person ? undefined : 'Optional'}
        autoComplete="off"
        value={name}
        onChange={setName}
      />
      <Radio.Group label="Role" value={role} onChange={(chosen) => setRole(chosen as Role)}>
        <Stack gap="xs" mt={6}>
          {Object.entries(ROLE_WORDS).map(([value, { label, may }]) => (
            <Radio key={value} value={value} label={label} description={may} />
          ))}
        </Stack>
      </Radio.Group>
      <TagsInput
        label="Groups"
        description="A server can be opened to a group. Type a name and press Enter."
        data={useGroupNames()}
        value={groups}
        onChange={setGroups}
      />
    </FormDialog>
  );
}
