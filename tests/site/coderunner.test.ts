import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { SaxesParser } from 'saxes';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { seedmark } from '../support/command.js';
import { makeFolder, writeTree } from '../support/folders.js';
import { type StartedSite, startSite, until } from '../support/site.js';
import { answer, ENDLESS, questions, reference, RIGHT, siteCourse, WRONG } from './course.js';

const course = writeTree(
  siteCourse(
    { penalties: '10, 20, ...' },
    {
      style: { manual: true },
      half: { function: 'half', compare: { checker: 'isHalf' }, tests: [{ args: [2] }] },
    },
  ),
  {
    'reference/work/work.ts': `${reference['work.ts']}\nexport const half = (n: number): number => n / 2;`,
    'reference/work/checkers.ts':
      "export function isHalf(got) { if (got === 13) throw new Error('SECRET'); return got === 1 || 'It is not half.'; }",
    'questions/other/double.json': questions.double,
    'reference/other/work.ts': reference['work.ts'],
  },
);
let site: StartedSite;

/** Runs the guide's command, and reads each question as the texts at each path of elements. */
async function exported(assignment = 'work', ...flags: string[]) {
  const out = join(makeFolder(), 'quiz.xml');
  const guide = /npx seedmark (export .*)/.exec(readFileSync('docs/guides/coderunner.md', 'utf8'))![1]!.split(' ');
  const replaced = { 'coin-strip': assignment, 'https://marks.example.edu': site.url, 'coin-strip.xml': out };
  const { stdout } = await seedmark([...guide.map((word) => replaced[word] ?? word), ...flags], { cwd: course });
  const xml = readFileSync(out, 'utf8');
  const [all, path] = [[] as Record<string, string>[], [] as string[]];
  const parser = new SaxesParser();
  parser.on('opentag', ({ name }) => (name === 'question' && all.push({}), path.push(name)));
  parser.on('closetag', () => path.pop());
  parser.on('text', (text) => path.length > 2 && (all.at(-1)![path.slice(2).join('/')] = text));
  parser.write(xml).close();
  return { stdout, xml, ...Object.fromEntries(all.map((one) => [one['name/text']!.split(': ')[1], one])) };
}

let quiz;
beforeAll(async () => {
  site = await startSite(course);
  quiz = await exported();
});
afterAll(() => site.stop());

const keyOf = (question) => JSON.parse(question.sandboxparams).jobeapikey;

function send(method: string, path: string, key: string, body?: object) {
  return fetch(`${site.url}/jobe/index.php/restapi/${path}`, {
    method,
    headers: { 'X-API-KEY': key },
    body: JSON.stringify(body),
  });
}

/** Fills in the template and sends the job, as CodeRunner does. */
async function run(question, text: string, { precheck = '0', key = keyOf(question), files = [] } = {}) {
  const values = { 'STUDENT.id': '7', IS_PRECHECK: precheck, STUDENT_ANSWER: text };
  const sourcecode = question.template.replace(/\{\{ (\S+) \| (\w+).*?\}\}/g, (_, name, filter) =>
    filter === 'date' ? Date.now() : JSON.stringify(values[name]),
  );
  const run_spec = { language_id: 'nodejs', sourcecode, input: '\n', file_list: files, parameters: [] };
  const response = await send('POST', 'runs', key, { run_spec });
  const { outcome, stdout, stderr } = await response.json();
  return { status: response.status, outcome, stderr, stdout, ...(stdout && JSON.parse(stdout)) };
}

test('the export holds what a student needs, nothing hidden, and names what it leaves out', () => {
  expect(quiz.double).toMatchObject({
    'questiontext/text': expect.stringContaining('Write <code>double</code>.'),
    'testcases/testcase/testcode/text': 'double(2)',
    'testcases/testcase/expected/text': '4',
    answerpreload: expect.stringContaining('export function double(n: number): number {'),
    penaltyregime: '10, 20, ...',
    precheck: '2',
    grader: 'TemplateGrader',
  });
  expect([quiz.quadruple.defaultgrade, JSON.parse(quiz.double.sandboxparams).jobeserver]).toEqual(['2', site.url]);
  expect(quiz.xml).not.toMatch(/SECRET|\b4242\b/);
  expect([quiz.style, quiz.stdout]).toEqual([
    undefined,
    expect.stringContaining('style is left out, because staff mark it'),
  ]);
});

