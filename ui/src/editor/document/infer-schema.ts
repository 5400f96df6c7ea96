import { fieldsOf, itemsOf, type Fields } from '../../data/path.ts';
import { jsonTypeOf } from '../../forms/json-schema.ts';

/**
 * A schema that admits all the samples. One test shows little of what a system can answer, and a result that breaks
 * its schema fails the call, so nothing is required, any number may have a fraction, and a lone `null` says nothing.
 */
export function inferSchema(samples: readonly unknown[]): Fields {
  const types = [...new Set(samples.map(jsonTypeOf))];
  if (types.every((type) => type === 'null')) return {};
  const items = samples.flatMap(itemsOf);
  const fields = new Map<string, unknown[]>();
  for (const [key, value] of samples.flatMap((sample) => Object.entries(fieldsOf(sample)))) {
    const values = fields.get(key) ?? [];
    values.push(value);
    fields.set(key, values);
  }
  const properties = [...fields].map(([key, values]) => [key, inferSchema(values)]);
  return {
    type: types.length === 1 ? types[0] : types,
    ...(properties.length > 0 && { properties: Object.fromEntries(properties) }),
    ...(items.length > 0 && { items: inferSchema(items) }),
  };
}
