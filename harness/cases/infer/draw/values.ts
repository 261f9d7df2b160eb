import type { Draw } from '../../../model/draw.js';
import type { Value } from '../../../model/value.js';
import { drawValue } from '../../schema/draw-value.js';
import { keyOf, leavesOf, mapLeaves, sum, times } from '../../values.js';
import { admits, isRelated, measure, membersOf } from '../shapes/admits.js';
import { encode } from '../shapes/codecs.js';
import type { ListShape, Relation, Shape, Trait, TupleShape } from '../shapes/shape.js';
import { CLOSERS, columnOf, compareLeaves, hasTrait, kindOfCharacter, OPENERS, widthOf } from '../shapes/traits.js';
import { drawNumber } from './numbers.js';

const TRIES_FOR_A_PART = 4;

/** Draws a value that is likely to fit a shape. A list or a string has about `length` items, if that is given. */
export function drawShape(shape: Shape, draw: Draw, length?: number): Value {
  switch (shape.kind) {
    case 'choice':
      return draw.pick(shape.favourites?.length && draw.int(0, 1) === 0 ? shape.favourites : shape.values);
    case 'number':
      return drawNumber(shape, draw);
    case 'list':
      return retrying(
        () => drawList(shape, draw, length),
        (items) => shape.traits.every((trait) => hasTrait(items, trait)),
      );
    case 'tuple':
      return retrying(
        () => drawTuple(shape, draw),
        (values) => shape.relations.every((relation) => isRelated(values, relation, shape.items)),
      );
    case 'schemas':
      return shape.args.map((schema) => drawValue(schema, draw));
    case 'union': {
      // A lone constant, such as `null` or the empty string, is one input and needs few draws.
      const [first, second] = [draw.pick(shape.options), draw.pick(shape.options)];
      return drawShape(first.kind === 'choice' && first.values.length === 1 ? second : first, draw, length);
    }
    case 'coded':
      return encode(shape.codec, drawShape(shape.inner, draw, length));
  }
}

/** One invalid part would make the whole input invalid, so such a part is drawn again. */
function retrying(attempt: () => Value[], keepsItsRules: (values: Value[]) => boolean): Value[] {
  let values = attempt();
  for (let tries = 0; tries < TRIES_FOR_A_PART && !keepsItsRules(values); tries++) values = attempt();
  return values;
}

function drawTuple(shape: TupleShape, draw: Draw): Value[] {
  const values = shape.items.map((item) => drawShape(item, draw));
  return satisfyRelations(shape, draw.int(0, 2) === 0 ? deriveOneItem(shape, values, draw) : values, draw);
}

/** Makes one item from another, since independent items are seldom equal, anagrams, or found in one another. */
export function deriveOneItem({ items }: TupleShape, values: Value[], draw: Draw): Value[] {
  if (items.length < 2) return values;
  const [to, from] = draw.shuffle([...items.keys()]) as [number, number];
  const others = values.filter((_, at) => at !== to);
  const fitting = [...derivedFrom(values[from]!, draw), ...combinations(others, draw)].filter((derived) =>
    admits(items[to]!, derived),
  );
  return fitting.length > 0 ? values.with(to, draw.pick(fitting)) : values;
}

function derivedFrom(source: Value, draw: Draw): Value[] {
  if (typeof source === 'number') return [source, source, source + 1, source - 1, source * draw.int(2, 5), -source + 0];
  const members = membersOf(source);
  const member = members.length > 0 ? [draw.pick(members), draw.pick(members)] : [];
  if (typeof source !== 'string' && !Array.isArray(source)) return [source, ...member];
  const parts: Value[] = [...source];
  const [start, end] = [draw.int(0, parts.length), draw.int(0, parts.length)].sort((a, b) => a - b) as [number, number];
  const lists = [
    parts,
    draw.shuffle(parts),
    parts.toReversed(),
    parts.slice(start, end),
    parts.slice(0, end),
    parts.slice(start),
    [...parts.slice(start), ...parts.slice(0, start)],
    parts.filter(() => draw.int(0, 2) > 0),
    parts.map((part, at) => (at === start ? draw.pick(parts) : part)),
  ];
  const words = typeof source === 'string' ? [draw.pick(source.split(' '))] : [];
  return [
    ...lists.map((list) => (typeof source === 'string' ? list.join('') : list)),
    ...member,
    ...words,
    source.length,
  ];
}

