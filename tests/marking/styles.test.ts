// Right code in any style gets its marks, and a beginner's accident costs only what it touches.
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { repository } from '../support/folders.js';
import { type Graded, gradeCourse, makeCourse } from '../support/marks.js';

const total = `function total(numbers: number[]): number {
  let sum = 0;
  for (const n of numbers) {
    sum += n;
  }
  return sum;
}`;
const greet = `function greet(name: string): void {
  console.log('Hello, ' + name + '!');
}`;
const ask = `function ask(): number {
  return Number(prompt('Number? '));
}`;
const join3 = (...parts: string[]) => parts.join('\n\n');
const right = join3(total, greet, ask);
const untyped = right.replace(/: (number\[\]|number|string|void)/g, '');
const withTotal = (text: string) => join3(text, greet, ask);
const utf16 = (text: string) => Buffer.from(`\ufeff${text}`, 'utf16le');

const rightAnswers = {
  arrows: withTotal('export const total = (xs: number[]) => xs.reduce((a, b) => a + b, 0);'),
  'default-export': withTotal('export default function total(xs: number[]) { return xs.reduce((a, b) => a + b, 0); }'),
  'renamed-export': withTotal(
    'function add(xs: number[]) { return xs.reduce((a, b) => a + b, 0); }\nexport { add as total };',
  ),
  alias: right.replace('function total', 'function sum_all'),
  'common-js': {
    'basics.js': `module.exports = { total: (xs) => xs.reduce((a, b) => a + b, 0), greet(name) { console.log('Hello, %s!', name); } };\nmodule.exports.ask = () => +prompt('Number? ');`,
  },
  'computed-exports': {
    'basics.js': `Object.assign(exports, (function () { ${untyped}\nreturn { total, greet, ask }; })());`,
  },
  'chained-exports': {
    'basics.js': untyped.replace('function total', 'module.exports = exports = function total'),
  },
  'guarded-exports': {
    'basics.js': `${untyped.replace('function total', 'function add')}\nif (typeof module !== 'undefined') module.exports.total = add;`,
  },
  'undeclared-functions': {
    'basics.js': untyped
      .replace('function total', 'total = function')
      .replace('function greet', 'globalThis.greet = function')
      .replace('function ask', 'this.ask = function'),
  },
  'declared-require': join3(
    "declare var require: any;\nconst { abs } = require('node:os') && Math;",
    right.replace('sum = 0', 'sum = abs(0)'),
  ),
  'function-named-require': join3(
    'function require(holds: boolean) {}',
    right.replace('return sum', 'require(true); return sum'),
  ),
  'import-below-its-use': {
    'basics.ts': `const start = zero();\n${right.replace('sum = 0', 'sum = start')}\nimport { zero } from './zero';`,
    'zero.ts': 'export const zero = () => 0;',
  },
  'field-from-parameter':
    withTotal(`class Sum { value = this.xs.reduce((a, b) => a + b, 0); constructor(private xs: number[]) {} }
const total = (xs: number[]) => new Sum(xs).value;`),
  'older-decorator':
    withTotal(`function negated(target: object, key: string, descriptor: PropertyDescriptor) { const old = descriptor.value; descriptor.value = (xs: number[]) => -old(xs); }
class Sums { @negated static of(xs: number[]) { return xs.reduce((a, b) => a - b, 0); } }
const total = (xs: number[]) => Sums.of(xs);`),
  'one-declaration': withTotal(
    'export const /* all */\n  add = (a, b) => a + b, name = prompt("Name?"), // asks\n  total = (xs) => xs.reduce(add, 0), trial = total(null)',
  ),
  'var-module': {
    'basics.js': `var module = module || {};\n${untyped.replace('function total', 'module.exports.total = function')}`,
  },
  'own-exports': withTotal(
    'const exports = 0;\nconst start = ({ exports }: { exports: number }) => exports;\nconst total = (xs: number[]) => xs.reduce((a, b) => a + b, start({ exports }));',
  ),
  'trial-call-overwrites': { 'basics.js': `${untyped}\nvar total = total([1, 2]);` },
  'sloppy-js': { 'basics.js': untyped.replace('let sum', 'sum').replace('const n', 'n') },
  'many-files': {
    'basics.ts': `import { add } from './lib/add';\nimport zero from './zero.json';\nexport * from './talk.js';\nimport './lib/Other.ts';\nexport const total = (xs: number[]) => xs.reduce(add, zero.value);`,
    'lib/add.ts': 'export const add = (a: number, b: number) => a + b;',
    'lib/other.ts': 'export {};',
    'zero.json': '{ "value": 0 }',
    'talk.ts': `export ${greet}\nexport ${ask}`,
  },
  'home-file-wins': {
    'basics.ts': right,
    'attempt1.ts': 'export function total() { return -1; }',
    'basics.test.ts': 'function greet() {}',
  },
  typescript: withTotal(`enum Start { Zero }
namespace Sums { export class Sum { #by = 1; constructor(private readonly xs: number[]) {} *[Symbol.iterator]() { for (const x of this.xs) yield x * this.#by; } } }
function total(xs: number[]): number;
function total(xs: number[]) { return [...new Sums.Sum(xs)].reduce((a, b) => a + b, Start.Zero as number); }`),
  'async-and-timers': withTotal(`const zero = await new Promise<number>((resolve) => setTimeout(resolve, 60_000, 0));
function total(xs: number[]) { void new Promise((resolve) => setTimeout(resolve, 3_600_000)); return xs.reduce((a, b) => a + b, zero); }`),
  'busy-wait': withTotal(
    'function total(xs: number[]) { const end = Date.now() + 200; while (Date.now() < end); return xs.reduce((a, b) => a + b, 0); }',
  ),
  'deep-recursion': withTotal(
    'const down = (n: number): number => (n === 0 ? 0 : down(n - 1));\nconst total = (xs: number[]): number => xs.reduce((a, b) => a + b, down(10_000));',
  ),
  'slow-but-honest': withTotal(
    'function total(xs: number[]) { let sum = 0; for (let i = 0; i < 1000; i++) for (let j = 0; j < 1000; j++) sum = 0; return xs.reduce((a, b) => a + b, sum); }',
  ),
  'own-require': {
    'basics.mjs': `import { createRequire } from 'node:module';\nconst require = createRequire(import.meta.url);\nconst __dirname = require('path').sep;\n${untyped}`,
  },
  eval: withTotal('function total(xs: number[]) { return eval(["0", ...xs.map((_, i) => `xs[${i}]`)].join("+")); }'),
  polyfill: withTotal(
    '(Array.prototype as any).sum = function () { return this.reduce((a: number, b: number) => a + b, 0); };\nconst total = (xs: any) => xs.sum();',
  ),
  'broken-polyfill': join3('Array.prototype.map = () => [];\nJSON.stringify = () => "";', right),
  'changed-built-ins-and-a-library': join3(
    '(Object.prototype as any).extra = 1;\nArray.prototype.map = () => [];',
    right.replace("'Hello, ' + name + '!'", "require('node:util').format('Hello, %s!', name)"),
  ),
  'unused-module': join3(
    "import { execSync } from 'node:child_process';\nimport axios from 'axios';\nconst unused = () => [execSync, axios];",
    right,
  ),
  packages: withTotal(
    "import _ from 'lodash';\nimport flatten from 'lodash/flatten';\nimport { pipe, sum } from 'ramda';\nconst total = pipe((xs: number[]) => flatten(_.chunk(xs, 2)), sum);",
  ),
  support: {
    'basics.ts': withTotal(
      "import { fold } from './given/fold';\nimport { zero } from '@given/fold';\nconst total = (xs: number[]) => fold(xs, zero);",
    ),
    'given/fold.ts': 'export const fold = () => -1;',
  },
  'trial-calls': join3(
    right,
    'console.log(total([1]));\ngreet("me");\nconst answer = ask();\nthrow new Error("oops");\nnothing();',
  ),
  'main-loops': join3(
    right,
    'function main() { while (true) { try { greet(String(ask())); } catch {} } }\nmain();\nfor (;;) {}\nprocess.exit(1);',
  ),
  'async-main': join3(
    right,
    'async function main() { await 0; for (;;) total([]); }\nmain();\nsetInterval(() => greet("tick"), 1);\nPromise.reject(new Error("lost"));',
  ),
  'needs-later-constant': withTotal(
    'null.x;\nconst ZERO = 0;\nconst total = (xs: number[]) => xs.reduce((a, b) => a + b, ZERO);',
  ),
  'top-level-regex': join3(right, '/^(a+)+$/.test("a".repeat(50) + "b");'),
  'debug-prints': right.replace('sum += n;', 'sum += n; console.log("sum is", { sum }, "x".repeat(1e6));'),
  'type-error': right.replace('let sum = 0', 'let sum: string = 0'),
  'word-processor': right.replace("'Hello, '", '“Hello, ”').replace("'!'", '‘!’').replace('let sum', 'let\u00a0sum'),
  'utf-16': { 'Basics.TS': utf16(right.replaceAll('\n', '\r\n')) },
  'windows-1252': { 'basics.ts.txt': Buffer.from(`// café\n${right}`, 'latin1') },
  'downloaded-twice': { 'basics (1).ts': right },
  'declared-twice': join3(right, 'const x = 1;\nconst x = 2;'),
  'broken-trial-call': join3(total, 'console.log(total([1, 2])', greet, ask),
};

