// This section of the class page groups students by the way that they fail. It reads hidden tests, so it is for staff.
import type { CaseReport, QuestionResult, Status, StudentResult } from '../../model/results.js';
import { counted } from '../../model/show.js';
import type { QuestionFigures } from '../class-figures.js';
import { caseKey, shownTests } from '../shown-tests.js';
import { STATUS_WORDS } from '../wording.js';
import { caseTable } from './case-table.js';
import { markup, sentence, type Content, type Markup } from './markup.js';
import type { PageOf } from './student-table.js';

const MOST_MISTAKES = 5;
const MOST_NAMED = 30;

/** The questions that most students failed come first. */
export function mistakesHtml(questions: QuestionFigures[], pageOf: PageOf): Content {
  const failed = questions
    .map((question, at) => ({ id: question.id, number: at + 1, mistakes: commonMistakes(question) }))
    .filter(({ mistakes }) => mistakes.length > 0)
    .sort((a, b) => studentsIn(b.mistakes) - studentsIn(a.mistakes));
  if (failed.length === 0) return markup`<p class="quiet">No student lost a mark on a test.</p>`;
  return failed.map(({ id, number, mistakes }) => {
    const rest = mistakes.slice(MOST_MISTAKES);
    return markup`<details class="card" open>
      <summary><h3><span class="index">${number}</span>${id}</h3><span class="quiet">${counted(studentsIn(mistakes), 'student')} failed</span></summary>
      ${mistakes.slice(0, MOST_MISTAKES).map((mistake) => studentGroup(mistake, number, pageOf))}
      ${rest.length > 0 && markup`<p class="quiet">${counted(studentsIn(rest), 'more student')} failed in ${counted(rest.length, 'rarer way')}.</p>`}
      </details>`;
  });
}

function studentsIn(mistakes: Mistake[]): number {
  return mistakes.reduce((sum, { students }) => sum + students.length, 0);
}

/** Renders the students who fail in the same way, with links to that question on their pages. */
export function studentGroup(
  { status, report, message, students }: Partial<Mistake> & Pick<Mistake, 'students'>,
  question: number,
  pageOf: PageOf,
): Markup {
  const links = students
    .slice(0, MOST_NAMED)
    .map((student) => markup`<a href="${pageOf(student)}#q${question}">${student.id}</a> `);
  // A line number is one student's, and says nothing of the group.
  const what = report
    ? caseTable([{ outcome: 'failed', report: { ...report, place: undefined } }])
    : message && markup`<p>${sentence(message)}</p>`;
  return markup`<div class="mistake">
    <p><strong>${counted(students.length, 'student')}</strong> <span class="quiet">${status && STATUS_WORDS[status]}</span></p>
    <div>${what}<p class="who">${links}${students.length > MOST_NAMED && `and ${students.length - MOST_NAMED} more`}</p></div>
    </div>`;
}

interface Mistake {
  status: Status;
  /** The smallest input on which they all fail in this way. */
  report?: CaseReport;
  /** This is set if there is no case to show and all the students got the same message. */
  message?: string;
  students: StudentResult[];
}

const sizeOf = ({ call, stdin = '', files = {} }: CaseReport): number =>
  call.length + stdin.length + Object.values(files).join('').length;

/** Returns the failing cases, smallest first. */
function failingCases(result: QuestionResult): CaseReport[] {
  const failing = shownTests(result).flatMap(({ outcome, report }) => (outcome === 'failed' && report ? [report] : []));
  return failing.sort((a, b) => sizeOf(a) - sizeOf(b));
}

/** Two students have the same key if they made the same mistake. It leaves out their own names and figures. */
function mistakeKey({ status, message }: QuestionResult, report: CaseReport | undefined): string {
  if (!report) return status === 'missing' || status === 'compile-error' ? status : `${status} ${message}`;
  if (report.aspect === 'odds') return `${status} ${caseKey({ ...report, got: '' })}`;
  return `${status} ${caseKey(report.aspect === 'error' ? { ...report, got: report.got.replace(/:[^]*/, '') } : report)}`;
}

/** Returns a question's mistakes, commonest first. */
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
