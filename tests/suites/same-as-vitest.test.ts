import { expect, test } from 'vitest';
import { gradeCourse, makeCourse } from '../support/marks.js';
import { changed, readFixture, verdictsOfVitest } from './vitest-verdicts.js';

const { 'shop.ts': text, ...suites } = readFixture('shop');
const shop = { 'shop.ts': text! };

const solutions = {
  right: shop,
  sums: changed(
    shop,
    ['sum + price, 0', 'sum + price, 1'],
    ['Object.hasOwn(counts, word)', 'word in counts'],
    ['toUpperCase', 'toLowerCase'],
  ),
  baskets: changed(
    shop,
    ['throw new SoldOut(item)', 'return this'],
    ['this.items.push', 'this.items.unshift'],
    ['} items`', '} things`'],
  ),
  timing: changed(
    shop,
    ['clearTimeout(timer);', ''],
    ['resolve(item.length)', 'resolve(0)'],
    ['RangeError', 'Error'],
    ['* 10) + 1', '* 10)'],
  ),
  slow: changed(
    shop,
    ['), 20)', '), 1200)'],
    ['slice(0, 10)', 'slice(0, 7)'],
    ['export function total', 'export function sum'],
  ),
};

test('each test gets the same verdict in vitest and in Seedmark', async () => {
  const course = makeCourse({
    questions: { shop: { allOrNothing: false, tests: [{ suite: 'matchers.test.ts' }, { suite: 'hooks.test.ts' }] } },
    reference: { ...shop, ...suites },
    students: solutions,
  });
  const [{ question }, expected] = await Promise.all([gradeCourse(course), verdictsOfVitest(suites, solutions)]);
  expect(Object.keys(expected.right!).length).toBeGreaterThan(35);
  for (const id of Object.keys(solutions)) {
    const verdicts = Object.fromEntries(question(id, 'shop').tests.map(({ name, outcome }) => [name, outcome]));
    expect(verdicts, id).toEqual(expected[id]);
    expect(Object.values(verdicts).includes('failed')).toBe(id !== 'right');
  }
});
