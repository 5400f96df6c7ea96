import { Button, Group, Stack, type ModalProps } from '@mantine/core';
import type { ReactNode } from 'react';
import { useChange } from '../api/use-change.ts';
import { Dialog } from './dialog.tsx';
import { ErrorAlert } from './error-alert.tsx';

export function Form({ onSubmit, children }: { onSubmit(): void; children: ReactNode }): ReactNode {
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        // A dialog's form may stand inside another in React's tree.
        event.stopPropagation();
        onSubmit();
      }}
    >
      <Stack>{children}</Stack>
    </form>
  );
}

interface DialogProps {
  readonly title: string;
  readonly action: string;
  readonly isDangerous?: boolean;
  readonly size?: ModalProps['size'];
  readonly children: ReactNode;
  onSubmit(): Promise<unknown>;
  onClose(): void;
}

/** Closes when its action succeeds, and stays open with the error when it fails. */
export function FormDialog({ title, action, isDangerous, size, children, onSubmit, onClose }: DialogProps): ReactNode {
  const { mutate, error, isPending } = useChange(() => onSubmit().then(onClose));
  return (
    <Dialog onClose={onClose} title={title} size={size} closeOnClickOutside={false}>
      <Form onSubmit={mutate}>
        {children}
        <ErrorAlert error={error} />
        <Group justify="flex-end" gap="xs">
          <Button variant="default" onClick={onClose}>
            Cancel
          </Button>
          <Button type="submit" color={isDangerous ? 'red' : undefined} loading={isPending}>
            {action}
          </Button>
        </Group>
      </Form>
    </Dialog>
  );
}
