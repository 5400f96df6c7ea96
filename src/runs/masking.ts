import { HIDDEN } from '../connections/credentials/redactor.ts';
import { isObject, mapLeaves, type Value } from '../core/json.ts';
import type { StepRecord } from '../engine/journal.ts';

/** Shorter values are masked only where they stand alone, or every text would be full of holes. */
const MIN_EMBEDDED_LENGTH = 4;
/** Beyond this many values, texts are no longer searched one value at a time: any long text is masked whole. */
const MAX_SEARCHED_VALUES = 2000;
/** A key like this holds no encoded value, and has few enough parts for each to be looked up. */
const FIELD_NAME = /^[\w-]{1,40}$/;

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

function holdsAny(name: string, values: ReadonlySet<string>): boolean {
  for (let from = 0; from < name.length; from++) {
    for (let to = from + MIN_EMBEDDED_LENGTH; to <= name.length; to++)
      if (values.has(name.slice(from, to))) return true;
  }
  return values.has(name);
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
  const maskText = (text: string): string => (values.has(text) ? HIDDEN : search(text));
  // Names stay readable however many values there are, or an approver could not tell what a request's numbers mean.
  const maskKey = (key: string): string => (FIELD_NAME.test(key) && !holdsAny(key, values) ? key : maskText(key));

  // A part in which nothing is masked is given back itself, which is how callers tell.
  function mask(value: Value): Value {
    if (typeof value === 'string') return maskText(value);
    if (typeof value === 'number' || typeof value === 'bigint') return values.has(String(value)) ? HIDDEN : value;
    if (Array.isArray(value)) {
      const items = value.map(mask);
      return items.every((item, index) => item === value[index]) ? value : items;
    }
    if (!isObject(value)) return value;
    let isChanged = false;
    const fields = Object.entries(value).map(([key, field], index): [string, Value] => {
      const [name, masked] = [maskKey(key), mask(field)];
      isChanged ||= name !== key || masked !== field;
      // The number keeps two masked keys apart.
      return [name === key ? key : `${name} ${index + 1}`, masked];
    });
    return isChanged ? Object.fromEntries(fields) : value;
  }

  return mask as Mask;
}
