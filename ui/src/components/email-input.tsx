import { TextInput, type TextInputProps } from '@mantine/core';
import type { ReactNode } from 'react';

export const EmailInput = (props: TextInputProps): ReactNode => (
  <TextInput label="E-mail" type="email" autoComplete="username" required autoFocus data-autofocus {...props} />
);
