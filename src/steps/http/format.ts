import { z } from 'zod';
import { advanced } from '../../connections/common-fields.ts';
import { escapeSchema } from '../../connections/http/format.ts';
import { methodSchema } from '../../connections/http/syntax.ts';
import { conditionField, connectionField, mapField, textField, valueField } from '../fields.ts';

/**
 * For `a: [1, 2]`: `explode` is `a=1&a=2`, `comma` is `a=1,2` (likewise `space`, `pipe` and `tab`), `brackets` is
 * `a[]=1&a[]=2`, `deepObject` is `a[0]=1&a[1]=2`. For `a: { b: 1 }`: `explode` is `b=1`, `comma` is `a=b,1`,
 * `deepObject` and `brackets` are `a[b]=1`. `json` sends either as JSON text.
 */
const styleSchema = z.enum(['explode', 'comma', 'space', 'pipe', 'tab', 'brackets', 'deepObject', 'json']);

export type Style = z.infer<typeof styleSchema>;

export const MAX_ITEMS = 100_000;

const paginateSchema = z.strictObject({
  items: textField.meta({ title: 'Items', description: 'The list in one page, such as {{ response.body.results }}.' }),
  next: valueField.meta({
    title: 'Next page',
    description:
      'A URL such as {{ response.links.next }}, the values to send for the next page, or nothing at the end.',
  }),
  max: z
    .union([z.int().positive().max(MAX_ITEMS), textField])
    .optional()
    .meta({ title: 'Most items', description: '1,000 by default.' }),
  into: z
    .enum(['query', 'body', 'form'])
    .optional()
    .meta(advanced('Send in', 'Where the values for the next page go. The query by default.')),
});

export type Paginate = z.infer<typeof paginateSchema>;

export const httpStepSchema = z
  .strictObject({
    connection: connectionField('http'),
    method: methodSchema.optional().meta({ title: 'Method', description: 'GET by default.' }),
    path: textField.optional().meta({ title: 'Path', description: "Added to the connection's base URL." }),
    query: mapField.optional().meta({ title: 'Query' }),
    headers: mapField.optional().meta({ title: 'Headers', 'x-advanced': true }),
    body: valueField.optional().meta({
      title: 'Body',
      description: 'Sent as JSON. A text is sent as it is when the Content-Type header is not JSON.',
    }),
    form: mapField.optional().meta(advanced('Form', 'Fields sent URL-encoded.')),
    multipart: mapField
      .optional()
      .meta(
        advanced(
          'Multipart',
          'Fields and files. A file is { filename, contentType, text } or { filename, contentType, base64 }.',
        ),
      ),
    binary: textField.optional().meta(advanced('Binary body', 'The bytes to send, in base64.')),
    styles: z
      .record(z.string(), styleSchema)
      .optional()
      .meta(
        advanced(
          'List and object styles',
          'By query or form field. Lists explode and objects are deepObject by default.',
        ),
      ),
    escape: escapeSchema.optional().meta(advanced('Escaping', "Adds to the connection's escape, for this step.")),
    failWhen: conditionField
      .optional()
      .meta(advanced('Fail when', "An expression over response, in place of the connection's.")),
    idempotencyKey: textField
      .optional()
      .meta(advanced('Idempotency key', 'Lets a write be sent again safely, if the system honours it: {{ run.id }}.')),
    paginate: paginateSchema.optional().meta(advanced('Pages', 'Follows pages and gathers their items.')),
  })
  .meta({ title: 'HTTP request', description: 'Sends a request through an HTTP connection' });

export type HttpConfig = z.infer<typeof httpStepSchema>;
