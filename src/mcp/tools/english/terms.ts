import { stem } from 'porter2';
import { FILLERS, SAME_WORDS } from './thesaurus.ts';

const fillers = new Set(FILLERS.split(' '));
const usualTerms = new Map(
  Object.entries(SAME_WORDS).flatMap(([usual, others]) =>
    others.split(', ').map((other) => [stem(other), stem(usual)]),
  ),
);

/** Splits `snake_case` too, but keeps "re-run" and "e-mail" whole. */
export const wordsOf = (text: string): string[] =>
  text
    .replaceAll(/\b([A-Z]{3,})s\b/g, '$1')
    .toLowerCase()
    .replaceAll(/\b(re|un|e)-/g, '$1')
    .match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];

export const isFiller = (word: string): boolean => fillers.has(word);

export const isPlural = (word: string): boolean => /[^isu]s$|^people$/.test(word);

/** The form in which a word is indexed and looked up. */
export function termOf(word: string): string {
  const term = stem(word);
  return usualTerms.get(term) ?? term;
}

export const termsOf = (text: string): string[] =>
  wordsOf(text)
    .filter((word) => !isFiller(word))
    .map(termOf);
