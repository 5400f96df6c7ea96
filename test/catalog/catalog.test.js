import { createHash } from 'node:crypto';
import { afterAll, beforeAll, beforeEach, describe, expect, test } from 'vitest';
import { openCatalog } from '../../src/catalog/catalog.ts';
import { publishDraft, saveItem } from '../../src/catalog/edits.ts';
import { exportFile } from '../../src/catalog/export.ts';
import { ADMIN_KEY_CALLER as admin } from '../../src/core/caller.ts';
import { stringifyJson } from '../../src/core/json.ts';
import { readMigrations } from '../../src/store/migrations.ts';
import { writeDocument } from '../../src/workflow/document.ts';
import { openTestStore } from '../support/store.js';
import { callerOf, connection, reader, tool } from './samples.js';

let store;
let catalog;

const open = () => openCatalog({ store, settings: store.settings, log: store.log });
const apply = (file, options = {}, on = catalog) => on.apply(stringifyJson({ toolspan: 1, ...file }), options, admin);
const actionsOf = ({ changes }) => Object.fromEntries(changes.map(({ name, action }) => [name, action]));
const save = (kind, name, source) => catalog.edit(admin, (snapshot) => saveItem(snapshot, kind, name, source));
const publish = (name) => catalog.edit(admin, (snapshot) => publishDraft(snapshot, name));
const exported = async () => exportFile(await catalog.latest());

beforeAll(async () => {
  store = await openTestStore();
  catalog = await open();
});
beforeEach(() => apply({}, { prune: true, force: true }));
afterAll(async () => {
  await catalog.close();
  await store.close();
});

