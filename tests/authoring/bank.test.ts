import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { seedmark } from '../support/command.js';
import { makeFolder, writeTree } from '../support/folders.js';
import { gradeCourse } from '../support/marks.js';
import { read, readJson } from './support.js';

const text = (name: string, value: string) => `<${name}><text><![CDATA[${value}]]></text></${name}>`;

const testcase = (code: string, expected: string, { attributes = '', stdin = '', display = 'SHOW' } = {}) =>
  `<testcase ${attributes}>${text('testcode', code)}${text('stdin', stdin)}${text('expected', expected)}${text('display', display)}</testcase>`;

const file = (name: string, content: string) => `<file name="${name}" encoding="base64">${btoa(content)}</file>`;

function question(name: string, tests: string[], { prompt = '', ...fields }: Record<string, string>) {
  const elements = Object.entries({ coderunnertype: 'nodejs', penaltyregime: '10%, 20%, ...', ...fields }).map(
    ([field, value]) => `<${field}><![CDATA[${value}]]></${field}>`,
  );
  return `<question type="coderunner">${text('name', name)}${text('questiontext', prompt)}${elements.join('')}<testcases>${tests.join('')}</testcases></question>`;
}

const bankOf = (...questions: string[]) =>
  `<?xml version="1.0" encoding="UTF-8"?>\n<quiz>\n${questions.join('\n')}\n</quiz>`;

const LARGER = 'function larger(a, b) { return a > b ? a : b; }';
const larger = question(
  'Größer',
  [
    testcase('console.log(larger(1, 2));', '2', { attributes: 'useasexample="1"' }),
    testcase('console.log(larger(9, -4));', '9\n', { display: 'HIDE' }),
  ],
  {
    prompt: '<p>Write <code>larger</code>:</p><pre>a &lt; b\n  b</pre><img src="a.png">',
    answer: LARGER,
    defaultgrade: '2.0000000',
  },
);
const python = question('Square', [testcase('print(sqr(3))', '9')], {
  coderunnertype: 'python3',
  prompt: '<p>Square it.</p>',
  answer: 'def sqr(n): return n * n',
});
const PILE =
  'class Pile { items = []; add(item) { return this.items.push(item); } get top() { return this.items.at(-1); } }';
const SHOUT = "console.log(require('fs').readFileSync(0, 'utf8').toUpperCase());";
const WORD =
  "const { first } = require('./lists.js');\nconst word = () => first(require('fs').readFileSync('words.txt', 'utf8').split(' '));";

const bank = bankOf(
  '<question type="category"><category><text>Week 4</text></category></question>',
  larger,
  question(
    'Pile',
    [
      testcase('const p = new Pile(); p.add(4); console.log(p.top); p.add(5);', '4', {
        attributes: 'mark="3.0"',
        display: 'HIDE_IF_FAIL',
      }),
      testcase('console.log(new Pile().top);', 'undefined'),
    ],
    { answer: PILE, allornothing: '0', defaultgrade: '4', answerpreload: 'class Pile {}', penaltyregime: '50' },
  ),
  question('Shout', [testcase('', 'HI', { stdin: 'hi' })], { answer: SHOUT }),
  question(
    'Word',
    [
      testcase('console.log(word())', 'ant'),
      file('words.txt', 'ant bee'),
      file('lists.js', 'exports.first = (all) => all[0];'),
    ],
    { answer: WORD },
  ),
  question('Mistyped', [testcase('console.log(one())', '2')], { answer: 'const one = () => 1;' }),
  question('Larger again', [testcase('console.log(larger(1, 2));', '2')], { answer: LARGER }),
  question('Templated', [testcase('f()', '')], {
    answer: 'function f() {}',
    template: '{{ STUDENT_ANSWER }} check();',
  }),
  question('A prototype', [], { prototypetype: '2' }),
  python,
  `<question type="essay">${text('name', 'Why')}</question>`,
);

const course = makeFolder({ 'bank.xml': bank });
let said: string;
beforeAll(async () => {
  const { stdout, stderr } = await seedmark(['new', 'work', '--from', 'bank.xml'], { cwd: course });
  said = stdout + stderr;
});

