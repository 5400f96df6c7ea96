import { createHash, randomBytes } from 'node:crypto';
import { readFile, realpath, writeFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { json } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { type App, startApp } from '../../app.ts';
import type { ApplyResult } from '../../catalog/catalog.ts';
import { variablesOf } from '../../connections/variables.ts';
import { ToolspanError } from '../../core/errors.ts';
import { type Environment, readSettings } from '../../settings.ts';
import { readToolspanFile } from '../../workflow/file.ts';
import { type BridgeAddress, type BridgeApi, connectToBridge } from '../bridge-api.ts';
import { readInput } from '../input.ts';
import { reportingProblems, reportProblems } from '../report.ts';
import type { Bridge } from './link.ts';

/** Long enough for another process to create the database on a slow machine. */
const JOIN_WITHIN_MS = 120_000;
const JOIN_EVERY_MS = 200;

/** Inherited from a shell, these would have the file replace all that a real bridge holds. */
const NO_OTHER_BRIDGE = { DATABASE_URL: '', REDIS_URL: '', TOOLSPAN_PUBLIC_URL: '', TOOLSPAN_SECRET: '' };

/** One file with other values in its variables reaches other systems, so the two must never share a process. */
function dataFolderOf(path: string, bytes: Uint8Array, environment: Environment): string {
  const connections = readToolspanFile(bytes).items?.filter(({ kind }) => kind === 'connection') ?? [];
  const names = new Set(connections.flatMap(({ source }) => variablesOf(source).map(({ name }) => name)));
  const identity = JSON.stringify([path, ...[...names].sort().map((name) => [name, environment[name]])]);
  const digest = createHash('sha256').update(identity).digest('hex').slice(0, 16);
  return join(environment.XDG_STATE_HOME || join(homedir(), '.local', 'state'), 'toolspan', digest);
}

const apiAt = ({ origin, key }: BridgeAddress): BridgeApi =>
  connectToBridge({ TOOLSPAN_URL: origin, TOOLSPAN_KEY: key });

/**
 * A private bridge on loopback for one file. The first process to lock its data folder runs it, and leaves its address
 * there. Later ones use that bridge, and one of them takes over when it ends.
 */
export async function openFileBridge(file: string): Promise<Bridge> {
  if (file === '-') throw new ToolspanError('invalid', 'Standard input carries the protocol, so name a file');
  const { bytes } = await readInput(file);
  const path = await realpath(file);
  // Hosts start their servers in any folder, so a path in the file is relative to the file.
  process.chdir(dirname(path));
  const data = dataFolderOf(path, bytes, process.env);
  const addressFile = join(data, 'address.json');
  let app: App | undefined;
  let locating: Promise<BridgeAddress> | undefined;
  let isApplied = false;

  async function run(): Promise<BridgeAddress> {
    const key = randomBytes(32).toString('base64url');
    app = await startApp(
      readSettings({ port: 0, data }, { ...process.env, ...NO_OTHER_BRIDGE, TOOLSPAN_ADMIN_KEY: key }),
    );
    const address = { origin: app.url, key };
    await writeFile(addressFile, JSON.stringify(address), { mode: 0o600 });
    return address;
  }

  /** Fails while the other process is starting or stopping, since the address is then missing or stale. */
  async function joinOther(): Promise<BridgeAddress> {
    const address = JSON.parse(await readFile(addressFile, 'utf8')) as BridgeAddress;
    await json(await apiAt(address)('me/servers'));
    return address;
  }

  async function runOrJoin(): Promise<BridgeAddress> {
    for (const giveUpAt = Date.now() + JOIN_WITHIN_MS; ; await sleep(JOIN_EVERY_MS)) {
      try {
        return await run();
      } catch (error) {
        const isLocked = error instanceof ToolspanError && error.code === 'conflict';
        if (!isLocked || Date.now() > giveUpAt) throw error;
      }
      const address = await joinOther().catch(() => undefined);
      if (address) return address;
    }
  }

  async function apply(address: BridgeAddress): Promise<void> {
    const body = { type: 'application/yaml', bytes };
    const response = await reportingProblems(file, `${file} was not applied, so Toolspan did not start`, () =>
      apiAt(address)('apply', { method: 'POST', query: { prune: true, force: true }, body }),
    );
    reportProblems(file, ((await json(response)) as ApplyResult).problems);
    isApplied = true;
  }

  async function locate(): Promise<BridgeAddress> {
    const address = await runOrJoin();
    if (!isApplied) await apply(address);
    console.error(`Toolspan is serving ${path}. Its pages are at ${address.origin}, and its data is in ${data}`);
    // Only the log gets this link. Whoever holds it can confirm writes, so it must never reach the model.
    if (app?.setupLink) console.error(`To confirm writes in a browser, first create your account: ${app.setupLink}`);
    return address;
  }

  return {
    locate: () => (locating ??= locate().finally(() => (locating = undefined))),
    async close() {
      await Promise.allSettled([locating]);
      await app?.close();
    },
  };
}
