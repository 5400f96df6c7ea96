import { json } from 'node:stream/consumers';
import type { ApplyResult } from '../catalog/catalog.ts';
import { connectToBridge } from './bridge-api.ts';
import { readInput } from './input.ts';
import { count, reportingProblems, reportProblems } from './report.ts';

export async function apply(file: string, query: { dryRun?: true; prune?: true; force?: true }): Promise<void> {
  const api = connectToBridge(process.env);
  const { name, bytes } = await readInput(file);
  const response = await reportingProblems(name, 'Nothing was applied', () =>
    api('apply', { method: 'POST', query, body: { type: 'application/yaml', bytes } }),
  );
  const { changes, problems, dryRun } = (await json(response)) as ApplyResult;
  reportProblems(name, problems);

  const made = changes.filter(({ action }) => action !== 'unchanged');
  for (const change of made) {
    const state = change.version === undefined ? ' (draft)' : ` (version ${change.version})`;
    const isLeftWorkflow = change.kind === 'workflow' && change.action !== 'deleted';
    console.log(`${change.action} ${change.kind} ${change.name}${isLeftWorkflow ? state : ''}`);
  }
  const totals = `${count(made.length, 'change')}, ${changes.length - made.length} unchanged`;
  console.log(dryRun ? `Dry run, so nothing was applied: ${totals}` : `Applied: ${totals}`);
}