test('each nodejs question keeps its prompt, tests, marks, starter and support', async () => {
  expect(readJson(course, 'questions/work/assignment.json')).toMatchObject({
    questions: ['größer', 'pile', 'shout', 'word'],
    penalties: '10, 20, ...',
    support: ['lists.js'],
  });
  expect(readJson(course, 'questions/work/größer.json')).toMatchObject({
    prompt: expect.stringContaining('Write `larger`:\n\n```\na < b\n  b\n```'),
    marks: 2,
    tests: [
      { code: 'console.log(larger(1, 2));', prints: '2', example: true },
      { code: 'console.log(larger(9, -4));' },
      { args: [1, 2] },
      { args: [9, -4] },
      { random: { count: 50 } },
    ],
  });
  expect(readJson(course, 'questions/work/pile.json').tests).toMatchObject([
    { weight: 3, display: 'hide-if-fail' },
    { display: 'show' },
  ]);
  expect(read(course, 'reference/work/starter/pile.js')).toBe('class Pile {}\n');
  expect(await seedmark(['validate'], { cwd: course })).toMatchObject({ code: 0 });
});

test('answers earn what they would in CodeRunner, but remembering the tests is not enough', async () => {
  writeTree(course, {
    'submissions/work/right/größer.ts': 'const larger = (a: number, b: number): number => Math.max(a, b);',
    'submissions/work/right/pile.js': PILE.replace('return this.items.push', 'this.items.push'),
    'submissions/work/right/shout.js': SHOUT,
    'submissions/work/right/word.js': WORD,
    'submissions/work/wrong/größer.js': 'const larger = (a) => (a === 1 ? 2 : 9);',
    'submissions/work/wrong/pile.js': PILE.replace('at(-1)', 'at(-1) ?? null'),
  });
  const { student } = await gradeCourse(course);
  const marks = (id: string) => student(id).questions.map(({ mark }) => mark);
  expect([marks('right'), marks('wrong')]).toEqual([
    [2, 4, 1, 1],
    [0, 3, 0, 0],
  ]);
});

test('all that is left out is named, and a draft keeps its texts', () => {
  for (const notice of [
    /größer comes without 1 image/,
    /penalties "50" of pile are left out/,
    /mistyped is a draft.*pin/,
    /larger-again is a draft.*größer has its own larger/,
    /templated is a draft.*template/,
    /"A prototype" is left out/,
    /square is a draft.*python3. Write the reference/,
    /"Why" is left out.*essay/,
  ])
    expect(said).toMatch(notice);
  expect(readJson(course, 'drafts/work/square.json')).toMatchObject({
    prompt: 'Square it.',
    tests: [{ code: 'print(sqr(3))', prints: '9' }],
  });
  expect(read(course, 'drafts/work/square/sample-answer.txt')).toContain('def sqr');
});

test('a bank of drafts alone makes no assignment, however it was saved', async () => {
  const saved = Buffer.from(`\ufeff\r\n${bankOf(python).replaceAll('\n', '\r\n')}`, 'utf16le');
  const cwd = makeFolder({ 'BANK.XML': saved });
  expect(await seedmark(['new', 'work', '--from', 'BANK.XML'], { cwd })).toMatchObject({ code: 0 });
  expect([read(cwd, 'drafts/work/square.json'), existsSync(join(cwd, 'questions'))]).toEqual([
    read(course, 'drafts/work/square.json'),
    false,
  ]);
});

test('a file that is cut short, or is no bank, is refused with its cause', async () => {
  const cwd = makeFolder({ 'cut.xml': bankOf(larger).slice(0, -8), 'other.xml': '<html/>' });
  const refusal = (name: string) => seedmark(['new', 'work', '--from', name], { cwd });
  expect(await refusal('cut.xml')).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/^cut.xml:\d+ +This is not well-formed XML/),
  });
  expect(await refusal('other.xml')).toMatchObject({ code: 2, stderr: expect.stringContaining('"Moodle XML format"') });
});
