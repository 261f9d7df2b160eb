// What a student is shown of one marked answer.
import type { BorrowedCode } from '../compile/join-answers.js';
import { joinWords } from '../course/wording.js';
import { groupBy } from '../model/group-by.js';
import type { Place } from '../model/problem.js';
import type { Coverage } from '../model/results.js';
import { allDiagnostics, questionView } from '../model/student-view.js';
import type { Feedback } from './api.js';
import type { MarkedAnswer, Work } from './attempts.js';
import type { ServedQuestion } from './served-assignment.js';

/** Where a line of the marked files was typed: in this answer, or in the answer that it was borrowed from. */
export function typedPlace(place: Place, borrowed: BorrowedCode[]): Place {
  let { line } = place;
  if (line === undefined) return place;
  for (const piece of borrowed.filter(({ file }) => file === place.file)) {
    if (line <= piece.lines) return { file: `your answer to ${piece.question}`, line: piece.firstLine + line - 1 };
    line -= piece.lines;
  }
  return { ...place, line };
}

/** A function's lines move together with its first. */
function movedCoverage(coverage: Coverage, change: (place: Place) => Place): Coverage {
  const { name, firstLine, lastLine, ran, notRun } = coverage;
  const { file, line = firstLine } = change({ file: coverage.file, line: firstLine });
  const moved = (old: number): number => old + line - firstLine;
  return { name, file, firstLine: line, lastLine: moved(lastLine), ran: ran.map(moved), notRun: notRun.map(moved) };
}

/** A copy of plain data, in which every place in the student's files has been changed. */
export function withPlaces<Data>(data: Data, change: (place: Place) => Place): Data {
  return JSON.parse(JSON.stringify(data), (key, value: unknown) => {
    if (key === 'coverage' && Array.isArray(value)) return value.map((one: Coverage) => movedCoverage(one, change));
    return key === 'place' && typeof value === 'object' ? change(value as Place) : value;
  }) as Data;
}

function borrowingNotes(borrowed: BorrowedCode[]): string[] {
  return [...groupBy(borrowed, ({ question }) => question)].map(([question, pieces]) => {
    const names = [...new Set(pieces.flatMap((piece) => piece.names))].map((name) => `\`${name}\``);
    return `${joinWords(names, 'and')} came from your answer to ${question}.`;
  });
}

/** With `released`, the hidden tests are shown too. */
export function feedbackOf(
  { planned }: ServedQuestion,
  { result, diagnostics }: Omit<MarkedAnswer, 'walls'>,
  { borrowed = [], notes = [] }: Partial<Work> = {},
  released = false,
): Feedback {
  const shown = {
    question: questionView(result, planned, { released, counterexamples: true }),
    diagnostics: allDiagnostics({ diagnostics, questions: [result] }),
  };
  return {
    ...withPlaces(shown, (place) => typedPlace(place, borrowed)),
    notes: [...notes, ...borrowingNotes(borrowed)],
  };
}
