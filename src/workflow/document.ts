import { stringify } from 'yaml';
import { messageOf, ToolspanError } from '../core/errors.ts';
import { errorAt, type Problem } from '../core/problem.ts';
import { placesInJson } from './document/json-places.ts';
import { readJson } from './document/json-text.ts';
import { offsetAt, type Place, positionsIn } from './document/places.ts';
import { readYaml } from './document/yaml-text.ts';
import { MAX_JSON_BYTES, MAX_YAML_BYTES, TextFault } from './document/reading.ts';

/** All that it takes to find a path in a document, as plain data that can leave a thread. */
export interface Layout {
  readonly text: string;
  /** Absent for JSON, where places are looked for only when they are needed. */
  readonly root?: Place | undefined;
}

export interface SourceDocument {
  /** `undefined` when there are problems. An integer beyond 2^53 is a `bigint`. */
  readonly value: unknown;
  readonly problems: Problem[];
  /** Adds the line and column of each problem's path, or of the nearest thing that holds it. */
  locate(problems: readonly Problem[]): Problem[];
  /** `undefined` when there are problems. */
  readonly layout: Layout | undefined;
}

const NOT_UTF8 = 'The file is not UTF-8 text. Save it as UTF-8, not as UTF-16 or in a Windows code page';

/** A document's text, with plain line ends. */
export function decodeText(source: Uint8Array | string): string {
  const bytes = typeof source === 'string' ? Buffer.from(source) : source;
  requireSize(bytes.length, MAX_JSON_BYTES, 'A document');
  if (bytes.includes(0)) throw new ToolspanError('invalid', NOT_UTF8);
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes).replace(/\r\n?/g, '\n');
  } catch (cause) {
    throw new ToolspanError('invalid', NOT_UTF8, { cause });
  }
}

function requireSize(bytes: number, limit: number, subject: string): void {
  if (bytes > limit) throw new ToolspanError('too_large', `${subject} may be at most ${limit / 2 ** 20} MB`);
}

/** Read as YAML, broken JSON such as a `//` comment could pass as something else. */
export const looksLikeJson = (text: string): boolean => /^\s*(?:\/[/*]|(?:\[\s*)?\{\s*["/])/.test(text);

function read(text: string): { value: unknown; root?: Place } {
  if (looksLikeJson(text)) return { value: readJson(text) };
  requireSize(Buffer.byteLength(text), MAX_YAML_BYTES, 'A YAML document (unlike a JSON one)');
  return readYaml(text);
}

export function locateIn(layout: Layout | undefined, problems: readonly Problem[]): Problem[] {
  if (!layout || problems.length === 0) return [...problems];
  const paths = problems.map(({ path }) => path);
  const root = layout.root ?? placesInJson(layout.text, paths);
  const positionOf = positionsIn(layout.text);
  return problems.map((problem) =>
    problem.line ? problem : { ...problem, ...positionOf(offsetAt(root, problem.path)) },
  );
}

/** Reads one YAML or JSON document. It never throws. */
export function readDocument(source: Uint8Array | string): SourceDocument {
  let text = '';
  try {
    text = decodeText(source);
    const { value, root } = read(text);
    const layout = { text, root };
    return { value, problems: [], layout, locate: (problems) => locateIn(layout, problems) };
  } catch (error) {
    const offset = error instanceof TextFault ? error.offset : undefined;
    const problems = [{ ...errorAt([], messageOf(error)), ...(offset !== undefined && positionsIn(text)(offset)) }];
    return { value: undefined, problems, layout: undefined, locate: (others) => [...others] };
  }
}

/** YAML for people to read, which `readDocument` turns back into the same value. */
export function writeDocument(value: unknown): string {
  return stringify(value, {
    aliasDuplicateObjects: false,
    blockQuote: 'literal',
    // Also quotes `no`, `<<` and dates, which YAML 1.1 tools would read as something else.
    compat: 'yaml-1.1',
    doubleQuotedAsJSON: true,
    lineWidth: 0,
    singleQuote: null,
  });
}
