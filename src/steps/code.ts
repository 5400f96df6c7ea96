import { z } from 'zod';
import { action, defineStep } from './step-kind.ts';

export const codeStep = defineStep({
  schema: z.string().meta({
    title: 'Run JavaScript',
    description: "A function body, run in the sandbox. What it returns is the step's value",
    'x-field': 'code',
  }),
  compile(config, compiler) {
    const code = compiler.code(config, []);
    return action({
      prepare: () => undefined,
      run: (_, context) =>
        code.render(context.scope, {
          signal: context.signal,
          onOmission: (omission) => context.noteOmission(omission),
        }),
    });
  },
});
