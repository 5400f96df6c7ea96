// Lets `npm start` and `npm test` work straight after `git clone` or `git pull`.
import { spawnSync } from 'node:child_process';
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';

const changedAt = (file) => statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0;
const filesIn = (folder) => readdirSync(folder, { recursive: true }).map((file) => join(folder, file));

function npm(command) {
  const { status } = spawnSync(`npm ${command}`, { shell: true, stdio: 'inherit' });
  if (status !== 0) process.exit(status ?? 1);
}

if (changedAt('node_modules/.package-lock.json') < changedAt('package-lock.json')) {
  console.log('Installing the packages. The first time, this can take a few minutes.');
  npm('ci --include=dev --ignore-scripts --no-audit --loglevel=error');
}

const builtAt = Math.min(changedAt('dist/toolspan.js'), changedAt('dist/ui/index.html'));
const sources = ['package-lock.json', ...['src', 'prisma', 'ui/src'].flatMap(filesIn)];
if (sources.some((file) => changedAt(file) > builtAt)) npm('run build');
