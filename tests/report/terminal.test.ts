import { stripVTControlCharacters } from 'node:util';
import fc from 'fast-check';
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import type { PrecheckResult, QuestionResult } from '../../harness/model/results.js';
import { caseText } from '../../harness/report/terminal/case-table.js';
import { classSummary } from '../../harness/report/terminal/class-summary.js';
import { precheckText } from '../../harness/report/terminal/precheck-text.js';
import { progressBar } from '../../harness/report/terminal/progress-bar.js';
import { widthOf } from '../../harness/report/terminal/layout.js';
import { classOf, failed, report, right, student, studentSaying, unrulyText, wrong } from './made-up.js';

function precheck(questions: QuestionResult[], fields: Partial<PrecheckResult> = {}) {
  const passed = questions.every(({ status }) => status === 'correct');
  return precheckText({ assignment: 'lab', passed, hiddenTests: { double: 3 }, diagnostics: [], questions, ...fields });
}

function attachTerminal(stream: NodeJS.WriteStream, isTTY: boolean) {
  Object.defineProperty(stream, 'isTTY', { value: isTTY, configurable: true });
}

beforeEach(() => {
  for (const name of ['NO_COLOR', 'FORCE_COLOR', 'COLUMNS', 'TERM']) vi.stubEnv(name, undefined);
  for (const stream of [process.stdout, process.stderr]) attachTerminal(stream, false);
});

afterEach(() => {
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
});

const greeting = failed({
  call: "greet('Ada')",
  expected: 'Hello, Ada!\nBye',
  got: 'Hello,  ada!\nBye',
  aspect: 'printed',
  message: 'The printed text is not as expected.',
  hint: 'Mind the capitals.',
});
const crash = failed({
  got: 'throws TypeError',
  aspect: 'error',
  message: 'Your code crashed.',
  place: { file: 'answer.ts', line: 2 },
});

describe('precheck', () => {
  test('is a table where that fits, and brief where all is well', () => {
    const questions = [
      right('add'),
      wrong('greet', [greeting]),
      wrong('double', [failed({ call: 'double(0)', expected: '0', got: '0' }, { outcome: 'passed' }), crash], {
        status: 'runtime-error',
        passed: 1,
      }),
      wrong('halve', [], { status: 'missing', message: 'There is no function `halve`.' }),
      right('roll', { decidedAtMarking: true, tests: [failed({ call: 'roll()' }, { outcome: 'undecided' })] }),
    ];
    const diagnostics = [{ kind: 'type', message: 'Not a number.', place: { file: 'answer.ts', line: 7 } } as const];
    expect(precheck(questions, { diagnostics })).toMatchInlineSnapshot(`
      "answer.ts:7  Type error: Not a number.

      ✓ add: 1 example passed

      ✗ greet: Wrong answer
          Test           Expected      Got
        ✗ greet('Ada')   Hello, Ada!   Hello, ·ada!
                                ^^^           ^^^^
                         Bye           Bye
            (Compared: printed text; · is a space)
            The printed text is not as expected.
            Hint: Mind the capitals.

      ✗ double: Crashed, 1 of 2 examples passed
          Test        Expected   Got
        ✓ double(0)   0          0
        ✗ double(2)   4          throws TypeError
            answer.ts:2  Your code crashed.

      ✗ halve: Missing
          There is no function \`halve\`.

      ? roll: decided at marking
          Test     Expected   Got
        ? roll()   4          5
                   ^          ^

      1 of 5 questions passed the examples, 3 failed, 1 will be decided at marking.
      Only the examples were run. 3 hidden tests remain for marking, so try inputs of your own too."
    `);
  });

  test('puts Expected above Got on a narrow screen', () => {
    vi.stubEnv('COLUMNS', '40');
    expect(precheck([wrong('greet', [greeting])])).toMatchInlineSnapshot(`
      "✗ greet: Wrong answer
        ✗ Test      greet('Ada')
          Expected  Hello, Ada!
                           ^^^
                    Bye
          Got       Hello, ·ada!
                           ^^^^
                    Bye
          (Compared: printed text; · is a
          space)
          The printed text is not as expected.
          Hint: Mind the capitals.

      0 of 1 question passed the examples, 1
      failed.
      Only the examples were run. 3 hidden
      tests remain for marking, so try inputs
      of your own too."
    `);
  });

  test('shows the passing examples of a single question', () => {
    expect(precheck([right('double')])).toMatch(/Test +Expected +Got\n {2}✓ double\(2\) +4 +4\n/);
  });

  test("tells the detail of Seedmark's fault, but not of the question's", () => {
    const faulty = (of: 'seedmark' | 'question') =>
      right(of, { status: 'not-marked', fault: { of, detail: `DETAIL_${of}` } });
    expect(precheck([faulty('seedmark'), faulty('question')]).match(/DETAIL_\w+/g)).toEqual(['DETAIL_seedmark']);
  });

  test('gives only the reason for a refusal', () => {
    expect(precheck([wrong('double')], { refusal: 'This is a PDF.' })).toBe('This is a PDF.');
  });
});