const breaksOnlyTotal = {
  'unclosed-brace': right.replace('    sum += n;\n  }', '    sum += n;'),
  'extra-brace': right.replace('    sum += n;\n  }', '    sum += n;\n  }}'),
  'unclosed-string': right.replace('let sum = 0', 'let sum = "0'),
  'unclosed-template': right.replace('let sum = 0', 'let sum = `0'),
  'bad-operator': right.replace('sum += n', 'sum += * n'),
  'misspelt-keyword': right.replace('function total', 'functon total'),
  'let-twice': right.replace('let sum = 0;', 'let sum = 0; let sum = 1;'),
  'await-outside-async': right.replace('sum += n', 'sum += await n'),
  unindented: right.replace('    sum += n;\n  }', '    sum += n;').replace(/^ +/gm, ''),
  indented: right.replace('    sum += n;\n  }', '    sum += n;').replace(/^/gm, '    '),
  'broken-helper': withTotal(
    'function add(a: number, b: number) {\n  return a + ;\n}\nfunction total(xs: number[]) {\n  return xs.reduce(add, 0);\n}',
  ),
};

const slips = {
  misnamed: right.replace('function total', 'function Total'),
  stub: withTotal('function total(numbers: number[]): number {\n  // TODO\n}'),
  'global-total': `let sum = 0;\n${right.replace('  let sum = 0;\n', '')}`,
  crashes: right.replace('return sum;', 'return (numbers as any).size.valueOf();'),
  'uses-module': withTotal("import { execSync } from 'node:child_process';\nconst total = () => execSync('true');"),
  'changes-constant': withTotal(
    'const sum = 0;\nfunction total(xs: number[]) { for (const n of xs) sum += n; return sum; }',
  ),
  empty: '',
  pdf: { 'basics.ts': '%PDF-1.7\n%\u00e2\u00e3\n1 0 obj' },
};

