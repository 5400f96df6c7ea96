import { ActionIcon, Menu, TextInput } from '@mantine/core';
import { IconDots } from '@tabler/icons-react';
import { useState, type ReactNode } from 'react';
import { Link, useLocation } from 'wouter';
import { byName, client } from '../../api/client.ts';
import { editorPath } from '../../components/editor-path.ts';
import { FormDialog } from '../../components/form.tsx';
import { useEditor } from '../editor-context.ts';

function RenameDialog({ onClose }: { onClose(): void }): ReactNode {
  const { workflow, draft } = useEditor();
  const [, navigate] = useLocation();
  const [name, setName] = useState(workflow.name);

  async function rename(): Promise<void> {
    await draft.flush();
    await client.POST('/api/v1/workflows/{name}/rename', { ...byName(workflow.name), body: { name } });
    navigate(editorPath(name), { replace: true });
  }

  return (
    <FormDialog title={`Rename ${workflow.name}`} action="Rename" onSubmit={rename} onClose={onClose}>
      <TextInput
        data-autofocus
        label="Name"
        description="Once it has been published, the old name stays as an alias, so hosts that know it keep working."
        value={name}
        onChange={({ target }) => setName(target.value)}
      />
    </FormDialog>
  );
}

export function WorkflowMenu(): ReactNode {
  const { workflow, draft, refresh } = useEditor();
  const { name, version } = workflow;
  const [, navigate] = useLocation();
  const [dialog, setDialog] = useState<'rename' | 'unpublish' | 'delete'>();
  const close = (): void => setDialog(undefined);

  async function unpublish(): Promise<void> {
    await draft.flush();
    await client.POST('/api/v1/workflows/{name}/unpublish', byName(name));
    await refresh();
  }

  async function remove(): Promise<void> {
    await draft.flush();
    await client.DELETE('/api/v1/workflows/{name}', byName(name));
    navigate('/workflows');
  }

  return (
    <>
      <Menu position="bottom-end" width={180}>
        <Menu.Target>
          <ActionIcon aria-label="Workflow actions">
            <IconDots size={18} />
          </ActionIcon>
        </Menu.Target>
        <Menu.Dropdown>
          <Menu.Item component={Link} href={`/runs?workflow=${name}`}>
            See its runs
          </Menu.Item>
          <Menu.Item onClick={() => setDialog('rename')}>Rename…</Menu.Item>
          {version !== undefined && <Menu.Item onClick={() => setDialog('unpublish')}>Unpublish…</Menu.Item>}
          <Menu.Item c="red" onClick={() => setDialog('delete')}>
            Delete…
          </Menu.Item>
        </Menu.Dropdown>
      </Menu>
      {dialog === 'rename' && <RenameDialog onClose={close} />}
      {dialog === 'unpublish' && (
        <FormDialog title={`Unpublish ${name}?`} action="Unpublish" onSubmit={unpublish} onClose={close}>
          Hosts can no longer call it. The draft and the history stay.
        </FormDialog>
      )}
      {dialog === 'delete' && (
        <FormDialog title={`Delete ${name}?`} action="Delete" isDangerous onSubmit={remove} onClose={close}>
          The draft is lost, and hosts can no longer call it. Its runs stay in the log.
        </FormDialog>
      )}
    </>
  );
}
