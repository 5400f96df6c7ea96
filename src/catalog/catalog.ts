import type { Logger } from 'pino';
import type { ConnectionDefinition } from '../connections/connections.ts';
import type { Caller } from '../core/caller.ts';
import { ToolspanError } from '../core/errors.ts';
import { hasErrors, type Problem, warningAt } from '../core/problem.ts';
import { failingTests } from '../engine/replay.ts';
import type { Environment, Settings } from '../settings.ts';
import type { Store } from '../store/store.ts';
import { createFileReader } from '../workflow/large-file.ts';
import { mapPaced } from '../workflow/pace.ts';
import type { Server } from '../workflow/server.ts';
import type { Workflow } from '../workflow/workflow.ts';
import { type ApplyOptions, type ApplyPlan, type Change, planApply } from './apply.ts';
import { checkDraft } from './drafts.ts';
import { exposures } from './exposure.ts';
import { type Edit, type Proposal, propose, refusal } from './proposal.ts';
import { checkRights } from './rights.ts';
import { connectionIn, savedItem, type Snapshot } from './snapshot.ts';
import { openState } from './state.ts';
import { createVersions, type Versions } from './versions.ts';

export type { Server };

export interface ApplyResult {
  readonly dryRun: boolean;
  readonly changes: Change[];
  /** Warnings, with lines and columns. */
  readonly problems: Problem[];
}

export interface Catalog {
  // What a call needs comes from memory.
  server(name: string): Server | undefined;
  servers(): Server[];
  workflow(nameOrAlias: string): Workflow | undefined;
  /** With its secrets. It is the same object until the connection changes. */
  connection(name: string): ConnectionDefinition | undefined;
  /** Refuses unless a server that admits the caller offers the workflow. */
  callable(name: string, caller: Caller): Workflow;
  onChange(handler: () => void): () => void;
  pinned: Versions['pinned'];

  /** With every change that any process has committed, so that people read their own writes behind a load balancer. */
  latest(): Promise<Snapshot>;
  readonly versions: Versions;
  /** Where connections' `{ env }` references are read from. */
  readonly environment: Environment;
  /** Compiles `source`, or else the saved draft, for a test. */
  compileDraft(name: string, source: unknown, author: Caller): Promise<Workflow>;
  /** Commits the edits, unless they break something or the actor lacks a right. */
  edit(actor: Caller, plan: (snapshot: Snapshot) => Edit[] | Promise<Edit[]>): Promise<Proposal>;
  apply(content: Uint8Array | string, options: ApplyOptions, actor: Caller): Promise<ApplyResult>;
  close(): Promise<void>;
}

/** The saved tests that fail, among the workflows that a change publishes and those that call them. */
async function testWarnings({ before, after }: Proposal): Promise<Problem[]> {
  const changed = [...after.workflows.values()].filter((workflow) => workflow !== before.workflows.get(workflow.name));
  const warnings = await mapPaced(changed, async (workflow) =>
    (await failingTests(workflow)).map((message) => warningAt(['workflows', workflow.name, 'tests'], message)),
  );
  return warnings.flat();
}

export async function openCatalog(services: { store: Store; settings: Settings; log: Logger }): Promise<Catalog> {
  const { store, log } = services;
  const { environment } = services.settings;
  const state = await openState(store, log);
  const versions = createVersions(store, state);
  const readFile = createFileReader();

  const workflow = (name: string): Workflow | undefined =>
    state.current.workflows.get(name) ?? state.current.aliases.get(name);

  return {
    server: (name) => state.current.servers.get(name),
    servers: () => [...state.current.servers.values()],
    workflow,
    connection: (name) => connectionIn(state.current, name),
    onChange: state.onChange,
    pinned: versions.pinned,
    latest: state.latest,
    versions,
    environment,
    close: state.close,

    callable(name, caller) {
      const named = workflow(name);
      const found = new Set<Workflow>();
      for (const server of state.current.servers.values()) {
        const offered = named ? server.offers(named) && named : server.find(name);
        if (offered && server.admits(caller)) found.add(offered);
      }
      const [only, other] = found;
      if (only && !other) return only;
      if (only) {
        const names = [...found].map((candidate) => candidate.name).join(' or ');
        throw new ToolspanError('conflict', `Your servers list different workflows as ${name}. Call ${names}`);
      }
      if (!named && state.current.checked.workflow.has(name))
        throw new ToolspanError(
          'conflict',
          `${name} has errors. An editor must open it, mend them and publish it again`,
        );
      if (!named) throw new ToolspanError('not_found', `There is no published workflow named ${name}`);
      throw new ToolspanError('forbidden', `${name} is on no server that you may use`);
    },

    async compileDraft(name, source, author) {
      const snapshot = await state.latest();
      const draft = checkDraft(snapshot, name, source ?? savedItem(snapshot, 'workflow', name).source, author);
      if (draft.denial) throw new ToolspanError('forbidden', draft.denial);
      if (!draft.workflow) throw refusal('invalid', `${name} has errors`, draft.problems);
      return draft.workflow;
    },

    edit: (actor, plan) =>
      state.change(actor, async (snapshot) => {
        const proposal = await propose(snapshot, await plan(snapshot), actor);
        const faults = [...proposal.faults, ...exposures(proposal)];
        if (faults.length === 0) return proposal;
        const removes = proposal.edits.every(({ publish }) => publish === null);
        throw refusal(removes ? 'conflict' : 'invalid', 'Nothing was changed', faults);
      }),

    async apply(content, options, actor) {
      const file = await readFile(content);
      // Even one that changes nothing: the answer would confirm a guess at a secret.
      if (actor.role !== 'administrator' && file.items?.some(({ kind }) => kind !== 'workflow')) {
        throw new ToolspanError(
          'forbidden',
          'Only an administrator can apply a file that holds connections or servers',
        );
      }
      const plan = async (snapshot: Snapshot): Promise<ApplyPlan> => {
        const planned = await planApply(snapshot, file, { options, actor, environment });
        checkRights(planned, actor);
        if (!hasErrors(planned.problems)) return planned;
        throw refusal(planned.hasConflicts ? 'conflict' : 'invalid', 'Nothing was applied', planned.problems);
      };
      const applied = await (options.dryRun ? state.latest().then(plan) : state.change(actor, plan));
      const problems = [...applied.problems, ...file.locate(await testWarnings(applied))];
      return { dryRun: options.dryRun ?? false, changes: applied.changes, problems };
    },
  };
}
