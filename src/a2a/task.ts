import { Task } from '@a2a-js/sdk';
import type { Json } from '../core/json.ts';
import { describeFailure, describeGaps, describeWrites, lines, REPEATS } from '../mcp/results/note.ts';
import { type Approval, isFinal, type Run, type RunStatus } from '../runs/run.ts';

// A task is a view of a run, and nothing is stored for it. A context that the client names travels in the task's id.

export const taskIdOf = (runId: string, contextId: string): string => (contextId ? `${runId}:${contextId}` : runId);

export const runIdOf = (taskId: string): string => taskId.split(':', 1)[0]!;

export const contextIdOf = (taskId: string): string => taskId.slice(taskId.indexOf(':') + 1);

const STATES: Record<RunStatus, string> = {
  running: 'TASK_STATE_WORKING',
  held: 'TASK_STATE_WORKING',
  // Consent comes from a person, outside the protocol.
  awaiting_approval: 'TASK_STATE_AUTH_REQUIRED',
  awaiting_input: 'TASK_STATE_INPUT_REQUIRED',
  succeeded: 'TASK_STATE_COMPLETED',
  failed: 'TASK_STATE_FAILED',
  unknown: 'TASK_STATE_FAILED',
  rejected: 'TASK_STATE_REJECTED',
  cancelled: 'TASK_STATE_CANCELED',
};

function describeStatus({ status, approval, error, progress }: Run): string | undefined {
  switch (status) {
    case 'running':
      return progress?.message;
    case 'held':
      return 'The run is held after a restore, until an administrator resumes or cancels it.';
    case 'awaiting_approval':
      return `${approval?.by === 'approver' ? 'An approver' : 'The user'} must agree first, at ${approval?.url}`;
    case 'awaiting_input':
      return approval?.message;
    case 'unknown':
      return `It is not known whether the write in step ${error?.step} took effect: ${error?.message}\nCheck before repeating it.`;
    default:
      return error && describeFailure(error);
  }
}

const partOf = (value: Json): object =>
  typeof value === 'string'
    ? { text: value, mediaType: 'text/plain' }
    : // A part whose data is null counts as having none.
      { data: value ?? {}, mediaType: 'application/json' };

const questionOf = ({ id, kind, by, message, schema, url }: Approval): object => ({
  id,
  kind,
  by,
  message,
  schema,
  url,
});

export function taskOf(run: Run, id: string): Task {
  const contextId = contextIdOf(id);
  const text = lines(
    run.repeat && REPEATS[run.repeat],
    describeStatus(run),
    run.error?.url && `The user can put this right at ${run.error.url}`,
    run.status !== 'succeeded' && describeWrites(run),
    describeGaps(run),
  );
  const schema = run.approval?.schema;
  const parts = [{ text }, ...(schema ? [{ data: { schema } }] : [])];
  const timestamp = isFinal(run.status) ? Date.parse(run.startedAt) + (run.durationMs ?? 0) : Date.now();
  return Task.fromJSON({
    id,
    contextId,
    status: {
      state: STATES[run.status],
      timestamp: new Date(timestamp).toISOString(),
      message: text
        ? { messageId: `${run.id}-${timestamp}`, taskId: id, contextId, role: 'ROLE_AGENT', parts }
        : undefined,
    },
    artifacts: run.status === 'succeeded' ? [{ artifactId: 'output', parts: [partOf(run.output ?? null)] }] : [],
    metadata: {
      runId: run.id,
      runStatus: run.status,
      percent: run.progress?.percent,
      url: run.approval?.url ?? run.error?.url,
      questions: run.openApprovals?.map(questionOf),
    },
  });
}
