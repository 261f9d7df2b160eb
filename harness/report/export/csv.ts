import { roundMark, type QuestionResult, type Results, type StudentResult } from '../../model/results.js';
import { asText, csvText } from './csv-text.js';

/** One row for each student. A mark that is null is an empty cell. */
export function marksCsv(results: Results): string {
  const questionIds = results.questions.map(({ id }) => id);
  const header = ['id', 'name', ...questionIds, 'raw mark', 'adjustments', 'mark', 'max mark', 'note'];
  const rows = results.students.map((student) => {
    const marks = new Map(student.questions.map(({ id, mark }) => [id, mark]));
    return [
      asText(student.id),
      asText(student.name ?? ''),
      ...questionIds.map((id) => marks.get(id) ?? null),
      student.rawMark,
      student.beforeHold ? null : roundMark(student.adjustments.reduce((sum, { change }) => sum + change, 0)),
      student.mark,
      results.maxMark,
      asText(noteOn(student)),
    ];
  });
  return csvText([header.map(asText), ...rows]);
}

function noteOn({ refusal, adjustments, questions }: StudentResult): string {
  const naming = (lead: string, some: QuestionResult[]): string | false =>
    some.length > 0 && `${lead} ${some.map(({ id }) => id).join(', ')}.`;
  const pending = questions.filter(({ mark, status }) => mark === null && status !== 'held');
  const held = questions.filter(({ status }) => status === 'held');
  const reasons = adjustments.map(({ reason }) => reason);
  return [refusal, ...reasons, naming('No mark yet for', pending), naming('The mark is on hold for', held)]
    .filter(Boolean)
    .join(' ');
}
