// n8n takes a field's name for a path, as lodash does: `lines[0].sku`.
import { isComputed, isFields, type Dynamic, type Fields } from './dynamic.ts';
import { Gap } from './gap.ts';
import type { Parameters } from './parameters.ts';

const INDEX = /^\d+$/;

const keysOfPath = (name: string): string[] => name.replace(/(?<=.)\[["']?([^[\]"']+)["']?\]/g, '.$1').split('.');

/** The keys by which a node reads the field `name` of an item. */
export const keysToRead = (parameters: Parameters, name: string): string[] =>
  parameters.isOn('options.disableDotNotation') ? [name] : keysOfPath(name);

function withValue(holder: Dynamic, [key, ...rest]: readonly string[], value: Dynamic, name: string): Dynamic {
  if (key === undefined) return value;
  const known = holder ?? (INDEX.test(key) ? [] : {});
  if (isFields(known))
    return { ...known, [key]: withValue(Object.hasOwn(known, key) ? known[key] : undefined, rest, value, name) };
  if (Array.isArray(known) && INDEX.test(key) && Number(key) <= known.length)
    return known.toSpliced(Number(key), 1, withValue(known[Number(key)], rest, value, name));
  throw new Gap(`its field ${name} ${isComputed(known) ? 'goes inside a computed one' : 'does not fit the others'}`);
}

/** A list of `{ name, value }`, with each value at the path that its name gives. */
export const nestedFields = (entries: readonly Parameters[]): Fields =>
  entries.reduce<Fields>((fields, entry) => {
    const name = entry.choice('name');
    return name ? (withValue(fields, keysOfPath(name), entry.value('value') ?? '', name) as Fields) : fields;
  }, {});
