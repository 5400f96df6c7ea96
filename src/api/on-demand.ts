import type { FastifyBaseLogger, FastifyInstance, RouteHandlerMethod } from 'fastify';
import { createFastify } from './fastify.ts';

/**
 * A handler that passes requests on to a server of their own, which `fill` sets up at the first of them. A started server
 * takes no more plugins, and many processes are never asked for a page.
 */
export function onDemand(fill: (site: FastifyInstance) => Promise<void>): RouteHandlerMethod {
  let building: Promise<FastifyInstance> | undefined;
  return async (request, reply) => {
    const site = await (building ??= build(fill, request.log));
    for (const [name, value] of Object.entries(reply.getHeaders())) reply.raw.setHeader(name, value as string);
    site.routing(request.raw, reply.hijack().raw);
  };
}

async function build(fill: (site: FastifyInstance) => Promise<void>, log: FastifyBaseLogger): Promise<FastifyInstance> {
  const site = createFastify(log);
  await fill(site);
  await site.ready();
  return site;
}
