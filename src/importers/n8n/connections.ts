import { isObject, type JsonObject } from '../../core/json.ts';
import { createNames, toName, variableName } from '../naming.ts';
import { isStandIn } from '../secrets/secret-text.ts';
import type { N8nNode } from './graph.ts';

/** Gives `{ env: CONNECTION_SUFFIX }`. An export has a `value` only for a key that was written into a node. */
export type Variable = (suffix: string, value?: string) => JsonObject;
export type Define = (variable: Variable) => JsonObject;

export interface Connections {
  readonly definitions: Record<string, JsonObject>;
  /** By variable. */
  readonly values: Record<string, string>;
  /** The name of the connection so defined for this node's credential. It is made on first use. */
  nameFor(title: string, node: N8nNode, define: Define): string;
}

export function createConnections(note: (subject: string, message: string) => void): Connections {
  const definitions: Record<string, JsonObject> = {};
  const names = new Map<string, string>();
  const values: Record<string, string> = {};
  const taken = createNames();
  return {
    definitions,
    values,
    nameFor(title, node, define) {
      const accounts = Object.values(node.credentials ?? {}).map((account) =>
        isObject(account) ? (account.id ?? account.name) : account,
      );
      const key = JSON.stringify([accounts, define((suffix, value = '') => ({ suffix, value }))]);
      const known = names.get(key);
      if (known) return known;

      const name = taken.claim(toName(title, 'api'));
      const variables = new Set<string>();
      const definition = define((suffix, value) => {
        const env = variableName(name, suffix);
        variables.add(env);
        if (value && !isStandIn(value)) values[env] = value;
        return { env };
      });
      names.set(key, name);
      definitions[name] = { kind: 'http', ...definition };
      if (variables.size > 0)
        note(`Connection ${name}`, `Set ${[...variables].join(', ')}: the file holds no credentials.`);
      return name;
    },
  };
}

export const bearerAuth: Define = (variable) => ({ type: 'bearer', token: variable('TOKEN') });
export const basicAuth: Define = (variable) => ({
  type: 'basic',
  username: variable('USER'),
  password: variable('PASSWORD'),
});
export const keyAuth =
  (type: 'header' | 'query', name: string, key?: string): Define =>
  (variable) => ({ type, name, value: variable('KEY', key) });
