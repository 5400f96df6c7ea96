import { execFile, execFileSync } from 'node:child_process';
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { freePort, startService } from './service.js';

const DEBIAN_FOLDER = '/usr/lib/postgresql';

/** Debian keeps the server's programs off the PATH. */
function searchPath() {
  const versions = existsSync(DEBIAN_FOLDER) ? readdirSync(DEBIAN_FOLDER) : [];
  return [process.env.PATH, ...versions.map((version) => join(DEBIAN_FOLDER, version, 'bin'))].join(':');
}

/** PostgreSQL refuses to run as root. */
function account() {
  if (process.getuid() !== 0) return {};
  const idOfNobody = (flag) => Number(execFileSync('id', [flag, 'nobody'], { encoding: 'utf8' }));
  return { uid: idOfNobody('-u'), gid: idOfNobody('-g') };
}

/** A server of its own on a loopback port. Pass `url` to `testEnvironment` as `databaseUrl`. */
export async function startPostgres({ isDurable = false } = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'toolspan-postgres-'));
  const options = { ...account(), cwd: folder, env: { PATH: searchPath(), LC_ALL: 'C' } };
  if (options.uid) chownSync(folder, options.uid, options.gid);
  await promisify(execFile)(
    'initdb',
    ['-D', folder, '-U', 'postgres', '-A', 'trust', '-E', 'UTF8', '--no-sync'],
    options,
  );

  const port = await freePort();
  const settings = [
    'listen_addresses=127.0.0.1',
    'unix_socket_directories=',
    'max_connections=300',
    `fsync=${isDurable}`,
  ];
  const args = ['-D', folder, '-p', String(port), ...settings.flatMap((setting) => ['-c', setting])];
  const start = () => startService('postgres', args, 'ready to accept connections', options);
  let end = await start();

  return {
    url: `postgresql://postgres@127.0.0.1:${port}/postgres`,
    /** Stops it as a crash would, runs `whileDown`, and starts it again on the same port and data. */
    async restart(whileDown) {
      await end('SIGQUIT');
      try {
        await whileDown?.();
      } finally {
        end = await start();
      }
    },
    async stop() {
      await end('SIGQUIT');
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
