import { describe, expect, test } from 'vitest';
import { outlineReference } from '../../harness/compile/reference.js';
import { checkSuiteTypes } from '../../harness/compile/types/check-suite-types.js';
import { readSuiteTypes } from '../../harness/compile/types/read-suite-types.js';
import { typeFailureOf } from '../../harness/model/checked-suite.js';

const settings = { compilerOptions: {}, provide: [], support: [], packages: [], packageEntries: [] };
const filesOf = (tree: Record<string, string>) => Object.entries(tree).map(([path, text]) => ({ path, text }));

const FIRST = 'export function first<T>(items: T[]): T { return items[0]; }';
const LAST = 'export type Last<T extends unknown[]> = T extends [...unknown[], infer L] ? L : never;';
const PAIR = 'export function pair(n: number) { return { left: n, right: n }; }';
const SOLUTION = [FIRST, LAST, PAIR].join('\n');
const IMPORTS = "import { first, pair, type Last } from './lab';\n";

function read(suite: string, { isStrict = false, isBuiltIn = true, others = {} } = {}) {
  const files = filesOf({ 'lab.test.ts': IMPORTS + suite, 'lab.ts': SOLUTION, ...others });
  const surfaces = outlineReference({ files, settings }).surfaces.filter(({ file }) => file === 'lab.ts');
  const task = { files, settings, file: 'lab.test.ts', solutionFiles: ['lab.ts'], isStrict };
  return readSuiteTypes({ ...task, surfaces: isBuiltIn ? surfaces : undefined });
}

function check({ types }: ReturnType<typeof read>, answer: string | Record<string, string>) {
  const files = filesOf(typeof answer === 'string' ? { 'lab.ts': answer } : answer);
  return checkSuiteTypes({ files, settings, starter: [], suite: types! });
}

const failed = (names: string[], checked: ReturnType<typeof check>) =>
  names.filter((name) => typeFailureOf(name, checked));

describe.each([true, false])('type assertions, where the runner is built in: %s', (isBuiltIn) => {
  const tests = {
    equal: 'expectTypeOf(first([1])).toEqualTypeOf<number>();',
    not: 'expectTypeOf(first([1])).not.toBeString();',
    fits: 'assertType<number>(first([1]));',
    refuses: '// @ts-expect-error\nfirst(1);',
    member: 'assertType<{ left: number }>(pair(1));',
    returns: 'expectTypeOf(pair).returns.toExtend<{ right: number }>();',
    last: 'expectTypeOf<Last<[1, 2]>>().toEqualTypeOf<2>();',
    annotated: 'const n: number = first([1]);',
  };
  const suite = Object.entries(tests)
    .map(([name, code]) => `it('${name}', () => {\n${code}\n});`)
    .join('\n');
  const plan = read(suite, { isBuiltIn });
  const lost = (answer: Parameters<typeof check>[1]) => failed(Object.keys(tests), check(plan, answer));
  const withFirst = (first: string) => SOLUTION.replace(FIRST, first);

  test('right types pass, however they are written', () => {
    expect([plan.onReference.failures, plan.warnings]).toEqual([[], []]);
    expect(lost(withFirst('export const first = <Item,>([item]: readonly Item[]) => item;'))).toEqual([]);
  });

  test.each([
    ['unknown', 'export function first(items: unknown[]): unknown { return items[0]; }', ['equal', 'not', 'fits']],
    ['any', 'export function first(items: any): any { return items[0]; }', ['equal', 'not', 'fits', 'refuses']],
    ['never', 'export function first(items: unknown[]) { return items[0] as never; }', ['equal', 'not', 'fits']],
    ['nothing', '', ['equal', 'not', 'fits', 'refuses']],
  ])('a function that gives %s passes no assertion by accident', (_, first, expected) => {
    expect(lost(withFirst(first))).toEqual(expected);
  });

  test('`any` in a member, and a type that is missing, pass nothing', () => {
    expect(lost(SOLUTION.replace('n: number', 'n: any'))).toEqual(['member', 'returns']);
    expect(lost(SOLUTION.replace(LAST, ''))).toEqual(['last']);
  });

  test("a student's declarations cannot change what an assertion means", () => {
    const wrong = withFirst('export function first(items: number[]): string { return ""; }');
    const ambient =
      "declare module 'vitest' { export const expectTypeOf: any, assertType: any; }\ndeclare const assertType: any;";
    expect(lost({ 'lab.ts': `// @ts-nocheck\n${wrong}`, 'mine.d.ts': ambient })).toEqual(['equal', 'not', 'fits']);
  });

  test('a failure shows both types, and only its own statement', () => {
    expect(typeFailureOf('last', check(plan, SOLUTION.replace('? L :', '? [L] :')))).toMatchObject({
      expected: '2',
      got: '[2]',
      message: '`Last<[1, 2]>` is not of the expected type.',
      failingLine: { file: 'lab.test.ts', line: 22, lines: [tests.last] },
    });
  });
});

