import { Button, Group, List, Text } from '@mantine/core';
import { useEffect, useState, type ReactNode } from 'react';
import { MAX_TOOLS_AT_ONCE } from '../../../src/api/imports/limits.ts';
import { ApiError, bodyOf, client, type Schemas } from '../api/client.ts';
import { useChange } from '../api/use-change.ts';
import { ErrorAlert } from '../components/error-alert.tsx';
import { FormDialog } from '../components/form.tsx';
import { Empty } from '../components/list.tsx';
import { Section } from '../components/page.tsx';
import { countOf } from '../data/preview.ts';
import { ConnectionStep, type Settings } from './connection-step.tsx';
import classes from './imports.module.css';
import { Notes } from './notes.tsx';
import { Outcome } from './outcome.tsx';
import { firstTicked, isReplacement, type Selection, selectionOf, type Tool } from './selection.ts';
import { ToolPicker } from './tool-picker.tsx';

function Total({ selection: { tools, tokens, crowding } }: { selection: Selection }): ReactNode {
  return (
    <div role="status">
      <Text size="sm" fw={600}>
        {tools.length > 0
          ? `${countOf(tools.length, 'tool')} · about ${countOf(tokens, 'token')}`
          : 'No tool is chosen'}
      </Text>
      {crowding && (
        <Text fz={13} c="var(--mantine-color-orange-text)">
          Too much for an assistant: it would read {countOf(crowding.count, 'tool')}, about{' '}
          {countOf(crowding.tokens, 'token')}, before every answer. Choose fewer, or split them between servers.
        </Text>
      )}
      {tools.length > MAX_TOOLS_AT_ONCE && (
        <Text fz={13} c="var(--mantine-color-error)">
          At most {MAX_TOOLS_AT_ONCE} can be added at once.
        </Text>
      )}
    </div>
  );
}

function ReplaceDialog({
  tools,
  ...dialog
}: {
  tools: Tool[];
  onSubmit(): Promise<unknown>;
  onClose(): void;
}): ReactNode {
  return (
    <FormDialog title={`Replace ${countOf(tools.length, 'tool')}?`} action="Replace" isDangerous {...dialog}>
      <List size="sm" style={{ overflowWrap: 'anywhere' }}>
        {tools.map(({ name, status, existing }) => (
          <List.Item key={name}>{status === 'edited' ? `${name}, edited by ${existing?.updatedBy}` : name}</List.Item>
        ))}
      </List>
      <Text size="sm" c="dimmed">
        Published versions stay in each tool's history. An edit that was never published is lost.
      </Text>
    </FormDialog>
  );
}

interface Props {
  readonly offer: Schemas['Offer'];
  readonly isConnector?: boolean;
  /** Stands first, until the tools are added. */
  readonly children?: ReactNode;
}

/** From an offer to tools in the catalog: its connections to fill in, its tools to choose from, and its notes. */
export function OfferForm({ offer, isConnector = false, children }: Props): ReactNode {
  const [ticked, setTicked] = useState(() => firstTicked(offer, isConnector));
  const [settings, setSettings] = useState<ReadonlyMap<string, Settings | undefined>>(
    () => new Map(offer.connections.map(({ name, existing }) => [name, existing ? undefined : {}])),
  );
  const [asking, setAsking] = useState<{ publish: boolean }>();
  const selection = selectionOf(offer, ticked);
  const { tools } = selection;
  const replaced = tools.filter(isReplacement);
  // Of several connections, only those that the chosen tools use are asked for.
  const hasMany = offer.connections.length > 1;
  const connections = offer.connections.filter(
    ({ name }) => !hasMany || tools.some((tool) => tool.connections.includes(name)),
  );

  const add = useChange(async (publish: boolean) => {
    const filled = connections.flatMap(({ name, existing }) => {
      const typed = settings.get(name);
      return typed ? [[name, { settings: typed, revision: existing?.revision }] as const] : [];
    });
    const body = {
      parcel: offer.parcel,
      tools: tools.map(({ name }) => name),
      publish,
      connections: Object.fromEntries(filled),
      replace: Object.fromEntries(replaced.map(({ name, existing }) => [name, existing?.revision ?? 0])),
    };
    return bodyOf(await client.POST('/api/v1/imports', { body }));
  });
  const problems = add.error instanceof ApiError ? add.error.problems : [];
  const isAboutFields =
    problems.length > 0 &&
    problems.every(({ path: [, name, ...at] }) =>
      connections.some(
        (found) =>
          settings.get(found.name) && found.name === name && found.fields.some(({ key }) => key === at.join('.')),
      ),
    );
  useEffect(() => {
    if (add.error)
      document
        .querySelector<HTMLElement>('input[aria-invalid=true], [data-invalid] input, input[data-invalid]')
        ?.focus();
  }, [add.error]);

  if (add.data) return <Outcome added={add.data} />;

  const submit = (publish: boolean): void => (replaced.length > 0 ? setAsking({ publish }) : add.mutate(publish));
  const isWithinLimit = tools.length <= MAX_TOOLS_AT_ONCE;
  const updatesOnly = tools.length === 0 && connections.some(({ name, existing }) => existing && settings.get(name));
  const asksForSecret = connections.some(
    ({ name, fields }) => settings.get(name) && fields.some(({ isSecret }) => isSecret),
  );
  const connect = connections.length > 0 && (
    <Section
      title={connections.length > 1 ? 'Connections' : 'Connection'}
      about={asksForSecret && 'Secrets are stored encrypted, and never shown again.'}
    >
      {connections.map((connection) => (
        <ConnectionStep
          key={connection.name}
          parcel={offer.parcel}
          connection={connection}
          foldsAddress={isConnector}
          settings={settings.get(connection.name)}
          problems={problems}
          onChange={(typed) => {
            add.reset();
            setSettings(new Map(settings).set(connection.name, typed));
          }}
        />
      ))}
    </Section>
  );

  return (
    <>
      {children}
      {!hasMany && connect}
      <Section
        title="Tools"
        about="Choose only what you need. An assistant reads every tool's description before it answers, and tokens measure how much text that is."
      >
        {offer.tools.length > 0 ? (
          <ToolPicker
            tools={offer.tools}
            ticked={ticked}
            neededBy={selection.neededBy}
            onChange={(next) => {
              add.reset();
              setTicked(next);
            }}
          />
        ) : (
          <Empty>Nothing here can become a tool. The notes say why.</Empty>
        )}
      </Section>
      {hasMany && connect}
      <Notes offer={offer} />
      <div className={classes.bar}>
        {add.error && !isAboutFields ? <ErrorAlert error={add.error} /> : <Total selection={selection} />}
        <Group gap="xs">
          <Button
            variant="default"
            disabled={!updatesOnly && (tools.length === 0 || !isWithinLimit)}
            loading={add.isPending && !add.variables}
            onClick={() => submit(false)}
          >
            {updatesOnly ? 'Save connection' : 'Save as drafts'}
          </Button>
          <Button
            disabled={!isWithinLimit || tools.every(({ gaps }) => gaps.length > 0)}
            loading={add.isPending && add.variables}
            onClick={() => submit(true)}
          >
            Add and publish
          </Button>
        </Group>
      </div>
      {asking && (
        <ReplaceDialog
          tools={replaced}
          onSubmit={async () => add.mutate(asking.publish)}
          onClose={() => setAsking(undefined)}
        />
      )}
    </>
  );
}
