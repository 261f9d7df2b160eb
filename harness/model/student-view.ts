// What one student may see. Every field is copied by name, so one that is added to the results is hidden by default.
import type { Diagnostic, MarkedSubmission, QuestionResult, Results, StudentResult, TestResult } from './results.js';
import type { QuestionHeading } from './spec.js';

export interface QuestionView extends Pick<
  QuestionResult,
  | 'id'
  | 'status'
  | 'mark'
  | 'maxMark'
  | 'rawMark'
  | 'message'
  | 'place'
  | 'lookAt'
  | 'counterexample'
  | 'passed'
  | 'total'
  | 'countsBugs'
  | 'byHand'
> {
  /** Markdown, by the instructor. */
  prompt: string;
  bonus?: true;
  /** A test that the student may not see has no `report`. */
  tests: TestResult[];
}

export interface StudentView
  extends
    Pick<Results, 'assignment' | 'title' | 'maxMark' | 'due' | 'timeZone' | 'released'>,
    Pick<
      StudentResult,
      'id' | 'name' | 'mark' | 'rawMark' | 'adjustments' | 'refusal' | 'handedInAt' | 'group' | 'files'
    > {
  intakeNotes: string[];
  diagnostics: Diagnostic[];
  questions: QuestionView[];
}

/** Hidden things are dropped here, so no renderer can leak one. */
export function studentView(
  results: Results,
  student: StudentResult,
  { counterexamples = true }: { counterexamples?: boolean } = {},
): StudentView {
  const { assignment, title, maxMark, timeZone, released } = results;
  const { id, name, mark, rawMark, adjustments, refusal, handedInAt, group, files } = student;
  const headings = new Map(results.questions.map((question) => [question.id, question]));
  const allowed = { released, counterexamples };
  return {
    assignment,
    title,
    maxMark,
    released,
    due: student.due ?? results.due,
    timeZone,
    id,
    name,
    mark,
    rawMark,
    adjustments,
    refusal,
    handedInAt,
    group,
    files,
    intakeNotes: student.intakeNotes ?? [],
    diagnostics: allDiagnostics(student),
    questions: student.questions.map((question) => questionView(question, headings.get(question.id), allowed)),
  };
}

interface Allowed {
  released: boolean;
  counterexamples: boolean;
}

export function questionView(
  question: QuestionResult,
  heading: QuestionHeading | undefined,
  allowed: Allowed,
): QuestionView {
  const { id, status, mark, maxMark, rawMark, message, place, lookAt, passed, total, countsBugs, byHand } = question;
  const tests = question.tests.map((test) => testView(test, allowed));
  // Without counterexamples, only a case that is known to come from a shown test may stand.
  const counterexample = allowed.counterexamples
    ? question.counterexample
    : tests.find((test) => test.outcome === 'failed' && test.report)?.report;
  return {
    id,
    prompt: heading?.prompt ?? '',
    bonus: heading?.bonus,
    status,
    mark,
    maxMark,
    rawMark,
    message,
    place,
    lookAt,
    counterexample,
    passed,
    total,
    countsBugs,
    byHand,
    tests,
  };
}

function testView({ name, kind, outcome, hidden, report }: TestResult, allowed: Allowed): TestResult {
  const isShown = (allowed.released || !hidden) && (allowed.counterexamples || kind !== 'random');
  return { name, kind, outcome, hidden: !isShown, report: isShown ? report : undefined };
}

/** A submission's diagnostics with those of its questions, each of them once. */
export function allDiagnostics({ diagnostics, questions }: MarkedSubmission): Diagnostic[] {
  const all = [
    ...diagnostics,
    ...questions.flatMap((question) => [...(question.skippedAtLoad ?? []), ...(question.diagnostics ?? [])]),
  ];
  const keyOf = ({ kind, message, place }: Diagnostic): string => `${kind} ${place?.file}:${place?.line} ${message}`;
  return [...new Map(all.map((diagnostic) => [keyOf(diagnostic), diagnostic])).values()];
}

/** Until this is true, feedback that a student can repeat shows no counterexample, or each try would reveal a new one. */
export function isPastDue(results: Results, student: StudentResult): boolean {
  return results.released || Date.parse(student.due ?? results.due ?? '') < Date.now();
}
