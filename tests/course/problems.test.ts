import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readAssignment } from '../../harness/assignment/read-assignment.js';
import { makeFolder, writeTree } from '../support/folders.js';
import { makeCourse, problemsOf, question, read, readQuestion } from './course.js';

const withTest = (entry: unknown, subject: object = { function: 'add' }) => ({ ...subject, tests: [entry] });
const withArg = (schema: object) => withTest({ random: { count: 1, args: [schema] } });
const withField = (fields: object) => ({ ...question, ...fields });
const justOne = (words: string) => [expect.stringContaining(words)];

const folder = {
  'reference/a/lib/add.test.ts': '',
  'reference/a/logo.png': Buffer.from('\x89PNG', 'latin1'),
};

test('names every problem of every file at once, each with its line', async () => {
  const reading = read({
    'questions/a/assignment.json': '{\n"due": "2030-03-01T17:00",\n"titel": "T"\n}',
    'questions/a/p.json': '{\n"function": "add"\n\n"tests": []\n}',
    'questions/a/q.json': `{
      "function": "add",
      "marks": "2",
      "tests": [
        { "new": [] },
        { "random": { "count": 5, "args": [
          { "type": "integer", "minimun": 1 },
          { "type": "integer", "minimum": 9, "maximum": 1 }
        ] } }
      ]
    }`,
  });
  expect(await problemsOf(reading)).toEqual([
    'questions/a/assignment.json:2  "due" has no time zone. Add your offset, as in "2030-03-01T17:00+13:00", or Z for UTC. Or set "timeZone".',
    'questions/a/assignment.json:3  "titel" is not a known word. Did you mean "title"?',
    expect.stringMatching(/^questions\/a\/p.json:2 {2}This is not valid JSON. A comma is missing/),
    'questions/a/q.json:3  "marks" must be a number, but it is "2". Remove the quotes.',
    'questions/a/q.json:5  "new" needs a "class" question, and this one marks a function. Use "args" or "code".',
    'questions/a/q.json:7  "minimun" is not a known word. Did you mean "minimum"?',
    'questions/a/q.json:8  "minimum" (9) is above "maximum" (1). Swap them or change one.',
  ]);
});

