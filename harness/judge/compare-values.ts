import { isTagged, type ObjectValue, type TaggedValue, type Value } from '../model/value.js';
import { identical } from './identical.js';
import { pairUp, type Unpaired } from './pair-up.js';
import { inOrder, sortKeysFor, type SortKey } from './sort-key.js';
import {
  hasPrivateState,
  isKind,
  isOrderFree,
  isPrivateByName,
  itemsOf,
  membersOf,
  numberOf,
  numbersAgree,
  typeOf,
  type ValueRules,
} from './value-facts.js';

/** One level down. Both numbers are indexes into `childrenOf`, absent on a side that lacks the part. */
export interface Step {
  /** `item` is of a collection whose order is free. */
  kind: 'index' | 'item' | 'field' | 'key';
  expected?: number;
  got?: number;
}

/** Two values that differ: in themselves, or at `step`, where `inner` goes on if both have that part. */
export interface Difference {
  expected: Value;
  got: Value;
  step?: Step;
  inner?: Difference;
}

type MapValue = Extract<TaggedValue, { kind: 'map' }>;

/** The first place where two values differ, if they do. */
export function differenceOf(expected: Value, got: Value, rules: ValueRules = {}): Difference | undefined {
  return identical(expected, got) ? undefined : new Comparer(expected, rules).compare(expected, got, true);
}

export function valuesAgree(expected: Value, got: Value, rules: ValueRules = {}): boolean {
  return differenceOf(expected, got, rules) === undefined;
}

class Comparer {
  /** Pairing asks about one pair several times. Unremembered, that would multiply at every level of nesting. */
  private readonly answers = new Map<Value, { got: Value; difference?: Difference }>();
  private keys?: (value: Value) => SortKey;

  constructor(
    private readonly root: Value,
    private readonly rules: ValueRules,
  ) {}

  compare(expected: Value, got: Value, outermost = false): Difference | undefined {
    if (expected === got) return undefined;
    const [a, b] = [numberOf(expected), numberOf(got)];
    if (a !== undefined && b !== undefined)
      return numbersAgree(a, b, this.rules.tolerance) ? undefined : { expected, got };
    if (typeof expected !== 'object' || typeOf(expected) !== typeOf(got)) return { expected, got };

    const remembered = this.answers.get(expected);
    if (remembered?.got === got) return remembered.difference;
    let difference: Difference | undefined;
    if (isKind(expected, 'object') && isKind(got, 'object')) difference = this.objects(expected, got);
    else if (isKind(expected, 'map') && isKind(got, 'map')) difference = this.maps(expected, got);
    else if (!itemsOf(expected)) return leavesAgree(expected, got) ? undefined : { expected, got };
    else if (isOrderFree(expected, this.rules, outermost)) difference = this.inAnyOrder(expected, got);
    else difference = this.inOrder(expected, got);
    if (isKind(expected, 'iterator') && isKind(got, 'iterator') && expected.more !== got.more)
      difference ??= { expected, got };
    if (difference) this.answers.set(expected, { got, difference });
    return difference;
  }

  private inOrder(expected: Value, got: Value): Difference | undefined {
    const [wanted, given] = [itemsOf(expected) ?? [], itemsOf(got) ?? []];
    const shared = Math.min(wanted.length, given.length);
    for (let index = 0; index < shared; index++) {
      const inner = this.compare(wanted[index]!, given[index]!);
      if (inner) return { expected, got, step: { kind: 'index', expected: index, got: index }, inner };
    }
    if (wanted.length === given.length) return undefined;
    return { expected, got, step: { kind: 'index', [wanted.length > shared ? 'expected' : 'got']: shared } };
  }

  private inAnyOrder(expected: Value, got: Value): Difference | undefined {
    const [wanted, given] = [itemsOf(expected) ?? [], itemsOf(got) ?? []];
    const unpaired = pairUp({
      expected: wanted.map((item) => this.keyOf(item)),
      got: given.map((item) => this.keyOf(item)),
      fits: (a, b) => !this.compare(wanted[a]!, given[b]!),
      alike: (a, b) => identical(wanted[a], wanted[b]),
      sortedIsBest:
        this.rules.tolerance && this.rules.tolerance.relative < 1 && allNumbers(wanted) && allNumbers(given),
    });
    return unpaired && { expected, got, step: { kind: 'item', ...unpaired } };
  }

  private maps(expected: MapValue, got: MapValue): Difference | undefined {
    const [wanted, given] = [expected.entries, got.entries];
    const keyOfEntry = (entry: Value[]): SortKey => inOrder(entry.map((part) => this.keyOf(part)));
    const unpaired = pairUp({
      expected: wanted.map(keyOfEntry),
      got: given.map(keyOfEntry),
      fits: (a, b) => !this.compare(wanted[a]![0], given[b]![0]) && !this.compare(wanted[a]![1], given[b]![1]),
      alike: (a, b) => identical(wanted[a], wanted[b]),
    });
    return unpaired && this.entryDifference(expected, got, unpaired);
  }

  /** An entry without a partner is missing, extra, or has another value under the same key. */
  private entryDifference(expected: MapValue, got: MapValue, unpaired: Unpaired): Difference {
    if (unpaired.expected === undefined) return { expected, got, step: { kind: 'key', got: 2 * unpaired.got } };
    const [key, value] = expected.entries[unpaired.expected]!;
    const at = got.entries.findIndex((entry) => !this.compare(key, entry[0]));
    const inner = at < 0 ? undefined : this.compare(value, got.entries[at]![1]);
    if (!inner) return { expected, got, step: { kind: 'key', expected: 2 * unpaired.expected } };
    return { expected, got, step: { kind: 'key', expected: 2 * unpaired.expected + 1, got: 2 * at + 1 }, inner };
  }

  private objects(expected: ObjectValue, got: ObjectValue): Difference | undefined {
    const [wanted, given] = [membersOf(expected), membersOf(got)];
    const unclaimed = new Map(given.map(([name], index) => [name, index]));
    for (let index = 0; index < wanted.length; index++) {
      const [name, value] = wanted[index]!;
      const at = unclaimed.get(name);
      unclaimed.delete(name);
      if (isPrivateByName(expected, name) || (at === undefined && index >= expected.fields.length)) continue;
      if (at === undefined) return { expected, got, step: { kind: 'field', expected: index } };
      const other = given[at]![1];
      const inner = this.rules.anyValue?.includes(name) ? typeDifference(value, other) : this.compare(value, other);
      if (inner) return { expected, got, step: { kind: 'field', expected: index, got: at }, inner };
    }
    if (hasPrivateState(expected)) return undefined;
    for (const [name, at] of unclaimed) {
      const isPublicField = at < got.fields.length && !isPrivateByName(got, name) && !isPrivateByName(expected, name);
      if (isPublicField) return { expected, got, step: { kind: 'field', got: at } };
    }
    return undefined;
  }

  private keyOf(value: Value): SortKey {
    return (this.keys ??= sortKeysFor(this.root, this.rules))(value);
  }
}

function allNumbers(items: Value[]): boolean {
  return items.every((item) => typeof item === 'number');
}

function typeDifference(expected: Value, got: Value): Difference | undefined {
  return typeOf(expected) === typeOf(got) ? undefined : { expected, got };
}

/** For two values of one type that hold no others. A function has nothing to compare. */
function leavesAgree(expected: Value, got: Value): boolean {
  return (isTagged(expected) && expected.kind === 'function') || identical(expected, got);
}
