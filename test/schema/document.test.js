import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { z } from 'zod';
import { stringifyJson } from '../../src/core/json.ts';
import { parseWith } from '../../src/core/parse.ts';
import { readDocument, writeDocument } from '../../src/workflow/document.ts';

const faultOf = (source) => readDocument(source).problems[0];
const placeOf = (source, path) => readDocument(source).locate([{ severity: 'error', path, message: '' }])[0];

describe('readDocument', () => {
  const anchored = 'base: &base\n  a: 1\n  b: 2\ncopy: *base\nmore:\n  b: 3\n  <<: *base\n';

  test('follows anchors and merge keys, and own keys win', () => {
    expect(readDocument(anchored).value).toEqual({ base: { a: 1, b: 2 }, copy: { a: 1, b: 2 }, more: { a: 1, b: 3 } });
  });

  test('locates a path through aliases and merges, or else the nearest holder', () => {
    expect(placeOf(anchored, ['copy', 'b'])).toMatchObject({ line: 3, column: 3 });
    expect(placeOf(anchored, ['more', 'a'])).toMatchObject({ line: 2, column: 3 });
    expect(placeOf(anchored, ['more', 'absent'])).toMatchObject({ line: 5, column: 1 });
    expect(placeOf('{\n\t"a": [1,\n\t\t{"b": 2}]}', ['a', 1, 'b'])).toMatchObject({ line: 3, column: 4 });
  });

  test('locates in JSON of any length, past signs inside its texts', () => {
    const text = `{"a": "${'x'.repeat(300_000)}\\"],{:", "b": [[], {}, -1e3, true,\n  {"c\\u0064": null}]}`;
    expect(placeOf(text, ['b', 4, 'cd'])).toMatchObject({ line: 2, column: 4 });
  });

  test.each([
    '\ufeffa: 9007199254740993\r\n__proto__: { b: 1 }\r\n',
    '\ufeff{"a": 9007199254740993,\r\n"__proto__": {"b": 1}}',
  ])('keeps long integers and __proto__ as data, after a byte-order mark: %j', (text) => {
    const { value } = readDocument(Buffer.from(text));
    expect(Object.entries(value)).toEqual([
      ['a', 9007199254740993n],
      ['__proto__', { b: 1 }],
    ]);
    expect(value.b).toBeUndefined();
  });

  test('keeps the zeros that digits begin with', () => {
    expect(readDocument('a: [01234, 007, 0, 0.5, 0x1f, { b: }]').value.a).toEqual([
      '01234',
      '007',
      0,
      0.5,
      31,
      { b: null },
    ]);
  });

  const doubling = Array.from({ length: 40 }, (_, n) => `a${n + 1}: &a${n + 1} [*a${n}, *a${n}]`).join('\n');

  test.each([
    ['a repeated YAML key', 'a: 1\nb: 2\na: 3', /"a" appears twice/, 3],
    ['a repeated JSON key', '{"a": 1,\n"\\u0061": 1}', /"a" appears twice/, 2],
    ['a comment in JSON', '{\n// note\n"a": 1}', /cannot have comments/, 2],
    ['a comment before JSON', '// note\n{"a": 1}', /cannot have comments/, 1],
    ['a trailing comma in JSON', '{"a": [1,\n]}', /remove the comma/, 2],
    [
      'a text that a comma would cut short',
      'a: 1\nb: { description: Ten digits, no dashes }',
      /with commas in quotes/,
      2,
    ],
    ['an unquoted expression', 'a: 1\nb: {{ input.x }}', /in quotes/, 2],
    ['an unquoted expression in a flow map', 'a: { path: /x/{{ input.x }} }', /in quotes/, 1],
    ['a code fence', '```yaml\na: 1\n```', /``` lines/, 1],
    ['a no-break space', 'a: 1\nb:\u00a02\nc: 3', /no-break space/, 2],
    ['two documents', 'a: 1\n---\nb: 2', /more than one/, 2],
    ['an alias to its own holder', 'a: &a [*a]', /No anchor/, 1],
    ['a merge of what is no map', 'a: 1\nb: { <<: [{}, 1] }', /<< takes a map/, 2],
    ['a number that JSON lacks', 'a: .inf', /no such number/, 1],
    ['aliases that multiply', `a0: &a0 x\n${doubling}`, /Aliases may add/, expect.any(Number)],
    ['deep YAML', `a: ${'['.repeat(200)}${']'.repeat(200)}`, /nested more than/, 1],
    ['deep JSON', `{"a": ${'['.repeat(200)}${']'.repeat(200)}}`, /nested more than/, 1],
  ])('refuses %s', (_, text, message, line) => {
    expect(faultOf(text)).toMatchObject({ message: expect.stringMatching(message), line });
  });

  test.each(['latin1', 'utf16le'])('refuses %s', (encoding) => {
    expect(faultOf(Buffer.from('a: café', encoding)).message).toMatch(/not UTF-8/);
  });

  test.each(['a: !hunter2', 'a: *hunter2', 'a: >hunter2', 'a: "x" hunter2', '{"a": hunter2}', '{"a": "x" hunter2}'])(
    'does not quote what may be a password in %s',
    (text) => expect(faultOf(text).message).not.toContain('hunter2'),
  );

  test('reads back what was written, as YAML or JSON', () => {
    const tricky = fc.string({
      unit: fc.constantFrom(
        ' ',
        '\n',
        '\r',
        '\t',
        '#',
        ': ',
        '- ',
        '"',
        "'",
        '{{',
        '<<',
        'no',
        '1',
        'é',
        '\0',
        '\\',
        '---',
      ),
    });
    const { value } = fc.letrec((tie) => ({
      value: fc.oneof(
        { maxDepth: 3 },
        fc.oneof(tricky, fc.string(), fc.integer(), fc.boolean(), fc.constant(null), fc.bigInt(2n ** 53n, 2n ** 70n)),
        fc.array(tie('value'), { maxLength: 3 }),
        fc.dictionary(tricky, tie('value'), { maxKeys: 3 }),
      ),
    }));
    fc.assert(
      fc.property(value, (item) => {
        expect(readDocument(writeDocument({ item })).value).toEqual({ item });
        const json = stringifyJson({ item, last: 1 });
        expect(readDocument(json).value).toEqual({ item, last: 1 });
        const [, last] = readDocument(json).locate([{ path: ['item', 0, 1] }, { path: ['last'] }]);
        expect(last.column).toBe(json.lastIndexOf('"last"') + 1);
      }),
      { seed: 1, numRuns: 500 },
    );
  });
});

describe('parseWith', () => {
  const schema = z.strictObject({
    name: z.string(),
    retry: z.union([z.number(), z.strictObject({ attempts: z.number() })]).optional(),
    auth: z
      .discriminatedUnion('type', [z.object({ type: z.literal('basic') }), z.object({ type: z.literal('bearer') })])
      .optional(),
  });

  test.each([
    [{}, ['name'], '"name" is missing. Expected a text'],
    [{ name: 1234 }, ['name'], 'Expected a text, but found a number. Put it in quotes'],
    [{ name: 'a', retri: 1 }, ['retri'], 'Unknown key "retri". Did you mean "retry"?'],
    [{ name: 'a', retry: { attempts: 'x' } }, ['retry', 'attempts'], 'Expected a number, but found a text'],
    [{ name: 'a', retry: [] }, ['retry'], 'Expected a number or a map, but found a list'],
    [{ name: 'a', auth: { type: 'baerer' } }, ['auth', 'type'], 'Expected "basic" or "bearer". Did you mean "bearer"?'],
  ])('explains %j', (value, path, message) => {
    expect(parseWith(schema, value).problems).toEqual([{ severity: 'error', path, message }]);
  });
});
