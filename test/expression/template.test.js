import { describe, expect, test } from 'vitest';
import { StepError } from '../../src/core/errors.ts';
import { literalText } from '../../src/expression/syntax.ts';
import { compileCode, compileTemplate, isOneExpression } from '../../src/expression/template.ts';

const LONG = 9007199254740993n;
const scope = {
  input: { name: 'Ada', page: 0, open: false, note: null, tags: ['a', 'b'], filter: {} },
  steps: { find: { body: { id: LONG, total: 2, items: [{ id: 1 }, { id: 2 }] } } },
};

async function render(source, options, renderOptions, values = scope) {
  const { template, problems } = compileTemplate(source, options);
  expect(problems).toEqual([]);
  return template.render(values, renderOptions);
}
const request = (source) => render(source, { strict: true });

describe('values', () => {
  test('a string that is one expression keeps its type, and any other is a text', async () => {
    expect(await render({ a: ' {{ input.page }}\n', b: 'p{{ input.page }}', c: ['{{ input.tags }}', 5] })).toEqual({
      a: 0,
      b: 'p0',
      c: [['a', 'b'], 5],
    });
    expect(['{{ a }} ', '{{ a }}{{ b }}', 'a', '{{ a'].map(isOneExpression)).toEqual([true, false, false, false]);
  });

  test('paths, literals and operators give their value at once', () => {
    const { template } = compileTemplate('{{ { ...input.filter, n: input.page + 1, t: [`${input.name}!`] } }}');
    expect(template.render(scope)).toEqual({ n: 1, t: ['Ada!'] });
  });

  test('the end of an expression is found by parsing', async () => {
    expect(await render('{{ {a:{b:"}}"}} }}')).toEqual({ a: { b: '}}' } });
    expect(await render('{{ (1 + 2) /* }} */ }}}} {{ /}}/.source }}')).toBe('3}} }}');
  });

  test('data and keys are never evaluated', async () => {
    const text = '"\\\n😀 {{ 1+1 }}\0\ud800';
    const source = { '{{ 1 }}': '{{ text }}', inText: '>{{ text }}', viaSandbox: '{{ text.slice() }}' };
    expect(await render(source, {}, {}, { text })).toEqual({ '{{ 1 }}': text, inText: `>${text}`, viaSandbox: text });
  });

  test.each(['{{', ' {{ ', '{{{ a }}} {{b}}'])('%j can be written as plain text', async (text) => {
    expect(await render(literalText(text), {}, { insert: () => 'inserted' })).toBe(text);
  });

  test('a path reads the data itself, never a prototype', async () => {
    expect(await render(['{{ input.constructor }}', '{{ input.name.trim }}', '{{ input.__proto__ }}'])).toEqual([]);
    const data = JSON.parse('{"__proto__":{"admin":true}}');
    expect(JSON.stringify(await render('{{ { ...data } }}', {}, {}, { data }))).toBe('{"__proto__":{"admin":true}}');
  });

  test.each([
    ['{{ 0 / 0 }}', 'NaN'],
    ['{{ { a: [1 / 0] } }}', 'Infinity'],
    ['{{ ({ n: Number("x") }) }}', 'NaN'],
    ['{{ [() => 1] }}', 'a function'],
    ['{{ Promise.resolve(1) }}', 'a Promise'],
    ['{{ new Set() }}', 'a Set'],
    ['{{ new Date("x") }}', 'an invalid date'],
    ['{{ ((a) => (a.self = a))({}) }}', 'itself'],
  ])('%s is not JSON', async (source, what) => {
    await expect(render(source)).rejects.toThrow(`${source}: the result holds ${what}`);
  });

  test('a date becomes ISO text', async () => {
    expect(await render('{{ [new Date(0)] }}')).toEqual(['1970-01-01T00:00:00.000Z']);
  });
});

