import type { ErrorObject } from 'ajv/dist/2020.js';
import type { JsonObject } from '../../core/json.ts';
import type { Path } from '../../core/problem.ts';
import { didYouMean } from '../../core/spelling.ts';
import { propertiesOf } from './subschemas.ts';

const MAX_LISTED_VALUES = 30;
const MAX_ALTERNATIVES = 4;
const MAX_FIELD_LENGTH = 200;

const COMPARISONS: Record<string, string> = { '<=': 'at most', '>=': 'at least', '<': 'less than', '>': 'more than' };
const UNITS: Record<string, string> = { Length: 'character', Items: 'item', Properties: 'field' };

export const toPath = (pointer: string): string[] =>
  pointer
    .split('/')
    .slice(1)
    .map((part) => part.replaceAll('~1', '/').replaceAll('~0', '~'));

/** A place in a value as a model would write it: `"lines[0].price"`. */
export function fieldName(path: Path): string {
  if (path.length === 0) return 'The value';
  const parts = path.map((part, index) => (/^\d+$/.test(String(part)) ? `[${part}]` : index > 0 ? `.${part}` : part));
  return `"${parts.join('').slice(0, MAX_FIELD_LENGTH)}"`;
}

const withArticle = (type: string): string => (type === 'null' ? type : `${/^[aio]/.test(type) ? 'an' : 'a'} ${type}`);

function listed(values: unknown[]): string {
  const shown = values.slice(0, MAX_LISTED_VALUES).map((value) => JSON.stringify(value));
  return shown.join(', ') + (values.length > shown.length ? `, and ${values.length - shown.length} more` : '');
}

/** No message quotes the value, which may be sensitive. */
function demand({ keyword, params, schema }: ErrorObject): string {
  const [, side, unit = ''] = /^(min|max)(Length|Items|Properties)$/.exec(keyword) ?? [];
  if (side)
    return `have at ${side === 'min' ? 'least' : 'most'} ${params.limit} ${UNITS[unit]}${params.limit === 1 ? '' : 's'}`;
  if (params.comparison) return `be ${COMPARISONS[params.comparison]} ${params.limit}`;
  switch (keyword) {
    case 'type':
      return `be ${[params.type as string].flat().map(withArticle).join(' or ')}`;
    case 'enum':
      return `be one of ${listed(params.allowedValues)}`;
    case 'const':
      return `be ${JSON.stringify(params.allowedValue)}`;
    case 'pattern':
      return `match the pattern ${params.pattern}`;
    case 'format':
      return `be a valid ${params.format}`;
    case 'multipleOf':
      return `be a multiple of ${schema}`;
    case 'uniqueItems':
      return 'not hold the same item twice';
    case 'items':
    case 'unevaluatedItems':
      return `have at most ${params.limit} items`;
    case 'oneOf':
      return 'fit exactly one of its alternatives';
    case 'false schema':
      return 'be left out';
    default:
      return `satisfy the "${keyword}" of its schema`;
  }
}

function sentence(error: ErrorObject): string {
  const path = toPath(error.instancePath);
  const { missingProperty, property, additionalProperty, unevaluatedProperty } = error.params as Record<
    string,
    string | undefined
  >;
  if (missingProperty !== undefined) {
    return `${fieldName([...path, missingProperty])} is required${property ? ` with ${fieldName([...path, property])}` : ''}`;
  }
  const unknown = additionalProperty ?? unevaluatedProperty ?? error.propertyName;
  if (unknown === undefined) return `${fieldName(path)} must ${demand(error)}`;
  const known = Object.keys(propertiesOf((error.parentSchema ?? {}) as JsonObject));
  return `${fieldName([...path, unknown])} is not a known field${didYouMean(unknown, known)}`;
}

/** Ajv stops at the first fault, so several errors are the branches of a union. Those that got furthest were meant. */
export function explain(errors: readonly ErrorObject[]): string {
  const last = errors.at(-1);
  if (last?.keyword === 'oneOf' && last.params.passingSchemas) return sentence(last);
  const progress = ({ instancePath, keyword }: ErrorObject): number => {
    if (['anyOf', 'oneOf', 'if', 'propertyNames'].includes(keyword)) return -2;
    // A wrong constant is how a tagged union's other branches fail.
    return toPath(instancePath).length * 2 + (keyword === 'const' ? -1.5 : keyword === 'type' ? 0 : 1);
  };
  const furthest = errors.reduce((most, error) => Math.max(most, progress(error)), -Infinity);
  const sentences = new Set(errors.filter((error) => progress(error) === furthest).map(sentence));
  return [...sentences].slice(0, MAX_ALTERNATIVES).join(', or ');
}
