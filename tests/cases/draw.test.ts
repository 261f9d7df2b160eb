import fc from 'fast-check';
import { expect, test } from 'vitest';
import { caseSeed } from '../../harness/cases/seeds.js';
import { createDraw } from '../../harness/model/draw.js';

const settings = { seed: 1, numRuns: 300 };
const sources = fc.oneof(
  fc.record({ kind: fc.constant('tape'), tape: fc.array(fc.oneof(fc.double(), fc.integer())) }),
  fc.record({ kind: fc.constant('stream'), key: fc.string(), boundary: fc.option(fc.nat(30), { nil: undefined }) }),
);
const ends = (end) => fc.tuple(end, end).map((pair) => pair.sort((a, b) => a - b));

const drawAll = (draw) => [
  draw.int(-5, 1000),
  draw.float(0, 1),
  draw.pick(['a', 'b', 'c']),
  draw.shuffle([1, 2, 3, 4]),
];

test('what a seed yields never changes', () => {
  expect(drawAll(createDraw({ kind: 'stream', key: 'key' }).draw)).toMatchInlineSnapshot(`
    [
      358,
      0.16032707235859833,
      "c",
      [
        2,
        3,
        1,
        4,
      ],
    ]
  `);
  expect([0, 1].map((index) => caseSeed('seed', 'question', 2, index))).toMatchInlineSnapshot(`
    [
      1072250241,
      2033452764,
    ]
  `);
});

test('a draw stays in its range on any source', () => {
  const floats = ends(fc.double({ noNaN: true, noDefaultInfinity: true }));
  const property = fc.property(sources, ends(fc.maxSafeInteger()), floats, (source, [low, high], [from, to]) => {
    const { draw } = createDraw(source);
    const [whole, float] = [draw.int(low, high), draw.float(from, to)];
    expect(Number.isInteger(whole) && whole >= low && whole <= high).toBe(true);
    expect(float >= from && float <= to).toBe(true);
    expect(['a', 'b']).toContain(draw.pick(['a', 'b']));
    expect(draw.shuffle(Object.freeze([1, 2, 3, 4])).sort()).toEqual([1, 2, 3, 4]);
  });
  fc.assert(property, settings);
});

test('a tape replays its draws', () => {
  const property = fc.property(sources, (source) => {
    const { draw, tape } = createDraw(source);
    expect(drawAll(draw)).toEqual(drawAll(createDraw({ kind: 'tape', tape }).draw));
  });
  fc.assert(property, settings);
});

test('a loop that draws until two numbers differ ends on any source', () => {
  const property = fc.property(sources, (source) => {
    const { draw, tape } = createDraw(source);
    while (draw.int(0, 5) === draw.int(0, 5) && tape.length < 1000);
    expect(tape.length).toBeLessThan(1000);
  });
  fc.assert(property, settings);
});

test('every order of a shuffle is as likely as the others', () => {
  const { draw } = createDraw({ kind: 'stream', key: 'shuffles' });
  const counts = {};
  for (let round = 0; round < 6000; round++) {
    const order = draw.shuffle([1, 2, 3]).join('');
    counts[order] = (counts[order] ?? 0) + 1;
  }
  expect(Object.values(counts).map((count) => Math.round(count / 250))).toEqual([4, 4, 4, 4, 4, 4]);
});

test.each([
  [(draw) => draw.int(5, 1), 'draw.int(5, 1) needs two whole numbers, the smaller one first.'],
  [(draw) => draw.int(0, 2.5), 'draw.int(0, 2.5) needs two whole numbers'],
  [(draw) => draw.int(10), 'draw.int(10, undefined) needs'],
  [(draw) => draw.float(0, Infinity), 'needs two finite numbers'],
  [(draw) => draw.pick([]), 'draw.pick was given an empty list'],
  [(draw) => draw.pick(1, 2), 'draw.pick needs a list'],
  [(draw) => draw.shuffle(), 'draw.shuffle needs a list'],
])('a misuse is named: %s', (misuse, message) => {
  expect(() => misuse(createDraw({ kind: 'tape', tape: [] }).draw)).toThrow(message);
});
