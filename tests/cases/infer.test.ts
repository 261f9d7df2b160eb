import fc from 'fast-check';
import { expect, test } from 'vitest';
import { describeRecipe } from '../../harness/cases/recipe.js';
import { drawTest } from './instructor.js';

const isSorted = (xs) => xs.every((x, at) => at === 0 || xs[at - 1] <= x);
const matches = (pattern) => (text) => pattern.test(text);
const isBalanced = (text) => text === '' || (text.includes('()') && isBalanced(text.replace('()', '')));

test.each([
  ['positive integers', [[3], [10], [47]], (n) => Number.isInteger(n) && n > 0],
  ['cents', [[0.5], [19.99], [120]], (n) => n > 0 && Number(n.toFixed(2)) === n],
  ['no empty array', [[[3, 1]], [[5, 9, 2]]], (xs) => xs.length > 0 && xs.every((x) => x > 0)],
  [
    'sorted',
    [
      [[1, 4, 4, 9], 4],
      [[2, 30], 50],
    ],
    isSorted,
  ],
  [
    'equal lengths',
    [
      [
        [1, 5],
        [4, 2],
      ],
      [
        [7, 3, 3],
        [1, 9, 2],
      ],
    ],
    (a, b) => a.length === b.length,
  ],
  [
    'an ordered pair',
    [
      [1, 5],
      [3, 20],
      [8, 9],
    ],
    (a, b) => a <= b,
  ],
  [
    'an index',
    [
      [[7, 3, 9], 0],
      [[4, 8], 1],
    ],
    (xs, at) => at in xs,
  ],
  [
    'a length',
    [
      [[7, 3, 9], 3],
      [[4, 8], 2],
    ],
    (xs, n) => n === xs.length,
  ],
  [
    'a member',
    [
      [[17, 30, 9], 30],
      [[40, 8], 40],
    ],
    (xs, x) => xs.includes(x),
  ],
  [
    'a square',
    [
      [
        [
          [4, 2],
          [3, 1],
        ],
      ],
      [
        [
          [1, 0, 5],
          [2, 2, 2],
          [9, 1, 7],
        ],
      ],
    ],
    (m) => m.every((row) => row.length === m.length),
  ],
  [
    'a rectangle',
    [
      [
        [
          [4, 2, 1],
          [3, 1, 1],
        ],
      ],
      [[[1], [9]]],
    ],
    (m) => m.every((row) => row.length === m[0].length),
  ],
  [
    'intervals',
    [
      [
        [
          [5, 8],
          [1, 3],
        ],
      ],
      [
        [
          [2, 9],
          [4, 6],
        ],
      ],
    ],
    (spans) => spans.every(([a, b, c]) => a <= b && !c),
  ],
  [
    'one type',
    [
      [[3, 1, 1], 7],
      [['b', 'a'], 'cd'],
    ],
    (xs, x) => xs.every((item) => typeof item === typeof x),
  ],
  ['DNA', [['GATTACA'], ['CCG'], ['TTAG']], matches(/^[ACGT]+$/)],
  ['bits', [['101'], ['1100'], ['1']], matches(/^1[01]*$/)],
  ['words', [['the quick fox'], ['hello'], ['to be']], matches(/^[a-z]+( [a-z]+)*$/)],
  ['names', [['Ada Lovelace'], ['Alan M Turing']], matches(/^[A-Z][a-z]*( [A-Z][a-z]*)*$/)],
  ['fields', [['1,22,3'], ['40,5'], ['6']], matches(/^[1-9]\d*(,[1-9]\d*)*$/)],
  ['times', [['09:30'], ['23:05'], ['14:45']], matches(/^([01]\d|2[0-3]):[0-5]\d$/)],
  ['dates', [['2020-02-11'], ['1999-12-31']], (date) => new Date(date).toISOString().startsWith(date)],
  ['addresses', [['ann@uni.edu'], ['bob@mail.org']], matches(/^[a-z]+@[a-z]+\.[a-z]+$/)],
  ['sums', [['1 + 20'], ['3 * (4 + 15)']], matches(/^\d+ \+ \d+$|^\d+ \* \(\d+ \+ \d+\)$/)],
  ['brackets', [['(())'], ['()(()(()))()']], isBalanced],
  ['Roman numerals', [['XIV'], ['MCM']], matches(/^M{0,3}(CM|CD|D?C{0,3})(XC|XL|L?X{0,3})(IX|IV|V?I{0,3})$/)],
])('inputs stay as the examples are: %s', async (_, examples, isValid) => {
  const { inputs, warnings } = await drawTest({ examples, count: 40 });
  expect(inputs.filter((args) => !isValid(...args))).toEqual([]);
  expect([inputs.length, warnings]).toEqual([40, []]);
});

test('zero, negatives and empties come up once they are shown', async () => {
  const { inputs } = await drawTest({
    examples: [
      [[], -4],
      [[0, 5], 9],
    ],
  });
  expect(inputs.map(([, n]) => Math.sign(n))).toEqual(expect.arrayContaining([-1, 0, 1]));
  expect(inputs.some(([xs]) => xs.length === 0) && inputs.some(([xs]) => xs.includes(0))).toBe(true);
});

