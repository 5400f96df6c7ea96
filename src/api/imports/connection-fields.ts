import { valueAt } from '../../catalog/secrets.ts';
import { connectionSchema, secretPaths, variablesOf } from '../../connections/connections.ts';
import type { Setting } from '../../connections/variables.ts';
import { isObject, type Value, type ValueObject } from '../../core/json.ts';
import { errorAt, type Path, type Problem } from '../../core/problem.ts';
import type { ParcelConnection } from './parcel.ts';

/** One thing that a person fills in to make an offered connection work. */
export interface Field {
  /** Its place in the connection, such as `auth.token`. */
  readonly key: string;
  readonly at: Path;
  readonly label: string;
  readonly isSecret: boolean;
  readonly isOptional?: true;
  /** What stands there if nothing is typed, and where that comes from. */
  readonly preset: { readonly from: 'source' | 'connection'; readonly value: Value } | undefined;
}

/** Many documents name no way to sign in although their system needs one, and most such systems take a bearer token. */
const OPTIONAL_TOKEN: Field = {
  key: 'auth.token',
  at: ['auth', 'token'],
  label: 'Token',
  isSecret: true,
  isOptional: true,
  preset: undefined,
};

/** The first that matches the end of a variable's name. */
const LABELS: readonly (readonly [RegExp, string])[] = [
  [/CLIENT_ID$/, 'Client ID'],
  [/CLIENT_SECRET$/, 'Client secret'],
  [/EMAIL$/, 'E-mail address'],
  [/USER(NAME)?$/, 'User name'],
  [/PASSWORD$/, 'Password'],
  [/KEY$/, 'API key'],
  [/TOKEN$/, 'Token'],
  [/SECRET_ADDRESS$/, 'Secret address'],
  [/AUTHORIZE_URL$/, 'Authorization URL'],
  [/TOKEN_URL$/, 'Token URL'],
];

const KEY_CARRIERS = new Map<unknown, string>([
  ['header', 'Header'],
  ['query', 'Parameter'],
]);

function labelOf(at: Path, variable: string, definition: ValueObject): string {
  if (at[0] === 'baseUrl') return 'Address';
  if (at[0] === 'headers') return `Header ${at[1]}`;
  const known = LABELS.find(([ending]) => ending.test(variable))?.[1];
  return known ?? (at[1] === 'value' ? `Key (${valueAt(definition, ['auth', 'name'])})` : variable);
}

/** The address always, since a sandbox or a self-hosted system has another, and then what the source leaves open. */
export function fieldsOf(offered: ParcelConnection, stored: ValueObject | undefined): Field[] {
  const { definition, secrets, isKeyNameOpen } = offered;
  const parsed = connectionSchema.safeParse(definition).data;
  const secretKeys = new Set((parsed ? secretPaths(parsed) : []).map((path) => path.join('.')));
  const carrier = isKeyNameOpen ? KEY_CARRIERS.get(valueAt(definition, ['auth', 'type'])) : undefined;
  // What is stored for another way of signing in says nothing about this one.
  const signsInAlike = valueAt(stored, ['auth', 'type']) === valueAt(definition, ['auth', 'type']);

  const variables = variablesOf(definition);
  const places = [
    variables.find(({ at }) => at[0] === 'baseUrl') ?? (definition.baseUrl ? { name: '', at: ['baseUrl'] } : []),
    carrier ? { name: '', at: ['auth', 'name'] } : [],
    variables.filter(({ at }) => at[0] !== 'baseUrl'),
  ];
  const fields = places.flat().map(({ name, at }) => {
    const key = at.join('.');
    const label = carrier && at[0] === 'auth' ? `${carrier} ${at[1]}` : labelOf(at, name, definition);
    const presets = [
      { from: 'source', value: secrets[name] },
      { from: 'connection', value: at[0] !== 'auth' || signsInAlike ? valueAt(stored, at) : undefined },
      { from: 'source', value: name ? undefined : valueAt(definition, at) },
    ];
    const preset = presets.find(({ value }) => value !== undefined) as Field['preset'];
    const isSecret = secretKeys.has(key) && label !== 'User name' && label !== 'E-mail address';
    return { key, at, label, isSecret, preset };
  });
  return definition.auth || stored?.auth ? fields : [...fields, OPTIONAL_TOKEN];
}

/**
 * The connection to store: the offered one with its fields filled, on top of all else that the stored one says. No
 * variable is left standing, since a document must not choose which of the bridge's variables is sent to its server.
 */
export function fillConnection(
  offered: ParcelConnection,
  stored: ValueObject | undefined,
  settings: Readonly<Record<string, Setting>>,
): { definition: ValueObject; problems: Problem[] } {
  const filled: ValueObject = structuredClone(offered.definition);
  const fields = fieldsOf(offered, stored);
  const faultAt = (key: string, message: string): Problem => errorAt(['connections', offered.name, key], message);
  const problems = Object.keys(settings)
    .filter((key) => !fields.some((field) => field.key === key))
    .map((key) => faultAt(key, `${offered.name} has no setting ${key}`));

  for (const { key, at, label, preset, isOptional } of fields) {
    const typed = settings[key];
    const value = (typeof typed === 'string' ? typed.trim() : typed) || preset?.value;
    if (isOptional) {
      if (value) filled.auth = { type: 'bearer', token: value };
      continue;
    }
    const holder = at.slice(0, -1).reduce((part, step) => part[step] as ValueObject, filled);
    if (value === undefined) problems.push(faultAt(key, `${label} is missing`));
    else holder[at.at(-1)!] = value;
  }
  if (stored?.kind !== filled.kind) return { definition: filled, problems };
  const headers = isObject(stored?.headers) && isObject(filled.headers) && { ...stored.headers, ...filled.headers };
  return { definition: { ...stored, ...filled, ...(headers && { headers }) }, problems };
}
