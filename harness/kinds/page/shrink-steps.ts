// Shrinks a failing sequence of steps by leaving steps out.
import { slicesOf } from '../../cases/shrink/edits.js';

/** Shrinking ends once its candidates have had this many steps in all. Opening the page counts as five. */
const BUDGET = 1_500;
const COST_OF_OPENING = 5;
/** In a sequence up to this long, every two steps are also left out together, since one may undo the other. */
const LONGEST_FOR_PAIRS = 8;

function shorterSequences<Item>(items: Item[]): Item[][] {
  const withoutSlices = slicesOf(items.length).map((slice) => items.toSpliced(...slice));
  const indexes = items.length <= LONGEST_FOR_PAIRS ? [...items.keys()] : [];
  const withoutPairs = indexes.flatMap((second) =>
    indexes.slice(0, second).map((first) => items.toSpliced(second, 1).toSpliced(first, 1)),
  );
  return [...withoutSlices, ...withoutPairs].filter(({ length }) => length > 0 && length < items.length);
}

/** `attempt` gives a candidate's failure, if it has one. `stepsOf` gives the steps that led up to a failure. */
export async function shrinkSteps<Failure, Item>(
  failure: Failure,
  stepsOf: (failure: Failure) => Item[],
  attempt: (steps: Item[]) => Promise<Failure | undefined>,
): Promise<Failure> {
  // Every beginning of a sequence that has been run is known not to fail, so none is run again.
  const passed: string[] = [];
  const keyOf = (steps: Item[]): string => steps.map((step) => `${JSON.stringify(step)}\n`).join('');
  let spent = 0;
  const smallerThan = async (steps: Item[]): Promise<Failure | undefined> => {
    passed.push(keyOf(steps.slice(0, -1)));
    for (const candidate of shorterSequences(steps)) {
      const key = keyOf(candidate);
      if (passed.some((known) => known.startsWith(key))) continue;
      if ((spent += candidate.length + COST_OF_OPENING) > BUDGET) return undefined;
      const found = await attempt(candidate);
      if (found !== undefined) return found;
      passed.push(key);
    }
    return undefined;
  };
  let smallest = failure;
  for (let next; (next = await smallerThan(stepsOf(smallest))) !== undefined;) smallest = next;
  return smallest;
}
