import { isSecretField } from '../../core/secret-field.ts';

const FURTHER_NAMES =
  /(token|passphrase|passcode|credentials?|authorization|cookie|[_-]signature)$|(^|[_-])(pass|pwd)$|^j?session_?id$/i;
/** These stand for a place in a list, or for one request. */
const HARMLESS_TOKEN = /(page|next|cursor|continuation|sync|skip|delta|client|request|idempotency)[_-]?token$/i;
/** A count, a flag, and the end of a letter. */
const NO_SECRET = /^(max|min|has|is)(_|-|[A-Z])|[Mm]ail_?[Ss]ignature$/;

/** `user[password]` and `{{ $json.body.token }}` are known by their last word. */
const lastWordOf = (name: string): string => name.split(/[^\w-]+/).findLast(Boolean) ?? '';

/** Of a field in a body, where a bare `key` is far more often a project's or a record's than a secret. */
export function isSecretName(name: string): boolean {
  const word = lastWordOf(name);
  if (word.toLowerCase() === 'key' || NO_SECRET.test(word)) return false;
  return isSecretField(word) || (FURTHER_NAMES.test(word) && !HARMLESS_TOKEN.test(word));
}

export const isSecretParameter = (name: string): boolean => isSecretField(name) || isSecretName(name);
