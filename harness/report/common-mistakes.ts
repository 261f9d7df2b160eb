// Groups the students who fail a question in the same way. It reads hidden tests, so it is for staff.
import { groupBy } from '../model/group-by.js';
import type { CaseReport, QuestionResult, Status } from '../model/results.js';
import type { QuestionFigures, StudentMark } from './class-figures.js';
import { shownTests } from './shown-tests.js';

/** Every field of a mistake is true of all its students. */
export interface Mistake {
  status: Status;
  /** Their smallest failing input, and their answer to it. It is absent if no case was run. */
  report?: CaseReport;
  answers: StudentMark[];
  /** The messages that `report` does not hold, each with those who got it, commonest first. */
  messages: { text: string; answers: StudentMark[] }[];
  /** The names of the tests that they all fail. */
  failedTests: string[];
}

export interface MissedBugs {
  /** The students whose own tests were run on the bugs. */
  tried: StudentMark[];
  /** The bugs that any of them missed, with the most missed first. */
  bugs: { name: string; answers: StudentMark[] }[];
}

type Failure = StudentMark & { report?: CaseReport };

const NO_MISTAKE: Status[] = ['correct', 'manual', 'not-marked', 'held'];

const sizeOf = ({ call, stdin = '', files = {} }: CaseReport): number =>
  call.length + stdin.length + Object.values(files).join('').length;

const commonestFirst = <Group extends { answers: unknown[] }>(groups: Group[]): Group[] =>
  groups.sort((a, b) => b.answers.length - a.answers.length);

function smallestFailingCase(result: QuestionResult): CaseReport | undefined {
  if (result.status === 'missing' || result.status === 'compile-error') return undefined;
  const failing = shownTests(result).flatMap(({ outcome, report }) => (outcome === 'failed' && report ? [report] : []));
  return failing.sort((a, b) => sizeOf(a) - sizeOf(b))[0];
}

/** An error's message often holds the student's own names, so only the kind of error is kept. */
function answerIn({ aspect, got }: CaseReport): string {
  return aspect === 'error' ? got.replace(/^(throws \w+):[^]*/, '$1') : got;
}

/** The hint tells apart two causes of one answer, such as printing a result and forgetting it. */
function mistakeKey({ result: { status }, report }: Failure): string {
  if (!report) return status;
  const { call, stdin, files, aspect, expected, hint, failingLine } = report;
  return JSON.stringify([status, call, stdin, files, aspect, expected, answerIn(report), hint, failingLine?.line]);
}

/** Fields are copied by name, since the others describe one student's code. */
function sharedReport(first: CaseReport, failures: Failure[]): CaseReport {
  const { call, stdin, files, aspect, expected, hint, failingLine } = first;
  const isShared = (field: 'got' | 'message'): boolean =>
    failures.every(({ report }) => report?.[field] === first[field]);
  const got = isShared('got') ? first.got : answerIn(first);
  const message = isShared('message') ? first.message : undefined;
  return { call, stdin, files, aspect, expected, got, message, hint, failingLine };
}

function failedTestsOf({ result }: StudentMark): string[] {
  return result.tests.filter(({ outcome }) => outcome === 'failed').map(({ name }) => name);
}

function mistakeOf(failures: [Failure, ...Failure[]]): Mistake {
  const [first] = failures;
  const report = first.report && sharedReport(first.report, failures);
  const byMessage = groupBy(failures, (failure) => (failure.report ?? failure.result).message);
  const messages = [...byMessage].flatMap(([text, answers]) => (text && !report?.message ? { text, answers } : []));
  const failedTests = failures.map(failedTestsOf).reduce((all, names) => all.filter((name) => names.includes(name)));
  return { status: first.result.status, report, answers: failures, messages: commonestFirst(messages), failedTests };
}

/** Returns a question's mistakes, commonest first. Tests that miss bugs are left to `missedBugs`. */
export function commonMistakes({ answers }: QuestionFigures): Mistake[] {
  const failures = answers
    .filter(({ result }) => !NO_MISTAKE.includes(result.status) && !result.missedBugs)
    .map((answer): Failure => ({ ...answer, report: smallestFailingCase(answer.result) }));
  return commonestFirst([...groupBy(failures, mistakeKey).values()].map(mistakeOf));
}

export function missedBugs({ answers }: QuestionFigures): MissedBugs {
  const tried = answers.filter(({ result }) => result.missedBugs ?? (result.countsBugs && result.status === 'correct'));
  const misses = tried.flatMap((answer) => [...new Set(answer.result.missedBugs)].map((name) => ({ name, answer })));
  const bugs = [...groupBy(misses, ({ name }) => name)].map(([name, all]) => ({
    name,
    answers: all.map(({ answer }) => answer),
  }));
  return { tried, bugs: commonestFirst(bugs) };
}