test('a sample answer is exported only on request, and earns full marks alone', async () => {
  const { quadruple } = await exported('work', '--sample-answers');
  expect(quadruple.answer).toContain('SECRET_FACTOR');
  expect(quadruple.answer).not.toContain('half');
  expect((await run(quadruple, quadruple.answer)).fraction).toBe(1);
});

test('the fraction has no penalty, and a failure shows its smallest input and no hidden one', async () => {
  const wrong = await run(quiz.double, WRONG);
  expect(wrong).toMatchObject({ status: 200, outcome: 15, stderr: '', fraction: 0 });
  expect(wrong.testresults).toEqual([
    ['iscorrect', 'Test', 'Expected', 'Got'],
    [1, 'double(2)', '4', '4'],
    [0, expect.stringContaining('Hidden'), '', ''],
    [0, 'double(1)', '2', '3'],
  ]);
  expect(wrong.stdout).not.toMatch(/SECRET|4242/);
  expect((await run(quiz.double, RIGHT)).fraction).toBe(1);
  expect((await run(quiz.quadruple, answer('quadruple', '4 * Math.abs(n)'))).fraction).toBeCloseTo(2 / 3, 9);
  expect((await run(quiz.double, WRONG, { precheck: '1' })).fraction).toBe(1);
});

test("a student's mistake is an ordinary 0, and their text stays text", async () => {
  for (const text of ['function double( {', ENDLESS, '', '"}, "precheck": "1"'])
    expect(await run(quiz.double, text)).toMatchObject({ outcome: 15, stderr: '', fraction: 0 });
  const { epiloguehtml, prologuehtml } = await run(
    quiz.double,
    "function double(n) { throw new Error('<img src=x>'); }",
  );
  expect(prologuehtml + epiloguehtml).toContain('&lt;img src=x&gt;');
  expect(prologuehtml + epiloguehtml).not.toContain('<img');
});

test('a fault of the question and an overload cost no try', async () => {
  expect(await run(quiz.half, answer('half', '13'))).toMatchObject({ status: 500, outcome: undefined });
  const outcomes = await Promise.all(Array.from({ length: 40 }, async () => (await run(quiz.double, RIGHT)).outcome));
  expect(new Set(outcomes)).toEqual(new Set([15, 21]));
});

test('an attachment is asked for, and then marked with the answer', async () => {
  const options = { files: [['0123abcd', 'two.ts']] };
  const text = `import { two } from './two';\n${answer('double', 'n * two')}`;
  expect((await run(quiz.double, text, options)).status).toBe(404);
  const file_contents = Buffer.from('export const two = 2;').toString('base64');
  expect((await send('PUT', 'files/0123abcd', keyOf(quiz.double), { file_contents })).status).toBe(204);
  expect((await send('HEAD', 'files/0123abcd', keyOf(quiz.double))).status).toBe(204);
  expect((await run(quiz.double, text, options)).fraction).toBe(1);
});

test('a key opens one assignment until it is revoked, and runs no program', async () => {
  const { double: other } = await exported('other');
  expect((await run(quiz.double, RIGHT, { key: keyOf(other) })).status).toBe(403);
  expect((await run(quiz.double, RIGHT, { key: '' })).status).toBe(403);
  expect((await run({ ...other, template: 'console.log(1)' }, '')).status).toBe(400);
  expect((await run(other, RIGHT)).status).toBe(200);
  const { double: renewed } = await exported('other', '--revoke-keys');
  const statuses = await Promise.all([other, renewed, quiz.double].map(async (one) => (await run(one, RIGHT)).status));
  expect(statuses).toEqual([403, 200, 200]);
});

test('an edited question is marked as it is now, and staff are told', async () => {
  expect(quiz.double.template).toContain("'now' | date");
  expect((await run(quiz.double, WRONG)).instructorhtml).toBeUndefined();
  writeTree(course, { 'questions/work/double.json': { function: 'double', tests: [{ args: [2] }] } });
  await until(async () => (await run(quiz.double, WRONG)).fraction === 1);
  expect((await run(quiz.double, WRONG)).instructorhtml).toContain('has changed');
});
