import { braces, keyJs, pathJs, toJs } from '../dynamic.ts';
import { keysToRead } from '../field-path.ts';
import { Gap } from '../gap.ts';
import type { Scene, Translate } from '../scene.ts';
import { CURRENT, itemsOf } from '../stream.ts';

function aggregateFields(scene: Scene, all: string): string {
  const { parameters } = scene;
  const fields = parameters.entries('fieldsToAggregate.fieldToAggregate').map((field) => {
    const keys = keysToRead(parameters, field.choice('fieldToAggregate'));
    const values = `${all}.${parameters.isOn('options.mergeLists') ? 'flatMap' : 'map'}((json) => ${pathJs('json', keys)} ?? null)`;
    const name = (field.isOn('renameField') && field.choice('outputFieldName')) || (keys.at(-1) as string);
    return `${keyJs(name)}: ${values}${parameters.isOn('options.keepMissing') ? '' : '.filter((value) => value !== null)'}`;
  });
  if (fields.length === 0) throw new Gap('it names no field to aggregate');
  return `{ ${fields.join(', ')} }`;
}

const aggregate: Translate = (scene) => {
  const { parameters } = scene;
  const all = `${itemsOf(scene.input)}.map((item) => item.json)`;
  if (parameters.choice('aggregate') !== 'aggregateAllItemData')
    return [scene.addItem({ set: braces(aggregateFields(scene, all)) })];
  const include = parameters.choice('include');
  const [helper, names] = include === 'specifiedFields' ? ['pick', 'fieldsToInclude'] : ['omit', 'fieldsToExclude'];
  const list =
    include.startsWith('specified') || include.endsWith('Except')
      ? `${helper}(${all}, ${toJs(parameters.names(names))})`
      : all;
  return [scene.addItem({ set: { [parameters.choice('destinationFieldName', 'data')]: braces(list) } })];
};

const splitOut: Translate = (scene) => {
  const { parameters } = scene;
  const [name, ...others] = parameters.names('fieldToSplitOut');
  if (name === undefined || others.length > 0) throw new Gap('it must split out exactly one field');
  const [json, include] = [`${CURRENT}.json`, parameters.choice('include', 'noOtherFields')];
  const destination = parameters.choice('options.destinationFieldName');
  const kept =
    include === 'allOtherFields'
      ? `omit(${json}, ${toJs(name)})`
      : `pick(${json}, ${toJs(parameters.names('fieldsToInclude'))})`;
  const field = `${keyJs(destination || name)}: value`;
  const bare = destination ? `{ ${field} }` : `typeof value === 'object' && value ? value : { ${field} }`;
  const made = include === 'noOtherFields' ? bare : `{ ...${kept}, ${field} }`;
  const prelude =
    "const valuesOf = (value) => (typeof value === 'object' ? Object.values(value ?? []) : value === undefined ? [] : [value]);\n";
  const values = `valuesOf(${pathJs(json, keysToRead(parameters, name))})`;
  return [
    scene.addList(
      `${itemsOf(scene.input)}.flatMap((${CURRENT}) => ${values}.map((value) => ({ ...${CURRENT}, json: ${made} })))`,
      { prelude },
    ),
  ];
};

const limit: Translate = (scene) => {
  const count = Number(scene.parameters.choice('maxItems', '1'));
  return [
    scene.addList(
      `${itemsOf(scene.input)}.slice(${scene.parameters.choice('keep') === 'lastItems' ? -count : `0, ${count}`})`,
    ),
  ];
};

const sort: Translate = (scene) => {
  if (scene.parameters.choice('type', 'simple') !== 'simple') throw new Gap('it sorts by code or at random');
  // Sorting is stable, so the field that counts most comes last.
  const sorted = scene.parameters.entries('sortFieldsUi.sortField').reduceRight((list, field) => {
    const key = pathJs('item.json', keysToRead(scene.parameters, field.choice('fieldName')));
    return `sortBy(${list}, (item) => ${key}?.toLowerCase?.() ?? ${key}, '${field.choice('order') === 'descending' ? 'desc' : 'asc'}')`;
  }, itemsOf(scene.input));
  return [scene.addList(sorted)];
};

export const LIST_NODES: Record<string, Translate> = { aggregate, splitOut, limit, sort };
