import { isDeepStrictEqual } from 'node:util';
import { isObject, type Json, type JsonObject } from '../../core/json.ts';
import { branchesOf, definitionsOf, referenceOf, typesOf } from './subschemas.ts';

const ANNOTATION = /^(title|description|default|examples|deprecated|format|readOnly|content.*|x-.*)$/;

/** Keywords that read each other, so those of two schemas cannot stand side by side. */
const GROUPS = [
  ['if', 'then', 'else'],
  ['contains', 'minContains', 'maxContains'],
];

function commonTypes(first: string[], second: string[]): Json | undefined {
  const admits = (types: string[], type: string): boolean =>
    types.includes(type) || (type === 'integer' && types.includes('number'));
  const common = [...new Set([...first, ...second])].filter((type) => admits(first, type) && admits(second, type));
  return common.length > 1 ? common : common[0];
}

function both(first: Json, second: Json): Json {
  if (!isObject(first) || !isObject(second)) return first === true ? second : second === true ? first : false;
  return mergeSchemas(first, second) ?? { allOf: [first, second] };
}

function mergeKeyword(keyword: string, first: Json, second: Json): Json | undefined {
  if (ANNOTATION.test(keyword) || isDeepStrictEqual(first, second)) return first;
  if (/^(min|exclusiveMin)/.test(keyword)) return Math.max(first as number, second as number);
  if (/^(max|exclusiveMax)/.test(keyword)) return Math.min(first as number, second as number);
  switch (keyword) {
    case 'type':
      return commonTypes([first].flat() as string[], [second].flat() as string[]);
    case 'required':
    case 'allOf':
      return [...new Set([...(first as Json[]), ...(second as Json[])])];
    case 'enum': {
      const allowed = new Set((second as Json[]).map((value) => JSON.stringify(value)));
      const common = (first as Json[]).filter((value) => allowed.has(JSON.stringify(value)));
      return common.length > 0 ? common : undefined;
    }
    case 'uniqueItems':
    case 'writeOnly':
      return true;
    case 'items':
    case 'additionalProperties':
      return both(first, second);
    case 'properties': {
      const merged = new Map(Object.entries(first as JsonObject));
      for (const [name, schema] of Object.entries(second as JsonObject)) {
        merged.set(name, both(merged.get(name) ?? true, schema));
      }
      return Object.fromEntries(merged);
    }
    default:
      return undefined;
  }
}

/**
 * One schema that asks what both ask, if one can. Where one of them forbids further properties, the other's are still
 * allowed: that is what authors mean by extending a schema.
 */
export function mergeSchemas(first: JsonObject, second: JsonObject): JsonObject | undefined {
  const uses = (schema: JsonObject, group: string[]): boolean => group.some((keyword) => keyword in schema);
  if (GROUPS.some((group) => uses(first, group) && uses(second, group))) return undefined;
  if ((first.prefixItems && second.items !== undefined) || (second.prefixItems && first.items !== undefined))
    return undefined;
  const merged = { ...first };
  for (const [keyword, value] of Object.entries(second)) {
    const result = first[keyword] === undefined ? value : mergeKeyword(keyword, first[keyword], value);
    if (result === undefined) return undefined;
    merged[keyword] = result;
  }
  return merged;
}

/** Each merge copies all that came before, so a long list is merged in halves. */
const MAX_MERGED_IN_TURN = 32;

/** Folds `parts` into `schema`. Those that do not fit stay under `allOf`. */
export function mergeAll(schema: JsonObject, parts: readonly Json[]): JsonObject {
  if (parts.length > MAX_MERGED_IN_TURN) {
    const middle = Math.floor(parts.length / 2);
    return mergeAll(schema, [mergeAll({}, parts.slice(0, middle)), mergeAll({}, parts.slice(middle))]);
  }
  let merged = schema;
  const apart: Json[] = [];
  for (const part of parts.filter((candidate) => candidate !== true)) {
    const next = isObject(part) ? mergeSchemas(merged, part) : undefined;
    if (next) merged = next;
    else apart.push(part);
  }
  return apart.length > 0 ? { ...merged, allOf: [...branchesOf(merged, 'allOf'), ...apart] } : merged;
}

/** Spells out the `$ref` and `allOf` at the top of a normalized schema, where hosts look for `properties`. */
export function flatten(schema: JsonObject, root: JsonObject = schema): JsonObject {
  const parts = new Set<Json>([schema]);
  const own: Json[] = [];
  for (const part of parts) {
    if (!isObject(part)) {
      own.push(part);
      continue;
    }
    const { $ref: _followed, allOf: _spread, ...rest } = part;
    own.push(rest);
    const name = referenceOf(part);
    if (name !== undefined) parts.add(definitionsOf(root)[name] ?? true);
    for (const branch of branchesOf(part, 'allOf')) parts.add(branch);
  }
  return mergeAll({}, own);
}

/** `schema`, admitting `null` too. */
export function orNull(schema: JsonObject): JsonObject {
  const nothing = { type: 'null' };
  if (['$ref', 'allOf', 'const', 'not'].some((keyword) => keyword in schema)) {
    const { description, ...rest } = schema;
    return { ...(description === undefined ? {} : { description }), anyOf: [rest, nothing] };
  }
  const result = { ...schema };
  const types = typesOf(schema);
  if (types && !types.includes('null')) result.type = [...types, 'null'];
  if (Array.isArray(schema.enum) && !schema.enum.includes(null)) result.enum = [...schema.enum, null];
  for (const keyword of ['anyOf', 'oneOf'].filter((union) => union in schema)) {
    const branches = branchesOf(schema, keyword);
    if (!branches.some((branch) => isObject(branch) && typesOf(branch)?.includes('null'))) {
      result[keyword] = [...branches, nothing];
    }
  }
  return result;
}
