import { Checkbox, Group, MultiSelect, Radio, Stack, TagsInput, TextInput } from '@mantine/core';
import { useInputState } from '@mantine/hooks';
import { useState, type ReactNode } from 'react';
import { useLocation } from 'wouter';
import type { Role } from '../../../../src/core/caller.ts';
import type { ServerDefinition, ServerEntry } from '../../../../src/workflow/server-format.ts';
import { useAllWorkflows, useGroupNames } from '../../api/choices.ts';
import { byName, client, type Schemas } from '../../api/client.ts';
import { useFormat } from '../../api/use-format.ts';
import { FormDialog } from '../../components/form.tsx';
import { NameField } from '../../components/name-field.tsx';
import { Notice } from '../../components/notice.tsx';
import { LESSER_ROLES, ROLE_WORDS } from '../../components/roles.ts';
import { fieldsOf, withValue } from '../../data/path.ts';
import { Fold } from '../../forms/fold.tsx';
import { SchemaForm } from '../../forms/schema-form.tsx';
import { DEFAULT_ACCESS, type Access } from './access.ts';

const MAX_CHOICES_SHOWN = 50;

const workflowOf = (entry: ServerEntry): string => (typeof entry === 'string' ? entry : entry.workflow);

function ToolsField({ entries, onChange }: { entries: ServerEntry[]; onChange(next: ServerEntry[]): void }): ReactNode {
  const names = [...new Set(entries.map(workflowOf))];
  const published = useAllWorkflows().filter(({ status, kind }) => status !== 'draft' && kind !== 'internal');
  const entriesOf = (name: string): ServerEntry[] =>
    names.includes(name) ? entries.filter((entry) => workflowOf(entry) === name) : [name];
  return (
    <Stack gap="xs">
      <MultiSelect
        label="Tools"
        placeholder="Choose workflows"
        searchable
        hidePickedOptions
        limit={MAX_CHOICES_SHOWN}
        data={published.map(({ name }) => name)}
        value={names}
        onChange={(chosen) => onChange(chosen.flatMap(entriesOf))}
      />
      {entries.length > 0 && (
        <Fold label="Give them other names on this server">
          {entries.map((entry, index) => {
            const workflow = workflowOf(entry);
            return (
              <TextInput
                key={index}
                size="xs"
                label={workflow}
                placeholder={workflow}
                value={typeof entry === 'string' ? '' : (entry.as ?? '')}
                onChange={({ target: { value: as } }) =>
                  onChange(entries.with(index, as ? { workflow, as } : workflow))
                }
              />
            );
          })}
        </Fold>
      )}
    </Stack>
  );
}

function AccessField({ access, onChange }: { access: Access; onChange(next: Access): void }): ReactNode {
  const groups = useGroupNames();
  return (
    <Stack gap="sm">
      <Radio.Group
        label="Who may use it"
        value={access === 'public' ? 'public' : 'people'}
        onChange={(choice) => onChange(choice === 'public' ? 'public' : DEFAULT_ACCESS)}
      >
        <Group mt={6}>
          <Radio value="people" label="Administrators and chosen people" />
          <Radio value="public" label="Anyone" />
        </Group>
      </Radio.Group>
      {access === 'public' ? (
        <Notice color="yellow">Whoever has the address can call these tools, without signing in.</Notice>
      ) : (
        <>
          <Checkbox.Group
            label="Roles"
            value={access.roles ?? []}
            onChange={(roles) => onChange({ ...access, roles: roles as Role[] })}
          >
            <Group mt={6}>
              {LESSER_ROLES.map((role) => (
                <Checkbox key={role} value={role} label={`${ROLE_WORDS[role].label}s`} />
              ))}
            </Group>
          </Checkbox.Group>
          <TagsInput
            label="Groups"
            placeholder="Such as sales"
            data={groups}
            value={access.groups ?? []}
            onChange={(chosen) => onChange({ ...access, groups: chosen })}
          />
        </>
      )}
    </Stack>
  );
}

export function ServerDialog({ saved, onClose }: { saved?: Schemas['Server']; onClose(): void }): ReactNode {
  const [, navigate] = useLocation();
  const [name, setName] = useInputState(saved?.name ?? '');
  const [revision] = useState(saved?.revision ?? 0);
  const [definition, setDefinition] = useState<ServerDefinition>(saved?.definition ?? { workflows: [] });
  const { workflows, access, ...rest } = definition;
  const change = (part: ServerDefinition): void => setDefinition({ ...definition, ...part });

  const format = useFormat().data;
  const { workflows: _workflows, access: _access, ...properties } = fieldsOf(format?.server.properties);

  async function save(): Promise<void> {
    await client.PUT('/api/v1/servers/{name}', { ...byName(name), body: { definition, revision } });
    if (!saved) navigate(`/servers/${name}`);
  }

  return (
    <FormDialog
      title={saved ? `Edit ${name}` : 'Add a server'}
      action="Save"
      size="lg"
      onSubmit={save}
      onClose={onClose}
    >
      {!saved && <NameField placeholder="sales" value={name} onChange={setName} />}
      {saved?.name === 'default' && (
        <Checkbox
          label="Offer every published workflow that is on no other server"
          checked={!workflows}
          onChange={({ target }) =>
            change({ workflows: target.checked ? undefined : saved.tools.map(({ workflow }) => workflow) })
          }
        />
      )}
      {(workflows || name !== 'default') && (
        <ToolsField entries={workflows ?? []} onChange={(entries) => change({ workflows: entries })} />
      )}
      <AccessField access={access ?? DEFAULT_ACCESS} onChange={(next) => change({ access: next })} />
      <SchemaForm
        schema={withValue({ type: 'object', properties }, ['properties', 'instructions', 'x-field'], 'multiline')}
        value={rest}
        onChange={(next) => setDefinition({ workflows, access, ...fieldsOf(next) })}
      />
    </FormDialog>
  );
}
