import { isObject, type Value } from '../../core/json.ts';

export const HIDDEN = '[hidden]';

/** A shorter secret, such as the password `X`, also occurs by chance, and hiding it would garble the data. */
const MIN_SECRET_LENGTH = 6;
const END_LENGTH = 128;
const LONGEST_SPELLING = '&quot;'.length;

/** Hides a connection's secrets in what the other system sent. */
export interface Redactor {
  text(text: string): string;
  /** `source` is the text that `value` was parsed from. One search of it usually shows that nothing needs hiding. */
  json(value: Value, source: string): Value;
}

const OTHER_SPELLINGS: Readonly<Record<string, string>> = {
  ' ': '\\+',
  '&': '&amp;',
  '<': '&lt;',
  '>': '&gt;',
  '"': '&quot;',
  "'": '&apos;',
  // The alphabet of base64url.
  '+': '-',
  '/': '_',
};

const hex = (code: number, digits: number): string => code.toString(16).padStart(digits, '0');
const inEitherCase = (digits: string): string =>
  digits.replace(/[a-f]/g, (digit) => `[${digit}${digit.toUpperCase()}]`);

/** Encoders differ in which characters they escape, so each character is matched in any of its spellings. */
function spellingsOf(character: string): string {
  if (/[a-z\d]/i.test(character)) return character;
  const units = character.split('').map((unit) => hex(unit.charCodeAt(0), 4));
  const code = character.codePointAt(0) as number;
  const spellings = [
    [...Buffer.from(character)].map((byte) => `%(?:25)?${inEitherCase(hex(byte, 2))}`).join(''),
    units.map((unit) => `\\\\u${inEitherCase(unit)}`).join(''),
    `&#(?:0?${code}|x${inEitherCase(hex(code, 2))});`,
    OTHER_SPELLINGS[character],
    `\\\\?${units.map((unit) => `\\u${unit}`).join('')}`,
  ];
  return `(?:${spellings.filter(Boolean).join('|')})`;
}

/** A long token is known by its two ends, which keeps the pattern small enough to compile. */
function patternOf(form: string): string {
  const characters = Array.from(form, spellingsOf);
  if (characters.length <= 2 * END_LENGTH) return characters.join('');
  const middle = `[^]{0,${form.length * LONGEST_SPELLING}}?`;
  return `${characters.slice(0, END_LENGTH).join('')}(?:${middle}${characters.slice(-END_LENGTH).join('')})?`;
}

/** The secret in base64 by itself, and the part that it alone decides at each of three offsets in a longer text. */
function base64Forms(secret: string): string[] {
  const bytes = Buffer.from(secret);
  const within = [0, 1, 2].map((offset) =>
    Buffer.concat([Buffer.alloc(offset), bytes])
      .toString('base64')
      .slice(Math.ceil((offset * 4) / 3), Math.floor(((offset + bytes.length) * 4) / 3)),
  );
  return [bytes.toString('base64'), ...within];
}

export function createRedactor(secrets: readonly (string | undefined)[]): Redactor {
  const forms = secrets.flatMap((secret) =>
    secret && secret.length >= MIN_SECRET_LENGTH ? [secret, ...base64Forms(secret)] : [],
  );
  if (forms.length === 0) return { text: (text) => text, json: (value) => value };
  // The longest first, so that a secret that begins with another is hidden whole.
  const longestFirst = [...new Set(forms)].toSorted((a, b) => b.length - a.length);
  const pattern = new RegExp(longestFirst.map(patternOf).join('|'), 'g');
  const holdsSecret = (text: string): boolean => text.search(pattern) >= 0;
  const text = (source: string): string => source.replace(pattern, HIDDEN);

  function hideIn(value: Value): Value {
    if (typeof value === 'string') return text(value);
    if (Array.isArray(value)) return value.map(hideIn);
    if (!isObject(value)) return holdsSecret(String(value)) ? HIDDEN : value;
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [text(key), hideIn(item)]));
  }

  // JSON may spell any letter as \u00XX, and escapes the backslashes of JSON inside it.
  return {
    text,
    json: (value, source) => (holdsSecret(source) || /\\u00[3-7]|\\\\/.test(source) ? hideIn(value) : value),
  };
}
