import { getHeapStatistics } from 'node:v8';
import {
  type Alias,
  Composer,
  type CST,
  type Document,
  isAlias,
  isScalar,
  isSeq,
  Lexer,
  type Node,
  Parser,
  type Scalar,
  type YAMLError,
  type YAMLMap,
} from 'yaml';
import { isObject } from '../../core/json.ts';
import type { Path } from '../../core/problem.ts';
import { movedTo, offsetAt, type Place } from './places.ts';
import { duplicateKey, MAX_NESTING, TextFault, TOO_DEEP } from './reading.ts';

/** How much the aliases of one document may add to it, counted as characters of text. */
const MAX_ALIAS_CHARACTERS = 8_000_000;

/** A generous estimate of the memory that the parser takes for each token. */
const TOKEN_BYTES = { blank: 100, other: 500 };

const MANY_DOCUMENTS = 'The file holds more than one YAML document. Remove the --- between them';
const TOO_INTRICATE =
  'This YAML would take more than half of the memory that Node allows. Split it, or send it as JSON';
const COMMA_IN_TEXT = 'Between { and }, a comma ends a value, and this key has none. Put a text with commas in quotes';
const QUOTE_IT = `YAML reads an unquoted {{ as the start of a map. Put the whole value in quotes: '{{ input.name }}'`;

const MESSAGES: Partial<Record<YAMLError['code'], string>> = {
  // The parser's own words for these quote the text, which may be a secret.
  TAG_RESOLVE_FAILED: 'YAML tags are not supported. Put a value that starts with ! in quotes',
  BAD_DQ_ESCAPE: 'In double quotes, a backslash starts an escape. Use single quotes',
  UNEXPECTED_TOKEN:
    'Unexpected text. Check the indentation and brackets, and put a value that starts with a sign in quotes',
  NON_STRING_KEY: 'A key must be a text',
  RESOURCE_EXHAUSTION: TOO_DEEP,
  TAB_AS_INDENT: 'YAML is indented with spaces, not tabs',
  BLOCK_AS_IMPLICIT_KEY: 'Check the indentation here, and put a value that holds ": " in quotes',
};

function syntaxFault(text: string, { code, message, pos: [offset] }: YAMLError): TextFault {
  const lineStart = text.lastIndexOf('\n', offset - 1) + 1;
  const [line = ''] = text.slice(lineStart, offset + 200).split('\n', 1);
  if (line.startsWith('```')) return new TextFault('Remove the ``` lines around the document', lineStart);
  if (/^ *\u00a0|:\u00a0/.test(line))
    return new TextFault('This line has a no-break space where YAML needs a plain one', offset);
  const unquoted = line.replace(/'[^']*'|"[^"]*"/g, (quoted) => ' '.repeat(quoted.length));
  const braces = code === 'TAB_AS_INDENT' || code === 'RESOURCE_EXHAUSTION' ? -1 : unquoted.indexOf('{{');
  return braces < 0 ? new TextFault(MESSAGES[code] ?? message, offset) : new TextFault(QUOTE_IT, lineStart + braces);
}

const startOf = (node: unknown): number => (node as Node | null)?.range?.[0] ?? 0;
const isMergeKey = (key: unknown): boolean => isScalar(key) && key.type === 'PLAIN' && key.value === '<<';
const keyText = (key: unknown): string => (isScalar(key) ? String(key.value ?? '') : '');

interface Part {
  readonly value: unknown;
  readonly place: Place;
}

/** The entries that `<<` brings in, those of an earlier map first. */
function mergedEntries({ value, place }: Part, offset: number): [string, Part][] {
  const parts = typeof place === 'number' ? undefined : place.parts;
  if (isObject(value) && parts instanceof Map) {
    return Array.from(parts, ([key, inner]) => [key, { value: value[key], place: inner }]);
  }
  if (Array.isArray(value) && Array.isArray(parts) && value.every(isObject)) {
    return parts.flatMap((inner, index) => mergedEntries({ value: value[index], place: inner }, offset));
  }
  throw new TextFault('<< takes a map or a list of maps', offset);
}

function scalarValue({ value, source = '' }: Scalar, offset: number): unknown {
  // A postcode or a PIN, far more often than a number. YAML 1.2 would drop the zeros, and 1.1 read it as octal.
  if (typeof value === 'bigint' && /^0\d/.test(source)) return source;
  if (typeof value === 'bigint' && Number.isSafeInteger(Number(value))) return Number(value);
  if (typeof value === 'number' && !Number.isFinite(value)) {
    throw new TextFault('JSON has no such number. Put it in quotes if it is a text', offset);
  }
  return value;
}

