import type { FastifyPluginAsyncZod } from 'fastify-type-provider-zod';
import { z } from 'zod';
import type { Catalog } from '../../catalog/catalog.ts';
import { exportFile, exportYaml } from '../../catalog/export.ts';
import { stringifyJson } from '../../core/json.ts';
import { MAX_JSON_BYTES } from '../../workflow/document/reading.ts';
import { applyResultSchema, documentSchema } from './schemas.ts';

const tags = ['Files'];

/** A bare `?force` counts as true. */
const flag = (description: string): z.ZodType<boolean> =>
  z
    .stringbool({ truthy: ['true', '1', ''], falsy: ['false', '0'] })
    .default(false)
    .describe(description);

export const fileRoutes: FastifyPluginAsyncZod<{ catalog: Catalog }> = async (server, { catalog }) => {
  // The catalog reads the bytes itself, whatever they are labelled as, so that problems have lines and columns.
  server.removeAllContentTypeParsers();
  server.addContentTypeParser('*', { parseAs: 'buffer' }, (_request, bytes, done) => done(null, bytes));

  server.post(
    '/api/v1/apply',
    {
      config: { access: 'editor' },
      bodyLimit: MAX_JSON_BYTES,
      schema: {
        operationId: 'applyFile',
        tags,
        summary: 'Apply and publish a file, all or nothing',
        consumes: ['application/yaml', 'application/json'],
        querystring: z.strictObject({
          dryRun: flag('Only say what would change'),
          prune: flag('Delete what the file does not hold'),
          force: flag('Overwrite edits that were made in the UI'),
        }),
        body: z.unknown().describe('A Toolspan file'),
        response: { 200: applyResultSchema },
      },
    },
    ({ caller, query, body }) => catalog.apply(body instanceof Uint8Array ? body : '', query, caller),
  );

  server.get(
    '/api/v1/export',
    {
      config: { access: 'administrator' },
      schema: {
        operationId: 'exportFile',
        tags,
        summary: 'Get everything as one file, without secrets',
        querystring: z.object({ format: z.enum(['yaml', 'json']).default('yaml') }),
        response: {
          200: {
            description: 'A Toolspan file.',
            content: { 'application/yaml': { schema: z.string() }, 'application/json': { schema: documentSchema } },
          },
        },
      },
    },
    async ({ query: { format } }, reply) => {
      const snapshot = await catalog.latest();
      return reply
        .type(`application/${format}; charset=utf-8`)
        .send(format === 'yaml' ? await exportYaml(snapshot) : stringifyJson(exportFile(snapshot)));
    },
  );
};
