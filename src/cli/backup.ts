import { existsSync } from 'node:fs';
import { ToolspanError } from '../core/errors.ts';
import type { Settings } from '../settings.ts';
import { backUpToFile, saveBackup } from '../store/backup/backup.ts';
import { secretFile } from '../store/secret.ts';
import { connectToBridge } from './bridge-api.ts';
import { databaseContext, type DatabaseOptions } from './database.ts';

export async function backup(file: string, options: DatabaseOptions): Promise<void> {
  const { settings, log } = databaseContext(options);
  const { TOOLSPAN_URL, TOOLSPAN_KEY, TOOLSPAN_ADMIN_KEY } = settings.environment;
  const isRemote = Boolean(TOOLSPAN_URL) && options.data === undefined && settings.databaseUrl === undefined;
  if (isRemote) await download(file, settings);
  else {
    await backUpToFile(settings, log, file).catch((error: unknown) => {
      if (!(error instanceof ToolspanError && error.code === 'conflict')) throw error;
      if (TOOLSPAN_KEY || TOOLSPAN_ADMIN_KEY) return download(file, settings);
      const advice = "To back it up as it runs, set TOOLSPAN_URL, and TOOLSPAN_KEY to an administrator's key";
      throw new ToolspanError('conflict', `A bridge is running on ${settings.dataFolder}. ${advice}`, { cause: error });
    });
  }

  const isKeptHere = !isRemote && settings.secret === undefined && existsSync(secretFile(settings));
  const place = isKeptHere
    ? secretFile(settings)
    : "the bridge's TOOLSPAN_SECRET, or the file `secret` in its data folder";
  console.log(`Saved ${file}`);
  console.log(`It cannot be restored without the secret, which it does not hold. Keep apart from it: ${place}`);
}

async function download(file: string, { environment }: Settings): Promise<void> {
  const response = await connectToBridge(environment)('backup', { method: 'POST' });
  await saveBackup(response, file);
}
