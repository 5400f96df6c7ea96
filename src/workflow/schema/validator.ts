import { Ajv2020, type FuncKeywordDefinition, type ValidateFunction } from 'ajv/dist/2020.js';
import { fullFormats } from 'ajv-formats/dist/formats.js';
import { LRUCache } from 'lru-cache';
import { canonicalJson, type JsonObject, mapLeaves, type Value, type ValueObject } from '../../core/json.ts';
import { explain, toPath } from './explanation.ts';
import { compilePattern } from './pattern.ts';

/** Any other format is a note for the model. */
const CHECKED_FORMATS = [
  'date',
  'time',
  'date-time',
  'duration',
  'email',
  'hostname',
  'ipv4',
  'ipv6',
  'uri',
  'uuid',
] as const;
const formats = Object.fromEntries(CHECKED_FORMATS.map((name) => [name, fullFormats[name]]));

// Ajv tells patterns apart by their `toString`.
const regExp = Object.assign(
  (source: string) => {
    const pattern = compilePattern(source);
    return { test: (text: string) => pattern.test(text), toString: () => source };
  },
  { code: 're2js' },
);

type Place = { instancePath: string };

const valueAt = (root: Value, place: Place | undefined): Value =>
  toPath(place?.instancePath ?? '').reduce((holder, key) => (holder as ValueObject)[key]!, root);

/** Ajv's own keyword takes quadratic time, and would see long integers only after rounding. */
const uniqueItems: FuncKeywordDefinition = {
  keyword: 'uniqueItems',
  type: 'array',
  errors: false,
  validate(this: { exact: Value }, isWanted: boolean, _rounded: unknown, _schema: unknown, place?: Place) {
    if (!isWanted) return true;
    const items = valueAt(this.exact, place) as Value[];
    return new Set(items.map((item) => canonicalJson(item))).size === items.length;
  },
};

/** How far off a number may be, as a share of itself, since a caller's own arithmetic gives such as 0.1 + 0.2. */
const ROUNDING_ERROR = 4 * Number.EPSILON;

/** Ajv's own keyword allows a fixed error, too little for 1234567.89 in hundredths and too much for a tiny number. */
const multipleOf: FuncKeywordDefinition = {
  keyword: 'multipleOf',
  type: 'number',
  errors: false,
  validate(this: { exact: Value }, unit: number, value: number, _schema: unknown, place?: Place) {
    if (Number.isInteger(unit) && Number.isInteger(value)) {
      return BigInt(valueAt(this.exact, place) as number | bigint) % BigInt(unit) === 0n;
    }
    const count = value / unit;
    return Math.abs(count - Math.round(count)) <= Math.abs(count) * ROUNDING_ERROR;
  },
};

/** An Ajv keeps everything that it ever compiled, so each schema gets its own and the two are collected together. */
function compile(schema: JsonObject): ValidateFunction {
  const ajv = new Ajv2020({
    code: { regExp, optimize: false },
    formats,
    inlineRefs: false,
    logger: false,
    messages: false,
    meta: false,
    ownProperties: true,
    passContext: true,
    strict: false,
    strictNumbers: true,
    validateSchema: false,
    verbose: true,
  });
  for (const own of [uniqueItems, multipleOf]) ajv.removeKeyword(own.keyword as string).addKeyword(own);
  return ajv.compile(schema);
}

const byObject = new WeakMap<JsonObject, ValidateFunction>();
const byText = new LRUCache<string, ValidateFunction>({
  max: 500,
  memoMethod: (text) => compile(JSON.parse(text) as JsonObject),
});

const rounded = (leaf: Value): Value => (typeof leaf === 'bigint' ? Number(leaf) : leaf);

/** What is wrong with `value`, if anything. `schema` is a normalized one, and is compiled when first used. */
export function checkValue(schema: JsonObject, value: Value): string | undefined {
  let validate = byObject.get(schema);
  if (!validate) byObject.set(schema, (validate = byText.memo(JSON.stringify(schema))));
  return validate.call({ exact: value }, mapLeaves(value, rounded)) ? undefined : explain(validate.errors ?? []);
}
