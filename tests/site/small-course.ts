// A course with one small assignment for each way of answering.
const question = (prompt: string, fields: object) => ({ prompt, ...fields });

export const DOUBLE = 'export function double(n: number): number {\n  return n * 2;\n}\n';
export const QUADRUPLE = 'export function quadruple(n: number): number {\n  return double(double(n));\n}\n';
const NEGATE = 'export function negate(all: number[]): void {\n  all.forEach((n, at) => (all[at] = -n));\n}\n';

export const FUNCTIONS = {
  'questions/sums/assignment.json': {
    title: 'Sums',
    penalties: '10, 20, ...',
    questions: ['double', 'quadruple', 'negate'],
  },
  'questions/sums/double.json': question('Write `double`. <b>Not bold.</b>', {
    function: 'double',
    tests: [{ args: [2], example: true }, { args: [7351] }],
  }),
  'questions/sums/quadruple.json': question('Write `quadruple`.', {
    function: 'quadruple',
    uses: ['double'],
    tests: [{ args: [3], example: true }, { args: [0] }],
  }),
  'questions/sums/negate.json': question('Write `negate`.', {
    function: 'negate',
    compare: { args: true },
    tests: [{ args: [[1, 2]], example: true }],
  }),
  'reference/sums/sums.ts': `${DOUBLE}${QUADRUPLE}${NEGATE}function secretHelper(): string {\n  return 'secret';\n}\n`,
};

export const GREETER = "const name = prompt('Name? ');\nconsole.log(`Hello, ${name}!`);\n";

export const PROGRAM = {
  'questions/greet/assignment.json': { title: 'Greeting', questions: ['greet'] },
  'questions/greet/greet.json': question('Greet the user.', {
    program: 'greet.ts',
    tests: [{ stdin: 'Ada\n', example: true }, { stdin: 'Grace\n' }],
  }),
  'reference/greet/greet.ts': GREETER,
};

export const COUNTER = `import { STEP } from './step.js';
export class Counter {
  count = 0;
  add(): number {
    return (this.count += STEP);
  }
}
`;

export const CLASS_AND_ESSAY = {
  'questions/counter/assignment.json': { title: 'Counter', support: ['step.ts'], questions: ['counter', 'style'] },
  'questions/counter/counter.json': question('Write `Counter`.', {
    class: 'Counter',
    observe: ['count'],
    tests: [{ calls: [['add'], { wait: 50 }, ['add']], example: true }],
  }),
  'questions/counter/style.json': question('Your code should be easy to read.', { manual: true, marks: 2 }),
  'reference/counter/counter.ts': COUNTER,
  'reference/counter/step.ts': 'export const STEP = 5;\n',
};

export const OWN_TESTS = {
  'questions/testing/assignment.json': { title: 'Testing', questions: ['catch'] },
  'questions/testing/catch.json': question('Test `double`.', { studentTests: 'double.test.ts', bugs: 'bugs' }),
  'reference/testing/double.ts': DOUBLE,
  'reference/testing/bugs/squares.ts': DOUBLE.replace('n * 2', 'n * n'),
};

export const PAGE_HTML = `<!doctype html>
<html lang="en">
<title>Clicks</title>
<button id="add">Add</button>
<p id="count">0</p>
<script type="module" src="main.js"></script>
`;
export const PAGE_SCRIPT = `let count = 0;
document.querySelector('#add')!.addEventListener('click', () => {
  document.querySelector('#count')!.textContent = String(++count);
});
`;

export const PAGE = {
  'questions/clicks/assignment.json': { title: 'Clicks', questions: ['count'] },
  'questions/clicks/count.json': question('Count the clicks on `#add` in `#count`.', {
    page: 'index.html',
    observe: ['#count'],
    tests: [{ steps: [['click', '#add']], example: true }],
  }),
  'reference/clicks/index.html': PAGE_HTML,
  'reference/clicks/main.ts': PAGE_SCRIPT,
};

export const HALF = 'export function half(n) {\n  return n / 2;\n}\n';

export const PROJECT = {
  'questions/halves/assignment.json': { title: 'Halves', runner: 'node', questions: ['half'] },
  'questions/halves/half.json': question('Make the tests pass.', {
    tests: [{ suite: 'test/half.test.js', example: true }],
  }),
  'reference/halves/package.json': { type: 'module' },
  'reference/halves/src/half.js': HALF,
  'reference/halves/test/half.test.js': `import assert from 'node:assert';
import { test } from 'node:test';
import { half } from '../src/half.js';

test('halves 8', () => assert.strictEqual(half(8), 4));
`,
};

export const LAST = 'export type Last<T extends unknown[]> = T extends [...unknown[], infer L] ? L : never;\n';

export const TYPE = {
  'questions/types/assignment.json': { title: 'Types', questions: ['last'] },
  'questions/types/last.json': question('Write `Last`.', {
    type: 'Last',
    tests: [{ args: ['[1, 2]'], example: true }, { args: ['[]'] }],
  }),
  'reference/types/last.ts': LAST,
};

export const LINT = {
  'questions/tidy/assignment.json': { title: 'Tidy code', questions: ['half', 'lint'] },
  'questions/tidy/half.json': question('Write `half`.', { function: 'half', tests: [{ args: [8], example: true }] }),
  'questions/tidy/lint.json': question('Keep to the rules.', { lint: 'eslint.config.js', marks: 2, perProblem: 0.5 }),
  'reference/tidy/half.js': HALF,
  'reference/tidy/eslint.config.js': "export default [{ rules: { 'no-var': 'error' } }];\n",
};
