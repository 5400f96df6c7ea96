import { unescape } from 'node:querystring';
import { isObject, type Json, type JsonObject } from '../../core/json.ts';
import { errorAt, type Path, type Problem, toPointer, warningAt, within } from '../../core/problem.ts';
import { toPath } from './explanation.ts';
import { checkKeywords } from './keywords.ts';
import { mergeAll, orNull } from './merge.ts';
import {
  branchesOf,
  DEFINITIONS,
  IN_PLACE,
  mapSubschemas,
  referenceOf,
  typesOf,
  withDefinitions,
} from './subschemas.ts';
import { checkValue } from './validator.ts';

/** For a workflow's own schemas. Merging and references make several written schemas into one that is listed. */
export const MAX_WRITTEN_SCHEMAS = 15_000;
const MAX_DEPTH = 64;
/** Deeper than this, a reference's target goes into `$defs`, so a long chain of them cannot fill the stack. */
const MAX_INLINE_DEPTH = 16;
/** A target made of more schemas than this goes into `$defs`, so references cannot multiply a schema's size. */
const MAX_INLINE_SCHEMAS = 100;

/** The place in `document` that a reference such as `#/$defs/a` names. */
export function resolveReference(document: unknown, reference: string): { value: unknown; at: Path } | undefined {
  if (reference !== '#' && !reference.startsWith('#/')) return undefined;
  const at = toPath(unescape(reference));
  let value = document;
  for (const key of at) {
    if (typeof value !== 'object' || value === null || !Object.hasOwn(value, key)) return undefined;
    value = (value as Record<string, unknown>)[key];
  }
  return { value, at };
}

interface Target {
  readonly source: unknown;
  readonly at: Path;
  /** Its name in `$defs`, once it is known that it cannot be inlined. */
  name?: string;
  schema?: Json;
  size: number;
}

/** Removes each reference by which a definition would apply to a value again and again, without end. */
function cutLoops(definitions: JsonObject, report: (name: string) => void): void {
  const state = new Map<string, 'open' | 'done'>();
  function cut(schema: Json): Json {
    if (!isObject(schema)) return schema;
    const result = mapSubschemas(schema, (child, [keyword]) => (IN_PLACE.has(keyword as string) ? cut(child) : child));
    const name = referenceOf(schema);
    if (name !== undefined && state.get(name) === 'open') {
      report(name);
      delete result.$ref;
    } else if (name !== undefined) enter(name);
    return result;
  }
  function enter(name: string): void {
    if (state.has(name)) return;
    state.set(name, 'open');
    definitions[name] = cut(definitions[name] ?? {});
    state.set(name, 'done');
  }
  Object.keys(definitions).forEach(enter);
}

/** Some hosts refuse an array without `items`. Beside `unevaluatedItems`, adding it would let every item pass. */
const lacksItems = (schema: JsonObject): boolean =>
  typesOf(schema)?.includes('array') === true &&
  !['items', '$ref', 'unevaluatedItems'].some((keyword) => keyword in schema);

/** A default that its own schema refuses would fail every call that relies on it. */
function defaultFault({ default: value, description: _irrelevant, ...schema }: JsonObject): string | undefined {
  if (value === undefined || JSON.stringify(schema).includes(DEFINITIONS)) return undefined;
  return checkValue(schema, value);
}

class TooManySchemas extends Error {}

interface NormalizeOptions {
  /** What references point into. Default: the schema itself. */
  readonly document?: unknown;
  /** Changes each schema as it was written, before it is checked. */
  readonly prepare?: (source: Record<string, unknown>) => Record<string, unknown>;
  /** How many schemas to read before giving up. Default: all. */
  readonly maxWritten?: number;
}

/**
 * Restates a schema of any dialect as self-contained JSON Schema 2020-12. Whatever is wrong is reported and left out,
 * so the result always compiles.
 */
