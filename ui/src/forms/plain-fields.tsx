import { Checkbox, NativeSelect, PasswordInput, Textarea, TextInput } from '@mantine/core';
import type { ReactNode } from 'react';
import { parseJson, stringifyJson } from '../../../src/core/json.ts';
import { itemsOf, textOf } from '../data/path.ts';
import { FieldFrame } from './field-frame.tsx';
import type { FieldProps } from './form-context.ts';
import classes from './forms.module.css';
import type { Schema } from './json-schema.ts';
import { useParsedText } from './use-parsed-text.ts';

export function placeholderOf(schema: Schema): string | undefined {
  const example = schema.default ?? itemsOf(schema.examples)[0];
  if (example === undefined) return schema['x-field'] === 'duration' ? 'Such as 30s, 5m or 2h' : undefined;
  return typeof example === 'string' ? example : stringifyJson(example);
}

export function TextField({ isCode, ...field }: FieldProps & { isCode?: boolean }): ReactNode {
  const { schema, value, onChange } = field;
  const isSecret = schema['x-field'] === 'secret' || schema.writeOnly === true || schema.format === 'password';
  const shared = {
    value: textOf(value),
    placeholder: placeholderOf(schema),
    ...(isCode && { classNames: { input: classes.code }, spellCheck: false }),
    onChange: ({ target }: { target: { value: string } }) => onChange(target.value || undefined),
  };
  return (
    <FieldFrame field={field}>
      {(attributes, error) => {
        if (isSecret) return <PasswordInput {...attributes} {...shared} error={error} autoComplete="new-password" />;
        if (schema['x-field'] === 'multiline' || shared.value.includes('\n')) {
          return <Textarea {...attributes} {...shared} error={error} autosize minRows={2} maxRows={12} />;
        }
        return <TextInput {...attributes} {...shared} error={error} autoComplete="off" />;
      }}
    </FieldFrame>
  );
}

function readNumber(text: string): unknown {
  if (!/^\s*-?(0|[1-9]\d*)(\.\d+)?(e[+-]?\d+)?\s*$/i.test(text)) throw new Error('Write a number, such as 12 or 0.5');
  return parseJson(text);
}

/** An empty field leaves the value out, except in a row of a list or map, or with `isNeverEmpty`. */
export function NumberField({ isNeverEmpty, ...field }: FieldProps & { isNeverEmpty?: boolean }): ReactNode {
  const read = (text: string): unknown => (text || isNeverEmpty || field.bare ? readNumber(text) : undefined);
  const { text, error, setText, ref } = useParsedText(field, { read, write: String });
  return (
    <FieldFrame field={field} error={error}>
      {(attributes, isInvalid) => (
        <TextInput
          {...attributes}
          ref={ref}
          inputMode="decimal"
          autoComplete="off"
          placeholder={placeholderOf(field.schema)}
          error={isInvalid}
          value={text}
          onChange={({ target }) => setText(target.value)}
        />
      )}
    </FieldFrame>
  );
}

const CHOICE_LABELS: Readonly<Record<string, string>> = { true: 'Yes', false: 'No' };
const labelOfChoice = (choice: unknown): string =>
  typeof choice === 'string' && choice.trim() ? choice : (CHOICE_LABELS[String(choice)] ?? stringifyJson(choice));

interface ChoiceProps extends FieldProps {
  readonly choices: readonly unknown[];
  /** For each choice, what to show in place of the value itself. */
  readonly titles?: readonly string[];
}

export function ChoiceField({ choices, titles, ...field }: ChoiceProps): ReactNode {
  const { schema, value, onChange, required } = field;
  // A value that is no longer on offer stays visible, so that opening a form changes nothing.
  const all = value === undefined || choices.includes(value) ? choices : [...choices, value];
  const absent = /default/i.test(textOf(schema.description)) ? 'Default' : 'Not set';
  const unset = schema.default === undefined ? absent : `Default (${labelOfChoice(schema.default)})`;
  return (
    <FieldFrame field={field}>
      {(attributes, error) => (
        <NativeSelect
          {...attributes}
          error={error}
          value={all.indexOf(value)}
          onChange={({ target }) => onChange(all[Number(target.value)])}
        >
          {(!required || value === undefined) && <option value={-1}>{required ? 'Choose…' : unset}</option>}
          {all.map((choice, index) => (
            <option key={index} value={index}>
              {titles?.[index] || labelOfChoice(choice)}
            </option>
          ))}
        </NativeSelect>
      )}
    </FieldFrame>
  );
}

/** A tick where the default is known; otherwise "not set" differs from "no", and it is a choice of three. */
export function BooleanField(field: FieldProps): ReactNode {
  const { schema, value, onChange, label, aside, bare } = field;
  if (typeof schema.default !== 'boolean' || aside || bare) return <ChoiceField {...field} choices={[true, false]} />;
  return (
    <Checkbox
      label={label}
      description={textOf(schema.description) || undefined}
      checked={Boolean(value ?? schema.default)}
      onChange={({ target }) => onChange(target.checked)}
    />
  );
}
