import { split } from 'shlex';

/** White space, a quoted text, an escape, plain text, or else all the rest, which a quote has left open. */
const PIECE =
  /([ \t\r\n]+)|\$'[^'\\]*(?:\\.[^'\\]*)*'|'[^']*'|\$?"[^"\\]*(?:\\.[^"\\]*)*"|\\.|[^ \t\r\n'"\\$]+|\$(?!['"])|.+/gs;

/**
 * A command's words, as a POSIX shell would pass them. Throws if it ends inside a quote or after a backslash.
 * `shlex` copies the word so far at every quote, so it is given one piece of a word at a time.
 */
export function shellWords(command: string): string[] {
  const words: string[][] = [[]];
  for (const [piece, space] of command.matchAll(PIECE)) {
    if (space) words.push([]);
    else words.at(-1)!.push(...split(piece));
  }
  return words.filter((pieces) => pieces.length > 0).map((pieces) => pieces.join(''));
}
