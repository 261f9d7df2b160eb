// What each rule means. A sample writes one function, and counts only in the question about that function.
import { beforeAll, expect, test } from 'vitest';
import { seedmark } from '../support/command.js';
import { type Graded, gradeCourse, makeCourse } from '../support/marks.js';

const LOOP = 'let t = 0; for (let i = 1; i <= n; i++) t += i;';
const FORMULA = '(n * (n + 1)) / 2';

type Samples = Record<string, [right: string[], broken: string[]]>;

/** For each question: the code that keeps its rules, and the code that gives right answers and breaks them. */
const samples: Samples = {
  recursive: [
    [
      'const recursive = (n) => (n <= 2 ? [0, 1, 3][n] : n + recursive(n - 1));',
      'function recursive(n) { const go = (a, b) => (a > b ? 0 : a === b ? a : go(a, (a + b) >> 1) + go(((a + b) >> 1) + 1, b)); return go(1, n); }',
      'const odd = (n) => n + recursive(n - 1)\nfunction recursive(n) { return n && odd(n) }',
      'const known = [0];\nconst recursive = (n) => (known[n] ??= n + recursive(n - 1));\nconsole.log(recursive(50));',
      'const memo = (f) => { const m = new Map(); return (n) => m.get(n) ?? m.set(n, f(n)).get(n); };\nfunction slow(n) { return n && n + recursive(n - 1); }\nconst recursive = memo(slow);',
      'function* down(n) { if (n) { yield n; yield* down(n - 1); } }\nconst recursive = (n) => [...down(n)].reduce((a, b) => a + b, 0);',
      'const later = async (n) => { await null; return n && n + (await later(n - 1)); };\nconst recursive = (n) => { let t = 0; (function go(k) { if (k) { t += k\n go(k - 1) } })(n); return t; };',
      'const step = (n, t) => (n ? () => step(n - 1, t + n) : t);\nfunction recursive(n) { let r = step(n, 0); while (typeof r === "function") r = r(); return r; }',
      'class Sum { static #of(n) { return n && n + this.#of(n - 1); } static of(n) { return Sum.#of(n); } }\nconst recursive = (n) => Sum.of(n);',
      'const recursive = (n) => (n ? [n - 1] : []).map(recursive).reduce((a, b) => a + b, n);',
      'function recursive(n, t) { if (t === undefined) return recursive(n, 0); return n ? recursive(n - 1, t + n) : t; }',
    ],
    [
      `function recursive(n) { if (n < 0) return recursive(-n); ${LOOP} return t; }`,
      `const idle = (k) => k && idle(k - 1);\nfunction recursive(n) { idle(n); return ${FORMULA}; }`,
      `const zero = (k) => k && zero(k - 1);\nconst recursive = (n) => (zero(n) < 0 ? 0 : ${FORMULA});`,
      `function recursive(n, again = true) { if (again) return recursive(n, false); ${LOOP} return t; }`,
      `function recursive(n) { const unused = (k) => k && unused(k - 1); return ${FORMULA}; }`,
      `function recursive(n) { [].map(recursive); return ${FORMULA}; }`,
      `const back = (n) => (n < 0 ? recursive(0) : ${FORMULA})\nconst recursive = (n) => back(n)`,
    ],
  ],
  awaited: [
    [
      'async function awaited(n) { await null; return n && n + (await awaited(n - 1)); }',
      'const awaited = (n) => new Promise((done) => { const go = (k, t) => (k ? setTimeout(go, 1, k - 1, t + k) : done(t)); go(n, 0); });',
    ],
    [`async function awaited(n) { return n < 0 ? awaited(0) : ${FORMULA}; }`],
  ],
  loopless: [
    [
      `function loopless(n) { function old() { ${LOOP} return t; } return ${FORMULA}; }`,
      `const slow = (n) => { ${LOOP} return t; };\nconst ways = { slow: (n) => slow(n), fast(n) { return ${FORMULA}; } };\nconst loopless = (n) => ways.fast(n);`,
      `class A { static of(n: number) { return ${FORMULA}; } constructor(n) { ${LOOP} } }\nconst loopless = (n) => A.of(n);`,
      `namespace N { export const fast = (n) => ${FORMULA}; export function slow(n) { ${LOOP} } }\nconst loopless = (n) => N.fast(n);`,
      `const known = {};\nconst loopless = (n) => (known[n] ??= ${FORMULA});\nfor (let i = 0; i < 3; i++) { known[0] = 0; console.log(loopless(i)); }`,
      `const known = {};\nconst sum = (n) => (known[n] ??= ${FORMULA});\nconst loopless = (n) => sum(n);\nfor (const n of [1, 2]) console.log(sum(n));`,
      `const two = [2];\nconst loopless = (n) => (n * (n + 1)) / two[0];\nfor (const x of two) console.log(x);`,
      `function A() {}\nA.prototype.fast = (n) => ${FORMULA};\nA.prototype.slow = function (n) { ${LOOP} };\nconst loopless = (n) => new A().fast(n);`,
    ],
    [
      'const sums = [0];\nfor (let i = 1; i < 99; i++) sums.push(sums[i - 1] + i);\nconst loopless = (n) => sums[n];',
      'const sums = [0];\nfunction fill(list) { for (let i = 1; i < 99; i++) list[i] = list[i - 1] + i; }\nfill(sums);\nconst loopless = (n) => sums[n];',
      `const ways: Record<string, (n: number) => number> = { slow(n) { ${LOOP} return t; } };\nconst loopless = (n) => ways['sl' + 'ow'.trim()](n);`,
      `const loopless = (n) => +{ valueOf() { ${LOOP} return t; } };`,
      `class A { t: number; constructor(n) { ${LOOP} this.t = t; } }\nconst loopless = (n) => new A(n).t;`,
      `class A { of(n) { return 0; } }\nclass B extends A { of(n) { ${LOOP} return t; } }\nconst loopless = (n) => (new B() as A).of(n);`,
      `const ways = { slow(n) { ${LOOP} return t; } };\nconst loopless = (n) => Object.values(ways)[0](n);`,
      `function loopless(n) { return inner(); function inner() { ${LOOP} return t; } }`,
    ],
  ],
  constant: [
    [`let unrelated = 1;\nconst constant = (n) => { const word = 'let var if'; return ${FORMULA}; };`],
    [
      `let two = 2;\nconst constant = (n) => (n * (n + 1)) / two;`,
      `var constant = (n) => ${FORMULA};`,
      `const constant = (n) => { if (n) return ${FORMULA}; return 0; };`,
    ],
  ],
  pure: [
    [
      'const pure = (xs) => [...xs].sort((a, b) => a - b);',
      'const pure = (xs: number[]) => xs.slice().sort((a, b) => b - a).reverse();',
      'function pure(xs: number[]) { const copy = Array.from(xs); copy.sort(); return copy; }',
      'const pure = (xs) => Object.assign(Array(xs.length).fill(0), xs.toSorted());',
      'class List { items: number[]; constructor(items: number[]) { this.items = items; } push(x: number) { return new List([...this.items, x]); } }\nconst pure = (xs) => xs.reduce((list, x) => list.push(x), new List([])).items.toSorted();',
      'exports.pure = (xs) => [...new Set(xs).add(xs[0])].sort();',
    ],
    [
      'const pure = (xs) => xs.sort();',
      'function pure(xs: number[]) { const same = xs; return same.sort(); }',
      'const same = (x) => x;\nconst pure = (xs) => same(xs).sort();',
      'function pure(xs: number[]) { const out: number[] = []; xs.forEach((x) => out.push(x)); return out.toSorted(); }',
      'function pure(xs) { xs = xs.toSorted(); return xs; }',
      'const seen = { calls: 0 };\nconst pure = (xs) => (seen.calls++, xs.toSorted());',
      'const pure = (xs) => (delete xs.extra, xs.toSorted());',
      'const pure = (xs) => Object.assign(xs, xs.toSorted());',
      'const pure = (xs) => Array.prototype.sort.call(xs);',
      'function pure(xs: number[]) { const set = new Set<number>(); for (const x of xs) set.add(x); return [...set].sort(); }',
    ],
  ],
  ordered: [
    [
      'const toSorted = (xs) => xs.map((_, i) => xs.find((x) => xs.filter((y) => y < x).length === i));\nconst ordered = (xs) => toSorted(xs);',
    ],
    ['const ordered = (xs) => xs.toSorted();', "const ordered = (xs: number[]) => xs['toSorted']();"],
  ],
  typed: [
    [
      'const typed = (n: number) => { const all = []; all.push(n); let t; t = all.map((x) => x + 1); return t[0]; };',
      'const other = (x) => x;\nconst typed: (n: number) => number = (n) => JSON.parse(`${n}`) + 1;',
    ],
    [
      'const typed = (n) => n + 1;',
      'const first = ([x]) => x;\nconst typed = (n: number) => first([n]) + 1;',
      'class Box { n; }\nconst typed = (n: number) => (new Box().n ?? n) + 1;',
    ],
  ],
  Tally: [
    [`class Tally { of(n) { return ${FORMULA}; } show(n) { ${LOOP} } }`],
    [`class Tally { of(n) { return this.slow(n); } slow(n) { ${LOOP} return t; } }`],
  ],
};

