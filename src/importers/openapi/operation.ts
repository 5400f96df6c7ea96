import { BUILT_IN_TOOL_NAMES } from '../../workflow/presentation.ts';
import type { ImportNote } from '../import-result.ts';
import { createNames, markedName, toName } from '../naming.ts';
import type { Secrets } from '../secrets/secrets.ts';
import { dereference, type Fields, fieldsOf, listOf, Unsupported, wordsOf } from './api-document.ts';
import { serverOf } from './servers.ts';

const METHODS = ['get', 'put', 'post', 'delete', 'patch', 'head', 'options', 'trace', 'query'];

export interface Operation {
  /** The workflow's name. */
  readonly name: string;
  readonly method: string;
  readonly path: string;
  readonly tags: string[];
  /** As the document has it, with the servers and parameters of its path. */
  readonly fields: Fields;
}

export const labelOf = ({ method, path }: Pick<Operation, 'method' | 'path'>): string => `${method} ${path}`;

/** A name depends on its own operation and on no order, so it stays the same when the document is imported again. */
function withNames(operations: Omit<Operation, 'name'>[]): Operation[] {
  const wanted = operations.map((operation) => {
    const id = wordsOf(operation.fields.operationId);
    return toName(/[a-z]/i.test(id) ? id : labelOf(operation).replaceAll('{', ' by '), 'operation');
  });
  const uses = new Map<string, number>();
  for (const name of wanted) uses.set(name, (uses.get(name) ?? 0) + 1);
  const names = createNames();
  return operations.map((operation, index) => {
    const name = wanted[index]!;
    const isFree = uses.get(name) === 1 && !BUILT_IN_TOOL_NAMES.includes(name);
    return { ...operation, name: names.claim(isFree ? name : markedName(name, labelOf(operation))) };
  });
}

/** Leaves out those of a path that is a reference. */
export const countOperations = ({ paths }: Fields): number =>
  Object.values(fieldsOf(paths)).reduce<number>(
    (count, item) => count + Object.keys(fieldsOf(item)).filter((key) => METHODS.includes(key)).length,
    0,
  );

export function listOperations(document: Fields, secrets: Secrets, notes: ImportNote[]): Operation[] {
  const paths = Object.entries(fieldsOf(document.paths)).filter(([path]) => !path.startsWith('x-'));
  const origin = URL.parse(serverOf(document, {}, secrets).url ?? '')?.origin ?? 'http://host';
  const operations = paths.flatMap(([written, value]) => {
    // A webhook's path is known for a secret by its host.
    const path = secrets.mask(origin + written).slice(origin.length);
    try {
      const item = dereference(document, value);
      return METHODS.filter((method) => item[method]).map((method) => {
        const own = fieldsOf(item[method]);
        const parameters = [...listOf(item.parameters), ...listOf(own.parameters)];
        const fields = { servers: item.servers, security: document.security, ...own, parameters };
        return { method: method.toUpperCase(), path, tags: listOf(own.tags).map(wordsOf), fields };
      });
    } catch (error) {
      if (!(error instanceof Unsupported)) throw error;
      notes.push({ subject: path, message: `Left out: ${error.message}.` });
      return [];
    }
  });
  return withNames(operations);
}
