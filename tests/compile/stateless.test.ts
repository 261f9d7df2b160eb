import { expect, test } from 'vitest';
import { isStateless } from '../../harness/compile/stateless.js';
import { parse } from '../../harness/compile/syntax.js';

const judged = (text) => isStateless(parse({ path: 'a.ts', text }));

test.each([
  'export function f(xs: number[]) { let top = -Infinity; for (const x of xs) top = Math.max(top, x); return top; }',
  'const SIZE = 9;\nexport const f = (n) => (n > SIZE ? 0 : f(n + 1));\nconsole.log(f(1));',
  'interface P { x: number }\nexport class Box { private all: P[] = []; add(p: P): Box { this.all.push(p); return new Box(); } }',
  "import { g } from './g';\nfunction f(a, b) { [a, b] = [b, a]; return g(a); }\nexport { f };",
  'function f(cells) { for (const cell of cells) process.stdout.write(cell); }',
])('%j keeps no state', (text) => expect(judged(text)).toBe(true));

test.each([
  'let total = 0;',
  'const seen = new Set();',
  'const pattern = /a/g;',
  'const f = memoize(() => 1);',
  'export default (() => { let n = 0; return () => n++; })();',
  'function f() { (f as any).cache ??= {}; }',
  'const f = () => { const self = f; self.n = 1; };',
  'export function f() { remember(f); }',
  'function f() { total = 1; }',
  'function f() { [a, { b }] = g(); }',
  'function f() { for (last of [1]); }',
  'function f() { (Math as any).n++; }',
  'function f() { const all = globalThis; all.n = 1; }',
  'function f() { this.n = 1; }',
  'function f() { process.stdout.write(process.env.n); }',
  'function f() { remember(process.stdout.write); }',
  'class A { constructor() { new.target.n = 1; } }',
  'function f() { const self = arguments["callee"]; self.n = 1; }',
  'function f() { const inner = function () { return inner.caller; }; inner().n = 1; }',
  'function f<T>() { const self = f<number>; self.n = 1; }',
  'function f() { const inner = function () { return inner["arguments"].callee; }; inner().n = 1; }',
  'class A { static all = []; }',
  'class A { add() { this.constructor.n = 1; } }',
  'class A { add() { A.n = 1; } }',
  "import { all } from './all';\nconst f = () => all.push(1);",
  'namespace N { export let n = 0; }',
])('%j could keep state', (text) => expect(judged(text)).toBe(false));
