import { Button, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { Dialog } from './dialog.tsx';

interface Props {
  readonly title: string;
  readonly about: string;
  readonly children: ReactNode;
  onClose(): void;
}

/** For a key, a secret or a link that the bridge will not show again. A stray click does not close it. */
export function ShownOnce({ title, about, children, onClose }: Props): ReactNode {
  return (
    <Dialog size="xl" title={title} onClose={onClose} closeOnClickOutside={false}>
      <Stack>
        <Text size="sm">{about}</Text>
        {children}
        <Button ml="auto" onClick={onClose}>
          Done
        </Button>
      </Stack>
    </Dialog>
  );
}
