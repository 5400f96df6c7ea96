import { isObject, type Json, type Value, type ValueObject } from '../../core/json.ts';
import { literalText } from '../../expression/syntax.ts';
import type { ArgumentList } from '../argument-list.ts';
import type { ImportNote } from '../import-result.ts';
import { isSecretName, isSecretParameter } from '../secrets/secret-name.ts';
import type { Secrets } from '../secrets/secrets.ts';
import { argumentTemplate } from '../templates.ts';

/** How docs mark a value to fill in: `{id}`, `{{id}}`, `<id>`, `$ID` and `${ID}`. */
export const PLACEHOLDER = /\{\{[A-Za-z_][\w-]*\}\}|\$?\{[A-Za-z_][\w-]*\}|<[A-Za-z_][\w-]*>|\$[A-Z_][A-Z\d_]*/g;

const WHOLE_PLACEHOLDER = new RegExp(`^(?:${PLACEHOLDER.source})$`);

/** Inside a longer text it may as well be GraphQL or a message's own template, so it is only pointed out. */
const INNER_PLACEHOLDER = /(?<![\w{])(?:\{\{[A-Za-z_][\w-]*\}\}|\{[A-Za-z_][\w-]*\})/;

const isPlaceholder = (text: string): boolean => WHOLE_PLACEHOLDER.test(text);

export type Pair = [name: string, value: string];

/** A name that is repeated gets a list. */
export function toFields(pairs: Iterable<readonly [string, Value]>): ValueObject {
  const lists = new Map<string, Value[]>();
  for (const [name, value] of pairs) {
    if (!lists.has(name)) lists.set(name, []);
    lists.get(name)!.push(value);
  }
  return Object.fromEntries([...lists].map(([name, values]) => [name, values.length > 1 ? values : values[0]!]));
}

/** Writes a command's values as templates without their secrets, and declares the arguments that those need. */
export interface Templates {
  argument(name: string, schema: Json): string;
  placeholder(text: string): string;
  /** A placeholder becomes an argument, and so does a field that is named like a secret. */
  value(name: string, value: Value): Value;
  fields(pairs: Iterable<Pair>): Value;
  query(pairs: Pair[]): Value;
  text(text: string): string;
}

export function createTemplates(list: ArgumentList, secrets: Secrets, notes: ImportNote[]): Templates {
  const placeholders = new Map<string, string>();
  const argument = (name: string, schema: Json): string => argumentTemplate(list.add(name, schema, true));

  function placeholder(text: string): string {
    const written = text.replace(/[^\w-]/g, '');
    const name = /[a-z]/.test(written) ? written : written.toLowerCase();
    const schema = { type: 'string', ...(isSecretName(name) && { sensitive: true }) };
    if (!placeholders.has(name)) placeholders.set(name, argument(name, schema));
    return placeholders.get(name)!;
  }

  function literal(subject: string, text: string): string {
    if (INNER_PLACEHOLDER.test(text)) {
      notes.push({
        subject: subject || 'The body',
        message: 'A {placeholder} inside a longer text is sent as it is. To fill it in, write {{ input.NAME }} there.',
      });
    }
    return literalText(text);
  }

  function write(name: string, given: Value, isSecret: (name: string) => boolean): Value {
    if (Array.isArray(given)) return given.map((item) => write(name, item, isSecret));
    if (isObject(given))
      return Object.fromEntries(Object.entries(given).map(([key, item]) => [key, write(key, item, isSecret)]));
    if (given === null || typeof given === 'boolean') return given;
    if (isSecret(name) && given !== '') {
      notes.push({
        subject: name,
        message: 'It looks like a secret that a connection cannot send, so it is now a sensitive argument.',
      });
      return argument(name, { type: typeof given === 'string' ? 'string' : 'number', sensitive: true });
    }
    if (typeof given !== 'string') return given;
    return isPlaceholder(given) ? placeholder(given) : literal(name, given);
  }

  const value = (name: string, given: Value): Value => secrets.mask(write(name, given, isSecretName));

  return {
    argument,
    placeholder,
    value,
    fields: (pairs) => value('', toFields(pairs)),
    query: (pairs) => secrets.mask(write('', toFields(pairs), isSecretParameter)),
    text: (text) => literal('', secrets.mask(text)),
  };
}
