import type { Draw } from '../../../model/draw.js';
import { rounded } from '../shapes/admits.js';
import type { NumberShape } from '../shapes/shape.js';

type NumberStrategy = (shape: NumberShape, draw: Draw) => number;

const step = ({ decimals }: NumberShape): number => 10 ** -decimals;
const between = (low: number, high: number, draw: Draw): number => (low < high ? draw.float(low, high) : low);
const near = (number: number, shape: NumberShape, draw: Draw): number =>
  number + draw.pick([0, 0, -1, 1]) * step(shape);
const signed = (number: number, { min }: NumberShape, draw: Draw): number =>
  min < 0 ? number * draw.pick([1, -1]) : number;

const anywhere: NumberStrategy = ({ min, max }, draw) => between(min, max, draw);

const small: NumberStrategy = (shape, draw) =>
  between(Math.max(shape.min, -6), Math.min(shape.max, Math.max(shape.min, 0) + 9), draw);

const likeTheSamples: NumberStrategy = ({ seen }, draw) => between(Math.min(...seen) - 1, Math.max(...seen) + 1, draw);

const ofAnySize: NumberStrategy = (shape, draw) =>
  signed(Math.max(shape.max, -shape.min, 1) ** draw.float(0, 1), shape, draw);

const atAConstant: NumberStrategy = (shape, draw) =>
  near(draw.pick(shape.marks.length > 0 ? shape.marks : shape.seen), shape, draw);

const atAnEdge: NumberStrategy = (shape, draw) =>
  draw.pick([shape.min, shape.min + step(shape), shape.max, 0, 1, -1, 2]);

const multipleOfAConstant: NumberStrategy = (shape, draw) => {
  const factor =
    draw.pick([10, ...shape.marks]) * draw.pick([1, 1, ...shape.marks.filter((constant) => constant < 10)]) || 1;
  return near(Math.round(draw.pick([anywhere, ofAnySize])(shape, draw) / factor) * factor, shape, draw);
};

/** Draws squares, cubes, powers and palindromes. Tasks often ask about them, and they rarely come up by chance. */
const special: NumberStrategy = (shape, draw) => {
  const size = Math.max(2, Math.abs(Math.round(anywhere(shape, draw))));
  const [exponent, base] = [draw.pick([2, 2, 3]), draw.pick([2, 2, 3, 10])];
  const digits = [...String(size)];
  const mirrored = digits.map((digit, at) => (2 * at < digits.length ? digit : digits.at(-1 - at)));
  const power = base ** draw.int(1, Math.ceil(Math.log(size) / Math.log(base)));
  const picked = draw.pick([Math.round(size ** (1 / exponent)) ** exponent, power, Number(mirrored.join(''))]);
  return signed(picked, shape, draw);
};

const nearASample: NumberStrategy = (shape, draw) => near(draw.pick(shape.seen), shape, draw);

const STRATEGIES = [
  anywhere,
  anywhere,
  small,
  small,
  likeTheSamples,
  likeTheSamples,
  ofAnySize,
  atAConstant,
  atAConstant,
  atAnEdge,
  multipleOfAConstant,
  special,
  nearASample,
];

export function drawNumber(shape: NumberShape, draw: Draw): number {
  const wanted = draw.pick(STRATEGIES)(shape, draw);
  const value = wanted >= shape.min && wanted <= shape.max ? wanted : anywhere(shape, draw);
  // Halves and whole numbers add up exactly, so they can meet a boundary.
  const coarse = shape.decimals > 0 && draw.int(0, 3) === 0 ? Math.round(value * 2) / 2 : value;
  return rounded(shape, coarse >= shape.min && coarse <= shape.max ? coarse : value);
}

/** Moves a number a little, within the shape's range. */
export function nudge(shape: NumberShape, value: number, draw: Draw): number {
  const size = draw.pick([step(shape), 1, 1, 2]);
  const moved = draw.pick([value + size, value - size, value + size, value - size, value * 2, -value]);
  return rounded(shape, Math.min(shape.max, Math.max(shape.min, moved)));
}
