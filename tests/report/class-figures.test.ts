import { expect, test } from 'vitest';
import type { QuestionResult } from '../../harness/model/results.js';
import { classFigures, distribution, questionFigures } from '../../harness/report/class-figures.js';
import { commonMistakes } from '../../harness/report/html/mistakes-html.js';
import { classOf, failed, right, student, wrong } from './made-up.js';

const figuresOf = (answers: QuestionResult[]) =>
  questionFigures(classOf(answers.map((answer, at) => student(`s${at}`, [answer]))))[0]!;
const giving = (got: string, hidden = false) => wrong('q', [failed({ got }, { hidden })]);
const marked = (maxMark: number, marks: (number | null)[]) =>
  classOf(marks.map((mark, at) => student(`s${at}`, [right('q', { mark, maxMark })])));

test('students are grouped by their smallest failing input and their answer to it', () => {
  const crash = (name: string) =>
    wrong('q', [failed({ aspect: 'error', got: `throws ReferenceError: ${name} is not defined` })], {
      status: 'runtime-error',
    });
  const mistakes = commonMistakes(
    figuresOf([
      giving('3'),
      giving('5'),
      giving('5', true),
      wrong('q', [failed({ call: 'double(1000)', got: '2001' }), failed({ got: '5' }, { kind: 'random' })]),
      crash('x'),
      crash('y'),
      wrong('q', [], { status: 'missing', message: 'Found `doubel`.' }),
      wrong('q', [], { status: 'missing', message: 'Found `Double`.' }),
      right('q'),
      right('q', { status: 'not-marked', mark: null }),
    ]),
  );
  expect(mistakes.map(({ status, students, report }) => [status, students.length, report?.call])).toEqual([
    ['wrong', 3, 'double(2)'],
    ['runtime-error', 2, 'double(2)'],
    ['missing', 2, undefined],
    ['wrong', 1, 'double(2)'],
  ]);
  expect(mistakes[2]!.message).toBeUndefined();
});

test('a total that is still open counts as no mark, and never as 0', () => {
  const results = marked(10, [10, 4, 5, 9, null]);
  expect(classFigures(results)).toEqual({ mean: 7, median: 7, full: 1, open: 1, refused: 0 });
  expect(questionFigures(results)[0]).toMatchObject({ marked: 4, mean: 7 });
});

test('marks fall in round bands', () => {
  const filled = (...args: Parameters<typeof marked>) =>
    distribution(marked(...args)).flatMap(({ label, students }) => (students ? `${label}: ${students}` : []));
  expect(filled(12, [0, 11, 12, 12])).toEqual(['0: 1', '11: 1', '12: 2']);
  expect(filled(100, [9.9, 10, 99, 100])).toEqual(['0+: 1', '10+: 1', '90+: 1', '100: 1']);
  expect(filled(0, [0])).toEqual(['0: 1']);
});
