import type { FastifyPluginAsyncZod } from 'fastify-type-provider-zod';
import { z } from 'zod';
import type { Catalog } from '../../catalog/catalog.ts';
import { publishDraft, rollBack, unpublish } from '../../catalog/edits.ts';
import { checkRevision, type Proposal, propose } from '../../catalog/proposal.ts';
import { missingRight } from '../../catalog/rights.ts';
import { problemsOf, savedItem } from '../../catalog/snapshot.ts';
import type { Caller } from '../../core/caller.ts';
import { workflowNameSchema } from '../../core/names.ts';
import { errorAt } from '../../core/problem.ts';
import { failingTests } from '../../engine/replay.ts';
import { differences } from '../../workflow/changes.ts';
import { pageOf, pageQuery } from '../page.ts';
import {
  publishedSchema,
  publishPreviewSchema,
  revisionField,
  versionSchema,
  versionSummarySchema,
  workflowViewSchema,
} from './schemas.ts';
import { warningsFor, workflowView } from './workflow-views.ts';

const config = { access: 'editor' } as const;
const tags = ['Publishing'];
const params = z.object({ name: workflowNameSchema });
const versionField = z.coerce.number().pipe(z.int32().positive());

const published = async (
  { before, after }: Proposal,
  name: string,
  caller: Caller,
): Promise<z.infer<typeof publishedSchema>> => ({
  ...workflowView(after, name, caller),
  warnings: warningsFor(before, after.workflows.get(name)),
  failingTests: await failingTests(after.workflows.get(name)),
});

export const publishingRoutes: FastifyPluginAsyncZod<{ catalog: Catalog }> = async (server, { catalog }) => {
  server.get(
    '/api/v1/workflows/:name/publish',
    {
      config,
      schema: {
        operationId: 'previewPublishing',
        tags,
        summary: 'See what publishing the draft would change',
        params,
        response: { 200: publishPreviewSchema },
      },
    },
    async ({ caller, params: { name } }) => {
      const snapshot = await catalog.latest();
      const { source, live } = savedItem(snapshot, 'workflow', name);
      const proposal = await propose(snapshot, publishDraft(snapshot, name), caller);
      const denial = missingRight(proposal, caller);
      return {
        liveVersion: live?.version,
        live: live?.source,
        differences: differences(live?.source ?? {}, source),
        warnings: warningsFor(snapshot, proposal.after.workflows.get(name)),
        failingTests: await failingTests(proposal.after.workflows.get(name)),
        problems: [
          ...(denial ? [errorAt(['workflows', name], denial)] : []),
          ...proposal.faults,
          ...problemsOf(proposal.after, 'workflow', name).filter(({ severity }) => severity === 'warning'),
        ],
      };
    },
  );

  server.post(
    '/api/v1/workflows/:name/publish',
    {
      config,
      schema: {
        operationId: 'publishWorkflow',
        tags,
        summary: 'Publish the draft as the next version',
        params,
        body: z.strictObject({ revision: revisionField }).nullish(),
        response: { 200: publishedSchema },
      },
    },
    async ({ caller, params: { name }, body }) => {
      const proposal = await catalog.edit(caller, (snapshot) => {
        checkRevision(snapshot, 'workflow', name, body?.revision);
        return publishDraft(snapshot, name);
      });
      return published(proposal, name, caller);
    },
  );

  server.post(
    '/api/v1/workflows/:name/unpublish',
    {
      config,
      schema: {
        operationId: 'unpublishWorkflow',
        tags,
        summary: 'Take a workflow off every server, and keep its draft and versions',
        params,
        response: { 200: workflowViewSchema },
      },
    },
    async ({ caller, params: { name } }) => {
      const { after } = await catalog.edit(caller, (snapshot) => unpublish(snapshot, name));
      return workflowView(after, name, caller);
    },
  );

  server.get(
    '/api/v1/workflows/:name/versions',
    {
      config,
      schema: {
        operationId: 'listVersions',
        tags,
        summary: "List a workflow's versions, newest first",
        params,
        querystring: pageQuery.extend({
          cursor: pageQuery.shape.cursor
            .unwrap()
            .regex(/^\d{1,9}$/)
            .optional(),
        }),
        response: { 200: pageOf(versionSummarySchema) },
      },
    },
    async ({ params: { name }, query: { cursor, limit } }) => {
      const found = await catalog.versions.list(name, { below: cursor ? Number(cursor) : undefined, limit: limit + 1 });
      const items = found.slice(0, limit);
      return { items, next: found.length > limit ? String(items.at(-1)?.version) : null };
    },
  );

  server.get(
    '/api/v1/workflows/:name/versions/:version',
    {
      config,
      schema: {
        operationId: 'getVersion',
        tags,
        summary: 'Read one version',
        params: params.extend({ version: versionField }),
        response: { 200: versionSchema },
      },
    },
    ({ params: { name, version } }) => catalog.versions.get(name, version),
  );

  server.post(
    '/api/v1/workflows/:name/rollback',
    {
      config,
      schema: {
        operationId: 'rollBackWorkflow',
        tags,
        summary: 'Publish an earlier version again, under the next number',
        params,
        body: z.strictObject({ version: z.int32().positive() }),
        response: { 200: publishedSchema },
      },
    },
    async ({ caller, params: { name }, body }) => {
      const earlier = await catalog.versions.get(name, body.version);
      return published(await catalog.edit(caller, (snapshot) => rollBack(snapshot, name, earlier)), name, caller);
    },
  );
};
