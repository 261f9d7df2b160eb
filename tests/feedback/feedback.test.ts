import { beforeAll, describe, expect, test } from 'vitest';
import { seedmark } from '../support/command.js';
import { gradeCourse, type Graded, makeCourse } from '../support/marks.js';
import { feedbackCourse } from './course.js';

const course = feedbackCourse();
let graded: Graded;

beforeAll(async () => {
  graded = await gradeCourse(course);
});

const caseOf = (student: string, question: string) => graded.question(student, question).counterexample!;
const namesOf = (student: string, question: string) =>
  graded.question(student, question).lookAt?.map(({ name }) => name);
const stepsOf = (student: string, question: string) =>
  caseOf(student, question).trace!.steps.map(({ place, code, notes }) => `${place.line} ${code} | ${notes.join('; ')}`);

describe('where to look', () => {
  test.each([
    ['a wrong result', 'skipsFirst', 'total', ['total'], 10],
    ['a wrong helper', 'wrongHelper', 'total', ['total', 'plus'], 5],
    ['the head of a loop', 'loopsOverNothing', 'total', ['each', 'total'], 2],
    ['endless recursion', 'endless', 'factorial', ['factorial'], 2],
    ['a thrown string', 'throwsText', 'factorial', ['check', 'factorial'], 3],
    ["a suite's test", 'nearMiss', 'suite', ['isCode'], 3],
    ['a wrong field', 'keepsCount', 'counter', ['reset', 'count', 'add'], 6],
  ])('is given for %s', (_, student, question, names, line) => {
    expect(namesOf(student, question)).toEqual(names);
    expect(caseOf(student, question).place).toEqual({ file: 'lab.ts', line });
    expect(graded.page(student)).toContain(`Where to look: \`${names[0]}\` at \`lab.ts:`);
  });

  test('is given for a hidden test too', () => {
    expect(namesOf('hiddenOnly', 'total')).toEqual(['total']);
  });

  test.each([
    ['strayBrace', 'factorial'],
    ['strayBraceExported', 'factorial'],
    ['nestedInSuite', 'suite'],
  ])('names the function around a nested one: %s', (student, question) => {
    expect(graded.question(student, question)).toMatchObject({
      place: { line: 3 },
      message: expect.stringMatching(/inside `shout`.*closing \}/),
    });
  });
});

