import type { Logger } from 'pino';
import { ToolspanError } from '../core/errors.ts';
import type { Settings } from '../settings.ts';
import { openKey, requireSealedKey, sealKey } from './data-key.ts';
import { inTransaction } from './database.ts';
import { withExistingDatabase } from './open-database.ts';
import { adoptNextSecret, findSecret, keepSecret, makeSecret, nextSecretFile, secretFile } from './secret.ts';

const SHORTEST_SECRET = 16;

/**
 * Seals the data key with a new secret. Everything sealed or signed stays valid, and so do running processes. A secret
 * kept in the data folder is replaced there, by a random one unless `newSecret` is given; `file` then says where.
 */
export async function rotateSecret(
  settings: Settings,
  log: Logger,
  newSecret?: string,
): Promise<{ file: string | undefined }> {
  const current = findSecret(settings);
  const file = settings.secret === undefined ? secretFile(settings) : undefined;
  // Settings and the file are trimmed when read, so a secret with space around it could never be given again.
  const next = newSecret?.trim() ?? (file && makeSecret());
  if (next === undefined || next.length < SHORTEST_SECRET) {
    throw new ToolspanError('invalid', `Give a new secret of at least ${SHORTEST_SECRET} characters.`);
  }

  return withExistingDatabase(settings, log, async ({ pool }) => {
    await inTransaction(pool, async (client) => {
      const stored = await requireSealedKey(client);
      const { salt, sealed } = await sealKey(await openKey(stored, current, 'database'), next);
      const update = 'UPDATE data_key SET salt = $1, sealed = $2 WHERE sealed = $3';
      const { rowCount } = await client.query(update, [salt, sealed, stored.sealed]);
      if (rowCount === 0) throw new ToolspanError('conflict', 'Someone else has just changed the secret.');
      if (file) keepSecret(nextSecretFile(settings), next);
    });
    if (file) adoptNextSecret(settings);
    return { file };
  });
}
