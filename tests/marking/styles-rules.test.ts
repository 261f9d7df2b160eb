// Rules, helpers and programs are found however the code is written. Each sample counts only in the questions it is for.
import { beforeAll, expect, test } from 'vitest';
import { type Graded, gradeCourse, makeCourse } from '../support/marks.js';

const js = (text: string) => ({ 'sums.js': text });

/** Types alone show that these call themselves. */
const plainlyRecursive = {
  named: 'const sum = function me(n: number): number { return n && n + me(n - 1); };',
  mutual: 'const step = (n: number): number => n && n + sum(n - 1);\nfunction sum(n: number) { return step(n); }',
  'handed-on': 'const sum = (n: number): number => n && n + [n - 1].map(sum)[0];',
  asserted: 'function sum(n: number) { return n && n + (sum as any)(n - 1); }',
  'assigned-later': 'function sum(n: number) { let go; go = (k) => k && k + go(k - 1); return go(n); }',
  wrapped: 'const memo = (f) => f;\nfunction sum(n) { const go = memo((k) => k && k + go(k - 1)); return go(n); }',
  constructor: 'class T { s; constructor(n) { this.s = n && n + new T(n - 1).s; } }\nconst sum = (n) => new T(n).s;',
  getter: `class T { constructor(public n: number) {} get s(): number { return this.n && this.n + new T(this.n - 1).s; } }
const sum = (n: number) => new T(n).s;`,
  callee: js('function sum(n) { return n && n + arguments.callee(n - 1); }'),
  'exported-by-computation': js(`module.exports = (() => {
  const step = (n) => n && n + sum(n - 1);
  function sum(n) { return step(n); }
  return { sum };
})();`),
  'own-method': js('module.exports = { sum(n) { return n && n + this.sum(n - 1); } };'),
};

const recursive = {
  ...plainlyRecursive,
  'own-export': js('module.exports = { sum: (n) => n && n + module.exports.sum(n - 1) };'),
  curried: 'const go = (total) => (n) => (n ? go(total + n)(n - 1) : total);\nconst sum = (n) => go(0)(n);',
  'given-itself': 'function sum(n) { const go = (f, k) => k && k + f(f, k - 1); return go(go, n); }',
  prototype: js(`function T(n) { this.n = n; }
T.prototype.s = function (make) { return this.n && this.n + make(this.n - 1).s(make); };
const sum = (n) => new T(n).s((k) => new T(k));`),
  interface: `interface List { s(): number }
class Link implements List { constructor(public n: number, public rest: List) {} s() { return this.n + this.rest.s(); } }
function sum(n: number) { let list: List = { s: () => 0 }; while (n) list = new Link(n--, list); return list.s(); }`,
};

const notRecursive = {
  'unused-recursion': 'const down = (n) => n && down(n - 1);\nconst sum = (n) => (n * (n + 1)) / 2;',
  'same-name-as-built-in': `class Bag { items: number[] = []; push(n: number) { return this.items.push(n); } }
const sum = (n: number) => (n * (n + new Bag().push(n))) / 2;`,
  'beside-recursion': js(`module.exports = (() => {
  const down = (k) => k && down(k - 1);
  return { down, sum: (n) => (n * (n + 1)) / 2 };
})();`),
  'asks-for-a-function': 'const sum = (n: any) => (n instanceof Function ? 0 : (n * (n + 1)) / 2);',
  super: `class A { s(n: number) { return (n * (n + 1)) / 2; } }
class B extends A { s(n: number) { return super.s(n); } }
const sum = (n: number) => new B().s(n);`,
  'module-as-argument': {
    'sums.ts': "import * as all from './half';\nexport const sum = (n: number) => Object.values(all)[0](n * (n + 1));",
    'half.ts': 'export const half = (n: number) => n / 2;',
  },
};

const wrongHelper = {
  arrow: 'const sum = (n) => -1;\nconst twice = (n) => 2 * sum(n);',
  'helper-assigned-later': 'let sum;\nsum = (n) => -1;\nconst twice = (n) => 2 * sum(n);',
  'helper-method': js('module.exports = { sum(n) { return -1; }, twice(n) { return 2 * this.sum(n); } };'),
  'helper-only-listed': js('const twice = (n) => 2 * sum(n);\nmodule.exports = { sum, twice };'),
  'helper-required': {
    'sums.js': "const sum = require('./sum');\nexports.twice = (n) => 2 * sum(n);",
    'sum.js': 'module.exports = function sum(n) { return -1; };',
  },
};

const project = {
  'src/index.ts': "import { six } from './six';\nconsole.log(six);",
  'src/six.ts': 'export const six = 6;',
  'src/point.ts': 'class P { label?: string; constructor(public x: number) {} }\nexport const point = (x) => new P(x);',
  'jest.config.js': 'module.exports = { verbose: true };',
};

const counts = (loop: string) => ({ 'count.ts': `let lines = 0;\n${loop}\nconsole.log(lines);` });
const toTheEnd = {
  'until-null': counts("while (prompt('') !== null) lines++;"),
  'until-thrown': counts("try { for (;;) { prompt(''); lines++; } } catch {}"),
  'all-at-once': counts("lines = require('fs').readFileSync(0, 'utf8').trim().split('\\n').length;"),
};

let graded: Graded;
const status = (id: string, question: string) => graded.question(id, question).status;

beforeAll(async () => {
  const tests = [{ args: [3] }];
  graded = await gradeCourse(
    makeCourse({
      questions: {
        required: { function: 'sum', rules: { require: ['recursion'] }, tests },
        forbidden: { function: 'formula', aliases: ['sum'], rules: { forbid: ['recursion'] }, tests },
        point: { function: 'point', tests },
        main: { program: 'main.ts', tests: [{ stdin: '' }] },
        count: { program: 'count.ts', tests: [{ stdin: 'a\nb\n' }] },
        twice: { function: 'twice', uses: ['sum'], tests },
      },
      reference: {
        'sums.ts': `export const sum = (n: number): number => n && n + sum(n - 1);
export const formula = (n: number) => (n * (n + 1)) / 2;
export const twice = (n: number) => 2 * sum(n);
export const point = (x: number) => new (class { y?: number; constructor(public x: number) {} })(x);`,
        'main.ts': 'console.log(6);',
        ...toTheEnd['until-thrown'],
      },
      students: { ...recursive, ...notRecursive, ...wrongHelper, ...toTheEnd, project },
    }),
  );
});

test.each(Object.keys(recursive))('%s meets a rule that requires recursion', (id) => {
  expect(status(id, 'required')).toBe('correct');
});

test.each(Object.keys(plainlyRecursive))('%s breaks a rule that forbids recursion', (id) => {
  expect(status(id, 'forbidden')).toBe('rule-broken');
});

test.each(Object.keys(notRecursive))('%s is no recursion', (id) => {
  expect([status(id, 'required'), status(id, 'forbidden')]).toEqual(['rule-broken', 'correct']);
});

test.each(Object.keys(wrongHelper))("%s is marked with the reference's helper", (id) => {
  expect(status(id, 'twice')).toBe('correct');
});

test('a program under another name is found among files that only declare things', () => {
  expect([status('project', 'main'), status('module-as-argument', 'main')]).toEqual(['correct', 'missing']);
});

test('a field that a class declares and never sets is no part of a result', () => {
  expect(status('project', 'point')).toBe('correct');
});

test.each(Object.keys(toTheEnd))('%s reads to the end of its input', (id) =>
  expect(status(id, 'count')).toBe('correct'),
);
