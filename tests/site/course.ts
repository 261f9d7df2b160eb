// A small course for the site's tests. Every secret in it holds the word SECRET or the number 4242.
import { makeCourse } from '../support/marks.js';

const numbers = { random: { count: 10, args: [{ type: 'integer', minimum: 1, maximum: 50 }] } };

export const questions = {
  double: {
    function: 'double',
    prompt: 'Write `double`.',
    tests: [{ args: [2], example: true }, { args: [4242] }, numbers],
  },
  quadruple: {
    function: 'quadruple',
    marks: 2,
    allOrNothing: false,
    tests: [{ args: [1], example: true }, { args: [0] }, { args: [-4242] }],
  },
};

export const reference = {
  'work.ts': `const SECRET_FACTOR = 2;
export function double(n: number): number { return n * SECRET_FACTOR; }
export function quadruple(n: number): number { return double(double(n)); }`,
};

export const siteCourse = (settings: object = {}, more: Record<string, object> = {}) =>
  makeCourse({ settings, questions: { ...questions, ...more }, reference, students: {} });

/** An answer to `double` or `quadruple` that returns the expression. */
export const answer = (name: string, expression: string) =>
  `export function ${name}(n: number): number {\n  return ${expression};\n}\n`;

export const RIGHT = answer('double', 'n + n');
export const WRONG = answer('double', 'n + 2');
export const ENDLESS = 'export function double(n: number): number { for (;;); }';
