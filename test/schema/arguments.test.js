import { Ajv2020 } from 'ajv/dist/2020.js';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { toPointer } from '../../src/core/problem.ts';
import { compileInputSchema } from '../../src/workflow/schema/input-schema.ts';
import { compileOutputSchema } from '../../src/workflow/schema/output-schema.ts';
import { checkValue } from '../../src/workflow/schema/validator.ts';

const withProperties = (properties, rest) => compileInputSchema({ type: 'object', properties, ...rest });
const errorsOf = ({ problems }) =>
  problems.filter(({ severity }) => severity === 'error').map(({ path }) => toPointer(path));
const host = new Ajv2020({ strict: false, logger: false });
const text = { type: 'string' };

describe('an input that is kept as written', () => {
  const asWritten = (source) => compileInputSchema({ type: 'object', ...source }, { asWritten: true });

  test('is listed and enforced unchanged, with a warning where hosts differ, and calls are still mended', () => {
    const source = {
      $schema: 'https://json-schema.org/draft/2020-12/schema',
      type: 'object',
      $defs: { card: { $anchor: 'card', type: 'object', properties: { pin: { ...text, writeOnly: true } } } },
      properties: { card: { $ref: '#/$defs/card' }, iban: text, count: { type: 'integer', default: 1 } },
      allOf: [{ anyOf: [{ required: ['card'] }, { required: ['iban'] }] }, { properties: { extra: text } }],
      additionalProperties: false,
    };
    const { schema, problems, checkInput, sensitiveValues } = asWritten(structuredClone(source));
    expect(schema).toEqual(source);
    expect(problems).toMatchObject([{ severity: 'warning', path: ['allOf'] }]);
    expect(checkInput({ card: '{"pin":"1"}', iban: null }).value).toEqual({ card: { pin: '1' }, count: 1 });
    expect(sensitiveValues({ card: { pin: '1' } })).toEqual(['1']);
    expect(checkInput({}).message).toBe('"card" is required, or "iban" is required');
    expect(checkInput({ iban: 'x', extra: 'y' }).message).toContain('"extra" is not a known field');
  });

  test.each([
    [{ $schema: 'http://json-schema.org/draft-07/schema#' }, '/$schema'],
    [{ $id: 'https://example.com/shared' }, '/$id'],
    [{ type: undefined, properties: {} }, '/type'],
    [{ properties: { a: true } }, '/properties/a'],
    [{ properties: { a: { maximum: '3' } } }, '/properties/a/maximum'],
    [{ properties: { a: { sensitive: true } } }, '/properties/a/sensitive'],
    [{ properties: { a: { maximum: 1, default: 2 } } }, '/properties/a/default'],
    [{ properties: { a: { $ref: '#/x-a' } }, 'x-a': { nullable: true } }, '/properties/a/$ref'],
    [{ $defs: { unused: { type: 'resource' } } }, '/$defs/unused/type'],
    [{ $defs: { a: { $anchor: 'x' }, b: { $anchor: 'x' } } }, '/$defs/b/$anchor'],
  ])('is refused where it would need mending: %j', (source, pointer) => {
    expect([...new Set(errorsOf(asWritten(source)))]).toEqual([pointer]);
  });
});

