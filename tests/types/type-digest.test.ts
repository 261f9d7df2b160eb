import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readCodebase } from '../../harness/compile/codebase.js';
import { programFor, projectPath } from '../../harness/compile/type-check.js';
import { printType } from '../../harness/compile/types/print-type.js';
import { digestSettingsFor, typeDigest } from '../../harness/compile/types/type-digest.js';

const settings = { compilerOptions: {}, provide: [], support: [], packages: [], packageEntries: [] };

const SHARED = `
type Equal<A, B> = (<T>() => T extends A ? 1 : 2) extends <T>() => T extends B ? 1 : 2 ? true : false;
type Copy<T> = { [K in keyof T]: T[K] };
type Frozen<T> = { readonly [K in keyof T]: Frozen<T[K]> };
interface Point { x: number; y: number }
type List = { next: List | null };
type Unrolled = { next: { next: Unrolled | null } | null };
interface Growing<T> { value: T; next: Growing<T[]> }
interface Growing2<U> { next: Growing2<Array<U>>; value: U }
type Nest<N extends number, Leaf, S extends 0[] = []> = S['length'] extends N ? Leaf : { a: Nest<N, Leaf, [...S, 0]> };
enum Colour { Red, Green }
`;

function compile(types: string[]) {
  const text = SHARED + types.map((type, index) => `type T${index} = ${type};`).join('\n');
  const program = programFor(readCodebase([{ path: 'a.ts', text }], settings));
  const checker = program.getTypeChecker();
  const tree = program.getSourceFile(projectPath('a.ts'))!;
  const nodes = tree.statements.filter((node) => /^type T\d/.test(node.getText()));
  return { checker, types: nodes.map((node) => checker.getTypeFromTypeNode(node.type)) };
}

/** For each pair of the reference's type and a student's: whether the digests agree, and whether the compiler finds them identical. */
function compare(pairs: string[][]) {
  const { checker, types } = compile(pairs.flatMap(([a, b]) => [a, b, `Equal<${a}, ${b}>`]));
  return pairs.map((pair, index) => {
    const [a, b, equal] = types.slice(3 * index);
    const chosen = digestSettingsFor(checker, a);
    const isSame = typeDigest(checker, a, chosen) === typeDigest(checker, b, chosen);
    return { pair, isSame, isIdentical: checker.typeToString(equal) === 'true' };
  });
}

test('a type that is written differently has the same digest', () => {
  const pairs = [
    ['boolean', 'false | true'],
    ['Point', '{ y: number; x: number }'],
    ['Point', 'Copy<Point>'],
    ['{ readonly a: { readonly b: 1 } }', 'Frozen<{ a: { b: 1 } }>'],
    ['readonly string[]', 'ReadonlyArray<string>'],
    ['[first: 1, second?: 2]', '[1, 2?]'],
    ['(text: string, n?: number) => void', '(...args: [string, number?]) => void'],
    ['{ f(x: 1): void }', '{ f: (y: 1) => void }'],
    ['<A, B extends keyof A>(a: A, b: B) => A[B]', '<T, K extends keyof T>(t: T, k: K) => T[K]'],
    ['<A>(a: A) => A extends (infer E)[] ? E : 0', '<B>(b: B) => B extends (infer Item)[] ? Item : 0'],
    ['<A>(a: A) => { [K in keyof A]: 1 }', '<B>(b: B) => { [P in keyof B]: 1 }'],
    ['Record<string, 1>', '{ [key: string]: 1 }'],
    ['{ readonly a: 1 }', '{ get a(): 1 }'],
    ['List', 'Unrolled'],
    ['Growing<1>', 'Growing2<1>'],
    ['Colour', 'Colour.Green | Colour.Red'],
    ['Promise<Point>', 'Promise<Copy<Point>>'],
    ['never', "{ k: 'a' } & { k: 'b' }"],
    ['{ a: 1 } & { b: 2 }', '{ a: 1; b: 2 }'],
    ["Omit<Point, 'x'> & Readonly<Pick<Point, 'x'>>", '{ readonly x: number; y: number }'],
  ];
  expect(compare(pairs).filter(({ isSame }) => !isSame)).toEqual([]);
});

