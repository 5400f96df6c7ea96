import fastifyStatic from '@fastify/static';
import type { FastifyInstance } from 'fastify';
import { packageFile } from '../core/package-files.ts';

/** Programs ask here, and would take the UI's page for an answer. */
const NOT_THE_UI = /^(?:\.well-known|a2a|api|mcp|oauth2)(?:\/|$)/;
const TOP_LEVEL_FILE = /^[\w-]+\.\w+$/;

export async function serveUi(ui: FastifyInstance): Promise<void> {
  await ui.register(fastifyStatic, {
    root: packageFile('dist', 'ui'),
    serve: false,
    preCompressed: true,
    suppressWarning: true,
  });

  ui.get<{ Params: { '*': string } }>('/*', { config: { access: 'open' } }, (request, reply) => {
    const path = request.params['*'];
    if (NOT_THE_UI.test(path)) return reply.callNotFound();
    // The build names each asset after its content.
    if (path.startsWith('assets/')) return reply.sendFile(path, { immutable: true, maxAge: '1y' });
    return reply.sendFile(TOP_LEVEL_FILE.test(path) ? path : 'index.html');
  });
}
