import fc from 'fast-check';
import { expect, test } from 'vitest';
import { stringifyJson, stringifyWithin } from '../../src/core/json.ts';

const values = fc.oneof(fc.jsonValue(), fc.array(fc.record({ long: fc.bigInt(), absent: fc.constant(undefined) })));

test('a value is written exactly when its JSON fits', () => {
  const property = fc.property(values, fc.integer({ min: -3, max: 3 }), (value, spare) => {
    const json = stringifyJson(value);
    expect(stringifyWithin(value, json.length + spare)).toBe(spare < 0 ? undefined : json);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test('a value far too large to write is found not to fit', () => {
  const terabyte = Array(1000).fill(Array(1000).fill('x'.repeat(1e6)));
  expect(stringifyWithin(terabyte, 1e7)).toBeUndefined();
});
