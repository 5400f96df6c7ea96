import { isDeepStrictEqual } from 'node:util';
import { isObject, type JsonObject, toJson, type Value } from '../../core/json.ts';
import { errorAt, type Path, type Problem, warningAt } from '../../core/problem.ts';
import { checkKeywords } from './keywords.ts';
import { resolveReference } from './normalize.ts';
import { mapSubschemas, propertiesOf, typesOf } from './subschemas.ts';

const DIALECT = 'https://json-schema.org/draft/2020-12/schema';
const ANCHOR = /^[A-Za-z_][\w.-]*$/;

export const notAsWritten = (at: Path): Problem =>
  errorAt(at, 'With `inputAsWritten`, this must be valid JSON Schema 2020-12 as it stands, since nothing is mended');

/** Finds what stops a schema from being listed and enforced without any change, and counts the schemas in it. */
export function checkAsWritten(root: JsonObject, maxSchemas: number): { problems: Problem[]; size: number } {
  const problems: Problem[] = [];
  const schemas = new Set<unknown>([true, false]);
  const anchors = new Set<unknown>();
  const references: { reference: string; at: Path }[] = [];
  let size = 0;

  function mayStand(keyword: string, value: unknown, restated: JsonObject, at: Path): boolean {
    if (keyword.startsWith('x-')) return toJson(value as Value) === value;
    switch (keyword) {
      case '$schema':
        return at.length === 0 && value === DIALECT;
      case '$anchor':
        return typeof value === 'string' && ANCHOR.test(value) && !anchors.has(value);
      case '$comment':
        return typeof value === 'string';
      case '$defs':
        return isObject(value);
      case 'nullable':
      case 'sensitive':
        return false;
      default:
        return Object.hasOwn(restated, keyword) && isDeepStrictEqual(restated[keyword], value);
    }
  }

  function visit(schema: unknown, at: Path): void {
    if (typeof schema === 'boolean' || ++size > maxSchemas) return;
    if (!isObject(schema)) return void problems.push(notAsWritten(at));
    const restated = checkKeywords(schema).schema;
    for (const [keyword, value] of Object.entries(schema)) {
      if (!mayStand(keyword, value, restated, at)) problems.push(notAsWritten([...at, keyword]));
    }
    if (typesOf(restated)?.includes('array') && !('items' in schema)) {
      problems.push(warningAt(at, 'Some hosts refuse an array without "items"'));
    }
    schemas.add(schema);
    anchors.add(schema.$anchor);
    if (typeof schema.$ref === 'string') references.push({ reference: schema.$ref, at: [...at, '$ref'] });
    mapSubschemas(restated, (child, place) => {
      visit(child, [...at, ...place]);
      return child;
    });
    if (!isObject(schema.$defs)) return;
    for (const [name, definition] of Object.entries(schema.$defs)) visit(definition, [...at, '$defs', name]);
  }

  visit(root, []);
  if (size > maxSchemas) return { problems, size };
  for (const { reference, at } of references) {
    if (!schemas.has(resolveReference(root, reference)?.value)) problems.push(notAsWritten(at));
  }
  // MCP itself asks for these two, and a client that checks them refuses the server's whole list.
  if (root.type !== 'object') problems.push(errorAt(['type'], 'With `inputAsWritten`, write type: object'));
  for (const [name, schema] of Object.entries(propertiesOf(root))) {
    if (typeof schema === 'boolean') problems.push(errorAt(['properties', name], "An argument's schema must be a map"));
  }
  return { problems, size };
}
