import { expect, test } from 'vitest';
import { parseAssignment } from '../../harness/assignment/parse-assignment.js';
import { decodeText } from '../../harness/files/decode-text.js';
import { problemsOf, question, read } from './course.js';

const inMemory = (files: Record<string, string>) =>
  new Map(Object.entries(files).map(([path, text]) => [path, decodeText(Buffer.from(text))]));

const spec = JSON.stringify(question);
const solution = 'export const add = (a: number, b: number) => a + b;\n';
const course = { name: 'a', courseDir: '/no/such/folder' };

test('files in memory give the assignment that the same files give on disk', async () => {
  const settings = '{"title": "Sums", "starter": "starter"}';
  const parsed = await parseAssignment({
    ...course,
    questions: inMemory({ 'q.json': spec, 'b.json': spec, 'assignment.json': settings, 'notes.md': 'no spec' }),
    reference: inMemory({ 'add.ts': solution, 'starter/add.ts': '// to do\n' }),
  });
  const fromDisk = await read({
    'questions/a/q.json': spec,
    'questions/a/b.json': spec,
    'questions/a/assignment.json': settings,
    'reference/a/starter/add.ts': '// to do\n',
  });
  expect(parsed.questions.map(({ id }) => id)).toEqual(['b', 'q']);
  expect(parsed).toEqual({ ...fromDisk, courseDir: course.courseDir });
});

test('the problems of files in memory name their paths and lines in the course', async () => {
  const questions = inMemory({ 'q.json': spec.replace('{', '{\n"makrs": 2,') });
  expect(await problemsOf(parseAssignment({ ...course, questions }))).toEqual([
    'questions/a/q.json:2  "makrs" is not a known word. Did you mean "marks"?',
    'reference/a  There is no reference solution. Put its .ts files in this folder.',
  ]);
});
