import { z } from 'zod';
import type { Json, JsonObject } from '../core/json.ts';

const json = z.unknown() as z.ZodType<Json>;
const time = z.iso.datetime();

export const FINAL_STATUSES = ['succeeded', 'failed', 'rejected', 'cancelled', 'unknown'] as const;
/** `held` is a run that was unfinished in a backup, and waits for an administrator. */
export const LIVE_STATUSES = ['running', 'awaiting_approval', 'awaiting_input', 'held'] as const;

export const runStatusSchema = z.enum([...LIVE_STATUSES, ...FINAL_STATUSES]).meta({ id: 'RunStatus' });
export type RunStatus = z.infer<typeof runStatusSchema>;

export const isFinal = (status: RunStatus): boolean => (FINAL_STATUSES as readonly string[]).includes(status);

/** Further questions of a run are put as these are answered. */
export const MAX_OPEN_APPROVALS = 64;

const failureSchema = z
  .object({
    message: z.string(),
    step: z.string().optional().describe("The step's key, such as `customer/lookup` or `loop/3/note`"),
    status: z.number().optional().describe("The other system's own status"),
    outcome: z.enum(['not_sent', 'failed', 'unknown']).optional(),
    url: z.string().optional().describe('A page where the caller can remove the cause'),
  })
  .meta({ id: 'Failure' });

const personSchema = z.object({ id: z.string(), name: z.string() });

export const approvalSchema = z
  .object({
    id: z.string(),
    runId: z.string(),
    url: z.string().describe('The page where a signed-in person answers'),
    workflow: z.string(),
    title: z.string().describe("The workflow's title"),
    caller: personSchema,
    step: z.string().describe('The key of the step that asks'),
    kind: z.enum(['confirm', 'approve', 'ask']),
    by: z.enum(['caller', 'approver']),
    message: z.string(),
    schema: (z.record(z.string(), z.unknown()) as z.ZodType<JsonObject>).optional().describe('The answer to an `ask`'),
    input: json.describe("The run's arguments"),
    request: z
      .object({ summary: z.string(), details: json })
      .optional()
      .describe('The first write, as it will be sent'),
    items: z.array(json).optional().describe('The items of the loop that holds that write'),
    itemCount: z.number().optional().describe('More than the length of `items`, if the list is very long'),
    writes: z.array(z.string()).describe('The writes that may follow'),
    status: z.enum(['pending', 'approved', 'rejected', 'expired', 'cancelled']),
    decidedBy: personSchema.optional(),
    reason: z.string().optional(),
    createdAt: time,
    expiresAt: time,
    decidedAt: time.optional(),
  })
  .meta({ id: 'Approval' });
export type Approval = z.infer<typeof approvalSchema>;

export const approvalViewSchema = approvalSchema
  .extend({ mayDecide: z.boolean().describe('Whether the viewer can answer it, once signed in') })
  .meta({ id: 'ApprovalView' });
export type ApprovalView = z.infer<typeof approvalViewSchema>;

export const progressSchema = z
  .object({ percent: z.number().describe('0 to 100; it never falls, but may stand still'), message: z.string() })
  .meta({ id: 'Progress' });
export type Progress = z.infer<typeof progressSchema>;

export const runSummarySchema = z
  .object({
    id: z.string(),
    workflow: z.string(),
    version: z.number().describe('0 for a test of a draft, or a name that no workflow has'),
    server: z.string().optional(),
    via: z.enum(['mcp', 'rest', 'a2a', 'test', 'notification']),
    caller: personSchema.extend({ client: z.string().optional() }),
    status: runStatusSchema,
    startedAt: time,
    durationMs: z.number().optional().describe('Present once the run has ended'),
  })
  .meta({ id: 'RunSummary' });
export type RunSummary = z.infer<typeof runSummarySchema>;

/** A line of the call log. `input` and `error` are absent where the viewer may not see the run's data. */
export const runLineSchema = runSummarySchema
  .extend({ input: json.optional(), error: z.string().optional() })
  .meta({ id: 'RunLine' });
export type RunLine = z.infer<typeof runLineSchema>;

/** What a caller is told about a run. */
export const runSchema = runSummarySchema
  .extend({
    output: json.optional(),
    error: failureSchema.optional(),
    writes: z.array(z.object({ step: z.string(), summary: z.string() })).describe('The first writes that were made'),
    writeCount: z.number(),
    passedOver: z.array(failureSchema).describe('The first failures that `onError: continue` let pass'),
    passedOverCount: z.number(),
    truncated: z
      .array(z.string())
      .optional()
      .describe('Steps that stopped at a limit, where the workflow does not say so itself'),
    omitted: z
      .array(z.object({ step: z.string().optional(), field: z.string(), message: z.string() }))
      .optional()
      .describe('The first fields of `set`, `code` and `output` that came out undefined without `?.`'),
    resumedAs: z.string().optional().describe('The run in which an administrator took this one further'),
    progress: progressSchema.optional(),
    approval: approvalSchema.optional().describe('What the run is waiting for: the first of `openApprovals`'),
    openApprovals: z
      .array(approvalSchema)
      .optional()
      .describe("All that it is waiting for, which can be answered in any order. The caller's own come first"),
    repeat: z
      .enum(['joined', 'refused'])
      .optional()
      .describe('This call repeated an earlier one, whose run this is. `refused`: that run wrote and did not succeed'),
  })
  .meta({ id: 'Run' });
export type Run = z.infer<typeof runSchema>;

const openIdsOf = ({ openApprovals = [] }: Run): string => openApprovals.map(({ id }) => id).join();

export const asksTheSame = (one: Run, other: Run): boolean => openIdsOf(one) === openIdsOf(other);

export const stepViewSchema = z
  .object({
    key: z.string().describe('Unique in the run: ids, branches and rounds, joined by `/`'),
    workflow: z.string().describe('The workflow that holds the step'),
    at: z
      .array(z.union([z.string(), z.number()]))
      .readonly()
      .describe("The step's place in that workflow's source"),
    id: z.string(),
    kind: z.string(),
    title: z.string().optional(),
    effect: z.enum(['read', 'write']),
    status: z.enum(['running', 'waiting', 'succeeded', 'skipped', 'failed', 'unknown', 'cancelled']),
    attempts: z.number(),
    startedAt: z.number().describe('Milliseconds since 1970'),
    endedAt: z.number().optional(),
    input: json.optional(),
    output: json.optional(),
    error: failureSchema.optional(),
    cut: z.boolean().optional().describe('Its data was too large to keep'),
  })
  .meta({ id: 'StepView' });
export type StepView = z.infer<typeof stepViewSchema>;

export const runDetailSchema = runSchema
  .extend({
    input: json.optional(),
    steps: z.array(stepViewSchema),
    stepsLeftOut: z.number().describe('Steps beyond the most that a run keeps'),
    source: json.optional().describe('For a test: the draft that ran'),
    repeats: z.number().describe('Later calls that were answered with this run'),
    approvals: z.array(approvalViewSchema),
    dataHidden: z.boolean().describe('The viewer may see the run, but not its data'),
    resumable: z.boolean(),
  })
  .meta({ id: 'RunDetail' });
export type RunDetail = z.infer<typeof runDetailSchema>;
