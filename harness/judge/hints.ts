// These hints name common mistakes. A hint states what the results show, and never guesses at code that it has not seen.
import type { Observation } from '../model/observation.js';
import { showValue } from '../model/show.js';
import { isKind, itemsOf, numberOf, type Value } from '../model/value.js';
import { valuesAgree } from './compare-values.js';
import { innermost, type Difference } from './difference.js';
import { isThis, typeOf, type ValueRules } from './value-facts.js';

const AWAIT_HINT = 'There is a Promise where its result should be. An await is probably missing.';

const withoutSpaces = (text: string): string => text.replace(/\s+/g, '');
const withoutPunctuation = (text: string): string => text.replace(/[.,:;!?'"‘’“”]/g, '');
const sortedLines = (text: string): string => text.split('\n').sort().join('\n');

const SUSPICIOUS_TEXTS: [RegExp, string][] = [
  [/\[object Promise\]|\bPromise \{/, AWAIT_HINT],
  [/\[object Object\]/, 'An object was joined to a string, which gives [object Object]. Use its properties instead.'],
  [/\bundefined\b/, 'The text holds "undefined": a variable, a property or a result that it uses has no value.'],
  [/\bNaN\b/, 'The text holds "NaN": a calculation used something that is not a number.'],
];

/** Returns a hint for two texts that differ. */
export function textHint(expected: string, got: string): string | undefined {
  const [wanted, given] = [withoutSpaces(expected), withoutSpaces(got)];
  if (expected.toLowerCase() === got.toLowerCase()) return 'The only difference is in capital and small letters.';
  if (wanted === given) return 'The only difference is in spaces or line breaks.';
  if (wanted.toLowerCase() === given.toLowerCase()) return 'The only differences are in capital letters and spaces.';
  const sameNumbers = String(expected.match(/\d+/g)) === String(got.match(/\d+/g));
  if (sameNumbers && /\p{L}/u.test(expected) && withoutPunctuation(expected) === withoutPunctuation(got))
    return 'The only difference is in punctuation.';
  if (sortedLines(expected) === sortedLines(got)) return 'These are the right lines, in the wrong order.';
  return SUSPICIOUS_TEXTS.find(([pattern]) => pattern.test(got) && !pattern.test(expected))?.[1];
}

function isScalar(value: Value): value is number | boolean {
  return typeof value === 'number' || typeof value === 'boolean';
}

function typeHint(expected: Value, got: Value): string | undefined {
  if (isKind(got, 'opaque') && got.type === 'Promise') return AWAIT_HINT;
  if (isKind(got, 'function'))
    return 'This is a function itself and not its result. To call it, put () after its name.';
  if (isScalar(expected) && typeof got === 'string' && readsAs(got, expected)) {
    const advice = typeof expected === 'number' ? 'Number(…) turns text into a number.' : 'Leave out the quotes.';
    return `${showValue(got, [], 40)} is a string, and not the ${typeof expected} ${expected}. ${advice}`;
  }
  if (typeof expected === 'string' && isScalar(got) && expected === String(got))
    return `${got} is ${typeOf(got)}, and not the string ${showValue(expected)}. String(…) turns it into text.`;
  if (expected === null && isKind(got, 'undefined')) return 'null and undefined are different values. Use null here.';
  if (isKind(expected, 'undefined') && got === null)
    return 'null and undefined are different values. Use undefined here.';
  const items = itemsOf(got);
  if (Array.isArray(expected) && items && valuesAgree(expected, items))
    return `The items are right, but they are in ${typeOf(got)}. [...items] makes an array of them.`;
  return undefined;
}

function readsAs(text: string, value: number | boolean): boolean {
  return typeof value === 'boolean' ? text === String(value) : text.trim() !== '' && Number(text) === value;
}

function numberHint(expected: number, got: number): string | undefined {
  if (Number.isNaN(got))
    return 'NaN means "not a number". A calculation with undefined gives it, for example, and so does 0 / 0.';
  if (!Number.isFinite(expected)) return undefined;
  if (!Number.isFinite(got))
    return 'Infinity comes, for example, from a division by zero, or from a starting value that was never replaced.';
  if (isRounded(got, expected)) return 'Your number is the expected one rounded to fewer decimals.';
  return isRounded(expected, got) ? 'The expected number is yours rounded to fewer decimals.' : undefined;
}

/** Numbers that agree in fewer than two digits may well do so by chance. */
function isRounded(short: number, long: number): boolean {
  const roundings = [0, 1, 2, 3, 4, 5, 6].map((decimals) => Number(long.toFixed(decimals)));
  return /[1-9]\.?\d/.test(String(short)) && [Math.trunc(long), ...roundings].includes(short);
}

function listHint(expected: Value, got: Value, rules: ValueRules): string | undefined {
  if (!Array.isArray(expected) || !Array.isArray(got)) return undefined;
  if (expected.length === got.length)
    return valuesAgree(expected, got, { ...rules, unordered: rules.unordered || true })
      ? 'These are the right items, in the wrong order.'
      : undefined;
  const isShort = got.length < expected.length;
  const [shorter, longer] = isShort ? [got, expected] : [expected, got];
  if (shorter.length === 0 || longer.length !== shorter.length + 1) return undefined;
  const mistake = isShort ? 'is missing' : 'is one too many';
  if (valuesAgree(longer.slice(0, -1), shorter, rules)) return `The last item ${mistake}, and the others are right.`;
  return valuesAgree(longer.slice(1), shorter, rules)
    ? `The first item ${mistake}, and the others are right.`
    : undefined;
}

/** Returns a hint for two values that differ. */
export function valueHint(difference: Difference, rules: ValueRules): string | undefined {
  const aboutLists = listHint(difference.expected, difference.got, rules);
  if (aboutLists) return aboutLists;
  const { expected, got } = innermost(difference);
  if (typeOf(expected) !== typeOf(got)) return typeHint(expected, got);
  if (typeof expected === 'string' && typeof got === 'string') return textHint(expected, got);
  const [a, b] = [numberOf(expected), numberOf(got)];
  return a === undefined || b === undefined ? undefined : numberHint(a, b);
}

/** Extracts the words and numbers of a text, which stay the same however a value was formatted. */
function wordsOf(text: string): string {
  return ` ${(text.match(/-?\d+(\.\d+)?|[^\s\d'"`,.:()[\]{}]+/g) ?? []).join(' ')} `;
}

export function textHolds(text: string, value: Value): boolean {
  const words = wordsOf(typeof value === 'string' ? value : showValue(value));
  return words.trim() !== '' && wordsOf(text).includes(words);
}

/** Returns a hint for a call that returned nothing when it should have returned `expected`. */
export function nothingReturnedHint(expected: Value, got: Pick<Observation, 'printed' | 'argsAfter'>): string {
  if (isThis(expected)) return 'End the method with return this, so that calls can be chained.';
  if (textHolds(got.printed, expected))
    return 'Your code printed the answer instead of returning it. Use return: console.log only shows a value.';
  if (got.argsAfter?.some((arg) => typeof arg === 'object' && valuesAgree(expected, arg)))
    return 'Your code changed its argument, but did not return the result.';
  return 'A function gives undefined if it returns something that has no value, or if not every path through it ends in a return.';
}
