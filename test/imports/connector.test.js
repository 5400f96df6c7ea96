import { expect, test } from 'vitest';
import { MAX_PREFIX_LENGTH } from '../../src/api/imports/limits.ts';
import { translate } from '../../src/api/imports/translation.ts';
import { workflowNameSchema } from '../../src/core/names.ts';
import { importConnector, listConnectors, readConnector } from '../../src/importers/connector.ts';
import { readInThread } from '../../src/workflow/document/thread.ts';
import { shopDocument } from './samples.js';

test.each(await listConnectors())(
  '$title compiles under the longest prefix, with no old name left',
  async ({ name }) => {
    const prefix = 'second-account'.padEnd(MAX_PREFIX_LENGTH, 'x');
    const file = await readConnector(name);
    const { workflows, connections } = translate(importConnector(file, name, prefix));

    expect(connections.map((connection) => connection.name)).toEqual([prefix]);
    expect(workflows).toHaveLength(Object.keys(file.workflows).length);
    for (const workflow of workflows) {
      expect(workflow.gaps).toEqual([]);
      expect(workflowNameSchema.parse(workflow.name)).toMatch(/^second_account/);
      for (const old of Object.keys(file.workflows)) expect(workflow.source).not.toContain(old);
    }
  },
);

test("an import's thread is ended at its limits, and when nobody waits for it", async () => {
  const bytes = Buffer.from(JSON.stringify(shopDocument('http://127.0.0.1', { extra: 15_000 })));
  const read = (signal, limits) => readInThread('import', { format: 'openapi', bytes }, signal, limits);
  const { signal } = new AbortController();

  await expect(read(signal, { memoryMb: 24, timeoutMs: 120_000 })).rejects.toThrow('more than 24 MB');
  await expect(read(signal, { memoryMb: 512, timeoutMs: 1 })).rejects.toThrow('more than 0.001 seconds');
  await expect(read(AbortSignal.abort())).rejects.toThrow('cancelled');
});
