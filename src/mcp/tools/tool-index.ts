import type { Tool as ToolDefinition } from '@modelcontextprotocol/server';
import { CERTAINTY, type Meaning, readRequest } from './english/request.ts';
import { type IndexedTool, PROMINENCE, type Vocabulary, vocabularyOf } from './vocabulary.ts';

// A score of 1 is that of a word which only one tool has, in its title.

/** The usual verbs are too common to score by their rarity, yet they tell the tools of one subject apart. */
const ACT_SCORE = 0.4;
/** For a tool that reads when a question is asked, and for one that writes when a change is. */
const EFFECT_SCORE = 0.2;
/** What a tool loses for each term of its label that was not asked for. */
const UNASKED_COST = 0.16;

const READING_VERBS = new Set(['get', 'list', 'search', 'check', 'download', 'count']);

type Scores = Map<IndexedTool, number>;

export type ToolIndex = (query: string) => ToolDefinition[];

const keepBest = (scores: Scores, tool: IndexedTool, score: number): Scores =>
  scores.set(tool, Math.max(score, scores.get(tool) ?? 0));

function withResembling(subject: readonly Meaning[], vocabulary: Vocabulary): Meaning[] {
  const resembling = subject.flatMap(([term, certainty]) =>
    certainty === CERTAINTY.sameWord ? vocabulary.resembling(term) : [],
  );
  return [...subject, ...resembling.map((term): Meaning => [term, CERTAINTY.synonym])];
}

/** A tool scores once for a subject, by the best of its meanings. */
function scoreSubject(subject: readonly Meaning[], { uses, rarity, isInHeadings }: Vocabulary): Scores {
  // A guess at a rare term must not outweigh the common one that was more likely meant.
  const ceiling = Math.min(...subject.filter(([term]) => isInHeadings(term)).map(([term]) => rarity(term)));
  const scores: Scores = new Map();
  for (const [term, certainty] of subject) {
    const worth = certainty === CERTAINTY.sameWord ? rarity(term) : certainty * Math.min(rarity(term), ceiling);
    for (const [tool, prominence] of uses(term)) keepBest(scores, tool, worth * prominence);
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

const onlyReads = ({ definition, label: [verb = ''] }: IndexedTool): boolean =>
  definition.annotations?.readOnlyHint ?? READING_VERBS.has(verb);

/**
 * Ranks tools by how much of a request they answer, less how much they say that it did not ask for. So "create an
 * invoice" puts "Create invoice" before "Create invoice reminder template".
 */
export function indexTools(definitions: readonly ToolDefinition[]): ToolIndex {
  const vocabulary = vocabularyOf(definitions);

  return (query) => {
    const spelledOut = query.replaceAll(/\b([A-Z]{2})s?\b/g, (word, initials) => vocabulary.spellOut(initials) ?? word);
    const request = readRequest(spelledOut);
    const subjects = request.subjects.map((subject) => withResembling(subject, vocabulary));
    const asked = new Set([request.act, ...subjects].flat().map(([term]) => term));
    const bySubject = subjects.map((subject) => scoreSubject(subject, vocabulary));
    const byAct = scoreAct(request.act, vocabulary);

    function scoreOf(tool: IndexedTool): number {
      let score = onlyReads(tool) === request.reads ? EFFECT_SCORE : 0;
      for (const scores of [byAct, ...bySubject]) score += scores.get(tool) ?? 0;
      for (const term of new Set(tool.label)) if (!asked.has(term)) score -= UNASKED_COST;
      return score;
    }

    // A guess at the act is not enough for a match, or every question would match every tool that reads.
    const verbs = request.act.filter(([, certainty]) => certainty === CERTAINTY.sameWord);
    const matches = [...bySubject, ...verbs.map(([term]) => vocabulary.uses(term))].flatMap((tools) => [
      ...tools.keys(),
    ]);
    return [...new Set(matches)]
      .map((tool) => ({ tool, score: scoreOf(tool) }))
      .sort((a, b) => b.score - a.score)
      .map(({ tool }) => tool.definition);
  };
}
