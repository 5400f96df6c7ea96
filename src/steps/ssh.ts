import { z } from 'zod';
import { advanced } from '../connections/common-fields.ts';
import { reasonOf } from '../connections/http/reason.ts';
import { StepError } from '../core/errors.ts';
import { typeName, type Value } from '../core/json.ts';
import { shellWords } from '../core/shell-words.ts';
import { connectionField, textField } from './fields.ts';
import { action, defineStep } from './step-kind.ts';

/** Linux takes no longer argument, and the whole line is one argument of the shell. */
const MAX_COMMAND_BYTES = 128 * 1024 - 1;
const REASON_LENGTH = 400;

const schema = z
  .strictObject({
    connection: connectionField('ssh'),
    command: z
      .string()
      .trim()
      .min(1)
      .meta({ title: 'Command', description: 'Fixed text. Values go into the arguments.' }),
    args: z
      .array(z.union([textField, z.number()]))
      .optional()
      .meta({ title: 'Arguments', description: 'Each is quoted and put after the command.' }),
    exitCodes: z
      .array(z.int().min(0).max(255))
      .min(1)
      .optional()
      .meta(advanced('Exit codes', 'Those that count as success. Only 0 by default.')),
  })
  .meta({ title: 'SSH command', description: 'Runs a fixed command on a host' });

/** Quotes protect an argument only where the shell expects a further word of the same command. */
function takesArguments(command: string): boolean {
  if (/\n|(^|[\s;|&])#|[;|&(<>\\`]$/.test(command)) return false;
  try {
    return shellWords(command).length > 0;
  } catch {
    return false;
  }
}

function toWords(value: Value | undefined, position: number, mayBeOption: boolean): string[] {
  if (value === undefined) return [];
  return (Array.isArray(value) ? value : [value]).map((item) => {
    if (typeof item === 'object') throw new StepError(`Argument ${position} must be a text, not ${typeName(item)}.`);
    const word = String(item);
    if (word.includes('\0')) throw new StepError(`Argument ${position} may not hold a NUL character.`);
    if (word.startsWith('-') && !mayBeOption) {
      throw new StepError(`Argument ${position} may not start with a dash: the command would take it for an option.`);
    }
    return word;
  });
}

const quote = (word: string): string => `'${word.replaceAll("'", "'\\''")}'`;

type Invocation = { command: string; args: string[] };

const lineOf = ({ command, args }: Invocation): string => [command, ...args.map(quote)].join(' ');

export const sshStep = defineStep({
  schema,
  compile({ connection, command, args = [], exitCodes = [0] }, compiler) {
    compiler.connection(connection, 'ssh');
    if (command.includes('{{')) compiler.error(['command'], 'A command may not hold {{ }}. Put the value into args');
    else if (args.length > 0 && !takesArguments(command)) {
      const rule = 'be one line, with its quotes closed, no comment and no operator at its end';
      compiler.error(['command'], `Arguments are put after the command, so it must ${rule}`);
    }
    const optionsEnd = command.endsWith(' --') ? 0 : args.includes('--') ? args.indexOf('--') : Infinity;
    const templates = args.map((source, index) => ({
      template: compiler.template(source, ['args', index], { strict: true }),
      // Only the author may write an option.
      mayBeOption: index >= optionsEnd || String(source).startsWith('-'),
    }));

    return action<Invocation>({
      async prepare(scope, { signal }) {
        const values = await Promise.all(templates.map(({ template }) => template.render(scope, { signal })));
        const gap = values.indexOf(undefined);
        if (gap >= 0 && gap < values.findLastIndex((value) => value !== undefined)) {
          throw new StepError(`Argument ${gap + 1} was not given, so the next one would take its place.`);
        }
        const words = templates.flatMap(({ mayBeOption }, index) => toWords(values[index], index + 1, mayBeOption));
        const invocation = { command, args: words };
        if (Buffer.byteLength(lineOf(invocation)) <= MAX_COMMAND_BYTES) return invocation;
        throw new StepError(`The command with its arguments is longer than ${MAX_COMMAND_BYTES} bytes.`);
      },
      async run(invocation, context) {
        const result = await (await context.connections.get(connection, 'ssh')).run(lineOf(invocation), context);
        const { exitCode, stdout, stderr } = result;
        if (exitCodes.includes(exitCode)) return result;
        const reason = reasonOf((stderr.trim() || stdout).slice(-REASON_LENGTH)) || 'it printed nothing';
        const message = `The command on ${connection} exited with ${exitCode}: ${reason}`;
        throw new StepError(message, { status: exitCode, outcome: 'failed' });
      },
      request: {
        effect: 'write',
        summary: `${command}${args.length > 0 ? ' …' : ''} on ${connection}`,
        describe: (invocation) => `${lineOf(invocation)} on ${connection}`,
      },
    });
  },
});
