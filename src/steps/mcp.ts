import { z } from 'zod';
import { advanced } from '../connections/common-fields.ts';
import { reasonOf } from '../connections/http/reason.ts';
import { digestOf, toolDefinitionSchema } from '../connections/mcp/upstream-tool.ts';
import { StepError } from '../core/errors.ts';
import { isObject, typeName, type ValueObject } from '../core/json.ts';
import { connectionField, mapField } from './fields.ts';
import { action, defineStep } from './step-kind.ts';

const schema = z
  .strictObject({
    connection: connectionField('mcp'),
    tool: z.string().min(1).meta({ title: 'Tool', description: 'Its name on the other server.' }),
    arguments: mapField.optional().meta({ ...mapField.meta(), title: 'Arguments' }),
    pinned: toolDefinitionSchema
      .strict()
      .optional()
      .meta(
        advanced(
          'Pinned definition',
          'The step fails, with nothing sent, while the server describes the tool otherwise.',
        ),
      ),
  })
  .meta({ title: 'MCP tool', description: "Calls another MCP server's tool" });

export const mcpStep = defineStep({
  schema,
  compile({ connection, tool, arguments: source = {}, pinned }, compiler) {
    compiler.connection(connection, 'mcp');
    const template = compiler.template(source, ['arguments'], { strict: true });
    const pinnedDigest = pinned && digestOf(pinned);
    const summary = `${tool} on ${connection}`;

    return action<{ tool: string; arguments: ValueObject }>({
      async prepare(scope, { signal }) {
        const values = (await template.render(scope, { signal })) ?? {};
        if (!isObject(values)) throw new StepError(`The arguments must be a map, but are ${typeName(values)}.`);
        return { tool, arguments: values };
      },
      async run(input, context) {
        const client = await context.connections.get(connection, 'mcp');
        const onProgress = context.progress.bind(context);
        const { isError, ...result } = await client.callTool({ ...input, pinnedDigest, onProgress }, context);
        if (!isError) return result;
        const said = result.content.flatMap(({ text }) => (typeof text === 'string' ? [text] : [])).join(' ');
        const reason = reasonOf(said || (result.structuredContent ?? null)) || 'no reason given';
        throw new StepError(`${summary} failed: ${reason}`, { outcome: 'failed' });
      },
      request: { effect: 'write', summary, describe: () => summary },
    });
  },
});
