// Results built by hand, for the tests of what is made from them.
import fc from 'fast-check';
import {
  totalMark,
  type CaseReport,
  type Dispute,
  type QuestionResult,
  type Results,
  type StudentResult,
  type TestResult,
} from '../../harness/model/results.js';

export function report(fields: Partial<CaseReport> = {}): CaseReport {
  return { call: 'double(2)', expected: '4', got: '5', aspect: 'returned', ...fields };
}

export function failed(fields: Partial<CaseReport> = {}, test: Partial<TestResult> = {}): TestResult {
  return { name: 'Example 1', kind: 'example', outcome: 'failed', hidden: false, report: report(fields), ...test };
}

export function right(id: string, fields: Partial<QuestionResult> = {}): QuestionResult {
  const tests = [failed({ got: '4' }, { outcome: 'passed' })];
  return { id, status: 'correct', mark: 1, maxMark: 1, tests, passed: 1, total: 1, ...fields };
}

export function wrong(id: string, tests = [failed()], fields: Partial<QuestionResult> = {}): QuestionResult {
  const counterexample = tests.find((test) => test.outcome === 'failed' && !test.hidden)?.report;
  return { id, status: 'wrong', mark: 0, maxMark: 1, counterexample, tests, passed: 0, total: tests.length, ...fields };
}

export function student(id: string, questions = [right('double')], fields: Partial<StudentResult> = {}): StudentResult {
  const rawMark = totalMark(questions.map(({ mark }) => mark));
  const mark = totalMark([rawMark, ...(fields.adjustments ?? []).map(({ change }) => change)]);
  const files = [{ path: 'answer.ts', text: 'function double(n: number) {\n  return n * 2;\n}\n' }];
  return { id, mark, rawMark, adjustments: [], diagnostics: [], files, questions, ...fields };
}

export function dispute(question: string, students: string[], fields: Partial<CaseReport> = {}): Dispute {
  const { got, ...input } = report(fields);
  const counts = { students, passFixedTests: students.length + 2 };
  return {
    question,
    test: 0,
    testName: 'Random test 1',
    ...counts,
    ...input,
    answers: [{ got, students }],
    otherInputs: [],
  };
}

export function classOf(students: StudentResult[], fields: Partial<Results> = {}): Results {
  const questions = (students[0]?.questions ?? []).map(({ id, maxMark }) => ({
    id,
    marks: maxMark,
    prompt: `Write **${id}**.`,
  }));
  return {
    formatVersion: 1,
    assignment: 'lab',
    title: 'Lab',
    seed: 'lab-seed',
    maxMark: totalMark(questions.map(({ marks }) => marks))!,
    released: false,
    questions,
    students,
    notices: [],
    given: [],
    run: {
      seedmark: '0.1.0',
      node: 'v20.20.0',
      walls: ['realm', 'process'],
      startedAt: '2026-01-01T00:00:00Z',
      seconds: 1,
      submissions: 'submissions/lab',
      layout: 'folders',
      questionDigests: {},
    },
    ...fields,
  };
}

/** A student who has put this text everywhere that a student's text can go. */
export function studentSaying(text: string, id = text): StudentResult {
  const place = { file: `${text}.ts`, line: 1 };
  const said = {
    call: text,
    expected: `x${text}`,
    got: text,
    stdin: text,
    files: { [text]: text },
    message: text,
    hint: text,
    place,
  };
  return student(
    id,
    [
      wrong('double', [failed(said, { name: text }), failed(said, { name: text, hidden: true })], {
        message: `${text}!`,
        place,
      }),
    ],
    {
      name: text,
      files: [{ path: place.file, text }],
      intakeNotes: [text],
      diagnostics: [{ kind: 'type', message: text, place }],
      adjustments: [{ kind: 'override', change: 1, reason: text }],
    },
  );
}

export const UNRULY_PIECES = [
  ...[
    '<script>window.ran = 1</script>',
    '<img src=x onerror="window.ran = 1">',
    '</pre></table>',
    '"><b>',
    '<!--',
    '&lt;',
  ],
  ...[
    '```',
    '````',
    '~~~',
    '`',
    '\\',
    '|',
    '[x](http://localhost/)',
    '![x](y)',
    '**',
    '_',
    '# ',
    '- ',
    '1. ',
    '> ',
    '$',
  ],
  ...['@everyone', '#12', '!12', '/merge', 'www.example.com', '::error::x', '##[error]x', '=1+1'],
  ...['\x1b[2J', '\x9b', '\0', '\r', '\u202e', '\u2028', '\ud800', '\n', '\n', ' ', '\t', 'word', '漢字', 'é'],
];

export const unrulyText = fc
  .array(fc.constantFrom(...UNRULY_PIECES), { minLength: 1, maxLength: 8 })
  .map((pieces) => pieces.join(''));
