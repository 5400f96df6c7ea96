import { setTimeout as sleep } from 'node:timers/promises';
import { isSpecType } from '@modelcontextprotocol/server';
import { z } from 'zod';
import { publishDraft } from '../../catalog/edits.ts';
import { checkRevision, type Proposal, propose, refusal } from '../../catalog/proposal.ts';
import { savedItem } from '../../catalog/snapshot.ts';
import { ToolspanError } from '../../core/errors.ts';
import { isObject } from '../../core/json.ts';
import { workflowNameSchema } from '../../core/names.ts';
import { breakingChanges } from '../../workflow/changes.ts';
import { writeDocument } from '../../workflow/document.ts';
import { isModern } from '../client.ts';
import type { Exchange } from '../exchange.ts';
import { invalidParams, type RpcResult } from '../protocol.ts';
import { type FormRequest, formRequest, stateBinding } from '../question.ts';
import { lines } from '../results/note.ts';
import { askInSession } from '../session-question.ts';
import { builtInTool, dataResult, type Tool } from '../tools/tool.ts';
import { pageOf, withoutReadClaims } from './draft.ts';

/** What a person was shown. Any later change of the workflow, its publishing included, moves `sequence` on. */
interface Shown {
  readonly name: string;
  readonly sequence: number;
}

/** The bridge's own words come first and the source last, so that nothing in the source can pass for them. */
function describe({ before, after }: Proposal, name: string): string {
  const { source, live, revision } = savedItem(after, 'workflow', name);
  const [old, next] = [before.workflows.get(name), after.workflows.get(name)!];
  const servers = [...after.servers.values()].filter((server) => server.offers(next));
  const offered = servers.map((server) => (server.isPublic ? `${server.name} (public)` : server.name));
  return lines(
    `Publish ${name}, revision ${revision}, as version ${live?.version}?`,
    `Servers that will offer it: ${offered.join(', ') || 'none'}.`,
    `Connections that it uses: ${[...next.connections].join(', ') || 'none'}.`,
    next.writes.length > 0 &&
      (next.confirm === 'none' ? 'It writes WITHOUT asking anyone.' : 'It writes, and asks first.'),
    withoutReadClaims(next) && 'A step with "effect: read" is sent without asking. Check that it only reads.',
    ...(old ? breakingChanges(old, next) : []).map((warning) => `Warning: ${JSON.stringify(warning)}`),
    `\nIts source:\n${writeDocument(source)}`,
  );
}

function leaveToPerson(exchange: Exchange, name: string): RpcResult {
  const url = pageOf(exchange, name);
  const message = `Not published yet. The user must review the draft and press Publish. Give them this link: ${url}`;
  return dataResult({ published: false, message, url });
}

async function takeAnswer(exchange: Exchange, { name, sequence }: Shown, answer: unknown): Promise<RpcResult> {
  if (!isSpecType.ElicitResult(answer) || answer.action === 'cancel') return leaveToPerson(exchange, name);
  if (answer.action !== 'accept') {
    throw new ToolspanError(
      'forbidden',
      'The user declined, so nothing was published. Do not try again unless they ask.',
    );
  }
  const { after } = await exchange.services.catalog.edit(exchange.caller, (snapshot) => {
    if (savedItem(snapshot, 'workflow', name).sequence === sequence) return publishDraft(snapshot, name);
    throw new ToolspanError('conflict', `${name} changed while the user was being asked. Read it again.`);
  });
  return dataResult({ published: true, version: after.workflows.get(name)?.version });
}

async function ask(exchange: Exchange, shown: Shown, request: FormRequest): Promise<RpcResult> {
  const { client, channel, services } = exchange;
  if (isModern(client)) {
    const requestState = services.signer.sign(shown, stateBinding(exchange));
    return { resultType: 'input_required', inputRequests: { publish: request }, requestState };
  }
  if (!client.session || !channel.canStream || exchange.interruption) return leaveToPerson(exchange, shown.name);
  const interrupted = new AbortController();
  exchange.onInterrupt = () => interrupted.abort();
  const outcome = await askInSession(exchange, client.session, request, {
    watch: (signal) => sleep(services.settings.callWaitMs, undefined, { signal }).catch(() => {}),
    signal: interrupted.signal,
  });
  return takeAnswer(exchange, shown, 'answer' in outcome ? outcome.answer : undefined);
}

function resume(exchange: Exchange): Promise<RpcResult> {
  const { requestState, inputResponses } = exchange.params;
  const shown = exchange.services.signer.open<Shown>(String(requestState), stateBinding(exchange));
  if (!shown) throw invalidParams('This requestState was not given out for this request and caller.');
  return takeAnswer(exchange, shown, isObject(inputResponses) ? inputResponses.publish : undefined);
}

export const publishTool = (): Tool =>
  builtInTool({
    name: 'publish_workflow',
    title: 'Publish a workflow',
    description: 'Asks the user to publish the saved draft, in a dialog or by a link. Only they can agree.',
    writes: true,
    input: z.object({ name: workflowNameSchema, revision: z.int().min(1).describe('The revision that was tested') }),
    async call({ name, revision }, exchange) {
      const { services, caller, client, params } = exchange;
      if (isModern(client) && params.requestState !== undefined) return resume(exchange);

      const snapshot = await services.catalog.latest();
      const { sequence, live } = savedItem(snapshot, 'workflow', name);
      checkRevision(snapshot, 'workflow', name, revision);
      const proposal = await propose(snapshot, publishDraft(snapshot, name), caller);
      if (proposal.edits.length === 0) return dataResult({ published: true, version: live?.version });
      if (proposal.faults.length > 0) throw refusal('invalid', `${name} cannot be published`, proposal.faults);

      const request = client.canElicit && formRequest(describe(proposal, name), { type: 'object', properties: {} });
      return request ? ask(exchange, { name, sequence }, request) : leaveToPerson(exchange, name);
    },
  });
