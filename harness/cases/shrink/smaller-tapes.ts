// Shrinking by editing the record of a generator's draws. The generator then makes a valid input of any of them.
import type { CandidateInput } from '../drawn-case.js';
import { distinct, times } from '../values.js';
import { repeatedIn, slicesOf, smallerNumbers, without, type Slice } from './edits.js';

const MOST_EDITED_DRAWS = 40;
const MOST_COUNTERS = 6;
const WIDEST_ITEM = 8;

type Replay = (tapes: number[][]) => Promise<(CandidateInput | undefined)[]>;

/** What the generator makes of tapes that have lost some draws. */
export async function shorterTapes(tape: number[], replay: Replay): Promise<(CandidateInput | undefined)[]> {
  // A draw that shortens the tape when it is lowered is a count of items, and the loss tells how wide an item is.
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
    ...slicesOf(tape.length).map((slice) => without(tape, slice)),
  ];
  const replayed = [...probes, ...(await replay(distinct(tapes)))];
  return replayed.filter((candidate) => candidate && candidate.tape.length < tape.length);
}

/** What the generator makes of tapes with lower numbers. */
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

/** Two neighbours lowered by the same amount, for a failure that hangs on their difference. */
function lowerPair(tape: number[], first: number, second: number): number[][] {
  const most = Math.min(tape[first]!, tape[second]!);
  const amounts = [most, most - 1, Math.floor(most / 2), 1].filter((amount) => amount > 0 && amount <= most);
  return amounts.map((amount) => tape.with(first, tape[first]! - amount).with(second, tape[second]! - amount));
}

function withFewerItems(tape: number[], counter: number, width: number): number[][] {
  const count = Math.floor(tape[counter]!);
  const lower = (removed: number): number[] => tape.with(counter, count - removed);
  const slices = slicesOf(Math.min(count, tape.length));
  // The items follow their count, or else end the tape.
  const starts = new Set([counter + 1, Math.max(counter + 1, tape.length - count * width)]);
  const inOneRun = [...starts].flatMap((start) =>
    slices.map(([first, items]) => without(lower(items), [start + first * width, items * width])),
  );
  // Two lists of one length, drawn one after the other.
  const inTwoRuns = (width === 2 ? slices : []).map(([first, items]) =>
    without(without(lower(items), [counter + 1 + count + first, items]), [counter + 1 + first, items]),
  );
  return [...smallerNumbers(count).map((fewer) => tape.with(counter, fewer)), ...inOneRun, ...inTwoRuns];
}

/** For items that differ in how many draws they take, such as words or calls. */
function withoutOneItemOfAnyWidth(tape: number[], counter: number): number[][] {
  const lowered = tape.with(counter, tape[counter]! - 1);
  const starts = times(Math.min(tape.length - counter - 1, MOST_EDITED_DRAWS), (offset) => counter + 1 + offset);
  const slices = starts.flatMap((start) => {
    const widths = new Set([1, 2, 3, 1 + Math.abs(Math.trunc(tape[start]!))]);
    return [...widths].map((width): Slice => [start, width]);
  });
  return slices.map((slice) => without(lowered, slice));
}
