import { Button, Checkbox, TextInput } from '@mantine/core';
import { IconSearch } from '@tabler/icons-react';
import { useState, type ReactNode } from 'react';
import { useChange } from '../api/use-change.ts';
import { ErrorAlert } from '../components/error-alert.tsx';
import { Rows } from '../components/list.tsx';
import { Section } from '../components/page.tsx';
import { AvailableTool, type Choice } from './available-tool.tsx';
import { publishTools, tokensOf, type UpstreamTool } from './requests.ts';

export function ToolPicker({ connection, tools }: { connection: string; tools: UpstreamTool[] }): ReactNode {
  const [search, setSearch] = useState('');
  const [choices, setChoices] = useState<Readonly<Record<string, Choice>>>({});
  const chosen = tools.flatMap((tool) => {
    const effect = choices[tool.workflow];
    return effect ? [{ ...tool, effect }] : [];
  });
  const publish = useChange(() => publishTools(connection, chosen));

  const shown = tools.filter(({ name, definition }) =>
    `${name} ${definition.description ?? ''}`.toLowerCase().includes(search.trim().toLowerCase()),
  );
  const eligible = shown.filter(({ problems }) => problems.length === 0);
  const areAllChosen = eligible.length > 0 && eligible.every(({ workflow }) => choices[workflow]);

  function toggleAll(): void {
    const entries = eligible.map(({ workflow, effect }) => [
      workflow,
      areAllChosen ? undefined : (choices[workflow] ?? effect),
    ]);
    setChoices({ ...choices, ...Object.fromEntries(entries) });
  }

  return (
    <Section
      title="Not published"
      about="A tool counts as a write, and asks for consent, unless you mark it as one that only reads."
      actions={
        <>
          <TextInput
            aria-label="Search tools"
            placeholder="Search"
            w={150}
            leftSection={<IconSearch size={16} />}
            value={search}
            onChange={(event) => setSearch(event.target.value)}
          />
          <Button
            disabled={chosen.length === 0}
            loading={publish.isPending}
            onClick={() => publish.mutate(undefined, { onSuccess: () => setChoices({}) })}
          >
            Publish{chosen.length > 0 && ` ${chosen.length} (${tokensOf(chosen)})`}
          </Button>
        </>
      }
    >
      <ErrorAlert error={publish.error} />
      <Rows>
        <Checkbox
          px="md"
          py="sm"
          label={`Choose all (${eligible.length})`}
          disabled={eligible.length === 0}
          checked={areAllChosen}
          onChange={toggleAll}
        />
        {shown.map((tool) => (
          <AvailableTool
            key={tool.workflow}
            tool={tool}
            choice={choices[tool.workflow]}
            onChange={(choice) => setChoices({ ...choices, [tool.workflow]: choice })}
          />
        ))}
      </Rows>
    </Section>
  );
}
