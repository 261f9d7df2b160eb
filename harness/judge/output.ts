// This file reads and compares the text that a call puts out: the files that it writes, and what it prints.
import { codeUnitOrder } from '../model/code-unit-order.js';
import type { Observation } from '../model/observation.js';
import { cutText, showValue } from '../model/show.js';
import type { FailurePoint } from '../model/results.js';
import type { Comparison } from '../model/spec.js';
import type { Mismatch } from './case-run.js';
import { textHint } from './hints.js';
import { firstDifferingOffset, loosened, sentences, showText, trimmed, withNumbersOf } from './text.js';

/** Returns the new text of each file that a case changed. A file written with its old text has not changed. */
export function changedFiles(
  given: Record<string, string> = {},
  { written = {} }: Observation,
): Map<string, string | null> {
  const before = new Map(Object.entries(given));
  const changed = Object.entries(written).filter(([name, text]) => text !== (before.get(name) ?? null));
  return new Map(changed.sort(([a], [b]) => codeUnitOrder(a, b)));
}

export function showFile(name: string, text: string | null, focus = 0): string {
  return text === null ? `there is no file ${cutText(name, 100)}` : showText(text, focus);
}

/** Files are compared as printed text is: blanks at the end of a line or of the file do not matter. */
export function compareFiles(
  comparison: Comparison,
  given: Record<string, string> | undefined,
  expected: Observation,
  got: Observation,
): Mismatch | undefined {
  if (!expected.written && !got.written) return undefined;
  const before = new Map(Object.entries(given ?? {}));
  const changes = [changedFiles(given, expected), changedFiles(given, got)];
  for (const name of new Set(changes.flatMap((changed) => [...changed.keys()]))) {
    const [wanted = null, found = null] = changes.map((changed) => {
      const text = changed.has(name) ? changed.get(name) : before.get(name);
      return text && trimmed(text);
    });
    const nearest = wanted && withNumbersOf(found ?? '', wanted, comparison);
    if (nearest === found) continue;
    const focus = firstDifferingOffset(nearest ?? '', found ?? '');
    const shown = { expected: showFile(name, wanted, focus), got: showFile(name, found, focus) };
    return { status: 'wrong', aspect: 'files', ...shown, ...fileWording(showValue(name, [], 100), nearest, found) };
  }
  return undefined;
}

function fileWording(name: string, expected: string | null, got: string | null): Pick<Mismatch, 'message' | 'hint'> {
  if (expected === null) return { message: `There should be no file ${name} afterwards.` };
  if (got === null) return { message: `There should be a file ${name} afterwards, but there is none.` };
  const message = sentences(`The file ${name} does not hold the expected text.`, describeLines(expected, got));
  return { message, hint: textHint(expected, got) };
}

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
  comparison: Comparison,
): boolean {
  if (expected.text === got.text) return true;
  // If the reference's own text does not match the pattern (it may print nothing here), the texts are compared.
  if (typeof mode === 'object' && matchesPattern(mode, expected)) return matchesPattern(mode, got);
  const normal = mode === 'loose' ? loosened : trimmed;
  const agree = (wanted: string, given: string): boolean =>
    normal(withNumbersOf(given, wanted, comparison)) === normal(given);
  return agree(expected.text, got.text) || agree(expected.unechoed, got.unechoed);
}

export function compareTranscripts(
  expected: Transcript,
  got: Transcript,
  mode: PrintMode,
  comparison: Comparison,
): Mismatch | undefined {
  if (transcriptsAgree(expected, got, mode, comparison)) return undefined;
  // A program that reads all its input at once shows no echoes, and they are not what it got wrong.
  const echoesDiffer = got.text === got.unechoed && expected.text !== expected.unechoed;
  const closer = (text: string): number => firstDifferingOffset(text, got.text);
  const target = echoesDiffer && closer(expected.unechoed) > closer(expected.text) ? expected.unechoed : expected.text;
  const [wanted, given] = [trimmed(target), trimmed(got.text)];
  // The message must not point at a number that is close enough.
  const nearest = withNumbersOf(given, wanted, comparison);
  const focus = mode === 'loose' ? looseOffsets(nearest, given) : Array(2).fill(firstDifferingOffset(nearest, given));
  return {
    status: 'wrong',
    aspect: 'printed',
    expected: showText(mode === 'loose' ? withFormOf(given, nearest) : nearest, focus[0]),
    got: showText(given, focus[1]),
    point: typeof mode === 'object' ? undefined : pointOf(nearest, got.text, focus),
    ...wordingFor(nearest, given, typeof mode === 'object' && !matchesPattern(mode, expected) ? true : mode),
  };
}

/** Finds the first wrong character in the text as it was printed. There is none if that text only ends too soon. */
function pointOf(expected: string, printed: string, [inExpected = 0, inGot = 0]: number[]): FailurePoint | undefined {
  const given = trimmed(printed);
  if (inGot >= given.length && (given === '' || expected[inExpected] === '\n')) return undefined;
  const before = given.slice(0, inGot).split('\n');
  const lineStart = printed.split('\n', before.length - 1).reduce((sum, line) => sum + line.length + 1, 0);
  const expectedLine = expected.split('\n')[expected.slice(0, inExpected).split('\n').length - 1]?.trim();
  return { printedOffset: lineStart + (before.at(-1)?.length ?? 0), expectedLine };
}

/** Gives the expected text the capitals and spaces of `got`, wherever only those differ in a line or a word. */
function withFormOf(got: string, expected: string): string {
  const formsOf = (pieces: string[]): Map<string, string> => new Map(pieces.map((piece) => [loosened(piece), piece]));
  const [lines, words] = [formsOf(got.split('\n')), formsOf(got.split(/\s+/))];
  return expected.replace(
    /.+/g,
    (line) => lines.get(loosened(line)) ?? line.replace(/\S+/g, (word) => words.get(loosened(word)) ?? word),
  );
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
  // An offset in a part of the printed text says nothing of where the whole went wrong.
  const ofPart = (mismatch?: Mismatch): Mismatch | undefined => mismatch && { ...mismatch, point: undefined };
  const own = (): Mismatch | undefined =>
    ofPart(compareTranscripts(printedByTest(expected), printedByTest(got), true, comparison));
  if (!prints) return isCode ? own() : undefined;
  if (isCode && typeof prints === 'object') {
    const [wanted, given] = [expected, got].map(printedBySolution).map((text) => ({ text, unechoed: text }));
    if (wanted!.text && matchesPattern(prints, wanted!))
      return compareTranscripts(wanted!, given!, prints, comparison) ?? own();
  }
  return compareTranscripts(transcriptOf(expected), transcriptOf(got), prints, comparison);
}

/** Says which line of two texts is the first to differ, and how. */
function describeLines(expected: string, got: string): string {
  const [wanted, given] = [expected.split('\n'), got.split('\n')];
  const at = wanted.findIndex((line, index) => line !== given[index]);
  if (at < 0) return `It should end after line ${wanted.length}, but it goes on.`;
  if (at >= given.length) return `It ends after line ${given.length}, but should have ${wanted.length} lines.`;
  return wanted.length + given.length > 2 ? `The first difference is in line ${at + 1}.` : '';
}
