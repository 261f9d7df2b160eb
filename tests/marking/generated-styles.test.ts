// Programs are put together from many styles. Seedmark must give the mark exactly when plain Node gets the right answers.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import fc from 'fast-check';
import { ts } from 'ts-morph';
import { expect, test } from 'vitest';
import { makeFolder } from '../support/folders.js';
import { gradeCourse, makeCourse } from '../support/marks.js';

const INPUTS = [[1, 2, 3], [], [-4, 9], [7], [5, 5, 0, 12]];
const sumOfSquares = (xs) => xs.reduce((sum, x) => sum + x * x, 0);

/** Each defines `square`. */
const helpers = [
  'function square(x: number): number { return x * x; }',
  'const square = <T extends number>(x: T) => x ** 2;',
  'enum Power { Two = 2 }\nconst square = (x: number) => Math.pow(x, Power.Two);',
  'namespace Maths { export const times = (a: number, b: number) => a * b; }\nconst square = (x: number) => Maths.times(x, x);',
  'class Box { #x: number; constructor(x: number) { this.#x = x; } get area() { return this.#x * this.#x; } }\nconst square = (x: number) => new Box(x).area;',
  'const known = new Map<number, number>();\nfunction square(x: number) { if (!known.has(x)) known.set(x, x * x); return known.get(x)!; }',
  'const squares = Array.from({ length: 50 }, (_, x) => x * x);\nconst square = (x: number) => squares[Math.abs(x)];',
  "Object.defineProperty(Number.prototype, 'squared', { get() { return this * this; } });\nconst square = (x: any) => x.squared;",
  'const square = (x: number) => Number(BigInt(x) ** 2n);',
  'const process = (x: number) => x * x;\nconst square = process satisfies Function;',
  'class Powers { static two: number; static { Powers.two = 2; } }\nconst square = (x: number) => x ** Powers.two;',
];

/** Each is a body that adds up `square` over `xs`. */
const bodies = [
  'let sum = 0; for (let i = START; i < xs.length; i++) sum += square(xs[i]); return sum;',
  'var sum = 0, i = xs.length; while (i-- > START) sum += square(xs[i]); return sum;',
  'return xs.slice(START).map(square).reduce((a, b) => a + b, 0);',
  'const go = ([x, ...rest]: number[]): number => (x === undefined ? 0 : square(x) + go(rest)); return go(xs.slice(START));',
  'function* all() { yield* xs.slice(START); } let sum = 0; for (const x of all()) sum += square(x); return sum;',
  'let sum = 0, i = START; outer: do { for (;;) { if (i >= xs.length) break outer; sum += square(xs[i++]); continue outer; } } while (true); return sum;',
  'let sum = 0; try { for (const i in xs) if (+i >= START) sum += square(xs[i]); throw sum; } catch (thrown) { return thrown as number; } finally { sum = -1; }',
  'let sum = 0; { using last = { [Symbol.dispose]() { xs.slice(START).forEach((x) => (sum += square(x))); } }; } return sum;',
  'const state: { sum?: number } = {}; for (const x of structuredClone(xs).slice(START)) state.sum = (state?.sum ?? 0) + square(x); return (state.sum ||= 0);',
  "console.log('adding', xs); let sum = 0; for (const x of xs.slice(START)) switch (x) { case 0: break; default: sum += square(x); } return sum;",
];

/** Each declares the subject, and says how other code reaches it. */
const declarations = [
  ['function total(xs: number[]) { BODY }', 'total'],
  ['export function total(xs: number[]): number;\nexport function total(xs: any) { BODY }', 'total'],
  ['export const total = (xs: readonly number[] | any = []) => { BODY };', 'total'],
  ['var total = function named(xs: number[]) { BODY };', 'total'],
  ['export default function total(xs: number[]) { BODY }', 'total'],
  ['function mine(xs: number[]) { BODY }\nexport { mine as total };', 'mine'],
  ['const total = (() => (xs: number[]) => { BODY })();', 'total'],
  ['const { total } = { total(xs: number[]) { BODY } };', 'total'],
  ['export class Sums { static total(xs: number[]) { BODY } }', 'Sums.total'],
  ['namespace Sums { export function total(xs: number[]) { BODY } }', 'Sums.total'],
];

const endings = ['', 'console.log(SUBJECT([1, 2]));', 'const answer = SUBJECT([3]); // 9', 'type Unused = keyof Date;'];

const layouts = [
  (text) => text,
  (text) => text.replaceAll('\n', '\r\n'),
  (text) => `\ufeff${text}`,
  (text) => `'use strict';\n${text}`,
  (text) => `#!/usr/bin/env node\n${text.replaceAll('; ', ';\n\t')}`,
];

const program = fc
  .tuple(...[helpers, bodies, declarations, endings, layouts, [0, 0, 0, 1]].map((list) => fc.constantFrom(...list)))
  .map(([helper, body, [declaration, subject], ending, layout, start]) => {
    const parts = [helper, declaration.replace('BODY', body.replace('START', start)), ending];
    return { text: layout(parts.join('\n').replace('SUBJECT', subject)), subject };
  });

function isRightInNode({ text, subject }) {
  const probe = `\nconsole.log(JSON.stringify(${JSON.stringify(INPUTS)}.map((xs) => ${subject}(xs))));`;
  const { outputText } = ts.transpileModule(text + probe, { compilerOptions: { target: 'es2022', module: 'es2022' } });
  const path = join(makeFolder({ 'program.mjs': outputText }), 'program.mjs');
  const printed = execFileSync(process.execPath, [path], { encoding: 'utf8' });
  return printed.trim().split('\n').at(-1) === JSON.stringify(INPUTS.map(sumOfSquares));
}

test('a program in any mixture of styles gets the mark that plain Node gives it', async () => {
  const programs = fc.sample(program, { seed: 13, numRuns: 80 });
  const { lost } = await gradeCourse(
    makeCourse({
      questions: { total: { function: 'total', tests: INPUTS.map((xs) => ({ args: [xs] })) } },
      reference: { 'work.ts': `export const total = ${sumOfSquares};` },
      students: Object.fromEntries(programs.map(({ text }, at) => [`s${at}`, text])),
    }),
  );
  const inNode = programs.map((one) => ({ ...one, lost: isRightInNode(one) ? {} : { total: 'wrong' } }));
  expect(programs.map((one, at) => ({ ...one, lost: lost(`s${at}`) }))).toEqual(inNode);
  expect(new Set(inNode.map((one) => one.lost.total))).toEqual(new Set([undefined, 'wrong']));
});
