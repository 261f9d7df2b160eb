import { copyFileSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { parse } from 'csv-parse/sync';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { builtFile } from '../../harness/files/built-file.js';
import { InputError } from '../../harness/model/problem.js';
import { classSummary } from '../../harness/report/terminal/class-summary.js';
import { readResults } from '../../harness/files/read-results.js';
import { writeReports } from '../../harness/report/write-reports.js';
import { run } from '../support/command.js';
import { makeFolder, writeTree } from '../support/folders.js';
import { classOf, failed, right, student, wrong } from './made-up.js';

function filesIn(dir: string) {
  const paths = (readdirSync(dir, { recursive: true }) as string[]).filter((path) =>
    statSync(join(dir, path)).isFile(),
  );
  return Object.fromEntries(
    paths.sort().map((path) => [path.replaceAll('\\', '/'), readFileSync(join(dir, path), 'utf8')]),
  );
}

async function written(results: ReturnType<typeof classOf>, dir = makeFolder()) {
  await writeReports(results, dir);
  return dir;
}

const passing = classOf([student('s001'), student('s002')]);
const failing = classOf([student('s001', [wrong('double')]), student('s002', [wrong('double')])]);

test('writes each report, and results that read back as they were', async () => {
  const dir = await written(passing, join(makeFolder(), 'reports/lab'));
  const pages = ['s001.html', 's001.md', 's002.html', 's002.md'].map((name) => `students/${name}`);
  expect(Object.keys(filesIn(dir))).toEqual(['index.html', 'marks.csv', 'results.json', ...pages]);
  expect(await readResults(dir)).toEqual(passing);
  expect(await readResults(await written(classOf([])))).toEqual(classOf([]));
});

test('removes the pages of a student who is gone, and no other file', async () => {
  const dir = writeTree(await written(passing), {
    'notes.txt': 'mine',
    'students/notes.html': 'mine',
    'students/notes.md': 'mine',
  });
  copyFileSync(join(dir, 'students/s002.html'), join(dir, 'students/kept.html'));
  await written(classOf([student('s001')]), dir);
  expect(readdirSync(join(dir, 'students')).sort()).toEqual([
    'kept.html',
    'notes.html',
    'notes.md',
    's001.html',
    's001.md',
  ]);
  expect(filesIn(dir)['notes.txt']).toBe('mine');
});

test('a regrade leaves unchanged pages alone, and ends as a first run would', async () => {
  const withHidden = student('s002', [wrong('double', [failed({}, { hidden: true })])]);
  const results = classOf([student('s001'), withHidden]);
  const dir = await written(passing);
  const { ino } = statSync(join(dir, 'students/s001.html'));
  await written(results, dir);
  expect(statSync(join(dir, 'students/s001.html')).ino).toBe(ino);

  const reworded = { ...results, questions: [{ ...results.questions[0]!, prompt: 'Another prompt.' }] };
  for (const next of [reworded, { ...results, released: true }, results]) {
    expect(filesIn(await written(next, dir))).toEqual(filesIn(await written(next)));
  }
  rmSync(join(dir, 'students/s001.md'));
  writeFileSync(join(dir, 'students/s002.html'), 'cut short');
  expect(filesIn(await written(results, dir))).toEqual(filesIn(await written(results)));
});

test('any id gets a page of its own inside students/', async () => {
  const plain = ['Ann', 'José García', "o'neil", 'a.b@example.edu', '__proto__', '007', '李明'];
  const odd = [
    'ann',
    'Jose\u0301 Garci\u0301a',
    '../up',
    'a/b',
    'a\\b',
    'a_b?',
    '..',
    '',
    'CON',
    'nul.txt',
    '-rf',
    'a\0b',
    '\ud800',
    '\ud801',
    'x'.repeat(300),
    `${'x'.repeat(300)}y`,
  ];
  const ids = [...plain, ...odd];
  const files = filesIn(await written(classOf(ids.map((id) => student(id)))));
  const pages = Object.keys(files).filter((path) => path.endsWith('.html') && path !== 'index.html');
  expect(new Set(pages.map((path) => path.normalize().toLowerCase())).size).toBe(ids.length);
  expect(pages.filter((path) => !/^students\/\w*~[\da-f]+\.html$/.test(path))).toEqual(
    plain.map((id) => `students/${id}.html`).sort(),
  );
  const links = [...files['index.html']!.matchAll(/href="([^"]+)"/g)].map(([, href]) =>
    decodeURIComponent(href!.replace('&#39;', "'")),
  );
  expect(links.sort()).toEqual(pages);
});

