import type { FastifyReply } from 'fastify';
import type { FastifyPluginAsyncZod } from 'fastify-type-provider-zod';
import { z } from 'zod';
import type { Catalog } from '../../catalog/catalog.ts';
import { savedItems } from '../../catalog/snapshot.ts';
import { webAddressSchema } from '../../connections/http/syntax.ts';
import { ToolspanError } from '../../core/errors.ts';
import { isObject } from '../../core/json.ts';
import { nameSchema } from '../../core/names.ts';
import { type Connector, importConnector, listConnectors, readConnector } from '../../importers/connector.ts';
import type { Settings } from '../../settings.ts';
import type { Store } from '../../store/store.ts';
import { MAX_JSON_BYTES } from '../../workflow/document/reading.ts';
import { readInThread } from '../../workflow/document/thread.ts';
import { download } from './download.ts';
import { offerOf } from './offer.ts';
import { connectorSchema, type Offer, offerSchema, prefixField } from './schemas.ts';
import type { Source } from './source.ts';
import { translate, type Translation } from './translation.ts';

const tags = ['Imports'];
const config = { access: 'administrator' } as const;

/** Each has a thread, and memory, of its own. */
const MAX_PREVIEWS_AT_ONCE = 3;
const RETRY_AFTER_MS = 5000;

/** A connection keeps its connector's description, which is how it is known under any name. */
async function describedConnectors(): Promise<(Connector & { description: unknown })[]> {
  const described = [];
  for (const connector of await listConnectors()) {
    const { connections } = await readConnector(connector.name);
    described.push({ ...connector, description: connections[connector.name]?.description });
  }
  return described;
}

export const previewRoutes: FastifyPluginAsyncZod<{ catalog: Catalog; store: Store; settings: Settings }> = async (
  server,
  { catalog, store, settings },
) => {
  const underWay = new Set<AbortController>();
  let connectors: ReturnType<typeof describedConnectors> | undefined;
  server.addHook('preClose', async () => underWay.forEach((preview) => preview.abort()));

  // A document goes to its thread as bytes, whatever it is labelled as: parsing it here would hold up every call.
  server.removeAllContentTypeParsers();
  server.addContentTypeParser('*', { parseAs: 'buffer' }, (_request, bytes, done) => done(null, bytes));

  const present = async (translation: Translation, isWhole: boolean): Promise<Offer> => ({
    ...offerOf(translation, await catalog.latest(), isWhole),
    parcel: store.cipher.seal(translation.packedParcel),
  });

  /** It ends as soon as whoever asked has gone. */
  async function preview(reply: FastifyReply, sourceOf: (signal: AbortSignal) => Promise<Source>): Promise<Offer> {
    if (underWay.size >= MAX_PREVIEWS_AT_ONCE) {
      const message = `${MAX_PREVIEWS_AT_ONCE} imports are being read. Try again when one has finished.`;
      throw new ToolspanError('rate_limited', message, { retryAfterMs: RETRY_AFTER_MS });
    }
    const controller = new AbortController();
    reply.raw.once('close', () => controller.abort());
    underWay.add(controller);
    try {
      const source = await sourceOf(controller.signal);
      const translation = await readInThread<Translation>('import', source, controller.signal);
      return await present(translation, source.format === 'openapi');
    } finally {
      underWay.delete(controller);
    }
  }

  async function addresses(): Promise<Map<string, string | undefined>> {
    return new Map(
      savedItems(await catalog.latest(), 'connection').map(({ name, source: { baseUrl, auth } }) => {
        // A secret address would be put in front of the command's path.
        if (isObject(auth) && auth.type === 'url') return [name, undefined];
        return [name, isObject(baseUrl) ? catalog.environment[String(baseUrl.env)] : baseUrl?.toString()];
      }),
    );
  }

  server.get(
    '/api/v1/connectors',
    {
      config,
      schema: {
        operationId: 'listConnectors',
        tags,
        summary: 'List the connectors',
        response: { 200: z.object({ items: z.array(connectorSchema) }) },
      },
    },
    async () => {
      const saved = savedItems(await catalog.latest(), 'connection');
      const items = (await (connectors ??= describedConnectors())).map(({ description, ...connector }) => ({
        ...connector,
        addedAs: saved.filter(({ source }) => source.description === description).map(({ name }) => name),
      }));
      return { items };
    },
  );

  server.get(
    '/api/v1/connectors/:name',
    {
      config,
      schema: {
        operationId: 'previewConnector',
        tags,
        summary: 'See what a connector offers, against what is there',
        params: z.object({ name: nameSchema }),
        querystring: z.strictObject({
          prefix: prefixField.describe("The connection's name, and the start of each tool's. Default: the connector's"),
        }),
        response: { 200: offerSchema },
      },
    },
    // A connector is small and ships with the bridge, so it needs no thread.
    async ({ params: { name }, query: { prefix } }) =>
      present(translate(importConnector(await readConnector(name), name, prefix)), false),
  );

  server.post(
    '/api/v1/imports/preview/:format',
    {
      config,
      bodyLimit: MAX_JSON_BYTES,
      schema: {
        operationId: 'previewImport',
        tags,
        summary: 'See what a document or a command offers, against what is there',
        description: 'Nothing is saved.',
        consumes: ['application/octet-stream'],
        params: z.object({ format: z.enum(['openapi', 'curl', 'n8n']) }),
        querystring: z.strictObject({
          url: webAddressSchema.optional().describe('Where to fetch the document, in place of a body'),
          connection: nameSchema.optional().describe("The connection's name, for OpenAPI and cURL"),
          prefix: prefixField.describe("Goes in front of each tool's name, and of each connection's from n8n"),
          tool: nameSchema.optional().describe("For cURL, the tool's name"),
          description: z.string().optional().describe("For cURL, the tool's description"),
        }),
        body: z.unknown().describe('The document or the command, as it is'),
        response: { 200: offerSchema },
      },
    },
    ({ params: { format }, query: { url, ...choices }, body }, reply) =>
      preview(reply, async (signal) => {
        const sent = body instanceof Uint8Array && body.length > 0 ? { bytes: body, url: undefined } : undefined;
        if (sent && url) throw new ToolspanError('invalid', 'Send a document or give its address, not both.');
        const document = url ? await download(new URL(url), settings, signal) : sent;
        if (!document) throw new ToolspanError('invalid', 'There is nothing to import: the document is empty.');
        return { format, ...document, ...choices, addresses: await addresses() };
      }),
  );
};
