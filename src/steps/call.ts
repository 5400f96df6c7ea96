import { z } from 'zod';
import { workflowNameSchema } from '../core/names.ts';
import { mapField } from './fields.ts';
import type { Program } from './program.ts';
import { action, defineStep } from './step-kind.ts';

export const callStep = defineStep({
  schema: z
    .strictObject({
      workflow: workflowNameSchema.meta({ title: 'Workflow', 'x-field': 'workflow' }),
      input: mapField.optional().meta({ title: 'Arguments' }),
    })
    .meta({ title: 'Call a workflow', description: "Runs another workflow, and gives that workflow's output" }),
  compile({ workflow, input = {} }, compiler) {
    const program = compiler.workflow(workflow, input);
    const args = compiler.template(input, ['input'], { strict: true });
    return action({
      leastStepCount: program?.leastStepCount ?? 0,
      prepare: (scope, { signal }) => args.render(scope, { signal }),
      // A missing workflow is an error of the compiler's, so such a step never runs.
      run: (values, context) => context.runProgram(program as Program, values),
    });
  },
});