describe('apply', () => {
  test('gives a new version only to what changed, and deletes only when pruning', async () => {
    await apply({ workflows: { same: tool(), changed: tool(), absent: tool() } });
    const file = { workflows: { same: tool(), changed: tool({ output: 'new' }), added: tool() } };
    expect(actionsOf(await apply(file))).toEqual({ same: 'unchanged', changed: 'updated', added: 'created' });
    expect(['same', 'changed', 'absent'].map((name) => catalog.workflow(name).version)).toEqual([1, 2, 1]);

    expect(actionsOf(await apply(file, { prune: true, dryRun: true })).absent).toBe('deleted');
    expect(catalog.workflow('absent')).toBeDefined();
    await apply(file, { prune: true });
    expect(catalog.workflow('absent')).toBeUndefined();
  });

  test('changes nothing when one item is wrong', async () => {
    const file = { connections: { crm: connection() }, workflows: { good: reader(), bad: reader('nowhere') } };
    await expect(apply(file)).rejects.toMatchObject({ code: 'invalid', message: expect.stringContaining('nowhere') });
    expect(await exported()).toEqual({ toolspan: 1 });
  });

  test('reads a file that is large enough for a thread with the same values, lines and faults', async () => {
    const large = (rest) =>
      `toolspan: 1\n#${'x'.repeat(70_000)}\nworkflows:\n  a:\n    description: d\n    steps: []\n${rest}`;
    const { problems } = await catalog.apply(large('    input: { typo: 1 }\n    output: 9007199254740993'), {}, admin);
    expect(problems).toMatchObject([{ severity: 'warning', line: 7, column: 14 }]);
    expect(catalog.workflow('a').definition.output).toBe(9007199254740993n);
    await expect(catalog.apply(Buffer.from(large('    steps: []')), {}, admin)).rejects.toMatchObject({
      problems: [{ message: expect.stringContaining('appears twice'), line: 7 }],
    });
  });

  test('prunes nothing for a document that is no Toolspan file', async () => {
    await apply({ workflows: { kept: tool() } });
    await expect(catalog.apply('', { prune: true }, admin)).rejects.toMatchObject({ code: 'invalid' });
    expect(catalog.workflow('kept')).toBeDefined();
  });

  test('overwrites or prunes an edit made in the UI only by force', async () => {
    const file = { workflows: { edited: tool() } };
    await apply(file);
    await save('workflow', 'edited', tool({ output: 'from the UI' }));
    expect(actionsOf(await apply(file))).toEqual({ edited: 'unchanged' });
    await publish('edited');

    await expect(apply(file)).rejects.toMatchObject({ code: 'conflict', message: expect.stringContaining('--force') });
    await expect(apply({}, { prune: true })).rejects.toMatchObject({ code: 'conflict' });
    expect(catalog.workflow('edited').definition.output).toBe('from the UI');
    await apply(file, { force: true });
    expect(catalog.workflow('edited').definition.output).toBe('hello');
  });

  test('at start keeps an edit made in the UI, until the file changes that item too', async () => {
    await apply({ connections: { crm: connection() } });
    await save('connection', 'crm', connection({ timeout: '5s' }));
    expect(actionsOf(await apply({ connections: { crm: connection() } }, { keepEdits: true }))).toEqual({
      crm: 'kept',
    });
    await expect(
      apply({ connections: { crm: connection({ timeout: '9s' }) } }, { keepEdits: true }),
    ).rejects.toMatchObject({ code: 'conflict' });
    expect(catalog.connection('crm').timeout).toBe('5s');
  });

  test('at start goes by the file that was applied last, even if that changed nothing', async () => {
    await apply({ connections: { crm: { timeout: '9s', ...connection() } } });
    const file = { connections: { crm: connection({ timeout: '9s' }) } };
    expect(actionsOf(await apply(file))).toEqual({ crm: 'unchanged' });
    await save('connection', 'crm', connection({ timeout: '5s' }));
    expect(actionsOf(await apply(file, { keepEdits: true }))).toEqual({ crm: 'kept' });
  });

  test.each(['before', 'after'])('at start keeps an edit made %s an upgrade that hides more fields', async (when) => {
    const crm = connection({ headers: { 'X-Pin': '1234' } });
    const edit = () => save('connection', 'crm', { ...crm, timeout: '5s' });
    const start = (source) => apply({ connections: { crm: source } }, { keepEdits: true });
    await start(crm);
    if (when === 'before') await edit();

    // Version 0.1.0 took this header for no secret, so its digest covers it.
    const appliedDigest = createHash('sha256').update(stringifyJson(crm)).digest('base64');
    await store.prisma.catalogItem.updateMany({ where: { name: 'crm' }, data: { appliedDigest } });
    await store.pool.query(readMigrations().find(({ name }) => name.endsWith('forget_connection_digests')).sql);
    await catalog.close();
    catalog = await open();

    expect(actionsOf(await start(crm))).toEqual({ crm: when === 'before' ? 'kept' : 'unchanged' });
    if (when === 'after') await edit();
    await expect(start({ ...crm, timeout: '9s' })).rejects.toMatchObject({ code: 'conflict' });
    expect(actionsOf(await start(crm))).toEqual({ crm: 'kept' });
    expect(catalog.connection('crm')).toEqual({ ...crm, timeout: '5s' });
  });

  test('at start refuses to overwrite a connection that no file has named', async () => {
    await save('connection', 'own', connection({ timeout: '5s' }));
    await expect(apply({ connections: { own: connection() } }, { keepEdits: true })).rejects.toMatchObject({
      code: 'conflict',
    });
  });

  test('takes over an edit once the file holds it', async () => {
    await save('server', 'sales', { instructions: 'From the UI' });
    await apply(await exported());
    expect(actionsOf(await apply({ servers: { sales: { instructions: 'From the file' } } }))).toEqual({
      sales: 'updated',
    });
  });

  test('saves `draft: true` and leaves the live version as it is', async () => {
    await apply({ workflows: { drafted: tool() } });
    const live = catalog.workflow('drafted');
    await apply({ workflows: { drafted: tool({ output: 'next', draft: true }) } });
    expect(catalog.workflow('drafted')).toBe(live);
    await publish('drafted');
    expect(catalog.workflow('drafted').definition).toEqual(tool({ output: 'next' }));
  });
});

describe('secrets', () => {
  const crm = connection({
    auth: { type: 'bearer', token: 'token-marker' },
    headers: { 'X-Api-Key': 'header-marker', 'X-Session': { env: 'CRM_SESSION' }, Accept: 'text/plain' },
  });

  test('are in no table, audit record or export, and survive applying the export', async () => {
    await apply({ connections: { crm }, workflows: { big: tool({ output: { z: 2n ** 63n, a: 1 } }) } });
    await save('workflow', 'unfinished', { steps: 'not yet' });
    const text = writeDocument(await exported());
    const rows = [await store.prisma.catalogItem.findMany(), await store.prisma.auditEvent.findMany()];
    expect(text + stringifyJson(rows)).not.toContain('-marker');
    expect(text).toContain('CRM_SESSION');
    expect(text).toMatch(/z: 9223372036854775808\s+a: 1/);

    const result = await catalog.apply(text, { prune: true }, admin);
    expect(new Set(Object.values(actionsOf(result)))).toEqual(new Set(['unchanged']));
    const reopened = await open();
    expect(reopened.connection('crm')).toEqual(crm);
    await reopened.close();
  });

  test('that a new bridge lacks are pointed out', async () => {
    const { problems } = await apply({ connections: { crm: connection({ auth: { type: 'bearer' } }) } });
    expect(problems).toMatchObject([{ severity: 'warning', message: 'The connection crm has no auth.token yet' }]);
  });

  test('are kept when left out, and go with null or with their kind of auth', async () => {
    await save('connection', 'crm', crm);
    await save('connection', 'crm', connection({ auth: { type: 'bearer' }, headers: { 'X-Api-Key': null } }));
    expect(catalog.connection('crm')).toEqual(connection({ auth: crm.auth, headers: {} }));
    await save('connection', 'crm', connection({ auth: { type: 'none' } }));
    expect(catalog.connection('crm').auth).toEqual({ type: 'none' });
  });
});

