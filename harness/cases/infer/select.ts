import type { Seen } from '../recipe.js';
import { featuresOf } from './features.js';

interface Entry<Drawn> {
  drawn: Drawn;
  features: number[];
  /** As it was when last worked out. It can only have fallen since. */
  worth: number;
}

/** The cases in the order that shows most soonest: each next one has the most features that were seldom shown so far. */
export function* mostVariedFirst<Drawn extends Seen>(pool: Drawn[], marks: number[]): Generator<Drawn> {
  const ids = new Map<string, number>();
  const idOf = (feature: string): number => ids.get(feature) ?? ids.set(feature, ids.size).size - 1;
  const waiting = pool.map((drawn): Entry<Drawn> => {
    const features = [...new Set(featuresOf(drawn, marks).map(idOf))];
    return { drawn, features, worth: features.length };
  });
  const shown = new Array<number>(ids.size).fill(0);
  waiting.sort((a, b) => a.worth - b.worth);
  for (let best = waiting.pop(); best; best = waiting.pop()) {
    const worth = best.features.reduce((total, id) => total + 1 / ((1 + shown[id]!) * (1 + shown[id]!)), 0);
    if (worth < (waiting.at(-1)?.worth ?? 0)) {
      waiting.splice(placeFor(worth, waiting), 0, { ...best, worth });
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

function placeFor(worth: number, ascending: { worth: number }[]): number {
  let [low, high] = [0, ascending.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (ascending[middle]!.worth < worth) low = middle + 1;
    else high = middle;
  }
  return low;
}
