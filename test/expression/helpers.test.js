import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { HELPERS } from '../../src/expression/helper-list.ts';
import { compileTemplate } from '../../src/expression/template.ts';

const evaluate = (expression) => compileTemplate(`{{ ${expression} }}`).template.render({});

const manual = readFileSync(new URL('../../docs/expressions.md', import.meta.url), 'utf8');
const examples = [...manual.matchAll(/^\| `(\w+\(.*\))` \| `(.*)` \|$/gm)].map(([, call, result]) => [call, result]);

test('the manual has an example of each helper whose result is fixed', () => {
  const shown = new Set(examples.map(([call]) => call.split('(')[0]));
  expect(HELPERS.map(({ name }) => name).filter((name) => !shown.has(name))).toEqual(['now', 'raw']);
});

test.each([
  ...examples.map(([call, result]) => [call, JSON.parse(result)]),
  ['Math.abs(Date.parse(now("Asia/Tokyo")) - Date.now()) < 60000 && now("Asia/Tokyo").slice(-6)', '+09:00'],
  ['addTime("2027-03-27 12:00", { days: 1 }, "Europe/Warsaw")', '2027-03-28T12:00:00.000+02:00'],
  ['formatDate(new Date(0), "yyyy")', '1970'],
  ['pick([{ a: [{ b: 1, c: 2 }], d: 3 }], ["a.b", "x.y"])', [{ a: [{ b: 1 }] }]],
  ['pick({ a: { b: 1, c: 2 } }, "a", "a.b")', { a: { b: 1, c: 2 } }],
  ['sum(["9007199254740993", 1, null])', '9007199254740994'],
  ['sum(["12345678901234567.10", "0.01"])', '12345678901234567.11'],
  ['sum([1e-7, "-0.5", ".25"])', -0.2499999],
  ['sum([])', 0],
  ['unique([{ a: 1, b: [{ c: 1, d: 2 }] }, { b: [{ d: 2, c: 1 }], a: 1 }, { a: 1 }, [1, 2], [2, 1]]).length', 4],
  ['sortBy(["-9007199254740992", "-9007199254740993"])', ['-9007199254740993', '-9007199254740992']],
  ['sortBy([{ p: null }, { p: "10.5" }, { p: "9" }], "p")', [{ p: '9' }, { p: '10.5' }, { p: null }]],
  ['htmlToText("<style>p {}</style><table><tr><td>Net</td><td>5 &lt; 6</td></tr></table>")', 'Net 5 < 6'],
  ['[htmlToText(null), keywords("is it OR not?", 3)]', ['', []]],
  ['keywords("Zamówienie repo:other/x", 5)', ['zamówienie', 'other', 'repo']],
  ['rank([{ n: 1, b: { t: "printers" } }, { n: 2, a: "printers" }, {}], "Printer", "a", "b.t").map(x => x.n)', [2, 1]],
  ['truncate("a😀b", 3)', 'a…'],
])('%s', async (expression, expected) => {
  expect(await evaluate(expression)).toEqual(expected);
});

test.each([
  ['now("Mars/Olympus")', 'now(): "Mars/Olympus" is not a time zone'],
  ['startOf("yesterday", "day")', 'startOf(): "yesterday" is not a date'],
  ['addTime(0, { dys: 1 })', 'Invalid unit dys'],
  ['sum(["1,5"])', 'sum() cannot add "1,5"'],
  ['sum([{ price: 1 }], "prize")', 'sum() found "prize" in no item'],
  ['htmlToText("a".repeat(2000001))', 'longer than 2000000 characters'],
  ['rank([], "a")', 'the fields to compare'],
  ['fromBase64("?")', 'not base64'],
])('%s fails', async (expression, message) => {
  await expect(evaluate(expression)).rejects.toThrow(message);
});

test('addTime fails for an amount that is no number, and does not give the same date back', async () => {
  await expect(evaluate('addTime("2027-01-01", { days: Number("a week") })')).rejects.toThrow('days is not a number');
});
