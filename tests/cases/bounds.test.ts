import { expect, test } from 'vitest';
import { waysBeyond } from '../../harness/cases/differences.js';
import { readRanges, statedLimits } from '../../harness/cases/infer/learn/stated-ranges.js';
import { argsOf, drawTest, shrinkTest } from './instructor.js';

const isDistinct = (items) => new Set(items).size === items.length;
const widths = (rows) => [...new Set(rows.map(({ length }) => length))];
const lines = (text) => text.split('\n');
const each = (...values) => values.map((value) => [value]);

test.each([
  ['no shorter array', each([4, 1, 4], [9, 2, 6, 5]), (xs) => xs.length >= 3],
  ['no fewer words', each('Ada King Byron', 'to be or not'), (text) => text.split(' ').length >= 3],
  ['no repeated item', each([4, 1], [9, 20, 6]), isDistinct],
  ['no repeated field', each([{ id: 4 }, { id: 1 }], [{ id: 7 }]), (rows) => isDistinct(rows.map(({ id }) => id))],
  [
    'no repeated key in wide records that hold arrays',
    each([4, 1, 7].map((id) => ({ tags: Array(id).fill('a'), id, name: 'Ada', age: 30, city: 'Oslo', rank: 1 }))),
    (rows) => isDistinct(rows.map(({ id }) => id)),
  ],
  [
    'a grid in one text',
    each('#..\n.#.', '..#.\n####\n#...'),
    (text) => widths(lines(text)).length === 1 && lines(text).length > 1 && text.indexOf('\n') > 2,
  ],
  [
    'a grid that ends with a line break',
    each('#..\n.#.\n', '..#.\n####\n#...\n'),
    (text) => text.endsWith('\n') && widths(lines(text).slice(0, -1)).length === 1,
  ],
  ['a board of one size', each('XO.\n.X.\nO..', 'OOX\nX..\n.X.'), (text) => /^...\n...\n...$/.test(text)],
  ['rows as texts', each(['#..', '.#.'], ['..#', '###']), (rows) => /^...,...$/.test(rows.join())],
  [
    'a table of numbers',
    each('1 20\n3 4', '5 6 700\n8 9 1\n12 2 3'),
    (text) => widths(lines(text).map((line) => line.split(' '))).length === 1,
  ],
  ['codes of three letters', each('AUG', 'UUUGCA', 'UGGAUGCCA'), (text) => text.length % 3 === 0],
  [
    'commands',
    each('move 3 left', 'move 12 up then 4 left'),
    (text) => /^move \d+ (left|up then \d+ left)$/.test(text),
  ],
  ['one time', each('18:30'), (text) => /^[0-2]\d:[0-5]\d$/.test(text)],
  [
    'telephone numbers',
    each('(223) 456-7890', '612 555   0199'),
    (text) => /^(\(\d{3}\) \d{3}-|\d{3} \d{3} {3})\d{4}$/.test(text),
  ],
  [
    'a grid on one line',
    each('xo./.x./o..', 'x./.o'),
    (text) => text.split('/').every((row, _, rows) => row.length === rows.length),
  ],
  [
    'a table on one line',
    each('1,2;3,4', '5,6,7;8,9,1'),
    (text) => widths(text.split(';').map((row) => row.split(','))).length === 1,
  ],
  ['ranges in a list', each('1-3,5', '2,7-9,11-14'), (text) => /^(\d+(-\d+)?(,|$))+$/.test(text)],
])('drawn and shrunk inputs keep to the examples: %s', async (_, examples, isValid) => {
  const { inputs } = await drawTest({ examples, count: 30 });
  const { tried } = await shrinkTest({ examples, count: 5 }, () => true, 40);
  expect([...inputs, ...tried.map(argsOf)].filter((args) => !isValid(...args))).toEqual([]);
  expect(inputs).toHaveLength(30);
});

test.each([
  ['Items may be duplicates.', true],
  ['There are no duplicates.', false],
  ['First look at the middle, and halve the list repeatedly.', false],
])('the prompt "%s" lets items repeat: %s', async (prompt, repeats) => {
  const { inputs } = await drawTest({ examples: each([4, 1], [9, 20, 6]), prompt, count: 30 });
  expect(inputs.some(([xs]) => !isDistinct(xs))).toBe(repeats);
});

const [LOW, HIGH] = [-Infinity, Infinity];

