import type { Tool as ToolDefinition } from '@modelcontextprotocol/server';
import SearchableMap from 'minisearch/SearchableMap';
import { termsOf } from './english/terms.ts';
import { type IndexedTool, PROMINENCE, type Reading, readTool } from './indexed-tool.ts';

/** Two words that stand in fewer of the titles are not a phrase that people shorten. */
const MIN_PHRASE_SHARE = 0.02;
/** A term explains an argument if this many of its different descriptions use it, and this share of them. */
const MIN_EXPLANATIONS = { count: 3, share: 0.4 };
/** A term that explains more arguments, such as "name", says nothing of any. */
const MAX_EXPLAINED = 2;

/** The terms that a set of tools uses. */
export interface Vocabulary {
  /** The tools that use a term, each with its prominence there. */
  uses(term: string): ReadonlyMap<IndexedTool, number>;
  /** How well a term tells tools apart, from 0 to 1. */
  rarity(term: string): number;
  isInHeadings(term: string): boolean;
  /** Whether `term` only says which `noun` is meant, as in "the payments project" but not "the project role". */
  names(term: string, noun: string): boolean;
  /** The terms of names and titles that this may be short for, or a misspelling of. */
  resembling(term: string): string[];
  /** The phrase of the titles that two capitals stand for, as "PO" does for "purchase order". */
  spellOut(initials: string): string | undefined;
  /** The names of arguments that are mostly described with this term, as a `sku` is with "product". */
  explainedBy(term: string): readonly string[];
}

const pairsOf = (terms: readonly string[]): string[] => terms.slice(1).map((term, at) => `${terms[at]} ${term}`);

function tally(items: readonly string[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const item of items) counts.set(item, (counts.get(item) ?? 0) + 1);
  return counts;
}

function phrasesByInitials(tools: readonly IndexedTool[]): Map<string, { phrase: string; count: number }> {
  const counts = tally(tools.flatMap(({ label: [, ...afterVerb] }) => pairsOf(afterVerb)));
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

/** A system's own word for a thing is often the name of an argument, whose descriptions then give the everyday word. */
function argumentsByExplanation(
  readings: readonly Reading[],
  isInHeadings: (term: string) => boolean,
): Map<string, string[]> {
  const descriptionsByNoun = new Map<string, Set<string>>();
  for (const { name, description } of readings.flatMap(({ args }) => args)) {
    const [noun, ...others] = name.filter((term) => !/^(?:id|name|number)$/.test(term));
    if (!noun || others.length > 0 || !description || !isInHeadings(noun)) continue;
    descriptionsByNoun.set(noun, (descriptionsByNoun.get(noun) ?? new Set()).add(description));
  }
  const explained = new Map<string, string[]>();
  for (const [noun, descriptions] of descriptionsByNoun) {
    const least = Math.max(MIN_EXPLANATIONS.count, descriptions.size * MIN_EXPLANATIONS.share);
    for (const [term, count] of tally([...descriptions].flatMap((text) => [...new Set(termsOf(text))]))) {
      if (term !== noun && count >= least) explained.set(term, [...(explained.get(term) ?? []), noun]);
    }
  }
  return new Map([...explained].filter(([, nouns]) => nouns.length <= MAX_EXPLAINED));
}

/** Tools repeat whole paragraphs and arguments, so each text is read once. */
function readEach(definitions: readonly ToolDefinition[]): Reading[] {
  const read = new Map<string, string[]>();
  function termsOnceOf(text: string): string[] {
    const terms = read.get(text) ?? termsOf(text.replaceAll(/https?:\S+/g, ''));
    read.set(text, terms);
    return terms;
  }
  return definitions.map((definition) => readTool(definition, termsOnceOf));
}

export function vocabularyOf(definitions: readonly ToolDefinition[]): Vocabulary {
  const readings = readEach(definitions);
  const tools = readings.map(({ tool }) => tool);
  const usesByTerm = new Map<string, Map<IndexedTool, number>>();
  const headingCounts = new SearchableMap<number>();
  for (const { tool, prominence: prominenceByTerm } of readings) {
    for (const [term, prominence] of prominenceByTerm) {
      usesByTerm.set(term, (usesByTerm.get(term) ?? new Map()).set(tool, prominence));
      if (prominence >= PROMINENCE.name) headingCounts.update(term, (count = 0) => count + 1);
    }
  }
  const isInHeadings: Vocabulary['isInHeadings'] = (term) => headingCounts.has(term);
  const explained = argumentsByExplanation(readings, isInHeadings);
  const phrases = phrasesByInitials(tools);
  const pairs = new Set(readings.flatMap(({ tool, name }) => [...pairsOf(tool.label), ...pairsOf(name)]));
  const needed = new Set(tools.flatMap(({ needs }) => needs));
  const uses: Vocabulary['uses'] = (term) => usesByTerm.get(term) ?? new Map();

  return {
    uses,
    rarity(term) {
      // Descriptions repeat whole paragraphs, so a mention there counts for a fifth of one in a heading.
      const mentions = (headingCounts.get(term) ?? 0) + uses(term).size / 5;
      return Math.log1p(tools.length / (1 + mentions)) / Math.log1p(tools.length);
    },
    isInHeadings,
    explainedBy: (term) => explained.get(term) ?? [],
    names: (term, noun) => needed.has(noun) && !pairs.has(`${term} ${noun}`),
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
