import { Badge } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Schemas } from '../../api/client.ts';
import { Row } from '../../components/list.tsx';
import { Time } from '../../components/time.tsx';

export type Approval = Schemas['ApprovalView'];

const STATUSES = {
  pending: { color: 'yellow', label: 'Waiting' },
  approved: { color: 'green', label: 'Approved' },
  rejected: { color: 'red', label: 'Rejected' },
  expired: { color: 'gray', label: 'Expired' },
  cancelled: { color: 'gray', label: 'Withdrawn' },
};

export function ApprovalBadge({ approval: { status, kind, mayDecide } }: { approval: Approval }): ReactNode {
  if (mayDecide) return <Badge>Waiting for you</Badge>;
  const { color, label } = STATUSES[status];
  return <Badge color={color}>{kind === 'ask' && status === 'approved' ? 'Answered' : label}</Badge>;
}

export function ApprovalRow({ approval }: { approval: Approval }): ReactNode {
  const { id, title, caller, message, createdAt } = approval;
  return (
    <Row
      href={`/approvals/${id}`}
      title={title}
      detail={`${message} · ${caller.name}`}
      facts={[<Time key="asked" at={createdAt} />]}
    >
      <ApprovalBadge approval={approval} />
    </Row>
  );
}
