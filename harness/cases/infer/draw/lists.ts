import type { Draw } from '../../../model/draw.js';
import type { Value } from '../../../model/value.js';
import { keyOf, leavesOf, mapLeaves, times } from '../../values.js';
import type { ListShape, Shape, Trait } from '../shapes/shape.js';
import { CLOSERS, columnOf, compareLeaves, kindOfCharacter, OPENERS, widthOf } from '../shapes/traits.js';

type DrawItem = (shape: Shape, draw: Draw, length?: number) => Value;
type TraitOf<Kind> = Extract<Trait, { kind: Kind }>;

const TRIES_FOR_AN_ITEM = 12;

function traitOf<Kind extends Trait['kind']>({ traits }: ListShape, kind: Kind): TraitOf<Kind> | undefined {
  return traits.find((trait): trait is TraitOf<Kind> => trait.kind === kind);
}

/** A list that is likely to have the shape's traits. `admits` has the last word. */
export function drawList(shape: ListShape, draw: Draw, drawItem: DrawItem, wanted?: number): Value[] {
  const length = wanted ?? traitOf(shape, 'length')?.length ?? drawLength(shape, draw);
  const nextItem = itemSource(shape, length, draw, drawItem);
  const neighbours = traitOf(shape, 'neighbours');
  if (neighbours) return walk(neighbours, length, nextItem);
  const isBrackets =
    shape.items.kind === 'choice' && shape.items.values.some((each) => OPENERS.includes(String(each) || ' '));
  if (isBrackets && (traitOf(shape, 'balanced') || draw.int(0, 1) === 0)) return balanced(length, nextItem, draw);
  const items = withoutRepeats(shape, length, nextItem);
  const isFree = !traitOf(shape, 'distinct');
  return inOrder(shape, draw.pick([...ARRANGEMENTS, ...(isFree ? REPETITIONS : [])])(items, draw));
}

function drawLength(shape: ListShape, draw: Draw): number {
  const { min, items } = shape;
  const kinds = items.kind === 'choice' && traitOf(shape, 'distinct') ? items.values.length : Infinity;
  const max = Math.max(min, Math.min(shape.max, kinds));
  const [one, other] = [draw.int(min, max), draw.int(min, max)];
  const length = draw.pick([one, one, Math.min(one, other), Math.min(max, min + draw.int(0, 3))]);
  const step = traitOf(shape, 'multiple')?.step ?? 1;
  return step * Math.ceil(length / step);
}

type Arrangement = (items: Value[], draw: Draw) => Value[];

const asDrawn: Arrangement = (items) => items;
const ascending: Arrangement = (items) => items.toSorted((a, b) => compareLeaves(a, b) || 0);
const ARRANGEMENTS: Arrangement[] = [
  ...times(7, () => asDrawn),
  ascending,
  (items, draw) => ascending(items, draw).reverse(),
];

const REPETITIONS: Arrangement[] = [
  (items) => items.map((item, at) => (2 * at < items.length ? item : items.at(-1 - at)!)),
  (items, draw) => items.map(() => draw.pick(items.slice(0, 2))),
  (items, draw) => items.map(() => draw.pick(items.slice(0, 3))),
  (items, draw) => items.map((item) => draw.pick([item, item, draw.pick(items)])),
  (items, draw) => {
    const run = draw.pick([2, 3, items.length]);
    return items.map((_, at) => items[Math.floor(at / run)]!);
  },
];

/** Rows of one width, indexes within the length, or now and then numbers of one sign or one parity. */
function itemSource(shape: ListShape, length: number, draw: Draw, drawItem: DrawItem): () => Value {
  const { items } = shape;
  const [indexes, grid] = [traitOf(shape, 'indexes'), traitOf(shape, 'square') ?? traitOf(shape, 'rectangular')];
  if (grid) {
    const width = grid.kind === 'square' ? length : widthOf(drawItem(items, draw), grid.separator);
    return () => drawItem(items, draw, width);
  }
  if (items.kind !== 'number') return () => drawItem(items, draw);
  if (indexes) return () => draw.int(items.min, Math.max(items.min, length + indexes.slack));
  const narrow = { ...items, min: Math.max(items.min, -4), max: Math.min(items.max, Math.max(items.min, 0) + 9) };
  const negative = { ...items, max: Math.min(items.max, -1) };
  const source = draw.pick([items, items, items, items, narrow, negative].filter(({ min, max }) => min <= max));
  return () => drawItem(source, draw);
}

function withoutRepeats(shape: ListShape, length: number, nextItem: () => Value): Value[] {
  const columns = shape.traits.flatMap((trait) => (trait.kind === 'distinct' ? [trait.column] : []));
  if (columns.length === 0) return times(length, nextItem);
  const taken = new Set<string>();
  const keysOf = (item: Value): string[] =>
    columns.flatMap((column) => columnOf([item], column).map((cell) => keyOf([column, cell])));
  return times(length, () => {
    let item = nextItem();
    for (let tries = 0; tries < 3 * TRIES_FOR_AN_ITEM && keysOf(item).some((key) => taken.has(key)); tries++)
      item = nextItem();
    for (const key of keysOf(item)) taken.add(key);
    return item;
  });
}

/** The items in the order that the shape asks for, if it asks for one. */
export function inOrder(shape: ListShape, items: Value[]): Value[] {
  const order = traitOf(shape, 'sorted');
  if (!order) return items;
  const compare = (a: Value, b: Value): number => (order.descending ? -1 : 1) * compareLeaves(a, b) || 0;
  if (order.column !== 'leaves') {
    return items.toSorted((a, b) => compare(columnOf([a], order.column)[0]!, columnOf([b], order.column)[0]!));
  }
  const leaves = leavesOf(items).sort(compare).reverse();
  return items.map((item) => mapLeaves(item, (leaf) => leaves.pop() ?? leaf));
}

/** Characters that each may follow the last. */
function walk({ pairs, alike }: TraitOf<'neighbours'>, length: number, nextItem: () => Value): string[] {
  let last = 'S';
  return times(length, (at) => {
    const fits = (kind: string): boolean =>
      pairs.includes(last + kind) && (at < length - 1 || pairs.includes(`${kind}E`));
    let character = nextItem() as string;
    for (let tries = 0; tries < 3 * TRIES_FOR_AN_ITEM && !fits(kindOfCharacter(character, alike)); tries++)
      character = nextItem() as string;
    last = kindOfCharacter(character, alike);
    return character;
  });
}

function balanced(length: number, nextItem: () => Value, draw: Draw): Value[] {
  const [items, open]: [Value[], string[]] = [[], []];
  while (items.length + open.length < length - 1) {
    const item = nextItem();
    const kind = Math.max(OPENERS.indexOf(String(item)), CLOSERS.indexOf(String(item)));
    const closes = kind >= 0 && open.length > 0 && draw.int(0, 1) === 0;
    items.push(closes ? open.pop()! : (OPENERS[kind] ?? item));
    if (kind >= 0 && !closes) open.push(CLOSERS[kind]!);
  }
  return [...items, ...open.reverse()];
}
