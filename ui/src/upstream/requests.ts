import { byName, client, type Schemas } from '../api/client.ts';
import { countOf } from '../data/preview.ts';

export type UpstreamTool = Schemas['UpstreamTool'];

export const tokensOf = (tools: readonly UpstreamTool[]): string =>
  countOf(
    tools.reduce((sum, { tokens }) => sum + tokens, 0),
    'token',
  );

export const publishTools = (connection: string, tools: readonly UpstreamTool[]): Promise<unknown> =>
  client.POST('/api/v1/connections/{name}/tools', {
    ...byName(connection),
    body: { tools: tools.map(({ workflow, digest, effect }) => ({ workflow, digest, effect })) },
  });

export const unpublishTool = ({ workflow }: UpstreamTool): Promise<unknown> =>
  client.POST('/api/v1/workflows/{name}/unpublish', byName(workflow));
