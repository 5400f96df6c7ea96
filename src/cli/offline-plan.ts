import { planApply } from '../catalog/apply.ts';
import { EMPTY_SNAPSHOT } from '../catalog/snapshot.ts';
import { ADMIN_KEY_CALLER } from '../core/caller.ts';

type ToolspanFile = Parameters<typeof planApply>[1];

/** What applying a file to an empty bridge would do. Unset variables are only warnings. */
export const planOffline = async (file: ToolspanFile): Promise<Awaited<ReturnType<typeof planApply>>> =>
  planApply(EMPTY_SNAPSHOT, file, { options: {}, actor: ADMIN_KEY_CALLER, environment: process.env, offline: true });
