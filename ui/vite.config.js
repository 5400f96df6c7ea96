import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';

/** Puts a `.gz` beside each script and style sheet, so that the bridge spends no time on compressing them. */
const precompress = {
  name: 'precompress',
  writeBundle({ dir }, bundle) {
    for (const name of Object.keys(bundle).filter((file) => /\.(js|css)$/.test(file))) {
      writeFileSync(join(dir, `${name}.gz`), gzipSync(readFileSync(join(dir, name))));
    }
  },
};

export default defineConfig({
  plugins: [react(), precompress],
  resolve: { alias: { 'node:v8': fileURLToPath(new URL('src/browser-heap.ts', import.meta.url)) } },
  build: {
    outDir: '../dist/ui',
    emptyOutDir: true,
    // The first versions with `light-dark()`, whose stand-in would not follow the chosen theme.
    cssTarget: ['chrome123', 'firefox120', 'safari17.5'],
    license: { fileName: 'licenses.md' },
    reportCompressedSize: false,
    chunkSizeWarningLimit: 1200,
    rolldownOptions: {
      checks: { moduleLevelDirective: false },
      // The UI shares some of the server's pure modules. One that needs Node would build, and then fail in the browser.
      onLog: (level, log, report) => report(log.message.includes('externalized for browser') ? 'error' : level, log),
    },
  },
  server: { proxy: { '/api': process.env.TOOLSPAN_URL ?? 'http://127.0.0.1:3000' } },
});