describe('texts', () => {
  test('hold an object or a list as its JSON', async () => {
    expect(await render('x {{ input.tags }} {{ { id: steps.find.body.id } }}')).toBe(`x ["a","b"] {"id":"${LONG}"}`);
  });

  test('never hold undefined, and hold null as nothing outside a request', async () => {
    await expect(render('a {{ input.missing }}')).rejects.toThrow('input.missing is undefined');
    await expect(render('{{ input?.missing }}', { text: true })).rejects.toThrow('A text needs a value');
    expect(await render('[{{ input.note }}]')).toBe('[]');
    await expect(request('[{{ input.note }}]')).rejects.toThrow('the value is null');
  });

  test('show each value to the caller, with the words before it', async () => {
    const seen = [];
    const insert = (insertion) => void seen.push(insertion);
    await render({ q: "a='{{ input.name }}' {{ raw(input.name.trim()) }}" }, {}, { insert });
    expect(seen).toEqual([
      { value: 'Ada', at: ['q'], before: "a='", raw: false },
      { value: 'Ada', at: ['q'], before: "a='' ", raw: true },
    ]);
  });

  test('let the caller write a whole value its own way', async () => {
    const hooks = { insert: ({ value }) => `<${value}>`, replace: ({ value }) => [value] };
    expect(await render('{{ input.page }}', { text: true }, hooks)).toBe('<0>');
    expect(await render('{{ input.page }}', {}, hooks)).toEqual([0]);
  });
});

describe('a request', () => {
  test('keeps 0, false and null, and leaves out what may be absent', async () => {
    expect(
      await request({
        page: '{{ input.page }}',
        open: '{{ input.open }}',
        note: '{{ input.note }}',
        notGiven: '{{ input.size }}',
        nested: '{{ { stage: input.filter.stage } }}',
        chained: '{{ steps.skipped?.body.id }}',
        chosen: '{{ input.open ? 1 : undefined }}',
        called: '{{ input.size?.toFixed() }}',
      }),
    ).toStrictEqual({ page: 0, open: false, note: null, nested: {} });
  });

  test.each([
    ['steps.find.body.totl', 'steps.find.body.totl is undefined (steps.find.body has id, total, items)'],
    ['steps.find.body.items[5]', 'steps.find.body.items is a list of 2'],
    ['steps.skipped', 'that step was skipped'],
    ['input.name.lenght', 'input.name is a string'],
    ['input.size ?? steps.find.totl', 'steps.find.totl is undefined'],
    ['input.name ? steps.find.totl : undefined', 'steps.find.totl is undefined'],
    ['{ a: input.size, b: steps.find.totl }', 'steps.find.totl is undefined'],
    ['steps.find.body.items.map((item) => ({ a: item.nme }))', 'holds undefined'],
    ['[input.size]', 'A list in a request cannot hold undefined'],
  ])('fails for %s, which another template passes over', async (expression, cause) => {
    await expect(request({ field: `{{ ${expression} }}` })).rejects.toThrow(cause);
    await expect(render({ field: `{{ ${expression} }}` })).resolves.toBeTypeOf('object');
  });
});

describe('a failure', () => {
  test.each(['steps.find.bdy.items[0]', 'steps.find.bdy.items.map(String)'])(
    'of %s names the cause',
    async (source) => {
      const error = await render(`{{ ${source} }}`).catch((thrown) => thrown);
      expect(error).toBeInstanceOf(StepError);
      expect(error.message).toContain(`{{ ${source} }}`);
      expect(error.message).toContain('steps.find.bdy is undefined (steps.find has body)');
    },
  );

  test('of code names the line', async () => {
    const { template } = compileCode('const a = 1;\nthrow new Error("no stock");');
    await expect(template.render(scope)).rejects.toThrow('The code failed: no stock (line 2)');
  });

  test('to compile is a problem at its place, for each fault', () => {
    const faulty = ['{{ 1 + }}', '{{ a b }}', '{{ a', '{{ await a }}', '{{ [raw(a)] }}', `{{ ${LONG} }}`, Infinity];
    const { problems } = compileTemplate({ list: [...faulty, `{{ ${'('.repeat(20_000)} }}`] });
    expect(problems.map(({ path }) => path[1])).toEqual([0, 1, 2, 3, 4, 5, 6, 7]);
    expect(compileCode('\nreturn }').problems[0].message).toContain('on line 2');
  });
});

