// The class page and the site find students by name in the same way.

/** Unicode does not split these into a plain letter and an accent. */
const PLAIN_LETTERS: Record<string, string> = { ø: 'o', ł: 'l', đ: 'd', ı: 'i', ß: 'ss', æ: 'ae', œ: 'oe' };

/** Removes case, accents, spaces and punctuation, so that "jose" finds José and "o'brien" finds O’Brien. */
export function searchText(text: string): string {
  const letters = text.normalize('NFKD').toLowerCase();
  return letters.replace(/[\p{M}\p{P}\p{Lm}\p{Sk}\s]/gu, '').replace(/./g, (letter) => PLAIN_LETTERS[letter] ?? letter);
}
