import { useState, type ReactNode } from 'react';
import { stringifyJson } from '../../../../src/core/json.ts';
import { byId, client, type Schemas } from '../../api/client.ts';
import { onDemand } from '../../components/on-demand.tsx';

const SchemaForm = onDemand(async () => ({ default: (await import('../../forms/schema-form.tsx')).SchemaForm }));

interface Answer {
  /** Nothing where a yes is all that is asked for. */
  readonly fields: ReactNode;
  approve(): Promise<unknown>;
  reject(reason?: string): Promise<unknown>;
}

export function useAnswer({ id, kind, schema = {} }: Pick<Schemas['Approval'], 'id' | 'kind' | 'schema'>): Answer {
  const [value, setValue] = useState<unknown>(schema.properties ? {} : undefined);
  const decide = (body: { approve: boolean; reason?: string; value?: unknown }): Promise<unknown> =>
    client.POST('/api/v1/approvals/{id}/decision', { ...byId(id), body, bodySerializer: stringifyJson });
  const label = schema.properties ? undefined : 'Your answer';
  return {
    fields: kind === 'ask' && <SchemaForm schema={schema} label={label} value={value} onChange={setValue} />,
    approve: () => decide({ approve: true, value }),
    reject: (reason) => decide({ approve: false, reason }),
  };
}