describe('a long integer', () => {
  test.each([
    ['steps.find.body.id', LONG],
    ['steps.find.body.id ?? 0', LONG],
    ['pick(steps.find.body, "id")', { id: LONG }],
    [`steps.find.body.id === "${LONG}"`, true],
    ['typeof steps.find.body.id', 'string'],
    ['`${steps.find.body.id}`', String(LONG)],
    ['String(steps.find.body.id)', String(LONG)],
    ['[steps.find.body.id].map((id) => `${id}`)', [String(LONG)]],
    ['BigInt(steps.find.body.id) + 2n', '9007199254740995'],
  ])('keeps every digit through %s', async (expression, expected) => {
    expect(await render(`{{ ${expression} }}`)).toEqual(expected);
  });

  test('that also came as a text stays one', async () => {
    expect(await render('{{ ids.slice(1) }}', {}, {}, { ids: [LONG, String(LONG)] })).toEqual([String(LONG)]);
  });
});

describe('references', () => {
  const namesOf = ({ template }) => template.references.map(({ names }) => names.join('.')).sort();

  test.each([
    ['steps.a.body[i].id', ['i', 'steps.a.body']],
    ['steps[x]', ['steps', 'x']],
    ['steps["a"]?.items[0]', ['steps.a.items.0']],
    ['input.name.trim().length', ['input.name']],
    ['steps.a.map((input) => input.x + item.y)', ['item.y', 'steps.a']],
    ['steps.a.map(({ steps, [key]: b = input.b }) => steps.z + b)', ['input.b', 'key', 'steps.a']],
    ['{ input, steps: 1, [run.id]: Math.max(sum([]), process.pid) }', ['input', 'process.pid', 'run.id']],
  ])('of %s', (expression, expected) => {
    expect(namesOf(compileTemplate(`{{ ${expression} }}`))).toEqual(expected);
  });

  test.each([
    ['const { a, b: { c } } = steps; return a + c', ['steps.a', 'steps.b.c']],
    ['const { a, ...rest } = steps', ['steps']],
    ['{ const input = 1; } return input.a', ['input.a']],
    ['if (true) { var input = {}; } return input.a', []],
    ['function f(a = input.a) { var input; return [arguments, f]; }', ['input.a']],
    ['for (const item of steps.a) total += item; try {} catch (run) { run.x }', ['steps.a', 'total']],
  ])('of the code %s', (code, expected) => {
    expect(namesOf(compileCode(code))).toEqual(expected);
  });

  test('say where they stand', () => {
    expect(compileTemplate({ a: [0, '{{ run.id }}'] }).template.references).toEqual([
      { names: ['run', 'id'], at: ['a', 1] },
    ]);
  });
});

describe('a text that an expression builds for a request', () => {
  test.each([
    "'name:' + input.missing",
    "input.name + ' ' + input.missing",
    '`name:${input.filter?.missing}`',
    "('name:' + (0, input.missing)).trim()",
    'steps.find.body.items.map((item) => `id:${item.di}`).join()',
  ])('%s fails, and does not say "undefined"', async (source) => {
    await expect(request(`{{ ${source} }}`)).rejects.toThrow('a text needs a value');
  });

  test('is left alone on a branch that is not taken, with a fallback, and where the word is data', async () => {
    const source =
      "(input.missing ? 'a' + input.missing : `${input.missing ?? 'undefined'}` + input.page) + input.open";
    expect(await request([`{{ ${source} }}`, `{{ (${source}).trim() }}`])).toEqual([
      'undefined0false',
      'undefined0false',
    ]);
  });
});

