import type { Server } from 'node:http';
import Fastify, { type FastifyBaseLogger, type FastifyInstance, LogController } from 'fastify';
import type { Logger } from 'pino';
import { z } from 'zod';
import type { Auth } from '../auth/auth.ts';
import { messageOf, ToolspanError } from '../core/errors.ts';
import { parseForeignJson, stringifyJson } from '../core/json.ts';
import { errorAt, type Path } from '../core/problem.ts';
import { hasRoomForJson } from '../core/memory.ts';
import { guardRoutes } from './access.ts';
import { serveApiDocs } from './api-docs.ts';
import { guardAgainstOtherSites } from './browser-guards.ts';
import { noRoom, refuseBodiesWithoutRoom } from './large-bodies.ts';
import { answerWithProblem } from './problem-document.ts';
import { serveUi } from './ui-files.ts';

/** A route that takes whole files sets a `bodyLimit` of its own. */
const MAX_BODY_BYTES = 4 * 1024 * 1024;

interface ServerOptions {
  readonly auth: Auth;
  readonly publicUrl: string;
  readonly log: Logger;
  readonly httpServer: Server;
}

/** The shell that every route lives in. It answers requests on `httpServer` once `ready()` has resolved. */
export async function createServer({ auth, publicUrl, log, httpServer }: ServerOptions): Promise<FastifyInstance> {
  let markReady: () => void;
  let starting: Promise<void> | undefined = new Promise((resolve) => (markReady = resolve));

  const server = Fastify({
    serverFactory: (handle) =>
      httpServer.on('request', (request, response) => {
        if (starting) void starting.then(() => handle(request, response));
        else handle(request, response);
      }),
    loggerInstance: log as FastifyBaseLogger,
    // URLs hold codes and tickets, and the runs are the log of calls.
    logController: new LogController({ disableRequestLogging: true }),
    childLoggerFactory: (logger) => logger,
    bodyLimit: MAX_BODY_BYTES,
    // `request.ip` is then the nearest address that is not on a private network, which a stranger cannot choose.
    trustProxy: ['loopback', 'uniquelocal'],
    routerOptions: { ignoreTrailingSlash: true, maxParamLength: 2048 },
    frameworkErrors: answerWithProblem,
  });
  server.addHook('onReady', async () => {
    setImmediate(() => {
      starting = undefined;
      markReady();
    });
  });

  server.addHook('preParsing', refuseBodiesWithoutRoom);
  speakJson(server);
  server.setErrorHandler(answerWithProblem);
  server.setNotFoundHandler((request, reply) => {
    const error = new ToolspanError('not_found', `Nothing answers ${request.method} at this address.`);
    answerWithProblem(error, request, reply);
  });
  guardAgainstOtherSites(server, publicUrl);
  guardRoutes(server, auth);
  await serveApiDocs(server, publicUrl);
  await server.register(serveUi);
  return server;
}

/** Bodies in both directions keep every digit of a long integer, and are held to their routes' zod schemas. */
function speakJson(server: FastifyInstance): void {
  server.addContentTypeParser<string>('application/json', { parseAs: 'string' }, (_request, text, done) => {
    if (!hasRoomForJson(text)) return done(noRoom());
    try {
      done(null, text === '' ? undefined : parseForeignJson(text));
    } catch (error) {
      const fault = error instanceof RangeError ? 'cannot be read' : 'is not JSON';
      done(new ToolspanError('invalid', `The body ${fault}: ${messageOf(error)}`));
    }
  });

  server.setValidatorCompiler<z.ZodType>(({ schema, httpPart }) => (data) => {
    const result = schema.safeParse(data);
    if (result.success) return { value: result.data };
    const problems = result.error.issues.map(({ path, message }) => errorAt(path as Path, message));
    const summary = problems.slice(0, 3).map(({ path, message }) => `${path.join('.') || httpPart}: ${message}`);
    return { error: new ToolspanError('invalid', summary.join('; '), { problems }) };
  });

  server.setSerializerCompiler<z.ZodType>(
    ({ schema }) =>
      (data) =>
        stringifyJson(z.encode(schema, data)),
  );
}
