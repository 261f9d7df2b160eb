// This file computes the statistics of a class.
import { type QuestionResult, type Results, roundMark, type StudentResult } from '../model/results.js';
import { counted } from '../model/show.js';
import { percent } from './wording.js';

export interface StudentMark {
  student: StudentResult;
  result: QuestionResult;
}

export interface QuestionFigures {
  id: string;
  /** Its place in the assignment, counted from 1. */
  number: number;
  maxMark: number;
  bonus?: true;
  /** Only students whose work could be read have an answer. */
  answers: StudentMark[];
  /** How many of the answers have a mark, and how many of those passed. */
  marked: number;
  passed: number;
  passRate: string;
  /** How many of the answers have their mark on hold. */
  held: number;
  mean: number | null;
}

/** What a student has earned on the questions that have a mark, before any penalty for lateness. */
export interface Standing {
  student: StudentResult;
  earned: number;
  /** What those questions are worth, without the bonus ones. */
  possible: number;
}

/** A band counts the students whose total is at least the label's number, and below the next band's. */
export interface MarkBand {
  label: string;
  students: number;
}

const MOST_BANDS = 13;
/** A student who earns this share of the marks, or less, needs help. */
const SHARE_IN_NEED = 0.5;

const twoDecimals = (value: number): number => Math.round(value * 100) / 100;

const sumOf = (values: number[]): number => values.reduce((sum, value) => sum + value, 0);

function meanOf(values: number[]): number | null {
  return values.length === 0 ? null : twoDecimals(sumOf(values) / values.length);
}

/** Those who handed in nothing would only drag every figure down, so they are counted apart. */
function totalsOf({ students }: Results): number[] {
  return students.flatMap(({ mark, refusal }) => (mark === null || refusal ? [] : [mark])).sort((a, b) => a - b);
}

export function questionFigures({ questions, students }: Results): QuestionFigures[] {
  const answersById = new Map(questions.map(({ id }): [string, StudentMark[]] => [id, []]));
  for (const student of students.filter(({ refusal }) => !refusal)) {
    for (const result of student.questions) answersById.get(result.id)?.push({ student, result });
  }
  return questions.map(({ id, marks: maxMark, bonus }, at) => {
    const answers = answersById.get(id) ?? [];
    const marked = answers.map(({ result }) => result).filter(({ mark }) => mark !== null);
    const passed = marked.filter(({ status, mark }) => status === 'correct' || (maxMark > 0 && mark === maxMark));
    const passRate = marked.length === 0 ? '–' : percent(passed.length, marked.length);
    const held = answers.filter(({ result }) => result.status === 'held').length;
    const mean = meanOf(marked.map(({ mark }) => mark ?? 0));
    const counts = { marked: marked.length, passed: passed.length, held };
    return { id, number: at + 1, maxMark, bonus, answers, ...counts, passRate, mean };
  });
}

/** The share of a question's marks that the class earned. For a question without marks, it is the pass rate. */
function shareEarned({ answers, marked, passed, maxMark }: QuestionFigures): number {
  const earned = maxMark > 0 ? sumOf(answers.map(({ result }) => result.mark ?? 0)) / maxMark : passed;
  return roundMark(earned / marked);
}

/** Returns the questions on which the class earned the smallest share. A bonus question is meant to be hard, so it is left out. */
export function hardestQuestions(questions: QuestionFigures[]): QuestionFigures[] {
  const failed = questions.filter(({ bonus, passed, marked }) => !bonus && passed < marked);
  const least = Math.min(...failed.map(shareEarned));
  return failed.filter((question) => shareEarned(question) === least);
}

/** Divides the students who have any marks into two lists. Each starts with the lowest share of the marks. */
export function studentsByNeed({ students, questions }: Results): Record<'needHelp' | 'others', Standing[]> {
  const bonusIds = questions.filter(({ bonus }) => bonus).map(({ id }) => id);
  const standingOf = (student: StudentResult): Standing => {
    const marked = student.questions.filter(({ mark }) => mark !== null);
    const earned = roundMark(sumOf(marked.map(({ mark, exactMark }) => exactMark ?? mark ?? 0)));
    const possible = roundMark(sumOf(marked.map(({ id, maxMark }) => (bonusIds.includes(id) ? 0 : maxMark))));
    return { student, earned, possible };
  };
  const shareOf = ({ earned, possible }: Standing): number => earned / possible;
  const standings = students
    .filter(({ refusal }) => !refusal)
    .map(standingOf)
    .filter(({ possible }) => possible > 0)
    .sort((a, b) => shareOf(a) - shareOf(b));
  const needHelp = standings.filter((standing) => shareOf(standing) <= SHARE_IN_NEED);
  return { needHelp, others: standings.slice(needHelp.length) };
}

export function classFigures(
  results: Results,
): Record<'refused' | 'open' | 'full', number> & Record<'mean' | 'median', number | null> {
  const totals = totalsOf(results);
  const middle = totals.slice(Math.ceil(totals.length / 2) - 1, Math.floor(totals.length / 2) + 1);
  return {
    refused: results.students.filter(({ refusal }) => refusal).length,
    open: results.students.filter(({ mark }) => mark === null).length,
    full: totals.filter((total) => total >= results.maxMark).length,
    mean: meanOf(totals),
    median: meanOf(middle),
  };
}

export function classSentence(results: Results): string {
  const { mean, median, full, refused, open } = classFigures(results);
  const parts = [
    counted(results.students.length, 'student'),
    mean !== null && `mean ${mean} and median ${median} out of ${results.maxMark}`,
    mean !== null && `${full} with full marks`,
    refused > 0 && `${refused} with nothing to mark`,
    open > 0 && `${open} without a total yet`,
  ];
  return `${parts.filter(Boolean).join(', ')}.`;
}

export function distribution(results: Results): MarkBand[] {
  const totals = totalsOf(results);
  const top = Math.max(results.maxMark, totals.at(-1) ?? 0);
  const step = roundStep(top / (MOST_BANDS - 1));
  const isExact = totals.every((total) => Number.isInteger(total / step));
  const bands = Array.from({ length: Math.floor(top / step) + 1 }, (_, at) => ({
    label: isExact || at * step === top ? `${at * step}` : `${at * step}+`,
    students: 0,
  }));
  for (const total of totals) {
    const band = bands[Math.max(0, Math.floor(total / step))];
    if (band) band.students++;
  }
  return bands;
}

/** Returns the first of 1, 2, 5, 10, 20, … that is at least `least`. */
function roundStep(least: number): number {
  const power = 10 ** Math.floor(Math.log10(Math.max(1, least)));
  return [1, 2, 5].map((digit) => digit * power).find((step) => step >= least) ?? 10 * power;
}
