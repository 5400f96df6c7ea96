import { useState } from 'react';
import { isEqual } from '../data/path.ts';
import type { FieldProps } from './form-context.ts';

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
): ParsedText {
  const [typed, setTyped] = useState<{ text: string; value: unknown; error?: string }>();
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
