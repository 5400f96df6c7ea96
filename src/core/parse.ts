import { z } from 'zod';
import { errorAt, type Path, type Problem } from './problem.ts';
import { didYouMean } from './spelling.ts';

type Issue = z.core.$ZodIssue;

const TYPE_WORDS: Record<string, string> = {
  string: 'a text',
  number: 'a number',
  bigint: 'a very long number',
  int: 'a whole number',
  boolean: 'true or false',
  array: 'a list',
  tuple: 'a list',
  object: 'a map',
  record: 'a map',
  null: 'nothing',
  undefined: 'nothing',
};

/** Of one map. Looking for what each was meant to be takes time. */
const MAX_UNKNOWN_KEYS = 100;

const either = new Intl.ListFormat('en-GB', { type: 'disjunction' });
const quote = (value: unknown): string => (typeof value === 'string' ? JSON.stringify(value) : String(value));
const typeWords = (type: string): string => TYPE_WORDS[type] ?? type;

/** Names the kind of a value and not the value, which may be a password. */
function describe(value: unknown): string {
  if (typeof value === 'boolean') return String(value);
  return typeWords(value === null ? 'null' : Array.isArray(value) ? 'array' : typeof value);
}

function oneOf(options: readonly unknown[], input: unknown): string {
  const hint = typeof input === 'string' ? didYouMean(input, options.map(String)) : '';
  return `Expected ${either.format(options.map(quote))}${hint}`;
}

function bound(origin: string, side: string, limit: number | bigint): string {
  if (origin === 'string') return `Use ${side} ${limit} characters`;
  return origin === 'array' ? `Give ${side} ${limit} items` : `Must be ${side} ${limit}`;
}

/** Zod asks for this only where the schema has no message of its own. */
function plainWords(issue: z.core.$ZodRawIssue): string | undefined {
  switch (issue.code) {
    case 'invalid_type': {
      const isBare = ['number', 'bigint', 'boolean'].includes(typeof issue.input);
      const hint = issue.expected === 'string' && isBare ? '. Put it in quotes' : '';
      return `Expected ${typeWords(issue.expected)}, but found ${describe(issue.input)}${hint}`;
    }
    case 'invalid_value':
      return oneOf(issue.values, issue.input);
    case 'too_small':
      if (issue.minimum === 1 && ['string', 'array'].includes(issue.origin)) return 'Must not be empty';
      return bound(issue.origin, issue.inclusive === false ? 'more than' : 'at least', issue.minimum);
    case 'too_big':
      return bound(issue.origin, issue.inclusive === false ? 'less than' : 'at most', issue.maximum);
    case 'unrecognized_keys': {
      // Only here are the known keys at hand, so the message holds one line for each unknown key.
      const known = issue.inst instanceof z.ZodObject ? Object.keys(issue.inst.shape) : [];
      return issue.keys
        .slice(0, MAX_UNKNOWN_KEYS)
        .map((key) => `Unknown key ${quote(key)}${didYouMean(key, known)}`)
        .join('\n');
    }
    case 'invalid_union': {
      const { discriminator, options } = issue as { discriminator?: string; options?: unknown[] };
      if (discriminator && options) return oneOf(options, valueAt(issue.input, [discriminator]));
      const expected = new Set(issue.errors.flatMap(expectations));
      if (expected.size === 0) return undefined;
      return `Expected ${either.format(expected)}, but found ${describe(issue.input)}`;
    }
    default:
      return undefined;
  }
}

/** What a union's branch wanted instead, when the value is not of its kind at all. */
function expectations(branch: readonly Issue[]): string[] {
  return branch.flatMap((issue) => {
    if (issue.path.length > 0) return [];
    if (issue.code === 'invalid_type') return [typeWords(issue.expected)];
    if (issue.code === 'invalid_value') return issue.values.map(quote);
    const fitsNone = issue.code === 'invalid_union' && !meantBranch(issue.errors);
    return fitsNone ? issue.errors.flatMap(expectations) : [];
  });
}

/** Among the branches of the value's own kind, the one with the least wrong. A wrong constant marks another branch. */
function meantBranch(branches: readonly Issue[][]): Issue[] | undefined {
  const weight = (issue: Issue): number =>
    issue.code === 'unrecognized_keys' ? issue.keys.length : issue.code === 'invalid_value' ? 3 : 1;
  const distance = (branch: Issue[]): number => branch.reduce((sum, issue) => sum + weight(issue), 0);
  return branches.filter((branch) => expectations(branch).length === 0).sort((a, b) => distance(a) - distance(b))[0];
}

function valueAt(value: unknown, path: Path): unknown {
  return path.reduce((holder, key) => (holder as Record<string, unknown> | null | undefined)?.[key], value);
}

function toProblems(issue: Issue, base: Path, root: unknown): Problem[] {
  const path = [...base, ...(issue.path as Path)];
  if (issue.code === 'unrecognized_keys') {
    const lines = issue.message.split('\n');
    return issue.keys
      .slice(0, MAX_UNKNOWN_KEYS)
      .map((key, index) => errorAt([...path, key], lines[index] ?? issue.message));
  }
  if (issue.code === 'invalid_key') return issue.issues.map(({ message }) => errorAt(path, message));
  if (issue.code !== 'custom' && typeof path.at(-1) === 'string' && valueAt(root, path) === undefined) {
    const advice = issue.message.replace(/, but found nothing$/, '');
    return [errorAt(path, `${quote(path.at(-1))} is missing. ${advice}`)];
  }
  const branch = issue.code === 'invalid_union' ? meantBranch(issue.errors) : undefined;
  return branch ? branch.flatMap((inner) => toProblems(inner, path, root)) : [errorAt(path, issue.message)];
}

/** Checks a value that a person wrote, and says in plain words what is wrong and where. */
export function parseWith<T>(schema: z.ZodType<T>, value: unknown): { value?: T; problems: Problem[] } {
  const result = schema.safeParse(value, { error: plainWords });
  if (result.success) return { value: result.data, problems: [] };
  return { problems: result.error.issues.flatMap((issue) => toProblems(issue, [], value)) };
}