const rows = Object.entries(samples).flatMap(([question, lists]) =>
  lists.flatMap((list, isBroken) =>
    list.map((code, index) => ({
      question,
      code,
      id: `${question}-${isBroken}-${index}`,
      status: isBroken ? 'rule-broken' : 'correct',
    })),
  ),
);

const numbers = [{ args: [1], example: true }, ...[6, 7, 9, 12].map((n) => ({ args: [n] }))];
const lists = [{ args: [[3, 1, 2]] }];
const ask = (name: string, rules: object, tests: object[] = numbers) => ({ [name]: { function: name, rules, tests } });

let course: string;
let graded: Graded;

beforeAll(async () => {
  course = makeCourse({
    questions: {
      ...ask('recursive', { require: ['recursion'] }),
      ...ask('awaited', { require: ['recursion'] }, [{ args: [5] }]),
      ...ask('loopless', { forbid: ['loop'] }),
      ...ask('constant', { forbid: ['let', 'var', 'if'] }),
      ...ask('pure', { forbid: ['mutation'] }, lists),
      ...ask('ordered', { forbid: ['sort'] }, lists),
      ...ask('typed', { forbid: ['any-type', 'mutaton', 'Array.sort', 'Math.max', 'flatMap'] }),
      ...ask('shallow', { require: ['recursion'] }, [{ args: [1] }]),
      Tally: { class: 'Tally', rules: { forbid: ['loop'] }, tests: [{ new: [], calls: [['of', 4]] }] },
    },
    reference: {
      'work.ts': `export const recursive = (n: number): number => n && n + recursive(n - 1);
export const awaited = async (n: number): Promise<number> => n && n + (await awaited(n - 1));
export const shallow = (n: number): number => n && n + shallow(n - 1);
export const loopless = (n: number) => ${FORMULA};
export const constant = loopless;
export const pure = (xs: number[]) => xs.toSorted();
export const ordered = (xs: number[]) => xs.toSorted();
export const typed = (n: number) => n + 1;
export class Tally { of(n: number) { return ${FORMULA}; } }`,
    },
    students: Object.fromEntries(rows.map(({ id, code }) => [id, code])),
  });
  graded = await gradeCourse(course);
}, 300_000);

