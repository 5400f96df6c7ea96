import { api, client, type Schemas } from './client.ts';
import { usePages, type Pages } from './use-pages.ts';

const WHOLE = { isWhole: true, pageSize: 500 };

export const useAllWorkflows = (): readonly Schemas['WorkflowSummary'][] =>
  usePages(['workflows'], (query) => client.GET('/api/v1/workflows', { params: { query } }), WHOLE).items ?? [];

export const useAllConnections = (): readonly Schemas['Connection'][] | undefined =>
  usePages(['connections'], (query) => client.GET('/api/v1/connections', { params: { query } }), WHOLE).items;

export const useAllPeople = (): Pages<Schemas['Person']> =>
  usePages(['people'], (query) => client.GET('/api/v1/users', { params: { query } }), WHOLE);

export const useGroupNames = (): string[] =>
  api.useQuery('get', '/api/v1/groups').data?.items.map(({ name }) => name) ?? [];
