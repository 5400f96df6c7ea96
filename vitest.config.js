import { defineConfig } from 'vitest/config';

// Without isolation, files share their imports, which takes a second off each.
const shared = {
  isolate: false,
  testTimeout: 60_000,
  hookTimeout: 120_000,
  expect: { poll: { timeout: 20_000, interval: 25 } },
};

export default defineConfig({
  test: {
    globalSetup: 'test/support/global-setup.js',
    maxWorkers: 2,
    projects: [
      { test: { ...shared, name: 'default', include: ['test/**/*.test.js'], exclude: ['test/{services,clients}/**'] } },
      // These need programs beside Node: PostgreSQL, Redis, Gitea, Chromium. `.ci/run` installs them.
      { test: { ...shared, name: 'services', include: ['test/services/**/*.test.js'], testTimeout: 180_000 } },
    ],
  },
});
