import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { QuestionResult } from '../../harness/model/results.js';
import {
  classFigures,
  distribution,
  hardestQuestions,
  questionFigures,
  studentsByNeed,
} from '../../harness/report/class-figures.js';
import { commonMistakes, missedBugs } from '../../harness/report/common-mistakes.js';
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
  expect(mistakes.map(({ status, answers, report }) => [status, answers.length, report?.call])).toEqual([
    ['wrong', 3, 'double(2)'],
    ['runtime-error', 2, 'double(2)'],
    ['missing', 2, undefined],
    ['wrong', 1, 'double(2)'],
  ]);
  expect(mistakes[1]!.report!.got).toBe('throws ReferenceError');
  expect(mistakes[2]!.messages.map(({ text }) => text)).toEqual(['Found `doubel`.', 'Found `Double`.']);
});

test('whatever a mistake shows is true of each of its students, and each student who failed is in one', () => {
  const words = fc.constantFrom(undefined, 'a', 'b');
  const answer = fc
    .record({
      aspect: fc.constantFrom('odds', 'error', 'returned'),
      got: fc.constantFrom('1: 0%', '1: 100%', 'throws TypeError: x', 'throws TypeError: y'),
      message: words,
      hint: words,
      place: fc.constant({ file: 'own.ts', line: 3 }),
    })
    .map((fields) => wrong('q', [failed(fields)]));
  const isTrue = fc.property(fc.array(answer, { minLength: 1, maxLength: 30 }), (answers) => {
    const mistakes = commonMistakes(figuresOf(answers));
    expect(mistakes.flatMap((mistake) => mistake.answers)).toHaveLength(answers.length);
    for (const { report, answers: members } of mistakes) {
      for (const { counterexample: own } of members.map(({ result }) => result)) {
        expect([own.got, ...(own.aspect === 'error' ? ['throws TypeError'] : [])]).toContain(report.got);
        expect([own.message, undefined]).toContain(report.message);
        expect([report.hint, report.aspect, report.place]).toEqual([own.hint, own.aspect, undefined]);
      }
    }
  });
  fc.assert(isTrue, { seed: 1 });
});

test("the bugs that students' own tests missed are counted once for each student", () => {
  const missing = (...names: string[]) => wrong('q', [], { countsBugs: true, missedBugs: names });
  const figures = figuresOf([
    missing('a', 'a', 'a', 'b'),
    missing('b'),
    right('q', { countsBugs: true }),
    wrong('q', [], { status: 'missing', countsBugs: true }),
  ]);
  const { tried, bugs } = missedBugs(figures);
  expect([tried.length, ...bugs.map(({ name, answers }) => `${name}: ${answers.length}`)]).toEqual([3, 'b: 2', 'a: 1']);
  expect(commonMistakes(figures).map(({ status }) => status)).toEqual(['missing']);
});

test('the hardest question and the students in need go by the share earned, without bonus questions and penalties', () => {
  const answers = (part: number, whole: number, essay: number | null) => [
    wrong('part', [], { mark: part, maxMark: 10 }),
    whole ? right('whole') : wrong('whole'),
    right('essay', { status: 'manual', mark: essay, maxMark: 20 }),
    wrong('extra', [], { maxMark: 50 }),
  ];
  const results = classOf([
    student('late', answers(9, 1, 19), { adjustments: [{ kind: 'late', change: -25, reason: 'Late.' }] }),
    student('waiting', answers(9, 0, null)),
    student('half', answers(5.5, 0, 10)),
    student('absent', answers(0, 0, 0), { refusal: 'Nothing was handed in.' }),
  ]);
  results.questions[3].bonus = true;
  expect(hardestQuestions(questionFigures(results)).map(({ id }) => id)).toEqual(['whole']);
  const { needHelp, others } = studentsByNeed(results);
  expect(needHelp).toMatchObject([{ student: { id: 'half' }, earned: 15.5, possible: 31 }]);
  expect(others.map(({ student }) => student.id)).toEqual(['waiting', 'late']);
  expect(hardestQuestions(questionFigures(marked(1, [1, 1, null])))).toEqual([]);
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
