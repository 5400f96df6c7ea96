import { Transform } from 'node:stream';
import type { preParsingHookHandler } from 'fastify';
import { ToolspanError } from '../core/errors.ts';
import { hasRoomFor, SHORT_OF_MEMORY, SMALL_BYTES } from '../core/memory.ts';

export const noRoom = (): ToolspanError => new ToolspanError('unavailable', SHORT_OF_MEMORY, { retryAfterMs: 1000 });

/** Bodies arrive side by side, so each is held against the free memory as it grows, and not only at its start. */
export const refuseBodiesWithoutRoom: preParsingHookHandler = ({ headers }, reply, payload, done) => {
  if (!headers['transfer-encoding'] && Number(headers['content-length'] ?? 0) < SMALL_BYTES) return done();
  let size = 0;
  const watched = new Transform({
    transform(chunk: Buffer, _encoding, next) {
      size += chunk.length;
      if (hasRoomFor(size)) next(null, chunk);
      else next(noRoom());
    },
  });
  // A route that reads no body, or has refused it already, listens for no error.
  watched.on('error', () => {});
  // A client may not read its answer before all of its body has been taken.
  reply.raw.once('finish', () => payload.unpipe(watched).resume());
  done(null, payload.pipe(watched));
};
