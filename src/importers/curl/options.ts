import { ToolspanError } from '../../core/errors.ts';
import type { ImportNote } from '../import-result.ts';

const SHORT_NAMES: Readonly<Record<string, string>> = {
  A: 'user-agent',
  b: 'cookie',
  c: 'cookie-jar',
  d: 'data',
  D: 'dump-header',
  e: 'referer',
  E: 'cert',
  f: 'fail',
  F: 'form',
  g: 'globoff',
  G: 'get',
  H: 'header',
  i: 'include',
  I: 'head',
  k: 'insecure',
  K: 'config',
  L: 'location',
  m: 'max-time',
  n: 'netrc',
  N: 'no-buffer',
  o: 'output',
  O: 'remote-name',
  r: 'range',
  s: 'silent',
  S: 'show-error',
  T: 'upload-file',
  u: 'user',
  U: 'proxy-user',
  v: 'verbose',
  w: 'write-out',
  x: 'proxy',
  X: 'request',
  '#': 'progress-bar',
};

const names = (list: string): ReadonlySet<string> => new Set(list.split(/\s+/));

/** The options that shape the request. All but `get` and `head` take a value. */
const USED = names(`url url-query request get head header user-agent referer cookie user oauth2-bearer data data-ascii
  data-binary data-raw data-urlencode json form form-string upload-file`);

const OTHERS_WITH_VALUE = names(`aws-sigv4 cacert capath cert cert-type config connect-timeout connect-to cookie-jar
  dump-header interface key key-type limit-rate max-redirs max-time noproxy output pass proxy proxy-user range resolve retry
  retry-delay retry-max-time unix-socket write-out`);

/** These change only what cURL prints, or ask for what Toolspan does anyway. */
const HARMLESS =
  names(`basic compressed dump-header fail fail-with-body globoff http1.1 http2 include location no-buffer
  no-progress-meter output progress-bar remote-name show-error silent verbose write-out`);

const END_OF_COMMAND = /^(\|.*|&&?|;|\d?>.*|#|curl)$/;

/** As a word processor leaves them. They would cut a header in two, or turn an option into an address. */
const TYPESET = /^[–—‘’“”„]|[’”“]$/;

export interface Option {
  readonly name: string;
  readonly value: string;
}

/** The options that shape the request, in order and by their long names. No note quotes a value, which may be a secret. */
export function readOptions(words: string[], notes: ImportNote[]): Option[] {
  const options: Option[] = [];
  let next = 0;

  /** Gives whether the option took a value. */
  function take(name: string, attached: string | undefined): boolean {
    const hasValue = OTHERS_WITH_VALUE.has(name) || (USED.has(name) && name !== 'get' && name !== 'head');
    const value = hasValue ? (attached ?? words[next++]) : '';
    if (value === undefined) throw new ToolspanError('invalid', `The option --${name} has no value.`);
    if (USED.has(name)) options.push({ name, value });
    else if (!HARMLESS.has(name)) {
      notes.push({
        subject: name.length > 1 ? `--${name}` : `-${name}`,
        message: 'Left out: an http step has no such option.',
      });
    }
    return hasValue;
  }

  while (next < words.length) {
    // Web pages indent with no-break spaces, which do not divide words.
    const word = words[next++]!.trimStart();
    if (END_OF_COMMAND.test(word)) {
      notes.push({ subject: 'The command', message: 'What follows the first cURL command is left out.' });
      break;
    }
    const [, long, attached] = /^--([^=]+)(?:=(.*))?$/s.exec(word) ?? [];
    if (long) take(long, attached);
    else if (word.startsWith('-')) {
      for (let index = 1; index < word.length; index++) {
        if (take(SHORT_NAMES[word[index]!] ?? word[index]!, word.slice(index + 1) || undefined)) break;
      }
    } else if (TYPESET.test(word)) {
      throw new ToolspanError('invalid', `The command has typographic quotes or dashes. Replace them with ' and -.`);
    } else if (word) options.push({ name: 'url', value: word });
  }
  return options;
}

export const valuesOf = (options: readonly Option[], name: string): string[] =>
  options.filter((option) => option.name === name).map(({ value }) => value);

export const has = (options: readonly Option[], name: string): boolean =>
  options.some((option) => option.name === name);
