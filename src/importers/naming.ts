import { createHash } from 'node:crypto';
import { MAX_NAME_LENGTH } from '../core/names.ts';
import { ARGUMENT_NAME } from '../workflow/schema/input-schema.ts';

export const MAX_ARGUMENT_LENGTH = 64;
const COMPARISONS: Readonly<Record<string, string>> = { '<=': '_lte', '>=': '_gte', '<': '_lt', '>': '_gt' };

const withoutAccents = (text: string): string => text.normalize('NFKD').replace(/\p{M}/gu, '');

/** `name`, ending in a mark that depends on `identity` alone, so that it is the same in every import. */
export function markedName(name: string, identity: string, limit = MAX_NAME_LENGTH): string {
  const mark = createHash('sha256').update(identity).digest('hex').slice(0, 4);
  return `${name.slice(0, limit - mark.length - 1).replace(/_$/, '')}_${mark}`;
}

/** Any title as the name of a workflow or a connection. `fallback` serves when it has no Latin letter to start with. */
export function toName(title: string, fallback: string): string {
  const words = withoutAccents(title)
    .replace(/([a-z\d])([A-Z])/g, '$1 $2')
    .replace(/([A-Z])([A-Z][a-z]{2})/g, '$1 $2')
    .toLowerCase()
    .split(/[^a-z\d]+/)
    .filter(Boolean);
  const name = (/^[a-z]/.test(words[0] ?? '') ? words : [fallback, ...words]).join('_');
  return name.length > MAX_NAME_LENGTH ? markedName(name, title) : name;
}

/** A name on the wire, such as `page[size]` or `StartTime<`, as one that hosts accept for an argument. */
export function toArgumentName(wireName: string): string {
  if (ARGUMENT_NAME.test(wireName) && wireName !== '__proto__') return wireName;
  const words = withoutAccents(wireName)
    .replace(/[<>]=?/g, (sign) => COMPARISONS[sign]!)
    .split(/[^a-zA-Z\d.-]+/);
  const name = words.filter(Boolean).join('_') || 'value';
  return name.length > MAX_ARGUMENT_LENGTH ? markedName(name, wireName, MAX_ARGUMENT_LENGTH) : name;
}

/** Names that may each be given once. */
export interface Names {
  /** Gives `name`, with a number behind it if it is taken. */
  claim(name: string): string;
  has(name: string): boolean;
}

export function createNames(reserved: Iterable<string> = [], limit = MAX_NAME_LENGTH): Names {
  // Each name keeps the last number that was put behind it, so that many of one name take linear time.
  const taken = new Map(Array.from(reserved, (name) => [name, 1]));
  return {
    claim(name) {
      let [free, count] = [name, taken.get(name) ?? 1];
      while (taken.has(free)) {
        const ending = `_${++count}`;
        free = name.slice(0, limit - ending.length) + ending;
      }
      taken.set(free, 1).set(name, count);
      return free;
    },
    has: (name) => taken.has(name),
  };
}

/** The environment variable for one of a connection's settings, such as `CRM_TOKEN`. Toolspan's own may not be named. */
export function variableName(connection: string, setting: string): string {
  const name = `${connection}_${toName(setting, 'value')}`.toUpperCase().replaceAll('-', '_');
  return /^(TOOLSPAN|DATABASE|REDIS)_/.test(name) ? `API_${name}` : name;
}
