import { connectionSchema, secretPaths } from '../connections/connections.ts';
import { ADDRESS_PATHS, withKeysHidden } from '../connections/credentials/auth-format.ts';
import { isObject, type Value, type ValueObject } from '../core/json.ts';
import { type Path, toPointer } from '../core/problem.ts';

export const valueAt = (source: Value | undefined, path: Path): Value | undefined =>
  path.reduce((value, key) => (isObject(value) && Object.hasOwn(value, key) ? value[key] : undefined), source);

/** A copy with one value set or removed. Nothing changes where the map that would hold it is missing. */
function withValue(source: ValueObject, path: Path, value: Value | undefined): ValueObject {
  const copy = structuredClone(source);
  const holder = valueAt(copy, path.slice(0, -1));
  const key = String(path.at(-1));
  if (!isObject(holder)) return source;
  if (value === undefined) delete holder[key];
  else holder[key] = value;
  return copy;
}

function secretPlaces(source: ValueObject): Path[] | undefined {
  const definition = connectionSchema.safeParse(source).data;
  return definition && secretPaths(definition);
}

const isSecretPlace = (source: ValueObject, path: Path): boolean =>
  secretPlaces(source)?.some((place) => toPointer(place) === toPointer(path)) ?? false;

/** The addresses that hold a key, as they are written and as they are shown. */
const addressesWithKeys = (source: ValueObject): { path: Path; written: string; shown: string }[] =>
  ADDRESS_PATHS.flatMap((path) => {
    const written = valueAt(source, path);
    if (typeof written !== 'string') return [];
    const shown = withKeysHidden(written);
    return shown === written ? [] : { path, written, shown };
  });

/** A connection as it may be shown. `{ env }` names a secret without being one, so it stays. */
export function withoutSecrets(source: ValueObject): { definition: ValueObject; secretsSet: Path[] } {
  const places = secretPlaces(source);
  // In a definition that cannot be read, any field could be a secret.
  if (!places) return { definition: { kind: source.kind ?? null }, secretsSet: [] };
  const secretsSet = places.filter((path) => typeof valueAt(source, path) === 'string');
  const masked = addressesWithKeys(source).reduce((rest, { path, shown }) => withValue(rest, path, shown), source);
  return { definition: secretsSet.reduce((rest, path) => withValue(rest, path, undefined), masked), secretsSet };
}

/** Fills the secrets that `source` leaves out from the stored connection. `null` in a secret's place removes it. */
export function withKeptSecrets(source: ValueObject, stored: ValueObject | undefined): ValueObject {
  if (!stored || stored.kind !== source.kind) return source;
  const places = secretPlaces(stored) ?? [];
  const removed = places.filter((path) => valueAt(source, path) === null);
  const unmasked = addressesWithKeys(stored)
    .filter(({ path, shown }) => valueAt(source, path) === shown)
    .reduce((rest, { path, written }) => withValue(rest, path, written), source);
  const given = removed.reduce((rest, path) => withValue(rest, path, undefined), unmasked);
  return [...places, ...(secretPlaces(given) ?? [])].reduce((filled, path) => {
    const kept = valueAt(stored, path);
    if (kept === undefined || valueAt(source, path) !== undefined) return filled;
    const candidate = withValue(filled, path, kept);
    // A header with a variable is shown whole, so whoever leaves it out means to remove it.
    const wasHidden = typeof kept === 'string' && isSecretPlace(candidate, path);
    return wasHidden || isSecretPlace(given, path) ? candidate : filled;
  }, given);
}
