import type { Tool as ToolDefinition } from '@modelcontextprotocol/server';
import SearchableMap from 'minisearch/SearchableMap';
import { isObject } from '../../core/json.ts';
import { termsOf } from './english/terms.ts';

/** How much a term says of a tool, by where it stands. */
export const PROMINENCE = { heading: 1, firstSentence: 0.5, elsewhere: 0.3 };

/** Two words that stand in fewer of the titles are not a phrase that people shorten. */
const MIN_PHRASE_SHARE = 0.02;

export interface IndexedTool {
  readonly definition: ToolDefinition;
  /** The terms of its title, or of its name if it has none. */
  readonly label: readonly string[];
}

/** The terms that a set of tools uses. */
export interface Vocabulary {
  /** The tools that use a term, each with its prominence there. */
  uses(term: string): ReadonlyMap<IndexedTool, number>;
  /** How well a term tells tools apart, from 0 to 1. */
  rarity(term: string): number;
  isInHeadings(term: string): boolean;
  /** The terms of names and titles that this may be short for, or a misspelling of. */
  resembling(term: string): string[];
  /** The phrase of the titles that two capitals stand for, as "PO" does for "purchase order". */
  spellOut(initials: string): string | undefined;
}

function prominenceOfTerms({ name, title = '', description = '', inputSchema }: ToolDefinition): Map<string, number> {
  const prose = description
    .replace(title, '')
    .replaceAll(/https?:\S+/g, '')
    .trim();
  const [firstSentence = ''] = prose.split(/\.\s|\n/, 1);
  const args = Object.entries(inputSchema.properties ?? {}).flatMap(([argument, schema]) =>
    isObject(schema) && Array.isArray(schema.enum)
      ? [argument, ...schema.enum.filter((choice) => typeof choice === 'string')]
      : [argument],
  );
  const placed = (text: string, prominence: number): [string, number][] =>
    termsOf(text).map((term) => [term, prominence]);
  // The last entry for a term is the one that stays.
  return new Map([
    ...placed(`${prose} ${args.join(' ')}`, PROMINENCE.elsewhere),
    ...placed(firstSentence, PROMINENCE.firstSentence),
    ...placed(`${name} ${title}`, PROMINENCE.heading),
  ]);
}

function phrasesByInitials(tools: readonly IndexedTool[]): Map<string, { phrase: string; count: number }> {
  const counts = new Map<string, number>();
  for (const { label } of tools) {
    // A label's first term is its verb.
    for (let at = 2; at < label.length; at++) {
      const phrase = `${label[at - 1]} ${label[at]}`;
      counts.set(phrase, (counts.get(phrase) ?? 0) + 1);
    }
  }
  const commonestLast = [...counts]
    .filter(([, count]) => count > 1 && count >= tools.length * MIN_PHRASE_SHARE)
    .sort(([, a], [, b]) => a - b);
  const initialsOf = (phrase: string): string =>
    phrase
      .split(' ')
      .map((term) => term[0])
      .join('')
      .toUpperCase();
  return new Map(commonestLast.map(([phrase, count]) => [initialsOf(phrase), { phrase, count }]));
}

export function vocabularyOf(definitions: readonly ToolDefinition[]): Vocabulary {
  const tools = definitions.map((definition) => ({ definition, label: termsOf(definition.title ?? definition.name) }));
  const usesByTerm = new Map<string, Map<IndexedTool, number>>();
  const headingCounts = new SearchableMap<number>();
  for (const tool of tools) {
    for (const [term, prominence] of prominenceOfTerms(tool.definition)) {
      usesByTerm.set(term, (usesByTerm.get(term) ?? new Map()).set(tool, prominence));
      if (prominence === PROMINENCE.heading) headingCounts.update(term, (count = 0) => count + 1);
    }
  }
  const phrases = phrasesByInitials(tools);
  const uses: Vocabulary['uses'] = (term) => usesByTerm.get(term) ?? new Map();

  return {
    uses,
    rarity(term) {
      // Descriptions repeat whole paragraphs, so a mention there counts for a fifth of one in a heading.
      const mentions = (headingCounts.get(term) ?? 0) + uses(term).size / 5;
      return Math.log1p(tools.length / (1 + mentions)) / Math.log1p(tools.length);
    },
    isInHeadings: (term) => headingCounts.has(term),
    resembling(term) {
      const mayBeShortened = term.length > 3;
      const mayBeMisspelt = term.length > 4 && !usesByTerm.has(term);
      return [
        ...(mayBeShortened ? headingCounts.atPrefix(term).keys() : []),
        ...(mayBeMisspelt ? headingCounts.fuzzyGet(term, 1).keys() : []),
      ];
    },
    spellOut(initials) {
      const { phrase, count = 0 } = phrases.get(initials) ?? {};
      return count > (headingCounts.get(initials.toLowerCase()) ?? 0) ? phrase : undefined;
    },
  };
}
