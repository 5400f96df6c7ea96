import { Anchor, Button, Stack } from '@mantine/core';
import { useEffect, type ReactNode } from 'react';
import { Link, useLocation } from 'wouter';
import type { Schemas } from '../api/client.ts';
import { editorPath } from '../components/editor-path.ts';
import { Row, Rows } from '../components/list.tsx';
import { Notice } from '../components/notice.tsx';
import { Section } from '../components/page.tsx';
import { countOf } from '../data/preview.ts';
import { Published } from '../editor/publishing/published.tsx';

export function Outcome({
  added: { connections, needAccount, published, drafts, servers },
}: {
  added: Schemas['Added'];
}): ReactNode {
  const [, navigate] = useLocation();
  useEffect(() => void window.scrollTo(0, 0), []);
  const parts = [
    published.length > 0 && `Published ${countOf(published.length, 'tool')}.`,
    drafts.length > 0 && `Saved ${countOf(drafts.length, 'draft')}.`,
    connections.length > 0 && `Saved the connection${connections.length > 1 ? 's' : ''} ${connections.join(', ')}.`,
  ];
  return (
    <Stack gap="lg">
      <Notice color="green">{parts.filter(Boolean).join(' ')}</Notice>
      {needAccount.map((name) => (
        <Notice key={name} color="yellow" title="One more step">
          The tools work once you{' '}
          <Anchor component={Link} href={`/connections/${name}`} inherit c="inherit" underline="always">
            connect an account to {name}
          </Anchor>
          .
        </Notice>
      ))}
      {drafts.length > 0 && (
        <Section title="Drafts" about="No assistant sees a draft. Open one to finish and publish it.">
          <Rows>
            {drafts.map((name) => (
              <Row key={name} title={name} href={editorPath(name)} />
            ))}
          </Rows>
        </Section>
      )}
      {published.length > 0 ? (
        <Section title="Your server">
          <Published servers={servers} onDone={() => navigate('/workflows')} />
        </Section>
      ) : (
        <Button component={Link} href="/workflows" ml="auto">
          Done
        </Button>
      )}
    </Stack>
  );
}
