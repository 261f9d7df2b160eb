import type { NumberShape } from '../shapes/shape.js';
import type { InputClues } from './clues.js';
import { statedLimits } from './stated-ranges.js';

const MOST_DECIMALS = 6;
const MOST_SEEN = 40;
/** If one sample is far larger than all the others, drawn numbers go no higher than this. */
const LARGEST_BELOW_OUTLIER = 100_000;
const DEFAULT_SAMPLES = [2, 5, 10];

/** These are the usual ranges of quantities, by name. The first top that no sample exceeds is used. */
const NATURAL_RANGES: { name: RegExp; min?: number; tops: number[]; beside?: RegExp }[] = [
  { name: /\b(hour|hr)\b/, tops: [12, 23] },
  { name: /^(hours|h|hh)$/, tops: [23], beside: /^(min\w*|m|mm)$/ },
  { name: /^(min|minutes?|m|mm|sec|seconds?|s|ss)$/, tops: [59], beside: /^(hours?|h|hh|minutes?)$/ },
  { name: /\bmonth\b/, tops: [12] },
  { name: /\b(day|weekday)\b/, tops: [6, 7, 31] },
  { name: /\b(percent\w*|pct|discount|scores?|marks?)\b/, tops: [100] },
  { name: /\b(gpas?|grades?)\b/, tops: [4, 10, 100] },
  { name: /\b(base|radix)\b/, min: 2, tops: [9, 10, 16, 36], beside: /^(?!exp|pow|height|h$|e$)/ },
  { name: /\bdigits?\b/, tops: [9] },
  { name: /\b(shift|key|rot)\b/, tops: [25], beside: /text|str|message|word|^s$/ },
  { name: /^(r|g|b|red|green|blue)$/, tops: [255], beside: /^(g|green|r|red)$/ },
];

/** Learns the signs and decimals of the samples, and a range that goes a little beyond them. */
export function learnNumber(given: number[], clues: InputClues): NumberShape {
  const samples = given.length > 0 ? given : DEFAULT_SAMPLES;
  const [least, most] = [samples.reduce((a, b) => Math.min(a, b)), samples.reduce((a, b) => Math.max(a, b))];
  const decimals = samples.reduce((widest, sample) => Math.max(widest, decimalsOf(sample)), 0);
  const size = Math.max(most, -least);
  const { widening, constants } = clues;
  const reachable = constants.numbers.filter(
    (constant) => widening === 'large' || Math.abs(constant) <= 100 * Math.max(size, 10),
  );
  const natural = widening === 'large' ? undefined : naturalRange(least, most, clues);
  const reach = natural?.top ?? reachOf(samples, size, decimals, reachable, clues);
  const floor = widening === 'zero' ? 0 : Math.max(floorOf(samples, least, decimals), natural?.min ?? 0);
  const min = least < 0 || widening === 'negative' ? -reach : floor;
  const max = most < 0 && widening !== 'zero' ? -(10 ** -decimals) : most <= 0 && least < 0 ? 0 : reach;
  const marks = reachable.filter((constant) => constant >= min - 1 && constant <= max + 1);
  const seen = [...new Set(samples)].slice(0, MOST_SEEN);
  return withinStatedLimits({ kind: 'number', min, max, decimals, seen, marks }, given, clues);
}

/** Narrows a shape to what the prompt allows. With no sample, a stated range replaces the default one. */
export function withinStatedLimits(shape: NumberShape, samples: number[], clues: InputClues): NumberShape {
  const ends = samples.reduce<[number, number]>(
    ([least, most], sample) => [Math.min(least, sample), Math.max(most, sample)],
    [Infinity, -Infinity],
  );
  const [low, high] = statedLimits('value', ends, clues);
  const scale = 10 ** shape.decimals;
  const [floor, top] = [Math.ceil(low * scale - 1e-9) / scale + 0, Math.floor(high * scale + 1e-9) / scale];
  const [min, max] = [Math.max(shape.min, floor), Math.min(shape.max, top)];
  if (min <= max) return { ...shape, min, max };
  return Number.isFinite(top - floor) && floor <= top ? { ...shape, min: floor, max: top } : shape;
}

function decimalsOf(number: number): number {
  let decimals = 0;
  while (decimals < MOST_DECIMALS && Number(number.toFixed(decimals)) !== number) decimals++;
  return decimals;
}

function naturalRange(least: number, most: number, clues: InputClues): { min?: number; top: number } | undefined {
  const range = NATURAL_RANGES.find(
    ({ name, min = 0, beside }) =>
      name.test(clues.name) && least >= min && (!beside || clues.siblings.some((sibling) => beside.test(sibling))),
  );
  const top = range?.tops.find((each) => each >= most);
  return top === undefined || (most <= 1 && most > least) ? undefined : { min: range?.min, top };
}

/** Returns the lower bound when no sample is negative. Zero is allowed only if a sample is zero. */
function floorOf(samples: number[], least: number, decimals: number): number {
  if (least === 0) return 0;
  if (least < 1) return 10 ** -decimals;
  // Samples with the same number of digits, such as years, keep that number of digits.
  const digits = new Set(samples.map((sample) => String(Math.floor(sample)).length));
  const isOfOneWidth = least >= 100 && digits.size === 1 && (new Set(samples).size >= 3 || least >= 1000);
  return isOfOneWidth ? 10 ** ([...digits][0]! - 1) : 1;
}

function reachOf(samples: number[], size: number, decimals: number, marks: number[], clues: InputClues): number {
  const isShare = decimals > 0 && size <= 1;
  // A few small values that repeat often are codes, such as the cells of a board.
  const isCode = size <= 2 && samples.length >= 6 && decimals === 0;
  if (isShare || isCode) return Math.max(Math.ceil(size), 1);
  const usual = Math.max(Math.ceil(usualSize(samples)), stretched(size, decimals, clues));
  const beyond = marks.map(Math.abs).filter((constant) => constant >= usual && constant <= 1e6);
  return Math.min(Math.ceil(Math.max(usual, ...beyond.map((constant) => 2 * constant))), Number.MAX_SAFE_INTEGER);
}

/** A sample a thousand times larger than the others is a test of speed. More such inputs would cost too much. */
function usualSize(samples: number[]): number {
  const [largest = 0, next = 0, third] = [...new Set(samples.map(Math.abs))].sort((a, b) => b - a);
  const isOutlier = third !== undefined && largest > 1_000 * next;
  return isOutlier ? Math.max(next, Math.min(largest, LARGEST_BELOW_OUTLIER)) : largest;
}

/** Samples are often small only to be readable, so the range goes beyond them. Large ones may be near a real limit. */
function stretched(size: number, decimals: number, { depth, siblings }: InputClues): number {
  if (decimals > 0) return 12;
  // With several inputs, a plain recursive solution takes time exponential in their sum.
  if (depth === 0) return Math.min(99, siblings.length > 0 ? Math.max(20, 2 * size) : Math.max(30, 10 * size));
  return Math.min(99, Math.max(30, 3 * size));
}