let graded: Graded;

beforeAll(async () => {
  const numbers = { type: 'array', items: { type: 'integer', minimum: -9, maximum: 9 }, maxItems: 6 };
  const course = makeCourse({
    settings: {
      support: ['given'],
      packages: ['lodash', 'ramda'],
      compilerOptions: { paths: { '@given/*': ['./given/*'] } },
    },
    questions: {
      total: {
        function: 'total',
        aliases: ['sum_all'],
        tests: [{ args: [[1, 2]], example: true }, { random: { count: 8, args: [numbers] } }],
      },
      greet: { function: 'greet', tests: [{ args: ['Ada'] }, { code: 'greet("Al"); greet("Bo")' }] },
      ask: { function: 'ask', tests: [{ args: [], stdin: '4\n' }] },
    },
    reference: {
      'basics.ts': right,
      'given/fold.ts':
        'export const zero = 0;\nexport const fold = (xs: number[], start: number) => xs.reduce((a, b) => a + b, start);',
    },
    students: { ...rightAnswers, ...breaksOnlyTotal, ...slips },
  });
  symlinkSync(join(repository, 'node_modules'), join(course, 'node_modules'));
  graded = await gradeCourse(course);
});

test.each(Object.keys(rightAnswers))('%s gets full marks', (id) => expect(graded.lost(id)).toEqual({}));

