import { cpSync, existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { seedmark } from '../support/command.js';
import { makeFolder, repository } from '../support/folders.js';
import { filesIn, fixtures, marksIn, read, readJson } from './support.js';

const page = read(repository, 'docs/guides/authoring.md') + read(repository, 'docs/guides/kit.md');
const blocks = (language: string) =>
  [...page.matchAll(new RegExp(`\`\`\`${language}\n(.*?)\`\`\``, 'gs'))].map(([, text]) => text!);
const [start, move, handOut] = blocks('sh').map((block) => block.trim().split('\n'));
const [solution] = blocks('ts');
const words = read(fixtures, 'project/src/words.ts');

const home = makeFolder({
  'solution.ts': solution!,
  'handed-in/s001.ts': 'const longestWord = (words: string[]) => [...words].sort((a, b) => b.length - a.length)[0];',
  'handed-in/s002.ts': 'const longestWord = (words: string[]) => words.sort((a, b) => b.length - a.length)[0];',
  'old-answers/s001/src/words.ts': words,
  'old-answers/s002/src/words.ts': words.replace('.filter(Boolean)', ''),
});
cpSync(join(fixtures, 'project'), join(home, 'old-project'), { recursive: true });
const course = join(home, 'my-course');
let cwd = home;

async function follow(lines: string[] = []) {
  let printed = '';
  for (const [program, ...args] of lines.map((line) => line.split(' '))) {
    if (program === 'cd') cwd = join(cwd, args[0]!);
    else {
      const { code, stdout, stderr } = await seedmark(args, { cwd });
      expect([program, code], stdout + stderr).toEqual(['seedmark', 0]);
      printed += stdout;
    }
  }
  return printed;
}

test('five commands lead from an empty folder to marks', async () => {
  expect(start!.length).toBeLessThanOrEqual(5);
  await follow(start);
  expect(marksIn(course, 'week-1')).toEqual({ s001: 1, s002: 0 });
});

test('the new course marks its own example, and is not made twice', async () => {
  await follow(['seedmark grade warm-up']);
  expect(marksIn(course, 'warm-up')).toEqual({ s001: 2, s002: 1, s003: 0 });
  for (const file of ['warm-up/assignment.json', 'week-1/longest-word.json']) {
    expect(existsSync(join(course, 'questions', file, '..', readJson(course, 'questions', file).$schema))).toBe(true);
  }
  const again = await seedmark(['init', course]);
  expect([again.code, again.stderr]).toEqual([2, expect.stringContaining('Nothing was written')]);
});

test('a vitest project moves in, with a question for each block', async () => {
  const printed = await follow(move);
  expect(printed).toContain('test/words.test.ts:17 is in no question');
  expect(printed).toMatch(/✓ count-words +(\d+) of \1 caught\n✓ shouting +(\d+) of \2 caught/);
  expect(readJson(course, 'questions/week-2/count-words.json')).toMatchObject({
    prompt: expect.stringContaining('Counts the words'),
    tests: [{ suite: 'test/words.test.ts', describe: 'countWords' }],
  });
  expect(marksIn(course, 'week-2')).toEqual({ s001: 2, s002: 1 });
});

test('the kit of a suite holds its example blocks and not the hidden ones', async () => {
  const file = join(course, 'questions/week-2/count-words.json');
  writeFileSync(file, read(file).replace('{ "suite"', '{ "example": true, "suite"'));
  await follow(handOut!.map((line) => line.replaceAll('week-1', 'week-2')));
  const kit = join(home, 'week-2-kit');
  expect(read(kit, 'src/words.ts')).toMatch(
    /export function countWords\(text: string\): number.*export default shout/s,
  );
  expect(read(kit, 'test/words.test.ts')).toContain('passes over extra spaces');
  expect(filesIn(kit)).toEqual(expect.arrayContaining(['test/helpers.ts', 'test/fixtures/samples.json']));
  expect(filesIn(kit).filter((path) => /quokka/i.test(read(kit, path)))).toEqual([]);
  writeFileSync(join(kit, 'src/words.ts'), words);
  expect(await seedmark(['precheck', '.'], { cwd: kit })).toMatchObject({ code: 0 });
});
