import { plainLine } from '../../model/plain-text.js';
import { InputError, SystemError } from '../../model/problem.js';
import { exactMarkOf, roundMark, totalMark, type Results, type StudentResult } from '../../model/results.js';
import { studentView, type QuestionView, type StudentView } from '../../model/student-view.js';
import { toneOf } from '../wording.js';
import { listing, type Exported } from './exported.js';
import { adjustmentsText, failedTests, failureText, overviewText, questionText } from './view-text.js';

/** An entry of `tests` in Gradescope's results.json. */
interface GradescopeTest {
  name: string;
  score: number;
  max_score: number;
  status: 'passed' | 'failed';
  output: string;
  visibility: 'visible' | 'after_due_date';
}

const LATE_NOTICE = 'The work was late, and the score has no penalty yet: that applies once every question is marked.';

/** Without these, Gradescope may render a student's text as HTML. */
const AS_TEXT = { output_format: 'text', name_format: 'text' } as const;

/** Gradescope always shows a score, so a held or unmarked question cannot be exported. The error says why. */
export function whyNoScore({ id, questions }: StudentResult): Error | undefined {
  const held = questions.filter(({ status }) => status === 'held').map((question) => question.id);
  if (held.length > 0) {
    const cause = `the mark of ${id} for ${held.join(', ')} is on hold and Gradescope would show a score`;
    return new InputError(
      plainLine(`No results were written, because ${cause}. Run "seedmark review", and mark again.`),
    );
  }
  const faulty = questions.filter(({ status, mark }) => status === 'not-marked' && mark === null);
  if (faulty.length === 0) return undefined;
  const names = faulty.map((question) => question.id).join(', ');
  const message = plainLine(
    `No results were written, because ${names} could not be marked for ${id} and Gradescope would show a score. ` +
      "Seedmark's results.json has the cause. Mend it, and mark again.",
  );
  return faulty.every(({ fault }) => fault?.of === 'question') ? new InputError(message) : new SystemError(message);
}

/** Writes Gradescope's results.json for one student. It has the details of hidden tests only after their release. */
export function gradescopeJson(results: Results, student: StudentResult): Exported {
  const view = studentView(results, student, { counterexamples: results.released });
  const marked = view.questions.filter(({ mark }) => mark !== null);
  const earned = totalMark(student.questions.map((question) => exactMarkOf(question) ?? 0)) ?? 0;
  const score = view.mark ?? earned;
  const tests = [
    ...marked.map(questionTest),
    ...(score === earned ? [] : [adjustmentTest(view, roundMark(score - earned))]),
    ...(results.released ? [] : studentView(results, student).questions.flatMap(counterexampleTest)),
  ];
  const output = {
    score,
    output: overviewText(view),
    output_format: 'text',
    visibility: 'visible',
    stdout_visibility: 'hidden',
    tests: tests.map((test) => ({ ...test, ...AS_TEXT })),
  };
  const byHand = view.questions.filter(({ mark }) => mark === null).map(({ id }) => id);
  const waitsForPenalty = byHand.length > 0 && view.adjustments.some(({ kind }) => kind === 'late');
  return {
    content: `${JSON.stringify(output, null, 2)}\n`,
    notices: [
      ...listing("Not in the score, and left for Gradescope's manual grading", byHand),
      ...(waitsForPenalty ? [LATE_NOTICE] : []),
    ],
  };
}

function questionTest(question: QuestionView): GradescopeTest {
  return {
    name: plainLine(question.id),
    score: question.mark ?? 0,
    max_score: question.bonus ? 0 : question.maxMark,
    status: toneOf(question) === 'good' ? 'passed' : 'failed',
    output: questionText(question),
    visibility: 'visible',
  };
}

function adjustmentTest(view: StudentView, score: number): GradescopeTest {
  const status = score < 0 ? 'failed' : 'passed';
  const output = adjustmentsText(view);
  return { name: 'Adjustments to the total', score, max_score: 0, status, output, visibility: 'visible' };
}

function counterexampleTest(question: QuestionView): GradescopeTest[] {
  const found = failedTests(question).filter(({ kind, report }) => kind === 'random' && report);
  if (found.length === 0) return [];
  const [name, output] = [`${plainLine(question.id)}: a failing input`, found.map(failureText).join('\n\n')];
  return [{ name, score: 0, max_score: 0, status: 'failed', output, visibility: 'after_due_date' }];
}
