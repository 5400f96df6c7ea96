// Node 20 gives every AbortSignal a hidden class of its own, so a new one for each run took a fifteenth of a short call.
import { getEventListeners, setMaxListeners } from 'node:events';

const MAX_SPARE = 128;

const spare: AbortController[] = [];

/** One that has never been aborted, and takes any number of listeners. */
export function takeController(): AbortController {
  const used = spare.pop();
  if (used) return used;
  const controller = new AbortController();
  setMaxListeners(0, controller.signal);
  return controller;
}

/** Whoever gives it back may no longer abort it. */
export function giveBack(controller: AbortController): void {
  const { signal } = controller;
  const isAsNew = !signal.aborted && getEventListeners(signal, 'abort').length === 0;
  if (isAsNew && spare.length < MAX_SPARE) spare.push(controller);
}
