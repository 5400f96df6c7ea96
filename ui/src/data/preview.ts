import { isObject } from '../../../src/core/json.ts';

const MAX_PREVIEW_LENGTH = 200;

export const countOf = (count: number, noun: string): string =>
  `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;

/** One short line, whatever the size of the value. */
export function previewOf(value: unknown): string {
  if (Array.isArray(value)) return countOf(value.length, 'item');
  if (isObject(value)) return countOf(Object.keys(value).length, 'field');
  if (typeof value !== 'string') return value === undefined ? '' : String(value);
  return value.length > MAX_PREVIEW_LENGTH ? `${value.slice(0, MAX_PREVIEW_LENGTH)}…` : value || '""';
}
