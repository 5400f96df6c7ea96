import { PasswordInput, type PasswordInputProps } from '@mantine/core';
import type { ReactNode } from 'react';

const MIN_LENGTH = 10;

export const NewPasswordInput = (props: PasswordInputProps): ReactNode => (
  <PasswordInput
    label="Password"
    description={`At least ${MIN_LENGTH} characters.`}
    autoComplete="new-password"
    minLength={MIN_LENGTH}
    required
    {...props}
  />
);
