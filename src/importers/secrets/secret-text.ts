// Finds secrets in a text of any kind. Each pattern takes time in proportion to the text, which may be megabytes long.
import { secretPartOf } from './secret-address.ts';
import { isSecretName, isSecretParameter } from './secret-name.ts';

type Hide = (secret: string) => string;

const ADDRESS = /(https?:\/\/(?:[^\s/@"'`<>]*@)?)([\w.:-]+)(\/(?:(?!\$?\{)[^\s"'`<>\\)])*)/gi;

/** What is a secret wherever it stands. */
const SHAPES = [
  /-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----[^]*?(?:-----END [A-Z ]{0,20}KEY-----|$)/g,
  /(?<=:\/\/[^\s/:@]*:)[^\s/@"'`{}]+(?=@)/g,
  /(?<=\b(?:Bearer|Basic) )(?=[\w.~+/-]*[\d=])[\w.~+/=-]{8,}/g,
  // Keys whose vendors give them a prefix.
  /(?<![\w-])(?:sk-|[sr]k_(?:live|test)_|whsec_|gh[pousr]_|github_pat_|glpat-|xox[a-z]-|xapp-|AIza|SG\.|pat-(?:na|eu)\d-|shpat_|ts[ka]_)(?=[\w.-]*[\dA-Z])[\w.-]{15,}[\w-]/g,
  // A JSON Web Token, and a Telegram bot's.
  /(?<![\w-])eyJ[\w-]{8,}\.eyJ[\w-]+\.[\w-]+/g,
  /(?<!\d)\d{8,12}:AA[\w-]{30,}/g,
];

const NAME = /(?<!%\w?)[\w-]+/g;
const PARAMETER = /(?<=[?&](?:amp;)?)[\w-]+=(?<secret>[^&#\s"'`<]+)/dy;

/** The ways to write a value after its name. Each is tried where the name starts. */
const PAIRS = [
  // <password>…</password>
  /(?<=<(?:[\w-]+:)?)[\w-]+(?:\s[^<>]{0,500})?>\s*<!\[CDATA\[(?<secret>[^]*?)(?:\]\]>|$)/dy,
  /(?<=<(?:[\w-]+:)?)[\w-]+(?:\s[^<>]{0,500})?(?<!\/)>(?<secret>[^<]+)<\//dy,
  // <name>password</name><value>…</value>
  /(?<=>)[\w-]+<\/[\w:]+>\s*<[\w:]*value>\s*(?:<string>)?(?<secret>[^<]+)/diy,
  // name="password" value="…", in XML or JSON
  /(?<=["'])[\w-]+["'][,\s]+["']?value["']?\s*[:=]\s*(["'])(?<secret>.*?)(?:(?<!\\)\1|$)/dimy,
  // <field name="password">…</field>, and a part of a multipart body
  /(?<=name=["'])[\w-]+["'](?:>|\r?\n\r?\n)(?<secret>[^<\r\n]+)/diy,
  // password: "…", in JSON, GraphQL, code or an attribute; but not '?token=' + token, nor test ? 'token' : 'other'
  /(?<![?&]|\? ?["'])[\w-]+(?:\\?["'])?\]?\s*(?::|[!=]?==?)\s*(\\?["'`])(?![\s,;)])(?<secret>.*?)(?:(?<!\\)\1|$)/dmy,
  /(?<=")[\w-]+"\s*:\s*(?<secret>\d+)/dy,
  // password=…, in a form or a list of settings
  /(?<=^|[&;[]|%5B)[\w-]+(?:\]|%5D)?=(?<secret>[^&;\s"'`<]+)/dmy,
  // password: …, on a line of its own that does not end an object in code
  /(?<=^[ \t-]*)[\w-]+: +(?<secret>[^\s,$[{|>"'`][^\s,]*)$(?!\s*[})])/dmy,
];

/** Nothing, a value that is filled in later, or a word about a secret, as in fetch's `credentials: 'omit'`. */
export const isOpenValue = (text: string): boolean =>
  /\{\{|\$\{/.test(text) ||
  /^(\{[\w-]+\}|bearer|basic|string|undefined|null|none|true|false|include|omit|same-origin|)$/i.test(text.trim());

/** What docs and shared templates write in place of a secret, such as `YOUR_KEY`, `<token>` or `$TOKEN`. */
export const isStandIn = (text: string): boolean =>
  /<[\w -]+>|\{[\w-]+\}|\byour[_ -]/i.test(text) || /(^| )\$[A-Z_][A-Z\d_]*$/.test(text);

function secretNamedAt(text: string, name: string, start: number): [start: number, end: number] | undefined {
  if (!isSecretParameter(name)) return undefined;
  for (const pattern of isSecretName(name) ? [PARAMETER, ...PAIRS] : [PARAMETER]) {
    pattern.lastIndex = start;
    const span = pattern.exec(text)?.indices?.groups?.secret;
    if (span) return span;
  }
  return undefined;
}

function hideNamed(text: string, hide: Hide): string {
  let [result, copied, examined] = ['', 0, 0];
  for (const { 0: name, index } of text.matchAll(NAME)) {
    const span = index < examined ? undefined : secretNamedAt(text, name, index);
    if (!span) continue;
    const value = text.slice(...span);
    examined = span[1];
    if (isOpenValue(value)) continue;
    result += text.slice(copied, span[0]) + hide(value);
    copied = examined;
  }
  return result + text.slice(copied);
}

function hideAddresses(text: string, hide: Hide): string {
  return text.replace(ADDRESS, (address, scheme: string, host: string, target: string) => {
    // A slash at the end stays, since a value may follow it.
    const secret = secretPartOf(host, target).replace(/\/$/, '');
    return secret ? `${scheme}${host}/${hide(secret.slice(1))}${target.slice(secret.length)}` : address;
  });
}

export function hideInText(text: string, hide: Hide): string {
  const shaped = SHAPES.reduce((rest, shape) => rest.replace(shape, hide), hideAddresses(text, hide));
  return hideNamed(shaped, hide);
}
