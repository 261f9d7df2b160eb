import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { zipOf } from '../../harness/files/write-zip.js';
import { type Client, type StartedSite, startSite } from '../support/site.js';
import { answer, ENDLESS, RIGHT, siteCourse, WRONG } from './course.js';

let site: StartedSite;
let unused: Client[];
beforeAll(async () => {
  site = await startSite(siteCourse({ penalties: '10, 20, ...' }));
  unused = await site.students(...Array.from({ length: 30 }, (_, at) => `s${at}`));
});
afterAll(() => site.stop());

const newStudent = () => unused.pop()!;

test('a question starts from its own stub, with its examples', async () => {
  const question = await newStudent().question('quadruple');
  expect(question).toMatchObject({ state: 'not-complete', bestMark: 0, maxMark: 2, attempts: 0, nextPenalty: 0 });
  expect(question.starter['work.ts']).toMatch(/^export function quadruple\(n: number\): number {[^}]*}\n$/);
  expect(question.instructions[0]).toContain('| `quadruple(1)` | `4` |');
});

test('Precheck runs only the examples, and costs nothing', async () => {
  const student = newStudent();
  expect(await student.precheck('double', WRONG)).toMatchObject({ passed: true });
  expect(await student.precheck('double', answer('double', 'n'))).toMatchObject({ passed: false, status: 'wrong' });
  expect(await student.check('double', RIGHT)).toMatchObject({ status: 'correct', mark: 1, attempts: 1 });
});

test('each attempt costs its penalty, and the best one counts', async () => {
  const student = newStudent();
  const marks = [];
  for (const expression of ['n + 3', 'Math.abs(4 * n)', '4 * n', '5']) {
    const { mark, bestMark, attempts, state, nextPenalty } = await student.check(
      'quadruple',
      answer('quadruple', expression),
    );
    marks.push([mark, bestMark, attempts, state, nextPenalty]);
  }
  expect(marks).toEqual([
    [0.6667, 0.6667, 1, 'partly-correct', 10],
    [1.2, 1.2, 2, 'partly-correct', 20],
    [1.6, 1.6, 3, 'correct', 30],
    [0, 1.6, 4, 'incorrect', 40],
  ]);
  expect((await student.get('assignments'))[0]).toMatchObject({ id: 'work', mark: 1.6, maxMark: 3 });
});

test('a syntax error and an endless loop are ordinary wrong attempts', async () => {
  const student = newStudent();
  expect(await student.check('double', 'function double(n) { return n + ; }')).toMatchObject({
    status: 'compile-error',
    attempts: 1,
  });
  expect(await student.check('double', ENDLESS)).toMatchObject({ status: 'limit-exceeded', attempts: 2 });
});

describe('costs no attempt', () => {
  test('the untouched starter, an empty answer and no files', async () => {
    const student = newStudent();
    for (const files of [(await student.question('double')).starter, { 'work.ts': ' \n' }, {}])
      expect(await student.check('double', files)).toMatchObject({
        status: 'missing',
        attempts: 0,
        state: 'not-complete',
      });
    expect(await student.check('double', RIGHT)).toMatchObject({ mark: 1, attempts: 1 });
  });

  test('a double click', async () => {
    const student = newStudent();
    const replies = await Promise.all([1, 2, 3].map(() => student.check('double', WRONG)));
    expect(new Set(replies.map(({ id }) => id)).size).toBe(1);
    expect(await student.question('double')).toMatchObject({ attempts: 1, history: [{ number: 1 }] });
  });

  test('an earlier answer again, even with a BOM and other line ends', async () => {
    const student = newStudent();
    for (const text of [WRONG, RIGHT, WRONG]) await student.check('double', text);
    const again = await student.check('double', `\uFEFF${RIGHT.replaceAll('\n', '\r\n')}`);
    expect(again).toMatchObject({ status: 'correct', mark: 0.9, bestMark: 0.9, attempts: 2 });
    expect(again.whyFree).toMatch(/checked this answer before/);
  });
});

