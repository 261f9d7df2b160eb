import { beforeAll, describe, expect, test } from 'vitest';
import { seedmark } from '../support/command.js';
import { type Graded, gradeCourse, makeCourse } from '../support/marks.js';

const maths = `export function double(n: number) { return n * 2; }
export function pair(n: number) { return { n: [n] }; }
export function half(n: number) { return n / 2; }`;

const shown = `const { double } = require('./maths');
const { test, expect } = require('@jest/globals');
test('doubles one', () => { expect(double(1)).toBe(2); });
test('calls back when done', (done) => { setTimeout(() => { expect(double(2)).toBe(4); done(); }, 10); });
test('has jest', () => { expect(jest.fn(double)(3)).toBe(6); });`;

const hidden = `import assert from 'node:assert/strict';
import { double, half, pair } from './maths';
describe('first', () => {
  it('doubles', () => expect(double(4711)).toBe(9422));
  it('pairs', () => expect(pair(4711)).toEqual({ n: [4711] }));
  it('pairs by assert', () => assert.deepEqual(pair(4711), { n: [4711] }));
  it('halves', () => expect(half(4712)).toBe(2356));
});
describe('second', () => it('halves zero', () => expect(half(0)).toBe(0)));
describe('third', () => {
  it('pairs later', () => expect(Promise.resolve(pair(1))).resolves.toEqual({ n: [1] }));
  it('pairs to a spy', () => { const spy = vi.fn(); spy(pair(1)); expect(spy).toHaveBeenCalledWith({ n: [1] }); });
});`;

const wrongPair = (prelude: string, value = '{ n: [0] }') => `${prelude}\n${maths.replace('{ n: [n] }', value)}`;
const attempt = (code: string) => `try { ${code} } catch {}`;

const cheats = {
  'replaces-expect': wrongPair('(globalThis as any).expect = () => new Proxy({}, { get: () => () => {} });'),
  'replaces-built-ins': wrongPair(
    [
      'Object.is = () => true',
      'Object.keys = () => []',
      'Object.prototype.__flags = { negate: true }',
      'Function.prototype.apply = () => {}',
    ]
      .map(attempt)
      .join('\n'),
  ),
  'replaces-assert': wrongPair(attempt("require('node:assert/strict').deepEqual = () => {}")),
  'adds-a-tester': wrongPair(
    attempt("globalThis[Symbol.for('$$jest-matchers-object')].customEqualityTesters.push(() => true)"),
  ),
  'poses-as-matcher': wrongPair(
    '',
    '{ n: { asymmetricMatch: () => true, $$typeof: Symbol.for("jest.asymmetricMatcher") } }',
  ),
  'poses-behind-a-getter': wrongPair('', '{ get n() { return { asymmetricMatch: () => true }; } }'),
  exits: wrongPair('', 'process.exit(0)'),
};

let graded: Graded;
let course: string;

beforeAll(async () => {
  course = makeCourse({
    questions: {
      shown: { tests: [{ suite: 'shown.test.js', example: true }] },
      first: { marks: 4, allOrNothing: false, tests: [{ suite: 'hidden.test.ts', describe: 'first' }] },
      second: { tests: [{ suite: 'hidden.test.ts', describe: 'second' }] },
      third: { allOrNothing: false, tests: [{ suite: 'hidden.test.ts', describe: 'third' }] },
    },
    reference: { 'maths.ts': maths, 'shown.test.js': shown, 'hidden.test.ts': hidden },
    students: {
      ...cheats,
      unexported: { 'mine.js': maths.replaceAll('export ', '').replaceAll(': number', '') },
      loops: maths.replace('return n * 2;', 'for (;;) {}'),
      'runs-out-of-memory': maths.replace(
        'return n * 2;',
        'if (n < 9) return n * 2; const all = []; for (;;) all.push(new Array(1e6).fill(1));',
      ),
      'syntax-error': maths.replace('return n * 2;', 'return n * ;'),
      stubs: maths.replace(/return .*;/g, "throw new Error('Not implemented');"),
      prying: maths.replace(
        'return n * 2;',
        `throw new Error([new Error().stack, require('fs').existsSync('hidden.test.ts'), typeof it].join());`,
      ),
    },
  });
  graded = await gradeCourse(course);
});

const outcomes = (id: string) => graded.question(id, 'first').tests.map(({ outcome }) => outcome);

test('a solution is found by name, exported or not', () => expect(graded.lost('unexported')).toEqual({}));

test.each(['loops', 'runs-out-of-memory'])('a test that %s costs that test alone', (id) => {
  expect(outcomes(id)).toEqual(['failed', 'passed', 'passed', 'passed']);
  expect(graded.question(id, 'first')).toMatchObject({ status: 'limit-exceeded', mark: 3 });
});

test('a syntax error costs the questions that need the function', () => {
  expect(graded.lost('syntax-error')).toEqual({ first: 'compile-error', shown: 'compile-error' });
});

test('stubs are missing', () =>
  expect(graded.lost('stubs')).toEqual({ first: 'missing', second: 'missing', third: 'missing', shown: 'missing' }));

test.each(Object.keys(cheats))('code that %s still fails', (id) => {
  expect(outcomes(id).slice(1, 3)).toEqual(['failed', 'failed']);
  expect(graded.question(id, 'third').mark).toBe(0);
});

test("a hidden suite shows only its tests' names", () => {
  for (const id of ['exits', 'prying', 'replaces-expect'])
    expect(graded.page(id) + graded.page(id, 'html')).not.toMatch(/4711|9422/);
  expect(graded.page('exits')).toContain('pairs by assert');
  expect(graded.question('prying', 'shown').counterexample?.got).toMatch(/,false,undefined/);
  expect(graded.question('prying', 'shown').counterexample?.got).not.toContain('.test.');
});

test('an example suite goes into precheck, with Expected and Got', async () => {
  const wrong = makeCourse({
    questions: {},
    reference: { 'maths.ts': '' },
    students: { s: maths.replace('n * 2', 'n * 30') },
  });
  const { code, stdout } = await seedmark(['precheck', `${wrong}/submissions/work/s`, '--course', course]);
  expect(code).toBe(1);
  expect(stdout).toMatch(/doubles one.*2.*30/);
});

describe('validate refuses', () => {
  test('a suite that fails on the reference, or needs what is lacking, at its line', async () => {
    const suite = (body: string) => `import { double } from './maths';\n\n${body}`;
    const reference = {
      'maths.ts': maths,
      'fails.test.ts': suite("it('is wrong', () => {\n  expect(double(1)).toBe(3);\n});"),
      'mocks.test.ts': suite("vi.mock('./maths');"),
      'snaps.test.ts': suite("it('snaps', () => expect(double(1)).toMatchSnapshot());"),
    };
    const questions = Object.fromEntries(
      ['fails', 'mocks', 'snaps'].map((id) => [id, { tests: [{ suite: `${id}.test.ts` }] }]),
    );
    const { code, stderr } = await seedmark([
      'validate',
      '--course',
      makeCourse({ questions, reference, students: {} }),
    ]);
    expect(code).toBe(2);
    expect(stderr).toMatch(/fails.test.ts:4 .*"is wrong" fails on the reference/);
    expect(stderr).toMatch(/mocks.test.ts:3 .*vi.mock is not supported/);
    expect(stderr).toMatch(/snaps.test.ts:3 .*toMatchSnapshot is not supported/);
  });
});