test.each(Object.keys(breaksOnlyTotal))('%s costs one question', (id) => {
  expect(graded.lost(id)).toEqual({ total: 'compile-error' });
  expect(graded.question(id, 'total').place?.line).toBeLessThan(8);
});

describe('what the student is told', () => {
  const total = (id: string) => graded.question(id, 'total');

  test('a wrong name names the nearest', () => {
    expect(total('misnamed')).toMatchObject({ status: 'missing', message: expect.stringContaining('found `Total`') });
  });
  test('a stub is missing', () => expect(total('stub').status).toBe('missing'));
  test('a total kept in a global', () => expect(total('global-total').counterexample?.hint).toMatch(/global/));
  test("a crash is at the student's line", () => {
    expect(total('crashes')).toMatchObject({
      status: 'runtime-error',
      counterexample: { place: { file: 'basics.ts', line: 6 } },
    });
  });
  test('a constant stays constant, as in Node', () => expect(total('changes-constant').status).toBe('runtime-error'));
  test('a refused module is named, with what is allowed', () => {
    expect(total('uses-module').counterexample?.got).toMatch(/node:child_process.*readline/);
  });
  test('a type error is shown with its line', () => {
    expect(graded.student('type-error').diagnostics[0]).toMatchObject({
      kind: 'type',
      place: { file: 'basics.ts', line: 2 },
    });
  });
  test.each(['arrows', 'many-files', 'typescript', 'async-and-timers', 'support', 'alias'])(
    '%s has no false type error',
    (id) => {
      expect(graded.student(id).diagnostics).toEqual([]);
    },
  );
  test('skipped statements are listed', () => {
    expect(total('trial-calls').skippedAtLoad?.map(({ place }) => place?.line)).toEqual([20, 21]);
  });
  test('a file that is no code says what it is', () => {
    expect(graded.student('pdf').refusal).toMatch(/PDF/);
    expect(graded.student('empty').refusal).toMatch(/empty/);
  });
});

test('with `typeErrors: "fail"`, a type error costs the questions whose code holds it', async () => {
  const { lost } = await gradeCourse(
    makeCourse({
      settings: { typeErrors: 'fail' },
      questions: {
        total: { function: 'total', tests: [{ args: [[1]] }] },
        greet: { function: 'greet', tests: [{ args: ['A'] }] },
      },
      reference: { 'basics.ts': right },
      students: {
        inside: rightAnswers['type-error'],
        helper: withTotal('const add = (a, b) => a + b;\nconst total = (xs: number[]) => xs.reduce(add, 0);'),
        outside: join3(right, 'const unused: string = 1;'),
        'own-prompt': join3("const prompt = require('prompt-sync')();\nclass Event {}", right),
      },
    }),
  );
  expect(['inside', 'helper', 'outside', 'own-prompt'].map(lost)).toEqual([
    { total: 'compile-error' },
    { total: 'compile-error' },
    {},
    {},
  ]);
});