test('types that differ in any way have different digests', () => {
  const pairs = [
    ...['any', 'never', 'unknown', 'number', "'1'", '1 | undefined', '[1]'].map((other) => ['1', other]),
    ['any', 'unknown'],
    ['any', 'Missing'],
    ['{ a: 1 }', '{ a: any }'],
    ['{ a: 1 }', '{ readonly a: 1 }'],
    ['{ a: 1 }', 'Readonly<{ a: 1 }>'],
    ['{ a?: 1 }', '{ a: 1 | undefined }'],
    ['{ a: 1; b: 2 }', '{ a: 1 } & { b: 2 }'],
    ['{}', 'object'],
    ['[1]', 'readonly [1]'],
    ['[1, 2]', '[2, 1]'],
    ['[1, ...2[]]', '[1, 2]'],
    ['1[]', 'readonly 1[]'],
    ['Set<1>', 'ReadonlySet<1>'],
    ['(a: 1) => void', '(a?: 1) => void'],
    ['(a: 1) => void', '(...a: 1[]) => void'],
    ['() => Point', 'new () => Point'],
    ['(a: unknown) => a is 1', '(a: unknown) => boolean'],
    ['<A, B>(a: A, b: B) => A', '<A, B>(a: A, b: B) => B'],
    ['<A, K extends keyof A>(k: K) => A', '<A, K extends PropertyKey>(k: K) => A'],
    ['<A>(a: A) => { [K in keyof A]: 1 }', '<A>(a: A) => { [K in keyof A]: 2 }'],
    ['`a${string}`', '`a${number}`'],
    ['Uppercase<string>', 'Lowercase<string>'],
    ['Colour.Red', '0'],
    ["string & { brand: 'a' }", "string & { brand: 'b' }"],
    ['Nest<40, 1>', 'Nest<40, 2>'],
    ['Growing<1>', 'Growing<2>'],
  ];
  expect(compare(pairs).filter(({ isSame }) => isSame)).toEqual([]);
});

test('on random types, digests agree exactly where the compiler finds the types identical', () => {
  const { type } = fc.letrec<{ type: string }>((tie) => ({
    type: fc.oneof(
      { maxDepth: 2 },
      fc.constantFrom('1', 'string', 'any'),
      fc.tuple(fc.constantFrom('', 'readonly '), tie('type')).map(([mark, item]) => `${mark}(${item})[]`),
      fc.tuple(fc.constantFrom('', '?'), tie('type')).map(([mark, item]) => `[(${item})${mark}]`),
      fc.tuple(fc.constantFrom('a', 'a?', 'readonly a'), tie('type')).map(([key, value]) => `{ ${key}: ${value} }`),
      tie('type').map((value) => `Copy<{ a: ${value} }>`),
      tie('type').map((value) => `((${value}) | null)`),
      tie('type').map((value) => `((x: ${value}) => void)`),
    ),
  }));
  const sample = [...new Set(fc.sample(type, { seed: 7, numRuns: 50 }))];
  const results = compare(sample.flatMap((a, index) => sample.slice(index).map((b) => [a, b])));
  expect(results.filter(({ isSame, isIdentical }) => isSame !== isIdentical)).toEqual([]);
  expect(results.filter(({ isSame, pair: [a, b] }) => isSame && a !== b).length).toBeGreaterThan(0);
});

test('a type is printed without the names of aliases and interfaces', () => {
  const { checker, types } = compile(['Frozen<{ a: Point }>', 'Promise<Point[]>', 'List']);
  expect(types.map((type) => printType(checker, type))).toEqual([
    '{ readonly a: { readonly x: number; readonly y: number; }; }',
    'Promise<{ x: number; y: number; }[]>',
    '{ next: List | null; }',
  ]);
});
