import { COMMAND, launch } from './program.js';

/** Starts the built command. */
export const startCli = (args, options) => launch(COMMAND, args, options);

/** Runs it to its end, and gives `{ code, stdout, stderr }`. */
export const runCli = (args, options) => startCli(args, options).result;
