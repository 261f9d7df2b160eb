import type { Results } from '../model/results.js';
import { marksCsv } from './export/csv.js';
import { pageStems } from './files/page-names.js';
import { replaceFiles } from './files/staging.js';
import { obsoleteStudentFiles, stageStudentFiles } from './files/student-files.js';

/** Writes results.json, marks.csv, the class page and each student's reports. If it fails, the last ones stay. */
export async function writeReports(results: Results, outDir: string): Promise<void> {
  const { classHtml } = await import('./html/class-html.js');
  const stems = pageStems(results.students.map(({ id }) => id));
  await replaceFiles(outDir, async (stage) => {
    await stageStudentFiles(results, stems, outDir, stage);
    stage('index.html', classHtml(results, stems));
    stage('marks.csv', marksCsv(results));
    stage('results.json', resultsJson(results));
    return obsoleteStudentFiles(stems, outDir);
  });
}

/** One student a line: a large class is never held as one string, and grep and diff work on the file. */
function* resultsJson({ students, ...rest }: Results): Generator<string> {
  yield `${JSON.stringify(rest, null, 2).slice(0, -'\n}'.length)},\n  "students": [`;
  for (const [at, student] of students.entries()) yield `${at === 0 ? '' : ','}\n    ${JSON.stringify(student)}`;
  yield '\n  ]\n}\n';
}
