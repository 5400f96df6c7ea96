import { parentPort, workerData } from 'node:worker_threads';
import type { Output, Reply, Task, WorkerData } from './messages.ts';
import { createRealm } from './realm.ts';

const { position, ...limits } = workerData as WorkerData;
let realm = await createRealm(limits);

function runRender(tasks: readonly Task[]): Reply {
  const outputs: Output[] = [];
  // Results count towards the memory limit, at two bytes a character, here and again on the main thread.
  let charactersLeft = (limits.memoryMb * 2 ** 20) / 4;
  realm.startSlice();
  for (const task of tasks) {
    Atomics.store(position, 1, outputs.length);
    const output = realm.run(task);
    if (typeof output === 'string') return { outputs, exceeded: output };
    if ('error' in output) return { outputs: [...outputs, output] };
    charactersLeft -= output.json?.length ?? 0;
    if (charactersLeft < 0) return { outputs, exceeded: 'memory' };
    outputs.push(output);
  }
  return { outputs };
}

parentPort?.on('message', async (renders: Task[][]) => {
  const replies: Reply[] = [];
  for (const tasks of renders) {
    if (realm.isSpoiled()) realm = await createRealm(limits);
    Atomics.store(position, 0, replies.length + 1);
    const reply = runRender(tasks);
    Atomics.store(position, 0, 0);
    replies.push(reply);
    // Those that are done should not wait while later ones use up their slices too.
    if (reply.exceeded) break;
  }
  parentPort?.postMessage(replies);
});
