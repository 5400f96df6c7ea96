import { pipeline } from 'node:stream/promises';

export const KB = 2 ** 10;
export const MB = 2 ** 20;

export const APPLIED = /^200 /;
export const SUCCEEDED = /^200 .*"status":"succeeded"/;

export const list = (length, item) => Array.from({ length }, (_, index) => item(index));
export const named = (count, prefix, item) => Object.fromEntries(list(count, (n) => [`${prefix}${n}`, item(n)]));
export const nested = (depth) => '['.repeat(depth) + ']'.repeat(depth);
export const workflow = (rest) => ({ description: 'd', input: { type: 'object' }, steps: [], ...rest });
export const get = (path = '/', rest = {}) => ({ id: 'got', http: { connection: 'api', path, ...rest } });
export const message = (method, params) => ({ jsonrpc: '2.0', id: 1, method, params });
export const jsonReply = (body) => ({ headers: { 'content-type': 'application/json' }, body });

/** A run that succeeded with this output. */
export const giving = (output) =>
  new RegExp(`^200 .*"output":${JSON.stringify(output).replace(/[[\]{}.]/g, '\\$&')}[,}]`);

/** One answer for many: how often each status came, and the time of the slowest refusal. */
export function tally(answers) {
  const counts = new Map();
  for (const { text } of answers) {
    const [status] = /^\d+( Retry-After)?/.exec(text);
    counts.set(status, (counts.get(status) ?? 0) + 1);
  }
  const refusals = answers.filter(({ text }) => text.includes('Retry-After'));
  return {
    text: Array.from(counts, ([status, count]) => `${status} × ${count}`)
      .sort()
      .join(', '),
    ms: Math.max(0, ...refusals.map(({ ms }) => ms)),
  };
}

const MEGABYTE = Buffer.alloc(MB, 'x');

/** Sends `size` bytes between `before` and `after`, no faster than they are read, and until the reader goes. */
export function pour(response, size, { type = 'text/plain', before = '', after = '' } = {}) {
  response.writeHead(200, { 'content-type': type });
  function* parts() {
    yield before;
    for (let left = size; left > 0; left -= MB) yield MEGABYTE.subarray(0, left);
    yield after;
  }
  pipeline(parts(), response).catch(() => {});
}
