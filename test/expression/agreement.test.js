import fc from 'fast-check';
import { expect, test } from 'vitest';
import { StepError } from '../../src/core/errors.ts';
import { literalText } from '../../src/expression/syntax.ts';
import { compileTemplate } from '../../src/expression/template.ts';

const key = fc.constantFrom('a', 'b', '0', '1', 'length');
const LONG_NUMBERS = [9007199254740993n, '12345678901234567.89', '-0.12345678901234567891'];
const leaf = fc.constantFrom(null, true, false, 0, 1, -7, 2.5, 1e21, '', '0', '12', ' a', 'ż😀', ...LONG_NUMBERS);
const { data } = fc.letrec((tie) => ({
  data: fc.oneof(
    { maxDepth: 3 },
    leaf,
    fc.array(tie('data'), { maxLength: 2 }),
    fc.dictionary(key, tie('data'), { noNullPrototype: true }),
  ),
}));

const binary = fc.constantFrom(...'=== !== == != < <= > >= + - * / % & | ^ << >> >>> && || ??'.split(' '));
const { expression } = fc.letrec((tie) => {
  const part = tie('expression');
  const form = (parts, write) => fc.tuple(...parts).map((values) => write(...values));
  const step = form([fc.constantFrom('', '?.'), key], (dot, name) => `${dot}["${name}"]`);
  return {
    expression: fc.oneof(
      { maxDepth: 4, depthSize: 'medium' },
      form([fc.constantFrom('x', 'y'), fc.array(step, { maxLength: 3 })], (name, steps) => name + steps.join('')),
      fc.constantFrom('undefined', 'null', 'true', '0', '3', '0.1', '""', '"a"', '"1"'),
      form([part, binary, part], (left, operator, right) => `(${left} ${operator} ${right})`),
      form(
        [fc.constantFrom('!', '-', '+', '~', 'typeof ', 'void '), part],
        (operator, value) => `(${operator}${value})`,
      ),
      form([part, part, part], (condition, yes, no) => `(${condition} ? ${yes} : ${no})`),
      form([part, part], (holder, name) => `(${holder})[${name}]`),
      form([part, fc.constantFrom('', '...'), part], (first, spread, second) => `[${first}, ${spread}${second}]`),
      form([part, part, part], (name, value, rest) => `({ a: 1, [${name}]: ${value}, ...${rest} })`),
      form([part], (value) => `\`<\${${value}}>\``),
    ),
  };
});

/** JSON has no negative zero, and whether digits are a number or a text is the subject of other tests. */
const comparable = (value) => JSON.stringify(value, (_, item) => (typeof item === 'bigint' ? String(item) : item));

test('direct evaluation and the sandbox give the same answers', async () => {
  let answered = 0;
  const property = fc.asyncProperty(
    expression,
    data,
    data,
    fc.constantFrom(false, false, true),
    async (source, x, y, inRequest) => {
      // In a request only its rule on texts is compared, so the result is one that is never absent.
      const [whole, options] = inRequest ? [`typeof ${source}`, { strict: true }] : [source, {}];
      let direct = 'failed';
      try {
        const value = compileTemplate(`{{ ${whole} }}`, options).template.render({ x, y });
        direct = value instanceof Promise ? 'was not direct' : comparable(value);
        answered++;
      } catch (error) {
        if (!(error instanceof StepError)) throw error;
      }
      const { template } = compileTemplate(`{{ (() => ${whole})() }}`, options);
      expect(await template.render({ x, y }).then(comparable, () => 'failed')).toBe(direct);
    },
  );
  await fc.assert(property, { seed: 20_270_102, numRuns: 2000 });
  expect(answered).toBeGreaterThan(500);
});

test('any text compiles or gives problems, and renders as itself once made literal', () => {
  const text = fc.string({ unit: fc.constantFrom('{{', '}}', '{', '}', "'", '`', '/', '*', 'a', ' ', '\n', '(') });
  const property = fc.property(text, (source) => {
    expect(compileTemplate(source).problems.length).toBeLessThan(2);
    expect(compileTemplate(literalText(source)).template.render({})).toBe(source);
  });
  fc.assert(property, { seed: 7, numRuns: 500 });
});
