import type { JsonObject } from '../../../core/json.ts';
import { holdsMark } from '../../secrets/secrets.ts';
import {
  Expr,
  fieldJs,
  isComputed,
  isFields,
  keyJs,
  parseJsonText,
  toJs,
  toTemplate,
  type Dynamic,
  type Fields,
} from '../dynamic.ts';
import { Gap, entryOf } from '../gap.ts';
import { callbackOver, type Scene } from '../scene.ts';
import { CURRENT, type Stream } from '../stream.ts';

/** Set converts each value to its field's type. The step declares those of these functions that it uses. */
const CONVERTERS = {
  asText: "(value) => (value == null ? null : typeof value === 'object' ? JSON.stringify(value) : String(value))",
  asNumber: '(value) => (value == null ? null : Number(value))',
  asBoolean: "(value) => (value == null ? null : ![false, 'false', 0, '0', ''].includes(value))",
  asJson: "(value) => (typeof value === 'string' ? JSON.parse(value) : (value ?? null))",
};
const CONVERTER_OF_TYPE = {
  string: 'asText',
  number: 'asNumber',
  boolean: 'asBoolean',
  array: 'asJson',
  object: 'asJson',
};

type Assignment = readonly [keys: readonly string[], value: Dynamic];

function typed(value: Dynamic, type: string): Dynamic {
  const converter = entryOf(CONVERTER_OF_TYPE, type);
  // A secret's mark must survive, since it is what leaves the gap.
  if (!converter || (typeof value === 'string' && converter === 'asNumber' && holdsMark(value))) return value;
  if (converter === 'asJson' && !(value instanceof Expr)) return parseJsonText(value);
  if (value instanceof Expr || (isComputed(value) && type !== 'string'))
    return new Expr(`${converter}(${toJs(value)})`);
  if (type === 'string') return typeof value === 'number' || typeof value === 'boolean' ? String(value) : (value ?? '');
  return type === 'number' ? Number(value ?? 0) : String(value ?? true) === 'true';
}

function assignmentsOf({ parameters, node }: Scene): Assignment[] {
  function keysOf(name: string): string[] {
    if (parameters.raw('options.dotNotation') === false) return [name];
    if (name.includes('[')) throw new Gap(`it sets ${name}, a path with brackets`);
    return name.split('.');
  }
  if (node.typeVersion < 3) {
    return Object.entries({ boolean: false, number: 0, string: '' }).flatMap(([type, blank]) =>
      parameters
        .entries(`values.${type}`)
        .map((field): Assignment => [keysOf(field.choice('name', 'propertyName')), field.value('value') ?? blank]),
    );
  }
  return [...parameters.entries('fields.values'), ...parameters.entries('assignments.assignments')].map((field) => {
    const type = field.choice('type', node.typeVersion < 3.3 ? 'stringValue' : 'string');
    return [
      keysOf(field.choice('name')),
      typed(field.value(type.endsWith('Value') ? type : 'value'), type.replace(/Value$/, '')),
    ];
  });
}

/** The fields of the input that stay. */
function keptOf({ parameters, node, json }: Scene): string | undefined {
  if (node.typeVersion < 3) return parameters.isOn('keepOnlySet') ? undefined : json;
  const include =
    node.typeVersion < 3.3 || parameters.isOn('includeOtherFields') ? parameters.choice('include', 'all') : 'none';
  if (include === 'selected') return `pick(${json}, ${toJs(parameters.names('includeFields'))})`;
  if (include === 'except') return `omit(${json}, ${toJs(parameters.names('excludeFields'))})`;
  return include === 'all' ? json : undefined;
}

function objectJs(assignments: readonly Assignment[], kept: string | undefined, indent = ''): string {
  const byField = new Map<string, Assignment[]>();
  for (const assignment of assignments) {
    const [[key = '']] = assignment;
    if (!byField.has(key)) byField.set(key, []);
    byField.get(key)!.push(assignment);
  }
  const lines = [...byField].map(([key, own]) => {
    const inner = own.filter(([keys]) => keys.length > 1).map(([keys, value]): Assignment => [keys.slice(1), value]);
    const whole = own.findLast(([keys]) => keys.length === 1);
    const base = whole ? toJs(whole[1]) : kept && fieldJs(kept, key);
    return `${keyJs(key)}: ${inner.length > 0 ? objectJs(inner, base, `${indent}  `) : base}`;
  });
  return `{\n${[...(kept ? [`...${kept}`] : []), ...lines].map((line) => `${indent}  ${line},\n`).join('')}${indent}}`;
}

/** `given` stands in for the node's own fields, for a node that maps the inputs of a sub-workflow. */
export function translateSet(scene: Scene, given?: Fields): Stream[] {
  const { parameters, input } = scene;
  const whole =
    given ?? (parameters.choice('mode') === 'raw' ? parseJsonText(parameters.value('jsonOutput')) : undefined);
  const kept = given ? undefined : keptOf(scene);
  const assignments = isFields(whole)
    ? Object.entries(whole).map(([key, value]): Assignment => [[key], value])
    : whole
      ? []
      : assignmentsOf(scene);
  const js = isComputed(whole) ? `{ ${kept ? `...${kept}, ` : ''}...(${toJs(whole)}) }` : objectJs(assignments, kept);
  const prelude = Object.entries(CONVERTERS)
    .flatMap(([name, source]) => (js.includes(`${name}(`) ? `const ${name} = ${source};\n` : []))
    .join('');

  if (input.isList) {
    const mapped = `${input.js}.map(${callbackOver(js)} => ({ ...${CURRENT}, json: ${js} }))`;
    return [scene.addList(mapped, { prelude })];
  }
  const flat = Object.fromEntries(
    assignments.flatMap(([keys, value]) => (keys.length === 1 ? [[keys[0], value]] : [])),
  ) as Fields;
  const inherited = Object.entries(kept === input.js && !isComputed(whole) ? (input.known ?? {}) : {}).filter(
    ([key]) => !assignments.some(([[first]]) => first === key),
  );
  const known = Object.fromEntries([
    ...inherited,
    ...Object.entries(flat).filter(([, value]) => typeof value !== 'object'),
  ]) as JsonObject;
  const isPlain = !prelude && !kept && !isComputed(whole) && assignments.every(([keys]) => keys.length === 1);
  return [scene.addItem(isPlain ? { set: toTemplate(flat) ?? {} } : { code: `${prelude}return ${js};` }, known)];
}
