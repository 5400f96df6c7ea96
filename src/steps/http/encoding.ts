import { StepError } from '../../core/errors.ts';
import { sumOverTexts } from '../../core/extent.ts';
import { isObject, stringifyJson, type Value, type ValueObject } from '../../core/json.ts';
import { hasRoomFor, SHORT_OF_MEMORY } from '../../core/memory.ts';
import type { Style } from './format.ts';

export type Styles = Readonly<Record<string, Style>>;

export const textOf = (value: Value): string => (typeof value === 'object' ? stringifyJson(value) : String(value));

export function percentEncode(text: string): string {
  try {
    return encodeURIComponent(text);
  } catch {
    throw new StepError('A value holds half of a Unicode character, which cannot be put into an address.');
  }
}

const DELIMITERS = { comma: ',', space: '%20', pipe: '%7C', tab: '%09' };

/** Each byte may become %XX. */
const mostEncodedLength = (text: string): number => 3 * Buffer.byteLength(text);

const pair = (name: string, encoded: string): string => `${percentEncode(name)}=${encoded}`;
const encode = (value: Value): string => percentEncode(textOf(value));

function pairsOf(name: string, value: Value, chosen: Style | undefined): string[] {
  if (value === null) return [];
  const style = chosen ?? (Array.isArray(value) ? 'explode' : 'deepObject');
  if (typeof value !== 'object' || style === 'json') return [pair(name, encode(value))];

  const entries = Object.entries(value).filter(([, item]) => item !== null);
  if (style === 'explode') return entries.map(([key, item]) => pair(isObject(value) ? key : name, encode(item)));
  if (style === 'deepObject' || style === 'brackets') {
    const isNumbered = style === 'deepObject' || isObject(value);
    return entries.flatMap(([key, item]) => pairsOf(`${name}[${isNumbered ? key : ''}]`, item, style));
  }
  const items = entries.flatMap(([key, item]) => (isObject(value) ? [key, item] : [item]));
  return items.length === 0 ? [] : [pair(name, items.map(encode).join(DELIMITERS[style]))];
}

/** A query, or the body of a form. `null` is not sent. */
export function encodeFields(fields: ValueObject, styles: Styles): string {
  if (!hasRoomFor(sumOverTexts(fields, mostEncodedLength))) throw new StepError(SHORT_OF_MEMORY);
  const pairs: string[] = [];
  for (const [name, value] of Object.entries(fields)) {
    for (const one of pairsOf(name, value, Object.hasOwn(styles, name) ? styles[name] : undefined)) pairs.push(one);
  }
  return pairs.join('&');
}
