import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { seedmark } from '../support/command.js';
import { makeFolder } from '../support/folders.js';
import { questions } from './fixtures/questions.js';

const all = Object.entries(questions);
const classSize = 1 + Math.max(...all.map(([, { answers }]) => answers.length));
const studentId = (index) => `s00${index + 1}`;
let results;

/** The nth student gives each question's nth answer, or the reference's where it has fewer. */
function filesOf([id, { spec, reference, extra, answers }]) {
  const handedIn = Array.from({ length: classSize }, (_, index) => [
    `submissions/rows/${studentId(index)}/${id}.ts`,
    answers[index]?.[0] ?? reference,
  ]);
  const extras = extra ? [[`reference/rows/${id}-tools.ts`, extra]] : [];
  return [[`questions/rows/${id}.json`, spec], [`reference/rows/${id}.ts`, reference], ...extras, ...handedIn];
}

beforeAll(async () => {
  const settings = { compilerOptions: { strict: false } };
  const course = makeFolder({
    ...Object.fromEntries(all.flatMap(filesOf)),
    'questions/rows/assignment.json': settings,
  });
  const { code, stderr } = await seedmark(['grade', '--course', course, '--no-cache']);
  expect(code, stderr).toBe(0);
  results = JSON.parse(readFileSync(join(course, 'reports/rows/results.json'), 'utf8'));
});

describe.each(all)('%s', (id, { answers }) => {
  const resultOf = (index) => results.students[index].questions.find((question) => question.id === id);

  test.each(answers.map(([, status, told], index) => [index, status, told]))(
    'answer %i is %s',
    (index, status, told) => {
      const { status: found, mark, message, counterexample } = resultOf(index);
      const words = JSON.stringify({ message, counterexample });
      expect([found, mark], words).toEqual([status, status === 'correct' ? 1 : 0]);
      if (told) expect(words).toMatch(told);
    },
  );

  test('the reference is correct', () => {
    expect(resultOf(classSize - 1).status).toBe('correct');
  });
});
