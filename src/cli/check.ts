import { ITEM_KINDS, readToolspanFile } from '../workflow/file.ts';
import { readInput } from './input.ts';
import { planOffline } from './offline-plan.ts';
import { count, reportProblems } from './report.ts';

/** A file passes if it could be applied to an empty bridge. */
export async function check(files: readonly string[]): Promise<void> {
  for (const file of files) {
    const { name, bytes } = await readInput(file);
    const { problems, changes } = await planOffline(readToolspanFile(bytes));
    reportProblems(name, problems);
    const errors = problems.filter(({ severity }) => severity === 'error').length;
    if (errors > 0) {
      console.error(`${name} has ${count(errors, 'error')}`);
      process.exitCode = 1;
    } else {
      const contents = ITEM_KINDS.map((kind) => count(changes.filter((change) => change.kind === kind).length, kind));
      console.log(`${name} is valid: ${contents.join(', ')}`);
    }
  }
}
