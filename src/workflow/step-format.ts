import { z } from 'zod';
import { durationSchema } from '../core/duration.ts';
import { conditionField } from '../steps/fields.ts';

const MAX_ATTEMPTS = 20;

/** The label of a field that the editor shows only on request. */
export const advanced = (title: string, description: string): z.GlobalMeta => ({
  title,
  description,
  'x-advanced': true,
});

/** What any step takes, beside the one key that names its kind. */
export const commonStepSchema = z.strictObject({
  id: z
    .string()
    .regex(/^[A-Za-z][\w-]{0,63}$/, 'Use up to 64 letters, digits and underscores, starting with a letter')
    .optional()
    .meta({ title: 'Id', description: 'Later steps read its value as steps.ID' }),
  title: z.string().optional().meta({ title: 'Title', description: 'Its progress message' }),
  when: conditionField.optional().meta(advanced('Only when', 'Skips the step unless this is true')),
  after: z
    .array(z.string())
    .optional()
    .meta(advanced('After', 'Steps that must end first, although it does not read them')),
  timeout: durationSchema.optional().meta(advanced('Time limit', 'For all attempts together')),
  retry: z
    .union([
      z
        .int()
        .min(0)
        .max(MAX_ATTEMPTS - 1),
      z.strictObject({
        attempts: z.int().min(1).max(MAX_ATTEMPTS).meta({ title: 'Attempts in all' }),
        delay: durationSchema.optional().meta({ title: 'First delay', description: 'It doubles each time' }),
      }),
    ])
    .optional()
    .meta(advanced('Retries', 'How many more times to try. Default: 2 for a request, where that is safe')),
  onError: z.enum(['fail', 'continue']).optional().meta(advanced('On error', 'With continue, its value is { error }')),
  effect: z.enum(['read', 'write']).optional().meta(advanced('Effect', 'Whether its request changes anything')),
  sensitive: z.boolean().optional().meta(advanced('Sensitive', 'Masks its values wherever the run is shown or saved')),
  repeat: z
    .strictObject({
      until: conditionField.meta({ title: 'Until', description: "It can read the step's own latest value" }),
      every: durationSchema.optional().meta({ title: 'Every', description: 'Default: 1s' }),
      timeout: durationSchema.optional().meta({ title: 'Give up after', description: 'Default: 10m' }),
      percent: z.string().optional().meta({ title: 'Percent done', 'x-field': 'value' }),
    })
    .optional()
    .meta(advanced('Repeat', 'Runs the step again until a condition holds')),
});

export type CommonStep = z.infer<typeof commonStepSchema>;
