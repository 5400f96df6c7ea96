import { parse } from 'lossless-json';
import { messageOf } from '../../core/errors.ts';
import { parseJson, type Value } from '../../core/json.ts';
import { duplicateKey, MAX_NESTING, TextFault, TOO_DEEP } from './reading.ts';

/** The offset of the quote that closes the string which opens at `start`. */
export function endOfString(text: string, start: number): number {
  let end = start + 1;
  while (end < text.length && text[end] !== '"') end += text[end] === '\\' ? 2 : 1;
  return end;
}

/** The parser would take seconds to build millions of levels, only to have them refused. */
function checkNesting(text: string): void {
  let depth = 0;
  for (let offset = 0; offset < text.length; offset++) {
    const sign = text[offset];
    if (sign === '"') offset = endOfString(text, offset);
    else if (sign === '}' || sign === ']') depth--;
    else if ((sign === '{' || sign === '[') && ++depth > MAX_NESTING) throw new TextFault(TOO_DEEP, offset);
  }
}

/** Finds in well-formed JSON a repeated key, which the parser lets pass. */
function checkKeys(text: string): void {
  const open: Set<string>[] = [];
  let stringStart = 0;
  let stringEnd = 0;
  for (let offset = 0; offset < text.length; offset++) {
    const sign = text[offset];
    if (sign === '"') {
      stringStart = offset;
      offset = stringEnd = endOfString(text, offset);
    } else if (sign === ':') {
      const written = text.slice(stringStart + 1, stringEnd);
      const key = written.includes('\\') ? (JSON.parse(`"${written}"`) as string) : written;
      const keys = open.at(-1)!;
      if (keys.has(key)) throw duplicateKey(key, stringStart);
      keys.add(key);
    } else if (sign === '{') open.push(new Set());
    else if (sign === '}') open.pop();
  }
}

export function readJson(text: string): Value {
  checkNesting(text);
  let value: Value;
  try {
    value = parseJson(text);
  } catch (error) {
    throw syntaxFault(text, error);
  }
  checkKeys(text);
  return value;
}

/** The native parser quotes the text around a fault, which may hold a secret, and does not always give its place. */
function syntaxFault(text: string, nativeError: unknown): TextFault {
  let error = nativeError;
  try {
    parse(text, null, { onDuplicateKey: () => undefined });
  } catch (exactError) {
    error = exactError;
  }
  const [, reason, position] = /^(.*) at position (\d+)/s.exec(messageOf(error)) ?? [];
  if (!reason) return new TextFault('This is not valid JSON', undefined);
  const offset = Number(position);
  const cause = commonSlip(text, offset) ?? reason.replace(/ but (got|found) .*| '.{2,}'/s, '');
  return new TextFault(`This is not valid JSON: ${cause}`, offset);
}

/** What JavaScript and editors' settings files allow, and JSON does not. */
function commonSlip(text: string, offset: number): string | undefined {
  if (text[offset] === '/') return 'it cannot have comments. Remove them, or write YAML';
  const isClosing = text[offset] === '}' || text[offset] === ']';
  return isClosing && text.slice(0, offset).trimEnd().endsWith(',')
    ? 'remove the comma before this bracket'
    : undefined;
}