describe('the snapshot', () => {
  test('recompiles only what changed and what calls it', async () => {
    const workflows = { leaf: reader(), middle: callerOf('leaf'), top: callerOf('middle'), apart: tool() };
    await apply({ connections: { crm: connection() }, workflows, servers: { other: { workflows: ['apart'] } } });
    const objects = () => [...Object.keys(workflows).map(catalog.workflow), catalog.server('other')];
    const changedBy = async (change) => {
      const before = objects();
      await change();
      return objects().flatMap((object, index) => (object === before[index] ? [] : object.name));
    };
    expect(await changedBy(() => save('workflow', 'middle', { ...workflows.middle, title: 'New' }))).toEqual([]);
    expect(await changedBy(() => publish('middle'))).toEqual(['middle', 'top']);
    expect(await changedBy(() => save('connection', 'crm', connection({ timeout: '1s' })))).toEqual([
      'leaf',
      'middle',
      'top',
    ]);
  });

  test('refuses a publish that would break a published caller', async () => {
    await apply({ workflows: { callee: tool(), caller: callerOf('callee') } });
    const input = { type: 'object', properties: { id: { type: 'integer' } }, required: ['id'] };
    await save('workflow', 'callee', tool({ input }));
    await expect(publish('callee')).rejects.toThrow('/workflows/caller/steps/0');
    expect(catalog.workflow('callee').version).toBe(1);
  });

  test('leaves out a workflow that no longer compiles, and serves and changes the others', async () => {
    await apply({ workflows: { rotten: tool(), sound: tool() } });
    const liveSource = JSON.stringify(tool({ steps: [{ removedKind: true }] }));
    await store.prisma.catalogItem.updateMany({ where: { name: 'rotten' }, data: { liveSource } });
    const reopened = await open();
    await apply({ workflows: { newer: tool() } }, {}, reopened);
    expect([...reopened.server('default').listed.keys()]).toEqual(['newer', 'sound']);
    await reopened.close();
  });

  test('reaches another catalog on the same database, and their changes take turns', async () => {
    const other = await open();
    await Promise.all(
      [catalog, other, catalog, other].map((on, output) => apply({ workflows: { shared: tool({ output }) } }, {}, on)),
    );
    await expect.poll(() => [catalog, other].map((on) => on.workflow('shared').version)).toEqual([4, 4]);
    await apply({}, { prune: true });
    await expect.poll(() => other.workflow('shared')).toBeUndefined();
    await other.close();
  });

  test('gives a run the versions that it began with, even after they are deleted', async () => {
    await apply({ workflows: { inner: tool({ output: 'first' }), outer: callerOf('inner') } });
    const versions = { outer: 1, inner: 1 };
    expect(await catalog.pinned('outer', versions)).toBe(catalog.workflow('outer'));
    await apply({}, { prune: true });
    await apply({ workflows: { inner: tool({ output: 'second' }) } });
    expect(catalog.workflow('inner').version).toBe(2);
    expect((await catalog.pinned('outer', versions)).callees).toEqual(new Map([['inner', 1]]));
    expect((await catalog.pinned('inner', { inner: 1 })).definition.output).toBe('first');
  });

  test('holds 1,000 workflows', async () => {
    const workflows = Object.fromEntries(Array.from({ length: 1000 }, (_, index) => [`many_${index}`, reader()]));
    await apply({ connections: { crm: connection() }, workflows });
    const reopened = await open();
    expect(reopened.server('default').listed.size).toBe(1000);
    expect(await store.prisma.auditEvent.count({ where: { subject: { startsWith: 'many_' } } })).toBe(1000);
    await reopened.close();
  });
});
