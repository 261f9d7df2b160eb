import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { listAssignments, readAssignment } from '../../harness/assignment/read-assignment.js';
import { makeCourse, question, read, readQuestion } from './course.js';

test('fills in every default', async () => {
  const courseDir = makeCourse();
  const file = 'questions/a/q.json';
  expect(await readAssignment(courseDir, 'a')).toStrictEqual({
    ...{ name: 'a', courseDir, title: 'a', seed: 'a', typeErrors: 'warn', compilerOptions: {} },
    ...{ provide: [], support: [], packages: [] },
    reference: [{ path: 'add.ts', text: expect.stringContaining('a + b') }],
    questions: [
      {
        ...{ kind: 'tested', id: 'q', prompt: '', marks: 1, place: { file }, lines: { function: 2, tests: 3 } },
        ...{ allOrNothing: true, observe: [], compare: {}, chance: false, uses: [], limits: {}, counterexample: true },
        subject: { kind: 'function', name: 'add', aliases: [] },
        tests: [
          {
            ...{ kind: 'fixed', place: { file, line: 4 }, weight: 1, example: false, display: 'hide' },
            ...{ call: { kind: 'function', args: [1, 2] }, pins: {} },
          },
        ],
      },
    ],
  });
});

test('reads every setting, and keeps the starter out of the reference', async () => {
  const plain = { title: 'T', typeErrors: 'fail', compilerOptions: { strict: false }, provide: ['random'] };
  const assignment = await read({
    'questions/a/b.json': question,
    'questions/a/assignment.json': {
      ...{ ...plain, $schema: 'x', seed: 2030, questions: ['q', 'b'], packages: ['lodash', '@scope/name'] },
      ...{ support: ['./lib/', 'lib\\x.ts', 'data.json'], starter: 'start', run: { terminal: './play.ts' } },
      ...{ due: '2030-03-01 17:00+1300', late: { percentPerDay: 10 }, penalties: '10% 20%…' },
    },
    ...Object.fromEntries(
      ['lib/x.ts', 'lib/deep/y.ts', 'library.ts', 'data.json', 'start/add.ts', 'play.ts'].map((path) => [
        `reference/a/${path}`,
        path,
      ]),
    ),
    'reference/a/lib/logo.png': Buffer.from('\x89PNG', 'latin1'),
  });
  expect(assignment).toMatchObject({
    ...{ ...plain, seed: '2030', questions: [{ id: 'q' }, { id: 'b' }], packages: ['lodash', '@scope/name'] },
    support: ['data.json', 'lib/deep/y.ts', 'lib/x.ts'],
    starter: [{ path: 'add.ts', text: 'start/add.ts' }],
    run: { terminal: 'play.ts' },
    ...{ due: '2030-03-01T17:00+13:00', late: { percentPerDay: 10, graceMinutes: 0 }, penalties: '10, 20, ...' },
  });
  expect(assignment.reference.map(({ path }) => path).join(' ')).toBe(
    'add.ts data.json lib/deep/y.ts lib/x.ts library.ts play.ts',
  );
});

test('puts the questions that the settings do not list after those that they do', async () => {
  const { questions } = await read({
    'questions/a/c.json': question,
    'questions/a/b.json': question,
    'questions/a/assignment.json': { questions: ['q'] },
  });
  expect(questions.map(({ id }) => id)).toEqual(['q', 'b', 'c']);
});

test('reads the fields of a question, and each kind of test', async () => {
  const plain = { prompt: 'P', marks: 2.5, allOrNothing: false, setup: 'const a = 1;', chance: true, uses: ['inc'] };
  const args = [{ type: ['integer', 'null'], minimum: 1 }];
  const tests = [
    { args: [{ $ts: 'a' }, { b: null }], example: true, returns: null, prints: '', argsAfter: [1], seed: 0 },
    { code: 'add(1, 2)', stdin: '1\n', files: { 'a.txt': 'A' }, display: 'hide-if-fail' },
    { stdin: '' },
    { name: 'N', weight: 3, example: true, random: { count: 5, args, where: 'fits' } },
    { random: { count: 6, generator: 'pair' } },
    { random: { count: 7 } },
    { suite: './add.test.ts', describe: 'D' },
  ];
  const more = { rules: { forbid: ['loop', 'Math.max'] }, limits: { steps: 9 }, compare: { view: 'v' } };
  const spec = { ...question, ...plain, ...more, aliases: ['plus'], counterexample: false, tests };
  expect(await readQuestion(spec, { 'reference/a/add.test.ts': '' })).toMatchObject({
    ...{ ...plain, ...more, rules: { ...more.rules, require: [] }, counterexample: false },
    subject: { aliases: ['plus'] },
    lines: { 'compare.view': expect.any(Number) },
    tests: [
      {
        call: {
          args: [
            { kind: 'expression', code: 'a' },
            { kind: 'object', fields: [['b', null]] },
          ],
        },
        ...{ display: 'show', seed: 0, pins: { returns: null, prints: '', argsAfter: [1] } },
      },
      { call: { kind: 'code', code: 'add(1, 2)' }, stdin: '1\n', files: { 'a.txt': 'A' }, display: 'hide-if-fail' },
      { call: { kind: 'function', args: [] }, stdin: '' },
      {
        kind: 'random',
        name: 'N',
        weight: 3,
        example: true,
        count: 5,
        source: { kind: 'schema', args },
        where: 'fits',
      },
      { source: { kind: 'generator', name: 'pair' } },
      { source: { kind: 'inferred' } },
      { kind: 'suite', file: 'add.test.ts', describe: 'D' },
    ],
  });
});

