// A tape is the list of numbers that a generator drew. This file shrinks an input by editing its tape and running the
// generator on the result. Every candidate is valid, because the generator itself builds it.
import type { CandidateInput } from '../drawn-case.js';
import { distinct, times } from '../values.js';
import { repeatedIn, slicesOf, smallerNumbers, type Slice } from './edits.js';

const MOST_EDITED_DRAWS = 40;
const MOST_COUNTERS = 6;
const WIDEST_ITEM = 8;

type Replay = (tapes: number[][]) => Promise<(CandidateInput | undefined)[]>;

/** Returns the inputs that the generator builds from shorter tapes. */
export async function shorterTapes(tape: number[], replay: Replay): Promise<(CandidateInput | undefined)[]> {
  // If lowering a draw by one shortens the tape, that draw counts items, and each item takes `width` draws.
  const lowered = tape.slice(0, MOST_EDITED_DRAWS).map((draw, at) => tape.with(at, draw - Math.sign(draw)));
  const probes = await replay(lowered);
  const counters = probes
    .map((probe, at) => ({ at, width: tape.length - (probe?.tape.length ?? Infinity) }))
    .filter(({ at, width }) => width > 0 && tape[at]! > 0)
    .slice(0, MOST_COUNTERS);
  const tapes = [
    [],
    ...counters.flatMap(({ at, width }) => withFewerItems(tape, at, width)),
    ...counters.slice(0, 1).flatMap(({ at }) => withoutOneItemOfAnyWidth(tape, at)),
    ...slicesOf(tape.length).map((slice) => tape.toSpliced(...slice)),
  ];
  const replayed = [...probes, ...(await replay(distinct(tapes)))];
  return replayed.filter((candidate) => candidate && candidate.tape.length < tape.length);
}

/** Returns the inputs that the generator builds from tapes with lower numbers. */
export function lowerTapes(tape: number[], replay: Replay): Promise<(CandidateInput | undefined)[]> {
  const zeroed = slicesOf(tape.length).map(([start, length]) => [...tape].fill(0, start, start + length));
  const ties = repeatedIn(tape)
    .slice(0, WIDEST_ITEM)
    .flatMap((value) => smallerNumbers(value).map((lower) => tape.map((draw) => (draw === value ? lower : draw))));
  const positions = [...tape.keys()].filter((at) => tape[at] !== 0).slice(0, MOST_EDITED_DRAWS);
  const single = positions.flatMap((at) => smallerNumbers(tape[at]!).map((lower) => tape.with(at, lower)));
  const pairs = positions.slice(1).flatMap((second, at) => lowerPair(tape, positions[at]!, second));
  return replay(distinct([...zeroed, ...ties, ...single, ...pairs]));
}

/** Lowers two neighbouring draws by the same amount, for a failure that depends on their difference. */
function lowerPair(tape: number[], first: number, second: number): number[][] {
  const most = Math.min(tape[first]!, tape[second]!);
  const amounts = [most, most - 1, Math.floor(most / 2), 1].filter((amount) => amount > 0 && amount <= most);
  return amounts.map((amount) => tape.with(first, tape[first]! - amount).with(second, tape[second]! - amount));
}

function withFewerItems(tape: number[], counter: number, width: number): number[][] {
  const count = Math.floor(tape[counter]!);
  const lower = (removed: number): number[] => tape.with(counter, count - removed);
  const slices = slicesOf(Math.min(count, tape.length));
  // The draws of the items come either right after their count or at the end of the tape.
  const starts = new Set([counter + 1, Math.max(counter + 1, tape.length - count * width)]);
  const inOneRun = [...starts].flatMap((start) =>
    slices.map(([first, items]) => lower(items).toSpliced(start + first * width, items * width)),
  );
  // The count may be the length of two lists, which were drawn one after the other.
  const inTwoRuns = (width === 2 ? slices : []).map(([first, items]) => {
    const start = counter + 1 + first;
    return lower(items)
      .toSpliced(start + count, items)
      .toSpliced(start, items);
  });
  return [...smallerNumbers(count).map((fewer) => tape.with(counter, fewer)), ...inOneRun, ...inTwoRuns];
}

/** Removes one item from a list whose items take different numbers of draws, such as words or method calls. */
function withoutOneItemOfAnyWidth(tape: number[], counter: number): number[][] {
  const lowered = tape.with(counter, tape[counter]! - 1);
  const starts = times(Math.min(tape.length - counter - 1, MOST_EDITED_DRAWS), (offset) => counter + 1 + offset);
  const slices = starts.flatMap((start) => {
    const widths = new Set([1, 2, 3, 1 + Math.abs(Math.trunc(tape[start]!))]);
    return [...widths].map((width): Slice => [start, width]);
  });
  return slices.map((slice) => lowered.toSpliced(...slice));
}
