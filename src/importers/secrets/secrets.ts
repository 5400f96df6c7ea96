import { isObject, stringifyJson, type Value, type ValueObject } from '../../core/json.ts';
import type { ImportedFile, ImportNote, ImportResult } from '../import-result.ts';
import { secretPartOf } from './secret-address.ts';
import { isSecretName } from './secret-name.ts';
import { hideInText, isOpenValue } from './secret-text.ts';

/** A word, so that it can stand in an address, a text or a script's string without breaking it. */
const MARK = /__secret_(\d+)__/g;

/**
 * Keeps the secrets of one import out of its workflows. An importer puts marks in their place before it translates
 * anything, moves to the connection what that can send, and leaves the rest to `withSecretGaps`.
 */
export interface Secrets {
  /** A copy with a mark for each secret. `name` is that of the field that holds `data`. */
  mask<Data>(data: Data, name?: string): Data;
  reveal(text: string): string;
  /** Divides a path with its query into the part for a connection's secret address, and the masked rest. */
  splitAddress(origin: string, target: string, isUnsigned: boolean): { secretAddress?: string; rest: string };
}

export const holdsMark = (text: string): boolean => text.search(MARK) >= 0;

/** An expression of n8n's counts too if it reads no variable, as in `={{ btoa('ann:password') }}`. */
const isWrittenOut = (text: string): boolean => !isOpenValue(text) || (/^=.*\{\{/s.test(text) && !text.includes('$'));

/** The name that a field goes by. In `{ name, value }` and in a comparison, it stands beside the value. */
function nameOf(holder: Record<string, unknown>, key: string, holderName: string): string {
  if (/^(rightValue|value2)$/.test(key)) return String(holder.leftValue ?? holder.value1);
  return /^(string|number)?value$/i.test(key) ? String(holder.name ?? holder.key ?? holderName) : key;
}

export function createSecrets(): Secrets {
  const values: string[] = [];
  const marks = new Map<string, string>();
  const reveal = (text: string): string => text.replace(MARK, (mark, number) => values[Number(number) - 1] ?? mark);

  function hide(text: string): string {
    const secret = reveal(text);
    if (!marks.has(secret)) marks.set(secret, `__secret_${values.push(secret)}__`);
    return marks.get(secret)!;
  }

  function mask(data: unknown, name: string): unknown {
    if (Array.isArray(data)) return data.map((item) => mask(item, name));
    if (isObject(data)) {
      const fields = Object.entries(data);
      return Object.fromEntries(
        fields.map(([key, field]) => [hideInText(key, hide), mask(field, nameOf(data, key, name))]),
      );
    }
    if (data === null || data === undefined || typeof data === 'boolean') return data;
    if (isSecretName(name) && isWrittenOut(String(data))) return hide(String(data));
    return typeof data === 'string' ? hideInText(data, hide) : data;
  }

  return {
    mask: <Data>(data: Data, name = '') => mask(data, name) as Data,
    reveal,
    splitAddress(origin, target, isUnsigned) {
      const isSecret = (segment: string): boolean => holdsMark(hideInText(segment, hide));
      const secret = secretPartOf(origin.replace(/^.*\/\//, ''), target, { isUnsigned, isSecret });
      const rest = hideInText(target.slice(secret.length), hide);
      return secret ? { secretAddress: origin + reveal(secret), rest } : { rest };
    },
  };
}

function gapFor({ input, steps, output }: ValueObject): string | undefined {
  const [first, ...others] = new Set(stringifyJson([input, steps, output]).match(MARK));
  if (!first) return undefined;
  const marks =
    others.length > 0 ? `${first} and ${others.length} more stand for secrets` : `${first} stands for a secret`;
  return `${marks} that the import took out. Sign in through the connection, or use a sensitive argument`;
}

/** The last step of every importer: a workflow that still holds a mark gets a gap, so it cannot be published as it is. */
export function withSecretGaps(file: ImportedFile, earlierNotes: ImportNote[]): ImportResult {
  const notes = [...earlierNotes];
  const workflows = Object.entries(file.workflows).map(([name, workflow]) => {
    const todo = gapFor(workflow);
    if (!todo) return [name, workflow];
    notes.push({ subject: name, message: `Needs work: ${todo}.` });
    return [name, { ...workflow, draft: true, steps: [{ todo }, ...(workflow.steps as Value[])] }];
  });
  return { file: { ...file, workflows: Object.fromEntries(workflows) }, notes };
}
