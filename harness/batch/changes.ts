import type { StudentResult } from '../model/results.js';

export interface MarkChange {
  id: string;
  from: number | null;
  to: number | null;
}

/** How a class's marks differ from those of the last run. */
export interface Changes {
  /** Students whose total or whose mark for any question moved, with those questions. */
  changed: (MarkChange & { questions: MarkChange[] })[];
  added: string[];
  gone: string[];
}

type Marked = Pick<StudentResult, 'id' | 'mark'>;
export type StudentMarks = Marked & { questions: Marked[] };

/** The marks alone, so that the rest of the last run's results need not stay in memory. */
export function marksOf({ id, mark, questions }: StudentResult): StudentMarks {
  return { id, mark, questions: questions.map((question) => ({ id: question.id, mark: question.mark })) };
}

function changedQuestions(before: Marked[], after: Marked[]): MarkChange[] {
  const earlier = new Map(before.map(({ id, mark }) => [id, mark]));
  return after.flatMap(({ id, mark: to }) => {
    const from = earlier.get(id);
    return from === undefined || from === to ? [] : [{ id, from, to }];
  });
}

export function findChanges(before: StudentMarks[], after: StudentMarks[]): Changes {
  const earlier = new Map(before.map((student) => [student.id, student]));
  const present = new Set(after.map(({ id }) => id));
  const changed = after.flatMap(({ id, mark, questions }) => {
    const was = earlier.get(id);
    if (!was) return [];
    const moved = changedQuestions(was.questions, questions);
    return was.mark === mark && moved.length === 0 ? [] : [{ id, from: was.mark, to: mark, questions: moved }];
  });
  return {
    changed,
    added: [...present].filter((id) => !earlier.has(id)),
    gone: [...earlier.keys()].filter((id) => !present.has(id)),
  };
}
