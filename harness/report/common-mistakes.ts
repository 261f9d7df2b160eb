// For staff: students grouped by the way they fail. It reads hidden tests too.
import type { CaseReport, QuestionResult, Status, StudentResult } from '../model/results.js';
import { cutText } from '../model/show.js';
import type { QuestionFigures } from './class-figures.js';
import { caseKey, shownTests } from './shown-tests.js';

export interface Mistake {
  status: Status;
  /** The smallest input on which they all fail in this way. */
  report?: CaseReport;
  /** Where no case says it, and it is the same for all of them. */
  message?: string;
  students: StudentResult[];
}

/** An answer that most of the class gives, and the reference does not. */
export interface Doubt {
  question: string;
  report: CaseReport;
  agreeing: number;
  answered: number;
}

const FEWEST_AGREEING = 3;

const sizeOf = ({ call, stdin = '', files = {} }: CaseReport): number =>
  call.length + stdin.length + Object.values(files).join('').length;

/** Smallest first. */
function failingCases(result: QuestionResult): CaseReport[] {
  const failing = shownTests(result).flatMap(({ outcome, report }) => (outcome === 'failed' && report ? [report] : []));
  return failing.sort((a, b) => sizeOf(a) - sizeOf(b));
}

/** What two students share if they made the same mistake. Their own names and figures are no part of it. */
function mistakeKey({ status, message }: QuestionResult, report: CaseReport | undefined): string {
  if (!report) return status === 'missing' || status === 'compile-error' ? status : `${status} ${message}`;
  if (report.aspect === 'odds') return `${status} ${caseKey({ ...report, got: '' })}`;
  return `${status} ${caseKey(report.aspect === 'error' ? { ...report, got: report.got.replace(/:[^]*/, '') } : report)}`;
}

/** Commonest first. */
export function commonMistakes({ answers }: QuestionFigures): Mistake[] {
  const mistakes = new Map<string, Mistake>();
  for (const { student, result } of answers) {
    const { status, message } = result;
    if (status === 'correct' || status === 'manual' || status === 'not-marked') continue;
    const report = status === 'missing' || status === 'compile-error' ? undefined : failingCases(result)[0];
    const key = mistakeKey(result, report);
    const mistake = mistakes.get(key) ?? { status, report, message, students: [] };
    if (mistake.message !== message) delete mistake.message;
    mistake.students.push(student);
    mistakes.set(key, mistake);
  }
  return [...mistakes.values()].sort((a, b) => b.students.length - a.students.length);
}

export function doubtAbout({ id, answers }: QuestionFigures): Doubt | undefined {
  const ran = answers.filter(({ result }) => !['missing', 'compile-error', 'not-marked'].includes(result.status));
  const doubts = new Map<string, Doubt>();
  for (const { result } of ran.filter((answer) => answer.result.status === 'wrong')) {
    for (const [key, report] of new Map(failingCases(result).map((failing) => [caseKey(failing), failing]))) {
      const doubt = doubts.get(key) ?? { question: id, report, agreeing: 0, answered: ran.length };
      doubt.agreeing++;
      doubts.set(key, doubt);
    }
  }
  const [widest] = [...doubts.values()].sort((a, b) => b.agreeing - a.agreeing);
  return widest && widest.agreeing >= FEWEST_AGREEING && widest.agreeing > ran.length / 2 ? widest : undefined;
}

export function doubtText({ question, agreeing, answered }: Doubt): string {
  return (
    `${agreeing} of the ${answered} students who answered \`${cutText(question, 80)}\` agree on an answer that the reference does not give. ` +
    'The question may be at fault: check its prompt and the reference.'
  );
}
