import { nearest } from '../model/nearest.js';

const LONGEST_QUOTE = 60;
const LONGEST_LIST = 16;

/** A value as its file has it, cut short where it is long. */
export function quote(value: unknown): string {
  const text = JSON.stringify(value);
  return text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}…` : text;
}

/** `a, b or c` */
export function joinWords(words: string[], conjunction: 'and' | 'or'): string {
  const shown = words.length > LONGEST_LIST ? [...words.slice(0, LONGEST_LIST), 'others'] : words;
  return shown.length < 2 ? shown.join('') : `${shown.slice(0, -1).join(', ')} ${conjunction} ${shown.at(-1)}`;
}

export function quoteAll(values: readonly unknown[], conjunction: 'and' | 'or'): string {
  return joinWords(values.map(quote), conjunction);
}

/** `nearest` counts two swapped letters as two edits, which is too many in a short word, so anagrams match too. */
export function didYouMean(word: string, candidates: string[]): string | undefined {
  const letters = (text: string): string => [...text].sort().join('');
  const isShuffled = (candidate: string): boolean =>
    candidate.length === word.length && letters(candidate) === letters(word);
  const match = nearest(word, candidates) ?? candidates.find(isShuffled);
  return match === undefined ? undefined : `Did you mean ${quote(match)}?`;
}
