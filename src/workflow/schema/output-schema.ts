import type { JsonObject } from '../../core/json.ts';
import { errorAt, type Problem } from '../../core/problem.ts';
import { flatten } from './merge.ts';
import { MAX_WRITTEN_SCHEMAS, normalizeSchema } from './normalize.ts';
import { shapeOf } from './shape.ts';
import { definitionsOf, withDefinitions } from './subschemas.ts';

/** The schema of a result's `structuredContent`, which is an object: any other output is wrapped as `{ result }`. */
export function compileOutputSchema(source: unknown): { schema: JsonObject; problems: Problem[] } {
  const { schema, problems } = normalizeSchema(source, { maxWritten: MAX_WRITTEN_SCHEMAS });
  const { $defs: _moved, ...output } = flatten(schema);
  const { types } = shapeOf(schema);
  if (types.has('object') && output.type !== undefined && types.size > 1) {
    problems.push(
      errorAt(['type'], 'A result is either always an object or never one. Put this value into a property'),
    );
  }
  const root: JsonObject = types.has('object')
    ? { ...output, type: 'object' }
    : { type: 'object', properties: { result: output }, required: ['result'] };
  return { schema: withDefinitions(root, definitionsOf(schema)), problems };
}
