import { DIGITS, LOWER } from '../../values.js';
import type { ChoiceShape } from '../shapes/shape.js';
import { CLOSERS, OPENERS } from '../shapes/traits.js';
import type { InputClues } from './clues.js';

const isLetter = (character: string): boolean => /[a-z]/i.test(character);
const isSign = (character: string): boolean => /^[^\p{L}\d\s]$/u.test(character);

/** Returns the samples' characters, and others of the same kinds unless the samples seem to use a fixed set. */
export function learnAlphabet(characters: string[], clues: InputClues): ChoiceShape {
  const groups = clues.constants.groups.filter((group) => group.every((text) => text.length === 1));
  const shown = [...new Set(characters)];
  const letters = widenLetters(characters.filter(isLetter), groups, /\d/.test(shown.join('')));
  const digits = widenDigits(characters.filter((character) => DIGITS.includes(character)));
  const signs = Object.keys(alikeSigns(shown, clues));
  const otherCase = letters.flatMap((letter) => [letter.toLowerCase(), letter.toUpperCase()]);
  const unshown = clues.widening === 'characters' ? [...otherCase, ...groups.flat()] : [];
  const values = [...new Set([...shown, ...letters, ...digits, ...signs, ...unshown])];
  const edges = [...'azAZ09'];
  const favourites = [...new Set([...shown, ...groups.flat(), ...edges])].filter((each) => values.includes(each));
  return { kind: 'choice', values, favourites };
}

/** Maps each symbol that the reference lists beside a sample's symbol, such as `?` beside `.`, to that symbol. */
export function alikeSigns(shown: string[], { constants }: InputClues): Record<string, string> {
  const alike: Record<string, string> = {};
  const roleOf = (sign: string): number => Number(OPENERS.includes(sign)) - Number(CLOSERS.includes(sign));
  for (const signs of constants.groups.map((group) => group.filter(isSign))) {
    for (const sign of signs) {
      const model = signs.find((other) => shown.includes(other) && roleOf(other) === roleOf(sign));
      if (model !== undefined) alike[sign] ??= alike[model] ?? model;
    }
  }
  return alike;
}

function widenLetters(letters: string[], groups: string[][], hasDigits: boolean): string[] {
  const shown = [...new Set(letters)];
  const text = shown.join('');
  const inCases = (alphabet: string): string[] => [
    ...(/[a-z]/.test(text) ? alphabet : ''),
    ...(/[A-Z]/.test(text) ? alphabet.toUpperCase() : ''),
  ];
  const listed = groups
    .filter((group) => group.some((each) => shown.includes(each)))
    .flatMap((group) => group.filter(isLetter));
  // The reference need not name one of the letters, since its `else` may handle that one.
  const unlisted = shown.filter((letter) => !listed.includes(letter));
  const isListed = unlisted.length <= (shown.length > 2 ? 1 : 0) && !isVowels(listed);
  if (isListed) return listed.filter((letter) => inCases(LOWER).includes(letter));
  if (hasDigits && /^([a-f]+|[A-F]+)$/.test(text) && /[d-f]/i.test(text)) return inCases('abcdef');
  const isRepetitive = shown.length <= 6 && letters.length >= 2.5 * shown.length;
  return isRepetitive ? [] : inCases(LOWER);
}

function isVowels(letters: string[]): boolean {
  return letters.length > 0 && /^[aeiouy]+$/i.test(letters.join('')) && letters.length >= 5;
}

function widenDigits(digits: string[]): string[] {
  if (digits.length === 0) return [];
  return digits.length >= 3 && digits.every((digit) => digit <= '1') ? ['0', '1'] : [...DIGITS];
}
