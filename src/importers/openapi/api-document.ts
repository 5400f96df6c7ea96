import { ToolspanError } from '../../core/errors.ts';
import { isObject } from '../../core/json.ts';
import { resolveReference } from '../../workflow/schema/normalize.ts';

/** A map in a vendor's document. Real documents break the specification, so nothing in it is taken on trust. */
export type Fields = Record<string, unknown>;

/** Why one operation cannot be imported. The others still are. */
export class Unsupported extends Error {}

const MAX_REFERENCE_CHAIN = 32;

export const fieldsOf = (value: unknown): Fields => (isObject(value) ? value : {});
export const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);
export const wordsOf = (value: unknown): string =>
  ['string', 'number'].includes(typeof value) ? String(value).trim() : '';

/** For the schema of a secret. Documents that tools export hold their author's own key there, and it would be listed. */
export const withoutDefault = (schema: unknown): Fields => ({ ...fieldsOf(schema), default: undefined });

export function requireOpenApi(value: unknown): Fields {
  const document = fieldsOf(value);
  const version = wordsOf(document.openapi ?? document.swagger);
  if (/^[23](\.|$)/.test(version)) return document;
  const reason = version
    ? `OpenAPI ${version} is not supported`
    : 'This is not an OpenAPI document: it has no "openapi" or "swagger" key';
  throw new ToolspanError('invalid', `${reason}. Versions 2.0, 3.0 and 3.1 can be imported.`);
}

/** The map that `value` is or refers to. */
export function dereference(document: Fields, value: unknown): Fields {
  let fields = fieldsOf(value);
  for (let length = 0; typeof fields.$ref === 'string'; length++) {
    const { $ref, ...own } = fields;
    const target = length < MAX_REFERENCE_CHAIN ? resolveReference(document, $ref) : undefined;
    if (!target)
      throw new Unsupported(`the reference ${$ref} leads to nothing in this document, and other files are not fetched`);
    fields = { ...fieldsOf(target.value), ...own };
  }
  return fields;
}

/** Cuts a vendor's prose to `limit` characters, at a word. */
export function shortened(text: string, limit: number): string {
  return text.length <= limit ? text : `${text.slice(0, limit - 1).replace(/\s+\S{0,30}$|[\ud800-\udbff]$/, '')}…`;
}
