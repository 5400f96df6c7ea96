import { HIDDEN } from '../connections/credentials/redactor.ts';
import { mapLeaves, type Value } from '../core/json.ts';
import type { StepRecord } from '../engine/journal.ts';

/** Shorter values are masked only where they stand alone, or every text would be full of holes. */
const MIN_EMBEDDED_LENGTH = 4;
/** Beyond this many values, texts are no longer searched one value at a time: any long text is masked whole. */
const MAX_SEARCHED_VALUES = 2000;

/** Replaces sensitive values wherever they have gone, since a value keeps no mark when an expression copies it. */
export type Mask = <T>(value: T) => T;

const UNCHANGED: Mask = (value) => value;

function collect(value: Value | undefined, into: Set<string>, minLength: number): void {
  mapLeaves(value ?? null, (leaf) => {
    if (leaf !== null && typeof leaf !== 'boolean' && String(leaf).length >= minLength) into.add(String(leaf));
    return leaf;
  });
}

function searcher(values: ReadonlySet<string>): (text: string) => string {
  const long = [...values].filter((value) => value.length >= MIN_EMBEDDED_LENGTH);
  if (long.length > MAX_SEARCHED_VALUES) return (text) => (text.length < MIN_EMBEDDED_LENGTH ? text : HIDDEN);
  const forms = long.flatMap((value) => {
    const encoded = encodeURIComponent(Buffer.from(value).toString());
    return [value, encoded, encoded.replaceAll('%20', '+'), JSON.stringify(value).slice(1, -1)];
  });
  const longestFirst = [...new Set(forms)].sort((a, b) => b.length - a.length);
  return (text) => longestFirst.reduce((masked, form) => masked.replaceAll(form, HIDDEN), text);
}

/** `args` are the run's own sensitive arguments. The records add those of called workflows, and sensitive steps' values. */
export function createMask(args: readonly Value[], records: Iterable<StepRecord>): Mask {
  const values = new Set<string>();
  for (const arg of args) collect(arg, values, 1);
  for (const { concealed, sensitive, output } of records) {
    if (concealed) collect(concealed, values, 1);
    if (sensitive) collect(output, values, typeof output === 'object' ? MIN_EMBEDDED_LENGTH : 1);
  }
  if (values.size === 0) return UNCHANGED;
  const search = searcher(values);
  const maskLeaf = (leaf: Value): Value => {
    if (leaf === null || typeof leaf === 'boolean') return leaf;
    if (values.has(String(leaf))) return HIDDEN;
    return typeof leaf === 'string' ? search(leaf) : leaf;
  };
  return <T>(value: T) => (value === undefined ? value : (mapLeaves(value as Value, maskLeaf) as T));
}
