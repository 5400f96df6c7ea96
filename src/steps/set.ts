import { valueField } from './fields.ts';
import { defineStep, rendering } from './step-kind.ts';

export const setStep = defineStep({
  schema: valueField.meta({ title: 'Set a value', description: 'Builds a value for later steps', 'x-field': 'value' }),
  compile: (config, compiler) => rendering(compiler.template(config, [])),
});
