import type { ObservedCase } from '../drawn-case.js';
import { featuresOf } from './features.js';

interface RankedCase<Item> {
  drawn: Item;
  features: number[];
  /** This is the value when it was last computed. It can only have fallen since. */
  novelty: number;
}

/** Orders the cases greedily: each next one has the most features that the earlier ones seldom had. */
export function* mostVariedFirst<Item extends ObservedCase>(pool: Item[], constants: number[]): Generator<Item> {
  const ids = new Map<string, number>();
  const idOf = (feature: string): number => ids.get(feature) ?? ids.set(feature, ids.size).size - 1;
  const waiting = pool.map((drawn): RankedCase<Item> => {
    const features = [...new Set(featuresOf(drawn, constants).map(idOf))];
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
