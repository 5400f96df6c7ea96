import { isObject, type Json, type JsonObject, stringifyJson } from '../../core/json.ts';
import { type Problem, warningAt } from '../../core/problem.ts';
import { flatten } from '../../workflow/schema/merge.ts';
import { normalizeSchema } from '../../workflow/schema/normalize.ts';
import {
  definitionsOf,
  HOLDERS,
  IN_PLACE,
  mapSubschemas,
  propertiesOf,
  requiredOf,
  withDefinitions,
} from '../../workflow/schema/subschemas.ts';
import { estimateTokens } from '../../workflow/schema/tokens.ts';
import { isSecretName } from '../secrets/secret-name.ts';
import { type Fields, fieldsOf, listOf, shortened, withoutDefault, wordsOf } from './api-document.ts';

export const MAX_INPUT_TOKENS = 8000;
const MAX_DESCRIPTION_LENGTH = 600;
/** In some documents every schema leads to every other, and reading them all for each operation would be quadratic. */
const MAX_SCHEMAS_READ = 3000;
const MAX_OUTLINE_LEVELS = 8;

/** Carries a vendor's default through normalizing, as JSON text, without making it one of ours. */
const DEFAULT = 'x-vendor-default';
const UNLISTED = /^(x-(?!nullable$)|examples?$|title$|default$|collectionFormat$)/;

const fitsType = (value: unknown, type: unknown): boolean =>
  typeof value === (type === 'integer' ? 'number' : type) || (type === 'array' && Array.isArray(value));

/** Mends the ways in which vendors' schemas would refuse requests that their systems take. */
function mendVendorSchema(source: Fields): Fields {
  const schema = Object.fromEntries(Object.entries(source).filter(([keyword]) => !UNLISTED.test(keyword)));
  if (source.default !== undefined && source.default !== null) schema[DEFAULT] = stringifyJson(source.default);
  if (schema.type === 'file') Object.assign(schema, { type: 'string', format: 'binary' });
  if (typeof schema.pattern === 'string') {
    // As regular expressions, `YYYY-MM-DD` and `/^[a-z]+$/` match no value that their systems take.
    const { pattern, description } = schema;
    if (!/^[YMD]{2,4}[\w :./-]*$/i.test(pattern)) schema.pattern = pattern.replace(/^\/(\^.*|.*\$)\/[gmu]*$/, '$1');
    else Object.assign(schema, { pattern: undefined, description: `${wordsOf(description)}\nWritten as ${pattern}` });
  }
  // Vendors' alternatives overlap, and are told apart by a discriminator, if at all.
  if (schema.oneOf && !schema.anyOf) Object.assign(schema, { anyOf: schema.oneOf, oneOf: undefined });

  const values = listOf(schema.enum);
  if (values.length > 0 && typeof schema.type === 'string' && !values.some((value) => fitsType(value, schema.type))) {
    if (schema.type === 'array')
      Object.assign(schema, { items: { enum: values, ...fieldsOf(schema.items) }, enum: undefined });
    else schema.type = undefined;
  }

  const properties = Object.entries(fieldsOf(schema.properties));
  for (const [name, property] of properties) {
    if (fieldsOf(property).default !== undefined && isSecretName(name))
      schema.properties = { ...fieldsOf(schema.properties), [name]: withoutDefault(property) };
  }

  const flagged = properties.filter(([, property]) => fieldsOf(property).required === true);
  const required = [...listOf(schema.required), ...flagged.map(([name]) => name)];
  return { ...schema, required: required.length > 0 ? required : undefined };
}

/** A default goes into the description: were it sent, an update would overwrite a field that no one named. */
function forRequests(source: Json): Json {
  if (!isObject(source)) return source;
  const { [DEFAULT]: fallback, readOnly: _unsent, description: prose, ...schema } = mapSubschemas(source, forRequests);
  const description = [
    shortened(wordsOf(prose), MAX_DESCRIPTION_LENGTH),
    fallback && `Default: ${shortened(String(fallback), MAX_DESCRIPTION_LENGTH)}`,
  ]
    .filter(Boolean)
    .join('\n');
  const isSent = (name: string): boolean => fieldsOf(propertiesOf(source)[name]).readOnly !== true;
  if (schema.properties)
    schema.properties = Object.fromEntries(Object.entries(propertiesOf(schema)).filter(([name]) => isSent(name)));
  if (schema.required) schema.required = requiredOf(schema).filter(isSent);
  return description ? { ...schema, description } : schema;
}

/** Schemas of a vendor's document as the `prefixItems` of one normalized schema, so that they share its `$defs`. */
export function readSchemas(document: Fields, sources: Fields[]): { schema: JsonObject; problems: Problem[] } {
  let count = 0;
  let isCut = false;
  const prepare = (source: Fields): Fields => {
    if (++count <= MAX_SCHEMAS_READ || source.$ref === undefined) return mendVendorSchema(source);
    isCut = true;
    return { description: source.description };
  };
  const { schema, problems } = normalizeSchema(
    { prefixItems: sources.length > 0 ? sources : undefined },
    { document, prepare },
  );
  if (isCut) problems.push(warningAt([], `References past the first ${MAX_SCHEMAS_READ} schemas were not followed`));
  const definitions = Object.entries(definitionsOf(schema)).map(([name, definition]) => [
    name,
    forRequests(definition),
  ]);
  return {
    schema: { ...(forRequests(schema) as JsonObject), $defs: Object.fromEntries(definitions) as JsonObject },
    problems,
  };
}

/** `source` down to `levels` of properties. It admits all that `source` does. */
function outline(source: Json, root: JsonObject, levels: number): Json {
  if (!isObject(source)) return source;
  // With less said of the schemas inside them, these would refuse more instead of less.
  const {
    not: _not,
    if: _if,
    then: _then,
    else: _else,
    oneOf: _oneOf,
    maxContains: _most,
    unevaluatedProperties: _properties,
    unevaluatedItems: _items,
    ...schema
  } = flatten(source, root);
  if (levels > 0) {
    const cost = (keyword: unknown): number => (keyword === 'items' || IN_PLACE.has(keyword as string) ? 0.5 : 1);
    return mapSubschemas(schema, (child, [keyword]) => outline(child, root, levels - cost(keyword)));
  }
  return Object.fromEntries(
    Object.entries(schema).filter(([keyword]) => !HOLDERS.has(keyword) && keyword !== 'required'),
  );
}

/** `input` with as many levels as fit `MAX_INPUT_TOKENS`, but always with every argument. */
export function withinBudget(input: JsonObject): JsonObject {
  if (estimateTokens(input) <= MAX_INPUT_TOKENS) return input;
  const outlineTo = (levels: number): JsonObject => withDefinitions(outline(input, input, levels) as JsonObject, {});
  let best = outlineTo(1);
  for (let levels = 1.5; levels <= MAX_OUTLINE_LEVELS; levels += 0.5) {
    const deeper = outlineTo(levels);
    if (estimateTokens(deeper) > MAX_INPUT_TOKENS) break;
    best = deeper;
  }
  return best;
}
