import type { ReactNode } from 'react';
import { useBrokenConnections } from '../../api/use-broken-connections.ts';
import { usePendingApprovals } from '../../api/use-pending-approvals.ts';
import { HealthMark } from '../../components/health-mark.tsx';
import { Row, Rows } from '../../components/list.tsx';
import { countOf } from '../../data/preview.ts';

/** What waits for someone. Nothing, on a good day. */
export function Attention(): ReactNode {
  const { items: waiting = [], hasMore } = usePendingApprovals();
  const broken = useBrokenConnections().data?.items ?? [];
  if (waiting.length + broken.length === 0) return null;
  return (
    <Rows>
      {waiting.length > 0 && (
        <Row
          href="/approvals"
          icon={<HealthMark status="warning" />}
          title={`${hasMore ? 'Over ' : ''}${countOf(waiting.length, 'call')} waiting for a person`}
          detail={[...new Set(waiting.map(({ title }) => title))].join(', ')}
        />
      )}
      {broken.map(({ name, message }) => (
        <Row
          key={name}
          href={`/connections/${name}`}
          icon={<HealthMark status="failed" />}
          title={`The connection ${name} is failing`}
          detail={message}
        />
      ))}
    </Rows>
  );
}
