import { beforeAll, describe, expect, test } from 'vitest';
import { seedmark } from '../support/command.js';
import { type Graded, gradeCourse, makeCourse } from '../support/marks.js';

const reference = {
  least: 'export const least = (xs: number[]): number => Math.min(...xs);',
  area: 'export const area = (w: number, h: number): number => w * h;',
  cost: 'export const cost = (n: number): number => n * 3;',
  Queue: `export class Queue { #items: number[] = [];
    add(n: number) { this.#items.push(n); } size() { return this.#items.length; } }`,
  Tag: 'export class Tag { constructor(private text: string) {} show() { console.log(this.text); } }',
  ticket: 'let issued = 0;\nexport const ticket = (step: number): number => (issued += step);',
  coin: "export const coin = (): string => (Math.random() < 0.5 ? 'heads' : 'tails');",
  count: "import { readFileSync } from 'node:fs';\nexport const count = () => readFileSync('a.txt', 'utf8').length;",
};
const solution = (changes = {}) => Object.values({ ...reference, ...changes }).join('\n');
const example = (...args) => ({ args, example: true });
const small = { type: 'integer', minimum: 1, maximum: 9 };

const questions = {
  least: { function: 'least', tests: [example([8, 5]), example([2, 7]), { random: { count: 20 } }] },
  area: { function: 'area', tests: [example(2, 3), { random: { count: 40, args: [small, small] } }] },
  cost: { function: 'cost', allOrNothing: false, tests: [example(2), { args: [86421] }] },
  Queue: { class: 'Queue', tests: [{ new: [], calls: [['add', 4], ['size']], example: true }] },
  Tag: { class: 'Tag', tests: ['a', 'b'].map((text) => ({ new: [text], calls: [['show']], example: true })) },
  ticket: { function: 'ticket', tests: [example(1), example(5)] },
  coin: { function: 'coin', chance: true, tests: [example()] },
  count: { function: 'count', tests: ['x', 'xyz'].map((text) => ({ files: { 'a.txt': text } })) },
};

const right = {
  same: {},
  memo: {
    area: 'const memo = {};\nexport const area = (w, h) => (memo[`${w},${h}`] ??= w * h);',
    least:
      'let low;\nexport function least(xs) { low = Infinity; for (const x of xs) if (x < low) low = x; return low; }',
  },
  'counts-instances': {
    Tag: 'export class Tag { static made = 0; constructor(private t) { Tag.made++; } show() { console.log(this.t); } }',
  },
  'reads-once': {
    count:
      "import fs from 'node:fs';\nlet text;\nexport const count = () => (text ??= fs.readFileSync('a.txt', 'utf8')).length;",
  },
  'keeps-its-sides': {
    coin: "const sides = ['heads', 'tails'];\nexport const coin = () => (Math.random() < 0.5 ? sides.reverse() : sides)[0];",
  },
};

const globalLeast = 'let low = Infinity;\nexport const least = (xs) => (low = Math.min(low, ...xs));';
const wrong = {
  'global-least': { least: globalLeast },
  'with-own-method': { least: `(Array.prototype as any).last = () => 0;\n${globalLeast}` },
  'memo-by-sum': { area: 'const memo = {};\nexport const area = (w, h) => (memo[w + h] ??= w * h);' },
  'on-the-function': { area: 'export function area(w, h) { return ((area.memo ??= {})[w] ??= w * h); }' },
  'tires-late': { area: 'let calls = 0;\nexport const area = (w, h) => (++calls > 12 ? 0 : w * h);' },
  'after-hidden': { cost: 'let big = 0;\nexport const cost = (n) => (n > 100 ? (big = n) * 3 : n * 3 + big);' },
  'static-items': {
    Queue:
      'export class Queue { static items = []; add(n) { Queue.items.push(n); } size() { return Queue.items.length; } }',
  },
  'reset-items': {
    Queue:
      'let items;\nexport class Queue { constructor() { items = []; } add(n) { items.push(n); } size() { return items.length; } }',
  },
  'global-text': { Tag: 'let text;\nexport class Tag { constructor(t) { text = t; } show() { console.log(text); } }' },
  'tossed-once': { coin: "const side = Math.random() < 0.5 ? 'heads' : 'tails';\nexport const coin = () => side;" },
  'tossed-lazily': { coin: "let side;\nexport const coin = () => (side ??= Math.random() < 0.5 ? 'heads' : 'tails');" },
};

describe('state that leaks', () => {
  let course: string;
  let graded: Graded;
  beforeAll(async () => {
    const students = Object.entries({ ...right, ...wrong }).map(([id, changes]) => [id, solution(changes)]);
    course = makeCourse({ questions, reference: { 'work.ts': solution() }, students: Object.fromEntries(students) });
    graded = await gradeCourse(course);
  });

  test.each(Object.keys(right))('costs %s nothing', (id) => expect(graded.lost(id)).toEqual({}));

  test.each(Object.entries(wrong))('costs %s its question', (id, changes) =>
    expect(graded.lost(id)).toEqual({ [Object.keys(changes)[0]]: 'wrong' }),
  );

  test('is shown as the two calls that clash', () => {
    const { call, expected, got, message } = graded.question('global-least', 'least').counterexample;
    const leastOf = (line) => String(Math.min(...JSON.parse(/^least\((.*)\);$/.exec(line)[1])));
    expect(call.split('\n').map(leastOf)).toEqual([got, expected]);
    expect(message).toMatch(/right on its own/);
    const [first, second] = graded
      .question('memo-by-sum', 'area')
      .counterexample.call.split('\n')
      .map((line) => line.match(/\d+/g).map(Number));
    expect(first[0] + first[1]).toBe(second[0] + second[1]);
    expect(graded.question('tires-late', 'area').counterexample.call).toMatch(/^\/\/ …7 earlier calls\n/);
  });

  test('is shown as the two instances that clash', () => {
    expect(graded.question('static-items', 'Queue').counterexample.call).toBe(
      'const queue = new Queue();\nqueue.add(4);\nconst other = new Queue();\nother.add(4);\nqueue.size();',
    );
    expect(graded.question('global-text', 'Tag').counterexample).toMatchObject({ expected: 'a', got: 'b' });
  });

  test('fails the hidden test that it needs, and shows nothing of it', () => {
    const result = graded.question('after-hidden', 'cost');
    expect(result.mark).toBe(0.5);
    expect(result.tests.map(({ outcome }) => outcome)).toEqual(['passed', 'failed']);
    expect(graded.page('after-hidden')).toContain('keeps its value from one call to the next');
    expect(graded.page('after-hidden') + graded.page('after-hidden', 'html')).not.toMatch(/8642\d/);
  });

  test('is found by precheck, and listed by explain', async () => {
    const precheck = await seedmark(['precheck', 'submissions/work/global-least'], { cwd: course });
    expect(precheck.code).toBe(1);
    expect(precheck.stdout).toContain('right on its own');
    const explain = await seedmark(['explain', 'work', '--student', 'memo-by-sum', '--question', 'area'], {
      cwd: course,
    });
    expect(explain.stdout).toContain('right on its own');
  });
});
