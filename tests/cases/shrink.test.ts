import { describe, expect, test } from 'vitest';
import { argsOf, shrinkTest } from './instructor.js';

const integer = (minimum, maximum) => ({ type: 'integer', minimum, maximum });
const list = (draw, length, item) => Array.from({ length }, () => item(draw));
const total = (numbers) => numbers.reduce((a, b) => a + b, 0);

describe.each([
  ['a schema', { args: [{ type: 'array', items: integer(-1000, 1000), maxItems: 30 }] }],
  ['a generator', { generator: (draw) => ({ args: [list(draw, draw.int(0, 30), () => draw.int(-1000, 1000))] }) }],
  ['inference', { examples: [[[]], [[-900, 3, 3, 700, 5, 1, 8, 0, 2, 40, 9, 9]], [[4, 1]]] }],
])('an array from %s', (_, source) => {
  test.each([
    ['holds a large number', (xs) => xs.some((x) => x >= 73), [73]],
    ['holds a negative number', (xs) => xs.some((x) => x < 0), [-1]],
    ['is long', (xs) => xs.length >= 4, [0, 0, 0, 0]],
    ['has a large total', (xs) => total(xs) > 500, [501]],
    ['goes down', (xs) => xs.some((x, at) => x < xs[at - 1]), [1, 0]],
    ['repeats a number', (xs) => new Set(xs).size < xs.length, [0, 0]],
  ])('that %s', async (_, fails, smallest) => {
    const { args, trips } = await shrinkTest(source, fails);
    expect(args).toEqual([smallest]);
    expect(trips).toBeLessThanOrEqual(20);
  });
});

test('numbers end nearest zero within their bounds', async () => {
  const args = [integer(10, 1e9), integer(-1e9, -5), { type: 'number', minimum: -50, maximum: 50 }];
  expect((await shrinkTest({ args }, (a, b, c) => a > 1000 && !Number.isInteger(c))).args).toEqual([1001, -5, 0.5]);
});

test('a string keeps to its pattern', async () => {
  const args = [{ type: 'string', pattern: '^[A-Z][a-z]+( [A-Z][a-z]+)*$' }];
  expect((await shrinkTest({ args }, (name) => name.includes(' '))).args).toEqual(['Aa Aa']);
});

test("every candidate keeps the generator's rules, the condition, and the failing case's seed", async () => {
  const generator = (draw) => {
    const xs = list(draw, draw.int(2, 12), () => 2 * draw.int(1, 50)).sort((a, b) => a - b);
    return { args: [xs, draw.int(0, xs.length - 1)] };
  };
  const reference = (xs, at) => (xs[0] === 2 ? xs.no.such : xs[at]);
  const { args, tried, failing } = await shrinkTest(
    { generator, reference, where: (xs) => xs.length !== 2 },
    (_, at) => at > 0,
  );
  expect(args).toEqual([[4, 4, 4], 1]);
  for (const candidate of tried) {
    const [xs, at] = argsOf(candidate);
    expect(xs.every((x, index) => x % 2 === 0 && x >= (xs[index - 1] ?? 4)) && at < xs.length && xs.length > 2).toBe(
      true,
    );
    expect(candidate.input.seed).toBe(failing.input.seed);
  }
});

test('two arrays of one length lose items together', async () => {
  const generator = (draw) => {
    const length = draw.int(1, 12);
    return { args: [0, 1].map(() => list(draw, length, () => draw.int(1, 99))) };
  };
  const fails = (a, b) => a.some((x, at) => x > 50 && b[at] > 20);
  expect((await shrinkTest({ generator }, fails)).args).toEqual([[51], [21]]);
  expect(
    (
      await shrinkTest(
        {
          examples: [
            [
              [70, 2, 9],
              [5, 80, 1],
            ],
            [[3], [8]],
          ],
        },
        fails,
      )
    ).args,
  ).toEqual([[51], [21]]);
});

test('a sequence of calls keeps only those that matter', async () => {
  const call = (draw) => (draw.int(0, 2) === 0 ? ['pop'] : draw.pick([['push', draw.int(0, 99)], { get: 'size' }]));
  const generator = (draw) => ({ new: [], calls: list(draw, draw.int(1, 20), call) });
  const fails = (actions) => /"push","args":\[\d\d\].*"pop"/.test(JSON.stringify(actions));
  const { smallest } = await shrinkTest({ generator, kind: 'class' }, fails);
  expect(smallest.input.call.actions.map(({ method, args }) => [method, ...args])).toEqual([['push', 10], ['pop']]);
});

test('an array of thousands of items shrinks too', async () => {
  const args = [{ type: 'array', items: integer(0, 1e6), minItems: 1, maxItems: 3000 }];
  expect((await shrinkTest({ args, count: 4 }, (xs) => xs.some((x) => x > 9))).args).toEqual([[10]]);
});

test('the search keeps to its budget, and repeats itself', async () => {
  const run = () =>
    shrinkTest({ args: [{ type: 'array', items: integer(0, 1e6), minItems: 5 }] }, (xs) => total(xs) % 7 === 3, 25);
  const [first, second] = [await run(), await run()];
  expect(first.tried.length).toBeLessThanOrEqual(25);
  expect(total(first.args[0]) % 7).toBe(3);
  expect(second.tried).toEqual(first.tried);
});
