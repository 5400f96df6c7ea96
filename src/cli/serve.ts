import { setFlagsFromString } from 'node:v8';
import { type App, startApp } from '../app.ts';
import { ToolspanError } from '../core/errors.ts';
import { readSettings, type Settings, type StartOptions } from '../settings.ts';
import { serverPath } from '../workflow/server-format.ts';
import { type Input, readInput } from './input.ts';
import { reportingProblems, reportProblems } from './report.ts';

/**
 * V8 takes objects that outlive one collection, as a call's do, for long-lived, and makes their like in the old space.
 * There each keeps its whole call alive until a full collection, which cost a tenth of the process's CPU.
 */
const KEEP_CALLS_YOUNG = '--no-allocation-site-pretenuring';

const LISTEN_FAULTS: Record<string, (settings: Settings) => string> = {
  EADDRINUSE: ({ port }) => `Port ${port} is in use. Stop what is using it, or choose another with --port`,
  EACCES: ({ port }) => `This user may not listen on port ${port}. Choose another with --port`,
  EADDRNOTAVAIL: ({ host }) => `${host} is not an address of this machine. Choose another with --host`,
};

export async function serve(options: StartOptions & { config?: string }): Promise<void> {
  const settings = readSettings(options, process.env);
  await runBridge(settings, options.config === undefined ? undefined : await readInput(options.config));
}

/** Runs until SIGINT or SIGTERM, and then lets the work under way finish. A second signal ends the process at once. */
export async function runBridge(settings: Settings, config?: Input, onReady?: (app: App) => void): Promise<void> {
  setFlagsFromString(KEEP_CALLS_YOUNG);
  const stopped = stopSignal();
  const app = await start(settings, config);
  if (config) reportProblems(config.name, app.configWarnings);
  console.log(banner(app, settings));
  onReady?.(app);
  await stopped;
  await app.close();
}

function stopSignal(): Promise<void> {
  return new Promise((resolve) => {
    let firstAt: number | undefined;
    const stop = (): void => {
      firstAt ??= Date.now();
      // Under `npm start`, one Ctrl+C arrives twice: from the terminal, and passed on by npm.
      if (Date.now() - firstAt > 1000) process.exit(1);
      resolve();
    };
    process.on('SIGINT', stop).on('SIGTERM', stop);
  });
}

async function start(settings: Settings, config: Input | undefined): Promise<App> {
  try {
    if (!config) return await startApp(settings);
    return await reportingProblems(config.name, `${config.name} was not applied, so Toolspan did not start`, () =>
      startApp(settings, { config }),
    );
  } catch (cause) {
    const { syscall, code = '' } = cause as NodeJS.ErrnoException;
    const message = syscall === 'listen' && LISTEN_FAULTS[code]?.(settings);
    throw message ? new ToolspanError('unavailable', message, { cause }) : cause;
  }
}

function banner({ url, publicUrl, setupLink, catalog }: App, { role }: Settings): string {
  if (role === 'worker') return `Toolspan is running jobs. Its health is at ${url}/health`;
  return [
    `Toolspan is listening on ${url}`,
    ...catalog.servers().map(({ name }) => `  MCP server: ${publicUrl}${serverPath(name)}`),
    ...(setupLink ? [`  Create the administrator: ${setupLink}`] : []),
  ].join('\n');
}
