import { Project } from 'ts-morph';
import { expect, test } from 'vitest';
import { readSignature } from '../../harness/compile/signature.js';
import { drawTest } from './instructor.js';

const project = new Project({
  useInMemoryFileSystem: true,
  compilerOptions: { strict: true, lib: ['lib.es2022.d.ts'] },
});
const file = project.createSourceFile(
  'solution.ts',
  `enum Suit { Hearts = 'H', Spades = 'S' }
  interface Card { suit: Suit; rank: 1 | 2 | 3; note?: string }
  interface Tree { value: number; left: Tree | null }
  const LIMIT = 50;
  const PRICES = { tea: 3, cake: -4 };
  export function typed(cards: readonly Card[], at: [number, boolean], seen: Set<string>, by: Map<string, number>) {}
  export const open = <T extends string>(word: T, times = 2) => word;
  export function total(first: string, ...more: number[]) {}
  export function depth(tree: Tree | null) {}
  export function apply(items: number[], change: (item: number) => number) {}
  export function order(item: string, count: number) {
    if (item === 'none' || item === 'free') throw new Error('not for sale');
    return count > LIMIT ? 'too many' : PRICES[item] * 100;
  }
  class Base { constructor(readonly size: number) {} clear() {} }
  export class Box extends Base {
    add(item: string) {}
    get full() { return true; }
    private grow() {}
    #shrink() {}
    _tidy() {}
    static of() {}
  }`,
);

const drawFor = (name) => drawTest({ signature: readSignature(file, name) });

test('a class offers its public members, inherited ones too', () => {
  expect(readSignature(file, 'Box')).toMatchObject({
    parameters: [{ name: 'size', type: { kind: 'number' } }],
    methods: [{ name: 'add' }, { name: 'clear' }],
    getters: ['full'],
  });
});

test('constants are those that an input may be compared with', () => {
  const { numbers, groups } = readSignature(file, 'order').constants;
  expect(numbers).toEqual([50, 3, -4]);
  expect(groups).toEqual([
    ['none', 'free'],
    ['tea', 'cake'],
  ]);
});

test('types alone give interfaces, enums, tuples, sets and maps', async () => {
  const { inputs } = await drawFor('typed');
  const cards = inputs.flatMap(([hand]) => hand);
  expect(new Set(cards.map(({ suit, rank }) => suit + rank))).toEqual(new Set(['H1', 'H2', 'H3', 'S1', 'S2', 'S3']));
  expect(new Set(cards.map(({ note }) => typeof note))).toEqual(new Set(['string', 'undefined']));
  expect(inputs).toHaveLength(100);
  for (const input of inputs) {
    expect(input.slice(1)).toEqual([[expect.any(Number), expect.any(Boolean)], expect.any(Set), expect.any(Map)]);
  }
});

test('optional and rest parameters are given and left out', async () => {
  const { inputs } = await drawFor('open');
  expect(new Set(inputs.map((args) => args.map((arg) => typeof arg).join()))).toEqual(
    new Set(['string', 'string,number']),
  );
  const totals = (await drawFor('total')).inputs;
  expect(totals.map(({ length }) => length)).toEqual(expect.arrayContaining([2, 3, 4]));
  expect(totals.every(([word, ...more]) => typeof word === 'string' && more.every(Number.isInteger))).toBe(true);
});

test('a type that holds itself gives values of some depth', async () => {
  const depth = (tree) => (tree ? 1 + depth(tree.left) : 0);
  const { inputs } = await drawFor('depth');
  expect(inputs.map(([tree]) => depth(tree))).toEqual(expect.arrayContaining([0, 1, 2, 3]));
});

test('a callback with no example is refused by name', async () => {
  await expect(drawFor('apply')).rejects.toThrow('No value can be made up for change of solve');
});