/** The library's own conversion takes quadratic time over many keys or aliases, and does not bound what they add. */
function convert(contents: unknown): Part {
  const anchors = new Map<string, { part: Part; characters: number; height: number }>();
  let aliasCharacters = 0;
  let deepest = 0;

  function reach(depth: number, node: unknown): void {
    if (depth > MAX_NESTING) throw new TextFault(TOO_DEEP, startOf(node));
    deepest = Math.max(deepest, depth);
  }

  function follow(alias: Alias, depth: number): Part {
    const anchor = anchors.get(alias.source);
    if (!anchor)
      throw new TextFault(
        'No anchor of this name ends before this alias. Put a text that starts with * in quotes',
        startOf(alias),
      );
    aliasCharacters += anchor.characters;
    if (aliasCharacters > MAX_ALIAS_CHARACTERS) {
      throw new TextFault(`Aliases may add at most ${MAX_ALIAS_CHARACTERS} characters to a document`, startOf(alias));
    }
    reach(depth + anchor.height, alias);
    return { value: anchor.part.value, place: movedTo(startOf(alias), anchor.part.place) };
  }

  function mapPart(map: YAMLMap, depth: number): Part {
    const entries = new Map<string, unknown>();
    const parts = new Map<string, Place>();
    const ownKeys = new Set<string>();
    const set = (key: string, value: unknown, place: Place): void => {
      entries.set(key, value);
      parts.set(key, place);
    };
    for (const pair of map.items) {
      const part = partOf(pair.value, depth + 1);
      const offset = startOf(pair.key);
      if (map.flow && !pair.value) throw new TextFault(COMMA_IN_TEXT, offset);
      if (isMergeKey(pair.key)) {
        for (const [key, { value, place }] of mergedEntries(part, offset))
          if (!entries.has(key)) set(key, value, place);
        continue;
      }
      const key = keyText(pair.key);
      if (ownKeys.has(key)) throw duplicateKey(key, offset);
      ownKeys.add(key);
      set(key, part.value, movedTo(offset, part.place));
    }
    return { value: Object.fromEntries(entries), place: { offset: startOf(map), parts } };
  }

  function plainPart(node: Node, depth: number): Part {
    const offset = startOf(node);
    if (isScalar(node)) return { value: scalarValue(node, offset), place: offset };
    reach(depth + 1, node);
    if (!isSeq(node)) return mapPart(node as YAMLMap, depth);
    const items = node.items.map((item) => partOf(item, depth + 1));
    return { value: items.map(({ value }) => value), place: { offset, parts: items.map(({ place }) => place) } };
  }

  function partOf(item: unknown, depth: number): Part {
    const node = item as Node | null;
    if (!node) return { value: null, place: 0 };
    if (isAlias(node)) return follow(node, depth);
    if (!node.anchor) return plainPart(node, depth);
    const before = { aliasCharacters, deepest };
    deepest = depth;
    const part = plainPart(node, depth);
    const [start = 0, end = 0] = node.range ?? [];
    const characters = end - start + aliasCharacters - before.aliasCharacters;
    anchors.set(node.anchor, { part, characters, height: deepest - depth });
    deepest = Math.max(deepest, before.deepest);
    return part;
  }

  return partOf(contents, 0);
}

/** The library's own loop over the tokens bounds neither depth nor memory, and running out of memory ends the process. */
function* tokensOf(text: string): Generator<CST.Token> {
  const parser = new Parser();
  let bytesLeft = getHeapStatistics().heap_size_limit / 2;
  for (const lexeme of new Lexer().lex(text)) {
    yield* parser.next(lexeme);
    bytesLeft -= lexeme.trim() ? TOKEN_BYTES.other : TOKEN_BYTES.blank;
    if (bytesLeft < 0) throw new TextFault(TOO_INTRICATE, undefined);
    // The stack holds more than the collections, so the exact limit is left to `convert`.
    if (parser.stack.length > 2 * MAX_NESTING) throw new TextFault(TOO_DEEP, parser.offset);
  }
  yield* parser.end();
}

export function readYaml(text: string): { value: unknown; root: Place; offsetOf(path: Path): number } {
  const composer = new Composer({
    schema: 'core',
    intAsBigInt: true,
    merge: false,
    resolveKnownTags: false,
    stringKeys: true,
    uniqueKeys: false,
  });
  const [first, second] = composer.compose(tokensOf(text), true, text.length);
  const { contents, errors, warnings } = first as Document.Parsed;
  const fault = errors[0] ?? warnings.find(({ code }) => code === 'TAG_RESOLVE_FAILED');
  if (fault) throw syntaxFault(text, fault);
  if (second) throw new TextFault(MANY_DOCUMENTS, second.range[0]);
  const { value, place: root } = convert(contents);
  return { value, root, offsetOf: (path) => offsetAt(root, path) };
}
