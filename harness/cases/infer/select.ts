import type { ObservedCase } from '../../model/observation.js';
import { isTagged, type Value } from '../../model/value.js';
import { answerKey, resultOf } from '../drawn-case.js';
import { isDistinct, keyOf, leavesOf, lengthOf } from '../values.js';

/** Orders the cases greedily: each next one has the most features that the earlier ones seldom had. */
export function* mostVariedFirst<Item extends ObservedCase>(pool: Item[], constants: number[]): Generator<Item> {
  const ids = new Map<string, number>();
  const idOf = (feature: string): number => ids.get(feature) ?? ids.set(feature, ids.size).size - 1;
  const waiting = pool.map((drawn) => {
    const features = [...new Set(featuresOf(drawn, constants).map(idOf))];
    // `novelty` is the value when it was last computed. It can only have fallen since.
    return { drawn, features, novelty: features.length };
  });
  const shown = new Array<number>(ids.size).fill(0);
  waiting.sort((a, b) => a.novelty - b.novelty);
  for (let best = waiting.pop(); best; best = waiting.pop()) {
    const novelty = best.features.reduce((total, id) => total + 1 / ((1 + shown[id]!) * (1 + shown[id]!)), 0);
    if (novelty < (waiting.at(-1)?.novelty ?? 0)) {
      waiting.splice(placeFor(novelty, waiting), 0, { ...best, novelty });
      continue;
    }
    for (const id of best.features) shown[id]!++;
    yield best.drawn;
  }
}

export function take<Item>(items: Iterator<Item>, count: number): Item[] {
  const taken: Item[] = [];
  while (taken.length < count) {
    const next = items.next();
    if (next.done) break;
    taken.push(next.value);
  }
  return taken;
}

function placeFor(novelty: number, ascending: { novelty: number }[]): number {
  let [low, high] = [0, ascending.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (ascending[middle]!.novelty < novelty) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** A feature sets a case apart: the reference's branches, its result, or a boundary in the input. */
function featuresOf({ input, expected }: ObservedCase, constants: number[]): string[] {
  const { branches = [], steps, moments } = expected;
  const args = 'args' in input.call ? input.call.args : [];
  const result = abstractValue(resultOf(expected), constants);
  const path = branches.toSorted((a, b) => a - b).join();
  const edges = [
    ...args.flatMap((arg, at) => edgesOf(arg, constants).map((edge) => `${at} ${edge}`)),
    ...comparisonsOf(args),
  ];
  const actions = input.call.kind === 'class' ? input.call.actions : [];
  const events = actions.map((action, at) => {
    const outcome = moments?.[at + 1]?.outcome;
    return `${action.kind === 'call' ? action.method : action.kind} ${outcome?.kind === 'returned' ? abstractValue(outcome.value, constants) : outcome?.kind}`;
  });
  return [
    ...branches.map((branch) => `branch ${branch}`),
    `path ${path}`,
    `answer ${answerKey(expected)}`,
    `work ${result} ${Math.round(2 * Math.log2(steps + 1))}`,
    ...edges.flatMap((edge) => [edge, `${edge} gives ${result}`]),
    ...edges.filter((edge) => /is |=/.test(edge)).map((edge) => `${edge} on ${path}`),
    ...events.map((event, at) => `${events[at - 1]} then ${event}`),
  ];
}

/** Reduces a value to what a branch may depend on, such as its sign or its length. */
function abstractValue(value: Value, constants: number[]): string {
  if (typeof value === 'number') {
    const constant = [0, 1, ...constants].find(
      (each) => Math.abs(value - each) <= (Number.isInteger(value) ? 1 : 0.11),
    );
    const size = `${Math.sign(value)} ${String(Math.trunc(value)).length} ${Number.isInteger(value)}`;
    return constant === undefined ? size : `is ${value}`;
  }
  const length = lengthOf(value);
  if (length !== undefined)
    return length <= 2 || constants.includes(length)
      ? `is ${length} long`
      : `${Math.min(length, 10) >> 1} ${length % 2}`;
  return isTagged(value) ? value.kind : keyOf(value);
}

function edgesOf(value: Value, constants: number[]): string[] {
  if (typeof value === 'number') {
    const divisors = [2, ...constants].filter((constant) => constant > 1 && value % constant === 0);
    return [
      abstractValue(value, constants),
      `divisors ${divisors.join()}`,
      `square ${Number.isInteger(Math.sqrt(value))}`,
    ];
  }
  const leaves = partsOf(value);
  const ends = [leaves[0], leaves.at(-1)].map((leaf, at) => `end ${at} ${leafClass(leaf ?? null)}`);
  const named = leaves.filter((leaf) => typeof leaf === 'number' && (leaf === 0 || constants.includes(leaf)));
  const kinds = [...new Set(leaves.map(leafClass))].sort().join('');
  return [
    abstractValue(value, constants),
    ...ends,
    ...named.map((leaf) => `holds ${keyOf(leaf)}`),
    `kinds ${kinds}`,
    `distinct ${isDistinct(leaves)}`,
  ];
}

function leafClass(leaf: Value): string {
  if (typeof leaf === 'number') return leaf < 0 ? '-' : leaf === 0 ? '0' : '+';
  return typeof leaf === 'string'
    ? leaf.slice(0, 1).replace(/[a-z]/, 'a').replace(/[A-Z]/, 'A').replace(/\d/, '0')
    : '?';
}

/** Describes how each pair of arguments compares, and where a single value stands in an array argument. */
function comparisonsOf(args: Value[]): string[] {
  const sizes = args.slice(0, 6).map((arg) => (typeof arg === 'number' ? arg : lengthOf(arg)));
  return sizes.flatMap((size, a) =>
    sizes.slice(0, a).flatMap((other, b) => {
      if (size === undefined || other === undefined) return [];
      const gap = Math.abs(size - other) <= 1 ? `= ${size - other}` : Math.sign(size - other);
      const list = args[b]!;
      if (typeof list !== 'number' && typeof args[a] !== 'number')
        return [`${a} to ${b} ${gap}`, `${a} and ${b} = ${overlapOf(args[a]!, list)}`];
      const at = Array.isArray(list) ? list.indexOf(args[a]!) : -1;
      const place = at < 0 ? [] : [`${a} in ${b} = ${at === 0 ? 'first' : at === other - 1 ? 'last' : 'inside'}`];
      return [`${a} to ${b} ${gap}`, ...place];
    }),
  );
}

/** Describes what two strings or arrays share: their items, the counts of those items, and their order. */
function overlapOf(a: Value, b: Value): string {
  const [ofA, ofB] = [partsOf(a), partsOf(b)];
  const shared = [ofA.every((part) => ofB.includes(part)), ofB.every((part) => ofA.includes(part))];
  const isReordered = ofA.toSorted().join() === ofB.toSorted().join();
  const inside = [ofA.join().includes(ofB.join()), ofB.join().includes(ofA.join())];
  return [...shared, isReordered, ...inside, ofA.some((part) => ofB.includes(part)), ofA.length === ofB.length].join();
}

function partsOf(value: Value): Value[] {
  return typeof value === 'string' ? [...value] : leavesOf(value);
}
