import { isObject, type Json, type JsonObject, mapLeaves, toJson, type Value } from '../../core/json.ts';
import { errorAt, type Problem, warningAt } from '../../core/problem.ts';
import { didYouMean } from '../../core/spelling.ts';
import { MAX_PROBLEMS } from '../foremost.ts';
import { patternFault, withoutNeedlessEscapes } from './pattern.ts';
import { HOLDERS } from './subschemas.ts';

/** Says what is wrong with a keyword's value, if anything. */
type Rule = (value: unknown) => string | undefined;

const TYPES = ['string', 'number', 'integer', 'boolean', 'object', 'array', 'null'];

const rule =
  (expected: string, fits: (value: unknown) => boolean): Rule =>
  (value) =>
    fits(value) ? undefined : `Expected ${expected}`;

const isNames = (value: unknown): boolean => Array.isArray(value) && value.every((name) => typeof name === 'string');
const text = rule('a text', (value) => typeof value === 'string');
const flag = rule('true or false', (value) => typeof value === 'boolean');
const number = rule('a number', Number.isFinite);
const count = rule('a whole number, 0 or more', (value) => Number.isInteger(value) && (value as number) >= 0);
const exact: Rule = (value) =>
  toJson(value as Value) === value ? undefined : 'Hosts would round an integer this long. Declare it as a string';

const HOLDER_RULES = {
  one: rule('a schema', (value) => isObject(value) || typeof value === 'boolean'),
  list: rule('a list of schemas', (value) => Array.isArray(value) && value.length > 0),
  map: (value: unknown) => {
    if (!isObject(value)) return 'Expected a map of schemas';
    return Object.hasOwn(value, '__proto__') ? 'A property may not be named __proto__' : undefined;
  },
};

function typeRule(value: unknown): string | undefined {
  const names = [value].flat();
  const unknown = names.findIndex((name) => !TYPES.includes(name as string));
  if (unknown < 0 && names.length > 0) return undefined;
  const written = names[unknown];
  return `A type is one of ${TYPES.join(', ')}${typeof written === 'string' ? didYouMean(written, TYPES) : ''}`;
}

const each = (keywords: string, check: Rule): [string, Rule][] => keywords.split(' ').map((name) => [name, check]);

/** Every keyword that may be listed. A schema whose keywords all pass is valid 2020-12, and compiles. */
const RULES = new Map<string, Rule>([
  ...[...HOLDERS].map(([keyword, holder]): [string, Rule] => [keyword, HOLDER_RULES[holder]]),
  ...each('$ref title description format contentEncoding contentMediaType', text),
  ...each('uniqueItems deprecated readOnly writeOnly nullable sensitive', flag),
  ...each('minimum maximum exclusiveMinimum exclusiveMaximum', number),
  ...each('minLength maxLength minItems maxItems minContains maxContains minProperties maxProperties', count),
  ...each('const default', exact),
  ...each('$dynamicRef $recursiveRef', () => 'Hosts do not follow dynamic references. Use $ref'),
  ['type', typeRule],
  ['enum', (value) => (Array.isArray(value) && value.length > 0 ? exact(value) : 'Expected a list of values')],
  // Not a keyword of 2020-12, but MCP's forms take their labels from it.
  ['enumNames', rule('a list of names', isNames)],
  ['examples', rule('a list', Array.isArray)],
  ['multipleOf', rule('a number above 0', (value) => Number.isFinite(value) && (value as number) > 0)],
  ['required', rule('a list of property names, beside "properties"', isNames)],
  [
    'dependentRequired',
    rule('a map of lists of names', (value) => isObject(value) && Object.values(value).every(isNames)),
  ],
  ['pattern', (value) => text(value) ?? patternFault(value as string)],
  [
    'patternProperties',
    (value) =>
      HOLDER_RULES.map(value) ??
      Object.keys(value as object)
        .map(patternFault)
        .find(Boolean),
  ],
]);

/** These say nothing about values. Without `$id`, two tools' schemas cannot clash in a host's validator. */
const LEFT_OUT = new Set(
  '$schema $id id $anchor $dynamicAnchor $recursiveAnchor $vocabulary $comment $defs definitions contentSchema discriminator xml externalDocs'.split(
    ' ',
  ),
);

type Source = Record<string, unknown>;

/** Restates what drafts 4 to 7 and OpenAPI write in another way. */
function upgrade(source: Source): Source {
  const { additionalItems, dependencies, example, 'x-nullable': isNullable, ...schema } = source;
  if (Array.isArray(schema.items)) {
    if (schema.items.length > 0) schema.prefixItems = schema.items;
    schema.items = additionalItems;
  }
  if (isObject(dependencies)) {
    const entries = Object.entries(dependencies);
    const lists = entries.filter(([, value]) => Array.isArray(value));
    const schemas = entries.filter(([, value]) => !Array.isArray(value));
    if (lists.length > 0) schema.dependentRequired = Object.fromEntries(lists);
    if (schemas.length > 0) schema.dependentSchemas = Object.fromEntries(schemas);
  }
  for (const [exclusive, inclusive] of [
    ['exclusiveMinimum', 'minimum'],
    ['exclusiveMaximum', 'maximum'],
  ] as const) {
    if (schema[exclusive] === true) [schema[exclusive], schema[inclusive]] = [schema[inclusive], undefined];
    if (schema[exclusive] === false) schema[exclusive] = undefined;
  }
  if (example !== undefined) schema.examples ??= [example];
  if (isNullable === true) schema.nullable = true;
  return schema;
}

const distinct = (items: unknown[]): unknown[] => [...new Set(items)];

/** Mends slips whose meaning is plain. */
function mend(keyword: string, value: unknown): unknown {
  if (keyword === 'const' || keyword === 'default') return value;
  // Form builders write null for a keyword that is not set.
  if (value === null) return undefined;
  if (typeof value === 'bigint') return Number(value);
  if (/^(min|max|exclusive|multipleOf)/.test(keyword) && typeof value === 'string' && /^-?\d+(\.\d+)?$/.test(value))
    return Number(value);
  if (keyword === 'examples') return mapLeaves(value as Value, toJson);
  if (keyword === 'pattern' && typeof value === 'string' && patternFault(value)) return withoutNeedlessEscapes(value);
  if (!Array.isArray(value)) return value;
  // YAML reads the null of `type: [string, null]` as a value, not as a name.
  if (keyword === 'type') return distinct(value.map((name) => name ?? 'null'));
  return keyword === 'required' || keyword === 'enum' ? distinct(value) : value;
}

/** One schema's own keywords in 2020-12, without those that are wrong. The schemas inside it are not looked at. */
export function checkKeywords(source: Source): { schema: JsonObject; problems: Problem[] } {
  const schema: JsonObject = {};
  const problems: Problem[] = [];
  for (const [keyword, written] of Object.entries(upgrade(source))) {
    const value = mend(keyword, written);
    if (value === undefined || LEFT_OUT.has(keyword)) continue;
    if (keyword.startsWith('x-')) {
      if (typeof value !== 'object') schema[keyword] = value as Json;
      continue;
    }
    const check = RULES.get(keyword);
    const fault = check?.(value);
    if (!check) {
      if (problems.length >= MAX_PROBLEMS) continue;
      const message = `"${keyword}" is not a JSON Schema keyword, so it is left out${didYouMean(keyword, RULES.keys())}`;
      problems.push(warningAt([keyword], message));
    } else if (fault) problems.push(errorAt([keyword], fault));
    else schema[keyword] = value as Json;
  }
  return { schema, problems };
}
