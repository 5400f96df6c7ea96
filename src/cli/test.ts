import { ToolspanError } from '../core/errors.ts';
import { hasErrors } from '../core/problem.ts';
import { replay } from '../engine/replay.ts';
import { readToolspanFile } from '../workflow/file.ts';
import { readInput } from './input.ts';
import { planOffline } from './offline-plan.ts';
import { reportProblems } from './report.ts';

/** Replays the saved tests of a file's workflows, drafts included. */
export async function test(source: string): Promise<void> {
  const { name, bytes } = await readInput(source);
  const file = readToolspanFile(bytes);
  const items = file.items?.map((item) =>
    item.source.tests ? { ...item, source: { ...item.source, draft: false } } : item,
  );
  const { problems, after } = await planOffline({ ...file, items });
  if (hasErrors(problems)) {
    reportProblems(name, problems);
    throw new ToolspanError('invalid', `${name} has errors, so no test was run`);
  }

  const outcome = { passed: 0, failed: 0 };
  for (const workflow of after.workflows.values()) {
    for (const saved of workflow.definition.tests ?? []) {
      const reason = await replay(workflow, saved);
      outcome[reason ? 'failed' : 'passed']++;
      console.log(`${reason ? 'FAIL' : 'ok  '} ${workflow.name}: ${saved.name}${reason ? `\n     ${reason}` : ''}`);
    }
  }
  if (outcome.passed + outcome.failed === 0) throw new ToolspanError('invalid', `${name} has no saved tests`);
  console.log(`${outcome.passed} passed, ${outcome.failed} failed`);
  if (outcome.failed > 0) process.exitCode = 1;
}
