import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { findSimilarity } from '../../harness/similarity/find-similarity.js';
import { classOf, student } from '../report/made-up.js';
import { seedmark } from '../support/command.js';
import { makeFolder } from '../support/folders.js';

const fixture = (name: string) => readFileSync(join(import.meta.dirname, 'fixtures', `${name}.ts`), 'utf8');
const [original, disguised, starter, common] = ['original', 'disguised', 'starter', 'common'].map(fixture) as [
  string,
  string,
  string,
  string,
];
const independent = ['loops', 'methods', 'recursion'].map(fixture);

function handedIn(texts: string[], given: string[] = []) {
  const students = texts.map((text, at) => student(`s${at}`, undefined, { files: [{ path: 'answer.ts', text }] }));
  return classOf(students, { given: given.map((text) => ({ path: 'answer.ts', text })) });
}

async function pairsOf(...args: Parameters<typeof handedIn>) {
  const { pairs } = await findSimilarity(handedIn(...args));
  return pairs.map(({ students, score }) => `${students[0].id} ${students[1].id} ${score}`);
}

test('names, order, comments, types, strings and the form of functions do not hide a copy', async () => {
  expect(await pairsOf([original, ...independent, disguised])).toEqual(['s0 s4 1']);
});

test('a copy of one function is found, and shown beside its source', async () => {
  const borrowed = disguised.slice(0, disguised.indexOf('\n\n'));
  const { pairs } = await findSimilarity(
    handedIn([original, ...independent.slice(1), `${independent[0]}\n${borrowed}`]),
  );
  expect(pairs.map(({ students }) => students.map(({ id }) => id))).toEqual([['s0', 's3']]);
  const [source, copy] = pairs[0]!.matches[0]!;
  expect(source.lines[0]).toContain('function longestRun');
  expect(original.split('\n')[source.firstLine - 1]).toBe(source.lines[0]);
  expect(copy.lines.join('\n')).toBe(borrowed);
  expect(source.matchingLines.length).toBeGreaterThan(source.lines.length / 2);
});

test("a group's members are not a pair, and a copy of their work is listed once", async () => {
  const results = handedIn([original, original, `${original}\n// ours`, ...independent, ...independent, disguised]);
  for (const member of results.students.slice(0, 3)) member.group = 'Team 1';
  const { pairs } = await findSimilarity(results);
  const names = pairs.map(({ students }) => students.map(({ id }) => id).join());
  expect(names.filter((pair) => /s[012]/.test(pair))).toEqual(['s0,s9', 's2,s9']);
});

test('starter code makes no two students alike', async () => {
  const texts = [starter + independent[0], starter + independent[1], independent[2]!, original];
  expect(await pairsOf(texts)).toHaveLength(1);
  expect(await pairsOf([...texts, starter, starter], [starter])).toEqual([]);
});

test('what most of the class shares neither makes nor hides a pair', async () => {
  expect(await pairsOf([original, ...independent, disguised].map((text) => common + text))).toEqual(['s0 s4 1']);
});

test('every member of a large ring is listed', async () => {
  const others = Array.from({ length: 30 }, (_, at) => `export const own = [${Array(20).fill(at)}];`);
  const listed = await pairsOf([...Array(20).fill(original), ...others]);
  expect(new Set(listed.flatMap((pair) => pair.split(' ', 2))).size).toBe(20);
});

test('broken code is compared, and code past the limits is named', async () => {
  const texts = [original, `${disguised}\nfunction broken( {`, '('.repeat(100_000), original.repeat(500), ''];
  const { pairs, notices, compared } = await findSimilarity(handedIn(texts));
  expect(pairs[0]!.score).toBe(1);
  expect(compared).toBe(2);
  expect(notices.map((notice) => notice.split(',')[0])).toEqual(['s2: left out answer.ts', 's3: left out answer.ts']);
});

test('the command lists the pairs, writes their page and changes no mark', async () => {
  const course = makeFolder({ 'reports/lab/results.json': handedIn([original, ...independent, disguised]) });
  const read = (name: string) => readFileSync(join(course, 'reports/lab', name), 'utf8');
  const before = read('results.json');
  const [found, slip, ungraded] = await Promise.all([
    seedmark(['similarity', 'lab'], { cwd: course }),
    seedmark(['similarity', 'lab', '--out', 'reports/lab/results.json'], { cwd: course }),
    seedmark(['similarity', 'exam', '--course', course]),
  ]);
  expect(found).toMatchObject({ code: 0, stdout: expect.stringMatching(/100% +s0 +s4 +3\n/) });
  expect(read('similarity.html')).toContain('s0 and s4');
  expect(slip).toMatchObject({ code: 2, stderr: expect.stringContaining('ends in .html') });
  expect(ungraded).toMatchObject({ code: 2, stderr: expect.stringContaining('Run "seedmark grade" first') });
  expect(read('results.json')).toBe(before);
});
