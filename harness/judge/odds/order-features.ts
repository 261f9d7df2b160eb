// Features of a whole order. A biased shuffle of a long list is only a little off at each position, and these add that up.
import { mix } from '../hash.js';
import { compareData, type Datum } from './datum.js';
import { brief, quantity, type Feature } from './feature.js';
import type { ListValues } from './list-features.js';
import type { PooledSample } from './sample.js';

/** A list, with each item replaced by its place in the starting order. */
type Ranks = number[];

const MOST_KINDS = 1_000;
const FEW_KINDS = 6;

export function orderFeatures(lists: ListValues, sample: PooledSample): Feature[] {
  const { name, noun, rows } = lists;
  const order = startingOrder(lists, sample);
  if (!order || !rows.some((list) => list && list.length > 2)) return [];
  const rankOf = new Map(order.map(({ hash }, rank) => [hash, rank]));
  const ranks = rows.map((list) => list?.map(({ hash }) => rankOf.get(hash)!));
  const total = (what: string, term: (rank: number, index: number, list: Ranks) => number | boolean): Feature =>
    quantity(what, ranks, (list) => {
      let sum = 0;
      for (let index = 0; index < list.length; index++) sum += +term(list[index]!, index, list);
      return sum;
    });
  const kinds = rankOf.size <= FEW_KINDS ? [...rankOf.values()] : [];
  const howMany = `the number of ${noun}s in ${name} that`;
  return [
    ...kinds.map((kind) => total(`${howMany} are ${brief(order[kind]!)}`, (rank) => rank === kind)),
    total(`${howMany} stay in their place`, (rank, index) => order[rank]!.hash === order[index]?.hash),
    total(`${howMany} move towards the front`, (rank, index) => rank > index),
    total(`${howMany} keep their left neighbour`, (rank, index, list) => index > 0 && rank === list[index - 1]! + 1),
    total(
      `${howMany} are in order with their left neighbour`,
      (rank, index, list) => index > 0 && rank > list[index - 1]!,
    ),
    total(`the distance that the ${noun}s of ${name} move in all`, (rank, index) => Math.abs(rank - index)),
    learntScore(`a score for which ${noun}s are in which places in ${name}`, ranks, order.length, sample),
  ];
}

/** The argument that holds all the items seen, or else those items sorted. Nothing where there are too many. */
function startingOrder({ rows }: ListValues, { inputLists }: PooledSample): Datum[] | undefined {
  const kinds = new Map<number, Datum>();
  for (const list of rows) {
    for (const item of list ?? []) if (!kinds.has(item.hash)) kinds.set(item.hash, item);
    if (kinds.size > MOST_KINDS) return undefined;
  }
  const holdsAll = (input: Datum[]): boolean => {
    const held = new Set(input.map(({ hash }) => hash));
    return input.length <= MOST_KINDS && [...kinds.keys()].every((hash) => held.has(hash));
  };
  return inputLists.find(holdsAll) ?? [...kinds.values()].sort(compareData);
}

/**
 * Finds a bias without knowing the starting order. Half of the rows teach which items the submission favours in which
 * places, and only the other half are scored and tested. A row's half depends on its contents alone.
 */
function learntScore(name: string, ranks: (Ranks | undefined)[], kinds: number, { counts }: PooledSample): Feature {
  const isTraining = ranks.map((list) => list !== undefined && (list.reduce(mix, 1) & 1) === 1);
  const cell = (rank: number, index: number): number => (index % MOST_KINDS) * kinds + rank;
  const bias = new Int32Array(MOST_KINDS * kinds);
  ranks.forEach((list, row) => {
    const [reference, student] = counts[row]!;
    if (isTraining[row]) list?.forEach((rank, index) => (bias[cell(rank, index)]! += student - reference));
  });
  const tested = ranks.map((list, row) => (isTraining[row] ? undefined : list));
  return quantity(name, tested, (list) => list.reduce((sum, rank, index) => sum + bias[cell(rank, index)]!, 0));
}
