import { isFiller, termOf, wordsOf } from './terms.ts';
import { ACTS, COURTESIES, HINTS, OBJECT_OPENINGS, SYNONYMS } from './thesaurus.ts';

/** A term that a part of a request may mean, and how surely. */
export type Meaning = readonly [term: string, certainty: number];

export interface Request {
  /** What is to be done. */
  readonly act: readonly Meaning[];
  /** Each thing that it is about. */
  readonly subjects: readonly (readonly Meaning[])[];
  /** Unknown for bare keywords. */
  readonly reads: boolean | undefined;
}

export const CERTAINTY = { sameWord: 1, likeliestAct: 0.9, otherAct: 0.8, synonym: 0.75, hint: 0.6, inValue: 0.3 };

const meaningsOf = (list: string, certainty: number): Meaning[] =>
  list.split(', ').map((word) => [termOf(word), certainty]);

function lookUpTable(rows: [said: string[], meant: Meaning[]][]): Map<string, Meaning[]> {
  const table = new Map<string, Meaning[]>();
  for (const [said, meant] of rows) for (const key of said) table.set(key, [...(table.get(key) ?? []), ...meant]);
  return table;
}

const acts = lookUpTable(
  Object.entries(ACTS).map(([verbs, openings]) => [
    openings.split(', '),
    verbs.split(', ').map((verb, rank) => [termOf(verb), rank === 0 ? CERTAINTY.likeliestAct : CERTAINTY.otherAct]),
  ]),
);
const synonyms = lookUpTable(
  SYNONYMS.map((line) => [line.split(', ').map(termOf), meaningsOf(line, CERTAINTY.synonym)]),
);
const hints = Object.entries(HINTS).map(([meant, said]) => ({
  said: said.split(', '),
  meant: meaningsOf(meant, CERTAINTY.hint),
}));
const courtesies = new Set(COURTESIES.split(' '));
const objectOpenings = new Set(OBJECT_OPENINGS.split(' '));

interface Opening extends Omit<Request, 'subjects'> {
  /** The words that say no more than the act. */
  readonly verb: readonly string[];
}

function readOpening(clause: string): Opening {
  const words = wordsOf(clause.replace(/^\s*how (?:do i|can i|to) /i, ''));
  const [first = '', second = ''] = words.slice(words.findIndex((word) => !courtesies.has(word)));
  const verb = acts.has(`${first} ${second}`) ? [first, second] : [first];
  const meant = acts.get(verb.join(' '));
  if (meant) {
    const own: Meaning[] = verb.length === 1 && !isFiller(first) ? [[termOf(first), CERTAINTY.sameWord]] : [];
    return { verb, act: [...own, ...meant], reads: meant.some(([term]) => term === 'get') };
  }
  const guess = (verbs: string): Meaning[] => meaningsOf(verbs, CERTAINTY.hint);
  if (!objectOpenings.has(second)) return { verb: [], act: guess('get, list, create'), reads: undefined };
  // Most verbs that are left name what they make or unmake: "label the issue", "unassign me".
  return { verb: [], act: guess(first.startsWith('un') ? 'delete' : 'create, set, update'), reads: false };
}

function subjectOf(word: string): Meaning[] {
  const term = termOf(word);
  // "Rebuild" is about a build.
  const root = termOf(word.replace(/^(?:un|re)(?=.{4})/, ''));
  return [[term, CERTAINTY.sameWord], [root, CERTAINTY.hint], ...(synonyms.get(term) ?? [])];
}

/** A request without what it gives as arguments. Of a file's name and an e-mail address, only their kind is left. */
const withoutValues = (text: string): string =>
  text
    .replaceAll(/"[^"]*"|“[^”]*”|\b(?:called|named|titled|saying) .*?(?= in | on |$)/g, ' ')
    .replaceAll(/\S+@\S+/g, 'someone')
    .replaceAll(/\S*\w\.[a-z]{2,4}\b(?![./])/g, 'file')
    .replaceAll(/\S*(?:\w\/|\w{3}-)\w\S*|\b\d+\b/g, ' ');

/** Reads plain words, such as "take Anna off the team", or bare keywords. */
export function readRequest(text: string): Request {
  const openings = text.split(/[,;.?!] /).map(readOpening);
  const { verb, act, reads } = openings.find((opening) => opening.verb.length > 0) ?? (openings[0] as Opening);

  const plain = new Set(wordsOf(withoutValues(text)));
  const words = new Set([...wordsOf(text), ...plain]);
  // A capital within a sentence is most often a person's name, and so is a bare object: "remove jdoe from".
  if (/ \p{Lu}\p{Ll}|^\w+ \w+ (?:from|to|off|as) /u.test(text)) words.add('someone');
  const named = [...words].filter((word) => !isFiller(word) && !verb.includes(word));
  const hinted = hints.filter(({ said }) => said.some((word) => words.has(word)));
  // "Stop following" is "unfollow", which is both the act and its subject.
  const deletes = act.some(([term]) => term === termOf('delete'));
  const undoingOf = (word: string): Meaning[] => (deletes ? [[termOf(`un${word}`), CERTAINTY.likeliestAct]] : []);
  const meaningsOfNamed = (word: string): Meaning[] =>
    plain.has(word) ? [...subjectOf(word), ...undoingOf(word)] : [[termOf(word), CERTAINTY.inValue]];
  return {
    act: [...act, ...named.flatMap(undoingOf)],
    subjects: [...named.map(meaningsOfNamed), ...hinted.map(({ meant }) => meant)],
    reads,
  };
}
