import { promisify } from 'node:util';
import { brotliDecompress, unzip, type ZlibOptions } from 'node:zlib';
import { StepError } from '../../core/errors.ts';
import { hasRoomFor, SHORT_OF_MEMORY } from '../../core/memory.ts';
import { type Limits, outcomeOfStatus, type Reply, tooLarge } from './exchange.ts';

const DECOMPRESSORS = new Map<string, (bytes: Buffer, options: ZlibOptions) => Promise<Buffer>>([
  ['gzip', promisify(unzip)],
  ['deflate', promisify(unzip)],
  ['br', promisify(brotliDecompress)],
]);

export const ACCEPTED_ENCODINGS = [...DECOMPRESSORS.keys()].join(', ');

export async function decompress({ status, headers, bytes }: Reply, limits: Limits): Promise<Buffer> {
  const encoding = String(headers['content-encoding']).toLowerCase();
  if (encoding === 'identity' || bytes.length === 0) return bytes;
  const details = { status, outcome: outcomeOfStatus(status) };
  const inflate = DECOMPRESSORS.get(encoding);
  if (!inflate) throw new StepError(`The reply of ${limits.system} has the unknown encoding ${encoding}.`, details);
  const inflated = await inflate(bytes, { maxOutputLength: limits.maxBytes }).catch((error: unknown) => {
    if (error instanceof RangeError) throw new StepError(tooLarge(limits), details);
    throw new StepError(`The reply of ${limits.system} is not valid ${encoding}.`, { ...details, transient: true });
  });
  if (!hasRoomFor(inflated.length)) throw new StepError(SHORT_OF_MEMORY, { ...details, transient: true });
  return inflated;
}
