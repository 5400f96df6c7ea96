import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { planApply } from '../../src/catalog/apply.ts';
import { exportFile, exportYaml } from '../../src/catalog/export.ts';
import { EMPTY_SNAPSHOT } from '../../src/catalog/snapshot.ts';
import { ADMIN_KEY_CALLER, ANONYMOUS_CALLER } from '../../src/core/caller.ts';
import { hasErrors } from '../../src/core/problem.ts';
import { breakingChanges, differences } from '../../src/workflow/changes.ts';
import { writeDocument } from '../../src/workflow/document.ts';
import { readToolspanFile } from '../../src/workflow/file.ts';
import { connection, reader, tool, writer } from './samples.js';

function plan(file, { on = EMPTY_SNAPSHOT, offline = true } = {}) {
  const text = typeof file === 'string' ? file : JSON.stringify({ toolspan: 1, ...file });
  return planApply(on, readToolspanFile(text), { options: {}, actor: ADMIN_KEY_CALLER, environment: {}, offline });
}

const messagesOf = async (file, severity = 'error') =>
  (await plan(file)).problems
    .filter((problem) => problem.severity === severity)
    .map(({ message }) => message)
    .join('\n');

describe('a file', () => {
  test.each(['crm', 'demo'])('examples/%s.yaml has nothing wrong but its unset variables', async (name) => {
    const { problems } = await plan(readFileSync(`examples/${name}.yaml`, 'utf8'));
    expect(problems.filter(({ message }) => !/^The variable \w+ is not set$/.test(message))).toEqual([]);
    expect(new Set(problems.map(({ severity }) => severity))).toEqual(new Set(['warning']));
  });

  test('the example in the docs is valid', async () => {
    const [, example] = /```yaml\n(.*?)```/s.exec(readFileSync('docs/file-format.md', 'utf8'));
    expect(await messagesOf(example)).toBe('');
  });

  test('reports every mistake with its line and column', async () => {
    const { problems } = await plan(`toolspan: 1
workflows:
  greet:
    description: Greets
    steps: []
    outptu: hello
  Bad-Name:
    description: Fine
    steps: []
servers:
  sales:
    workflows: [missing]
`);
    expect(problems.map(({ line, column, message }) => [line, column, message])).toEqual([
      [6, 5, expect.stringContaining('Did you mean "output"')],
      [7, 3, expect.stringContaining('lower-case')],
      [12, 17, 'There is no workflow named missing'],
    ]);
  });

  test.each([
    '',
    '[]',
    'toolspan: 2',
    'workflows: {}',
    'toolspan: 1\nworkflows: [a]',
    'toolspan: 1\nservers: { a: 1 }',
  ])('is refused when it reads %j', async (text) => expect(hasErrors((await plan(text)).problems)).toBe(true));

  test.each([
    ['unknown keys', (many) => Object.fromEntries(many.map((name) => [name, 1])), 'Unknown key "x0"'],
    ['unknown steps', (many) => ({ output: many.map((name) => `{{ steps.${name} }}`) }), 'the id "x0"'],
  ])('gets the first 100 of a workflow with thousands of %s', async (_, fields, first) => {
    const many = Array.from({ length: 3000 }, (_, n) => `x${n}`);
    const { problems } = await plan({ workflows: { a: tool(fields(many)) } });
    expect([problems.length, problems[0].message]).toEqual([100, expect.stringContaining(first)]);
  });

  test('is refused for an error that comes after any number of warnings', async () => {
    const properties = Object.fromEntries(Array.from({ length: 200 }, (_, n) => [`p${n}`, { typo: 1 }]));
    const input = { properties: { ...properties, last: { type: 'resource' } } };
    expect(await messagesOf({ workflows: { a: tool({ input }) } })).toContain('A type is one of');
  });

  test('may hold a draft with gaps, which are warnings', async () => {
    const file = { workflows: { later: { ...tool(), steps: [{ todo: 'Call the CRM' }], draft: true } } };
    expect(await messagesOf(file)).toBe('');
    expect(await messagesOf(file, 'warning')).toContain('Call the CRM');
    expect((await plan(file)).after.workflows.size).toBe(0);
  });

  test('cannot publish a tool whose variable the bridge lacks', async () => {
    const connections = { crm: connection({ auth: { type: 'bearer', token: { env: 'CRM_TOKEN' } } }) };
    const severityOf = async (workflows) =>
      (await plan({ connections, workflows }, { offline: false })).problems[0].severity;
    expect(await severityOf({ find: reader() })).toBe('error');
    expect(await severityOf({})).toBe('warning');
  });

  test.each([
    'auth: { type: bearer, token: 918273645 }',
    'auth: { type: bearer, token: "918273645 }',
    'auth: { type: bearer, token: [x918273645] }',
    'auth: Bearer 918273645',
  ])('never has its secret quoted in a problem: %s', async (line) => {
    const { problems } = await plan(
      `toolspan: 1\nconnections:\n  crm:\n    kind: http\n    baseUrl: http://crm\n    ${line}\n`,
    );
    expect(hasErrors(problems)).toBe(true);
    expect(JSON.stringify(problems)).not.toContain('918273645');
  });

  test('of any shape gets problems and never a crash, and what passes is exported so that nothing changes', async () => {
    const item = fc.oneof(
      fc.jsonValue({ maxDepth: 2 }),
      fc.jsonValue({ maxDepth: 2 }).map((output) => tool({ output })),
      fc.dictionary(fc.constantFrom('steps', 'input', 'aliases', 'kind'), fc.jsonValue()).map((fields) => ({
        ...fields,
        draft: true,
      })),
    );
    const workflows = fc.dictionary(fc.constantFrom('a', 'b', 'constructor'), item);
    await fc.assert(
      fc.asyncProperty(workflows, async (given) => {
        const first = await plan({ workflows: given });
        if (hasErrors(first.problems)) return;
        const yaml = await exportYaml(first.after);
        expect(yaml).toBe(writeDocument(exportFile(first.after)));
        const again = await plan(yaml, { on: first.after });
        expect([again.edits, hasErrors(again.problems)]).toEqual([[], false]);
      }),
      { seed: 7, numRuns: 100 },
    );
  });
});

