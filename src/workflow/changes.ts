import { isDeepStrictEqual } from 'node:util';
import { isObject, type Json, type JsonObject, type Value } from '../core/json.ts';
import type { Path } from '../core/problem.ts';
import type { Workflow } from './workflow.ts';

/** One place where two documents differ. A side that is absent was added or removed. */
export interface Difference {
  readonly path: Path;
  readonly before?: Value | undefined;
  readonly after?: Value | undefined;
}

export function differences(before: Value | undefined, after: Value | undefined, path: Path = []): Difference[] {
  if (isDeepStrictEqual(before, after)) return [];
  if (Array.isArray(before) && Array.isArray(after)) return listDifferences(before, after, path);
  if (!isObject(before) || !isObject(after)) return [{ path, before, after }];
  const [old, current] = [new Map(Object.entries(before)), new Map(Object.entries(after))];
  const keys = new Set([...old.keys(), ...current.keys()]);
  return [...keys].flatMap((key) => differences(old.get(key), current.get(key), [...path, key]));
}

/** The common end is left out first, so that an inserted step does not show every later one as changed. */
function listDifferences(before: Value[], after: Value[], path: Path): Difference[] {
  let common = 0;
  const shorter = Math.min(before.length, after.length);
  while (common < shorter && isDeepStrictEqual(before.at(-1 - common), after.at(-1 - common))) common += 1;
  const [old, current] = [before.slice(0, before.length - common), after.slice(0, after.length - common)];
  return Array.from({ length: Math.max(old.length, current.length) }, (_, index) =>
    differences(old[index], current[index], [...path, index]),
  ).flat();
}

/** Hosts keep a tool list for days. This says what goes wrong for one that still holds `live`. */
export function breakingChanges(live: Workflow, next: Workflow): string[] {
  const aliases = next.definition.aliases ?? [];
  const warnings = [
    live.kind !== next.kind && live.kind !== 'internal' && `It is no longer listed as a ${live.kind}`,
    live.writes.length === 0 && next.writes.length > 0 && 'It now writes, and hosts may still take it for read-only',
    ...(live.definition.aliases ?? []).map((alias) => !aliases.includes(alias) && `The name ${alias} stops working`),
    ...argumentChanges(live.restatedInput, next.restatedInput, ''),
    ...(live.outputSchema ? resultChanges(live.outputSchema, next.outputSchema) : []),
  ];
  return warnings.filter((warning) => warning !== false);
}

const listOf = (value: Json | undefined): Json[] => (value === undefined ? [] : [value].flat());

const propertiesOf = (schema: JsonObject): Map<string, JsonObject> =>
  new Map(
    Object.entries(isObject(schema.properties) ? schema.properties : {}).map(([name, property]) => [
      name,
      isObject(property) ? property : {},
    ]),
  );

/** Whether `wide` leaves out something that `narrow` allows under a keyword that lists what is allowed. */
function excludes(wide: JsonObject, narrow: JsonObject, keyword: 'type' | 'enum'): boolean {
  if (wide[keyword] === undefined) return false;
  const allowed = new Set(listOf(wide[keyword]).map((value) => JSON.stringify(value)));
  if (keyword === 'type' && allowed.has('"number"')) allowed.add('"integer"');
  return narrow[keyword] === undefined || listOf(narrow[keyword]).some((value) => !allowed.has(JSON.stringify(value)));
}

function argumentChanges(live: JsonObject, next: JsonObject, prefix: string): string[] {
  const properties = propertiesOf(next);
  const wasRequired = new Set(listOf(live.required));
  const required = listOf(next.required)
    .filter((name) => !wasRequired.has(name) && properties.get(String(name))?.default === undefined)
    .map((name) => `The argument ${prefix}${name} is now required`);
  const changed = [...propertiesOf(live)].flatMap(([name, old]) => {
    const current = properties.get(name);
    if (!current) return `The argument ${prefix}${name} is gone`;
    if (excludes(current, old, 'type')) return `The argument ${prefix}${name} has another type`;
    if (excludes(current, old, 'enum')) return `The argument ${prefix}${name} allows fewer values`;
    return argumentChanges(old, current, `${prefix}${name}.`);
  });
  return [...required, ...changed];
}

function resultChanges(live: JsonObject, next: JsonObject | undefined): string[] {
  if (!next) return ['The result no longer has a schema, and hosts may still check it against the old one'];
  const properties = propertiesOf(next);
  return [...propertiesOf(live)].flatMap(([name, old]) => {
    const current = properties.get(name);
    if (!current) return `The result no longer has ${name}`;
    return excludes(old, current, 'type') ? `The result's ${name} has another type` : [];
  });
}
