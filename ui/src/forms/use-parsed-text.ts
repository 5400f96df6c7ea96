import { createContext, use, useEffect, useState } from 'react';
import { toPointer } from '../../../src/core/problem.ts';
import { isEqual } from '../data/path.ts';
import type { FieldProps } from './form-context.ts';

export interface Typed {
  readonly text: string;
  /** What the text gives, or with an error, the value that stood when it was typed. */
  readonly value: unknown;
  readonly error?: string;
}

interface Format {
  read(text: string): unknown;
  write(value: unknown): string;
}

interface ParsedText {
  readonly text: string;
  readonly error: string | undefined;
  setText(text: string): void;
  /** For the input, which then keeps its form from being sent while the text does not parse. */
  ref(input: HTMLInputElement | HTMLTextAreaElement | null): void;
}

/**
 * Keeps the text as it is typed, and passes on each state of it that parses.
 * A value that changes from outside, as by undo, replaces the text.
 */
export function useParsedText(
  { value, onChange }: Pick<FieldProps, 'value' | 'onChange'>,
  format: Format,
  typedEarlier?: () => Typed | undefined,
): ParsedText {
  const [typed, setTyped] = useState<Typed | undefined>(typedEarlier);
  const current = typed && isEqual(typed.value, value) ? typed : undefined;
  return {
    text: current?.text ?? (value === undefined ? '' : format.write(value)),
    error: current?.error,
    ref: (input) => input?.setCustomValidity(current?.error ?? ''),
    setText(text) {
      try {
        const parsed = format.read(text);
        setTyped({ text, value: parsed });
        onChange(parsed);
      } catch (error) {
        setTyped({ text, value, error: (error as Error).message });
      }
    },
  };
}

/** By the field's place: texts that do not parse yet, for fields that come and go while their document stays. */
export const UnfinishedTexts = createContext<Map<string, Typed> | undefined>(undefined);

/** The text that was left unfinished in this field, unless its value has changed since. */
export function useUnfinishedText({ path, value }: FieldProps): Typed | undefined {
  const typed = use(UnfinishedTexts)?.get(toPointer(path));
  return typed && isEqual(typed.value, value) ? typed : undefined;
}

/** As `useParsedText`, and a text that does not parse is still there when the field is shown again. */
export function useKeptText(field: FieldProps, format: Format): ParsedText {
  const texts = use(UnfinishedTexts);
  const left = useUnfinishedText(field);
  const parsed = useParsedText(field, format, () => left);
  const [place, { value }, { text, error }] = [toPointer(field.path), field, parsed];
  useEffect(() => {
    if (error) texts?.set(place, { text, value, error });
    else texts?.delete(place);
  }, [texts, place, text, value, error]);
  return parsed;
}
