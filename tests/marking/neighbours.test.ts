// Light questions share a request to the sandbox. What one of them does must not show in another's result.
import { beforeAll, expect, test } from 'vitest';
import { type Graded, gradeCourse, makeCourse } from '../support/marks.js';

const solution = ({ inFirst = '', inSecond = '', inThird = '', atTop = '' }) => ({
  'one.ts': `export function first(n: number) { ${inFirst}; return n + 1; }`,
  'two.ts': [
    atTop,
    `export function second(words: string[]) { ${inSecond}; return words.join('-'); }`,
    `export function third() { ${inThird}; return Math.floor(Math.random() * 3); }`,
  ].join('\n'),
});

const questions = {
  a: { function: 'first', tests: [{ args: [1] }, { args: [2] }] },
  b: { function: 'second', tests: [{ args: [['x', 'y']] }, { args: [[]] }] },
  c: { function: 'third', chance: true, tests: [{ args: [] }] },
};

const students = {
  plain: solution({}),
  patching: solution({ inFirst: "Array.prototype.join = () => ''" }),
  leaning: solution({
    inFirst: 'String.helper = () => {}',
    inSecond: 'String.helper()',
    inThird: 'delete String.helper',
  }),
  leaningByAlias: solution({
    inFirst: 'Object.assign(String, { helper() {} })',
    inSecond: 'String.helper()',
    inThird: 'delete String.helper',
  }),
  biasing: solution({ inSecond: 'Math.random = () => 0' }),
  endless: solution({ inFirst: 'while (n === 2);' }),
  exiting: solution({ inFirst: 'process.exit(1)' }),
  rejecting: solution({ inSecond: "if (words.length) Promise.reject(new Error('lost'))" }),
  hoarding: solution({ inSecond: 'const all = []; for (;;) all.push(new Array(1e6).fill(0.5))' }),
  slow: solution({ inFirst: "if (n === 1) for (let i = 0; i < 6; i++) /^(a+)+$/.test('a'.repeat(24) + 'b')" }),
  stumbling: solution({ atTop: "throw new Error('at the top');" }),
};

const grade = (some: Record<string, object>) =>
  gradeCourse(makeCourse({ questions: some, reference: solution({}), students }));

let together: Graded;
beforeAll(async () => void (together = await grade(questions)));

test('only the question at fault loses its mark', () => {
  const lost = Object.keys(students).flatMap((id) => Object.keys(together.lost(id)).map((name) => `${id} ${name}`));
  expect(lost).toEqual(['leaning b', 'leaningByAlias b', 'endless a', 'exiting a', 'rejecting b', 'hoarding b']);
});

test.each(Object.entries(questions))('question %s has the same results as it has alone', async (name, question) => {
  const alone = await grade({ [name]: question });
  for (const id of Object.keys(students)) expect(together.question(id, name), id).toEqual(alone.question(id, name));
});
