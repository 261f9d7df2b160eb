import { readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { STATUS_WORDS } from '../../harness/report/wording.js';
import { run, seedmark } from '../support/command.js';
import { makeFolder, repository } from '../support/folders.js';
import { gradeCourse, makeCourse } from '../support/marks.js';

const read = (page: string) => readFileSync(join(repository, page), 'utf8');
const example = (page: string, language: string) =>
  new RegExp(`\`\`\`${language}\n([^]*?)\`\`\``).exec(read(page))![1]!;

test("the README's question tells a right answer from a wrong one", async () => {
  const longest = (test: string) =>
    `export const longestWord = (words: string[]) => words.reduce((a, b) => (${test} ? b : a));`;
  const { lost } = await gradeCourse(
    makeCourse({
      questions: { longest: JSON.parse(example('README.md', 'json')) },
      reference: { 'words.ts': longest('b.length > a.length') },
      students: {
        right: longest('a.length < b.length'),
        memorised: 'const longestWord = (words: string[]) => words[1];',
      },
    }),
  );
  expect([lost('right'), lost('memorised')]).toEqual([{}, { longest: 'wrong' }]);
});

test("the students' page: its command shows a failure, and it explains every status", async () => {
  const { code, stdout } = await seedmark(example('docs/guides/students.md', 'sh').trim().split(' ').slice(1));
  expect(code).toBe(1);
  expect(stdout).toMatch(/Expected[^]*\^[^]*Got[^]*Hint[^]*\d+ hidden cases remain/);
  const { correct: _correct, manual: _manual, ...failures } = STATUS_WORDS;
  for (const words of Object.values(failures)) expect(read('docs/guides/students.md')).toContain(`| ${words} |`);
});

test("the library's example prints what its comment says", async () => {
  const code = example('docs/reference/library.md', 'js');
  const folder = makeFolder({ 'use.mjs': code, 'node_modules/.keep': '' });
  symlinkSync(repository, join(folder, 'node_modules/seedmark'));
  const { stdout, stderr } = await run(process.execPath, [join(folder, 'use.mjs'), join(folder, 'out')]);
  expect([stderr, stdout.trim()]).toEqual(['', /\/\/ (.*)/.exec(code)![1]]);
});

test('the harness holds no word of either game', () => {
  const files = readdirSync(join(repository, 'harness'), { recursive: true, withFileTypes: true }).filter((entry) =>
    entry.isFile(),
  );
  const texts = files.map(({ parentPath, name }) => [name, readFileSync(join(parentPath, name), 'utf8')] as const);
  expect(
    texts.filter(([, text]) => /\bcoins?\b|coin-?strip|grid-?game|\bdice\b|dollar/i.test(text)).map(([name]) => name),
  ).toEqual([]);
});
