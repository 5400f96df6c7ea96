import { isFiller, isPlural, termOf, wordsOf } from './terms.ts';
import { ACTS, COURTESIES, HINTS, OBJECT_OPENINGS, SYNONYMS } from './thesaurus.ts';

/** A term that a part of a request may mean, and how surely. */
export type Meaning = readonly [term: string, certainty: number];

/** A thing that a request is about. */
export interface Subject {
  readonly meanings: readonly Meaning[];
  /** Known for the last word of a noun phrase. */
  readonly isPlural?: boolean;
  /** Whether a number says which one is meant: "invoice 12". */
  readonly isIdentified?: boolean;
  /** The term of the word after it in the same phrase. */
  readonly next?: string;
  /** Whether it stands where a name would: "the payments project". */
  readonly mayBeName?: boolean;
}

export interface Request {
  /** What is to be done. */
  readonly act: readonly Meaning[];
  readonly subjects: readonly Subject[];
  /** Unknown for bare keywords. */
  readonly reads: boolean | undefined;
}

export const CERTAINTY = {
  sameWord: 1,
  likeliestAct: 0.9,
  otherAct: 0.8,
  hint: 0.8,
  synonym: 0.75,
  guess: 0.6,
  related: 0.4,
  inValue: 0.3,
};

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

const hasDigit = (word = ''): boolean => /\d/.test(word);

/** Tells "refund order 12" from a statement, such as "order 12 is late", and from bare keywords. */
function isCommand(first: string, rest: readonly string[]): boolean {
  if (objectOpenings.has(rest[0] ?? '')) return true;
  const opensWithNoun = isFiller(first) || isPlural(first) || hasDigit(rest[0]);
  const states = rest.some((word) => /^(?:is|are|was|has)$/.test(word));
  return !opensWithNoun && !states && rest.some((word) => objectOpenings.has(word) || hasDigit(word));
}

function readOpening(clause: string): Opening {
  const words = wordsOf(
    clause.replace(/^\s*(?:please )?(?:how (?:do i|can i|to)|can (?:you|i|we)|let(?: me|['’]s)) /i, ''),
  );
  const [first = '', ...rest] = words.slice(words.findIndex((word) => !courtesies.has(word)));
  const [second = ''] = rest;
  const verb = acts.has(`${first} ${second}`) ? [first, second] : [first];
  const meant = acts.get(verb.join(' '));
  if (meant) {
    const own: Meaning[] = verb.length === 1 && !isFiller(first) ? [[termOf(first), CERTAINTY.sameWord]] : [];
    return { verb, act: [...own, ...meant], reads: meant.some(([term]) => term === 'get') };
  }
  const guess = (verbs: string): Meaning[] => meaningsOf(verbs, CERTAINTY.guess);
  if (!isCommand(first, rest)) return { verb: [], act: guess('get, list, create'), reads: undefined };
  // Most verbs that are left name what they make or unmake: "label the issue", "unassign me".
  return { verb: [], act: guess(first.startsWith('un') ? 'delete' : 'create, set, update'), reads: false };
}

function meaningsOfWord(word: string): Meaning[] {
  const term = termOf(word);
  // "Rebuild" is about a build.
  const root = termOf(word.replace(/^(?:un|re)(?=.{4})/, ''));
  return [[term, CERTAINTY.sameWord], [root, CERTAINTY.guess], ...(synonyms.get(term) ?? synonyms.get(root) ?? [])];
}

/** A request without what it gives as arguments. Of a file's name and an e-mail address, only their kind is left. */
const withoutValues = (text: string): string =>
  text
    .replaceAll(/"[^"]*"|“[^”]*”|\b(?:called|named|titled|saying) .*?(?= in | on |$)/g, ' ')
    .replaceAll(/\S+@\S+/g, 'someone')
    .replaceAll(/\S*\w\.[a-z]{2,4}\b(?![./])/g, 'file')
    .replaceAll(/\S*(?:\w\/|\w{3}-)\w\S*|\b\d+\b/g, ' ');

/** A person's name has a capital within a sentence, or stands bare where one would: "remove jdoe from", "does jdoe have". */
function namesSomeone(text: string, isKnown: (term: string) => boolean): boolean {
  if (/ \p{Lu}\p{Ll}|^\w+ \w+ (?:from|to|off|as) /u.test(text)) return true;
  const bare = text.match(/(?<=\b(?:does|did|has|is|can|give|let|make|by) )[a-z]\w+(?= )/g) ?? [];
  return bare.some((word) => !isFiller(word) && !isKnown(termOf(word)));
}

/** What the words around one say of it. */
function grammarOf(word: string, words: readonly string[], plain: ReadonlySet<string>): Omit<Subject, 'meanings'> {
  const at = words.indexOf(word);
  const [before = '', next = '', afterNext] = [words[at - 1], words[at + 1], words[at + 2]];
  if (isFiller(next) || !plain.has(next)) return { isPlural: isPlural(word), isIdentified: hasDigit(next) };
  return {
    next: termOf(next),
    isIdentified: hasDigit(next) || (hasDigit(afterNext) && !isPlural(word)),
    mayBeName: /^(?:the|our|my)$/.test(before) && !isPlural(next),
  };
}

/** Reads plain words, such as "take Anna off the team", or bare keywords. `isKnown` says whether any tool uses a term. */
export function readRequest(text: string, isKnown: (term: string) => boolean): Request {
  const openings = text.split(/[,;:.?!] /).map(readOpening);
  const { verb, act, reads } =
    openings.find((opening) => opening.verb.length > 0) ??
    openings.findLast((opening) => opening.reads === false) ??
    (openings[0] as Opening);

  const inOrder = wordsOf(text);
  const plain = new Set(wordsOf(withoutValues(text)));
  const words = new Set([...inOrder, ...plain]);
  if (namesSomeone(text, isKnown)) words.add('someone');
  const named = [...words].filter((word) => !isFiller(word) && !verb.includes(word));
  const hinted = hints.filter(({ said }) => said.some((word) => words.has(word)));
  // "Stop following" is "unfollow", which is both the act and its subject.
  const deletes = act.some(([term]) => term === termOf('delete'));
  const undoingOf = (word: string): Meaning[] => (deletes ? [[termOf(`un${word}`), CERTAINTY.likeliestAct]] : []);
  const subjectOf = (word: string): Subject =>
    plain.has(word)
      ? { meanings: [...meaningsOfWord(word), ...undoingOf(word)], ...grammarOf(word, inOrder, plain) }
      : { meanings: [[termOf(word), CERTAINTY.inValue]] };
  return {
    act: [...act, ...named.flatMap(undoingOf)],
    subjects: [...named.map(subjectOf), ...hinted.map(({ meant }) => ({ meanings: meant }))],
    reads,
  };
}
