import { Tabs } from '@mantine/core';
import { useHotkeys } from '@mantine/hooks';
import { useQueryClient } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { useSearchParams } from 'wouter';
import { INPUT } from '../canvas/step-tree.ts';
import { dialogOnDemand, onDemand } from '../components/on-demand.tsx';
import { type Typed, UnfinishedTexts } from '../forms/use-parsed-text.ts';
import { BuildView } from './build-view.tsx';
import { useCheck } from './draft/use-check.ts';
import { useDraft, workflowKey } from './draft/use-draft.ts';
import { EditorContext, type EditorState, type Selection } from './editor-context.ts';
import classes from './editor.module.css';
import { ModelView } from './model-view.tsx';
import { loadWorkflow, type Format, type Workflow } from './requests.ts';
import { useTests } from './testing/use-tests.ts';
import { TopBar } from './top-bar.tsx';

const SourceView = onDemand(() => import('./source-view.tsx'));
const HistoryView = onDemand(() => import('./publishing/history-view.tsx'));
const PublishDialog = dialogOnDemand(() => import('./publishing/publish-dialog.tsx'));
const ClashDialog = dialogOnDemand(() => import('./draft/clash-dialog.tsx'));

const VIEWS = { build: 'Build', model: 'What the model sees', source: 'Source', history: 'History' };
/** Below this width a panel covers the canvas, as editor.module.css has it. */
const WIDE = '(width >= 62em)';

export function Editor({ workflow, format }: { workflow: Workflow; format: Format }): ReactNode {
  const { name } = workflow;
  const queryClient = useQueryClient();
  const [query] = useSearchParams();
  const [draft, draftState] = useDraft(workflow);
  const source = draftState.history.present;
  const check = useCheck(name, source);
  const tests = useTests(name, source, query.get('data') ?? undefined);
  const [view, setView] = useState('build');
  const [isPublishing, setPublishing] = useState(false);
  const [hasTextFault, setTextFault] = useState(false);
  const [unfinishedTexts] = useState(() => new Map<string, Typed>());
  const [selection, setSelection] = useState<Selection>(() => {
    if (query.has('test')) return 'test';
    return matchMedia(WIDE).matches ? INPUT : undefined;
  });
  useHotkeys([
    ['mod+z', draft.undo],
    ['mod+shift+z', draft.redo],
    ['mod+y', draft.redo],
  ]);

  const editor: EditorState = {
    workflow,
    source,
    draft,
    edit: draft.edit,
    format,
    check,
    tests,
    select(next) {
      setSelection(next);
      setView('build');
    },
    async refresh() {
      const loaded = await loadWorkflow(name);
      draft.receive(loaded);
      queryClient.setQueryData(workflowKey(name), loaded);
    },
  };

  const tabs = (
    <Tabs.List>
      {Object.entries(VIEWS).map(([value, label]) => (
        <Tabs.Tab key={value} value={value}>
          {label}
        </Tabs.Tab>
      ))}
    </Tabs.List>
  );

  return (
    <EditorContext value={editor}>
      <Tabs className={classes.editor} keepMounted={false} value={view} onChange={(next) => setView(next ?? view)}>
        <TopBar state={draftState} hasTextFault={hasTextFault} tabs={tabs} onPublish={() => setPublishing(true)} />
        <main className={classes.main}>
          <Tabs.Panel value="build">
            <UnfinishedTexts value={unfinishedTexts}>
              <BuildView selection={selection} />
            </UnfinishedTexts>
          </Tabs.Panel>
          <Tabs.Panel value="model">
            <ModelView />
          </Tabs.Panel>
          <Tabs.Panel value="source">
            <SourceView onFault={setTextFault} />
          </Tabs.Panel>
          <Tabs.Panel value="history">
            <HistoryView />
          </Tabs.Panel>
        </main>
      </Tabs>
      {isPublishing && <PublishDialog onClose={() => setPublishing(false)} />}
      {draftState.clash && <ClashDialog clash={draftState.clash} onSettle={draft.settleClash} />}
    </EditorContext>
  );
}
