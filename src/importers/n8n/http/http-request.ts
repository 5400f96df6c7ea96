import { methodSchema } from '../../../connections/http/syntax.ts';
import { compact } from '../draft.ts';
import { Expr, isFields, parseJsonText, pathJs, toJs, toTemplate, type Dynamic, type Fields } from '../dynamic.ts';
import { Gap, entryOf, orGap } from '../gap.ts';
import { createParameters } from '../parameters.ts';
import type { Scene } from '../scene.ts';
import { CURRENT, itemsOf } from '../stream.ts';
import { readFields } from './fields.ts';
import { pagesOf } from './pages.ts';
import type { Request } from './request.ts';
import { targetOf } from './target.ts';
import { takeWrittenKeys } from './written-keys.ts';

const LEFT_OUT = [
  'proxy',
  'allowUnauthorizedCerts',
  'batching',
  'batchSize',
  'redirect',
  'followRedirect',
  'pagination.pagination.requestInterval',
];
const LIST_STYLES = { brackets: 'brackets', indices: 'deepObject', repeat: 'explode' };

const isBlank = (value: Dynamic): boolean =>
  value === undefined || (isFields(value) && Object.keys(value).length === 0);

function withFields(base: Dynamic, added: Fields | undefined): Dynamic {
  if (!added || isBlank(added)) return isBlank(base) ? undefined : base;
  return base === undefined || isFields(base)
    ? { ...base, ...added }
    : new Expr(`{ ...(${toJs(base)}), ...${toJs(added)} }`);
}

/** What n8n's "Optimize response" leaves of a JSON reply. */
function optimized({ parameters, draft, node }: Scene, body: string): string {
  if (!parameters.isOn('optimizeResponse')) return body;
  if (parameters.choice('responseType', 'json') !== 'json') {
    draft.note(node.name, 'The reply is given whole: selecting from HTML or text was left out.');
    return body;
  }
  const data = pathJs(body, parameters.choice('dataField').split('.').filter(Boolean));
  const helper = entryOf({ selected: 'pick', except: 'omit' }, parameters.choice('fieldsToInclude'));
  return helper ? `${helper}(${data}, ${toJs(parameters.names('fields'))})` : data;
}

export function httpRequestOf(original: Scene): Request {
  const { node, draft } = original;
  const { parameters: cleaned, keys } = takeWrittenKeys(node.parameters, draft.secrets);
  const report = (reason: string): void => draft.gap(node, reason);
  const parameters = createParameters(cleaned, original.bind(CURRENT, itemsOf(original.input)), report);
  const scene = { ...original, parameters };
  const option = (name: string): unknown =>
    parameters.raw(`options.response.response.${name}`) ?? parameters.raw(`options.${name}`) ?? parameters.raw(name);
  if (option('responseFormat') === 'file') throw new Gap('it passes a file on to later nodes');
  for (const name of LEFT_OUT.filter((path) => option(path)))
    draft.note(node.name, `Its option ${name.split('.').at(-1)} was left out.`);

  const { method, query, headers, content, contentType, readUrl } = readFields(scene);
  if (!methodSchema.safeParse(method).success) throw new Gap(`the method ${method} is not supported`);
  const target = targetOf(scene, readUrl, keys);
  const pages = orGap(
    () => pagesOf(scene, { query, body: content.body }),
    report,
    () => undefined,
  );
  const firstPage = (into: string): Fields | undefined => (pages?.first.into === into ? pages.first.values : undefined);
  const sendsContent = method !== 'GET' && method !== 'HEAD';
  if (!sendsContent && !Object.values(content).every(isBlank))
    draft.note(node.name, `Its body was left out, as a ${method} request has none.`);
  const isJsonText = typeof contentType === 'string' && contentType.includes('json');
  const style = entryOf(LIST_STYLES, option('queryParameterArrays'));

  const http = compact({
    connection: target.connection,
    method: method === 'GET' ? undefined : method,
    path: target.path,
    query: toTemplate(withFields(query, firstPage('query'))),
    headers: toTemplate(withFields(headers, contentType ? { 'Content-Type': contentType } : undefined)),
    ...(sendsContent && {
      body: toTemplate(withFields(isJsonText ? parseJsonText(content.body) : content.body, firstPage('body'))),
      form: toTemplate(content.form),
      multipart: toTemplate(content.multipart),
    }),
    styles: style && isFields(query) ? Object.fromEntries(Object.keys(query).map((name) => [name, style])) : undefined,
    failWhen: option('neverError') || option('ignoreResponseCode') ? false : undefined,
    paginate: pages?.paginate,
  });
  const timeoutMs = Math.round(Number(option('timeout')));
  const textField = /^(?:text|string)$/.test(String(option('responseFormat')))
    ? String(option('outputPropertyName') ?? option('dataPropertyName') ?? 'data')
    : undefined;
  return {
    http,
    timeout: timeoutMs > 0 && timeoutMs < 1e9 && !pages ? `${timeoutMs}ms` : undefined,
    isOneItem: !pages && Boolean(option('fullResponse') || textField),
    result(reply) {
      if (pages) return `${reply}.items`;
      const body = new Expr(optimized(scene, `${reply}.body`));
      const full = option('fullResponse')
        ? { headers: new Expr(`${reply}.headers`), statusCode: new Expr(`${reply}.status`) }
        : undefined;
      return toJs(full || textField ? { [textField ?? 'body']: body, ...full } : body);
    },
  };
}