test.each([
  ['`level` is between 0 and 7.', 0, 7],
  ['Convert a number from one to ten.', 1, 10],
  ['Return the name for a level in the range 1-9.', 1, 9],
  ['Constraints:\n- 1 <= level <= 10^3\n- 2 <= size <= 6', 1, 1000],
  ['-10^4 <= level, size <= 5 * 10^4', -10_000, 50_000],
  ['level is between **1** and **8**, and at most 5 * size.', 1, 8],
  ['2 ≤ level ≤ size', 2, HIGH],
  ['0 ≤ level < 8', 0, 7],
  ['level is at least 2 and no more than 1,500.', 2, 1500],
  ['@param level a floor (0..9)', 0, 9],
  ['The level is in [1, 8), and size is 3 to 6.', 1, 7],
  ['level is a positive integer less than 20.', 1, 19],
  ['A level of 0 to 5 is low, 6 to 8 is fair, and 9 to 12 is high.', 0, 12],
  ['`size` is between 0 and 7.', LOW, HIGH],
  ['Say whether level is between 0 and 7.', LOW, HIGH],
  ['It returns a number between 0 and 7.', LOW, HIGH],
  ['Clamp level to between 0 and 7.', LOW, HIGH],
  ['For example, the sum from 1 to 6 is 21.', LOW, HIGH],
  ['Orders under 50 pay for postage.', LOW, HIGH],
  ['There are at most 6 items.', LOW, HIGH],
  ['level is between 4 and 9.', LOW, 9],
  ['Count the positive numbers. It is due on 2024-01-09.', LOW, HIGH],
])('with samples from 3 to 5, "%s" limits a level to %d and %d', (prompt, min, max) => {
  const ranges = readRanges(prompt, ['level', 'size'], [50]);
  const [low, high] = statedLimits('value', [3, 5], { ranges, name: 'level' });
  expect([Math.ceil(low), Math.floor(high)]).toEqual([min, max]);
});

test('a stated range bounds items and lengths', async () => {
  const prompt = 'There are at most 4 items. Each is between 1 and 6.';
  const { inputs } = await drawTest({ examples: each([2, 2], [5, 1, 3]), prompt });
  expect(Math.max(...inputs.map(([xs]) => xs.length))).toBe(4);
  expect(Math.max(...inputs.flat(2))).toBe(6);
});

test('a result holds no sign that a student has never seen', async () => {
  const options = { examples: each(5, 40, 123), reference: (n) => (n * 5).toLocaleString('en'), count: 40 };
  const examples = [...options.examples, [199]];
  const signature = { parameters: [], methods: [], getters: [], constants: { numbers: [300], groups: [], names: [] } };
  const hasThousands = async (prompt) =>
    (await drawTest({ ...options, examples, signature, prompt })).inputs.some(([n]) => n >= 200);
  expect(await hasThousands('Multiply by five, and write it out.')).toBe(false);
  expect(await hasThousands('Write it as in 1,000.')).toBe(true);
});

test('one very long example does not make every input long', async () => {
  const grid = Array.from({ length: 150 }, (_, row) => Array.from({ length: 150 }, (_, at) => (row * at) % 7));
  const { inputs } = await drawTest({ examples: [[grid]], reference: (rows) => rows.length, count: 10 });
  expect(inputs).toHaveLength(10);
  expect(Math.max(...inputs.map(([rows]) => rows.length))).toBeLessThan(50);
});

test('the ways in which cases go beyond others are named', () => {
  const seen = (...args) => ({
    input: { call: { kind: 'function', args } },
    expected: { outcome: { kind: 'returned' } },
  });
  const fixed = [seen([1, 2], 'ab', 2), seen([3, 5, 8], 'c', 9)];
  expect(waysBeyond(fixed, fixed)).toEqual([]);
  expect(waysBeyond([seen([4, 4, -1, 2], '', 0.5), seen([1, 2], 'A b', 2)], fixed)).toEqual([
    'repeated items in argument 1',
    'argument 1 not in rising order',
    'argument 1 with as many as 4 items',
    'a negative item of argument 1',
    'an empty argument 2',
    'a capital letter in argument 2',
    'a space in argument 2',
    'argument 2 with as many as 3 characters',
    'a fractional argument 3',
    'argument 3 as small as 0.5',
  ]);
});

test('a declared type that no example has is not drawn', async () => {
  const parameters = [{ name: 'times', type: { kind: 'string' }, optional: false, rest: false }];
  const signature = { parameters, methods: [], getters: [], constants: { numbers: [], groups: [], names: [] } };
  const { inputs } = await drawTest({ signature, examples: each(5, 3), count: 30 });
  expect(new Set(inputs.map(([times]) => typeof times))).toEqual(new Set(['number']));
});
