import { z } from 'zod';
import { StepError } from '../core/errors.ts';
import { typeName } from '../core/json.ts';
import { JAVASCRIPT_GLOBALS } from '../expression/globals.ts';
import { HELPERS } from '../expression/helper-list.ts';
import { isOneExpression } from '../expression/template.ts';
import { stepsField, valueField } from './fields.ts';
import { action, defineStep } from './step-kind.ts';

const MAX_ITEMS = 100_000;
const MAX_CONCURRENCY = 64;

const TAKEN_NAMES = new Set([
  'input',
  'steps',
  'caller',
  'run',
  'index',
  ...JAVASCRIPT_GLOBALS,
  ...HELPERS.map(({ name }) => name),
]);

export const eachStep = defineStep({
  schema: z
    .strictObject({
      in: z.union([z.string(), z.array(z.unknown())]).meta({ title: 'List', 'x-field': 'value' }),
      as: z
        .string()
        .regex(/^[A-Za-z_]\w*$/, 'Use a name of letters, digits and underscores')
        .refine((name) => !TAKEN_NAMES.has(name), 'This name is taken')
        .optional()
        .meta({ title: 'Name of an item', description: 'Default: item', 'x-advanced': true }),
      steps: stepsField.optional(),
      output: valueField.optional().meta({ title: 'Output for each item' }),
      concurrency: z
        .int()
        .min(1)
        .max(MAX_CONCURRENCY)
        .optional()
        .meta({ title: 'Items at a time', description: 'Default: 1', 'x-advanced': true }),
    })
    .meta({ title: 'For each', description: 'Runs steps for each item of a list, and gives their outputs in order' }),
  compile(config, compiler) {
    const { as = 'item', concurrency = 1 } = config;
    const list = compiler.template(config.in, ['in'], { strict: true });
    const block = compiler.block(config, [], [as, 'index']);
    // An item that is one expression may give nothing, and be left out.
    const certainItems = Array.isArray(config.in)
      ? config.in.filter((item) => typeof item !== 'string' || !isOneExpression(item))
      : [];
    return action({
      long: true,
      leastStepCount: certainItems.length * block.leastStepCount,
      loop: { block, references: list.references },
      async prepare(scope, { signal }) {
        const items = await list.render(scope, { signal });
        if (!Array.isArray(items)) throw new StepError(`"in" must give a list, but gave ${typeName(items)}`);
        if (items.length > MAX_ITEMS) {
          throw new StepError(`A loop takes at most ${MAX_ITEMS} items, and this list has ${items.length}`);
        }
        return items;
      },
      run: (items, context) => context.runLoop(block, items, { as, concurrency }),
    });
  },
});