describe('servers', () => {
  const workflows = { find: tool({ aliases: ['lookup'] }), report: tool(), helper: tool({ kind: 'internal' }) };
  const serversOf = async (servers) => (await plan({ workflows, servers })).after.servers;

  test('default holds what is neither internal nor on another server', async () => {
    const servers = await serversOf({ sales: { workflows: [{ workflow: 'report', as: 'sales_report' }] } });
    expect([...servers.get('default').listed.keys()]).toEqual(['find']);
    expect(servers.get('default').find('lookup').name).toBe('find');
    expect(servers.get('sales').find('sales_report').name).toBe('report');
    expect(servers.get('sales').find('report')).toBeUndefined();
    const listing = await serversOf({ default: { workflows: ['report'] } });
    expect([...listing.get('default').listed.keys()]).toEqual(['report']);
  });

  test.each([
    [undefined, { role: 'editor' }, true],
    [undefined, { role: 'member' }, false],
    [{ groups: ['sales'] }, { role: 'member', groups: ['sales'] }, true],
    [{ groups: ['sales'] }, { role: 'editor' }, false],
    [{ groups: ['sales'] }, { role: 'administrator' }, true],
    [{ roles: ['member'] }, { role: 'member', servers: ['default'] }, false],
    [{ roles: ['member'] }, {}, false],
    ['public', {}, true],
  ])('with access %j, %j is admitted: %s', async (access, caller, expected) => {
    const server = (await serversOf({ sales: { access } })).get('sales');
    expect(server.admits({ ...ANONYMOUS_CALLER, ...caller })).toBe(expected);
  });

  test.each([
    [{ workflows: { get_run: tool() } }, 'taken by a built-in tool'],
    [{ workflows: { a: tool({ aliases: ['cancel_run'] }) } }, 'taken by a built-in tool'],
    [{ workflows: { a: tool({ aliases: ['b'] }), b: tool() } }, 'The alias b of a is taken by b'],
    [{ workflows, servers: { s: { workflows: ['find', { workflow: 'report', as: 'lookup' }] } } }, 'lookup is taken'],
    [{ workflows, servers: { s: { workflows: [{ workflow: 'report', as: 'get_run' }] } } }, 'built-in tool'],
    [{ workflows, servers: { s: { workflows: ['helper'] } } }, 'helper is internal'],
    [{ workflows: { ['a'.repeat(49)]: tool() } }, 'at most 48 characters'],
    [
      { workflows: { a: tool({ kind: 'resource', uri: 'db://x' }), b: tool({ kind: 'resource', uri: 'db://x' }) } },
      'the same URI',
    ],
  ])('refuse a name that could not be called as listed (%#)', async (file, message) => {
    expect(await messagesOf(file)).toContain(message);
  });

  test('a public one refuses whatever needs a person', async () => {
    const file = (workflow, crm = connection()) => ({
      connections: { crm },
      workflows: { a: workflow },
      servers: { default: { access: 'public' } },
    });
    expect(await messagesOf(file(writer()))).toContain('a person must confirm');
    expect(await messagesOf(file(writer({ confirm: 'none' })))).toBe('');
    expect(
      await messagesOf(file(reader(), connection({ credentials: 'per-user', auth: { type: 'bearer' } }))),
    ).toContain('acts as the person who calls');
  });
});

describe('changes between versions', () => {
  test('an inserted step is one difference', () => {
    const before = { title: 'A', steps: [{ id: 'a' }, { id: 'b' }] };
    expect(differences(before, { steps: [{ id: 'a' }, { id: 'new' }, { id: 'b' }] })).toEqual([
      { path: ['title'], before: 'A' },
      { path: ['steps', 1], after: { id: 'new' } },
    ]);
  });

  const compiled = async (properties, required = []) =>
    (await plan({ workflows: { a: tool({ input: { type: 'object', properties, required } }) } })).after.workflows.get(
      'a',
    );
  const id = { type: 'integer' };
  const stage = { type: 'string', enum: ['open', 'won'] };

  test.each([
    [[{ id: { type: 'number' }, stage, more: id }], []],
    [[{ id, stage }, ['id']], ['The argument id is now required']],
    [[{ id }], ['The argument stage is gone']],
    [[{ id: { type: 'string' }, stage }], ['The argument id has another type']],
    [[{ id, stage: { ...stage, enum: ['open'] } }], ['The argument stage allows fewer values']],
  ])('hosts with the old list are warned of %j', async (next, warnings) => {
    expect(breakingChanges(await compiled({ id, stage }), await compiled(...next))).toEqual(warnings);
  });
});