/** Combines other numbers of the tuple, to give a target sum that can be met or the third side of a triangle. */
function combinations(others: Value[], draw: Draw): number[] {
  const numbers = draw.shuffle(leavesOf(others).filter((leaf) => typeof leaf === 'number'));
  const [a, b] = numbers;
  if (a === undefined || b === undefined) return [];
  return [a + b, a + b, Math.abs(a - b), a * b + 0, 2 * a, sum(numbers), Math.hypot(a, b)];
}

/** Changes items until the relations hold, as far as that is simple. */
export function satisfyRelations(shape: TupleShape, drawn: Value[], draw: Draw): Value[] {
  let values = drawn;
  for (const relation of [...shape.relations, ...shape.relations]) {
    if (!isRelated(values, relation, shape.items)) values = satisfyRelation(relation, shape.items, values, draw);
  }
  return values;
}

function satisfyRelation(relation: Relation, shapes: Shape[], values: Value[], draw: Draw): Value[] {
  if (relation.kind === 'member') {
    const fitting = derivedFrom(values[relation.of]!, draw).filter((derived) =>
      admits(shapes[relation.item]!, derived),
    );
    const found = fitting.filter((derived) => isRelated(values.with(relation.item, derived), relation, shapes));
    return found.length > 0 ? values.with(relation.item, draw.pick(found)) : values;
  }
  if (relation.kind !== 'compare') return values;
  const { left, right, operator, offset } = relation;
  const [shape, bound] = [shapes[left.at]!, measure(values, right, shapes)! + offset];
  const swapped = values.with(left.at, values[right.at]!).with(right.at, values[left.at]!);
  const canSwap = operator === '<=' && left.of === right.of && swapped.every((value, at) => admits(shapes[at]!, value));
  if (canSwap) return swapped;
  if (left.of === 'value')
    return values.with(left.at, numberUpTo(shape, bound, operator === '=', draw) ?? values[left.at]!);
  if (left.of === 'largest') return values.with(right.at, measure(values, left, shapes)! - offset + draw.int(0, 2));
  if (left.of === 'width' || bound < 0) return values;
  return values.with(left.at, drawShape(shape, draw, operator === '=' ? bound : draw.int(Math.min(1, bound), bound)));
}

function numberUpTo(shape: Shape, bound: number, exactly: boolean, draw: Draw): Value | undefined {
  if (shape.kind === 'coded') {
    const inner = numberUpTo(shape.inner, bound, exactly, draw);
    return inner === undefined ? undefined : encode(shape.codec, inner);
  }
  if (shape.kind !== 'number' || bound < shape.min) return undefined;
  return exactly ? bound : drawNumber({ ...shape, max: Math.min(shape.max, bound) }, draw);
}

type TraitOf<Kind> = Extract<Trait, { kind: Kind }>;

const TRIES_FOR_AN_ITEM = 12;

function traitOf<Kind extends Trait['kind']>({ traits }: ListShape, kind: Kind): TraitOf<Kind> | undefined {
  return traits.find((trait): trait is TraitOf<Kind> => trait.kind === kind);
}

/** Draws a list that is likely to have the shape's traits. The caller checks it with `admits`. */
function drawList(shape: ListShape, draw: Draw, wanted?: number): Value[] {
  const length = wanted ?? traitOf(shape, 'length')?.length ?? drawLength(shape, draw);
  const nextItem = itemSource(shape, length, draw);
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

/** Chooses how items are drawn: as rows of one width, as valid indexes, or sometimes from a narrower range. */
function itemSource(shape: ListShape, length: number, draw: Draw): () => Value {
  const { items } = shape;
  const [indexes, grid] = [traitOf(shape, 'indexes'), traitOf(shape, 'square') ?? traitOf(shape, 'rectangular')];
  if (grid) {
    const width = grid.kind === 'square' ? length : widthOf(drawShape(items, draw), grid.separator);
    return () => drawShape(items, draw, width);
  }
  if (items.kind !== 'number') return () => drawShape(items, draw);
  if (indexes) return () => draw.int(items.min, Math.max(items.min, length + indexes.slack));
  const narrow = { ...items, min: Math.max(items.min, -4), max: Math.min(items.max, Math.max(items.min, 0) + 9) };
  const negative = { ...items, max: Math.min(items.max, -1) };
  const source = draw.pick([items, items, items, items, narrow, negative].filter(({ min, max }) => min <= max));
  return () => drawShape(source, draw);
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

/** Sorts the items if the shape must be sorted. */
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

/** Draws characters one by one, so that each is of a kind that may follow the one before it. */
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