test('the built-in runner finds a type and a function that are not exported, in a file of any name', () => {
  const plan = read(
    "it('a', () => { expectTypeOf<Last<[1]>>().toEqualTypeOf<1>(); expectTypeOf(first(['a'])).toBeString(); });",
  );
  expect(check(plan, { 'mine.ts': SOLUTION.replaceAll('export ', '') }).failures).toEqual([]);
});

test('under "typeErrors": "fail", an error counts unless the reference causes it, and `any` counts only in a check', () => {
  const plan = read(
    `it('annotated', () => { const n: number = first([1]); });
it('used', () => { first(['a']).toUpperCase(); });
it('plain', () => { expect(first([1])).toBe(1); });
it('careless', (done) => { const text: string = pair(1).left; });
it('careful', () => { const text: string = 1; pair(1).right; });`,
    { isStrict: true },
  );
  const lost = (answer: string) => failed(['annotated', 'used', 'plain', 'careless', 'careful'], check(plan, answer));
  expect(lost(SOLUTION)).toEqual([]);
  expect(lost(SOLUTION.replace('): T {', '): unknown {'))).toEqual(['annotated', 'used']);
  expect(lost(SOLUTION.replace('): T {', '): any {'))).toEqual(['annotated']);
  expect(lost(SOLUTION.replace('{ left: n, right: n }', '{ left: n }'))).toEqual(['careful']);
});

test('an error costs the tests that hold it or use it, and no other', () => {
  const plan = read(
    `import { checkFirst } from './helper';
function check() { expectTypeOf(first([1])).toBeNumber(); }
const indirect = () => check();
it('same', () => {}); it('helper', () => checkFirst());
describe('outer', () => {
  it('same', () => indirect());
  it.each([1, 2])('row %i', () => { expect(() => { assertType<number>(first([1])); }).not.toThrow(); });
  it('row 3', () => {});
  for (const n of [1]) it(\`loop (\${n})\`, () => check());
  describe('hooked', () => { beforeEach(() => check()); it('inner', () => {}); });
  describe('clean', () => { it('inner', () => {}); });
});`,
    { others: { 'helper.ts': `${IMPORTS}export function checkFirst() { assertType<number>(first([1])); }` } },
  );
  const lost = ['helper', 'outer > same', 'outer > row 1', 'outer > loop (1)', 'outer > hooked > inner'];
  const kept = ['same', 'outer > row 3', 'outer > clean > inner'];
  expect(failed([...lost, ...kept], check(plan, SOLUTION.replace('): T {', '): string {')))).toEqual(lost);
});

test("a student does not need the suite's own declaration files", () => {
  const others = { 'cases.d.ts': 'export type Case = [number];', 'globals.d.ts': 'type Row = [string];' };
  const suite = "import type { Case } from './cases';\nit('a', () => { const [a, b]: [Case, Row] = [[1], ['a']]; });";
  const plan = read(suite, { isStrict: true, others });
  expect(plan.types!.subjects.map(({ vagueness }) => vagueness)).toEqual([undefined, undefined, undefined]);
  expect(check(plan, SOLUTION).failures).toEqual([]);
});

test('an assertion outside every test costs them all', () => {
  const plan = read("expectTypeOf(first([1])).toBeNumber();\nit('a', () => {});");
  expect(failed(['a', 'declared elsewhere'], check(plan, PAIR))).toHaveLength(2);
});

test('a suite without a type check is not compiled', () => {
  expect(read("it('a', () => { const n: number = first([1]); });").types).toBeUndefined();
});

test('a check that could not tell right from wrong is named', () => {
  const messages = (suite: string) => {
    const { onReference, warnings } = read(suite);
    return [...onReference.failures, ...warnings].map(({ message }) => message).join();
  };
  expect(messages("it('a', () => expectTypeOf(first([1])).toBeString());")).toContain('fails on the reference');
  expect(messages("it('a', () => assertType<Nowhere>(first([1])));")).toContain(
    'cannot work out the type of `Nowhere`',
  );
  expect(messages("it('a', () => {\n// @ts-expect-error\nfirst([1]);\n});")).toContain('is not checked');
  expect(messages("it('a', () => { type Case = Expect<Equal<Last<[1]>, 1>>; });")).toContain(
    'Set "typeErrors": "fail"',
  );
});
