import swagger from '@fastify/swagger';
import swaggerUi from '@fastify/swagger-ui';
import type { FastifyInstance } from 'fastify';
import { jsonSchemaTransform, jsonSchemaTransformObject } from 'fastify-type-provider-zod';
import { SESSION_COOKIE } from '../auth/sessions.ts';
import { VERSION } from '../core/package-files.ts';
import { problemDocumentSchema } from './problem-document.ts';

const ERROR_RESPONSE = {
  description: 'An error.',
  content: { 'application/problem+json': { schema: problemDocumentSchema } },
};

/** Describes the routes that are added after it, at `/openapi.json` and `/docs`. */
export async function serveApiDocs(server: FastifyInstance, publicUrl: string): Promise<void> {
  await server.register(swagger, {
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

  await server.register(async (docs) => {
    docs.addHook('onRoute', (route) => {
      route.config = { ...route.config, access: 'open' };
    });
    docs.get('/openapi.json', () => server.swagger());
    await docs.register(swaggerUi, { routePrefix: '/docs', theme: { title: 'Toolspan API' } });
  });
}