test('a result of a kind that no example shows is outside the task', async () => {
  const strays = [NaN, Infinity, undefined, null, 2 ** 60, 'text', [1]];
  const { inputs } = await drawTest({ examples: [[20], [90]], reference: (n) => (n <= 7 ? strays[n - 1] : n) });
  expect(Math.min(...inputs.flat())).toBe(8);
});

test('a throw is inside the task only once a fixed test throws', async () => {
  const reference = (n) => {
    if (n % 3 === 0) throw new RangeError('a multiple of three');
    return n;
  };
  const throwing = async (examples) => (await drawTest({ examples, reference })).inputs.filter(([n]) => n % 3 === 0);
  expect(await throwing([[1], [50]])).toEqual([]);
  expect((await throwing([[3], [50]])).length).toBeGreaterThan(10);
});

test('ties are left out until the prompt speaks of them', async () => {
  const reference = (words) => words.reduce((best, word) => (word.length > best.length ? word : best));
  const options = { reference, examples: [[['to', 'three', 'a']], [['apple', 'fig']]] };
  const isTie = ([words]) => reference(words) !== reference(words.toReversed());
  expect((await drawTest(options)).inputs.some(isTie)).toBe(false);
  expect((await drawTest({ ...options, prompt: 'On a tie, give the first.' })).inputs.some(isTie)).toBe(true);
});

test('a board with two winners is a tie', async () => {
  const reference = (rows) => rows.find((row) => row[0] !== '' && row.every((cell) => cell === row[0]))?.[0] ?? 'none';
  const boards = [
    ['XXX', 'OO.', '...'],
    ['X.X', 'OOO', '.X.'],
    ['XO.', '...', 'OX.'],
  ];
  const examples = boards.map((rows) => [rows.map((row) => [...row].map((cell) => cell.replace('.', '')))]);
  const { inputs } = await drawTest({ reference, examples });
  expect(inputs.filter(([rows]) => reference(rows) !== reference(rows.toReversed()))).toEqual([]);
  expect(new Set(inputs.map(([rows]) => reference(rows))).size).toBe(3);
});

test('a character that the reference searches for stays in', async () => {
  const constants = { numbers: [], groups: [[...'aeiou']], names: ['search'] };
  const signature = { parameters: [], methods: [], getters: [], constants };
  const { inputs } = await drawTest({ signature, examples: [['apple'], ['dog'], ['cat']] });
  expect(inputs.filter(([word]) => !/[aeiou]/.test(word))).toEqual([]);
});

test('a rare true is drawn often', async () => {
  const reference = (text) => text === [...text].reverse().join('');
  const { inputs } = await drawTest({ reference, examples: [['level'], ['world'], ['python']] });
  expect(inputs.filter(([text]) => text.length > 3 && reference(text)).length).toBeGreaterThan(10);
});

test('where narrows the domain, and the domain is described', async () => {
  const { inputs, recipe } = await drawTest({
    examples: [
      [[1, 4, 4], 0],
      [[2, 30], 1],
    ],
    where: (xs) => xs[0] % 5 === 0,
  });
  expect(inputs.map(([xs]) => xs[0] % 5)).toEqual(Array(100).fill(0));
  expect(describeRecipe(recipe)).toMatchInlineSnapshot(`
    "argument 1: an array of 2 to 8 items, sorted, each (an integer from 1 to 90)
    argument 2: an integer from 0 to 20
    argument 2 < length of argument 1
    only where isValid is true"
  `);
});

test('a hidden input does not come back as a random case', async () => {
  const { inputs } = await drawTest({ examples: [[5], [12], [20]] });
  expect(inputs.flat().filter((n) => [5, 12, 20].includes(n))).toEqual([]);
});

test('where nothing new can be drawn, the examples stand in, with a warning', async () => {
  const before = [{ kind: 'fixed', example: true, call: { kind: 'function', args: [1e20] } }];
  const { inputs, warnings } = await drawTest({
    before,
    examples: [[1e20], [3e20]],
    reference: (n) => (n < 1e20 ? NaN : 1),
  });
  expect(inputs).toEqual([[1e20]]);
  expect(warnings).toEqual([expect.stringContaining('only 1 distinct input of the 100 wanted')]);
});

test('any JSON examples give cases and a description', async () => {
  const examples = fc.array(fc.array(fc.jsonValue({ maxDepth: 3, stringUnit: 'grapheme' }), { maxLength: 3 }), {
    minLength: 1,
    maxLength: 3,
  });
  const property = fc.asyncProperty(examples, async (given) => {
    const { cases, recipe } = await drawTest({ examples: given, count: 5, reference: () => 1 });
    expect(cases.length).toBeGreaterThan(0);
    expect(describeRecipe(recipe)).not.toMatch(/NaN|\[object/);
  });
  await fc.assert(property, { seed: 1, numRuns: 10, endOnFailure: true });
});
