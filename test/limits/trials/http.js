import { setTimeout as sleep } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';
import { countAtOnce } from '../crowds.js';
import { get, giving, jsonReply, list, MB, nested, pour, SUCCEEDED } from '../shapes.js';

const connect = (rig, rest) => rig.connect({ kind: 'http', baseUrl: rig.upstream.url, ...rest });
const readThrough = async (rig, rest) =>
  rig.run({ steps: [{ ...get('/', { connection: await connect(rig, rest) }), retry: 0 }] });

/** Reads `pages` pages that each hold `items`, and gives how many it got and whether it stopped early. */
function readPages(rig, { pages, items, max }) {
  rig.answer = ({ query: { page = 1 } }) => {
    rig.passLimit();
    return { body: { items, next: page < pages ? Number(page) + 1 : null } };
  };
  const paginate = { items: '{{ response.body.items }}', next: { page: '{{ response.body.next }}' }, max };
  const output = ['{{ steps.got.items.length }}', '{{ steps.got.truncated }}'];
  return rig.run({ steps: [get('/', { paginate })], output });
}

export const http = [
  {
    row: 'A reply',
    under: [16 * MB, SUCCEEDED],
    over: [2048 * MB, /larger than the limit of 16 MB/],
    attempt(rig, size) {
      rig.answer = (_, response) => pour(response, size);
      return readThrough(rig);
    },
  },
  {
    row: 'A reply',
    part: 'compressed',
    under: [16, SUCCEEDED],
    over: [2048, /larger than the limit of 16 MB/],
    attempt(rig, megabytes) {
      const body = Buffer.concat(Array(megabytes).fill(gzipSync(Buffer.alloc(MB, 'x'))));
      rig.answer = () => ({ headers: { 'content-type': 'text/plain', 'content-encoding': 'gzip' }, body });
      return readThrough(rig);
    },
  },
  {
    row: 'A reply',
    part: 'maxResponseMb',
    under: [256, /^200 /],
    over: [1e6, /^400 .*256/],
    attempt: (rig, maxResponseMb) =>
      rig.check({ toolspan: 1, connections: { a: { kind: 'http', baseUrl: rig.upstream.url, maxResponseMb } } }),
  },
  {
    row: 'Nesting of a JSON reply',
    under: [200, giving('object')],
    over: [1_000_000, giving('string')],
    attempt(rig, size) {
      rig.answer = () => jsonReply(nested(size));
      return rig.run({ steps: [get()], output: '{{ typeof steps.got.body }}' });
    },
  },
  {
    row: 'Time for a request',
    slow: true,
    allowedMs: 30_000,
    under: [29, SUCCEEDED],
    over: [3600, /did not answer within 30/],
    attempt(rig, seconds) {
      rig.answer = () => sleep(seconds * 1000, {}, { ref: false });
      return readThrough(rig);
    },
  },
  {
    row: 'Time for a request',
    part: 'redirects',
    under: [5, SUCCEEDED],
    over: [Infinity, /redirected more than 5 times/],
    attempt(rig, count) {
      const { requests } = rig.upstream;
      rig.answer = () => (requests.length > count ? {} : { status: 302, headers: { location: `/${requests.length}` } });
      return readThrough(rig);
    },
  },
  {
    row: 'Requests in flight',
    slow: true,
    under: [256, /^256 at once, 256 in all$/],
    over: [3000, /^256 at once, 3000 in all$/],
    attempt: (rig, count) =>
      countAtOnce(rig, {
        count,
        limit: 256,
        step: get(),
        holdWith: (hold) => (rig.answer = () => hold().then(() => ({}))),
      }),
  },
  {
    row: 'The wait for a turn',
    slow: true,
    under: ['119s', SUCCEEDED],
    over: ['24h', /"failed".*is used up/],
    async attempt(rig, per) {
      await readThrough(rig, { rateLimit: { requests: 1, per } });
      return readThrough(rig, { rateLimit: { requests: 1, per } });
    },
  },
  {
    row: 'Paging',
    part: 'items',
    under: [10, giving([1000, false])],
    over: [Infinity, giving([1000, true])],
    attempt: (rig, pages) => readPages(rig, { pages, items: list(100, Number) }),
  },
  {
    row: 'Paging',
    part: 'items under max',
    under: [10, giving([100_000, false])],
    over: [Infinity, giving([100_000, true])],
    attempt: (rig, pages) => readPages(rig, { pages, items: list(10_000, Number), max: 100_000 }),
  },
  {
    row: 'Paging',
    part: 'pages',
    slow: true,
    under: [1000, giving([1000, false])],
    over: [Infinity, giving([1000, true])],
    attempt: (rig, pages) => readPages(rig, { pages, items: [0], max: 100_000 }),
  },
  {
    row: 'Paging',
    part: 'bytes',
    slow: true,
    under: [64, giving([64, false])],
    over: [Infinity, giving([65, true])],
    attempt: (rig, pages) => readPages(rig, { pages, items: ['x'.repeat(MB - 100)] }),
  },
];
