// The numbers in a printed or written text are compared with the question's tolerance.
import type { Comparison } from '../model/spec.js';
import { numbersAgree } from './value-facts.js';

export type NumberRules = Pick<Comparison, 'tolerance' | 'printsUnrounded'>;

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
 * The expected text, with each number written as in `got` where the two are close enough. Without a tolerance of the
 * question's own, that holds only for the last digits of unrounded numbers, so `3.5` is still not `3.50`.
 */
export function withNumbersOf(got: string, expected: string, { tolerance, printsUnrounded }: NumberRules): string {
  if (!tolerance && !printsUnrounded) return expected;
  const numbers = got.matchAll(NUMBER);
  return expected.replace(NUMBER, (wanted) => {
    const given = numbers.next().value?.[0];
    if (given === undefined || !(tolerance || hasUnroundedNumber(`${wanted} ${given}`))) return wanted;
    return numbersAgree(Number(wanted), Number(given), tolerance) ? given : wanted;
  });
}