test.each([
  ['', 'The file is empty'],
  ['[]', 'The file must be an object'],
  ['```json\n{}\n```', 'Remove the ``` lines'],
  ['null', 'The file must be an object'],
  ["{'function': 'add'}", 'straight double quotes'],
  ['{“function”: “add”}', 'straight double quotes'],
  ['{function: "add"}', 'If "function" is a name or a text, put it in double quotes'],
  ['{"marks": NaN}', 'Write {"$ts": "NaN"}'],
  ['{"marks": 1e999}', 'too large'],
  ['{"chance": True}', 'in lower case'],
  ['{"prompt": "a\nb"}', 'write a line break in it as \\n'],
  ['{"prompt": "\\d"}', 'Write a plain backslash as \\\\'],
  ['{\n"tests": [\n{}\n\n', ':3  This is not valid JSON. A closing ] is missing'],
  ['{"manual": true,\n"manual": true}', ':2  "manual" is given twice, first on line 1'],
  ['%PDF-1.7', 'This is a PDF, not JSON'],
  [{ functoin: 'add', tests: question.tests }, 'Did you mean "function"?'],
  [{ tests: question.tests }, 'does not say what it marks'],
  [{ function: 'add' }, 'has no "tests"'],
  [{ function: 'add', tests: [] }, '"tests" must not be empty'],
  [withField({ function: 'add()' }), 'must be a name as the code declares it'],
  [withField({ class: 'Add' }), 'A question has one subject'],
  [withField({ points: 2 }), 'Did you mean "marks"?'],
  [withField({ constructor: 2 }), 'The words here are "function", "class"'],
  [withField({ tolerance: 0.1 }), 'Put it inside "compare"'],
  [withField({ aliases: 'plus' }), 'Did you mean ["plus"]?'],
  [withField({ marks: -1 }), 'must be at least 0, but it is -1'],
  [withField({ observe: ['size'] }), 'reads the members of a class'],
  [withField({ uses: ['add'] }), 'every student would pass'],
  [withField({ manual: true }), '"tests" does not go with "manual"'],
  [withField({ bugs: ['lib'] }), 'belongs to a "studentTests" question'],
  [withField({ rules: { forbid: ['loops'] } }), 'Did you mean "loop"?'],
  [withField({ rules: { forbid: ['.sort()'] } }), 'Give a bare name'],
  [withField({ rules: { forbid: ['map'], require: ['map'] } }), 'both forbidden and required'],
  [withField({ compare: { prints: '(a' } }), 'not a valid regular expression: Unterminated group'],
  [withField({ compare: { prints: 'lose' } }), 'Did you mean "loose"?'],
  [withField({ compare: { prints: 'true' } }), 'Did you mean true?'],
  [withField({ compare: { unordered: 'true' } }), 'Remove the quotes'],
  [withField({ compare: { tolerance: {} } }), 'needs "absolute" or "relative"'],
  [withField({ allOrNothing: false, tests: [{ weight: 0 }] }), 'Every "weight" is 0'],
  [withTest([1, 2]), 'Item 1 of "tests" must be an object'],
  [withTest({ expected: 3 }), 'Did you mean "returns"?'],
  [withTest({ display: 'hidden' }), 'Did you mean "hide"?'],
  [withTest({ args: [], code: '1' }), '"args" does not go with "code"'],
  [withTest({ args: [[{ $ts: 1 }]] }), '"$ts" must be TypeScript'],
  [withTest({ args: [{ $ts: '1', a: 1 }] }), 'the only field'],
  [withTest({ describe: 'x' }), 'use "name"'],
  [withTest({ args: [] }, { class: 'Add' }), 'constructor as "new"'],
  [withTest({ calls: ['pop'] }, { class: 'Add' }), 'Did you mean ["pop"]?'],
  [withTest({ calls: [[1]] }, { class: 'Add' }), 'Item 1 of item 1 of "calls" must be a text'],
  [withTest({ calls: [{ get: 'a', wait: 1 }] }, { class: 'Add' }), 'only one of "get" and "wait"'],
  [withTest({ args: [] }, { program: 'add.ts' }), 'Give its input as "stdin"'],
  [withTest({}, { program: 'ad.ts' }), '"ad.ts" is not in reference/a. Did you mean "add.ts"?'],
  [withTest({}, { program: 'lib' }), 'is a folder'],
  [withTest({ suite: 'add.test.ts' }), 'Did you mean "lib/add.test.ts"?'],
  [withTest({ suite: '../b/add.test.ts' }), 'is not inside reference/a'],
  [withTest({ random: {} }), '"random" needs "count"'],
  [withTest({ random: { cont: 1 } }), 'Did you mean "count"?'],
  [withTest({ random: { count: 1e9 } }), 'at most 100000'],
  [withTest({ random: { count: 1 }, returns: 1 }), 'cannot pin a random test'],
  [withTest({ random: { count: 1 }, where: 'f' }), 'Put it inside "random"'],
  [withTest({ random: { count: 1, args: [], generator: 'g' } }), '"args" or a "generator"'],
  [withArg({ type: 'int' }), 'Did you mean "integer"?'],
  [withArg({ type: 'string', minimum: 1 }), 'Use "minLength"'],
  [withArg({ type: 'integer', minimum: 0.2, maximum: 0.8 }), 'No integer lies'],
  [withArg({ oneOf: [{ properties: { a: { items: { minItems: 3, maxItems: 2 } } } }] }), '"minItems" (3) is above'],
  [withArg({ pattern: '[a' }), 'not a valid regular expression'],
  [{ studentTests: '/my.test.ts' }, 'is not inside a submission'],
  [{ studentTests: 'my.test.ts', bugs: ['lib/*.ts'] }, 'Patterns are not expanded'],
])('a question of %j has one problem: %s', async (spec, words) => {
  expect(await problemsOf(readQuestion(spec, folder))).toEqual(justOne(words));
});

test.each([
  [{ questions: ['Q'] }, 'There is no question "Q". Did you mean "q"?'],
  [{ questions: ['q', 'other'] }, 'Add the file "other.json"'],
  [{ questions: ['q', 'q'] }, 'listed twice'],
  [{ typeErrors: 'error' }, 'must be "warn" or "fail"'],
  [{ due: '1 March 2030' }, 'must be an ISO time'],
  [{ due: '2030-02-30T17:00Z' }, 'no such time'],
  [{ due: '2030-13-01T17:00Z' }, 'no such time'],
  [{ opens: 'Monday' }, '"opens" must be an ISO time'],
  [{ opens: '2030-03-02T00:00Z', due: '2030-03-01T00:00Z' }, '"opens" must be earlier than "due"'],
  [{ late: { percentPerDay: 10 } }, '"late" needs a "due" time'],
  [{ penalties: '10, lots' }, 'percentages from 0 to 100'],
  [{ penalties: '10, 120' }, 'percentages from 0 to 100'],
  [{ penalties: '10, ...' }, 'two rising percentages'],
  [{ packages: ['lodash@4'] }, 'with no version or path'],
  [{ support: ['.'] }, 'is not inside reference/a'],
  [{ support: ['C:\\lib'] }, 'is not inside reference/a'],
  [{ support: ['libs'] }, 'Did you mean "lib"?'],
  [{ support: ['logo.png'] }, 'is a PNG image'],
  [{ starter: 'add.ts' }, 'is a file'],
  [{ starter: 'lib', support: ['lib'] }, 'part of the starter'],
  [{ run: { terminal: 'add.ts', page: 'add.ts' } }, 'only one of'],
])('settings of %j have one problem: %s', async (settings, words) => {
  expect(await problemsOf(read({ ...folder, 'questions/a/assignment.json': settings }))).toEqual(justOne(words));
});

