// What staff give a question that they mark by hand.
import { codeUnitOrder } from './code-unit-order.js';

/** The marking page has a key for each. The question's schema has the same limit. */
export const MOST_RUBRIC_ITEMS = 20;

export interface RubricItem {
  id: string;
  text: string;
  /** It is negative for a deduction. */
  marks: number;
}

export interface LineComment {
  file: string;
  line: number;
  /** The line as the marker saw it, so that the comment still makes sense after the student has changed the file. */
  code: string;
  text: string;
}

/** What a student is told about a mark that was given by hand. */
export interface HandFeedback {
  /** The items that were ticked, and those with which the student could have earned more. */
  items: (Omit<RubricItem, 'id'> & { ticked: boolean })[];
  comment?: string;
  lineComments: LineComment[];
}

/** One marker's decision on one student's answer. */
export interface HandMarking {
  /** The ids of the rubric's items that apply. It is absent until the answer is marked by the rubric. */
  ticked?: string[];
  /** A mark that was typed. It stands in place of the rubric's sum. */
  mark?: number;
  comment?: string;
  lineComments: LineComment[];
}

/** A rubric of deductions starts from full marks. One with anything to earn starts from 0. */
export function startingMark(rubric: RubricItem[], maxMark: number): number {
  return rubric.some(({ marks }) => marks < 0) && rubric.every(({ marks }) => marks <= 0) ? maxMark : 0;
}

/**
 * The mark is not rounded. It is undefined if none has been given, or if the question has changed so that the marking no
 * longer fits it: a ticked item is gone, or a typed mark is above what the question is worth.
 */
export function handMark({ ticked, mark }: HandMarking, rubric: RubricItem[], maxMark: number): number | undefined {
  if (mark !== undefined) return mark <= maxMark ? mark : undefined;
  const items = rubric.filter(({ id }) => ticked?.includes(id));
  if (rubric.length === 0 || items.length !== ticked?.length) return undefined;
  const sum = items.reduce((total, { marks }) => total + marks, startingMark(rubric, maxMark));
  return Math.min(maxMark, Math.max(0, sum));
}

export function handFeedback({ ticked, mark, comment, lineComments }: HandMarking, rubric: RubricItem[]): HandFeedback {
  const items = rubric
    .map(({ id, text, marks }) => ({ text, marks, ticked: ticked?.includes(id) ?? false }))
    .filter((item) => item.ticked || (item.marks > 0 && mark === undefined));
  const inOrder = lineComments.toSorted((a, b) => codeUnitOrder(a.file, b.file) || a.line - b.line);
  return { items, comment, lineComments: inOrder };
}

const LONGEST_QUOTE = 300;

/** What a comment keeps of its line, which counts from 1. */
export function quotedLine(text: string, line: number): string | undefined {
  return text.split('\n', line)[line - 1]?.trimEnd().slice(0, LONGEST_QUOTE);
}
