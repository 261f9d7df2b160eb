import { roundMark, type Results, type StudentResult } from '../../model/results.js';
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
      roundMark(student.adjustments.reduce((sum, { change }) => sum + change, 0)),
      student.mark,
      results.maxMark,
      asText(noteOn(student)),
    ];
  });
  return csvText([header.map(asText), ...rows]);
}

function noteOn({ refusal, adjustments, questions }: StudentResult): string {
  const unmarked = questions.filter(({ mark }) => mark === null).map(({ id }) => id);
  const pending = unmarked.length > 0 ? `No mark yet for ${unmarked.join(', ')}.` : undefined;
  return [refusal, ...adjustments.map(({ reason }) => reason), pending].filter(Boolean).join(' ');
}
