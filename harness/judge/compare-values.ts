import { isKind, itemsOf, membersOf, numberOf, type MapValue, type ObjectValue, type Value } from '../model/value.js';
import type { Comparing, Difference } from './difference.js';
import { identical } from './identical.js';
import { inOrder, pairUp, sortKeysFor, type SortKey, type Unpaired } from './pair-up.js';
import { hasPrivateState, isOrderFree, isPrivateByName, numbersAgree, typeOf, type ValueRules } from './value-facts.js';

/** Finds the first place where two values differ. Returns undefined if they agree. */
export function differenceOf(expected: Value, got: Value, rules: ValueRules = {}): Difference | undefined {
  return identical(expected, got) ? undefined : new Comparer(expected, rules).run(got);
}

export function valuesAgree(expected: Value, got: Value, rules: ValueRules = {}): boolean {
  return differenceOf(expected, got, rules) === undefined;
}

class Comparer {
  /** Pairing compares the same two values several times. Without this cache, that would multiply at every level. */
  private readonly differences = new Map<Value, Difference>();
  private keys?: (value: Value) => SortKey;

  constructor(
    private readonly root: Value,
    private readonly rules: ValueRules,
  ) {}

  run(got: Value): Difference | undefined {
    const stack: Comparing[] = [];
    const begin = (expected: Value, got: Value): Difference | undefined => {
      if (!areComparedByParts(expected, got))
        return leavesAgree(expected, got, this.rules) ? undefined : { expected, got };
      const known = this.differences.get(expected);
      if (known?.got === got) return known;
      stack.push(this.parts(expected, got, stack.length === 0));
      return undefined;
    };
    let answer = begin(this.root, got);
    for (let top = stack.at(-1); top; top = stack.at(-1)) {
      const next = top.next(answer);
      if (next.done) {
        stack.pop();
        answer = next.value;
        if (answer) this.differences.set(answer.expected, answer);
      } else answer = begin(...next.value);
    }
    return answer;
  }

  private parts(expected: Value, got: Value, outermost: boolean): Comparing {
    if (isKind(expected, 'object') && isKind(got, 'object')) return compareObjects(expected, got, this.rules);
    if (isKind(expected, 'map') && isKind(got, 'map')) return this.maps(expected, got);
    return isOrderFree(expected, this.rules, outermost) ? this.inAnyOrder(expected, got) : this.inOrder(expected, got);
  }

  private *inOrder(expected: Value, got: Value): Comparing {
    const [wanted, given] = [itemsOf(expected) ?? [], itemsOf(got) ?? []];
    const shared = Math.min(wanted.length, given.length);
    for (let index = 0; index < shared; index++) {
      const inner = yield [wanted[index]!, given[index]!];
      if (inner) return { expected, got, step: { kind: 'index', expected: index, got: index }, inner };
    }
    if (wanted.length === given.length) return undefined;
    return { expected, got, step: { kind: 'index', [wanted.length > shared ? 'expected' : 'got']: shared } };
  }

  private *inAnyOrder(expected: Value, got: Value): Comparing {
    const [wanted, given] = [itemsOf(expected) ?? [], itemsOf(got) ?? []];
    const unpaired = yield* pairUp({
      expected: wanted.map((item) => this.keyOf(item)),
      got: given.map((item) => this.keyOf(item)),
      *fits(a, b) {
        return !(yield [wanted[a]!, given[b]!]);
      },
      alike: (a, b) => identical(wanted[a], wanted[b]),
      sortedIsBest:
        this.rules.tolerance && this.rules.tolerance.relative < 1 && allNumbers(wanted) && allNumbers(given),
    });
    return unpaired && { expected, got, step: { kind: 'item', ...unpaired } };
  }

  private *maps(expected: MapValue, got: MapValue): Comparing {
    const [wanted, given] = [expected.entries, got.entries];
    const keyOfEntry = (entry: Value[]): SortKey => inOrder(entry.map((part) => this.keyOf(part)));
    const unpaired = yield* pairUp({
      expected: wanted.map(keyOfEntry),
      got: given.map(keyOfEntry),
      *fits(a, b) {
        return !(yield [wanted[a]![0], given[b]![0]]) && !(yield [wanted[a]![1], given[b]![1]]);
      },
      alike: (a, b) => identical(wanted[a], wanted[b]),
    });
    return unpaired && (yield* this.entryDifference(expected, got, unpaired));
  }

