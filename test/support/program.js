import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';

const STREAMS = ['stdout', 'stderr'];

export const COMMAND = 'dist/toolspan.js';

const fromRoot = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

/**
 * Starts a Node program of this repository with `environment` and no other variables. `output` fills as it prints,
 * `exited` gives `[code, signal]`, and `result` gives `{ code, stdout, stderr }` once all of its output is in.
 * With `input: null`, its `stdin` stays open.
 */
export function launch(path, args, { environment = {}, nodeOptions = [], input = '', cwd } = {}) {
  const child = spawn(process.execPath, [...nodeOptions, fromRoot(path), ...args.map(String)], {
    env: environment,
    cwd,
  });
  const output = { stdout: '', stderr: '' };
  for (const stream of STREAMS) {
    child[stream].setEncoding('utf8').on('data', (text) => {
      output[stream] += text;
      child.emit('printed');
    });
  }
  if (input !== null) child.stdin.end(input);
  const exited = once(child, 'exit');
  const result = once(child, 'close').then(([code]) => ({ code, ...output }));

  return {
    pid: child.pid,
    stdin: child.stdin,
    output,
    exited,
    result,
    get errors() {
      return output.stderr;
    },
    /** The first match of `pattern`, whenever it comes. */
    async printed(pattern, streams = STREAMS) {
      for (let ended; ; ended = await Promise.race([once(child, 'printed').then(() => undefined), result])) {
        const match = streams.map((stream) => pattern.exec(output[stream])).find(Boolean);
        if (match) return match;
        if (ended) throw new Error(`${path} ${args[0]} ended without printing ${pattern}:\n${output.stderr}`);
      }
    },
    stop(signal = 'SIGTERM') {
      child.kill(signal);
      return exited;
    },
  };
}

/** Launches a program that can find others, and adds the `match` of `ready` in its standard output: by default, a line. */
export async function startProgram(path, args, { ready = /^\S.*(?=\n)/m, environment, nodeOptions } = {}) {
  const program = launch(path, args, { environment: { PATH: process.env.PATH, ...environment }, nodeOptions });
  return Object.assign(program, { match: await program.printed(ready, ['stdout']) });
}

/** The stand-in CRM that `examples/crm.yaml` is written for. */
export async function startCrm(delayMs = 0) {
  const program = await startProgram('bench/peers/crm.mjs', [0, delayMs]);
  const [url] = program.match;
  return Object.assign(program, { url, environment: { CRM_URL: url, CRM_TOKEN: 'crm-secret' } });
}

/** `toolspan serve` or `toolspan demo`, as users run it. */
export async function startBridgeProcess({
  command = 'serve',
  dataFolder,
  port = 0,
  args = [],
  key,
  environment,
  nodeOptions,
}) {
  const program = await startProgram(COMMAND, [command, '--port', port, '--data', dataFolder, ...args], {
    ready: /http:\/\/127\.0\.0\.1:\d+(?=\D)/,
    environment: { TOOLSPAN_ADMIN_KEY: key, ...environment },
    nodeOptions,
  });
  return Object.assign(program, { url: program.match[0], key });
}
