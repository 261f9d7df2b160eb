/** One row of the overrides file, checked. */
export interface Override {
  /** Absent where the row is about the student's total. */
  question?: string;
  mark?: number;
  /** An extension: the student's own due time. */
  due?: string;
  comment?: string;
}

/** Each student's rows, by id. */
export type Overrides = Map<string, Override[]>;

export function withComment(sentence: string, { comment }: Override): string {
  return comment === undefined ? sentence : `${sentence} ${comment}`;
}
