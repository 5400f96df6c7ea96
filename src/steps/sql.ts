import { z } from 'zod';
import { advanced } from '../connections/common-fields.ts';
import { type DialectName, dialectOf, DIALECTS } from '../connections/sql/dialects.ts';
import { maxRowsSchema, type SqlDefinition } from '../connections/sql/format.ts';
import { bindStatement, parseStatement, type Statement } from '../connections/sql/statement.ts';
import { messageOf } from '../core/errors.ts';
import type { ValueObject } from '../core/json.ts';
import { connectionField } from './fields.ts';
import { action, defineStep } from './step-kind.ts';

const MAX_QUERY_LENGTH = 100_000;
const SUMMARY_LENGTH = 120;

const schema = z
  .strictObject({
    connection: connectionField('sql'),
    query: z.string().trim().min(1).max(MAX_QUERY_LENGTH).meta({
      title: 'Query',
      description: 'One statement, with :name where a value goes.',
      'x-field': 'multiline',
    }),
    params: z
      .record(z.string(), z.unknown())
      .optional()
      .meta({ title: 'Parameters', description: 'The value of each :name.', 'x-field': 'map' }),
    maxRows: maxRowsSchema.meta(advanced('Most rows', "In place of the connection's limit.")),
  })
  .meta({ title: 'SQL query', description: 'Runs a query that you wrote, with bound parameters' });

/** Behind `{ env }` the database is not known yet, so a query passes if any of them would take it. */
function faultIn(
  definition: SqlDefinition | undefined,
  parse: (dialect: DialectName) => Statement,
): string | undefined {
  const known = typeof definition?.url === 'string' ? dialectOf(definition.url) : undefined;
  let fault: string | undefined;
  for (const dialect of known ? [known] : (Object.keys(DIALECTS) as DialectName[])) {
    try {
      parse(dialect);
      return undefined;
    } catch (error) {
      fault ??= messageOf(error);
    }
  }
  return fault;
}

export const sqlStep = defineStep({
  schema,
  compile({ connection, query, params = {}, maxRows }, compiler) {
    const definition = compiler.connection(connection, 'sql');
    const values = compiler.template(params, ['params'], { strict: true });
    const parsed: Partial<Record<DialectName, Statement>> = {};
    const parse = (dialect: DialectName): Statement =>
      (parsed[dialect] ??= parseStatement(query, Object.keys(params), dialect));

    const fault = query.includes('{{')
      ? 'A query may not hold {{ }}. Write :name in its place, and give the value in params'
      : faultIn(definition, parse);
    if (fault) compiler.error(['query'], fault);

    const line = query.replace(/\s+/g, ' ');
    const summary = `${line.length > SUMMARY_LENGTH ? `${line.slice(0, SUMMARY_LENGTH)}…` : line} on ${connection}`;
    return action<{ query: string; params: ValueObject }>({
      prepare: async (scope, { signal }) => ({
        query,
        params: (await values.render(scope, { signal })) as ValueObject,
      }),
      async run(input, context) {
        const client = await context.connections.get(connection, 'sql');
        const statement = bindStatement(parse(client.dialect), input.params);
        return client.query(statement, { isRead: context.effect === 'read', maxRows }, context);
      },
      request: { effect: definition?.readOnly === false ? 'write' : 'read', summary, describe: () => summary },
    });
  },
});
