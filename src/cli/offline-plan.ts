import { type ApplyPlan, planApply } from '../catalog/apply.ts';
import { EMPTY_SNAPSHOT } from '../catalog/snapshot.ts';
import { ADMIN_KEY_CALLER } from '../core/caller.ts';
import type { ToolspanFile } from '../workflow/file.ts';

/** What applying a file to an empty bridge would do. Unset variables are only warnings. */
export const planOffline = (file: ToolspanFile): Promise<ApplyPlan> =>
  planApply(EMPTY_SNAPSHOT, file, { options: {}, actor: ADMIN_KEY_CALLER, environment: process.env, offline: true });