test.each(rows)('$id is $status', ({ id, question, status, code }) => {
  expect(graded.question(id, question).status, code).toBe(status);
});

test('a recursive call that never runs is pointed out', () => {
  expect(graded.question('awaited-1-0', 'awaited')).toMatchObject({
    message: expect.stringContaining('never ran'),
    place: { file: 'work.ts', line: 1 },
  });
});

test('precheck passes recursive code although its example only reaches the base case', async () => {
  const file = 'submissions/work/recursive-0-0';
  const run = await seedmark(['precheck', file, '--assignment', 'work', '--question', 'recursive'], { cwd: course });
  expect(run.code, run.stdout + run.stderr).toBe(0);
});

test('validate warns of words without effect, of a reference that breaks a rule, and of tests that cannot show recursion', async () => {
  const { code, stdout, stderr } = await seedmark(['validate'], { cwd: course });
  const text = (stdout + stderr).replace(/\s+/g, ' ');
  expect(code).toBe(0);
  expect(text.match(/Did you mean "\w+"/g)).toEqual(['Did you mean "mutation"', 'Did you mean "sort"']);
  expect(text.match(/breaks this question's rules at \S+/g)).toEqual([
    "breaks this question's rules at reference/work/work.ts:7.",
  ]);
  expect(text.match(/\w+(?=\.json\S* Warning: No test makes)/g)).toEqual(['shallow']);
});