test('a case that passed within a tolerance has no marks', () => {
  const close = report({ expected: '0.3', got: '0.30000000000000004' });
  expect(caseText(close)).toContain('^');
  expect(caseText(close, true)).not.toContain('^');
});

describe('the class summary', () => {
  const answers = (seed: number) =>
    Array.from({ length: 12 }, (_, at) => ((seed + at) % 5 ? right : wrong)(`question-${at + 1}`));

  test('lists a small class', () => {
    const late = { name: 'Ada', adjustments: [{ kind: 'late' as const, change: -1.5, reason: 'A day late.' }] };
    const missing = answers(0).map(({ id }) => wrong(id, [], { status: 'missing' }));
    const students = [
      student('s001', answers(1), late),
      student('s002', answers(2)),
      student('s003', missing, { refusal: 'Empty.' }),
    ];
    expect(classSummary(classOf(students))).toMatchInlineSnapshot(`
      "Student      Mark  1     6     11  Name  Note
      s001     8.5 / 12  ✓✓✓✓✗ ✓✓✓✓✗ ✓✓  Ada   late -1.5
      s002      10 / 12  ✓✓✓✗✓ ✓✓✓✗✓ ✓✓
      s003       0 / 12  ✗✗✗✗✗ ✗✗✗✗✗ ✗✗        nothing to mark

       #  Question     Passed
       1  question-1   2 of 2  100%  ████████████████████
       2  question-2   2 of 2  100%  ████████████████████
       3  question-3   2 of 2  100%  ████████████████████
       4  question-4   1 of 2   50%  ██████████░░░░░░░░░░
       5  question-5   1 of 2   50%  ██████████░░░░░░░░░░
       6  question-6   2 of 2  100%  ████████████████████
       7  question-7   2 of 2  100%  ████████████████████
       8  question-8   2 of 2  100%  ████████████████████
       9  question-9   1 of 2   50%  ██████████░░░░░░░░░░
      10  question-10  1 of 2   50%  ██████████░░░░░░░░░░
      11  question-11  2 of 2  100%  ████████████████████
      12  question-12  2 of 2  100%  ████████████████████

      Lab: 3 students, mean 9.25 and median 9.25 out of 12, 0 with full marks, 1 with nothing to mark."
    `);
  });

  test('fits a class of 2,000 on one screen', () => {
    const summary = classSummary(classOf(Array.from({ length: 2_000 }, (_, at) => student(`s${at}`, answers(at)))));
    expect(summary.split('\n').length).toBeLessThan(35);
    expect(summary).toMatch(/^ +10 +1200 +█{20}$/m);
    expect(summary).toContain('2,000 students, mean 9.6 and median 10 out of 12');
  });

  test('copes with no students', () => {
    expect(classSummary(classOf([]))).toBe('Lab: 0 students.');
  });
});

test("a student's text stays within the screen, and is never an escape or a workflow command", () => {
  const property = fc.property(unrulyText, fc.integer({ min: 40, max: 130 }), (text, columns) => {
    vi.stubEnv('COLUMNS', `${columns}`);
    const unruly = studentSaying(text);
    const outputs = [
      precheck(unruly.questions, { diagnostics: unruly.diagnostics }),
      precheck([], { refusal: text }),
      classSummary(classOf([unruly])),
      caseText(unruly.questions[0]!.counterexample!),
    ];
    for (const output of outputs) {
      expect(output).not.toMatch(/[^\P{Cc}\n]|[\u202e\u2028]|^\s*::|##\[/mu);
      for (const line of output.split('\n')) expect(widthOf(line), line).toBeLessThanOrEqual(columns);
    }
  });
  fc.assert(property, { seed: 2, numRuns: 300 });
});

test.each([
  [true, {}, true],
  [true, { NO_COLOR: '1' }, false],
  [true, { TERM: 'dumb' }, false],
  [true, { FORCE_COLOR: '0' }, false],
  [false, { CI: 'true' }, false],
  [false, { FORCE_COLOR: '1' }, true],
])('on a terminal: %s, with %j, colour: %s', (isTTY, env, coloured) => {
  const plain = precheck([wrong('greet', [greeting])]);
  attachTerminal(process.stdout, isTTY);
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
  const text = precheck([wrong('greet', [greeting])]);
  expect(text !== plain).toBe(coloured);
  expect(stripVTControlCharacters(text)).toBe(plain);
});

test.each([true, false])('the progress bar, on a terminal: %s', (isTTY) => {
  attachTerminal(process.stderr, isTTY);
  const write = vi.spyOn(process.stderr, 'write').mockReturnValue(true);
  const bar = progressBar('Marking');
  bar.update(1, 2);
  bar.stop();
  bar.update(2, 2);
  const drawn = [`\r\x1b[KMarking ${'█'.repeat(15)}${'░'.repeat(15)} 1/2`, '\r\x1b[K'];
  expect(write.mock.calls.map(([text]) => text)).toEqual(isTTY ? drawn : []);
});
