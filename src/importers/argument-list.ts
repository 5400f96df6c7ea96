import type { Json, JsonObject } from '../core/json.ts';
import { createNames, MAX_ARGUMENT_LENGTH, toArgumentName } from './naming.ts';

/** The arguments of a workflow that is being imported. */
export interface ArgumentList {
  /** Declares the argument for a name on the wire, and gives its own name. */
  add(wireName: string, schema: Json, isRequired: boolean): string;
  has(name: string): boolean;
  toSchema(): JsonObject;
}

/** A file, as the `multipart` of an http step takes it. */
export const FILE_SCHEMA: JsonObject = {
  type: 'object',
  properties: {
    filename: { type: 'string' },
    contentType: { type: 'string' },
    text: { type: 'string', description: 'The content, if it is text' },
    base64: { type: 'string', description: 'Otherwise, the content in base64' },
  },
  required: ['filename'],
  additionalProperties: false,
};

export const BYTES_SCHEMA: JsonObject = {
  type: 'string',
  contentEncoding: 'base64',
  description: 'The bytes to send, in base64',
};

export function createArgumentList(): ArgumentList {
  const names = createNames([], MAX_ARGUMENT_LENGTH);
  const properties: JsonObject = {};
  const required: string[] = [];
  return {
    add(wireName, schema, isRequired) {
      const name = names.claim(toArgumentName(wireName));
      properties[name] = schema;
      if (isRequired) required.push(name);
      return name;
    },
    has: names.has,
    // An argument that is not declared would never be sent, so it is refused instead of being lost.
    toSchema: () => ({
      type: 'object',
      properties,
      ...(required.length > 0 && { required }),
      additionalProperties: false,
    }),
  };
}
