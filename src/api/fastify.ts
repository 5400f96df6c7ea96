import Fastify, {
  type FastifyBaseLogger,
  type FastifyInstance,
  type FastifyServerOptions,
  LogController,
} from 'fastify';
import { ToolspanError } from '../core/errors.ts';
import { answerWithProblem } from './problem-document.ts';

/** A server without routes, which answers every error with a problem document. */
export function createFastify(log: FastifyBaseLogger, options: FastifyServerOptions = {}): FastifyInstance {
  const server = Fastify({
    loggerInstance: log,
    // URLs hold codes and tickets, and the runs are the log of calls.
    logController: new LogController({ disableRequestLogging: true }),
    childLoggerFactory: (logger) => logger,
    routerOptions: { ignoreTrailingSlash: true, maxParamLength: 2048 },
    frameworkErrors: answerWithProblem,
    ...options,
  });
  server.setErrorHandler(answerWithProblem);
  server.setNotFoundHandler((request, reply) => {
    const error = new ToolspanError('not_found', `Nothing answers ${request.method} at this address.`);
    answerWithProblem(error, request, reply);
  });
  return server;
}
