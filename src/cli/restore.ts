import { restoreBackup } from '../store/backup/restore.ts';
import { databaseContext, type DatabaseOptions } from './database.ts';
import { openInput } from './input.ts';
import { count } from './report.ts';

export async function restore(file: string, options: DatabaseOptions & { force?: true }): Promise<void> {
  const { settings, log } = databaseContext(options);
  const backup = await openInput(file);
  const { createdAt, rows, heldRuns } = await restoreBackup(settings, log, backup, { force: options.force });
  console.log(`Restored ${count(rows, 'row')} from the backup of ${createdAt}`);
  if (heldRuns > 0) console.log(`${count(heldRuns, 'unfinished run')} will wait for an administrator, under Runs`);
}
