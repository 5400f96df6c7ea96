import { TextInput, type TextInputProps } from '@mantine/core';
import type { ReactNode } from 'react';

/** The name of a connection or a server. */
export const NameField = (props: TextInputProps): ReactNode => (
  <TextInput
    label="Name"
    description="Lower-case letters, digits, dashes and underscores."
    required
    pattern="[a-z][a-z0-9_\-]*"
    maxLength={48}
    autoComplete="off"
    autoCapitalize="none"
    autoFocus
    data-autofocus
    {...props}
  />
);
