import { statSync } from 'node:fs';
import { basename, dirname, extname, join } from 'node:path';
import { keepResults, type ReplaceReports, resultsStamp } from '../files/results-history.js';
import { InputError } from '../model/problem.js';
import type { Results } from '../model/results.js';
import type { Similarity } from '../model/similarity.js';
import { marksCsv } from './export/csv.js';
import { replaceFiles, type StageFile } from './files/staging.js';
import { obsoleteStudentFiles, pageStems, stageStudentFiles } from './files/student-files.js';

/** Writes results.json, marks.csv, the class page and each student's reports. If it fails, the last ones stay. */
export async function writeReports(results: Results, outDir: string): Promise<void> {
  await replaceFiles(outDir, async (stage) => (await stageReports(results, outDir, stage)).obsolete);
}

/** Writes the reports as `writeReports` does, and keeps the results that they replace. */
export const replaceReports: ReplaceReports = async (results, outDir, lastStamp) => {
  let written: Awaited<ReturnType<ReplaceReports>>;
  await replaceFiles(outDir, async (stage) => {
    if (resultsStamp(outDir) !== lastStamp) return [];
    const { obsolete, resultsFile } = await stageReports(results, outDir, stage);
    written = { earlierVersion: keepResults(outDir, resultsFile) };
    return obsolete;
  });
  return written;
};

async function stageReports(
  results: Results,
  outDir: string,
  stage: StageFile,
): Promise<{ resultsFile: string; obsolete: string[] }> {
  const { classHtml } = await import('./html/class-html.js');
  const stems = pageStems(results.students.map(({ id }) => id));
  await stageStudentFiles(results, stems, outDir, stage);
  stage('index.html', classHtml(results, stems));
  stage('marks.csv', marksCsv(results));
  return { resultsFile: stage('results.json', resultsJson(results)), obsolete: obsoleteStudentFiles(stems, outDir) };
}

/** Each student gets one line, so a large class is never held as one string, and grep and diff work on the file. */
function* resultsJson({ students, ...rest }: Results): Generator<string> {
  yield `${JSON.stringify(rest, null, 2).slice(0, -'\n}'.length)},\n  "students": [`;
  for (const [at, student] of students.entries()) yield `${at === 0 ? '' : ','}\n    ${JSON.stringify(student)}`;
  yield '\n  ]\n}\n';
}

/** Writes the page of similar pairs to an .html file, or into a folder, and returns the file's path. */
export async function writeSimilarityPage(similarity: Similarity, out: string): Promise<string> {
  const file = pageFile(out);
  const { similarityHtml } = await import('./html/similarity-html.js');
  const html = similarityHtml(similarity);
  await replaceFiles(dirname(file), async (stage) => {
    stage(basename(file), html);
    return [];
  });
  return file;
}

/** Any other kind of file is refused, so that a typing mistake cannot replace results.json or marks.csv. */
function pageFile(out: string): string {
  if (/\.html?$/i.test(out)) return out;
  if (extname(out) === '' || statSync(out, { throwIfNoEntry: false })?.isDirectory())
    return join(out, 'similarity.html');
  const message = 'The report on similarity is a web page. Give --out a name that ends in .html, or a folder.';
  throw new InputError([{ place: { file: out }, message }]);
}
