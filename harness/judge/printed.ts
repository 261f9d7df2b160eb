import type { Observation } from '../model/observation.js';
import type { Comparison } from '../model/spec.js';
import type { Mismatch } from './case-run.js';
import { textHint } from './hints.js';
import {
  describeLines,
  firstDifferingOffset,
  loosened,
  sentences,
  showText,
  trimmed,
  withNumbersOf,
  type NumberRules,
} from './text.js';

type TextRange = [start: number, end: number];
type PrintMode = Exclude<Comparison['prints'], false>;
type PrintPattern = Extract<PrintMode, object>;

/** A transcript holds printed text twice: as it was shown, and without the echoes of typed input. */
export interface Transcript {
  text: string;
  unechoed: string;
}

/** A pattern's cost may grow faster than the text, so it sees no more than this. */
const LONGEST_MATCHED = 100_000;

function without(text: string, spans: TextRange[], [from, to]: TextRange): string {
  let kept = '';
  let next = from;
  for (const [start, end] of spans.toSorted((a, b) => a[0] - b[0])) {
    if (start > next) kept += text.slice(next, Math.min(start, to));
    next = Math.max(next, end);
  }
  return kept + text.slice(next, to);
}

/** Returns what was printed within a range, without the ranges in `dropped`. */
export function transcriptOf(
  { printed, echoes }: Observation,
  dropped: TextRange[] = [],
  within: TextRange = [0, printed.length],
): Transcript {
  const text = without(printed, dropped, within);
  return { text, unechoed: echoes ? without(printed, [...dropped, ...echoes], within) : text };
}

/** Returns what the test's own code printed in a `code` case. */
export function printedByTest(observation: Observation): Transcript {
  return transcriptOf(observation, observation.printedBySolution);
}

export function printedBySolution({ printed, printedBySolution: spans = [] }: Observation): string {
  return spans.map(([start, end]) => printed.slice(start, end)).join('');
}

export function matchesPattern({ pattern, flags }: PrintPattern, { text, unechoed }: Transcript): boolean {
  const forms = new Set([trimmed(text), text, trimmed(unechoed)]);
  return [...forms].some((form) => new RegExp(pattern, flags).test(form.slice(0, LONGEST_MATCHED)));
}

export function transcriptsAgree(
  expected: Transcript,
  got: Transcript,
  mode: PrintMode,
  numbers: NumberRules,
): boolean {
  if (expected.text === got.text) return true;
  // If the reference's own text does not match the pattern (it may print nothing here), the texts are compared.
  if (typeof mode === 'object' && matchesPattern(mode, expected)) return matchesPattern(mode, got);
  const normal = mode === 'loose' ? loosened : trimmed;
  const agree = (wanted: string, given: string): boolean =>
    normal(withNumbersOf(given, wanted, numbers)) === normal(given);
  return agree(expected.text, got.text) || agree(expected.unechoed, got.unechoed);
}

export function compareTranscripts(
  expected: Transcript,
  got: Transcript,
  mode: PrintMode,
  numbers: NumberRules,
): Mismatch | undefined {
  if (transcriptsAgree(expected, got, mode, numbers)) return undefined;
  // A program that reads all its input at once shows no echoes, and they are not what it got wrong.
  const echoesDiffer = got.text === got.unechoed && expected.text !== expected.unechoed;
  const closer = (text: string): number => firstDifferingOffset(text, got.text);
  const target = echoesDiffer && closer(expected.unechoed) > closer(expected.text) ? expected.unechoed : expected.text;
  const [wanted, given] = [trimmed(target), trimmed(got.text)];
  // The message must not point at a number that is close enough.
  const nearest = withNumbersOf(given, wanted, numbers);
  const focus = mode === 'loose' ? looseOffsets(nearest, given) : Array(2).fill(firstDifferingOffset(nearest, given));
  return {
    status: 'wrong',
    aspect: 'printed',
    expected: showText(wanted, focus[0]),
    got: showText(given, focus[1]),
    ...wordingFor(nearest, given, typeof mode === 'object' && !matchesPattern(mode, expected) ? true : mode),
  };
}

/** Finds, in each text, the first word that differs by more than its capitals. */
function looseOffsets(expected: string, got: string): [number, number] {
  const [wanted, given] = [[...expected.matchAll(/\S+/g)], [...got.matchAll(/\S+/g)]];
  let at = 0;
  while (at < wanted.length && wanted[at]?.[0].toLowerCase() === given[at]?.[0].toLowerCase()) at++;
  return [wanted[at]?.index ?? expected.length, given[at]?.index ?? got.length];
}

function wordingFor(expected: string, got: string, mode: PrintMode): Pick<Mismatch, 'message' | 'hint'> {
  if (got === '') return { message: 'Your code should print something here, but it printed nothing.' };
  if (expected === '') return { message: 'Your code should print nothing here.' };
  if (typeof mode === 'object')
    return {
      message: `The printed text should match the pattern /${mode.pattern}/${mode.flags}, as the expected text does.`,
    };
  const detail =
    mode === 'loose' ? 'Capital letters and the amount of space do not matter.' : describeLines(expected, got);
  return {
    message: sentences('The printed text is not as expected.', detail),
    hint: mode === 'loose' ? textHint(loosened(expected), loosened(got)) : textHint(expected, got),
  };
}

/** Compares what a function, a program or a `code` case printed. */
export function comparePrinted(
  comparison: Comparison,
  isCode: boolean,
  expected: Observation,
  got: Observation,
): Mismatch | undefined {
  const { prints } = comparison;
  const own = (): Mismatch | undefined =>
    compareTranscripts(printedByTest(expected), printedByTest(got), true, comparison);
  if (!prints) return isCode ? own() : undefined;
  if (isCode && typeof prints === 'object') {
    const [wanted, given] = [expected, got].map(printedBySolution).map((text) => ({ text, unechoed: text }));
    if (wanted!.text && matchesPattern(prints, wanted!))
      return compareTranscripts(wanted!, given!, prints, comparison) ?? own();
  }
  return compareTranscripts(transcriptOf(expected), transcriptOf(got), prints, comparison);
}
