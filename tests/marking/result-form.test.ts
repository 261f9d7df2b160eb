import { beforeAll, expect, test } from 'vitest';
import { seedmark } from '../support/command.js';
import { type Graded, gradeCourse, makeCourse } from '../support/marks.js';

const reference = {
  half: 'export const half = (n: number) => n / 2;',
  triple: 'export const triple = (n: number) => n * 3;',
  later: 'export const later = async (n: number) => n;',
  cached: 'export const cached = (n: number) => (n > 1 ? Promise.resolve(n) : n);',
  greet: 'export function greet(): void { console.log("hi"); }',
  Box: 'export class Box { peek() { return 1; } async load() { return 2; } }',
  roll: 'export const roll = () => Math.floor(Math.random() * 2);',
  rows: 'export const rows = (n: number) => Array.from({ length: n }, () => [0]);',
  shallow: 'export const shallow = (xs: object[]) => [...xs];',
  deep: 'export const deep = (x: object) => structuredClone(x);',
  same: 'export const same = (xs: number[]) => [...xs];',
  mix: 'export const mix = (xs: number[]) => (Math.random() < 0.5 ? [...xs] : [...xs].reverse());',
};
const solution = (changes = {}) => Object.values({ ...reference, ...changes }).join('\n');
const on = (name, args, more = {}) => ({
  function: name,
  tests: args.map((one) => ({ args: one, example: true })),
  ...more,
});
const fresh = { compare: { fresh: true } };

const questions = {
  half: on('half', [[4]]),
  triple: { function: 'triple', tests: [{ code: 'triple(2)' }] },
  later: on('later', [[4]]),
  cached: on('cached', [[1], [2]]),
  greet: on('greet', [[]]),
  Box: { class: 'Box', tests: [{ new: [], calls: [['load'], ['peek']], example: true }] },
  roll: on('roll', [[]], { chance: true }),
  rows: on('rows', [[2]], fresh),
  shallow: on('shallow', [[[{ a: 1 }, { a: 2 }]]], fresh),
  deep: on('deep', [[{ tags: ['a'] }]], fresh),
  same: on('same', [[[1]]]),
  mix: on('mix', [[[1, 2]]], { chance: true, ...fresh }),
};

const right = {
  plain: { later: 'export const later = (n) => n;' },
  waiting: { later: 'export const later = (n) => new Promise((done) => setTimeout(done, 3_600_000, n));' },
  awaiting: {
    cached: 'export const cached = async (n) => n;',
    greet: 'export async function greet() { await null; console.log("hi"); }',
  },
  copying: { shallow: 'export const shallow = (xs) => xs.map((x) => ({ ...x }));' },
  'not-asked-to-copy': { same: 'export const same = (xs) => xs;' },
};

const wrong = {
  async: [{ half: 'export const half = async (n) => n / 2;' }, /returned a Promise.*async/],
  'async-in-code': [{ triple: 'export const triple = (n) => Promise.resolve(n * 3);' }, /returned a Promise/],
  'async-method': [{ Box: 'export class Box { async peek() { return 1; } async load() { return 2; } }' }, /a Promise/],
  'async-odds': [{ roll: 'export const roll = async () => Math.floor(Math.random() * 2);' }, /a Promise/],
  filled: [{ rows: 'export const rows = (n) => Array(n).fill([0]);' }, /same array in several places.*result\[i\]/],
  'no-copy': [{ shallow: 'export const shallow = (xs) => xs;' }, /The result should be a new array/],
  'thin-copy': [{ deep: 'export const deep = (x) => ({ ...x });' }, /`result.tags` should be a new array/],
  'in-place': [
    { mix: 'export const mix = (xs) => (Math.random() < 0.5 ? xs : xs.reverse());' },
    /should be a new array/,
  ],
};

let graded: Graded;
beforeAll(async () => {
  const students = [...Object.entries(right), ...Object.entries(wrong).map(([id, [changes]]) => [id, changes])];
  graded = await gradeCourse(
    makeCourse({
      questions,
      reference: { 'work.ts': solution() },
      students: Object.fromEntries(students.map(([id, changes]) => [id, solution(changes)])),
    }),
  );
});

test.each(Object.keys(right))('%s keeps every mark', (id) => expect(graded.lost(id)).toEqual({}));

test.each(Object.entries(wrong))('%s is wrong, and is told why', (id, [changes, words]) => {
  const [question] = Object.keys(changes);
  expect(graded.lost(id)).toEqual({ [question]: 'wrong' });
  const { message, hint } = graded.question(id, question).tests.find(({ outcome }) => outcome === 'failed').report;
  expect(`${message} ${hint}`).toMatch(words);
});

test('"fresh" is refused for a program', async () => {
  const cwd = makeCourse({
    questions: { q: { program: 'main.ts', ...fresh, tests: [{ stdin: '' }] } },
    reference: { 'main.ts': 'console.log(1);' },
    students: {},
  });
  const { code, stdout, stderr } = await seedmark(['validate'], { cwd });
  expect(code).toBe(2);
  expect(stdout + stderr).toContain('"fresh" is about a returned value');
});
