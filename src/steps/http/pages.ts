import { isDeepStrictEqual } from 'node:util';
import type { HttpClient } from '../../connections/http/client.ts';
import { parseWebAddress } from '../../connections/http/syntax.ts';
import { StepError } from '../../core/errors.ts';
import { isObject, stringifyJson, type Value, type ValueObject } from '../../core/json.ts';
import { suggestsSpelling } from '../../expression/absence.ts';
import type { Omission, Scope } from '../../expression/types.ts';
import type { StepCompiler, StepContext } from '../step-kind.ts';
import { MAX_ITEMS, type Paginate } from './format.ts';
import { linksOf } from './links.ts';
import type { PreparedRequest } from './request.ts';

const DEFAULT_MAX_ITEMS = 1000;
const MAX_PAGES = 1000;
const MAX_TOTAL_BYTES = 64 * 2 ** 20;

export type PagedRequest = PreparedRequest & { maxItems: number };

type Send = (request: PreparedRequest) => ReturnType<HttpClient['send']>;

export interface Pages {
  maxItems(scope: Scope): Promise<number>;
  /** Gives the last page's response, with the `items` of all pages and whether some were left: `truncated`. */
  gather(first: PagedRequest, send: Send, context: StepContext): Promise<ValueObject>;
}

const isNothing = (value: Value | undefined): boolean => value === undefined || value === null || value === '';

export function compilePages(config: Paginate, compiler: StepCompiler): Pages {
  const { into = 'query' } = config;
  const locals = ['response', 'page', 'count'];
  const max = compiler.template(config.max ?? DEFAULT_MAX_ITEMS, ['paginate', 'max'], { strict: true });
  const items = compiler.template(config.items, ['paginate', 'items'], { locals, strict: true });
  const next = compiler.template(config.next, ['paginate', 'next'], { locals });
  /** A `next` that only counts cannot see the end, so an empty page is the end. After a cursor there may be more. */
  const isCounting = !next.references.some(({ names }) => names[0] === 'response');
  const wanted = isObject(config.next) ? Object.keys(config.next) : [];

  function requestAfter(request: PreparedRequest, from: string, step: Value | undefined): PreparedRequest | undefined {
    if (isNothing(step) || step === false) return undefined;
    if (typeof step === 'string') {
      const url = /^(https?:\/\/|\/|\?)/i.test(step) ? parseWebAddress(step, from) : undefined;
      if (url) return { ...request, path: url.origin + url.pathname + url.search, query: undefined };
    } else if (isObject(step)) {
      const names = [...wanted, ...Object.keys(step)];
      if (names.length === 0 || names.some((name) => isNothing(step[name]))) return undefined;
      return { ...request, [into]: { ...(isObject(request[into]) && request[into]), ...step } };
    }
    throw new StepError('paginate.next must give a URL, a map of values such as { cursor: … }, or nothing.');
  }

  async function gather({ maxItems, ...first }: PagedRequest, send: Send, context: StepContext): Promise<ValueObject> {
    const gathered: Value[] = [];
    const asked = new Set<string>();
    let request: PreparedRequest = first;
    let previous: Value[] | undefined;
    let totalBytes = 0;
    // A missing cursor is how paging ends, so only one that looks mistyped is worth a word.
    const onOmission = ({ at, reason }: Omission): void => {
      if (suggestsSpelling(reason)) context.noteOmission({ at: ['paginate', 'next', ...at], reason });
    };

    for (let page = 1; ; page++) {
      asked.add(stringifyJson(request));
      const { response, sizeBytes } = await context.retrying(() => send(request));
      const end = (truncated: boolean): ValueObject => ({ ...response, items: gathered, truncated });
      const scope = { ...context.scope, page, response: { ...response, links: linksOf(response.headers.link) } };

      const found = (await items.render({ ...scope, count: gathered.length }, context)) ?? [];
      if (!Array.isArray(found)) throw new StepError('paginate.items must give a list.');
      if (isCounting && found.length === 0) return end(false);
      // A system that ignores the number gives one page for ever.
      if (isCounting && isDeepStrictEqual(found, previous)) return end(true);
      const room = maxItems - gathered.length;
      for (const item of found.slice(0, room)) gathered.push(item);
      if (found.length > room) return end(true);

      const following = requestAfter(
        request,
        response.url,
        await next.render({ ...scope, count: gathered.length }, { signal: context.signal, onOmission }),
      );
      if (!following) return end(false);
      totalBytes += sizeBytes;
      const isFull = found.length === room || page === MAX_PAGES || totalBytes > MAX_TOTAL_BYTES;
      if (isFull || asked.has(stringifyJson(following))) return end(true);
      context.progress(gathered.length / maxItems, `Read ${gathered.length} items`);
      [request, previous] = [following, found];
    }
  }

  return {
    async maxItems(scope) {
      const count = (await max.render(scope)) ?? DEFAULT_MAX_ITEMS;
      if (typeof count === 'number' && Number.isInteger(count) && count > 0 && count <= MAX_ITEMS) return count;
      throw new StepError(`paginate.max must be a whole number from 1 to ${MAX_ITEMS}.`);
    },
    async gather(first, send, context) {
      let hasSucceeded = false;
      const sendAndNote: Send = async (request) => {
        const sent = await send(request);
        hasSucceeded = true;
        return sent;
      };
      try {
        return await gather(first, sendAndNote, context);
      } catch (error) {
        const hasWritten = hasSucceeded && context.effect === 'write' && error instanceof StepError;
        throw hasWritten ? new StepError(error.message, { ...error, outcome: 'unknown' }) : error;
      }
    },
  };
}
