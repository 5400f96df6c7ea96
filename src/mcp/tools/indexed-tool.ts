import type { Tool as ToolDefinition } from '@modelcontextprotocol/server';
import { isObject } from '../../core/json.ts';
import { isPlural, wordsOf } from './english/terms.ts';

/** How much a term says of a tool, by where it stands. */
export const PROMINENCE = { label: 1, name: 0.8, firstSentence: 0.5, elsewhere: 0.3, finePrint: 0.15 };

const DEPRECATION = /^deprecated\b\W*/i;
const READING_VERBS = new Set(['get', 'list', 'search', 'check', 'download', 'count']);
const VERB_OF_METHOD: Readonly<Record<string, string>> = { POST: 'create', PUT: 'update', PATCH: 'update' };

/** A tool as the search sees it. All its words are terms. */
export interface IndexedTool {
  readonly definition: ToolDefinition;
  /** What it does in a few words, the verb first. */
  readonly label: readonly string[];
  /** What its name adds to its label. */
  readonly restOfName: readonly string[];
  /** The noun that its verb acts on: "line" in "List invoice lines of a customer". */
  readonly object: string | undefined;
  readonly actsOnMany: boolean;
  readonly onlyReads: boolean;
  readonly isDeprecated: boolean;
  /** How many of its arguments may be left out. */
  readonly optionCount: number;
  /** The names of the arguments that it requires. */
  readonly needs: readonly string[];
}

/** What is read from a definition. Only `tool` outlives the indexing. */
export interface Reading {
  readonly tool: IndexedTool;
  readonly prominence: ReadonlyMap<string, number>;
  readonly name: readonly string[];
  readonly args: readonly Argument[];
}

interface Argument {
  readonly name: readonly string[];
  readonly choices: readonly string[];
  readonly description: string;
  readonly isRequired: boolean;
}

type TermsOf = (text: string) => readonly string[];

const splitCamelCase = (text: string): string => text.replaceAll(/(\p{Ll})(\p{Lu})/gu, '$1 $2');
const firstSentenceOf = (text: string): string => text.split(/\.\s|\n/, 1)[0] ?? '';

function argumentsOf({ properties = {}, required = [] }: ToolDefinition['inputSchema'], termsOf: TermsOf): Argument[] {
  return Object.entries(properties).map(([name, schema]) => {
    const { enum: choices, description } = isObject(schema) ? schema : {};
    return {
      name: termsOf(splitCamelCase(name)),
      choices: Array.isArray(choices) ? termsOf(choices.filter((choice) => typeof choice === 'string').join(' ')) : [],
      description: typeof description === 'string' ? description : '',
      isRequired: required.includes(name),
    };
  });
}

/** An operation that was imported without a summary has its route for a title, which says less than a sentence. */
function labelOf(title: string, firstSentence: string): string {
  const [, method, path] = /^([A-Z]+) (\/\S*)$/.exec(title) ?? [];
  if (!method || !path) return title;
  return firstSentence || `${VERB_OF_METHOD[method] ?? method} ${path.replaceAll(/\{.*?\}|\/(?:api|v\d+)\b/g, '')}`;
}

export function readTool(definition: ToolDefinition, termsOf: TermsOf): Reading {
  const { title = '', description = '', annotations } = definition;
  const prose = description.replace(DEPRECATION, '').replace(title, '').trim();
  const labelText = labelOf(title || splitCamelCase(definition.name), firstSentenceOf(prose));
  const label = termsOf(labelText);
  const name = termsOf(splitCamelCase(`${definition.name} ${title}`));
  const object = wordsOf(labelText.split(/ (?:for|of|in|on|to|from|by|with|at) /i, 1)[0] ?? '').at(-1) ?? '';
  const args = argumentsOf(definition.inputSchema, termsOf);

  const prominence = new Map<string, number>();
  function place(terms: readonly string[], where: number): void {
    for (const term of terms) prominence.set(term, Math.max(where, prominence.get(term) ?? 0));
  }
  place(label, PROMINENCE.label);
  place(name, PROMINENCE.name);
  place(termsOf(firstSentenceOf(prose)), PROMINENCE.firstSentence);
  for (const paragraph of prose.split('\n')) place(termsOf(paragraph), PROMINENCE.elsewhere);
  for (const argument of args) {
    place([...argument.name, ...argument.choices], PROMINENCE.elsewhere);
    place(termsOf(firstSentenceOf(argument.description)), PROMINENCE.elsewhere);
    place(termsOf(argument.description), PROMINENCE.finePrint);
  }

  const tool: IndexedTool = {
    definition,
    label: [...new Set(label)],
    // A term with a digit is a version, or the hash that ends a shortened name.
    restOfName: [...new Set(name)].filter((term) => !label.includes(term) && !/\d/.test(term)),
    object: termsOf(object)[0],
    actsOnMany: isPlural(object) || label[0] === 'list',
    onlyReads: annotations?.readOnlyHint ?? READING_VERBS.has(label[0] ?? ''),
    isDeprecated: DEPRECATION.test(description),
    optionCount: args.filter(({ isRequired }) => !isRequired).length,
    needs: args.flatMap((argument) => (argument.isRequired ? argument.name : [])),
  };
  return { tool, prominence, name, args };
}
