// Prepares two values that differ for showing side by side, so that a report marks only what counts as a difference.
import { isKind, membersOf, type ObjectValue, type Value } from '../model/value.js';
import { differenceOf, valuesAgree } from './compare-values.js';
import { type Difference, showBoth } from './difference.js';
import { isOrderFree, type ValueRules } from './value-facts.js';

type Pair = [expected: Value, got: Value];
type Entries<Key> = [expected: [Key, Value][], got: [Key, Value][]];

/** Matching items takes time in the square of their number. A report shows only a part of a larger value anyway. */
const MOST_COMPARISONS = 5_000;
const DEEPEST = 8;

/**
 * Where order does not count, the parts of `got` are put in the order of `expected`. Where a part is accepted without
 * being the same, as a number within the tolerance is, `expected` takes the student's version.
 */
function lineUp(expected: Value, got: Value, rules: ValueRules): Pair {
  let comparisonsLeft = MOST_COMPARISONS;
  const innerRules = { ...rules, unordered: rules.unordered === 'deep' && rules.unordered };
  const agree = (one: Value, other: Value): boolean => comparisonsLeft-- > 0 && valuesAgree(one, other, innerRules);

  /** Pairs each item with the first whose key agrees. One without a partner takes the place of one that is missing. */
  function byKey<Item>(
    [wanted, given]: [Item[], Item[]],
    keyOf: (item: Item) => Value,
    both: (one: Item, other: Item) => [Item, Item],
  ): [Item[], Item[]] {
    const unpaired = [...given];
    const pairs = wanted.map((item): [Item, Item?] => {
      const at = comparisonsLeft > 0 ? unpaired.findIndex((other) => agree(keyOf(item), keyOf(other))) : -1;
      return at < 0 ? [item] : both(item, unpaired.splice(at, 1)[0]!);
    });
    const placed = pairs.flatMap((pair) => (pair.length === 2 ? [pair[1] as Item] : unpaired.splice(0, 1)));
    return [pairs.map(([item]) => item), [...placed, ...unpaired]];
  }

  function entries<Key extends Value>(sides: Entries<Key>, depth: number, anyValue: Value[] = []): Entries<Key> {
    return byKey(
      sides,
      ([key]) => key,
      ([key, one], [, other]): [[Key, Value], [Key, Value]] => {
        const isFree = anyValue.includes(key) && typeof one === typeof other;
        const [wanted, given] = isFree ? [other, other] : parts(one, other, depth + 1);
        return [
          [key, wanted],
          [key, given],
        ];
      },
    );
  }

  function objects(one: ObjectValue, other: ObjectValue, depth: number): Pair {
    if (one.getters || other.getters) return [one, other];
    const [wanted, given] = entries([membersOf(one), membersOf(other)], depth, rules.anyValue);
    return [
      { ...one, fields: wanted },
      { ...other, fields: given },
    ];
  }

  function parts(one: Value, other: Value, depth: number): Pair {
    if (depth > DEEPEST || comparisonsLeft <= 0) return [one, other];
    if (depth > 0 && agree(one, other)) return [other, other];
    const inAnyOrder = (wanted: Value[], given: Value[]): [Value[], Value[]] =>
      byKey(
        [wanted, given],
        (item) => item,
        (_, item) => [item, item],
      );
    if (isKind(one, 'object') && isKind(other, 'object')) return objects(one, other, depth);
    if (isKind(one, 'map') && isKind(other, 'map'))
      return entries([one.entries, other.entries], depth).map((some) => ({ kind: 'map', entries: some })) as Pair;
    if (isKind(one, 'set') && isKind(other, 'set'))
      return inAnyOrder(one.items, other.items).map((items) => ({ kind: 'set', items })) as Pair;
    if (!Array.isArray(one) || !Array.isArray(other)) return [one, other];
    if (isOrderFree(one, rules, depth === 0)) return inAnyOrder(one, other);
    const pairs = one.slice(0, other.length).map((item, index) => parts(item, other[index] as Value, depth + 1));
    return [one, other].map((items, side) => [
      ...pairs.map((pair) => pair[side]),
      ...items.slice(pairs.length),
    ]) as Pair;
  }

  return parts(expected, got, 0);
}

export function showLinedUp(difference: Difference, rules: ValueRules): ReturnType<typeof showBoth> {
  const { expected, got, step } = difference;
  return showBoth((step && differenceOf(...lineUp(expected, got, rules), rules)) ?? difference);
}