describe('the last reports stay', () => {
  test('where a file cannot be replaced', async () => {
    const dir = await written(passing);
    rmSync(join(dir, 'marks.csv'));
    mkdirSync(join(dir, 'marks.csv'));
    const before = filesIn(dir);
    await expect(writeReports(failing, dir)).rejects.toThrow(/marks\.csv {2}A report goes here, but this is a folder/);
    expect(filesIn(dir)).toEqual(before);
    await expect(writeReports(failing, join(dir, 'index.html'))).rejects.toThrow(InputError);
  });

  test('where the run is killed, and the next run clears up after it', async () => {
    const dir = await written(passing);
    const before = filesIn(dir);
    const script = `
      import { writeReports } from '${pathToFileURL(builtFile('lib/index.js'))}';
      const results = ${JSON.stringify(failing)};
      results.run.toJSON = () => process.kill(process.pid, 'SIGKILL');
      await writeReports(results, process.argv[1]);`;
    await run(process.execPath, ['--input-type=module', '-e', script, dir]);
    expect(filesIn(dir)).toMatchObject(before);
    expect(readdirSync(dir).filter((name) => name.startsWith('.'))).toHaveLength(1);
    expect(filesIn(await written(passing, dir))).toEqual(before);
  });
});

test('of several runs at once, the reports of one stand whole', async () => {
  const dir = makeFolder();
  const runs = [passing, failing, classOf([student('s003')])];
  await Promise.all(runs.map((results) => writeReports(results, dir)));
  expect(filesIn(dir)).toEqual(filesIn(await written(await readResults(dir))));
});

test('totals agree in the terminal, the JSON, the CSV, the pages and the Markdown', async () => {
  const mark = fc.option(
    fc.integer({ min: 0, max: 30_000 }).map((steps) => steps / 10_000),
    { freq: 8 },
  );
  const work = fc.tuple(fc.array(mark, { minLength: 3, maxLength: 3 }), fc.constantFrom(0, -0.1, 1 / 16));
  const dir = makeFolder();
  const property = fc.asyncProperty(fc.array(work, { minLength: 1, maxLength: 4 }), async (works) => {
    const students = works.map(([marks, change], at) => {
      const questions = marks.map((mark, number) => right(`q${number}`, { mark, maxMark: 3 }));
      return student(`s${at}`, questions, { adjustments: [{ kind: 'override', change, reason: 'By hand.' }] });
    });
    const files = filesIn(await written(classOf(students), dir));
    const rows = parse<Record<string, string>>(files['marks.csv']!, { columns: true, bom: true });
    for (const [at, { id, mark }] of students.entries()) {
      const totals = [
        classSummary(classOf(students)).match(`\n${id} +(\\S+) / 9`)?.[1],
        JSON.parse(files['results.json']!).students[at].mark ?? '–',
        rows[at]!.mark || '–',
        files['index.html']!.match(`>${id}</a></th><td class="sum">(.*?)<`)?.[1],
        files[`students/${id}.html`]!.match(/class="total".*<strong>(\S+) \/ 9/)?.[1],
        files[`students/${id}.md`]!.match(/^# Lab: (\S+) \/ 9/)?.[1],
      ];
      expect(totals.map(String)).toEqual(totals.map(() => `${mark ?? '–'}`));
    }
  });
  await fc.assert(property, { seed: 5, numRuns: 30 });
});

describe('reading results', () => {
  const json = JSON.stringify(passing);

  test.each([
    [{}, /There are no results here\. Run "seedmark grade"/],
    [{ 'results.json': '' }, /is damaged/],
    [{ 'results.json': json.slice(0, 200) }, /is damaged/],
    [{ 'results.json': 'null' }, /the top level is missing/],
    [{ 'results.json': '%PDF-1.7' }, /it is a PDF/],
    [{ 'results.json': { formatVersion: 2 } }, /A later Seedmark wrote this file, in format 2/],
    [
      { 'results.json': json.replace('"status":"correct","mark":1', '"status":"correct","mark":"1"') },
      /students\[0\]\.questions\[0\]\.mark is/,
    ],
    [{ 'results.json': { ...passing, assignment: 'exam' } }, /results of "exam", and not of "lab"/],
  ])('refuses what is not the results, case %#', async (tree, message) => {
    const reading = readResults(makeFolder(tree), 'lab');
    await expect(reading).rejects.toThrow(InputError);
    await expect(reading).rejects.toThrow(message);
  });

  test.each(['utf8', 'utf16le'] as const)('takes a copy saved as %s with a BOM', async (encoding) => {
    expect(await readResults(makeFolder({ 'results.json': Buffer.from(`\uFEFF${json}\r\n`, encoding) }))).toEqual(
      passing,
    );
  });
});
