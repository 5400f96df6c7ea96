import { Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { onDemand } from '../../components/on-demand.tsx';
import { isEqual, type Fields } from '../../data/path.ts';

const MarkedYaml = onDemand(() => import('./marked-yaml.tsx'));

export function Difference({ before, after }: { before: Fields; after: Fields }): ReactNode {
  if (!isEqual(before, after)) return <MarkedYaml before={before} after={after} />;
  return (
    <Text size="sm" c="dimmed">
      There is no difference.
    </Text>
  );
}
