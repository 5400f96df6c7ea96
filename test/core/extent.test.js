import { expect, test } from 'vitest';
import { measureWritten } from '../../src/core/extent.ts';

test.each([
  ['letters', 'a漢🎉'],
  ['control characters', 'a\u0000\u001f'],
  ['halves of a pair', 'a\ud800'],
])('a large value of %s is measured as long as its JSON', (_, piece) => {
  const text = piece.repeat(2 ** 19);
  const value = { [piece]: [[text], text, text] };
  const commaCount = 2;
  expect(measureWritten(value).length).toBe(JSON.stringify(value).length - commaCount);
});
