/**
 * Credentials are sealed, and tokens signed, with keys derived from one random data key. The database holds that key
 * sealed with TOOLSPAN_SECRET, so a wrong secret shows at once, and changing the secret rewrites one row.
 */
import { hkdfSync, randomBytes, scrypt } from 'node:crypto';
import { promisify } from 'node:util';
import type pg from 'pg';
import { ToolspanError } from '../core/errors.ts';
import type { Settings } from '../settings.ts';
import { type Cipher, createCipher } from './cipher.ts';
import {
  adoptNextSecret,
  findSecret,
  keepSecret,
  makeSecret,
  nextSecretFile,
  readSecret,
  secretFile,
} from './secret.ts';

interface SealedKey {
  readonly salt: string;
  readonly sealed: string;
}

const KEY_BYTES = 32;

/** The secret may be a phrase that someone chose, so each guess at it is made costly. */
async function cipherOf(secret: string, salt: string): Promise<Cipher> {
  return createCipher((await promisify(scrypt)(secret, salt, KEY_BYTES)) as Buffer);
}

export async function sealKey(dataKey: string, secret: string): Promise<SealedKey> {
  const salt = randomBytes(16).toString('base64url');
  return { salt, sealed: (await cipherOf(secret, salt)).seal(dataKey) };
}

/** `holder` is "database" or "backup". */
export async function openKey(key: SealedKey, secret: string | undefined, holder: string): Promise<string> {
  const advice = `Set it to the secret that the ${holder} was made with, which may be in the file "secret" of its data folder.`;
  if (secret === undefined) throw new ToolspanError('invalid', `TOOLSPAN_SECRET: is not set. ${advice}`);
  const cipher = await cipherOf(secret, key.salt);
  try {
    return cipher.open(key.sealed);
  } catch {
    throw new ToolspanError('invalid', `TOOLSPAN_SECRET: is not the secret of this ${holder}. ${advice}`);
  }
}

async function readSealedKey(database: pg.Pool | pg.ClientBase): Promise<SealedKey | undefined> {
  return (await database.query<SealedKey>('SELECT salt, sealed FROM data_key')).rows[0];
}

export async function requireSealedKey(client: pg.ClientBase): Promise<SealedKey> {
  const { rows } = await client.query(`SELECT to_regclass('data_key') IS NOT NULL AS migrated`);
  const key = rows[0].migrated ? await readSealedKey(client) : undefined;
  if (!key) throw new ToolspanError('not_found', 'Toolspan has never been started on this database.');
  return key;
}

/** A rotation that a crash cut short may have sealed the key with a secret that is not in its place yet. */
async function openWithNextSecret(key: SealedKey, settings: Settings): Promise<string | undefined> {
  const next = settings.secret === undefined ? readSecret(nextSecretFile(settings)) : undefined;
  const dataKey = next && (await openKey(key, next, 'database').catch(() => undefined));
  if (dataKey) adoptNextSecret(settings);
  return dataKey;
}

/** Makes the key on the first start, and the secret too if the embedded database was given none. */
export async function loadDataKey(pool: pg.Pool, settings: Settings): Promise<string> {
  let secret = findSecret(settings);
  const stored = await readSealedKey(pool);
  if (stored) return (await openWithNextSecret(stored, settings)) ?? openKey(stored, secret, 'database');

  if (secret === undefined) {
    secret = makeSecret();
    keepSecret(secretFile(settings), secret);
  }
  const dataKey = makeSecret();
  const { salt, sealed } = await sealKey(dataKey, secret);
  const { rowCount } = await pool.query('INSERT INTO data_key VALUES (1, $1, $2) ON CONFLICT DO NOTHING', [
    salt,
    sealed,
  ]);
  // A process that started at the same moment may have been first.
  return rowCount === 1 ? dataKey : loadDataKey(pool, settings);
}

export const deriveKey = (dataKey: string, purpose: 'sealing' | 'signing' | 'naming'): Buffer =>
  Buffer.from(hkdfSync('sha256', dataKey, '', purpose, KEY_BYTES));
