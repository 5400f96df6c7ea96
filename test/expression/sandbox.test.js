import { describe, expect, test } from 'vitest';
import { JAVASCRIPT_GLOBALS } from '../../src/expression/globals.ts';
import { GUARDS } from '../../src/expression/guards.ts';
import { HELPERS } from '../../src/expression/helper-list.ts';
import { compileCode, compileTemplate } from '../../src/expression/template.ts';

const run = (code, scope = {}, options) => compileCode(code).template.render(scope, options);

describe('isolation', () => {
  test('the globals are exactly the listed ones and the helpers', async () => {
    const expected = [
      GUARDS,
      ...JAVASCRIPT_GLOBALS,
      ...HELPERS.map(({ name }) => name).filter((name) => name !== 'raw'),
    ];
    expect((await run('return Object.getOwnPropertyNames(globalThis)')).sort()).toEqual(expected.sort());
    expect(await run('return (() => {}).constructor("return typeof process")()')).toBe('undefined');
  });

  test.each([
    'globalThis',
    'Object.prototype',
    'Array.prototype',
    'Object.prototype.toString',
    'JSON',
    'pick',
    'now',
    '(() => {}).constructor',
    'Object.getPrototypeOf([].values())',
    'Object.getPrototypeOf([].values().map(String))',
    'Object.getPrototypeOf("".matchAll(/a/g))',
    'Object.getPrototypeOf(function* () {}).prototype',
    'Object.getPrototypeOf(Uint8Array)',
    '(() => { try { (function f() { f(); })(); } catch (error) { return Object.getPrototypeOf(error); } })()',
  ])('nothing can be left on %s', async (target) => {
    await expect(run(`(${target}).left = 1`)).rejects.toThrow('not extensible');
  });

  test('an expression may change its data, and no other sees that', async () => {
    const scope = { list: [3, 1, 2] };
    const { template } = compileTemplate(['{{ list.sort() }}', '{{ list.slice() }}', '{{ list }}']);
    expect((await template.render(scope)).map(String)).toEqual(['1,2,3', '3,1,2', '3,1,2']);
  });

  test('frozen prototypes do not forbid fields of the same name', async () => {
    const code = 'const counts = {}; counts.constructor = 1; const error = new Error(); error.name = "Mine";';
    expect(await run(`${code} return [counts, error.name]`)).toEqual([{ constructor: 1 }, 'Mine']);
  });

  test('a promise that was left behind never runs', async () => {
    expect(await run('Promise.resolve().then(() => { for (;;); }); return 1')).toBe(1);
    expect(await run('return 2')).toBe(2);
  });

  test('only the named values are passed', async () => {
    const unread = { toJSON: () => expect.unreachable() };
    const steps = { a: { body: { name: ' x ', unread }, items: [{ id: 1 }, unread] }, unread };
    const code = 'return steps.a.body.name.trim() + steps.a.items[0].id + steps.a.items.length';
    expect(await run(code, { steps, unread })).toBe('x12');
    expect(await run('return steps.a.items.slice(0, 1)', { steps })).toEqual([{ id: 1 }]);
  });

  test.each([
    ['[list.slice(0, 1), list.slice(0, 2)]', [[1], [1, 2]]],
    ['[list.slice(0, 1), list.length]', [[1], 3]],
    ['[list.at(-1), list.slice(0, 1)]', [3, [1]]],
    ['list.slice(0, -1)', [1, 2]],
  ])('a slice hides nothing from %s', async (expression, expected) => {
    expect(await run(`return ${expression}`, { list: [1, 2, 3] })).toEqual(expected);
  });
});

describe('limits', () => {
  test('an endless or hungry expression fails alone, after those queued behind it are done', async () => {
    const finished = [];
    const start = (name, code) =>
      run(code)
        .catch((error) => error.message)
        .finally(() => finished.push(name));
    const [endless, uninterruptible, hungry, deep, ...others] = await Promise.all([
      start('endless', 'for (;;) try { for (;;); } catch {}'),
      compileTemplate(['{{ [a.b].concat() }}', '{{ Array.prototype.includes.call({ length: 2 ** 50 }, 1) }}'])
        .template.render({ a: { b: 1 } })
        .catch((error) => error.message),
      start('hungry', 'const all = []; for (;;) all.push(new ArrayBuffer(2e7))'),
      start('deep', 'const f = () => f() + 1; return f()'),
      ...Array.from({ length: 100 }, (_, index) => start('other', `return ${index}`)),
    ]);
    expect(endless).toContain('time limit of 3 s');
    expect(uninterruptible).toContain('time limit of 3 s');
    expect(hungry).toContain('memory limit of 256 MB');
    expect(deep).toContain('stack overflow');
    expect(others).toEqual(Array.from({ length: 100 }, (_, index) => index));
    expect(finished.lastIndexOf('other')).toBeLessThan(finished.indexOf('endless'));
  });

  test('the error quotes the expression that met the limit', async () => {
    const { template } = compileTemplate(['{{ Math.abs(1) }}', '{{ new ArrayBuffer(1e9) }}']);
    await expect(template.render({})).rejects.toThrow('{{ new ArrayBuffer(1e9) }}: it went over the memory limit');
  });

  test('work that outgrows the first turn still finishes', async () => {
    expect(await run('return new ArrayBuffer(1e8).byteLength')).toBe(1e8);
    expect(await run('let n = 0; while (n < 2e6) n++; return n')).toBe(2e6);
  });

  test('a 10 MB response goes through an expression', async () => {
    const rows = Array.from({ length: 20_000 }, (_, id) => ({ id, text: 'żółć '.repeat(100) }));
    const result = await run('return rows.filter(({ id }) => id > 0)', { rows });
    expect([result.length, result.at(-1)]).toEqual([19_999, rows.at(-1)]);
  });

  test('a signal ends the render', async () => {
    const controller = new AbortController();
    const rendering = run('for (;;);', {}, { signal: controller.signal });
    setTimeout(() => controller.abort(new Error('cancelled')), 100);
    await expect(rendering).rejects.toThrow('cancelled');
  });

  test('more expressions than the cache holds all keep working', async () => {
    const numbers = Array.from({ length: 2500 }, (_, index) => index);
    expect(await Promise.all([...numbers, 0].map((n) => run(`return ${n}`)))).toEqual([...numbers, 0]);
  });
});
