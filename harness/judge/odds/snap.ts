import { numbersAgree, type ValueRules } from '../value-facts.js';

/** A dense run of numbers is cut into bins this many tolerances wide, so that a shift within one moves little. */
const BIN_WIDTH = 20;

/** Gives numbers that agree within the tolerance one stand-in, so that 0.1 + 0.2 and 0.3 are one outcome. */
export function snapper(numbers: Set<number>, tolerance: ValueRules['tolerance']): (number: number) => number {
  const sorted = Float64Array.from(numbers).sort();
  const wide = {
    absolute: BIN_WIDTH * (tolerance?.absolute ?? 0),
    relative: BIN_WIDTH * (tolerance?.relative ?? 0),
  };
  const standIns = new Map<number, number>();
  const merge = (bin: Float64Array): void => {
    const plainest = bin.reduce((best, next) => (String(next).length < String(best).length ? next : best));
    for (const number of bin) standIns.set(number, plainest);
  };

  for (let start = 0, end = 1; start < sorted.length; start = end++) {
    while (end < sorted.length && numbersAgree(sorted[end - 1]!, sorted[end]!, tolerance)) end++;
    const isFar = (a: number, b: number): boolean => !!tolerance && !numbersAgree(sorted[a]!, sorted[b]!, wide);
    for (let at = start + 1; at < end; at++) {
      if (!isFar(start, at) || !isFar(at, end - 1)) continue;
      merge(sorted.subarray(start, at));
      start = at;
    }
    if (end - start > 1) merge(sorted.subarray(start, end));
  }
  return (number) => standIns.get(number) ?? number;
}
