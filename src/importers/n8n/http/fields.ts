// The three forms in which n8n's HTTP nodes have described a request, read into one.
import { toArgumentName } from '../../naming.ts';
import { Expr, Text, joinText, parseJsonText, partsOf, type Dynamic, type Fields, type Part } from '../dynamic.ts';
import { nestedFields } from '../field-path.ts';
import { Gap, choose } from '../gap.ts';
import type { Parameters } from '../parameters.ts';
import type { Scene } from '../scene.ts';

export interface RequestFields {
  method: string;
  query: Dynamic;
  headers: Dynamic;
  content: { body?: Dynamic; form?: Dynamic; multipart?: Dynamic };
  /** For a body that is sent as the text that it is. */
  contentType?: Dynamic;
  /** The URL, once a leading variable has been taken off it. */
  readUrl(raw: string): Dynamic;
}

const BODY_FIELDS = { json: 'body', 'form-urlencoded': 'form', 'multipart-form-data': 'multipart' };

function readCurrent(parameters: Parameters, version: number): RequestFields {
  const part = (name: string, list: string): Dynamic => {
    if (!parameters.isOn(`send${name}`)) return undefined;
    return parameters.choice(`specify${name}`) === 'json'
      ? parseJsonText(parameters.value(`json${name}`))
      : parameters.pairs(`${list}.parameters`);
  };
  const fields = {
    method: parameters.choice('method', 'GET'),
    query: part('Query', 'queryParameters'),
    headers: part('Headers', 'headerParameters'),
    readUrl: parameters.translate,
  };
  if (!parameters.isOn('sendBody')) return { ...fields, content: {} };
  const type = parameters.choice('contentType', 'json');
  if (type === 'raw' || parameters.choice('specifyBody') === 'string') {
    const contentType =
      type === 'raw' ? parameters.value('rawContentType') || 'text/plain' : 'application/x-www-form-urlencoded';
    return { ...fields, content: { body: parameters.value('body') }, contentType };
  }
  if (
    parameters.entries('bodyParameters.parameters').some((entry) => entry.choice('parameterType') === 'formBinaryData')
  ) {
    throw new Gap('it sends a file from an earlier node');
  }
  if (type === 'json' && version >= 4 && parameters.choice('specifyBody') !== 'json')
    return { ...fields, content: { body: nestedFields(parameters.entries('bodyParameters.parameters')) } };
  return { ...fields, content: { [choose(BODY_FIELDS, type, 'kind of body')]: part('Body', 'bodyParameters') } };
}

/** Versions 1 and 2 of HTTP Request. */
function readFormer(parameters: Parameters): RequestFields {
  if (parameters.isOn('sendBinaryData')) throw new Gap('it sends a file from an earlier node');
  const part = (name: string): Dynamic =>
    parameters.isOn('jsonParameters')
      ? parseJsonText(parameters.value(`${name}ParametersJson`) || undefined)
      : parameters.pairs(`${name}ParametersUi.parameter`);
  const method = parameters.choice('requestMethod', 'GET');
  const fields = { method, query: part('query'), headers: part('header'), readUrl: parameters.translate };
  const type = parameters.choice('options.bodyContentType', 'json');
  if (method === 'GET' || method === 'HEAD') return { ...fields, content: {} };
  if (type !== 'raw') return { ...fields, content: { [choose(BODY_FIELDS, type, 'kind of body')]: part('body') } };
  const contentType = parameters.value('options.bodyContentCustomMimeType') || 'text/plain';
  return { ...fields, content: { body: parameters.value('bodyParametersJson') }, contentType };
}

/** The first HTTP tool, where the model fills in `{placeholders}` and the fields that have no value. */
function readPlaceholderTool({ parameters, draft }: Scene): RequestFields {
  const definitions = new Map(
    parameters.entries('placeholderDefinitions.values').map((entry) => [entry.choice('name'), entry]),
  );
  const argument = (name: string): Expr => {
    const type = definitions.get(name)?.choice('type', 'not specified').replace('not specified', 'string');
    return new Expr(draft.argument([name, definitions.get(name)?.choice('description'), type]));
  };
  const fill = (value: Dynamic): Dynamic => {
    if (typeof value !== 'string' && !(value instanceof Text)) return value;
    const split = (words: string): Part[] =>
      words.split(/\{([\w-]+)\}/).map((piece, index) => (index % 2 ? argument(piece) : piece));
    return joinText(partsOf(value).flatMap((part) => (typeof part === 'string' ? split(part) : [part])));
  };
  const fieldOf = (entry: Parameters): Dynamic => {
    const provider = entry.choice('valueProvider', 'modelRequired');
    if (provider === 'modelOptional') draft.optional.add(toArgumentName(entry.choice('name')));
    const value = provider === 'fieldValue' ? fill(entry.value('value')) : argument(entry.choice('name'));
    return value instanceof Text && value.parts.length === 1 ? value.parts[0] : value;
  };
  const part = (name: string): Dynamic => {
    if (!parameters.isOn(`send${name}`)) return undefined;
    const how = parameters.choice(`specify${name}`);
    if (how === 'model')
      return new Expr(draft.argument([name.toLowerCase(), `The request's ${name.toLowerCase()}`, 'object']));
    if (how === 'json') return parseJsonText(fill(parameters.value(`json${name}`)));
    const entries = parameters.entries(`parameters${name}.values`).filter((entry) => entry.choice('name'));
    return Object.fromEntries(entries.map((entry) => [entry.choice('name'), fieldOf(entry)])) as Fields;
  };
  return {
    method: parameters.choice('method', 'GET'),
    query: part('Query'),
    headers: part('Headers'),
    content: { body: part('Body') },
    readUrl: (raw) => fill(parameters.translate(raw)),
  };
}

export function readFields(scene: Scene): RequestFields {
  const { node, parameters } = scene;
  if (node.kind === 'toolHttpRequest') return readPlaceholderTool(scene);
  return node.typeVersion < 3 ? readFormer(parameters) : readCurrent(parameters, node.typeVersion);
}
