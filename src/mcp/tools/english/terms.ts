import { stem } from 'porter2';
import { FILLERS, SAME_VERBS } from './thesaurus.ts';

const fillers = new Set(FILLERS.split(' '));
const usualVerbs = new Map(
  Object.entries(SAME_VERBS).flatMap(([usual, others]) => others.split(', ').map((other) => [other, usual])),
);

/** Splits `snake_case` too, but keeps "re-run" and "e-mail" whole. */
export const wordsOf = (text: string): string[] =>
  text
    .toLowerCase()
    .replaceAll(/\b(re|un|e)-/g, '$1')
    .match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];

export const isFiller = (word: string): boolean => fillers.has(word);

/** The form in which a word is indexed and looked up. */
export const termOf = (word: string): string => stem(usualVerbs.get(word) ?? word);

export const termsOf = (text: string): string[] =>
  wordsOf(text)
    .filter((word) => !isFiller(word))
    .map(termOf);
