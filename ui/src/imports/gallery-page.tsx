import { Badge, Group, Text } from '@mantine/core';
import { IconApi, IconServer, IconTerminal2, IconTopologyStar3 } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { api, type Schemas } from '../api/client.ts';
import { Loaded } from '../components/loaded.tsx';
import { Page, Section } from '../components/page.tsx';
import { FORMATS } from './formats.ts';
import classes from './imports.module.css';

const CATEGORIES: Readonly<Record<string, string>> = { crm: 'CRM', tickets: 'Tickets', chat: 'Chat' };
const FORMAT_ICONS = { openapi: IconApi, curl: IconTerminal2, n8n: IconTopologyStar3 };

interface CardProps {
  readonly href: string;
  readonly mark: ReactNode;
  readonly title: string;
  readonly summary: string;
  readonly isAdded?: boolean;
}

function LinkCard({ href, mark, title, summary, isAdded }: CardProps): ReactNode {
  return (
    <Link href={href} className={classes.card}>
      <span className={classes.mark} aria-hidden>
        {mark}
      </span>
      <div>
        <Group gap="xs">
          <Text fw={600} size="sm">
            {title}
          </Text>
          {isAdded && <Badge color="green">Added</Badge>}
        </Group>
        <Text fz={13} c="dimmed">
          {summary}
        </Text>
      </div>
    </Link>
  );
}

/** `HubSpot` gives `HS`, and `Zendesk` gives `Ze`. */
const monogramOf = (title: string): string => /^([A-Z]).*?([A-Z])/.exec(title)?.slice(1).join('') ?? title.slice(0, 2);

function Category({ title, connectors }: { title: string; connectors: Schemas['Connector'][] }): ReactNode {
  return (
    <Section title={title}>
      <div className={classes.cards}>
        {connectors.map(({ name, title: vendor, summary, addedAs }) => (
          <LinkCard
            key={name}
            href={`/connectors/${name}`}
            mark={monogramOf(vendor)}
            title={vendor}
            summary={summary}
            isAdded={addedAs.length > 0}
          />
        ))}
      </div>
    </Section>
  );
}

export default function GalleryPage(): ReactNode {
  return (
    <Page title="Connectors" about="Ready tools for the systems that you use. Choose one, sign in, and publish.">
      <Loaded query={api.useQuery('get', '/api/v1/connectors')}>
        {({ items }) => (
          <>
            {[...new Set(items.map(({ category }) => category))].map((category) => (
              <Category
                key={category}
                title={CATEGORIES[category] ?? category}
                connectors={items.filter((connector) => connector.category === category)}
              />
            ))}
            <Section title="Another system">
              <div className={classes.cards}>
                {FORMATS.map(({ format, title, summary }) => {
                  const Icon = FORMAT_ICONS[format];
                  const mark = <Icon size={20} stroke={1.75} />;
                  return <LinkCard key={format} href={`/import?from=${format}`} {...{ mark, title, summary }} />;
                })}
                <LinkCard
                  href="/connections?add=mcp"
                  mark={<IconServer size={20} stroke={1.75} />}
                  title="MCP server"
                  summary="Publish another server's tools under Toolspan's sign-in, consent and log."
                />
              </div>
            </Section>
          </>
        )}
      </Loaded>
    </Page>
  );
}