describe('a long number', () => {
  const values = {
    id: LONG,
    amount: '12345678901234567.89',
    mean: '3.3333333333333333',
    rows: [1.5, '9999999999999999.5'],
  };
  const inBoth = (source) => [`{{ ${source} }}`, `{{ (() => ${source})() }}`];

  test.each([
    'id + 1',
    '0.5 + amount',
    'amount + id',
    'id - 1',
    '1 + 2 + id',
    'mean + 3',
    'amount * 3',
    'id % 2',
    '-id',
    '+amount',
    'id >> 1',
  ])('is neither joined nor rounded by %s', async (expression) => {
    for (const source of inBoth(expression))
      await expect(render(source, {}, {}, values)).rejects.toThrow('too many digits to calculate with. Use sum()');
  });

  test.each([
    'return rows.reduce((total, row) => total + row, 0)',
    'let total = 0; for (const row of rows) total += row; return total',
    'const totals = { a: 1 }; totals["A".toLowerCase()] += amount; return totals',
    'let next = id; next++; return next',
    'return Math.max(...rows)',
    'return sum(rows) * 2',
    'return BigInt(id) + id',
  ])('fails the code %s', async (code) => {
    await expect(compileCode(code).template.render(values)).rejects.toThrow('too many digits');
  });

  test.each([
    ['amount > id', true],
    ['rows[1] < amount', true],
    ['id > 9007199254740990 + 2', true],
    ['mean <= "10"', true],
    ['"-12345678901234567.89" < "-12345678901234567.88"', true],
    ['amount + " EUR"', '12345678901234567.89 EUR'],
    ['"00" + id + 1', `00${LONG}1`],
    ['`${id}${id}`', `${LONG}${LONG}`],
    ['mean * 3', 10],
    ['Number(mean) + 1', 4.333333333333334],
    ['sum([0.1 + 0.2, 100]) / 2', 50.15],
    ['Math.round(mean)', 3],
    ['sum(rows)', '10000000000000001.0'],
    ['rows[0] + "0000000000000000012" * 1', 13.5],
  ])('works in %s', async (expression, expected) => {
    expect(await render(inBoth(expression), {}, {}, values)).toEqual([expected, expected]);
  });

  test.each([
    ['bank + branch + account + check', '109010140000071219812874'],
    ['bank + branch + account + 7', '10901014000007121981287'],
    ['pallet + check', '0034012345000000001774'],
    ['pallet < "004"', true],
    ['id.toString() + check', `${LONG}74`],
    ['id.padStart(18, "1") + check', `11${LONG}74`],
  ])('is not seen in the digits that %s joins or compares as texts', async (expression, expected) => {
    const texts = {
      bank: '10901014',
      branch: '00000712',
      account: '198128',
      check: '74',
      pallet: '00340123450000000017',
    };
    expect(await render(inBoth(expression), {}, {}, { ...values, ...texts })).toEqual([expected, expected]);
  });

  test.each([
    'const Math = { max: () => 3 }; return Math.max(1, 2)',
    'return Math.median?.(1) ?? 3',
    'class A { #n = 1; self() { return this } add() { this.self().#n += 2; return this.#n } } return new A().add()',
  ])('in the data does not change the answer of %s', async (code) => {
    expect(await compileCode(`void id; ${code}`).template.render(values)).toBe(3);
  });

  test('is guarded against without changing what other code does, or its lines', async () => {
    const code = `const counts = [0, 0]
      let i = 0, text = ''
      counts[i++] += 2
      counts[i] -= (1, 3) /* - */
        ** 2
      ++i
      for (const n of counts) text += n
      if (input.id && input.fails) throw new Error('here')
      return-(-i) + [counts, text, 2n * 3n, Math.min(...counts, 1), typeof-i]`;
    const { template } = compileCode(code);
    expect(await template.render({ input: { id: LONG } })).toBe('22,-9,2-9,6,-9,number');
    await expect(template.render({ input: { id: LONG, fails: true } })).rejects.toThrow('here (line 8)');
  });
});

