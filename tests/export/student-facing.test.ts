import { existsSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import type { TestResult } from '../../harness/model/results.js';
import { seedmark } from '../support/command.js';
import { makeFolder } from '../support/folders.js';
import { elementsOf, exported, question, resultsOf, student, unzip } from './sample.js';

const failed = (kind: TestResult['kind'], call: string): TestResult => ({
  name: `A ${kind} test`,
  kind,
  outcome: 'failed',
  hidden: kind === 'fixed',
  report: { call, expected: '1', got: '2', aspect: 'returned', message: 'It differs.' },
});
const tests = [failed('example', 'shown()'), failed('fixed', 'secret()'), failed('random', 'smallest()')];
const failing = student('s1', [5, 0], {
  questions: [question('q1', 5), question('q2', 0, { tests, counterexample: tests[2]!.report })],
});
const callsIn = (text: string) => ['shown()', 'secret()', 'smallest()'].filter((call) => text.includes(call));
const unmarked = (of: 'question' | 'seedmark') =>
  student(of, [5, null], {
    questions: [question('q1', 5), question('q2', null, { fault: { of, detail: 'secret()' } })],
  });

describe('JUnit', () => {
  it.each([
    [{}, ['shown()']],
    [{ due: '2999-01-01T00:00:00Z' }, ['shown()']],
    [{ due: '2001-01-01T00:00:00Z' }, ['shown()', 'smallest()']],
    [{ released: true }, ['shown()', 'secret()', 'smallest()']],
  ])('with %j shows a student %j', async (settings, calls) => {
    expect(callsIn((await exported(resultsOf([failing], settings), { format: 'junit' })).text)).toEqual(calls);
  });

  it('tells a failure from a fault and from a question that waits', async () => {
    const waiting = student('s2', [null], { questions: [question('q1', null, { status: 'manual' })] });
    const { text } = await exported(resultsOf([failing, waiting, unmarked('question')]), { format: 'junit' });
    expect(elementsOf(text)('testsuites')[0]?.attributes).toMatchObject({
      tests: '5',
      failures: '1',
      errors: '1',
      skipped: '1',
    });
    expect(callsIn(text)).toEqual(['shown()', 'smallest()']);
  });

  it('is well-formed, with unique names, for any text', async () => {
    const piece = fc.constantFrom(
      '\0',
      '\x1B',
      '\uD800',
      '\uFFFF',
      '\n',
      '\t',
      '<a>',
      '&amp;',
      '&x;',
      ']]>',
      '"',
      '😀',
    );
    const check = async (ids: string[]) => {
      const students = ids.map((id) =>
        student(id, [0], { questions: [question('q1', 0, { message: `${id} &x; <b>` })] }),
      );
      const all = elementsOf((await exported(resultsOf(students, { title: ids[0] }), { format: 'junit' })).text);
      expect(new Set(all('testcase').map(({ attributes }) => attributes.name)).size).toBe(ids.length);
      for (const { text } of all('failure')) expect(text).toContain(' &x; <b>');
    };
    const ids = fc.uniqueArray(fc.string({ unit: piece, minLength: 1, maxLength: 3 }), { minLength: 1 });
    await fc.assert(fc.asyncProperty(ids, check), { seed: 1, numRuns: 40 });
  });
});

describe('Gradescope', () => {
  const json = async (...given: Parameters<typeof resultsOf>) =>
    JSON.parse((await exported(resultsOf(...given), { format: 'gradescope' })).text);

  it('holds a counterexample back until the due date, and a hidden test until its release', async () => {
    const shown = ({ tests }: { tests: { visibility: string; output: string }[] }) =>
      tests.map(({ visibility, output }) => [visibility, ...callsIn(output)]);
    const before = await json([failing]);
    expect(before).toMatchObject({
      score: 5,
      output_format: 'text',
      tests: [{ status: 'passed', output_format: 'text' }, { status: 'failed' }, { max_score: 0 }],
    });
    expect(shown(before)).toEqual([['visible'], ['visible', 'shown()'], ['after_due_date', 'smallest()']]);
    expect(shown(await json([failing], { released: true }))).toEqual([
      ['visible'],
      ['visible', 'shown()', 'secret()', 'smallest()'],
    ]);
  });

  it('leaves a manual question to Gradescope, and wants one student', async () => {
    const waiting = student('s2', [5, null], {
      questions: [question('q1', 5), question('q2', null, { status: 'manual' })],
    });
    expect(await json([waiting])).toMatchObject({ score: 5, tests: [{ name: 'q1' }] });
    await expect(json([failing, waiting])).rejects.toThrow('Give --student');
  });

  it.each([
    ['question', 2],
    ['seedmark', 3],
  ] as const)('leaves no file after a fault of the %s, and exits with %i', async (of, exit) => {
    const folder = makeFolder({ 'results.json': resultsOf([failing, unmarked(of)]), 'out.json': '{"score": 10}' });
    const out = join(folder, 'out.json');
    const { code, stderr } = await seedmark([
      'export',
      'lab-1',
      '--format',
      'gradescope',
      '--results',
      folder,
      '--student',
      of,
      '--out',
      out,
    ]);
    expect({ code, written: existsSync(out) }).toEqual({ code: exit, written: false });
    expect(stderr).toContain('q2 could not be marked');
  });
});

it("packs each student's own page under Moodle's folder name", async () => {
  const origin = 'José Cruz_12_assignsubmission_file';
  const { bytes, notices } = await exported(resultsOf([{ ...failing, origin }, student('../s2', [5, 5])]), {
    format: 'feedback',
  });
  const pages = await unzip(bytes);
  expect([...pages.keys()]).toEqual([`${origin}/feedback.html`, '_._s2/feedback.html']);
  expect([...pages.values()].map(callsIn)).toEqual([['shown()', 'smallest()'], []]);
  expect(notices).toContain('not in its download: ../s2');
});

it("gives a Moodle team one page with no member's own comment, and no page to a partner's folder", async () => {
  const [red, ann] = ['Red_3_assignsubmission_file', 'Ann Lee_12_assignsubmission_file'];
  const excused = [{ kind: 'override' as const, change: 3, reason: 'You were ill.' }];
  const students = [
    student('1', [5, 2], {
      name: 'Bo Kim',
      origin: red,
      group: 'Red',
      handedInAs: '3',
      mark: 10,
      adjustments: excused,
    }),
    student('2', [5, 2], { origin: red, group: 'Red', handedInAs: '3' }),
    student('11', [5, 5], { origin: ann, group: 'Blue', handedInAs: '12' }),
    student('12', [5, 5], { origin: ann, group: 'Blue' }),
  ];
  const { bytes, notices } = await exported(resultsOf(students), { format: 'feedback' });
  const pages = await unzip(bytes);
  expect([...pages.keys()]).toEqual([red, '11', ann].map((folder) => `${folder}/feedback.html`));
  const page = pages
    .get(`${red}/feedback.html`)!
    .replace(/<[^>]*>/g, ' ')
    .replace(/\s+/g, ' ');
  expect(page).toContain(' 7 / 10');
  expect(page).not.toMatch(/were ill|Bo Kim|10 \/ 10/);
  expect(notices).toMatch(/download: 11\.\n.*wrong student.*The teams: Red\.\nUpload the worksheet first/);
});

it('refuses a wrong call', async () => {
  const results = resultsOf([student('s001', [5, 5])]);
  await expect(exported(results, { student: 's01' })).rejects.toThrow('Did you mean "s001"?');
  await expect(exported(results, { into: 'a.csv' })).rejects.toThrow('for the formats canvas and moodle');
  await expect(exported(results, { out: makeFolder() })).rejects.toThrow('it is a folder');
  await expect(exported({ ...results, assignment: 'lab-2' }, {})).rejects.toThrow('results of lab-2');
});