describe('a trace', () => {
  test("follows the student's variables to the return", () => {
    expect(stepsOf('skipsFirst', 'total')).toEqual([
      '1 call total(items) | items = [4, 5, 6]',
      '2 let sum = 0; | sum = 0',
      '3 for (let i = 1; i < items.length; i++) | i = 1; gives true',
      "4 console.log('adding', items[i]); | items[i] is 5",
      '5 sum += items[i]; | sum = 5',
      '3 for (let i = 1; i < items.length; i++) | i = 2; gives true',
      "4 console.log('adding', items[i]); | items[i] is 6",
      '5 sum += items[i]; | sum = 11',
      '3 for (let i = 1; i < items.length; i++) | i = 3; gives false',
      '7 if (sum < 0) | gives false',
      '10 return sum; | returns 11',
    ]);
    expect(caseOf('skipsFirst', 'total').trace!.coverage).toMatchObject([{ ran: [1, 2, 3, 4, 5, 7, 10], notRun: [8] }]);
  });

  test('counts the head of a loop as run, though the loop is empty', () => {
    expect(caseOf('wrongHelper', 'total').trace!.coverage[0]).toMatchObject({ ran: [2, 3, 5], notRun: [4] });
  });

  test("quotes the engine's error as the real run gave it", () => {
    expect(stepsOf('misspelt', 'total').at(-1)).toMatch(/throws TypeError: items.slice\(...\).summ is not a function$/);
  });

  test('is the same for a file with a BOM and CRLF', () => {
    expect(caseOf('onWindows', 'total')).toEqual(caseOf('skipsFirst', 'total'));
  });

  test('shows a variable that was never declared', () => {
    expect(stepsOf('undeclared', 'total')).toContain('3 sum = items[0]; | sum = 4');
  });

  test('does not nest a call inside one that is waiting', () => {
    const callbacks = caseOf('doesNotWait', 'total').trace!.steps.filter(({ code }) => code === '(item) => …');
    expect(callbacks.map(({ depth }) => depth)).toEqual([1, 1, 1]);
  });

  test('is made of unusual syntax too', () => {
    const { got, trace } = caseOf('unusual', 'total');
    expect(got).toBe("'5,1,2,3,,undefined,1,got,16,,5,true,4,0,1,2'");
    expect(trace!.steps.at(-1)!.notes).toContain(`returns ${got}`);
  });

  test('of a long run keeps its start and its return', () => {
    const { steps } = caseOf('long', 'factorial').trace!;
    expect(steps).toHaveLength(30);
    expect(steps.filter(({ afterGap }) => afterGap)).toMatchObject([{ notes: ['product = 50000', 'returns 50000'] }]);
  });

  test('of endless code shows its first steps', () => {
    expect(caseOf('endless', 'factorial').trace).toMatchObject({ isCutShort: true, steps: { length: 16 } });
  });

  test("of a class's case ends at the call that went wrong", () => {
    expect(stepsOf('keepsCount', 'counter').slice(-2)).toEqual([
      '7 this.count = 1; | this.count = 1',
      '8 } | returns nothing',
    ]);
  });

  test('is left out if the traced code does something else', () => {
    expect(graded.question('noticesTrace', 'factorial')).toMatchObject({ mark: 0, counterexample: { got: '0' } });
    expect(caseOf('noticesTrace', 'factorial').trace).toBeUndefined();
  });

  test.each(['right', 'hiddenOnly'])('is not made for %s', (student) => {
    expect(JSON.stringify(graded.student(student).questions)).not.toContain('"trace"');
  });
});

test('a failing case shows what it printed, and nothing that another case did', () => {
  expect(caseOf('skipsFirst', 'total').printed).toBe('adding 5\nadding 6');
  expect(caseOf('remembers', 'total').printed).toBe('[ [ 4, 5, 6 ] ]');
  expect(caseOf('nearMiss', 'suite').printed).toBe('checking A123\nchecking AB123');
});

test("a suite's failure shows the line of the test, though a helper threw", () => {
  expect(graded.page('nearMiss')).toMatch(/Failed at lab.test.ts:13\n.*\n.*\n +> 13 \| +refuses\('AB123'\);\n/);
});

test('no report holds anything of a hidden test or of the reference', () => {
  expect(stepsOf('bothWrong', 'price')).toContain('2 const rate = rateFor(count); | rate = [object]');
  for (const { id } of graded.results.students) {
    const page = graded.page(id, 'html').replace(/<head>[^]*<\/head>|<!--.*-->/g, '');
    expect(graded.page(id) + page, id).not.toContain('987');
  }
});

test('precheck shows the same, and counts the cases that remain', async () => {
  const args = ['precheck', 'submissions/work/skipsFirst', '--course', course];
  const { stdout } = await seedmark(args, { cwd: course, env: { NO_COLOR: '1', COLUMNS: '120' } });
  expect(stdout).toContain('Where to look: `total` at lab.ts:1.');
  expect(stdout).toMatch(/Printed +adding 5\n +adding 6\n/);
  expect(stdout).toMatch(/10 \| +return sum; +returns 11\n/);
  // Two are of `total`, two are of the suite, and the random test has the nine numbers from 1 to 9.
  expect(stdout).toContain('13 hidden cases remain');
});

test('lines that run after the first wrong text are not said to have been skipped', async () => {
  const show = (first: number) =>
    `export function show() {\n  console.log(${first});\n  console.log(2);\n  console.log(3);\n}`;
  const { question } = await gradeCourse(
    makeCourse({
      questions: { show: { function: 'show', tests: [{ example: true }] } },
      reference: { 'show.ts': show(1) },
      students: { s001: show(0) },
    }),
  );
  expect(question('s001', 'show').counterexample!.trace!.coverage).toMatchObject([{ notRun: [] }]);
});
