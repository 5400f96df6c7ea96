#!/usr/bin/env node
import { Command, InvalidArgumentError, Option } from 'commander';
import { VERSION } from '../core/package-files.ts';
import { reportFailure } from './report.ts';

// Each command is imported when it is run, so that none pays for the libraries of another.

function parsePort(text: string): number {
  if (!/^\d{1,5}$/.test(text) || Number(text) > 65_535) throw new InvalidArgumentError('Give a port from 0 to 65535.');
  return Number(text);
}

const program = new Command('toolspan')
  .description('Turns your systems into tools for ChatGPT, Claude and other MCP clients.')
  .version(VERSION)
  .showHelpAfterError('(add --help for usage)');

const dataOption = (fallback: string): Option =>
  new Option('--data <dir>', `the folder of the embedded database (default: ${fallback})`);

const listening = (name: string): Command =>
  program
    .command(name)
    .option('--port <port>', 'the port to listen on; 0 picks a free one', parsePort, 3000)
    .option('--host <address>', 'the address to listen on', '127.0.0.1');

listening('serve')
  .description('run the bridge')
  .addOption(dataOption('./data'))
  .option('--config <file>', 'apply and publish this file before listening')
  .addOption(new Option('--role <role>', 'what this process does').choices(['all', 'web', 'worker']).default('all'))
  .action(async (options) => (await import('./serve.ts')).serve(options));

listening('demo')
  .description('run the bridge with a sample CRM and helpdesk, and their tools')
  .addOption(dataOption('./data/demo'))
  .action(async (options) => (await import('./demo.ts')).demo(options));

program
  .command('check <file...>')
  .description('check files, offline; - is standard input')
  .action(async (files) => (await import('./check.ts')).check(files));

program
  .command('test <file>')
  .description("replay the saved tests of a file's workflows, offline")
  .action(async (file) => (await import('./test.ts')).test(file));

const importing = program
  .command('import')
  .description('print a Toolspan file made from another format; what was left out, and why, goes to standard error');

const importer = (format: string): Command =>
  importing
    .command(format)
    .argument('<source>', 'a file, a URL, or - for standard input')
    .option('--json', 'print JSON in place of YAML');

const PUBLISH_HINT = 'leave out `draft: true`, so that applying the file publishes its workflows';

importer('openapi')
  .description('from an OpenAPI 2.0, 3.0 or 3.1 document')
  .option('--name <name>', "the connection's name")
  .option(
    '--filter <operation>',
    'only this tag, operationId, workflow name or "GET /path"; may be repeated',
    (filter: string, earlier: string[] = []) => [...earlier, filter],
  )
  .option('--publish', PUBLISH_HINT)
  .action(async (source, options) => (await import('./import.ts')).fromOpenApi(source, options));

importer('curl')
  .description('from a cURL command; its secrets become variables')
  .option('--name <name>', "the connection's name")
  .option('--tool <name>', "the tool's name")
  .option('--description <text>', 'what the tool does, for an assistant to choose it by')
  .option('--publish', PUBLISH_HINT)
  .action(async (source, options) => (await import('./import.ts')).fromCurl(source, options));

importer('n8n')
  .description('from an export of n8n workflows')
  .action(async (source, options) => (await import('./import.ts')).fromN8n(source, options));

program.commandsGroup('Through a running bridge, named by TOOLSPAN_URL and TOOLSPAN_KEY:');

program
  .command('apply <file>')
  .description('apply and publish a file, all or nothing')
  .option('--dry-run', 'only say what would change')
  .option('--prune', 'delete what the file does not hold')
  .option('--force', 'overwrite edits that were made in the UI')
  .action(async (file, options) => (await import('./apply.ts')).apply(file, options));

program
  .command('export')
  .description('print everything as one file, without secrets')
  .option('--json', 'print JSON in place of YAML')
  .action(async (options) => (await import('./export.ts')).printExport(options));

program
  .command('call <tool> [json]')
  .description('call a tool with these arguments, and print its result; - reads them from standard input')
  .option('--wait', 'keep waiting while a person is asked (default: only at a terminal)')
  .action(async (tool, json, options) => (await import('./call.ts')).call(tool, json, options));

program
  .command('types')
  .description('print a typed TypeScript client, with Zod schemas')
  .option('--server <name>', 'the server whose tools it calls', 'default')
  .action(async (options) => (await import('./types.ts')).printTypes(options));

program
  .command('stdio')
  .description('serve the tools on standard input and output, for hosts such as Claude Desktop')
  .option('--server <name>', 'the server to serve (default: the one that TOOLSPAN_URL names, or default)')
  .option('--config <file>', 'serve this file by itself, with no running bridge')
  .action(async (options) => (await import('./stdio.ts')).stdio(options));

program.commandsGroup('On the database, named by --data or DATABASE_URL:');

const onDatabase = (usage: string): Command => program.command(usage).addOption(dataOption('./data'));

onDatabase('backup <file>')
  .description('save everything but the secret; a running bridge is asked through its API')
  .action(async (file, options) => (await import('./backup.ts')).backup(file, options));

onDatabase('restore <file>')
  .description('load a backup, while no bridge is running')
  .option('--force', 'replace what the database holds')
  .action(async (file, options) => (await import('./restore.ts')).restore(file, options));

onDatabase('rotate-secret')
  .description('replace the secret that credentials are encrypted with, by TOOLSPAN_NEW_SECRET or a random one')
  .action(async (options) => (await import('./rotate-secret.ts')).rotate(options));

onDatabase('reset-password <email>')
  .description('give an administrator who is locked out a new password')
  .action(async (email, options) => (await import('./reset-password.ts')).resetPassword(email, options));

// A reader that has seen enough, such as `head`, is no failure.
process.stdout.on('error', (error: NodeJS.ErrnoException) => error.code === 'EPIPE' || reportFailure(error));

program.parseAsync().catch(reportFailure);
