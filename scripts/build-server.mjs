// Bundles the command line and each `*.worker.ts` into dist/. Runtime dependencies stay outside the bundle.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, join } from 'node:path';
import { build } from 'rolldown';
import { SCHEMA_FOLDER, readSchemaFiles } from './prisma-schema.mjs';

const { dependencies, devDependencies } = JSON.parse(readFileSync('package.json', 'utf8'));

function generatePrismaClient() {
  const stampFile = join('src', 'store', 'generated', 'schema.sha256');
  const stamp = createHash('sha256')
    .update(JSON.stringify([devDependencies.prisma, readSchemaFiles()]))
    .digest('hex');
  if (existsSync(stampFile) && readFileSync(stampFile, 'utf8') === stamp) return;

  const prisma = createRequire(import.meta.url).resolve('prisma/build/index.js');
  execFileSync(process.execPath, [prisma, 'generate', '--schema', SCHEMA_FOLDER], {
    // Generating never runs the native schema engine, but downloads it unless this variable names some file.
    env: { ...process.env, PRISMA_SCHEMA_ENGINE_BINARY: process.execPath, CHECKPOINT_DISABLE: '1' },
    stdio: ['ignore', 'ignore', 'inherit'],
  });
  writeFileSync(stampFile, stamp);
}

/** The licences of bundled packages ask that their text travel with each copy. */
const licences = {
  name: 'licences',
  generateBundle() {
    const folders = [...this.getModuleIds()].flatMap((id) => /^.*node_modules.(@[^/\\]+.)?[^/\\]+/.exec(id)?.[0] ?? []);
    const sections = [...new Set(folders)].sort().map((folder) => {
      const { name, version } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
      const file = readdirSync(folder).find((entry) => /^licen[sc]e/i.test(entry)) ?? 'LICENSE';
      return `## ${name} ${version}\n\n${readFileSync(join(folder, file), 'utf8')}`;
    });
    this.emitFile({ type: 'asset', fileName: 'licenses.md', source: sections.join('\n') });
  },
};

generatePrismaClient();

const entries = readdirSync('src', { recursive: true }).flatMap((file) => {
  if (file === join('cli', 'main.ts')) return [['toolspan', join('src', file)]];
  return file.endsWith('.worker.ts') ? [[`workers/${basename(file, '.worker.ts')}`, join('src', file)]] : [];
});

rmSync('dist/chunks', { recursive: true, force: true });
await build({
  input: Object.fromEntries(entries),
  platform: 'node',
  plugins: [licences],
  external: Object.keys(dependencies).map((name) => new RegExp(`^${name}(/|$)`)),
  output: { dir: 'dist', chunkFileNames: 'chunks/[name]-[hash].js' },
});
