import { valueField } from './fields.ts';
import { action, defineStep } from './step-kind.ts';

export const setStep = defineStep({
  schema: valueField.meta({ title: 'Set a value', description: 'Builds a value for later steps', 'x-field': 'value' }),
  compile(config, compiler) {
    const value = compiler.template(config, []);
    return action({
      prepare: () => undefined,
      run: (_, context) =>
        value.render(context.scope, {
          signal: context.signal,
          onOmission: (omission) => context.noteOmission(omission),
        }),
    });
  },
});
