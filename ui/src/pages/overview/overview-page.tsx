import { Anchor, Button, Group, NativeSelect, SimpleGrid, Table, Text } from '@mantine/core';
import { keepPreviousData } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { api, type Schemas } from '../../api/client.ts';
import { ConnectorLink } from '../../components/connector-link.tsx';
import { ChoiceFilter, useFilters } from '../../components/filters.tsx';
import { Empty, Rows } from '../../components/list.tsx';
import { Loaded } from '../../components/loaded.tsx';
import { Card, Page } from '../../components/page.tsx';
import { formatDuration } from '../../components/time.tsx';
import { Attention } from './attention.tsx';
import { Charts } from './charts.tsx';

const POLL_MS = 30_000;
const MAX_TOOLS_SHOWN = 20;
const RANGES = {
  '24h': { label: 'Last 24 hours', timeFormat: { hour: 'numeric', minute: '2-digit' } },
  '7d': { label: 'Last 7 days', timeFormat: { weekday: 'short', day: 'numeric', hour: 'numeric' } },
  '30d': { label: 'Last 30 days', timeFormat: { month: 'short', day: 'numeric' } },
} as const;

type Stats = Schemas['RunStats'];
type Range = keyof typeof RANGES;

const FIGURE_NAMES = ['Calls', 'Errors', 'Typical time', 'Slowest 5%'];
const figuresOf = ({ calls, errors, p50Ms, p95Ms }: Stats['total']): string[] => [
  ...[calls, errors].map((count) => count.toLocaleString('en')),
  ...[p50Ms, p95Ms].map((ms) => (ms === undefined ? '–' : formatDuration(ms))),
];

function Totals({ total }: Pick<Stats, 'total'>): ReactNode {
  return (
    <SimpleGrid cols={{ base: 2, md: 4 }}>
      {figuresOf(total).map((figure, index) => (
        <Card key={index}>
          <Text fz={13} c="dimmed">
            {FIGURE_NAMES[index]}
          </Text>
          <Text fz={24} fw={600} lh={1.3}>
            {figure}
          </Text>
        </Card>
      ))}
    </SimpleGrid>
  );
}

function Tools({ workflows }: Pick<Stats, 'workflows'>): ReactNode {
  const column = (index: number): object => ({ ta: 'end', visibleFrom: index > 1 ? 'xs' : undefined });
  return (
    <Rows>
      <Table horizontalSpacing="md" verticalSpacing={10} borderColor="var(--line)" tabularNums>
        <Table.Thead c="dimmed" fz={13}>
          <Table.Tr>
            <Table.Th fw={400}>{workflows.length > MAX_TOOLS_SHOWN ? 'Most called tools' : 'Tool'}</Table.Th>
            {FIGURE_NAMES.map((name, index) => (
              <Table.Th key={name} fw={400} {...column(index)}>
                {name}
              </Table.Th>
            ))}
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {workflows.slice(0, MAX_TOOLS_SHOWN).map(({ workflow, ...figures }) => (
            <Table.Tr key={workflow}>
              <Table.Td style={{ overflowWrap: 'anywhere' }}>
                <Anchor component={Link} href={`/runs?workflow=${workflow}`} inherit fw={550} c="inherit">
                  {workflow}
                </Anchor>
              </Table.Td>
              {figuresOf(figures).map((figure, index) => (
                <Table.Td key={index} {...column(index)}>
                  {figure}
                </Table.Td>
              ))}
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
    </Rows>
  );
}

function NoCalls(): ReactNode {
  const workflows = api.useQuery('get', '/api/v1/workflows', { params: { query: { limit: 1 } } });
  const link = (href: string, label: string): ReactNode => (
    <Button component={Link} href={href}>
      {label}
    </Button>
  );
  return (
    <Loaded query={workflows}>
      {({ items }) =>
        items.length === 0 ? (
          <Empty
            title="Make your first tool"
            action={
              <Group gap="xs" justify="center">
                {link('/workflows/new', 'New workflow')}
                <ConnectorLink />
              </Group>
            }
          >
            A workflow turns a request to your CRM or helpdesk into a tool for ChatGPT, Claude and others.
          </Empty>
        ) : (
          <Empty title="No calls in this period" action={link('/servers/default', 'Connect an assistant')}>
            Calls, errors and times appear here once an assistant uses a tool.
          </Empty>
        )
      }
    </Loaded>
  );
}

export default function OverviewPage(): ReactNode {
  const [{ range: asked = '', workflow }, setFilter] = useFilters();
  const range = Object.hasOwn(RANGES, asked) ? (asked as Range) : '24h';
  const options = { placeholderData: keepPreviousData, refetchInterval: POLL_MS };
  const all = api.useQuery('get', '/api/v1/runs/stats', { params: { query: { range } } }, options);
  const shown = api.useQuery('get', '/api/v1/runs/stats', { params: { query: { range, workflow } } }, options);
  const tools = Object.fromEntries(all.data?.workflows.map((tool) => [tool.workflow, tool.workflow]) ?? []);

  const filters = (
    <>
      <ChoiceFilter name="workflow" label="Tool" any="All tools" choices={tools} />
      <NativeSelect
        aria-label="Period"
        data={Object.entries(RANGES).map(([value, { label }]) => ({ value, label }))}
        value={range}
        onChange={({ target }) => setFilter('range', target.value)}
      />
    </>
  );
  return (
    <Page title="Overview" actions={filters}>
      <Attention />
      <Loaded query={shown}>
        {({ total, series, workflows }) =>
          total.calls === 0 ? (
            <NoCalls />
          ) : (
            <>
              <Totals total={total} />
              <Charts series={series} timeFormat={RANGES[range].timeFormat} />
              <Tools workflows={workflows} />
            </>
          )
        }
      </Loaded>
    </Page>
  );
}