test.each([
  [withTest({ suite: 'lib/add.test.ts' }), 'a hidden suite'],
  [{ studentTests: 'my.test.ts', bugs: ['lib'] }, 'a planted bug'],
])('support may not hand out what %j keeps secret', async (spec, words) => {
  const tree = { ...folder, 'questions/a/assignment.json': { support: ['lib'] } };
  expect(await problemsOf(readQuestion(spec, tree))).toEqual(justOne(words));
});

test.each([
  [{}, 'a', 'it has no "questions" folder'],
  [{ 'questions/q.json': question }, 'a', 'has no assignments'],
  [{ 'questions/sorting/q.json': question }, 'questions/sortng/', 'Did you mean "sorting"?'],
  [{ 'questions/sorting/q.json': question }, '..', 'It has "sorting"'],
  [{ 'questions/a/assignment.json': {} }, 'a', 'has no questions'],
  [{ 'questions/a/q.json': withTest({}, { program: 'add.ts' }) }, 'a', 'reference/a  There is no reference solution'],
  [{ 'questions/a/q.json': { manual: true }, 'questions/a/q.jsonc': {} }, 'a', 'also called "q"'],
])('a course of %j, asked for %s: %s', async (tree, name, words) => {
  expect(await problemsOf(readAssignment(makeFolder(tree), name))).toEqual(justOne(words));
});

test('refuses what is past the limits, and sums up a long list of problems', async () => {
  const deep = `{"function": "add", "tests": [{"args": ${'['.repeat(100_000)}`;
  expect(await problemsOf(readQuestion(deep))).toEqual(justOne('nested more than 500 deep'));
  expect(await problemsOf(readQuestion(' '.repeat(11 * 2 ** 20)))).toEqual(justOne('is 11 MB, and the limit is 10 MB'));
  const many = Object.fromEntries(Array.from({ length: 2001 }, (_, n) => [`reference/a/${n}.ts`, '']));
  expect(await problemsOf(read(many))).toEqual(justOne('more than 2000 files'));
  const problems = await problemsOf(readQuestion(withField({ tests: Array(80).fill({ arg: [] }) })));
  expect(problems.slice(50)).toEqual(justOne('30 more problems'));
});

test.each([
  ['nowhere', 'a link to something that does not exist'],
  ['reference/a', 'through a link to itself'],
])('refuses a link to %s', async (target, words) => {
  const course = makeCourse();
  symlinkSync(join(course, target), join(course, 'reference/a/link'), 'junction');
  expect(await problemsOf(readAssignment(course, 'a'))).toEqual(justOne(words));
});

test('whatever value stands at whatever place, the spec is read or refused with a line', async () => {
  const schema = {
    type: 'array',
    items: { properties: { a: { enum: [1] } } },
    prefixItems: [{}],
    oneOf: [{ const: 1 }],
  };
  const sound = {
    assignment: {
      questions: ['q'],
      support: ['lib'],
      due: '2030-03-01T17:00Z',
      late: {},
      penalties: '1',
      run: { page: 'add.ts' },
    },
    q: {
      ...{ class: 'Add', uses: ['b'], rules: { forbid: ['c'] }, compare: { prints: 'd+', tolerance: { absolute: 1 } } },
      tests: [
        { new: [{ $ts: '1' }], calls: [['a'], { get: 'b' }], files: { a: '' } },
        { random: { count: 1, args: [schema] } },
      ],
    },
  };
  const pathsIn = (value: unknown): string[][] =>
    typeof value === 'object' && value !== null
      ? Object.entries(value).flatMap(([key, member]) => [[key], ...pathsIn(member).map((path) => [key, ...path])])
      : [];
  const course = makeCourse(folder);
  const change = fc.tuple(fc.constantFrom(...pathsIn(sound)), fc.jsonValue({ maxDepth: 2 }));
  const property = fc.asyncProperty(change, async ([path, value]) => {
    const specs = structuredClone(sound);
    Reflect.set(
      path.slice(0, -1).reduce((owner, key) => Reflect.get(owner, key), specs),
      path.at(-1)!,
      value,
    );
    for (const [id, spec] of Object.entries(specs))
      writeTree(course, { [`questions/a/${id}.json`]: JSON.stringify(spec) });
    for (const problem of await problemsOf(readAssignment(course, 'a')))
      expect(problem).toMatch(/^questions\/a\/\w+\.json:1 {2}\S/);
  });
  await fc.assert(property, { seed: 1, numRuns: 600 });
});

test('a comma after the last item is refused at its line', async () => {
  const reading = read({ 'questions/a/q.json': '{\n"function": "add",\n"tests": [{ "args": [] }],\n}' });
  expect(await problemsOf(reading)).toEqual([
    'questions/a/q.json:3  This is not valid JSON. Remove the comma after the last item.',
  ]);
});
