import { isJsonType } from '../../connections/http/syntax.ts';
import { isObject, parseForeignJson, type Value, type ValueObject } from '../../core/json.ts';
import { literalText } from '../../expression/syntax.ts';
import { BYTES_SCHEMA, FILE_SCHEMA } from '../argument-list.ts';
import type { ImportNote } from '../import-result.ts';
import { has, type Option } from './options.ts';
import { type Templates, toFields } from './placeholders.ts';

const FORM_TYPE = 'application/x-www-form-urlencoded';
const DATA_OPTION = /^(data|json)/;

/** As `--data-urlencode` writes its value: what follows the first `=` is encoded. */
export function urlEncoded(value: string): string {
  const start = value.indexOf('=') + 1;
  return value.slice(0, start).replace(/^=/, '') + encodeURIComponent(value.slice(start));
}

const readsFile = ({ name, value }: Option): boolean =>
  name === 'upload-file' ||
  (DATA_OPTION.test(name) && name !== 'data-raw' && (name === 'data-urlencode' ? /^[^=]*@/ : /^@/).test(value));

/** The data options, joined as cURL joins them. */
export function dataOf(options: readonly Option[]): string | undefined {
  const data = options.filter((option) => DATA_OPTION.test(option.name) && !readsFile(option));
  const pieces = data.map(({ name, value }) => (name === 'data-urlencode' ? urlEncoded(value) : value));
  return data.length > 0 ? pieces.join(data[0]!.name === 'json' ? '' : '&') : undefined;
}

function parsed(text: string): Value | undefined {
  try {
    return parseForeignJson(text);
  } catch {
    return undefined;
  }
}

function multipartOf(parts: Option[], templates: Templates): ValueObject {
  return toFields(
    parts.map(({ name: option, value: part }) => {
      const [name = '', ...rest] = part.split('=');
      const value = rest.join('=');
      if (option === 'form-string') return [name, templates.value(name, value)];
      if (/^[@<]/.test(value))
        return [name, templates.argument(name, value.startsWith('@') ? FILE_SCHEMA : { type: 'string' })];
      const [, content = value, contentType] = /^(.*);type=([^;]+)$/s.exec(value) ?? [];
      const text = templates.value(
        name,
        content.replace(/^"(.*)"$/s, (_, quoted: string) => quoted.replace(/\\(["\\])/g, '$1')),
      );
      return [name, contentType ? { contentType: literalText(contentType), text } : text];
    }),
  );
}

/** The step's field for the body, and the Content-Type that the step must state for it, if any. */
export function bodyOf(
  options: readonly Option[],
  statedType: string | undefined,
  templates: Templates,
  notes: ImportNote[],
): { fields: ValueObject; type?: string } | undefined {
  const parts = options.filter(({ name }) => name.startsWith('form'));
  if (parts.length > 0) return { fields: { multipart: multipartOf(parts, templates) } };

  const isUpload = has(options, 'upload-file');
  const usualType = has(options, 'json') ? 'application/json' : isUpload ? undefined : FORM_TYPE;
  const type = statedType ?? usualType;
  const isJson = type !== undefined && isJsonType(type);
  const jsonType = type === 'application/json' ? undefined : type;
  const data = dataOf(options);
  const file = options.find(readsFile);
  if (file) {
    const rest = data === undefined ? '' : ' The other data is left out.';
    notes.push({
      subject: `--${file.name}`,
      message: `No file is read: the whole body is now the argument "body".${rest}`,
    });
    if (isJson) return { fields: { body: templates.argument('body', { type: ['object', 'array'] }) }, type: jsonType };
    return { fields: { binary: templates.argument('body', BYTES_SCHEMA) }, type };
  }
  if (data === undefined) return undefined;

  const json = parsed(data);
  if (isJson && json !== undefined) return { fields: { body: templates.value('', json) }, type: jsonType };
  if (isJson && data !== '') {
    notes.push({ subject: 'The body', message: 'It is not valid JSON, so it is now the argument "body".' });
    return { fields: { body: templates.argument('body', { type: ['object', 'array'] }) }, type: jsonType };
  }
  if (data === '') return { fields: {} };
  if (statedType === undefined && (isObject(json) || Array.isArray(json))) {
    notes.push({
      subject: 'The body',
      message: 'It is JSON, and is sent as JSON, although cURL would have called it a form.',
    });
    return { fields: { body: templates.value('', json) } };
  }
  if (type?.startsWith(FORM_TYPE) && data.split('&').every((pair) => /^[^=<{]+=/.test(pair))) {
    return { fields: { form: templates.fields(new URLSearchParams(data)) } };
  }
  return { fields: { body: templates.text(data) }, type };
}
