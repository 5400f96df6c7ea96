import { parseJson, stringifyJson } from '../../../src/core/json.ts';
import { byName, client, type Schemas } from '../api/client.ts';
import type { Fields } from '../data/path.ts';

export type Workflow = Schemas['Workflow'];
export type Format = Schemas['Format'];
export type Check = Schemas['WorkflowCheck'];

// A document may hold integers that JSON.parse would round, so it travels as text.
export const sendExactly = { bodySerializer: stringifyJson };
export const readExactly = <Body>({ data }: { data?: string }): Body => parseJson(data as string) as Body;

export const loadWorkflow = (name: string): Promise<Workflow> =>
  client.GET('/api/v1/workflows/{name}', { ...byName(name), parseAs: 'text' }).then(readExactly<Workflow>);

export const saveWorkflow = (name: string, source: Fields, revision: number): Promise<Workflow> =>
  client
    .PUT('/api/v1/workflows/{name}', { ...byName(name), ...sendExactly, body: { source, revision }, parseAs: 'text' })
    .then(readExactly<Workflow>);

export const loadVersion = (name: string, version: number): Promise<Schemas['Version']> =>
  client
    .GET('/api/v1/workflows/{name}/versions/{version}', { params: { path: { name, version } }, parseAs: 'text' })
    .then(readExactly<Schemas['Version']>);

export const checkSource = (name: string, source: Fields): Promise<Check> =>
  client
    .POST('/api/v1/workflows/{name}/check', { ...byName(name), ...sendExactly, body: { source }, parseAs: 'text' })
    .then(readExactly<Check>);

export const evaluate = (
  body: { template?: string; code?: string; scope: Fields },
  signal: AbortSignal,
): Promise<Schemas['Evaluation']> =>
  client
    .POST('/api/v1/expressions/evaluate', { ...sendExactly, body, signal, parseAs: 'text' })
    .then(readExactly<Schemas['Evaluation']>);