describe('the listed schema', () => {
  test('restates draft 7 and nullable as 2020-12, with references inlined', () => {
    const { schema, problems } = compileInputSchema({
      $schema: 'http://json-schema.org/draft-07/schema#',
      $id: 'https://example.com/shared',
      definitions: { pair: { type: 'array', items: [text, { type: 'integer' }], additionalItems: false } },
      properties: {
        pair: { $ref: '#/definitions/pair' },
        size: { type: 'string', enum: ['s'], nullable: true },
        tags: { type: 'array', maxItems: '3' },
      },
    });
    expect(problems).toEqual([]);
    expect(schema).toEqual({
      type: 'object',
      properties: {
        pair: { type: 'array', prefixItems: [text, { type: 'integer' }], items: false },
        size: { type: ['string', 'null'], enum: ['s', null] },
        tags: { type: 'array', maxItems: 3, items: {} },
      },
    });
  });

  test.each([
    [{ properties: { a: { type: '' } } }, '/properties/a/type'],
    [{ properties: { a: { type: 'resource' } } }, '/properties/a/type'],
    [{ properties: { a: { enum: [] } } }, '/properties/a/enum'],
    [{ properties: { a: { required: true } } }, '/properties/a/required'],
    [{ properties: { a: { pattern: '(?=a)' } } }, '/properties/a/pattern'],
    [{ properties: { a: { $ref: 'other.json' } } }, '/properties/a/$ref'],
    [{ properties: { 'page[size]': text } }, '/properties/page[size]'],
    [{ oneOf: [{ required: ['a'] }] }, '/oneOf'],
    [{ type: 'array' }, '/type'],
    [{ $defs: { a: { anyOf: [{ $ref: '#/$defs/a' }] } }, properties: { a: { $ref: '#/$defs/a' } } }, '/$defs/a'],
  ])('refuses %j', (source, pointer) => expect(errorsOf(compileInputSchema(source))).toEqual([pointer]));

  test('merges allOf at the root', () => {
    const { schema } = compileInputSchema({
      allOf: [
        { properties: { a: text }, required: ['a'] },
        { properties: { b: text }, required: ['b'] },
      ],
    });
    expect(schema).toEqual({ type: 'object', properties: { a: text, b: text }, required: ['a', 'b'] });
  });

  test('merges a long allOf, and keeps apart what does not fit', () => {
    const names = Array.from({ length: 100 }, (_, n) => `p${n}`);
    const parts = names.map((name) => ({ properties: { [name]: text }, required: [name] }));
    const allOf = [{ not: { required: ['x'] } }, ...parts, { not: { required: ['y'] } }];
    const { schema, checkInput } = withProperties({ a: { allOf } });
    const a = Object.fromEntries(names.map((name) => [name, '']));
    expect([a, { ...a, x: 1 }, { ...a, y: 1 }, { ...a, p99: 1 }].map((given) => checkInput({ a: given }).ok)).toEqual([
      true,
      false,
      false,
      false,
    ]);
    expect(schema.properties.a.required.slice(0, 50)).toEqual(names.slice(0, 50));
  });

  test('admits no further items where unevaluatedItems forbids them', () => {
    const { checkInput } = withProperties({ a: { type: 'array', prefixItems: [text], unevaluatedItems: false } });
    expect([checkInput({ a: ['x'] }).ok, checkInput({ a: ['x', 'y'] }).ok]).toEqual([true, false]);
  });

  test('is not read to its end when it is far too large', () => {
    const source = { anyOf: Array(15_000).fill(true) };
    const problems = [{ path: [], message: expect.stringContaining('at most 15000 schemas') }];
    expect([compileInputSchema(source), compileOutputSchema(source)]).toMatchObject([{ problems }, { problems }]);
  });

  test('keeps a recursive reference in $defs, and checks through it', () => {
    const { schema, checkInput } = withProperties({ text, replies: { type: 'array', items: { $ref: '#' } } });
    expect(host.validate(schema, { replies: [{ replies: [{ text: 'a' }] }] })).toBe(true);
    expect(checkInput({ replies: [{ replies: [{ text: 1 }] }] }).message).toBe(
      '"replies[0].replies[0].text" must be a string',
    );
  });

  test('stays small when references double at each level', () => {
    const next = (n) => ({ $ref: `#/$defs/d${n + 1}` });
    const $defs = Object.fromEntries(
      Array.from({ length: 40 }, (_, n) => [`d${n}`, n < 39 ? { properties: { a: next(n), b: next(n) } } : text]),
    );
    const compiled = withProperties({ a: next(0) }, { $defs });
    expect(compiled.problems).toEqual([]);
    expect(JSON.stringify(compiled.schema).length).toBeLessThan(30_000);
  });

  test('leaves out a default that would fail every call', () => {
    const { checkInput, problems } = withProperties({ limit: { type: 'integer', maximum: 5, default: 10 } });
    expect(problems).toMatchObject([{ severity: 'warning', path: ['properties', 'limit', 'default'] }]);
    expect(checkInput({})).toEqual({ ok: true, value: {} });
  });

  test('is valid for hosts and compiles, whatever was written', () => {
    const keyword = fc.constantFrom(
      ...'type enum const items properties required allOf anyOf oneOf not $ref nullable pattern minimum exclusiveMinimum default dependencies additionalProperties patternProperties examples if then a'.split(
        ' ',
      ),
    );
    const leaf = fc.constantFrom(
      'string',
      'array',
      'object',
      '#',
      '#/properties',
      '#/not',
      '(',
      1,
      -1.5,
      true,
      false,
      null,
    );
    const { node } = fc.letrec((tie) => ({
      node: fc.dictionary(keyword, tie('value'), { maxKeys: 4 }),
      value: fc.oneof({ maxDepth: 4 }, leaf, tie('node'), fc.array(tie('value'), { maxLength: 2 })),
    }));
    fc.assert(
      fc.property(node, fc.jsonValue({ maxDepth: 2 }), (source, value) => {
        const { schema, checkInput } = withProperties({ a: source });
        expect(() => host.compile(schema)).not.toThrow();
        expect(checkInput({ a: value })).toHaveProperty('ok');
      }),
      { seed: 2, numRuns: 400 },
    );
  });
});

