import { z } from 'zod';
import { defineStep, rendering } from './step-kind.ts';

export const codeStep = defineStep({
  schema: z.string().meta({
    title: 'Run JavaScript',
    description: "A function body, run in the sandbox. What it returns is the step's value",
    'x-field': 'code',
  }),
  compile: (config, compiler) => rendering(compiler.code(config, [])),
});
