// A course's marks, with a row for each student and a column for each assignment.

export interface GradebookRow {
  id: string;
  name?: string;
  /** One for each assignment. It is null while there is no total, and undefined if the results do not have the student. */
  marks: (number | null | undefined)[];
  /** The sum of the marks. It is null while any of them is. */
  total: number | null;
  lateDaysUsed: number;
}

export interface Gradebook {
  title: string;
  /** Those that have been graded, in the order of their due times. */
  assignments: { name: string; maxMark: number }[];
  maxMark: number;
  /** Each student's budget, if the course has one. */
  lateDays?: number;
  /** Sorted by id. */
  students: GradebookRow[];
  notices: string[];
}
