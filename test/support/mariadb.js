import { execFile } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import mysql from 'mysql2/promise';
import { makeCertificate } from '../systems/certificate.js';
import { freePort, startService } from './service.js';

const PASSWORD = 'p@ss/of-the-shop';

/** `install` and `serve` are each a program with the arguments that only this product takes. */
async function startServer({ install: [installer, ...setup], serve: [program, ...tuning] }) {
  const folder = mkdtempSync(join(tmpdir(), 'toolspan-mysql-'));
  const options = { env: { PATH: `${process.env.PATH}:/usr/sbin`, LC_ALL: 'C' } };
  const settings = [
    '--no-defaults',
    `--datadir=${join(folder, 'data')}`,
    '--innodb-flush-method=nosync',
    '--skip-name-resolve',
    ...tuning,
    // The server runs as root only when told to.
    ...(process.getuid() === 0 ? ['--user=root'] : []),
  ];
  await promisify(execFile)(installer, [...settings, ...setup], options);

  const port = await freePort();
  const socketPath = join(folder, 'socket');
  const { key, cert } = makeCertificate(folder);
  const listening = [`--port=${port}`, '--bind-address=127.0.0.1', `--socket=${socketPath}`];
  const serving = [
    ...settings,
    ...listening,
    `--ssl-key=${key}`,
    `--ssl-cert=${cert}`,
    `--ssl-ca=${cert}`,
    '--max-allowed-packet=128M',
  ];
  const end = await startService(program, serving, 'ready for connections', options);

  const root = await mysql.createConnection({ socketPath, user: 'root' });
  await root.query('CREATE DATABASE shop CHARACTER SET utf8mb4');
  await root.query(`CREATE USER shop@'127.0.0.1' IDENTIFIED BY '${PASSWORD}'`);
  await root.query("GRANT ALL ON shop.* TO shop@'127.0.0.1'");
  await root.query("CREATE USER certified@'127.0.0.1' REQUIRE X509");
  await root.end();

  return {
    url: `mysql://shop:${encodeURIComponent(PASSWORD)}@127.0.0.1:${port}/shop`,
    certifiedUrl: `mysql://certified@127.0.0.1:${port}/`,
    cert,
    key,
    async stop() {
      await end('SIGKILL');
      rmSync(folder, { recursive: true, force: true });
    },
  };
}

/** A server of its own on a loopback port. `url` is that of an empty database, for a user with every right on it. */
export const startMariadb = () =>
  startServer({
    install: ['mariadb-install-db', '--auth-root-authentication-method=normal', '--skip-test-db'],
    serve: ['mariadbd', '--innodb-log-file-size=4M'],
  });

/** The same with MySQL's own server. Its sign-in needs leave to work without TLS, which tests that read the line need. */
export async function startMysql(mysqld) {
  const server = await startServer({
    install: [mysqld, '--initialize-insecure'],
    serve: [mysqld, '--mysqlx=off', '--skip-log-bin'],
  });
  return { ...server, url: `${server.url}?allowPublicKeyRetrieval=true` };
}
