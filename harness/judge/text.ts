import { cutText } from '../model/show.js';
import type { Comparison } from '../model/spec.js';
import { numbersAgree } from './value-facts.js';

const ROOM = 3_000;

export function firstDifferingOffset(a: string, b: string): number {
  let offset = 0;
  while (offset < a.length && a[offset] === b[offset]) offset++;
  return offset;
}

/** Removes the white space at the end of each line and at the end of the text. */
export function trimmed(text: string): string {
  return text
    .split('\n')
    .map((line) => line.trimEnd())
    .join('\n')
    .trimEnd();
}

/** Lowers the capitals, and turns each run of white space into one space. */
export function loosened(text: string): string {
  return text.toLowerCase().replace(/\s+/g, ' ').trim();
}

export function showText(text: string, focus = 0): string {
  return cutText(text, ROOM, focus);
}

/** Joins sentences, and skips the empty ones. */
export function sentences(...parts: (string | undefined)[]): string {
  return parts.filter(Boolean).join(' ');
}

/** A leading zero is a number of its own here, so `09:05` and `9:5` stay different texts. */
const NUMBER = /-?(?:0|[1-9]\d*)(?:\.\d+)?(?:e[+-]?\d+)?/g;

/** Whether a text holds a number with so many digits that nobody can have rounded it. */
export function hasUnroundedNumber(text: string): boolean {
  return (text.match(NUMBER) ?? []).some((number) => number.includes('.') && digitsOf(number).length >= 15);
}

function digitsOf(number: string): string {
  return number.replace(/e.*|\D/g, '').replace(/^0+|0+$/g, '');
}

/**
 * Rewrites each number of the expected text as it is in `got`, if the two are close enough. Unless the question sets a
 * tolerance, only the last digits of unrounded numbers may differ, so `3.5` is still not `3.50`.
 */
export function withNumbersOf(got: string, expected: string, { tolerance, printsUnrounded }: Comparison): string {
  if (!tolerance && !printsUnrounded) return expected;
  const numbers = got.matchAll(NUMBER);
  return expected.replace(NUMBER, (wanted) => {
    const given = numbers.next().value?.[0];
    if (given === undefined || !(tolerance || hasUnroundedNumber(`${wanted} ${given}`))) return wanted;
    return numbersAgree(Number(wanted), Number(given), tolerance) ? given : wanted;
  });
}
