import { useState } from 'react';
import { isEqual } from '../data/path.ts';
import type { FieldProps } from './form-context.ts';

export interface Typed {
  readonly text: string;
  /** What the text gives, or with an error, the value that stood when it was typed. */
  readonly value: unknown;
  readonly error?: string;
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
  format: { read(text: string): unknown; write(value: unknown): string },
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
