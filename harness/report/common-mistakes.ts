// For staff: students grouped by the way they fail. It reads hidden tests too.
import type { CaseReport, QuestionResult, Status, StudentResult } from '../model/results.js';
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
    if (['correct', 'manual', 'not-marked', 'held'].includes(status)) continue;
    const report = status === 'missing' || status === 'compile-error' ? undefined : failingCases(result)[0];
    const key = mistakeKey(result, report);
    const mistake = mistakes.get(key) ?? { status, report, message, students: [] };
    if (mistake.message !== message) delete mistake.message;
    mistake.students.push(student);
    mistakes.set(key, mistake);
  }
  return [...mistakes.values()].sort((a, b) => b.students.length - a.students.length);
}