describe('what is left out outside a request', () => {
  async function omissionsOf({ template }) {
    const omissions = [];
    await template.render(scope, { onOmission: ({ at, reason }) => omissions.push([...at, reason].join(' ')) });
    return omissions;
  }
  const TOTAL = 'steps.find.body.totl is undefined (steps.find.body has id, total, items). Did you mean "total"?';
  const ID = 'item.idd is undefined (item has id). Did you mean "id"?';

  test.each([
    ['steps.find.body.totl', [TOTAL]],
    ['{ a: input.size, b: steps.find.body.totl, c: steps.find?.x }', [TOTAL]],
    ['{ a: input.name.trim(), b: steps.find.body.totl, c: steps.find?.x, d: input.size, e: input.note }', [TOTAL]],
    ['"Total: " + steps.find.body.totl', [TOTAL]],
    ['steps.find.body.items.map((item) => ({ a: item.idd, b: item?.b }))', [ID]],
    ['steps.find.body.items.map((item) => item.idd)', [ID]],
    ['steps.find.body.items.map((item) => `#${item.idd}`).join()', [ID]],
    ['input.tags.find((tag) => tag === "z")', ['input.tags.find((tag) => tag === "z") is or holds undefined']],
    ['steps.find.body?.totl', []],
    ['steps.find.body.totl ?? 0', []],
    ['input.size', []],
    ['steps.skipped', []],
    ['{ a: steps.skipped, b: input.size, c: input.name.trim() }', []],
    ['steps.find.body.items.filter((item) => { return item.hidden; })', []],
  ])('of %s', async (expression, reasons) => {
    const omissions = await omissionsOf(compileTemplate({ field: `{{ ${expression} }}` }));
    expect(omissions).toEqual(reasons.map((reason) => `field ${reason}`));
  });

  test('includes a skipped step if that is all there is, and a slip in code, but not code that gives nothing', async () => {
    expect(await omissionsOf(compileTemplate('{{ steps.skipped }}'))).toEqual([expect.stringContaining('was skipped')]);
    expect(await omissionsOf(compileCode('const [item] = steps.find.body.items\nreturn item.idd // !'))).toEqual([ID]);
    expect(await omissionsOf(compileCode('if (input.open) throw new Error("open")'))).toEqual([]);
  });
});

describe('a large value that is used many times', () => {
  const large = { text: 'x'.repeat(1e7), list: ['x'.repeat(1e7)], record: { a: 'x'.repeat(1e7) } };
  const many = (part) => Array(200).fill(part);

  test.each([
    ['as items', many('{{ text }}')],
    ['in a text', many('{{ list }}').join('')],
    ['in a list that is then compared', `{{ [${many('text')}] == 'a' }}`],
    ['spread into a list', `{{ [${many('...list')}].length }}`],
    ['spread into an object', `{{ { ${many('...record')} }.a.length }}`],
    ['as fields', `{{ { ${many('text').map((name, n) => `a${n}: ${name}`)} } }}`],
    ['joined by +', `{{ '' + ${many('text').join(' + ')} < 'a' }}`],
    ['in a template literal', `{{ \`${many('${text}').join('')}\` < 'a' }}`],
  ])('%s fails before it is written', async (_, source) => {
    const failure = await render(source, {}, {}, large).catch((error) => error);
    expect(failure).toBeInstanceOf(StepError);
    expect(failure.message).toMatch(/comes to \d+ MB or more, counting each use of a value/);
  });

  test('is not copied for the sandbox', async () => {
    await expect(render(many('{{ text.trim() }}'), {}, {}, large)).rejects.toThrow('over the limit of 64 MB');
  });

  test('counts for nothing where only a part of it is used', async () => {
    expect(await render(many('{{ text.length }}'), {}, {}, large)).toEqual(many(1e7));
  });
});
