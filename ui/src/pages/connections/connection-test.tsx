import { useMutation, type UseMutationResult } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { bodyOf, byName, client, type Schemas } from '../../api/client.ts';
import { ErrorAlert } from '../../components/error-alert.tsx';
import { Notice } from '../../components/notice.tsx';
import type { Fields } from '../../data/path.ts';

type Test = UseMutationResult<Schemas['ConnectionTest'], Error, Fields | undefined>;

/** Tries a definition without saving it or, given none, the saved one. */
export const useConnectionTest = (name: string): Test =>
  useMutation({
    mutationFn: (definition) =>
      client.POST('/api/v1/connections/{name}/test', { ...byName(name), body: { definition } }).then(bodyOf),
  });

export function TestResult({ test: { data, error } }: { test: Pick<Test, 'data' | 'error'> }): ReactNode {
  if (!data) return <ErrorAlert error={error} />;
  return (
    <Notice color={data.ok ? 'green' : 'red'} title={data.ok ? 'The test passed' : 'The test failed'}>
      {data.message}
    </Notice>
  );
}
