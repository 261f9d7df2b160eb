// What the marks of a small class must be, worked out without Seedmark. A mark depends only on the student's newest work
// and on the instructor's decisions, so a run that follows this model lets no mark fall for any other reason.
import { solution } from './lab.js';

export const STUDENTS = ['s001', 's002', 's003', 's004'];
const LATE_STUDENT = 's002';

export const ROSTER = `id,handed in\n${STUDENTS.map((id) => `${id},2030-03-01T${id === LATE_STUDENT ? 18 : 16}:00Z\n`).join('')}`;
export const SETTINGS = { due: '2030-03-01T17:00Z', late: { percentPerDay: 25 } };

/** A careless answer passes until the question is made strict. */
export const QUALITIES = ['right', 'careless', 'wrong'] as const;
const QUESTIONS = {
  double: { marks: 3, easy: 4, hard: -4, right: 'n + n', careless: 'Math.abs(n) * 2', wrong: 'n' },
  shout: {
    marks: 1,
    easy: 'a',
    hard: ' a',
    right: 'text.toUpperCase()',
    careless: 'text.trim().toUpperCase()',
    wrong: 'text',
  },
};
export type QuestionId = keyof typeof QUESTIONS;
export const QUESTION_IDS = Object.keys(QUESTIONS) as QuestionId[];

/** `serial` tells apart two hand-ins with the same answers. */
export type Work = Record<QuestionId, (typeof QUALITIES)[number]> & { serial: number };

export const textOf = ({ double, shout, serial }: Work) =>
  `// ${serial}\n${solution(QUESTIONS.double[double], QUESTIONS.shout[shout])}`;

export function questionFile(id: QuestionId, isStrict: boolean) {
  const { marks, easy, hard } = QUESTIONS[id];
  return { function: id, marks, tests: (isStrict ? [easy, hard] : [easy]).map((value) => ({ args: [value] })) };
}

interface Marked {
  work?: Work;
  /** Where the work came by another way than the class's: what the class's submissions held then. */
  apart?: { replaces?: Work };
  earned: Record<string, number>;
  total: number;
}

/** What the results know. `restore` brings back all of it. */
export interface Stored {
  source: string;
  keepHigher: boolean;
  students: Record<string, Marked>;
}

export class WeekModel {
  /** The work in each folder or download. */
  sources: Record<string, Record<string, Work>> = {};
  strict = { double: false, shout: false };
  /** The marks that the instructor has given by hand for `double`. */
  overrides: Record<string, number> = {};
  stored: Stored = { source: 'submissions/lab', keepHigher: false, students: {} };

  get classWork() {
    return this.sources[this.stored.source];
  }

  get totals() {
    return Object.fromEntries(Object.entries(this.stored.students).map(([id, { total }]) => [id, total]));
  }

  markClass(changes: Partial<Stored> = {}) {
    this.stored = { ...this.stored, ...changes };
    for (const id of STUDENTS) {
      const { work, apart } = this.stored.students[id] ?? {};
      if (apart && apart.replaces === this.classWork[id]) this.mark(id, work, apart);
      else this.mark(id, this.classWork[id]);
    }
  }

  markApart(id: string, work: Work) {
    this.mark(id, work, { replaces: this.classWork[id] });
  }

  private mark(id: string, work?: Work, apart?: Marked['apart']) {
    const { keepHigher, students } = this.stored;
    const kept = keepHigher && students[id]?.work === work ? students[id]?.earned : undefined;
    const earned = Object.fromEntries(
      QUESTION_IDS.map((question) => {
        const passes = work?.[question] === 'right' || (work?.[question] === 'careless' && !this.strict[question]);
        return [question, Math.max(passes ? QUESTIONS[question].marks : 0, kept?.[question] ?? 0)];
      }),
    );
    const total = ((this.overrides[id] ?? earned.double) + earned.shout) * (id === LATE_STUDENT ? 0.75 : 1);
    this.stored = { ...this.stored, students: { ...students, [id]: { work, apart, earned, total } } };
  }
}
