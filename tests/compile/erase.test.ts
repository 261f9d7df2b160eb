import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { compileFunction } from 'node:vm';
import { transformSync } from 'esbuild';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { eraseTypes } from '../../harness/compile/erase.js';
import { parse } from '../../harness/compile/syntax.js';
import { strictness, toCommonJs } from '../../harness/compile/transpile.js';
import { repository } from '../support/folders.js';

/** Undefined where the file is left to TypeScript's emitter. */
function erased(text: string, isEsModule = true) {
  const code = eraseTypes(parse({ path: 'a.ts', text }), isEsModule);
  try {
    return code && compileFunction(code) && code;
  } catch {
    return undefined;
  }
}

const emitted = (text: string, isEsModule = true) =>
  toCommonJs({ path: 'a.ts', text }, strictness(isEsModule)).outputText;

function behaviour(code: string) {
  const [seen, exports]: [unknown[], object] = [[], {}];
  try {
    compileFunction(code, ['see', 'exports'])((value: unknown) => seen.push(value), exports);
  } catch (error) {
    seen.push((error as Error).name);
  }
  const values = Object.entries(exports).map(([name, value]) => [name, typeof value === 'function' ? 'code' : value]);
  return JSON.stringify([seen, values.sort()]);
}

const ERASED = [
  'let a: number = 1, b!: string; see([a, b!]);',
  'function f<T extends Array<Array<1>>>(x?: T, ...rest: T[]): x is T { return !x } see(f<never>());',
  'function f(x: string): 1;\nfunction f(x: number): 1;\nfunction f(x: unknown) { return 1 } see(f(1));',
  'const f = <T,>(x: T): T => x; see(f(2));',
  'const f = async <T>(x: T): Promise<T> => x; see(f.length);',
  'let a = 1\ntype T = 1\n;[a] = [2]; see(a);',
  'let a = [7]\ninterface I {}\n[0].forEach(see)',
  'let a = see\ndeclare const z: 1\n(function () { see(3) })()',
  'const a = see as unknown\n(function () { see(4) })()',
  'if (false) type T = 1; else see(5);',
  'see((1 + 2 as number) * 3); see(2 * (3 as number) satisfies number);',
  'see([1] as const); see(({ a: 1 } as { a?: 1 }).a!); see(null as unknown as 1 ?? 2);',
  'let a: any = { b: null }; see(a?.b?.c!.d); a! = 3; (a as number)++; see(a);',
  'see("// no comment" + `/* nor ${1 /* this is */ as number} this */` + /\\/*[/]/.source); // but this',
  'function f() { return /* a\nb */ 1 } see(f());',
  'see(1 /**/ + /**/ + 1); see(typeof/**/1);',
  'abstract class A<T> { abstract x: T; abstract m(): void; declare d: 1; [key: string]: unknown; y?: T }\n' +
    'class B extends A<1> implements I, J { x!: 1; override m() {} private static readonly s = 2 } see([new B(), B.s]);',
  'class A { get: number\n x() { return 1 } } see([Object.keys(new A()), new A().x()]);',
  'class A { a = 1\n private [`b`] = 2\n protected *c?() { yield 3 } } see([new A(), ...new A().c()]);',
  'class A { a = see\n public ["m"]() { return 1 } } see(new A().m());',
  'class A { static x = 1; static readonly y: number\n z = 2 } see([{ ...A }, new A()]);',
  'see(true ? (1) : 2); const f = (a: boolean) => a ? (x: number): number => x : null; see(f(true)!(6));',
  'try { throw 1 } catch (error: unknown) { see(error) } for (const x: any of [1]) see(x);',
  'see(new Map<string, Set<1>>().size); see(String.raw<1>`a`); see(see?.<1>(1));',
  'see(early()); export function early() { return 1 } export const a = 1, { b, c: [d] } = { b: 2, c: [3] }',
  'export class A {} export abstract class B {} export interface I {} export type T = 1; export declare const z: 1;',
  'export const a = 1\n;[2].forEach(see)\nexport async function* g() {}',
  'const early = LATE ?? 2; export const LATE = 3; see(early);',
  'export const list = [1]; list[0]++; list.length = 2; see(list);',
  'undeclared = 1',
];

const LEFT_TO_THE_EMITTER = [
  'enum E { A } see(E.A);',
  'namespace N { export const a = 1 } see(N.a);',
  'class A { constructor(private a: number) {} }',
  'class A { accessor a = 1 }',
  'function f(this: object, a: number) { return a }',
  'see(<number>1);',
  'export let a = 1; a++;',
  'export function f() {} f = 1;',
  'export const a = 1; a++;',
  'export const a = 1; (a as number) += 1;',
  'export const a = 1; [{ a }] = [{ a: 2 }];',
  'export const a = 1; for (a of [2]);',
  'export default 1;',
  'const a = 1; export { a };',
  'see(1 + 2 as number * 3);',
  'const f = see<1>\nsee(f)',
  'function f() { return <T>\n(x: T) => x }',
  'const f = (x: number):\n number => x;',
  'let a = 2, b = 1; see(a<!--b);',
  'type T = 1\rsee(1)',
  'using a = null;',
];

test.each(ERASED)("erasing types gives what TypeScript's emitter gives: %j", (text) => {
  const code = erased(text);
  expect(code?.split('\n')).toHaveLength(text.split('\n').length);
  expect(behaviour(code!)).toBe(behaviour(emitted(text)));
});

test.each(LEFT_TO_THE_EMITTER)('what erasing could get wrong is left to the emitter: %j', (text) => {
  expect(erased(text)).toBeUndefined();
});

test('line breaks and comments between any two words change nothing that the emitter would keep', () => {
  const gaps = fc.array(fc.tuple(fc.nat(), fc.constantFrom('\n', ' /* > */ ', ' /*\n*/ ', ' // >\n')), {
    maxLength: 3,
  });
  let tried = 0;
  fc.assert(
    fc.property(fc.constantFrom(...ERASED), gaps, (sample, insertions) => {
      const words = sample.split(/( |(?=[<(:!?[])|(?<=[>)]))/);
      for (const [at, gap] of insertions) words[at % words.length] += gap;
      const text = words.join('');
      const { parseDiagnostics } = parse({ path: 'a.ts', text }) as never as { parseDiagnostics: unknown[] };
      const code = parseDiagnostics.length === 0 ? erased(text) : undefined;
      if (code === undefined) return;
      tried++;
      expect(behaviour(code), text).toBe(behaviour(emitted(text)));
    }),
    { seed: 1, numRuns: 600 },
  );
  expect(tried).toBeGreaterThan(300);
});

test('the samples, without their exports, erase to the very code that the emitter gives', () => {
  const tidy = (code: string) => transformSync(code, { minifyWhitespace: true }).code.replace(/;+/g, ';');
  const folder = join(repository, 'submissions');
  const texts = readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((path) => path.endsWith('.ts'))
    .map((path) => readFileSync(join(folder, path), 'utf8').replace(/^(export |import .*)/gm, ''))
    .filter((text) => erased(text, false) !== undefined);
  expect(texts.length).toBeGreaterThan(30);
  const withoutEmptyStatements = (code: string) => tidy(code).replaceAll(';', '');
  for (const text of texts)
    expect(withoutEmptyStatements(erased(text, false)!)).toBe(withoutEmptyStatements(emitted(text, false)));
});
