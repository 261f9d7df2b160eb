import { logSafe, plainLine } from '../../model/plain-text.js';
import type { Results, StudentResult } from '../../model/results.js';
import { cutText } from '../../model/show.js';
import { classSentence, distribution, questionFigures, type QuestionFigures } from '../class-figures.js';
import { markText, signed, TONE_SIGNS, toneOf } from '../wording.js';
import { columnsText, painted, type TableCell, type TableColumn } from './columns.js';
import { disputeText } from './dispute-text.js';
import { prose } from './layout.js';
import { barText } from './progress-bar.js';
import { standardTerminal, type Terminal } from './terminal.js';

/** A larger class would scroll the rest out of sight, and gets the distribution of its marks instead. */
const MOST_LISTED = 100;
const BAR_WIDTH = 20;
const SIGNS_IN_A_GROUP = 5;

/** Shows the disputes, and then the marks of `students`, who are by default the whole class. */
export function classSummary(results: Results, students = results.students): string {
  const disputes = (results.disputes ?? []).map((dispute) => disputeText(dispute, results));
  return [...disputes, marksText({ ...results, students })].join('\n\n');
}

function marksText(results: Results): string {
  const terminal = standardTerminal();
  const questions = questionFigures(results);
  const tables = [
    results.students.length <= MOST_LISTED ? studentLines(results, terminal) : distributionLines(results, terminal),
    questionLines(questions, terminal),
  ];
  const blocks = [
    ...(results.students.length > 0 ? tables : []),
    prose(`${results.title}: ${classSentence(results)}`, 0, terminal.width).map(terminal.paint.bold),
  ];
  return logSafe(blocks.map((lines) => lines.join('\n')).join('\n\n'));
}

function studentLines({ students, questions, maxMark }: Results, terminal: Terminal): string[] {
  const columns: TableColumn[] = [
    { heading: 'Student', whenNarrow: 'cut' },
    { heading: 'Mark', alignRight: true },
    { heading: signsHeading(questions.length), whenNarrow: 'hide' },
    { heading: 'Name', whenNarrow: 'hide' },
    { heading: 'Note', whenNarrow: 'hide' },
  ];
  const rows = students.map((student) => [
    plainLine(cutText(student.id, 60)),
    markText(student.mark, maxMark),
    signsOf(student, terminal),
    plainLine(cutText(student.name ?? '', 30)),
    noteOn(student),
  ]);
  return columnsText(columns, rows, terminal);
}

/** Heads each group of signs with the number of its first question. */
function signsHeading(questions: number): string {
  if (questions <= SIGNS_IN_A_GROUP) return 'Questions';
  const numbers = Array.from({ length: Math.ceil(questions / SIGNS_IN_A_GROUP) }, (_, at) => 1 + at * SIGNS_IN_A_GROUP);
  return numbers
    .map((number) => `${number}`.padEnd(SIGNS_IN_A_GROUP + 1))
    .join('')
    .trimEnd();
}

/** Shows one sign for each question, in groups that are easy to count. */
function signsOf({ questions }: StudentResult, { paint }: Terminal): TableCell {
  const tones = questions.map(toneOf);
  const grouped = (signs: string[]): string =>
    signs.map((sign, at) => (at > 0 && at % SIGNS_IN_A_GROUP === 0 ? ` ${sign}` : sign)).join('');
  return {
    text: grouped(tones.map((tone) => TONE_SIGNS[tone])),
    painted: grouped(tones.map((tone) => paint[tone](TONE_SIGNS[tone]))),
  };
}

function noteOn({ refusal, mark, adjustments, questions }: StudentResult): string {
  if (refusal) return 'nothing to mark';
  if (questions.some(({ status }) => status === 'held')) return 'on hold';
  if (mark === null) return 'no total yet';
  const changes = adjustments.filter(({ change }) => change !== 0);
  return cutText(changes.map(({ kind, change }) => `${kind} ${signed(change)}`).join(', '), 30);
}

function distributionLines(results: Results, terminal: Terminal): string[] {
  const bands = distribution(results).reverse();
  const most = Math.max(...bands.map(({ students }) => students));
  const columns: TableColumn[] = [
    { heading: 'Mark', alignRight: true },
    { heading: 'Students', alignRight: true },
    { heading: '', whenNarrow: 'hide' },
  ];
  const rows = bands.map(({ label, students }) => [label, `${students}`, barText(students / most, BAR_WIDTH)]);
  return [...columnsText(columns, rows, terminal), ...prose("Each student's mark is in marks.csv.", 0, terminal.width)];
}

function questionLines(questions: QuestionFigures[], terminal: Terminal): string[] {
  const columns: TableColumn[] = [
    { heading: '#', alignRight: true },
    { heading: 'Question', whenNarrow: 'cut' },
    { heading: 'Passed', alignRight: true },
    { heading: '', alignRight: true, whenNarrow: 'hide' },
    { heading: '', whenNarrow: 'hide' },
    { heading: '', whenNarrow: 'hide' },
  ];
  const rows = questions.map(({ id, passed, marked, passRate, held }, at) => [
    `${at + 1}`,
    plainLine(id),
    ...(marked === 0
      ? ['–', '', '']
      : [`${passed} of ${marked}`, passRate, painted(barText(passed / marked, BAR_WIDTH), terminal.paint.good)]),
    held > 0 ? `${held} on hold` : '',
  ]);
  return columnsText(columns, rows, terminal);
}
