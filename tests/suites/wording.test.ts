import { beforeAll, expect, test } from 'vitest';
import { type Graded, gradeCourse, makeCourse } from '../support/marks.js';

const solution = `exports.two = () => 2;
exports.refuse = () => { throw new RangeError('no'); };
exports.tell = (listener) => listener('a', 1);
exports.absent = () => 1;`;

const wrong = `exports.two = () => 1;
exports.refuse = () => {};
exports.tell = (listener) => listener('b');`;

const assertions = [
  ['expect(two()).toBe(2)', '2', '1'],
  ['expect(two()).not.toBe(1)', '[not to be 1]', '1'],
  ['expect(two()).toBeGreaterThan(1)', '[to be greater than 1]', '1'],
  ['expect(Promise.resolve(two())).resolves.toBeCloseTo(2)', '[to be close to 2]', '1'],
  ['expect([two()]).toContain(2)', '[to contain 2]', '[1]'],
  ['expect([two()]).toEqual([expect.closeTo(2)])', expect.stringMatching(/^\[to equal \[NumberCloseTo 2/), '[1]'],
  ["expect(refuse).toThrow('no')", "[to throw 'no']", '[no error]'],
  ['expect(() => two() === 2 || null.x).not.toThrow()', '[not to throw]', '[an error]'],
  ["require('assert').throws(refuse)", '[an error]', '[no error]'],
  ["(tell(spy), expect(spy).toHaveBeenCalledWith('a', 1))", "[to have been called with 'a', 1]", "[1 call: ('b')]"],
  ['expect(absent()).toBe(1)', 'the test passes', 'absent is missing'],
];

let graded: Graded;

beforeAll(async () => {
  const suite = `const { two, refuse, tell, absent } = require('./parts');
    const spy = jest.fn();
    ${assertions.map(([code], index) => `it('${index}', () => ${code});`).join('\n')}`;
  graded = await gradeCourse(
    makeCourse({
      questions: { parts: { allOrNothing: false, tests: [{ suite: 'parts.test.js', example: true }] } },
      reference: { 'parts.js': solution, 'parts.test.js': suite },
      students: { wrong },
    }),
  );
});

test('Expected and Got say what each kind of matcher asked for', () => {
  const { tests } = graded.question('wrong', 'parts');
  expect(tests.map(({ report }) => [report?.expected, report?.got])).toEqual(assertions.map(([, ...shown]) => shown));
});

test('messages hold no colours or jargon', () => {
  expect(JSON.stringify(graded.question('wrong', 'parts'))).not.toMatch(/u001b|Object\.is|Received/);
});