const actions = [
  { kind: 'call', method: 'push', args: [1] },
  { kind: 'get', member: 'size' },
  { kind: 'wait', ms: 5 },
];

test.each([
  [
    {
      class: 'Stack',
      observe: ['size'],
      tests: [{ new: [3], calls: [['push', 1], { get: 'size' }, { wait: 5 }] }, {}],
    },
    {
      observe: ['size'],
      tests: [{ call: { kind: 'class', args: [3], actions } }, { call: { args: [], actions: [] } }],
    },
  ],
  [
    { program: 'add.ts', tests: [{ stdin: '1' }] },
    { subject: { kind: 'program', file: 'add.ts' }, tests: [{ call: { kind: 'program' } }] },
  ],
  [{ tests: [{ suite: 'bugs/one.ts' }] }, { kind: 'tested', tests: [{ kind: 'suite' }] }],
  [
    { manual: true, marks: 3 },
    { kind: 'manual', marks: 3 },
  ],
  [
    { studentTests: 'my.test.ts', bugs: ['bugs'] },
    { kind: 'student-tests', file: 'my.test.ts', bugs: ['bugs/one.ts', 'bugs/two.ts'] },
  ],
  [{ studentTests: 'my.test.ts', bugs: 'bugs/two.ts' }, { bugs: ['bugs/two.ts'] }],
])('reads %j', async (spec, expected) => {
  expect(await readQuestion(spec, { 'reference/a/bugs/one.ts': '', 'reference/a/bugs/two.ts': '' })).toMatchObject(
    expected,
  );
});

test.each([
  [{ prints: 'loose' }, { prints: 'loose' }],
  [{ prints: false }, { prints: false }],
  [{ prints: '/a\\/b/i' }, { prints: { pattern: 'a\\/b', flags: 'i' } }],
  [{ prints: '\\d+/\\d+' }, { prints: { pattern: '\\d+/\\d+', flags: '' } }],
  [{ tolerance: 0 }, { tolerance: { absolute: 0, relative: 0 } }],
  [{ tolerance: { relative: 0.1 } }, { tolerance: { absolute: 1e-12, relative: 0.1 } }],
])('reads the comparison %j', async (compare, expected) => {
  expect(await readQuestion({ ...question, compare })).toHaveProperty('compare', expected);
});

test('reads files as people save them, and passes over litter', async () => {
  const text = '// Adds.\r\n{\r\n"function": "add", /* so */ "tests": [{"args": [1, 2]}]\r\n}';
  const litter = [
    '.q.json.swp',
    '._q.json',
    'q.json~',
    'q.json.bak',
    '#q.json#',
    'Thumbs.db',
    'notes.md',
    'old/x.json',
  ];
  const assignment = await read({
    'questions/a/Assignment.JSON': '\uFEFF{"title": "Café"}',
    'questions/a/q-2.JSON': Buffer.from(`\uFEFF${text}`, 'utf16le'),
    'questions/a/r.json.txt': text,
    ...Object.fromEntries(litter.map((name) => [`questions/a/${name}`, '{'])),
    'reference/a/add.ts~': '',
    'reference/a/node_modules/x/index.js': '',
  });
  expect(assignment).toMatchObject({ title: 'Café', questions: [{ id: 'q' }, { id: 'q-2' }, { id: 'r' }] });
  expect(assignment.questions[1].lines).toEqual({ function: 3, tests: 3 });
  expect(assignment.reference).toHaveLength(1);
});

test('keeps fields and ids that are called __proto__', async () => {
  const spec = '{"function": "add", "tests": [{"args": [{"__proto__": 1}]}]}';
  const { questions } = await read({ 'questions/a/__proto__.json': spec });
  expect(questions[0]).toMatchObject({
    id: '__proto__',
    tests: [{ call: { args: [{ fields: [['__proto__', 1]] }] } }],
  });
});

test('follows a link to code that assignments share', async () => {
  const course = makeCourse({ 'shared/list.ts': 'L' });
  symlinkSync(join(course, 'shared'), join(course, 'reference/a/lib'), 'junction');
  expect((await readAssignment(course, 'a')).reference).toContainEqual({ path: 'lib/list.ts', text: 'L' });
});

test('lists the assignments, of which a manual one needs no reference', async () => {
  const course = makeCourse({
    'questions/B/essay.json': { manual: true },
    'questions/.git/x': '',
    'questions/README.md': '',
  });
  expect(await listAssignments(course)).toEqual(['B', 'a']);
  expect((await readAssignment(course, 'B')).reference).toEqual([]);
});
