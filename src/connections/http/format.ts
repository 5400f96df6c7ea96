import { z } from 'zod';
import { durationSchema } from '../../core/duration.ts';
import { compileTemplate, isOneExpression } from '../../expression/template.ts';
import { advanced, commonFields } from '../common-fields.ts';
import { addressField, checkCredentials, credentialFields, testPathSchema } from '../credentials/auth-format.ts';
import { settingField } from '../variables.ts';
import { headerNameSchema, methodSchema } from './syntax.ts';

const languageSchema = z.enum([
  'soql',
  'sosl',
  'jql',
  'search',
  'freshdesk-query',
  'servicenow-query',
  'odata',
  'html',
  'xml',
  'slack',
  'gitlab-markdown',
  'jira-wiki',
  'servicenow-journal',
  'zendesk-html',
  'none',
]);

export type Language = z.infer<typeof languageSchema>;

export const escapeSchema = z.record(
  z.string().regex(/^(body|(query|body|form|multipart)(\.[^.]+)+)$/, 'Name a field, such as query.q or body.note.text'),
  languageSchema,
);

export const RESPONSE_TEST_HINT = 'Write one expression, such as {{ response.status >= 500 }}';

function checkResponseTest(source: string | boolean, context: z.RefinementCtx): void {
  if (typeof source === 'boolean') return;
  const { template, problems } = compileTemplate(source);
  const stranger = template.references.find(({ names }) => names[0] !== 'response');
  if (problems[0]) context.addIssue(problems[0].message);
  else if (!isOneExpression(source)) context.addIssue(RESPONSE_TEST_HINT);
  else if (stranger) context.addIssue(`A connection's expression sees only response, not ${stranger.names[0]}`);
}

const responseTest = z.union([z.boolean(), z.string()]).superRefine(checkResponseTest).meta({ 'x-field': 'condition' });

const originSchema = z
  .string()
  .regex(
    /^https?:\/\/(\*\.)?[^\s/?#@*]+\/?$/,
    'Write an origin such as https://files.example.com or https://*.example.com',
  );

export const httpConnectionSchema = z
  .strictObject({
    kind: z.literal('http'),
    baseUrl: addressField.meta({
      title: 'Base URL',
      description: "Each step's path is added to this address.",
    }),
    ...credentialFields,
    ...commonFields,
    origins: z
      .array(settingField(originSchema))
      .optional()
      .meta(advanced('Further origins', 'Other origins that may get its credentials, such as https://*.example.com.')),
    timeout: durationSchema.optional().meta(advanced('Time limit', 'For one request. 30s by default.')),
    rateLimit: z
      .strictObject({
        requests: z.int().positive().meta({ title: 'Requests' }),
        per: durationSchema.meta({ title: 'Per' }),
      })
      .optional()
      .meta(advanced('Rate limit', 'Requests beyond it wait for their turn.')),
    concurrency: z
      .int()
      .positive()
      .max(1024)
      .optional()
      .meta(
        advanced('Requests at once', 'The most requests in flight to one origin, from one process. 256 by default.'),
      ),
    maxResponseMb: z
      .number()
      .positive()
      .max(256)
      .optional()
      .meta(advanced('Largest reply', 'In megabytes, after decompression. 16 by default.')),
    failWhen: responseTest
      .optional()
      .meta(advanced('Fail when', 'An expression over response. By default, a status of 400 or more.')),
    throttledWhen: responseTest
      .optional()
      .meta(advanced('Throttled when', 'An expression over response, for a system that throttles without status 429.')),
    expiredWhen: responseTest
      .optional()
      .meta(
        advanced('Token expired when', 'An expression over response, for a system that says so without status 401.'),
      ),
    idempotencyHeader: headerNameSchema
      .optional()
      .meta(advanced('Idempotency header', "The header for a step's idempotencyKey. Idempotency-Key by default.")),
    escape: escapeSchema
      .optional()
      .meta(advanced('Escaping', 'The fields that hold a query language or markup, such as query.q: soql.')),
    test: z
      .strictObject({
        method: methodSchema.optional().meta({ title: 'Method' }),
        path: testPathSchema.meta({ title: 'Path' }),
      })
      .optional()
      .meta(advanced('Test request', 'A harmless request that works only with good credentials.')),
  })
  .superRefine(checkCredentials)
  .meta({ title: 'HTTP API' });

export type HttpDefinition = z.infer<typeof httpConnectionSchema>;
