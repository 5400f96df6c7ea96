import { pathJs } from '../dynamic.ts';
import { keysToRead } from '../field-path.ts';
import { Gap, choose, entryOf } from '../gap.ts';
import type { Parameters } from '../parameters.ts';
import type { Translate } from '../scene.ts';
import { itemsOf } from '../stream.ts';

/** Each version's words for the same ways to merge. */
const WAYS: Record<string, string> = {
  append: 'append',
  chooseBranch: 'choose',
  passThrough: 'choose',
  combineByPosition: 'position',
  mergeByPosition: 'position',
  mergeByIndex: 'position',
  combineAll: 'all',
  multiplex: 'all',
  combineByFields: 'fields',
  mergeByFields: 'fields',
};

function joinerOf(parameters: Parameters, version: number): string {
  const clash = parameters.choice('options.clashHandling.values.resolveClash');
  if (clash === 'addSuffix') throw new Gap('it adds a suffix to fields that clash');
  const isDeep =
    version >= 2 && parameters.choice('options.clashHandling.values.mergeMode', 'deepMerge') === 'deepMerge';
  const deep = `const isObject = (value) => typeof value === 'object' && value !== null;
const merge = (a, b) => isObject(a) && isObject(b) ? Object.keys(b).reduce((all, key) => Object.assign(all, { [key]: merge(a[key], b[key]) }), Array.isArray(a) ? [...a] : { ...a }) : b;`;
  const [under, over] = clash === 'preferInput1' ? ['b', 'a'] : ['a', 'b'];
  return `${isDeep ? deep : 'const merge = (a, b) => ({ ...a, ...b });'}
const join = (a, b) => ({ ...a, ...b, json: merge(${under}?.json ?? {}, ${over}?.json ?? {}) });\n`;
}

function byFields(parameters: Parameters): { prelude: string; js: string } {
  const listed = parameters
    .entries('mergeByFields.values')
    .map((pair) => [pair.choice('field1'), pair.choice('field2')]);
  const pairs = listed.length > 0 ? listed : parameters.names('fieldsToMatchString').map((name) => [name, name]);
  if (pairs.length === 0) throw new Gap('it names no field to match');
  const loosen = parameters.isOn('options.fuzzyCompare') ? '.map(String)' : '';
  const keyOf = (side: number): string =>
    `(item) => toKey([${pairs.map((pair) => pathJs('item.json', keysToRead(parameters, pair[side] as string))).join(', ')}])`;
  const most = parameters.choice('options.multipleMatches') === 'first' ? '.slice(0, 1)' : '';
  // An item that lacks a field matches nothing, so its key is an object that equals no other.
  const prelude = `const toKey = (values) => (values.includes(undefined) ? {} : JSON.stringify(values${loosen}));
const firstKey = ${keyOf(0)};
const secondKey = ${keyOf(1)};
const [firsts, seconds] = [Map.groupBy(first, firstKey), Map.groupBy(second, secondKey)];
const joined = first.flatMap((a) => (seconds.get(firstKey(a)) ?? [])${most}.map((b) => join(a, b)));\n`;
  const [alone1, alone2] = [
    'first.filter((a) => !seconds.has(firstKey(a)))',
    'second.filter((b) => !firsts.has(secondKey(b)))',
  ];
  const from = parameters.choice('outputDataFrom', 'both');
  const joins = {
    keepMatches: entryOf({ input1: alone1.replace('!', ''), input2: alone2.replace('!', '') }, from) ?? 'joined',
    keepNonMatches: entryOf({ input1: alone1, input2: alone2 }, from) ?? `[...${alone1}, ...${alone2}]`,
    keepEverything: `[...joined, ...${alone1}, ...${alone2}]`,
    enrichInput1: `[...joined, ...${alone1}]`,
    enrichInput2: `[...joined, ...${alone2}]`,
  };
  return { prelude, js: choose(joins, parameters.choice('joinMode', 'keepMatches'), 'join') };
}

export const translateMerge: Translate = ({ parameters, inputs, node, addList }) => {
  const mode = parameters.choice('mode', 'append');
  const way = choose(
    WAYS,
    mode === 'combine' ? parameters.choice('combineBy') || parameters.choice('combinationMode', 'mergeByFields') : mode,
    'mode',
  );
  if (way === 'append')
    return [
      addList(
        `[${inputs
          .filter(Boolean)
          .map((input) => `...${itemsOf(input)}`)
          .join(', ')}]`,
      ),
    ];
  if (way === 'choose') {
    const output = parameters.choice('output');
    return [
      addList(
        output === 'empty'
          ? '[{ json: {} }]'
          : itemsOf(inputs[output === 'input2' ? 1 : Number(parameters.choice('useDataOfInput', '1')) - 1]),
      ),
    ];
  }
  const joiner = joinerOf(parameters, node.typeVersion);
  if (way === 'position') {
    const lists = Array.from({ length: Math.max(2, inputs.length) }, (_, index) => itemsOf(inputs[index]));
    const former = node.typeVersion < 2 ? parameters.choice('join', 'left') : undefined;
    const extreme = former === 'outer' || parameters.isOn('options.includeUnpaired') ? 'max' : 'min';
    const length = former === 'left' ? 'lists[0].length' : `Math.${extreme}(...lists.map((list) => list.length))`;
    const js = `Array.from({ length: ${length} }, (_, index) => lists.map((list) => list[index]).reduce(join))`;
    return [addList(js, { prelude: `const lists = [${lists.join(', ')}];\n${joiner}` })];
  }
  const sides = `const [first, second] = [${itemsOf(inputs[0])}, ${itemsOf(inputs[1])}];\n${joiner}`;
  const { prelude, js } =
    way === 'all' ? { prelude: '', js: 'first.flatMap((a) => second.map((b) => join(a, b)))' } : byFields(parameters);
  return [addList(js, { prelude: sides + prelude })];
};
