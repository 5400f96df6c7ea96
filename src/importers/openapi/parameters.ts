import { isJsonType } from '../../connections/http/syntax.ts';
import type { Style } from '../../steps/http/format.ts';
import { isSecretParameter } from '../secrets/secret-name.ts';
import { dereference, type Fields, fieldsOf, listOf, withoutDefault, wordsOf } from './api-document.ts';
import type { Operation } from './operation.ts';

export const FORM = 'application/x-www-form-urlencoded';
export const MULTIPART = 'multipart/form-data';

export interface Parameter {
  readonly name: string;
  readonly place: string;
  readonly isRequired: boolean;
  readonly schema: Fields;
  /** How a list or an object is written. */
  readonly style: Style;
  readonly fields: Fields;
}

export interface Body {
  readonly mediaType: string;
  readonly isRequired: boolean;
  readonly schema: Fields;
  styleOf(field: string): Style;
}

const STYLES = new Map<unknown, Style>([
  ['csv', 'comma'],
  ['ssv', 'space'],
  ['tsv', 'tab'],
  ['pipes', 'pipe'],
  ['multi', 'explode'],
  ['brackets', 'brackets'],
  ['spaceDelimited', 'space'],
  ['pipeDelimited', 'pipe'],
  ['deepObject', 'deepObject'],
]);

const isSwagger = (document: Fields): boolean => document.openapi === undefined;

function styleOf(document: Fields, { collectionFormat, style, explode, content, contentType }: Fields): Style {
  if (content || isJsonType(wordsOf(contentType))) return 'json';
  if (isSwagger(document)) return STYLES.get(collectionFormat) ?? 'comma';
  const named = STYLES.get(style);
  if (named === 'deepObject') return named;
  return (explode ?? !named) ? 'explode' : (named ?? 'comma');
}

function toParameter(document: Fields, fields: Fields): Parameter {
  // Version 2.0 writes a parameter's schema among its other keys.
  const { name, in: place, required, description, schema, content, ...rest } = fields;
  const { style: _style, explode: _explode, allowEmptyValue: _empty, allowReserved: _reserved, ...inline } = rest;
  const written = schema ?? fieldsOf(Object.values(fieldsOf(content))[0]).schema ?? inline;
  return {
    name: wordsOf(name),
    place: wordsOf(place),
    isRequired: required === true || place === 'path',
    schema: {
      ...(isSecretParameter(wordsOf(name)) ? withoutDefault(written) : fieldsOf(written)),
      ...(wordsOf(description) && { description }),
    },
    style: styleOf(document, fields),
    fields,
  };
}

/** An operation's own parameter replaces its path's one of the same name. */
export function parametersOf(document: Fields, operation: Operation): Parameter[] {
  const all = listOf(operation.fields.parameters).map((value) => toParameter(document, dereference(document, value)));
  const keyOf = ({ place, name }: Parameter): string => `${place} ${place === 'header' ? name.toLowerCase() : name}`;
  return [...new Map(all.map((parameter) => [keyOf(parameter), parameter])).values()];
}

function preferred(mediaTypes: string[]): string | undefined {
  const tests = [
    (type: string) => type.startsWith('application/json'),
    isJsonType,
    (type: string) => type.startsWith(FORM),
    (type: string) => type.startsWith(MULTIPART),
  ];
  return tests.map((test) => mediaTypes.find(test)).find(Boolean) ?? mediaTypes[0];
}

function swaggerBody(document: Fields, operation: Operation, parameters: Parameter[]): Body | undefined {
  const consumes = listOf(operation.fields.consumes ?? document.consumes).map(wordsOf);
  const whole = parameters.findLast(({ place }) => place === 'body');
  if (whole) {
    const { isRequired, schema } = whole;
    return { mediaType: preferred(consumes) ?? 'application/json', isRequired, schema, styleOf: () => 'explode' };
  }
  const fields = parameters.filter(({ place }) => place === 'formData');
  if (fields.length === 0) return undefined;
  const hasFile = fields.some(({ schema }) => (fieldsOf(schema.items).type ?? schema.type) === 'file');
  return {
    mediaType: hasFile || (consumes.includes(MULTIPART) && !consumes.includes(FORM)) ? MULTIPART : FORM,
    isRequired: true,
    schema: {
      properties: Object.fromEntries(fields.map(({ name, schema }) => [name, schema])),
      required: fields.filter(({ isRequired }) => isRequired).map(({ name }) => name),
    },
    styleOf: (field) => fields.find(({ name }) => name === field)?.style ?? 'explode',
  };
}

export function bodyOf(document: Fields, operation: Operation, parameters: Parameter[]): Body | undefined {
  const { content, required, description } = dereference(document, operation.fields.requestBody);
  const mediaType = preferred(Object.keys(fieldsOf(content)));
  if (mediaType === undefined) return swaggerBody(document, operation, parameters);
  const { schema, encoding } = fieldsOf(fieldsOf(content)[mediaType]);
  return {
    mediaType,
    isRequired: required === true,
    schema: { ...(wordsOf(description) && { description }), ...fieldsOf(schema) },
    styleOf: (field) => styleOf(document, fieldsOf(fieldsOf(encoding)[field])),
  };
}

/** The media types of an operation's successful replies. */
export function replyTypesOf(document: Fields, { fields }: Operation): string[] {
  const successes = Object.entries(fieldsOf(fields.responses)).filter(([status]) => /^(2|default)/.test(status));
  const types = successes.flatMap(([, value]) => {
    const reply = fieldsOf(value);
    if (isSwagger(document)) return listOf(fields.produces ?? document.produces).map(wordsOf);
    return reply.$ref ? ['*/*'] : Object.keys(fieldsOf(reply.content));
  });
  return [...new Set(types)];
}
