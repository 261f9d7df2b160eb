import { runInNewContext } from 'node:vm';
import { transformSync } from 'esbuild';
import { expect, test } from 'vitest';
import { joinAnswers } from '../../harness/compile/join-answers.js';

/** Joins the answer to `main` with the others, each of which is given under the name that its question asks for. */
function join(text: string, others: Record<string, string>, called: string[] = []) {
  const { files, borrowed } = joinAnswers({
    files: [{ path: 'a.ts', text }],
    asked: ['main'],
    called,
    others: Object.entries(others).map(([name, code]) => ({
      question: name,
      asked: [name],
      files: [{ path: 'a.ts', text: code }],
    })),
  });
  const joined = files[0]!.text;
  expect(
    joined
      .split('\n')
      .slice(borrowed.reduce((sum, { lines }) => sum + lines, 0))
      .join('\n'),
  ).toBe(text);
  return joined;
}

function resultOf(text: string) {
  const { code } = transformSync(`${text}\n;globalThis.result = main();`, { loader: 'ts', format: 'cjs' });
  const context = { module: {}, require: () => ({ sep: '/', delimiter: ':' }), result: undefined };
  runInNewContext(code, context);
  return context.result;
}

test.each<[string, string, Record<string, string>, unknown]>([
  [
    'a function, through another answer',
    'const main = () => f();',
    { f: 'export const f = () => g() + 1', g: 'export default function g() { return 1; }' },
    2,
  ],
  [
    'a class that is extended',
    'class B extends A {}\nconst main = () => new B().x;',
    { A: 'export class A { x = 3 }' },
    3,
  ],
  [
    'an empty class',
    'const main = () => f();',
    { f: 'class Oops extends Error {}\nconst f = () => new Oops() instanceof Error;' },
    true,
  ],
  [
    'overloads and an enum',
    'const main = () => f(1);',
    { f: 'enum E { A = 7 }\nfunction f(x: number): E;\nfunction f(x: any) { return E.A; }' },
    7,
  ],
  [
    'a table that is filled in later',
    'const main = () => f();',
    { f: 'const t = [];\nt[0] = 5;\nconst f = () => t[0];' },
    5,
  ],
  [
    'functions that call each other',
    'function main(n = 3) { return n ? f(n) : "own"; }',
    { f: 'const main = () => "old";\nconst f = (n) => main(n - 1);' },
    'own',
  ],
  [
    'no statement that only tries the code',
    'const main = () => f();',
    { f: 'const f = () => 1;\nthrow new Error();' },
    1,
  ],
  [
    'the answer that was asked for the name',
    'const main = () => g();',
    { f: 'const g = () => "old";', g: 'const g = () => "new";' },
    'new',
  ],
  [
    'written code before a stub',
    'const main = () => g();',
    { g: 'function g() { throw new Error("Not implemented"); }', f: 'const g = () => 1;' },
    1,
  ],
  ['a line without a semicolon', '[1].length\nconst main = () => f;', { f: 'const f = 4 // four' }, 4],
  [
    'a sound function beside a broken one',
    'const main = () => f();',
    { f: 'function f() { return 1; }\nfunction g() { if (' },
    1,
  ],
  [
    'each answer’s own helper of the same name',
    'const h = 1;\nconst main = () => [h, f(), g()].join();',
    { f: 'const h = 2, f = () => ({ h }).h;', g: 'function h(n) { return n ? h(0) : 3; }\nconst g = () => h(1);' },
    '1,2,3',
  ],
  [
    'a helper that is taken apart',
    'const x = 1;\nconst main = () => x + f();',
    { f: 'const { x = 0, y: [z] } = { x: 10, y: [100] };\nconst f = () => x + z;' },
    111,
  ],
  [
    'imports that overlap',
    'import { sep } from "path";\nconst main = () => sep + f();',
    { f: 'import { sep, delimiter } from "path";\nconst f = () => sep + delimiter;' },
    '//:',
  ],
  [
    'one class, where both answers hold the same',
    'class P {\n x = 1 }\nconst main = () => f() instanceof P;',
    { f: 'export class P { x = 1 }\nconst f = () => new P();' },
    true,
  ],
])('an answer gets %s', (_, text, others, expected) => {
  expect(resultOf(join(text, others))).toBe(expected);
});

test('an answer that needs nothing is left as it is', () => {
  const text = 'function main(f) { const g = 1; return f + g + Math.h; }';
  expect(join(text, { f: 'const f = 1, g = 2, h = 3;' })).toBe(text);
});

test('what the tests call is borrowed too, but never what the question asks for', () => {
  expect(join('', { f: 'const f = 1;\nconst main = 2;' }, ['f', 'main'])).toBe(
    'const f = 1; // From the answer to f.\n',
  );
});
