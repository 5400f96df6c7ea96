import { execFileSync } from 'node:child_process';

/** Worker threads and the command line run from `dist`, so it must match the source under test. */
export default function setup() {
  // A run that a test starts has its parent's build, and another would take dist/ away from the tests beside it.
  if (process.env.VITEST_WORKER_ID) return;
  execFileSync(process.execPath, ['scripts/build-server.mjs'], { stdio: 'inherit' });
}
