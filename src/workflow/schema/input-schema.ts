import { isObject, type JsonObject, type Value, type ValueObject } from '../../core/json.ts';
import { errorAt, hasErrors, type Problem, warningAt } from '../../core/problem.ts';
import { didYouMean } from '../../core/spelling.ts';
import type { CheckedInput } from '../../steps/program.ts';
import { MAX_PROBLEMS } from '../foremost.ts';
import { ArgumentFault, findSensitive, mendArguments } from './arguments.ts';
import { checkAsWritten, notAsWritten } from './as-written.ts';
import { flatten } from './merge.ts';
import { MAX_WRITTEN_SCHEMAS, normalizeSchema } from './normalize.ts';
import { isSensitive, type Shape, shapeOf } from './shape.ts';
import { definitionsOf, propertiesOf, requiredOf, typesOf, visitSchemas, withDefinitions } from './subschemas.ts';
import { checkValue } from './validator.ts';

/** Claude drops a tool that has an argument with any other name. */
export const ARGUMENT_NAME = /^[a-zA-Z0-9_.-]{1,64}$/;
/** Beyond this a schema fills a model's context, and compiling it would stall the first call. */
const MAX_SCHEMAS = 5000;

const NO_ARGUMENTS = { type: 'object', properties: {}, additionalProperties: false };
export const REFUSED_AT_ROOT = ['allOf', 'anyOf', 'oneOf', 'not', 'enum', 'const'];

export interface InputSchema {
  /** What hosts are shown, and what `checkInput` enforces. */
  readonly schema: JsonObject;
  /** With references and `allOf` spelled out. It is `schema` itself, unless that is kept as written. */
  readonly restated: JsonObject;
  /** `undefined` when the schema invites arguments of any name. */
  readonly argumentNames: string[] | undefined;
  readonly problems: Problem[];
  checkInput(input: unknown): CheckedInput;
  sensitiveValues(input: unknown): Value[];
}

const refusedAtRoot = (root: JsonObject): string[] => REFUSED_AT_ROOT.filter((keyword) => keyword in root);

const sizeProblems = (size: number): Problem[] =>
  size > MAX_SCHEMAS ? [errorAt([], `The input describes ${size} values. The limit is ${MAX_SCHEMAS}`)] : [];

function rootProblems(root: JsonObject): Problem[] {
  const names = Object.keys(propertiesOf(root));
  const problems: Problem[] = [];
  if (typesOf(root)?.includes('object') === false) {
    problems.push(errorAt(['type'], 'The input must have type: object, with one property for each argument'));
  }
  for (const name of names.filter((candidate) => !ARGUMENT_NAME.test(candidate))) {
    problems.push(
      errorAt(['properties', name], "Hosts accept only 1 to 64 letters, digits, _, . and - in an argument's name"),
    );
  }
  const undeclared = requiredOf(root).filter((required) => !Object.hasOwn(propertiesOf(root), required));
  for (const name of undeclared.slice(0, MAX_PROBLEMS)) {
    const report = root.additionalProperties === false ? errorAt : warningAt;
    problems.push(
      report(['required'], `"${name}" is required, but is not among the properties${didYouMean(name, names)}`),
    );
  }
  return problems;
}

function argumentNamesOf(root: JsonObject): string[] | undefined {
  const isOpen = root.patternProperties ?? root.additionalProperties ?? root.properties === undefined;
  return isOpen ? undefined : [...new Set([...Object.keys(propertiesOf(root)), ...requiredOf(root)])];
}

/** Beside these, an object may have fields that its own `properties` do not show. */
const FURTHER_FIELDS = ['$ref', 'allOf', 'anyOf', 'oneOf', 'if', 'dependentSchemas'];

