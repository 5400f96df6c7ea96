import { Drawer } from '@mantine/core';
import type { ReactNode } from 'react';
import { api, byName } from '../../api/client.ts';
import { useFormat } from '../../api/use-format.ts';
import { Loaded } from '../../components/loaded.tsx';
import { useFocusReturn } from '../../components/use-focus-return.ts';
import { ConnectionForm } from './connection-form.tsx';

interface Props {
  /** Absent for a new connection. */
  readonly name?: string;
  /** The kind that a new connection starts as. */
  readonly newKind?: string;
  onClose(): void;
}

export default function ConnectionDrawer({ name, newKind, onClose }: Props): ReactNode {
  useFocusReturn();
  const format = useFormat();
  const saved = api.useQuery('get', '/api/v1/connections/{name}', byName(name ?? ''), { enabled: !!name, gcTime: 0 });
  return (
    <Drawer
      opened
      position="right"
      size={560}
      title={name ?? 'Add a connection'}
      onClose={onClose}
      closeOnClickOutside={false}
    >
      <Loaded query={format}>
        {({ connections: kinds }) =>
          name ? (
            <Loaded query={saved}>{(found) => <ConnectionForm kinds={kinds} saved={found} onDone={onClose} />}</Loaded>
          ) : (
            <ConnectionForm kinds={kinds} newKind={newKind} onDone={onClose} />
          )
        }
      </Loaded>
    </Drawer>
  );
}
