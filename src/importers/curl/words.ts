import { ToolspanError } from '../../core/errors.ts';
import { shellWords } from '../../core/shell-words.ts';

/** A caret before a quote or at the end of a line is how Windows' cmd escapes, and no other shell. */
const CMD_FORM = /^[^']*\s\^(?:"| *\n)/;

/** First cmd takes its carets out, and then the program splits what is left by the rules of the C runtime. */
function cmdWords(text: string): string[] {
  const line = text.replace(/"[^"]*"|\^(?: *\n)?(.)/gs, (quoted, escaped?: string) => escaped ?? quoted);
  const words: string[] = [];
  let word: string | undefined;
  let isQuoted = false;
  for (const [piece, slashes, quote] of line.matchAll(/(\\+|(?="))("?)|\s|[^\s"\\]+/g)) {
    if (quote) {
      const isEscaped = slashes!.length % 2 === 1;
      word = (word ?? '') + slashes!.slice(0, slashes!.length >> 1) + (isEscaped ? quote : '');
      if (!isEscaped) isQuoted = !isQuoted;
    } else if (isQuoted || piece.trim()) word = (word ?? '') + piece;
    else if (word !== undefined) {
      words.push(word);
      word = undefined;
    }
  }
  if (isQuoted) throw new Error('A quote is left open');
  return word === undefined ? words : [...words, word];
}

/** The words after `curl`, as the shell would pass them. A prompt, comments or a code fence may stand around it. */
export function wordsOfCommand(text: string): string[] {
  const lines = text.replace(/^[ \t]*```.*$/gm, '');
  const start = /^[ \t]*(?:[$%>] +)?curl(?:\.exe)?(?=\s)/im.exec(lines);
  if (!start) throw new ToolspanError('invalid', 'This is not a cURL command: no line starts with "curl".');
  const command = lines.slice(start.index + start[0].length).trimEnd();
  try {
    // Web pages leave spaces behind a line's backslash, and PowerShell ends the line with a backtick instead.
    return CMD_FORM.test(command) ? cmdWords(command) : shellWords(command.replace(/ [\\`][ \t]*\n/g, ' \\\n'));
  } catch (cause) {
    throw new ToolspanError('invalid', 'The command ends inside a quote or after a backslash. Copy all of it.', {
      cause,
    });
  }
}
