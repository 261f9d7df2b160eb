// Puts a real runner's failure into a student's report.
import { SUITE_PASSES } from '../../judge/endings.js';
import { MOST_PROCESSES } from '../../isolate/project-launcher.js';
import type { Place } from '../../model/problem.js';
import { baseName, withoutExtension } from '../../model/resolve-import.js';
import type { CaseReport, FailureStatus, SourceExcerpt } from '../../model/results.js';
import { cutText } from '../../model/show.js';
import type { SourceFile } from '../../model/submission.js';
import type { ExceededLimit } from './run-once.js';
import { MOST_RUNS_OF_A_SUITE, type TestOutcome, TIMED_OUT } from './run-suites.js';

export interface FailureContext {
  /** The student's files. */
  own: SourceFile[];
  /** The files that students write and that this one did not hand in. */
  absent: string[];
  /** The suite as it was run. */
  suite?: SourceFile;
}

const LONGEST_TEXT = 1_500;
const LINES_AROUND = 2;

const AT_LIMIT: Record<ExceededLimit, string> = {
  time: 'This took far longer than it should, so it was stopped. Look for a loop that never ends, or a promise that never settles.',
  memory: 'This used too much memory, so it was stopped. Look for a list or a text that keeps growing.',
  processes: `This started more than ${MOST_PROCESSES} processes, so it was stopped.`,
  output: 'This printed too much, so it was stopped. Look for a loop that prints and never ends.',
};

const NOT_FOUND = /Cannot find (module|package)|Failed to (resolve|load) (import|url)|ERR_MODULE_NOT_FOUND|ENOENT/;
const NOT_COMPILED = /SyntaxError|Transform failed|PARSE_ERROR|Failed to parse|error TS\d+|TSError|Unexpected token/;
const ASSERTION = /AssertionError|expect\(|Snapshot|TestingLibraryElementError|^Error: expected /;

/** The runner's words without stack frames, and without the paths of this machine. */
export function wordsOf(error: string): string {
  const lines = error
    .replace(/\S*[\\/]node_modules[\\/]/g, 'node_modules/')
    .split('\n')
    .filter((line) => !/^\s+at |^\s*● Test suite failed to run|^Node\.js v\d/.test(line));
  const indent = Math.min(...lines.filter((line) => line.trim()).map((line) => line.search(/\S/)));
  const text = lines.map((line) => line.slice(indent).trimEnd()).join('\n');
  return cutText(text.replace(/\n{3,}/g, '\n\n').trim(), LONGEST_TEXT);
}

/** The first place in the error that is in one of the files. */
export function placeIn(error: string, files: SourceFile[]): Place | undefined {
  for (const [, path = '', line] of error.matchAll(/([^\s()[\]'"`]+?)[:(](\d+)/g)) {
    const file = path.replaceAll('\\', '/');
    if (files.some((one) => one.path === file)) return { file, line: Number(line) };
  }
  return undefined;
}

function excerptOf(error: string, suite: SourceFile | undefined): SourceExcerpt | undefined {
  const line = suite && placeIn(error, [suite])?.line;
  if (!suite || line === undefined) return undefined;
  const firstLine = Math.max(1, line - LINES_AROUND);
  const lines = suite.text
    .trimEnd()
    .split('\n')
    .slice(firstLine - 1, line + LINES_AROUND);
  return { file: suite.path, line, firstLine, lines: lines.map((text) => cutText(text, 200)) };
}

function diagnose(outcome: TestOutcome, { absent }: FailureContext): { status: FailureStatus; message: string } {
  if (outcome.kind === 'stopped') return { status: 'limit-exceeded', message: AT_LIMIT[outcome.limit] };
  if (outcome.kind === 'not-run')
    return {
      status: 'limit-exceeded',
      message: `This test was not run, because its suite had to be stopped ${MOST_RUNS_OF_A_SUITE} times.`,
    };
  if (!('error' in outcome))
    return {
      status: 'runtime-error',
      message: 'The test runner did not run this test. Your code must not end the program or skip tests.',
    };
  const { kind, error } = outcome;
  const missing = NOT_FOUND.test(error) && absent.find((path) => error.includes(withoutExtension(baseName(path))));
  if (missing)
    return { status: 'missing', message: `There is no file named \`${missing}\`. Hand it in under that name.` };
  if (TIMED_OUT.test(error))
    return {
      status: 'limit-exceeded',
      message: 'The test waited too long. Look for a promise that never settles, or a request that gets no answer.',
    };
  if (kind === 'crashed')
    return { status: 'runtime-error', message: 'The program ended during this test, by a crash or by `process.exit`.' };
  if (kind === 'not-loaded') {
    return NOT_COMPILED.test(error)
      ? { status: 'compile-error', message: 'Your code could not be compiled, so no test of this suite ran.' }
      : { status: 'runtime-error', message: 'Your code failed or ended the program before this test could run.' };
  }
  return ASSERTION.test(error)
    ? { status: 'wrong', message: 'An assertion of this test failed.' }
    : { status: 'runtime-error', message: 'An error was thrown during this test.' };
}

export function describeFailure(
  name: string,
  outcome: TestOutcome,
  context: FailureContext,
): { status: FailureStatus; report: CaseReport } {
  const { status, message } = diagnose(outcome, context);
  const error = 'error' in outcome ? outcome.error : '';
  const got = wordsOf(error) || (outcome.kind === 'stopped' ? 'the test was stopped' : 'the test did not finish');
  const [place, failingLine] = [placeIn(error, context.own), excerptOf(error, context.suite)];
  return { status, report: { call: name, aspect: 'error', expected: SUITE_PASSES, got, message, place, failingLine } };
}