describe("an answer that calls the student's other answer", () => {
  const callsDouble = answer('quadruple', 'double(double(n))');

  test('gets the one that was last checked, with its helpers, and not a later draft', async () => {
    const student = newStudent();
    await student.check('double', `const TWO = 2;\n${answer('double', 'n * TWO')}`);
    await student.succeed('PUT', student.at('double', '/draft'), { files: { 'work.ts': WRONG } });
    const { status, feedback } = await student.check('quadruple', callsDouble);
    expect([status, feedback.diagnostics]).toEqual(['correct', []]);
    expect(feedback.notes).toEqual(['`TWO` and `double` came from your answer to double.']);
  });

  test('gets the draft if nothing was checked, and never the reference or a classmate’s answer', async () => {
    const student = newStudent();
    expect((await student.precheck('quadruple', callsDouble)).passed).toBe(false);
    await student.succeed('PUT', student.at('double', '/draft'), { files: { 'work.ts': RIGHT } });
    expect((await student.precheck('quadruple', callsDouble)).passed).toBe(true);
  });

  test('is marked afresh once the other answer has been mended', async () => {
    const student = newStudent();
    await student.check('double', WRONG);
    expect((await student.check('quadruple', callsDouble)).status).toBe('wrong');
    await student.check('double', RIGHT);
    expect(await student.check('quadruple', callsDouble)).toMatchObject({ status: 'correct', attempts: 2 });
  });

  test('is told of errors at the lines where they were typed', async () => {
    const student = newStudent();
    await student.check('double', `\n\n${answer('double', '(n as any).x.y')}`);
    const { feedback } = await student.check('quadruple', `${callsDouble}const text: string = 1;\n`);
    expect(feedback.question.counterexample.place).toEqual({ file: 'your answer to double', line: 4 });
    expect(feedback.diagnostics[0].place).toEqual({ file: 'work.ts', line: 4 });
  });
});

test('drafts, flags and earlier attempts are kept for their owner alone', async () => {
  const [owner, other] = [newStudent(), newStudent()];
  const { id } = await owner.check('double', WRONG);
  await owner.succeed('PUT', owner.at('double', '/draft'), { files: { 'work.ts': '// é 😀 \0' } });
  await owner.succeed('PUT', owner.at('double', '/flag'), { flagged: true });
  expect(await owner.question('double')).toMatchObject({
    flagged: true,
    draft: { files: { 'work.ts': '// é 😀 \0' } },
  });
  expect(await owner.get(owner.at('double', `/attempts/${id}`))).toMatchObject({
    files: { 'work.ts': WRONG },
    feedback: { question: { status: 'wrong' } },
  });
  const { flagged, draft, history } = await other.question('double');
  expect([flagged, draft, history]).toEqual([false, undefined, []]);
  expect((await other.send('GET', other.at('double', `/attempts/${id}`))).status).toBe(404);
});

test('an uploaded zip is opened and tidied as a submission is', async () => {
  const student = newStudent();
  const upload = (binaryFiles: object) =>
    student.send('POST', student.at('double', '/upload'), { files: {}, binaryFiles });
  const zip = await zipOf(
    [
      ['lab/Work (1).ts', RIGHT],
      ['lab/node_modules/a/index.js', '1'],
      ['__MACOSX/._a', ''],
    ],
    () => 0o100644,
  );
  expect((await upload({ 'lab.zip': Buffer.from(zip).toString('base64') })).body.files).toEqual({ 'work.ts': RIGHT });
  expect(await upload({ 'lab.zip': 'AAAA' })).toMatchObject({
    status: 422,
    body: { error: expect.stringMatching(/damaged/) },
  });
  expect((await upload({ '../work.ts': btoa(RIGHT) })).status).toBe(422);
});

test('a student can ask for a second look, one at a time', async () => {
  const student = newStudent();
  const ask = (text: string) => student.send('POST', student.at('double', '/appeals'), { text });
  expect([(await ask(' ')).status, (await ask('Why?')).status, (await ask('Well?')).status]).toEqual([400, 201, 409]);
  expect((await student.question('double')).appeals).toMatchObject([{ text: 'Why?' }]);
});

test('staff can try a question, and are not in the marks', async () => {
  expect((await site.staff.check('double', RIGHT)).mark).toBe(1);
  const ids = (await site.staff.get('assignments/work/marks')).map(({ id }: { id: string }) => id);
  expect(ids.filter((id: string) => !/^s\d+$/.test(id))).toEqual([]);
});

test('nothing that a student is sent holds a hidden test or the reference', async () => {
  const student = newStudent();
  const echo = answer('double', 'n > 100 ? (console.log(n), process.exit(n)) : 2 * n');
  const checked = await student.check('double', echo);
  expect(checked.mark).toBe(0);
  const replies = [
    checked,
    await student.check('quadruple', answer('quadruple', 'n < 0 ? (null as any)[n] : 4 * n')),
    await student.precheck('double', answer('double', 'n')),
    await student.get('assignments'),
    await student.get('assignments/work'),
    await student.question('double'),
    await student.get(student.at('double', `/attempts/${checked.id}`)),
  ];
  expect(JSON.stringify(replies)).not.toMatch(/4242|8484|16968|SECRET/);
});
