import { z } from 'zod';
import { settingField } from '../../connections/variables.ts';
import { nameSchema } from '../../core/names.ts';
import { documentSchema } from '../catalog/schemas.ts';
import { MAX_PREFIX_LENGTH, MAX_TOOLS_AT_ONCE } from './limits.ts';

const names = z.array(z.string());

export const prefixField = nameSchema.max(MAX_PREFIX_LENGTH, `Use at most ${MAX_PREFIX_LENGTH} characters`).optional();

export const connectorSchema = z
  .object({
    name: z.string(),
    title: z.string(),
    category: z.string(),
    summary: z.string(),
    addedAs: names.describe('The connections that were made from it'),
  })
  .meta({ id: 'Connector' });

const existing = z
  .object({
    revision: z.int(),
    updatedBy: z.string(),
    difference: z.object({ before: documentSchema, after: documentSchema }).optional(),
  })
  .optional()
  .describe('What the catalog has under this name');

const offeredConnectionSchema = z
  .object({
    name: z.string(),
    description: z.string().optional(),
    address: z.string().optional().describe('As the source gives it'),
    fields: z.array(
      z.object({
        key: z.string(),
        label: z.string(),
        isSecret: z.boolean(),
        isOptional: z.boolean().optional(),
        filledFrom: z.enum(['source', 'connection']).optional().describe('Present when it may be left out'),
        value: z.string().optional().describe('Only ever an address, or the name of a header or a parameter'),
      }),
    ),
    needsAccount: z.boolean().describe('It works once someone has signed in to its system'),
    existing,
  })
  .meta({ id: 'OfferedConnection' });

const offeredToolSchema = z
  .object({
    name: z.string(),
    title: z.string(),
    summary: z.string(),
    request: z.string().optional(),
    tags: names,
    tokens: z.int().describe("Roughly what listing it takes of a model's context"),
    writes: z.boolean(),
    isListed: z.boolean().describe('False for a workflow that only others call'),
    connections: names,
    needs: names.describe('The workflows that it calls, which are added with it'),
    gaps: names.describe('With any, it stays a draft'),
    status: z.enum(['new', 'same', 'changed', 'edited']).describe('`edited`: it differs, and a person last changed it'),
    isPublished: z.boolean(),
    existing,
  })
  .meta({ id: 'OfferedTool' });

export const offerSchema = z
  .object({
    parcel: z.string().describe('Send it back to test a connection or to add tools'),
    connections: z.array(offeredConnectionSchema),
    tools: z.array(offeredToolSchema),
    notes: z.array(z.object({ subject: z.string(), message: z.string() })).describe('What was left out or changed'),
    sameOrigin: names.describe("For cURL, the connections that exist for the command's origin"),
    absent: names.describe('For OpenAPI, the published tools on the connection that the document does not have'),
    otherTools: z.object({ count: z.int(), tokens: z.int() }).describe('All else that the default server lists'),
  })
  .meta({ id: 'Offer' });

const settings = z
  .record(z.string(), settingField(z.string().max(16_384)))
  .default({})
  .describe("By each field's key");

export const trialSchema = z.strictObject({ parcel: z.string(), connection: z.string(), settings });

export const choiceSchema = z.strictObject({
  parcel: z.string(),
  tools: names.max(MAX_TOOLS_AT_ONCE, `Add at most ${MAX_TOOLS_AT_ONCE} tools at once`),
  publish: z.boolean().default(false).describe('Otherwise all are saved as drafts'),
  connections: z
    .record(
      z.string(),
      z.strictObject({ settings, revision: z.int().optional().describe('To update one that exists') }),
    )
    .default({})
    .describe('One that exists and is not named here is used as it is'),
  replace: z.record(z.string(), z.int()).default({}).describe('The revision of each differing tool to replace'),
});

export const addedSchema = z
  .object({
    connections: names,
    needAccount: names.describe('The connections that work once someone has signed in to their system'),
    published: names,
    drafts: names,
    servers: names.describe('Those that offer a published one'),
  })
  .meta({ id: 'Added' });

export type Offer = z.infer<typeof offerSchema>;
export type Choice = z.infer<typeof choiceSchema>;
export type Added = z.infer<typeof addedSchema>;
