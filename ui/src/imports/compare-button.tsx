import { Anchor, Text } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import type { ReactNode } from 'react';
import { Dialog } from '../components/dialog.tsx';
import type { Fields } from '../data/path.ts';
import { Difference } from '../editor/publishing/difference.tsx';

interface Props {
  readonly name: string;
  readonly label: string;
  readonly difference: { before: Fields; after: Fields };
}

export function CompareButton({ name, label, difference }: Props): ReactNode {
  const [isOpen, { open, close }] = useDisclosure();
  return (
    <>
      <Anchor component="button" type="button" fz={13} w="fit-content" aria-label={`${label}: ${name}`} onClick={open}>
        {label}
      </Anchor>
      {isOpen && (
        <Dialog onClose={close} title={`What changes in ${name}`} size="xl">
          <Text size="sm" c="dimmed" mb="sm">
            Red is there now and would go. Green would take its place.
          </Text>
          <Difference {...difference} />
        </Dialog>
      )}
    </>
  );
}
