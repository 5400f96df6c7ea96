import { STATUS_CODES } from 'node:http';
import type { FastifyError, FastifyReply, FastifyRequest } from 'fastify';
import { z } from 'zod';
import { type ErrorCode, ToolspanError } from '../core/errors.ts';
import { orOutage } from '../store/outage.ts';
import { problemSchema } from './problem-schema.ts';

const STATUS: Record<ErrorCode, number> = {
  invalid: 400,
  unauthenticated: 401,
  forbidden: 403,
  not_found: 404,
  conflict: 409,
  too_large: 413,
  rate_limited: 429,
  unavailable: 503,
};

export const problemDocumentSchema = z
  .object({
    type: z.string(),
    title: z.string(),
    status: z.number(),
    detail: z.string(),
    problems: z.array(problemSchema).readonly().optional().describe('Each finding, with its place in what was sent.'),
  })
  .meta({ id: 'ProblemDocument', description: 'An error, as RFC 9457 lays it out.' });

type ProblemDocument = z.infer<typeof problemDocumentSchema>;

function send(reply: FastifyReply, status: number, details: Pick<ProblemDocument, 'detail' | 'problems'>): void {
  const document: ProblemDocument = { type: 'about:blank', title: STATUS_CODES[status] ?? '', status, ...details };
  reply.code(status).type('application/problem+json').send(JSON.stringify(document));
}

/** The one place where an error becomes a REST answer. */
export function answerWithProblem(thrown: FastifyError | Error, request: FastifyRequest, reply: FastifyReply): void {
  const error = orOutage(thrown);
  // Fastify would close the connection, and a client that is still sending would get a broken pipe for an answer.
  if (!request.raw.complete) reply.removeHeader('connection');
  if (error instanceof ToolspanError) {
    if (error.retryAfterMs !== undefined) reply.header('retry-after', Math.ceil(error.retryAfterMs / 1000));
    if (error.code === 'unauthenticated' && !reply.hasHeader('www-authenticate')) {
      reply.header('www-authenticate', 'Bearer');
    }
    const problems = error.problems.length > 0 ? error.problems : undefined;
    return send(reply, STATUS[error.code], { detail: error.message, problems });
  }
  // Fastify's own refusals, such as of a body that is too large.
  if ('statusCode' in error && error.statusCode !== undefined && error.statusCode < 500) {
    return send(reply, error.statusCode, { detail: error.message });
  }
  // The route's pattern stands in for its URL, which may hold a code or a ticket.
  request.log.error({ err: error, method: request.method, route: request.routeOptions.url }, 'A request failed');
  send(reply, 500, { detail: "The bridge failed to answer. The cause is in the bridge's log." });
}
