import type { Tool as ToolDefinition } from '@modelcontextprotocol/server';
import { CERTAINTY, type Meaning, readRequest, type Subject } from './english/request.ts';
import { type IndexedTool, PROMINENCE } from './indexed-tool.ts';
import { type Vocabulary, vocabularyOf } from './vocabulary.ts';

// A score of 1 is that of a word which only one tool has, in its title.

/** The usual verbs are too common to score by their rarity, yet they tell the tools of one subject apart. */
const ACT_SCORE = 0.4;
/** For a tool that reads when a question is asked, and for one that writes when a change is. */
const EFFECT_SCORE = 0.2;
/** For a tool that requires what the request identifies: an invoice, for "invoice 12". */
const IDENTIFIED_SCORE = 0.3;
/** Won by a tool that reads one thing or many as the request does, and lost by one that does not. */
const NUMBER_SCORE = 0.08;
/** The main tool of a subject takes more options than its special cases. This is won each time that they double. */
const OPTIONS_SCORE = 0.02;
/** What a tool loses for each term that was not asked for. */
const UNASKED_COST = { label: 0.16, name: 0.04 };
const DEPRECATED_COST = 0.2;
/** What is left of the score of a word that seems to be a name. */
const NAME_SHARE = 0.5;

type Scores = Map<IndexedTool, number>;

export type ToolIndex = (query: string) => ToolDefinition[];

const keepBest = (scores: Scores, tool: IndexedTool, score: number): Scores =>
  scores.set(tool, Math.max(score, scores.get(tool) ?? 0));

/** Adds the terms that the tools may have for a subject's own word, such as "timesheet" for "time sheet". */
function inToolsWords(subject: Subject, vocabulary: Vocabulary): Subject {
  const [own] = subject.meanings;
  if (own?.[1] !== CERTAINTY.sameWord) return subject;
  const [term] = own;
  const resembling = vocabulary.resembling(term).map((other): Meaning => [other, CERTAINTY.synonym]);
  const related = vocabulary.explainedBy(term).map((other): Meaning => [other, CERTAINTY.related]);
  const compound: Meaning[] = subject.next ? [[term + subject.next, CERTAINTY.sameWord]] : [];
  return { ...subject, meanings: [...subject.meanings, ...resembling, ...related, ...compound] };
}

function scoreGrammar(subject: Subject, term: string, tool: IndexedTool): number {
  const identified = subject.isIdentified && tool.needs.includes(term) ? IDENTIFIED_SCORE : 0;
  if (subject.isPlural === undefined || !tool.onlyReads || tool.object !== term) return identified;
  return identified + (subject.isPlural === tool.actsOnMany ? NUMBER_SCORE : -NUMBER_SCORE);
}

/** A tool scores once for a subject, by the best of its meanings. */
function scoreSubject(subject: Subject, { uses, rarity, isInHeadings, names }: Vocabulary): Scores {
  const { meanings, mayBeName, next = '' } = subject;
  const share = mayBeName && names(meanings[0]?.[0] ?? '', next) ? NAME_SHARE : 1;
  // A guess at a rare term must not outweigh the common one that was more likely meant.
  const ceiling = Math.min(...meanings.filter(([term]) => isInHeadings(term)).map(([term]) => rarity(term)));
  const scores: Scores = new Map();
  for (const [term, certainty] of meanings) {
    const worth = certainty === CERTAINTY.sameWord ? rarity(term) : Math.min(rarity(term), ceiling);
    for (const [tool, prominence] of uses(term)) {
      keepBest(scores, tool, share * certainty * (worth * prominence + scoreGrammar(subject, term, tool)));
    }
  }
  return scores;
}

function scoreAct(act: readonly Meaning[], { uses, rarity }: Vocabulary): Scores {
  const scores: Scores = new Map();
  for (const [term, certainty] of act) {
    const isSameWord = certainty === CERTAINTY.sameWord;
    const worth = isSameWord ? Math.max(ACT_SCORE, rarity(term)) : certainty * ACT_SCORE;
    for (const [tool, prominence] of uses(term)) {
      if (isSameWord || prominence > PROMINENCE.elsewhere) keepBest(scores, tool, worth * prominence);
    }
  }
  return scores;
}

/** Whatever it matches, a tool scores for being the plain one of its kind. */
function scorePlainness({ label, restOfName, optionCount, isDeprecated }: IndexedTool, asked: Set<string>): number {
  let score = OPTIONS_SCORE * Math.log2(1 + optionCount) - (isDeprecated ? DEPRECATED_COST : 0);
  for (const term of label) if (!asked.has(term)) score -= UNASKED_COST.label;
  for (const term of restOfName) if (!asked.has(term)) score -= UNASKED_COST.name;
  return score;
}

/**
 * Ranks tools by how much of a request they answer, less how much they say that it did not ask for. So "create an
 * invoice" puts "Create invoice" before "Create invoice reminder template".
 */
export function indexTools(definitions: readonly ToolDefinition[]): ToolIndex {
  const vocabulary = vocabularyOf(definitions);

  return (query) => {
    const spelledOut = query.replaceAll(
      /\b([A-Z]{2})(s?)\b/g,
      (_word, initials: string, plural: string) => (vocabulary.spellOut(initials) ?? initials) + plural,
    );
    const request = readRequest(spelledOut, (term) => vocabulary.uses(term).size > 0);
    const subjects = request.subjects.map((subject) => inToolsWords(subject, vocabulary));
    const asked = new Set([...request.act, ...subjects.flatMap(({ meanings }) => meanings)].map(([term]) => term));
    const bySubject = subjects.map((subject) => scoreSubject(subject, vocabulary));
    const byAct = scoreAct(request.act, vocabulary);

    function scoreOf(tool: IndexedTool): number {
      let score = scorePlainness(tool, asked) + (tool.onlyReads === request.reads ? EFFECT_SCORE : 0);
      for (const scores of [byAct, ...bySubject]) score += scores.get(tool) ?? 0;
      return score;
    }

    // A guess at the act is not enough for a match, or every question would match every tool that reads.
    const verbs = request.act.filter(([, certainty]) => certainty === CERTAINTY.sameWord);
    const matches = new Set<IndexedTool>();
    for (const tools of [...bySubject, ...verbs.map(([term]) => vocabulary.uses(term))]) {
      for (const tool of tools.keys()) matches.add(tool);
    }
    return [...matches]
      .map((tool) => ({ tool, score: scoreOf(tool) }))
      .sort((a, b) => b.score - a.score)
      .map(({ tool }) => tool.definition);
  };
}
