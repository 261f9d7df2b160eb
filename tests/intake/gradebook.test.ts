import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, expect, it } from 'vitest';
import type { Results } from '../../harness/model/results.js';
import { rowsOf, unzip } from '../export/sample.js';
import { seedmark } from '../support/command.js';
import { makeFolder, repository } from '../support/folders.js';
import { DOWNLOADS, RIGHT } from './downloads.js';
import { zip } from './zip.js';

const course = makeFolder({
  'questions/lab-1/double.json': { function: 'double', tests: [{ args: [5], example: true }] },
  'reference/lab-1/double-it.ts': RIGHT,
  ...Object.fromEntries(Object.entries(DOWNLOADS).map(([name, { tree }]) => [`${name}.zip`, zip(tree)])),
  'grades.csv': [
    'Student,ID,SIS User ID,Section,Lab 1 (55)',
    '    Points Possible,,,,10.00',
    '"de la Cruz, José",101,S1,A,',
    '"Lee, Ann",102,S2,A,',
    '"Lee, Ann",103,S3,A,',
    '"Ng, Al",106,S6,A,',
  ].join('\n'),
  'worksheet.csv': [
    'Identifier,"Full name",Grade,"Maximum grade","Last modified (grade)"',
    '"Participant 203","Ann Lee",,100.00,-',
    '"Participant 202","Ann Lee",,100.00,-',
    '"Participant 201","José de la Cruz",,100.00,-',
  ].join('\n'),
});

// Each test is about another class, so none may take over the roster of the one before.
beforeEach(() => rmSync(join(course, 'reports'), { recursive: true, force: true }));

const read = (path: string) => readFileSync(join(course, path));

function marks() {
  const { students } = JSON.parse(String(read('reports/lab-1/results.json'))) as Results;
  return Object.fromEntries(students.map(({ id, mark }) => [id, mark]));
}

async function succeeds(command: string) {
  const { code, stdout, stderr } = await seedmark(command.split(/ +/), { cwd: course });
  expect(code, stderr).toBe(0);
  return stdout + stderr;
}

/** Runs the commands that docs/guides/platforms.md gives under a heading. */
async function followTheManual(heading: string) {
  const section = readFileSync(join(repository, 'docs/guides/platforms.md'), 'utf8').split(`### ${heading}\n`)[1]!;
  let output = '';
  for (const [, command] of section.split('```')[1]!.matchAll(/^npx seedmark (.*)/gm))
    output += await succeeds(command!);
  return output;
}

it.each(['blackboard', 'brightspace', 'gradescope', 'clones'])('marks the download of %s', async (platform) => {
  expect(await succeeds(`grade lab-1 --submissions ${platform}.zip`)).toContain(DOWNLOADS[platform]!.layout);
  expect(marks()).toEqual(DOWNLOADS[platform]!.marks);
});

it("goes from Canvas's download to its gradebook", async () => {
  const output = await followTheManual('Canvas');
  expect(marks()).toEqual({ ...DOWNLOADS.canvas!.marks, 106: 0 });
  expect(rowsOf(String(read('upload.csv'))).map((row) => row['Lab 1 (55)'])).toEqual(['10.00', '10', '10', '0', '0']);
  for (const words of ['a Canvas download', 'handed in nothing: 106 (Ng, Al)', 'a8Xk2 matches nobody']) {
    expect(output).toContain(words);
  }
});

it("goes from Moodle's download to its worksheet and feedback", async () => {
  expect(await followTheManual('Moodle')).toContain('a Moodle download');
  expect(marks()).toEqual(DOWNLOADS.moodle!.marks);
  expect(rowsOf(String(read('upload.csv'))).map(({ Grade }) => Grade)).toEqual(['0', '100', '100']);
  const pages = await unzip(read('feedback.zip'));
  expect(pages.get("Kim O'Neil_204_assignsubmission_file/feedback.html")).toContain('is a PDF');
});