  /** An entry without a partner is missing, extra, or has another value under the same key. */
  private *entryDifference(expected: MapValue, got: MapValue, unpaired: Unpaired): Comparing {
    if (unpaired.expected === undefined) return { expected, got, step: { kind: 'key', got: 2 * unpaired.got } };
    const [key, value] = expected.entries[unpaired.expected]!;
    let at = 0;
    while (at < got.entries.length && (yield [key, got.entries[at]![0]])) at++;
    const inner = at < got.entries.length && (yield [value, got.entries[at]![1]]);
    if (!inner) return { expected, got, step: { kind: 'key', expected: 2 * unpaired.expected } };
    return { expected, got, step: { kind: 'key', expected: 2 * unpaired.expected + 1, got: 2 * at + 1 }, inner };
  }

  private keyOf(value: Value): SortKey {
    return (this.keys ??= sortKeysFor(this.root, this.rules))(value);
  }
}

function allNumbers(items: Value[]): boolean {
  return items.every((item) => typeof item === 'number');
}

function areComparedByParts(expected: Value, got: Value): boolean {
  if (typeof expected !== 'object' || typeOf(expected) !== typeOf(got)) return false;
  if (isKind(expected, 'iterator') && isKind(got, 'iterator')) return expected.more === got.more;
  if (isKind(expected, 'object')) return isKind(got, 'object');
  return isKind(expected, 'map') ? isKind(got, 'map') : itemsOf(expected) !== undefined && itemsOf(got) !== undefined;
}

function leavesAgree(expected: Value, got: Value, { tolerance }: ValueRules): boolean {
  const a = numberOf(expected);
  const b = numberOf(got);
  if (a !== undefined && b !== undefined) return numbersAgree(a, b, tolerance);
  // Functions cannot be compared, so any function matches.
  return isKind(expected, 'function') ? isKind(got, 'function') : identical(expected, got);
}

/**
 * Every public field of `expected` must be matched by a field or a getter, and its getters only where `got` has them.
 * Extra fields are wrong, unless they may stand for what `expected` keeps private. A field that is `undefined`
 * equals one that is absent, since both fit an optional field's type.
 */
function* compareObjects(expected: ObjectValue, got: ObjectValue, rules: ValueRules): Comparing {
  const [wanted, given] = [membersOf(expected), membersOf(got)];
  const unclaimed = new Map(given.map(([name], index) => [name, index]));
  for (let index = 0; index < wanted.length; index++) {
    const [name, value] = wanted[index]!;
    const at = unclaimed.get(name);
    unclaimed.delete(name);
    if (isPrivateByName(expected, name) || (at === undefined && index >= expected.fields.length)) continue;
    if (at === undefined && isKind(value, 'undefined')) continue;
    if (at === undefined) return { expected, got, step: { kind: 'field', expected: index } };
    const other = given[at]![1];
    const inner = rules.anyValue?.includes(name) ? typeDifference(value, other) : yield [value, other];
    if (inner) return { expected, got, step: { kind: 'field', expected: index, got: at }, inner };
  }
  if (hasPrivateState(expected)) return undefined;
  for (const [name, at] of unclaimed) {
    const isPublicField = at < got.fields.length && !isPrivateByName(got, name) && !isPrivateByName(expected, name);
    // A method may be written as a field that holds a function.
    const isMethod = expected.className !== undefined && isKind(given[at]![1], 'function');
    if (isPublicField && !isMethod && !isKind(given[at]![1], 'undefined'))
      return { expected, got, step: { kind: 'field', got: at } };
  }
  return undefined;
}

function typeDifference(expected: Value, got: Value): Difference | undefined {
  return typeOf(expected) === typeOf(got) ? undefined : { expected, got };
}
