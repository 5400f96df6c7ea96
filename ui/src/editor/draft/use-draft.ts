import { useWindowEvent } from '@mantine/hooks';
import { notifications } from '@mantine/notifications';
import { useQueryClient } from '@tanstack/react-query';
import { useEffect, useState, useSyncExternalStore } from 'react';
import { usePerson } from '../../api/session.ts';
import { loadWorkflow, saveWorkflow, type Workflow } from '../requests.ts';
import { createDraft, type Draft, type DraftState } from './draft.ts';

export const workflowKey = (name: string): string[] => ['edited-workflow', name];

export function useDraft(workflow: Workflow): [Draft, DraftState] {
  const { name } = workflow;
  const person = usePerson();
  const queryClient = useQueryClient();
  const [draft] = useState(() =>
    createDraft({
      // Someone else may sign in next in this tab.
      storageKey: `toolspan-unsaved:${person.id}:${name}`,
      opened: workflow,
      load: () => loadWorkflow(name),
      async save(source, revision) {
        const saved = await saveWorkflow(name, source, revision);
        queryClient.setQueryData(workflowKey(name), saved);
        return saved;
      },
      onMerged: (by) => notifications.show({ message: `${by} changed this draft too. Both sets of changes are kept.` }),
    }),
  );
  const state = useSyncExternalStore(draft.subscribe, draft.state);

  useEffect(() => draft.receive(workflow), [draft, workflow]);
  useEffect(() => draft.open(), [draft]);
  useWindowEvent('beforeunload', (event) => {
    if (!draft.state().isSaved) event.preventDefault();
  });
  return [draft, state];
}
