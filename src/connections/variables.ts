import { z } from 'zod';
import { StepError } from '../core/errors.ts';
import { isObject } from '../core/json.ts';
import type { Path } from '../core/problem.ts';
import type { Environment } from '../settings.ts';

// Without regard to case, since Windows reads variables that way.
const OWN_VARIABLE = /^(TOOLSPAN_.*|DATABASE_URL|REDIS_URL)$/i;

const variableSchema = z.strictObject({
  env: z
    .string()
    .regex(/^[A-Za-z_]\w*$/, 'Write the name of an environment variable, such as CRM_TOKEN')
    .refine((name) => !OWN_VARIABLE.test(name), "A connection may not use Toolspan's own variables")
    .meta({ title: 'Environment variable' }),
});

type Variable = z.infer<typeof variableSchema>;

/** A text in a connection, or `{ env: NAME }` in its place. */
export type Setting = string | Variable;

export const settingField = (text: z.ZodType<string, string> = z.string().min(1)): z.ZodType<Setting, Setting> =>
  z.union([text, variableSchema]).meta({ 'x-field': 'setting' });

/** Optional, since a secret that is left out keeps its stored value. */
export const secretField = (title: string, description?: string): z.ZodOptional<z.ZodType<Setting, Setting>> =>
  z.union([z.string(), variableSchema]).optional().meta({ title, description, 'x-field': 'secret' });

const isVariable = (value: unknown): value is Variable =>
  isObject(value) && typeof value.env === 'string' && Object.keys(value).length === 1;

export function variablesOf(definition: unknown, at: Path = []): { name: string; at: Path }[] {
  if (isVariable(definition)) return [{ name: definition.env, at }];
  if (Array.isArray(definition)) return definition.flatMap((item, index) => variablesOf(item, [...at, index]));
  if (!isObject(definition)) return [];
  return Object.entries(definition).flatMap(([key, item]) => variablesOf(item, [...at, key]));
}

/** Gives a setting's text, or fails the step. `field` names the setting for the case that it was never given. */
export type ReadSetting = (setting: Setting | undefined, field: string) => string;

/** The texts of a map of settings, which stands at `field`. */
export const readEach = (
  read: ReadSetting,
  settings: Record<string, Setting> | undefined,
  field: string,
): Record<string, string> =>
  Object.fromEntries(
    Object.entries(settings ?? {}).map(([name, setting]) => [name, read(setting, `${field}.${name}`)]),
  );

export function settingReader(connection: string, environment: Environment): ReadSetting {
  return (setting, field) => {
    if (setting === undefined) throw new StepError(`The connection ${connection} has no ${field}.`);
    if (typeof setting === 'string') return setting;
    const text = environment[setting.env]?.trim();
    if (text) return text;
    throw new StepError(
      `The connection ${connection} needs the environment variable ${setting.env}, which is not set.`,
    );
  };
}
