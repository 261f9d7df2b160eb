import { rm } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { nearest } from '../../model/nearest.js';
import { plainLine } from '../../model/plain-text.js';
import { InputError } from '../../model/problem.js';
import { readGivenFile } from '../../files/read-given-file.js';
import { readResults } from '../../files/read-results.js';
import { writeGivenFile } from '../../files/write-given-file.js';
import type { Results, StudentResult } from '../../model/results.js';
import { canvasSheet } from './canvas.js';
import { marksCsv } from './csv.js';
import { unmarkedNotice, type Exported } from './exported.js';
import { feedbackZip } from './feedback.js';
import { gradescopeJson, whyNoScore } from './gradescope.js';
import { junitXml } from './junit.js';
import { moodleSheet } from './moodle.js';
import { fillSheet } from './sheet.js';

export const EXPORT_FORMATS = ['csv', 'canvas', 'moodle', 'feedback', 'junit', 'gradescope'] as const;

export type ExportFormat = (typeof EXPORT_FORMATS)[number];

export interface ExportOptions {
  assignment: string;
  format: ExportFormat;
  /** The file to write. */
  out: string;
  /** The course's folder. By default the current one. */
  course?: string;
  /** The folder that holds results.json. By default the course's `reports/<assignment>`. */
  results?: string;
  /** For `canvas` and `moodle`: the platform's own sheet. */
  into?: string;
  /** The header of the sheet's column for the marks, where Seedmark cannot tell. */
  column?: string;
  /** Export this student alone. */
  student?: string;
}

const SHEETS = { canvas: canvasSheet, moodle: moodleSheet };

/** Writes an assignment's marks in another program's format. The notices say what was left out or changed. */
export async function exportResults(options: ExportOptions): Promise<{ notices: string[] }> {
  const { assignment, format, out, course = '.' } = options;
  const folder = options.results ?? join(course, 'reports', assignment);
  if (!(format in SHEETS) && (options.into ?? options.column) !== undefined) {
    throw new InputError(`--into and --column are for the formats canvas and moodle, not ${format}.`);
  }
  if (resolve(out) === resolve(folder, 'results.json')) {
    throw new InputError(`${out} holds the results that are being exported. Give --out another path.`);
  }
  if (format === 'canvas' && options.into !== undefined && resolve(out) === resolve(options.into)) {
    throw new InputError(`The upload holds only a part of the gradebook ${out}. Give --out another path.`);
  }
  const results = await readResults(folder);
  if (results.assignment !== assignment) {
    throw new InputError(plainLine(`${folder} holds the results of ${results.assignment}, not of ${assignment}.`));
  }
  const { content, notices } = await render(results, chooseStudents(results, options.student), options);
  writeGivenFile(out, content);
  return { notices: notices.map(plainLine) };
}

async function render(results: Results, students: StudentResult[], options: ExportOptions): Promise<Exported> {
  const { format, into, column, out } = options;
  switch (format) {
    case 'csv':
      return { content: marksCsv({ ...results, students }), notices: unmarkedNotice(students) };
    case 'canvas':
    case 'moodle': {
      if (into === undefined) throw new InputError(`Download the sheet from ${format}, and name it with --into.`);
      const bytes = await readGivenFile(into, 'sheet');
      return fillSheet(SHEETS[format]({ file: into, bytes, column }, results), results, students);
    }
    case 'feedback':
      return feedbackZip(results, students);
    case 'junit':
      return junitXml(results, students);
    case 'gradescope':
      return forGradescope(results, students, out);
    default:
      throw new InputError(`"${String(format)}" is not a format. The formats are ${EXPORT_FORMATS.join(', ')}.`);
  }
}

async function forGradescope(results: Results, students: StudentResult[], out: string): Promise<Exported> {
  const [student] = students;
  if (!student || students.length > 1) {
    throw new InputError(`Gradescope takes one student's results, and there are ${students.length}. Give --student.`);
  }
  const error = whyNoScore(student);
  if (!error) return gradescopeJson(results, student);
  // Gradescope would take an earlier run's file for this one's.
  await rm(out, { force: true }).catch(() => {});
  throw error;
}

function chooseStudents({ students, assignment }: Results, id: string | undefined): StudentResult[] {
  if (id === undefined) return students;
  const wanted = id.normalize('NFC');
  const exact = students.filter((student) => student.id === wanted);
  const found = exact.length > 0 ? exact : students.filter(({ otherIds }) => otherIds?.includes(wanted));
  if (found.length === 1) return found;
  const ids = students.map((student) => student.id);
  const guess = found[0]?.id ?? nearest(wanted, ids);
  throw new InputError(
    plainLine(`No student of ${assignment} has the id "${id}".${guess ? ` Did you mean "${guess}"?` : ''}`),
  );
}
