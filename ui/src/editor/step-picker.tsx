import { SimpleGrid, Text, UnstyledButton } from '@mantine/core';
import { IconClipboard, type Icon } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { isObject } from '../../../src/core/json.ts';
import type { Path } from '../../../src/core/problem.ts';
import { useAllConnections } from '../api/choices.ts';
import { KindIcon } from '../canvas/canvas-nodes.tsx';
import { lookOf, nameOf } from '../canvas/step-look.ts';
import { allSteps } from '../canvas/step-tree.ts';
import { Dialog } from '../components/dialog.tsx';
import { textOf, valueAt, withValue, type Fields } from '../data/path.ts';
import { blankOf, labelOf, type Schema } from '../forms/json-schema.ts';
import { pasteStep } from './document/step-edits.ts';
import { useEditor } from './editor-context.ts';
import classes from './editor.module.css';
import { useCopiedStep } from './step-commands.ts';

/** Where a kind's least config, or its own name as the id, would be a poor start. A step with no value needs no id. */
const STARTS: Readonly<Record<string, Fields>> = {
  http: { id: 'request' },
  sql: { id: 'query' },
  set: { id: 'value' },
  each: { id: 'loop' },
  switch: { id: 'choice', switch: [{ when: '' }, {}] },
  wait: { id: undefined, wait: '5s' },
  fail: { id: undefined },
  todo: { id: undefined },
};

/** A field that is missing gets a clearer message than one that is empty. */
function leastConfig(schema: Schema): unknown {
  const blank = blankOf(schema, schema);
  return isObject(blank) ? Object.fromEntries(Object.entries(blank).filter(([, value]) => value !== '')) : blank;
}

interface ChoiceProps {
  readonly look: { icon: Icon; color: string };
  readonly title: string;
  readonly description: string;
  onClick(): void;
}

function Choice({ look, title, description, onClick }: ChoiceProps): ReactNode {
  return (
    <UnstyledButton className={classes.choice} onClick={onClick}>
      <KindIcon icon={look.icon} color={look.color} />
      <span>
        <Text span display="block" fz={13} fw={600}>
          {title}
        </Text>
        <Text span display="block" fz="xs" c="dimmed">
          {description}
        </Text>
      </span>
    </UnstyledButton>
  );
}

function KindChoice({ kind, schema, onAdd }: { kind: string; schema: Schema; onAdd(step: Fields): void }): ReactNode {
  const { source } = useEditor();
  const wanted = valueAt(schema, ['properties', 'connection', 'x-connection']);
  const connections = useAllConnections()?.filter((connection) => connection.kind === wanted);

  function add(): void {
    const used = allSteps(source).map(({ step }) => valueAt(step, [kind, 'connection']));
    const likely = used.findLast(Boolean) ?? (connections?.length === 1 ? connections[0]?.name : undefined);
    const { id, ...config }: Fields = { id: kind, [kind]: leastConfig(schema), ...STARTS[kind] };
    const step = id ? { id, ...config } : config;
    onAdd(likely && connections?.length ? withValue(step, [kind, 'connection'], likely) : step);
  }

  return (
    <Choice look={lookOf(kind)} title={labelOf(kind, schema)} description={textOf(schema.description)} onClick={add} />
  );
}

export function StepPicker({ at, onClose }: { at: Path; onClose(): void }): ReactNode {
  const { format, edit, select } = useEditor();
  const [copied] = useCopiedStep();

  function add(step: Fields): void {
    edit((source) => pasteStep(source, at, step));
    select(at);
    onClose();
  }

  return (
    <Dialog onClose={onClose} title="Add a step" size={700}>
      <SimpleGrid cols={{ base: 1, xs: 2 }} spacing={2} mx={-8}>
        {copied && (
          <Choice
            look={{ icon: IconClipboard, color: 'gray' }}
            title={`Paste ${nameOf(copied)}`}
            description="The step that you copied"
            onClick={() => add(copied)}
          />
        )}
        {Object.entries(format.steps).map(([kind, schema]) => (
          <KindChoice key={kind} kind={kind} schema={schema} onAdd={add} />
        ))}
      </SimpleGrid>
    </Dialog>
  );
}
