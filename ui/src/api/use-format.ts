import type { UseQueryResult } from '@tanstack/react-query';
import { api, type Schemas } from './client.ts';

/** The schemas that forms are drawn from. They change only with the bridge's version. */
export const useFormat = (): UseQueryResult<Schemas['Format'], unknown> =>
  api.useQuery('get', '/api/v1/format', undefined, { staleTime: Infinity });
