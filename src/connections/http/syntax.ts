import { z } from 'zod';
import { StepError } from '../../core/errors.ts';
import type { ReadSetting, Setting } from '../variables.ts';

const HEADER_NAME = /^[\w!#$%&'*+.^`|~-]+$/;

/** These say where a request goes and where it ends, which only the client may decide. */
const FRAMING_HEADER =
  /^(host|content-length|transfer-encoding|connection|keep-alive|upgrade|expect|proxy-authorization)$/i;

export function headerNameFault(name: string): string | undefined {
  if (!HEADER_NAME.test(name)) return `${JSON.stringify(name)} is not a header name`;
  return FRAMING_HEADER.test(name) ? `Toolspan sets the header ${name} itself` : undefined;
}

export const headerNameSchema = z
  .string()
  .refine((name) => !headerNameFault(name), { error: ({ input }) => headerNameFault(String(input)) });

/** Gives the text's UTF-8 bytes, one to a character, which is how undici takes a header. */
export function toHeaderValue(name: string, text: string): string {
  if (/[^\P{Cc}\t]/u.test(text))
    throw new StepError(`The header ${name} may not hold a line break or a control character.`);
  return Buffer.from(text).toString('latin1');
}

export const isJsonType = (contentType: string): boolean => /^[^;]*[/+]json\s*(;|$)/i.test(contentType);

export const isAbsolute = (target: string): boolean => /^https?:\/\//i.test(target);

export const isReadMethod = (method: unknown): boolean => method === 'GET' || method === 'HEAD';

export const methodSchema = z.enum(['GET', 'POST', 'PUT', 'PATCH', 'DELETE', 'HEAD', 'OPTIONS']);

/** Refuses a user name or password in the address, where it would not be kept as a secret. */
export function parseWebAddress(text: string, base?: string): URL | undefined {
  const url = URL.parse(text, base);
  return url && /^https?:$/.test(url.protocol) && !url.username && !url.password ? url : undefined;
}

export const WEB_ADDRESS_HINT = 'Write an address such as https://api.example.com, without a user name or password';

export const webAddressSchema = z.string().refine((text) => parseWebAddress(text) !== undefined, WEB_ADDRESS_HINT);

/** Given an `origin`, the setting may also be a path on it. */
export function readWebAddress(read: ReadSetting, setting: Setting | undefined, field: string, origin?: string): URL {
  const text = read(setting, field);
  const url = parseWebAddress(text, text.startsWith('/') ? origin : undefined);
  if (!url) throw new StepError(`The variable for the connection's ${field} is not valid. ${WEB_ADDRESS_HINT}.`);
  return url;
}
