import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { parse } from 'csv-parse/sync';
import { SaxesParser } from 'saxes';
import yauzl from 'yauzl';
import { totalMark, type QuestionResult, type Results, type StudentResult } from '../../harness/model/results.js';
import { exportResults, type ExportOptions } from '../../harness/report/export/export-results.js';
import { makeFolder } from '../support/folders.js';

export function question(id: string, mark: number | null, more: Partial<QuestionResult> = {}): QuestionResult {
  const status = mark === null ? 'not-marked' : mark === 5 ? 'correct' : 'wrong';
  return { id, status, mark, maxMark: 5, tests: [], passed: 0, total: 0, ...more };
}

/** A student of two questions, each out of 5. */
export function student(id: string, marks: (number | null)[], more: Partial<StudentResult> = {}): StudentResult {
  const questions = marks.map((mark, index) => question(`q${index + 1}`, mark));
  const mark = totalMark(marks);
  return { id, mark, rawMark: mark, adjustments: [], files: [], diagnostics: [], questions, ...more };
}

export function resultsOf(students: StudentResult[], more: Partial<Results> = {}): Results {
  const questions = ['q1', 'q2'].map((id) => ({ id, prompt: '', marks: 5 }));
  const run = {
    seedmark: '0',
    node: '20',
    walls: [],
    startedAt: '',
    seconds: 0,
    submissions: '',
    layout: '',
    questionDigests: {},
  };
  const heading = { assignment: 'lab-1', title: 'Lab 1', seed: 'lab-1', maxMark: 10, released: false };
  return { formatVersion: 1, ...heading, questions, students, notices: [], given: [], run, ...more };
}

export async function exported(results: Results, options: Partial<ExportOptions>, sheet?: string | Buffer) {
  const course = makeFolder({ 'reports/lab-1/results.json': results, 'sheet.csv': sheet ?? '' });
  const [out, into] = [join(course, 'out/file'), sheet === undefined ? undefined : join(course, 'sheet.csv')];
  const { notices } = await exportResults({ assignment: 'lab-1', format: 'csv', course, out, into, ...options });
  const bytes = readFileSync(out);
  return { bytes, text: bytes.toString(), notices: notices.join('\n') };
}

export const rowsOf = (text: string) => parse<Record<string, string>>(text, { bom: true, columns: true });

/** Every element in document order. The parser throws at anything that is not well-formed XML. */
export function elementsOf(xml: string) {
  const elements: { name: string; attributes: Record<string, string>; text: string }[] = [];
  const parser = new SaxesParser();
  parser.on('opentag', ({ name, attributes }) => elements.push({ name, attributes: { ...attributes }, text: '' }));
  parser.on('text', (text) => elements.length > 0 && (elements.at(-1)!.text += text));
  parser.write(xml).close();
  return (name: string) => elements.filter((element) => element.name === name);
}

export async function unzip(bytes: Buffer) {
  const zip = await yauzl.fromBufferPromise(bytes);
  const texts = new Map<string, string>();
  for await (const entry of zip.eachEntry()) {
    texts.set(entry.fileName, String(await buffer(await zip.openReadStreamPromise(entry))));
  }
  return texts;
}
