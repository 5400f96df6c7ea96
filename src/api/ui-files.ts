import type { FastifyInstance } from 'fastify';
import { packageFile } from '../core/package-files.ts';
import { onDemand } from './on-demand.ts';

/** Programs ask here, and would take the UI's page for an answer. */
const NOT_THE_UI = /^(?:\.well-known|a2a|api|mcp|oauth2)(?:\/|$)/;
const TOP_LEVEL_FILE = /^[\w-]+\.\w+$/;

async function addFiles(site: FastifyInstance): Promise<void> {
  await site.register(import('@fastify/static'), {
    root: packageFile('dist', 'ui'),
    serve: false,
    preCompressed: true,
    suppressWarning: true,
  });

  site.get<{ Params: { '*': string } }>('/*', (request, reply) => {
    const path = request.params['*'];
    if (NOT_THE_UI.test(path)) return reply.callNotFound();
    // The build names each asset after its content.
    if (path.startsWith('assets/')) return reply.sendFile(path, { immutable: true, maxAge: '1y' });
    return reply.sendFile(TOP_LEVEL_FILE.test(path) ? path : 'index.html');
  });
}

export function serveUi(server: FastifyInstance): void {
  server.get('/*', { config: { access: 'open' } }, onDemand(addFiles));
}
