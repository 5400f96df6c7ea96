import { readFileSync } from 'node:fs';
import mysql2, { type ConnectionOptions, type SslOptions } from 'mysql2';
import { Refusal } from './session.ts';

/** Each parameter in PostgreSQL's spelling, and in MySQL's own. */
const MODE = /^ssl-?mode$/i;
const FILES = { ca: /^ssl(rootcert|-ca)$/, cert: /^ssl-?cert$/, key: /^ssl-?key$/ };

/** The driver has the CAs of Amazon RDS under that name, but does not declare the way to them. */
const { ConnectionConfig } = mysql2 as unknown as { ConnectionConfig: { getSSLProfile(name: string): SslOptions } };

function optionsOf(name: string, value: string): SslOptions | false {
  const file = Object.entries(FILES).find(([, spellings]) => spellings.test(name))?.[0];
  if (file) return { [file]: readFileSync(value, 'utf8') };
  if (name === 'ssl' && value.startsWith('{')) return JSON.parse(value) as SslOptions;
  if (name === 'ssl' && value === 'Amazon RDS') return ConnectionConfig.getSSLProfile(value);
  if (name !== 'ssl' && !MODE.test(name))
    throw new Refusal(`its address has ${name}. Write sslmode=verify-full, or sslmode=disable for no TLS`);
  return /^(disabled?|false)$/i.test(value) ? false : { rejectUnauthorized: value !== 'no-verify' };
}

/**
 * The driver passes over a parameter that it does not know, and would then speak in the clear. It also accepts a
 * certificate for any name unless it is told not to. So all that is about TLS is read here.
 */
export function readAddress(url: string): ConnectionOptions {
  const address = new URL(url);
  const parameters = [...address.searchParams].filter(([name]) => /ssl|tls/i.test(name));
  const options = parameters.map(([name, value]) => optionsOf(name, value));
  for (const [name] of parameters) address.searchParams.delete(name);
  if (options.length === 0 || options.includes(false)) return { uri: address.href };
  return { uri: address.href, ssl: Object.assign({ verifyIdentity: true }, ...options) };
}
