import { expect, test } from 'vitest';
import { gradeCourse, makeCourse } from '../support/marks.js';

const lab = 'export const inc = (n: number) => n + 1;\nexport const dec = (n: number) => n - 1;';
const suite = `import { dec, inc } from './lab';
describe('Lab', () => {
  let start;
  beforeEach(() => { start = 1; });
  it('is direct', () => expect(dec(inc(0))).toBe(0));
  describe('inc', () => {
    it('adds', () => expect(inc(start)).toBe(2));
    describe.each([5])('from %i', (n) => it('adds', () => expect(inc(n)).toBe(6)));
  });
  describe('dec', () => it('subtracts', () => expect(dec(start)).toBe(0)));
});
describe('a > b', () => it('has the sign in its title', () => expect(inc(1)).toBe(2)));`;

test('a nested block runs alone, under the hooks around it', async () => {
  const blocks = { inc: ['Lab', 'inc'], deep: ['Lab', 'inc', 'from 5'], dec: 'Lab > dec', sign: 'a > b' };
  const { student, lost } = await gradeCourse(
    makeCourse({
      questions: Object.fromEntries(
        Object.entries(blocks).map(([id, describe]) => [id, { tests: [{ suite: 'lab.test.ts', describe }] }]),
      ),
      reference: { 'lab.ts': lab, 'lab.test.ts': suite },
      students: { right: lab, half: lab.split('\n')[0]! },
    }),
  );
  const names = student('right').questions.map(({ id, tests }) => [id, tests.map(({ name }) => name)]);
  expect(Object.fromEntries(names)).toEqual({
    inc: ['Lab > inc > adds', 'Lab > inc > from 5 > adds'],
    deep: ['Lab > inc > from 5 > adds'],
    dec: ['Lab > dec > subtracts'],
    sign: ['a > b > has the sign in its title'],
  });
  expect([lost('right'), lost('half')]).toEqual([{}, { dec: 'missing' }]);
});