export function normalizeSchema(
  root: unknown,
  options: NormalizeOptions = {},
): { schema: JsonObject; problems: Problem[] } {
  const { document = root, prepare = (source) => source, maxWritten = Infinity } = options;
  const ownId = isObject(document) && typeof document.$id === 'string' ? document.$id.replace(/#$/, '') : '';
  const problems = new Map<string, Problem>();
  const report = (problem: Problem): void => void problems.set(toPointer(problem.path) + problem.message, problem);
  const targets = new Map<string, Target>();
  const kept = new Map<string, Target>();
  let size = 0;
  let written = 0;

  function keep(target: Target): Json {
    if (target.name === undefined) {
      const base = String(target.at.at(-1) ?? 'root').replace(/[^\w.-]|^_/g, '-') || 'schema';
      target.name = kept.has(base) ? `${base}-${kept.size}` : base;
      while (kept.has(target.name)) target.name += '-';
      kept.set(target.name, target);
    }
    // Hosts send an object as a JSON string when its schema does not show a type.
    const type = isObject(target.schema) ? target.schema.type : undefined;
    return { ...(type ? { type } : {}), $ref: DEFINITIONS + target.name };
  }

  function follow(reference: string, at: Path, depth: number): Json {
    const local = reference.startsWith(`${ownId}#`) ? reference.slice(ownId.length) : reference;
    let target = targets.get(local);
    if (!target) {
      const found = resolveReference(document, local);
      if (!found) {
        const reason = local.startsWith('#') ? 'points to nothing' : 'is outside this schema, and is never fetched';
        report(errorAt(at, `The reference ${reference} ${reason}`));
        return {};
      }
      target = { source: found.value, at: found.at, size: 0 };
      targets.set(local, target);
      if (depth <= MAX_INLINE_DEPTH) {
        const sizeBefore = size;
        target.schema = visit(target.source, target.at, depth + 1);
        target.size = size - sizeBefore;
        size = sizeBefore;
      }
    }
    if (target.schema === undefined || target.name !== undefined || target.size > MAX_INLINE_SCHEMAS)
      return keep(target);
    size += target.size;
    return target.schema;
  }

  function visit(source: unknown, at: Path, depth: number): Json {
    size++;
    if (++written > maxWritten) throw new TooManySchemas();
    if (typeof source === 'boolean') return source;
    if (!isObject(source) || depth > MAX_DEPTH) {
      const tooDeep = `Schemas may be nested at most ${MAX_DEPTH} deep`;
      report(errorAt(at, isObject(source) ? tooDeep : 'Expected a schema, such as { type: string }'));
      return {};
    }
    const checked = checkKeywords(prepare(source));
    within(at, checked.problems).forEach(report);
    const mapped = mapSubschemas(checked.schema, (child, place) => visit(child, [...at, ...place], depth + 1));
    const { $ref, allOf: _merged, nullable, sensitive, ...own } = mapped;
    const referred = typeof $ref === 'string' ? [follow($ref, [...at, '$ref'], depth)] : [];
    let schema = mergeAll(own, [...referred, ...branchesOf(mapped, 'allOf')]);
    if (lacksItems(schema)) schema = { ...schema, items: {} };
    if (nullable) schema = orNull(schema);
    if (sensitive) schema = { ...schema, writeOnly: true };
    const fault = defaultFault(schema);
    if (!fault) return schema;
    report(warningAt([...at, 'default'], `The default is left out, since its own schema refuses it. ${fault}`));
    const { default: _refused, ...rest } = schema;
    return rest;
  }

  let schema: Json;
  const definitions: JsonObject = {};
  try {
    schema = visit(root, [], 0);
    for (const [name, target] of kept) definitions[name] = target.schema ??= visit(target.source, target.at, 0);
  } catch (error) {
    if (!(error instanceof TooManySchemas)) throw error;
    return {
      schema: {},
      problems: [errorAt([], `A schema may be written with at most ${maxWritten} schemas in it. Describe less of it`)],
    };
  }
  cutLoops(definitions, (name) =>
    report(errorAt(kept.get(name)!.at, 'This schema refers to itself without going into a property or an item')),
  );
  return { schema: withDefinitions(isObject(schema) ? schema : {}, definitions), problems: [...problems.values()] };
}