/** Follows `path` into the arguments. Gives the place where it names a field that the schema does not declare. */
export function findUndeclared(
  schema: JsonObject,
  path: readonly string[],
): { depth: number; declared: string[] } | undefined {
  let node: unknown = schema;
  for (const [depth, name] of path.entries()) {
    if (!isObject(node)) return undefined;
    const holder = node as JsonObject;
    const properties = propertiesOf(holder);
    const isListItem = /^\d+$/.test(name) && holder.items !== undefined && holder.prefixItems === undefined;
    if (isListItem || Object.hasOwn(properties, name)) {
      node = isListItem ? holder.items : properties[name];
      continue;
    }
    const isOnlyObject = (typesOf(holder) ?? []).every((type) => type === 'object' || type === 'null');
    const isClosed = isOnlyObject && !FURTHER_FIELDS.some((keyword) => keyword in holder);
    const declared = isClosed ? argumentNamesOf(holder) : undefined;
    return declared?.length && !declared.includes(name) ? { depth, declared } : undefined;
  }
  return undefined;
}

/** Hosts want each argument's schema to be a map, where JSON Schema also allows `true` and `false`. */
function listedProperties(root: JsonObject): JsonObject {
  const entries = Object.entries(propertiesOf(root));
  return Object.fromEntries(
    entries.map(([name, schema]) => [name, isObject(schema) ? schema : schema ? {} : { not: {} }]),
  );
}

/** What restating would only have warned of, and left out, cannot stay in a schema that is listed as it is. */
function asWrittenProblems(written: JsonObject, restating: readonly Problem[]): Problem[] {
  if (hasErrors(restating)) return restating.filter(({ severity }) => severity === 'error');
  const { problems, size } = checkAsWritten(written, MAX_SCHEMAS);
  return [
    ...problems,
    ...restating.filter(({ path }) => path.at(-1) === 'default').map(({ path }) => notAsWritten(path)),
    ...sizeProblems(size),
    ...refusedAtRoot(written).map((keyword) =>
      warningAt([keyword], `Some hosts, such as Claude, refuse a tool with "${keyword}" at the top of its input`),
    ),
  ];
}

const restatedProblems = (root: JsonObject, restating: readonly Problem[]): Problem[] => [
  ...restating,
  ...refusedAtRoot(root).map((keyword) =>
    errorAt([keyword], `Hosts refuse "${keyword}" at the top of a tool's input. Move it into one of the properties`),
  ),
];

/** Mends or refuses whatever hosts would reject in a workflow's `input`. Problems' paths start inside `source`. */
export function compileInputSchema(source: unknown, { asWritten = false } = {}): InputSchema {
  const normalized = normalizeSchema(source ?? NO_ARGUMENTS, { maxWritten: MAX_WRITTEN_SCHEMAS });
  const root = flatten(normalized.schema);
  const restated = withDefinitions(
    { ...root, type: 'object', properties: listedProperties(root) },
    definitionsOf(root),
  );
  const written = asWritten && isObject(source) ? (source as JsonObject) : undefined;
  const schema = written ?? restated;

  let size = 0;
  let hasSensitive = false;
  for (const part of [restated, ...Object.values(definitionsOf(restated))]) {
    visitSchemas(part, (node) => {
      size++;
      hasSensitive ||= isSensitive(node);
    });
  }
  const problems = [
    ...(written ? asWrittenProblems(written, normalized.problems) : restatedProblems(root, normalized.problems)),
    ...rootProblems(root),
    ...sizeProblems(size),
  ];

  let shape: Shape | undefined;
  return {
    schema,
    restated,
    argumentNames: argumentNamesOf(root),
    problems,
    checkInput(input) {
      try {
        const value = mendArguments((input ?? {}) as Value, (shape ??= shapeOf(restated)));
        const message = isObject(value) ? checkValue(schema, value) : 'The arguments must be an object';
        return message === undefined ? { ok: true, value: value as ValueObject } : { ok: false, message };
      } catch (error) {
        if (error instanceof ArgumentFault) return { ok: false, message: error.describe() };
        throw error;
      }
    },
    sensitiveValues: (input) => (hasSensitive ? findSensitive(input as Value, (shape ??= shapeOf(restated))) : []),
  };
}
