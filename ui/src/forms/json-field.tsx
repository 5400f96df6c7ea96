import { Textarea } from '@mantine/core';
import { stringify } from 'lossless-json';
import type { ReactNode } from 'react';
import { parseJson } from '../../../src/core/json.ts';
import { FieldFrame } from './field-frame.tsx';
import type { FieldProps } from './form-context.ts';
import classes from './forms.module.css';
import { useKeptText } from './use-parsed-text.ts';

export const JSON_FORMAT = {
  read: (text: string): unknown => (text.trim() === '' ? undefined : parseJson(text)),
  write: (value: unknown): string => stringify(value, null, 2) ?? '',
};

/** For any value that no other control can show. */
export function JsonField(field: FieldProps): ReactNode {
  const { text, error, setText, ref } = useKeptText(field, JSON_FORMAT);
  return (
    <FieldFrame field={field} error={error}>
      {(attributes, isInvalid) => (
        <Textarea
          {...attributes}
          ref={ref}
          classNames={{ input: classes.code }}
          autosize
          maxRows={20}
          spellCheck={false}
          placeholder="JSON"
          error={isInvalid}
          value={text}
          onChange={({ target }) => setText(target.value)}
        />
      )}
    </FieldFrame>
  );
}
