// Writes the marks of all assignments as one sheet.
import { writeGivenFile } from '../files/write-given-file.js';
import type { Gradebook, GradebookRow } from '../model/gradebook.js';
import { InputError } from '../model/problem.js';
import { asText, csvText } from './export/csv.js';

function noteOn({ marks }: GradebookRow, { assignments }: Gradebook): string {
  const naming = (lead: string, mark: null | undefined): string[] => {
    const names = assignments.filter((_, at) => marks[at] === mark).map(({ name }) => name);
    return names.length > 0 ? [`${lead} ${names.join(', ')}.`] : [];
  };
  return [...naming('No mark yet for', null), ...naming('Not in the results of', undefined)].join(' ');
}

/** A mark that is not known is an empty cell, and never 0. */
export function gradebookCsv(book: Gradebook): string {
  const { assignments, maxMark, lateDays } = book;
  const ifLateDays = <Cell>(...cells: Cell[]): Cell[] => (lateDays === undefined ? [] : cells);
  const header = [
    ...['id', 'name', ...assignments.map(({ name }) => name), 'total', 'max mark', 'percent'],
    ...ifLateDays('late days used', 'late days left'),
    'note',
  ];
  const rows = book.students.map((student) => {
    const { id, name = '', marks, total, lateDaysUsed } = student;
    const percent = total === null || maxMark === 0 ? null : Math.round((10_000 * total) / maxMark) / 100;
    return [
      ...[asText(id), asText(name), ...marks.map((mark) => mark ?? null), total, maxMark, percent],
      ...ifLateDays(lateDaysUsed, (lateDays ?? 0) - lateDaysUsed),
      asText(noteOn(student, book)),
    ];
  });
  return csvText([header.map(asText), ...rows]);
}

export function writeGradebook(book: Gradebook, file: string): void {
  if (!/\.csv$/i.test(file)) throw new InputError(`The gradebook is a CSV file. Give --out a name that ends in .csv.`);
  writeGivenFile(file, gradebookCsv(book), { advice: 'Close it, or give --out another path.' });
}
