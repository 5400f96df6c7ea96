import assert from 'node:assert';
import type { FastifyInstance, RouteOptions } from 'fastify';
import { SESSION_COOKIE } from '../auth/sessions.ts';
import { VERSION } from '../core/package-files.ts';
import { onDemand } from './on-demand.ts';
import { problemDocumentSchema } from './problem-document.ts';

const ERROR_RESPONSE = {
  description: 'An error.',
  content: { 'application/problem+json': { schema: problemDocumentSchema } },
};

async function addDocs(site: FastifyInstance, routes: readonly RouteOptions[], publicUrl: string): Promise<void> {
  const { jsonSchemaTransform, jsonSchemaTransformObject } = await import('fastify-type-provider-zod');
  await site.register(import('@fastify/swagger'), {
    openapi: {
      openapi: '3.1.0',
      info: { title: 'Toolspan', version: VERSION, description: 'The REST API that the UI and the CLI use.' },
      servers: [{ url: publicUrl }],
      components: {
        securitySchemes: {
          key: { type: 'http', scheme: 'bearer' },
          session: { type: 'apiKey', in: 'cookie', name: SESSION_COOKIE },
        },
      },
    },
    transform(document) {
      const { schema, route } = document;
      if (!schema?.operationId) return { url: document.url, schema: { hide: true } };
      const { access, session } = route.config ?? {};
      const credentials: Record<string, string[]>[] = session ? [{ session: [] }] : [{ key: [] }, { session: [] }];
      const described = {
        ...schema,
        'x-access': access,
        security: access === 'open' ? [] : credentials,
        response: { ...(schema.response as object), default: ERROR_RESPONSE },
      };
      return jsonSchemaTransform({ ...document, schema: described });
    },
    transformObject: jsonSchemaTransformObject,
  });

  // Swagger describes the routes of its own server. No request is passed on to these copies.
  const unused = () => (): never => assert.fail();
  for (const { method, url, schema, config } of routes) {
    if (!schema?.operationId || method === 'HEAD') continue;
    site.route({ method, url, schema, config, handler: unused, validatorCompiler: unused, serializerCompiler: unused });
  }
  site.get('/openapi.json', () => site.swagger());
  await site.register(import('@fastify/swagger-ui'), { routePrefix: '/docs', theme: { title: 'Toolspan API' } });
}

/** Describes the server's routes at `/openapi.json` and `/docs`. */
export function serveApiDocs(server: FastifyInstance, publicUrl: string): void {
  const handler = onDemand((site) => addDocs(site, server.declaredRoutes, publicUrl));
  for (const url of ['/openapi.json', '/docs', '/docs/*']) server.get(url, { config: { access: 'open' } }, handler);
}
