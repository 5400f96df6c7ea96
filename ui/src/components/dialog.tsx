import { Modal, type ModalProps } from '@mantine/core';
import type { ReactNode } from 'react';
import { useFocusReturn } from './use-focus-return.ts';

/** Open for as long as it is drawn. */
export function Dialog(props: Omit<ModalProps, 'opened'>): ReactNode {
  useFocusReturn();
  return <Modal opened {...props} />;
}
