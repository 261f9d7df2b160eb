// The answer that a student wrote is marked wherever it stands, and what is pasted around it costs nothing.
import { beforeAll, describe, expect, test } from 'vitest';
import { type Graded, gradeCourse, makeCourse } from '../support/marks.js';

const body = '(n: number): number { return n * 2; }';
const double = `export function double${body}`;
const stub = "export function double(n: number): number {\n  throw new Error('Not implemented');\n}";
const half = 'export function half(n: number): number { return n / 2; }';
const file = (...parts: string[]) => [...parts, half].join('\n');
const conflict = (ours: string, theirs: string) => `<<<<<<< HEAD\n${ours}\n=======\n${theirs}\n>>>>>>> origin/main`;
const table = 'const table: number[] = [];\nfor (let n = 0; n < 12_000_000; n++) if (n < 100) table.push(n * 2);';
const fromTable = 'export const double = (n: number) => table[n];';
const usingAlias = (alias: string) => ({
  'work.ts': file(`import { two } from '${alias}';\nexport const double = (n: number) => n * two;`),
  'src/lib/numbers.ts': 'export const two = 2;',
});

const right = {
  'static-method': file(`export class Maths { static double${body} }`),
  namespace: file(`export namespace Maths { export function double${body} }`),
  'object-member': file(`export const maths = { double${body} };`),
  'nameless-default': file('export default (n: number) => n * 2;'),
  'default-of-its-file': { 'work.ts': half, 'double.ts': `export default function ${body}` },
  'below-the-stub': file(stub, double),
  'above-the-stub': file(double, stub),
  'beside-the-stub': { 'work.ts': file(stub), 'mine.ts': double },
  'downloaded-twice': { 'work.ts': file(stub), 'work (1).ts': file(double) },
  fenced: `\`\`\`ts\n${file(double)}\n\`\`\`\n`,
  'fenced-in-prose': `Here is the code that you asked for:\n\n~~~typescript\n${file(double)}\n~~~\n\nIt's simple!`,
  'conflict-elsewhere': file(double, conflict('const unused = 1;', 'const unused = 2;')),
  'costly-table': file(table, fromTable),
  'own-paths': {
    ...usingAlias('@lib/numbers'),
    'tsconfig.json': '{ "compilerOptions": { "paths": { "@lib/*": ["./src/lib/*"] } } } // Mine.',
  },
  'own-base-url': { ...usingAlias('lib/numbers'), 'tsconfig.json': '{ "compilerOptions": { "baseUrl": "src" } }' },
  'own-imports': { ...usingAlias('#two'), 'package.json': '{ "imports": { "#two": "./src/lib/numbers.ts" } }' },
  'alias-without-settings': usingAlias('@/lib/numbers'),
};

const wrong = {
  'wrong-static-method': [file('export class Maths { static double(n: number) { return n; } }'), 'wrong'],
  'wrong-nameless-default': [file('export default (n: number) => n;'), 'missing'],
  'wrong-beside-the-stub': [{ 'work.ts': file(stub), 'mine.ts': 'export const double = (n) => n;' }, 'wrong'],
  'conflict-within': [file(`function double(n) {\n${conflict('  return n * 2;', '  return n;')}\n}`), 'compile-error'],
  'set-up-throws': [file('const table = [];\ntable.push(...(null as any).rows);', fromTable), 'runtime-error'],
  'set-up-never-ends': [file('const table = [];\nfor (;;) table.length = 0;', fromTable), 'limit-exceeded'],
  'set-up-has-bad-syntax': [file('const table = [];\ntable.push(0, 2, 4 6);', fromTable), 'compile-error'],
  'static-method-breaks-rule': [
    file('export class Maths { static double(n: number) { var two = 2; return n * two; } }'),
    'rule-broken',
  ],
};

describe('the answer that a student wrote', () => {
  let graded: Graded;
  beforeAll(async () => {
    const tests = [{ args: [2], example: true }, { args: [7] }];
    const students = { ...right, ...Object.fromEntries(Object.entries(wrong).map(([id, [work]]) => [id, work])) };
    const questions = {
      double: { function: 'double', rules: { forbid: ['var'] }, tests },
      half: { function: 'half', tests },
    };
    graded = await gradeCourse(makeCourse({ questions, reference: { 'work.ts': file(double) }, students }));
  });

  test.each(Object.keys(right))('is found in %s', (id) => expect(graded.lost(id)).toEqual({}));

  test.each(Object.entries(wrong))('loses only its own mark in %s', (id, [, status]) =>
    expect(graded.lost(id)).toEqual({ double: status }),
  );

  test('is not blamed for a statement that was left out at load', () =>
    expect(graded.question('set-up-throws', 'double')).toMatchObject({
      message: expect.stringContaining('was left out when your file was loaded'),
      place: { file: 'work.ts', line: 2 },
    }));
});