describe('checkInput', () => {
  const contact = {
    type: 'object',
    properties: { id: { type: 'integer' }, tags: { type: 'array', items: text }, note: text },
  };
  const { checkInput } = withProperties({
    contact,
    code: text,
    cleared: { type: ['string', 'null'] },
    ids: { type: 'array', items: { type: 'integer' }, uniqueItems: true },
    limit: { type: 'integer', default: 20 },
  });

  test('mends JSON strings and nulls at any depth, and leaves texts as they are', () => {
    const input = Object.freeze({
      contact: '{"id":1,"tags":"[\\"007\\"]","note":null}',
      code: '{"id":1}',
      cleared: null,
      limit: null,
    });
    expect(checkInput(input).value).toEqual({
      contact: { id: 1, tags: ['007'] },
      code: '{"id":1}',
      cleared: null,
      limit: 20,
    });
  });

  test('keeps every digit of a long integer, and refuses one that was rounded', () => {
    expect(checkInput({ ids: ['9007199254740993', 9007199254740992n] }).value.ids).toEqual([
      9007199254740993n,
      9007199254740992n,
    ]);
    expect(checkInput({ ids: [2 ** 53 + 2] }).message).toMatch(/^"ids\[0\]" .* string of digits/);
    expect(checkInput({ ids: [1, 1] }).message).toBe('"ids" must not hold the same item twice');
  });

  test('takes no arguments when there is no input', () => {
    expect(compileInputSchema(undefined).checkInput(undefined)).toEqual({ ok: true, value: {} });
    expect(compileInputSchema(undefined).checkInput({ a: 1 }).message).toBe('"a" is not a known field');
  });

  test('refuses arguments nested without end', () => {
    expect(checkInput({ other: JSON.parse('['.repeat(5000) + ']'.repeat(5000)) }).message).toMatch(
      /nested more than 64/,
    );
  });

  test('answers for a pattern that would make a backtracking engine hang', () => {
    expect(withProperties({ a: { pattern: '^(a+)+$' } }).checkInput({ a: `${'a'.repeat(5000)}!` }).ok).toBe(false);
  });

  test('explains the branch of a union that was meant', () => {
    const branch = (kind, field) => ({ type: 'object', properties: { kind: { const: kind }, [field]: text } });
    const union = withProperties({ who: { oneOf: [branch('person', 'name'), branch('company', 'vat')] } });
    expect(union.checkInput({ who: { kind: 'company', vat: 1 } }).message).toBe('"who.vat" must be a string');
  });

  test('passes values made from the listed schema, and names the field of any other', () => {
    const { schema } = fc.letrec((tie) => ({
      schema: fc.oneof(
        { maxDepth: 2 },
        fc.constantFrom(
          { type: 'string', maxLength: 3 },
          { type: 'integer', minimum: 2 },
          { enum: ['x', 7] },
          { type: 'string', nullable: true },
        ),
        fc.record({ type: fc.constant('array'), items: tie('schema') }),
        fc.record({
          type: fc.constant('object'),
          properties: fc.record({ inner: tie('schema') }),
          required: fc.constant(['inner']),
        }),
      ),
    }));
    function valuesOf(listed) {
      if (listed.enum) return fc.constantFrom(...listed.enum);
      if (listed.type === 'array') return fc.array(valuesOf(listed.items), { maxLength: 2 });
      if (listed.type === 'object') return fc.record({ inner: valuesOf(listed.properties.inner) });
      return listed.type === 'integer'
        ? fc.integer({ min: listed.minimum })
        : fc.string({ maxLength: listed.maxLength });
    }
    const cases = schema
      .map((field) => withProperties({ field }, { required: ['field'] }))
      .chain((compiled) => fc.tuple(fc.constant(compiled), valuesOf(compiled.schema.properties.field)));
    fc.assert(
      fc.property(cases, ([compiled, field]) => {
        expect(compiled.checkInput({ field })).toEqual({ ok: true, value: { field } });
        expect(compiled.checkInput({ field: true }).message).toMatch(/^"field" must/);
        expect(compiled.checkInput({}).message).toBe('"field" is required');
      }),
      { seed: 3, numRuns: 200 },
    );
  });
});

test('finds sensitive values, also in a call that is refused', () => {
  const { sensitiveValues } = withProperties({
    pin: { type: 'string', sensitive: true },
    logins: { type: 'array', items: { properties: { user: text, password: { format: 'password' } } } },
  });
  expect(sensitiveValues({ pin: 1234, logins: '[{"user":"ann","password":"pw"}]' })).toEqual([1234, 'pw']);
});

test('an output schema admits null where it is nullable, and wraps what is not an object', () => {
  const { schema } = compileOutputSchema({ type: 'array', items: { type: 'string', enum: ['open'], nullable: true } });
  expect(checkValue(schema, { result: ['open', null] })).toBeUndefined();
  expect(checkValue(schema, { result: ['shut'] })).toBe('"result[0]" must be one of "open", null');
});

describe('multipleOf', () => {
  const faultOf = (multipleOf, value) => checkValue({ properties: { a: { multipleOf } } }, { a: value });

  test('takes any amount in hundredths, however large, and none in between', () => {
    const property = fc.property(fc.integer({ min: -1e13, max: 1e13 }), (cents) => {
      expect(faultOf(0.01, Number(`${cents}e-2`))).toBeUndefined();
      expect(faultOf(0.01, Number(`${cents}5e-3`))).toBe('"a" must be a multiple of 0.01');
    });
    fc.assert(property, { seed: 1, examples: [[123_456_789]] });
  });

  test.each([
    [0.1, 0.1 + 0.2, true],
    [1, 1e-9, false],
    [2, 9007199254740993n, false],
    [3, 9007199254740993n, true],
  ])('of %d, for %s, is %s', (unit, value, holds) => expect(faultOf(unit, value) === undefined).toBe(holds));
});
