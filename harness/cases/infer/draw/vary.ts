import type { Draw } from '../../../model/draw.js';
import type { Value } from '../../../model/value.js';
import { admits } from '../shapes/admits.js';
import { decode, encode } from '../shapes/codecs.js';
import type { ListShape, Shape } from '../shapes/shape.js';
import { inOrder } from './lists.js';
import { nudge } from './numbers.js';
import { drawShape, echoOne, mend } from './values.js';

/** A value with one small change. Near a valid input lie the inputs that only just fail, or only just pass. */
export function vary(shape: Shape, value: Value, draw: Draw): Value {
  if (shape.kind === 'number' && typeof value === 'number' && draw.int(0, 2) > 0) return nudge(shape, value, draw);
  if (shape.kind === 'list' && Array.isArray(value)) return inOrder(shape, varyList(shape, value, draw));
  if (shape.kind === 'tuple' && Array.isArray(value) && value.length === shape.items.length && value.length > 0) {
    const at = draw.int(0, value.length - 1);
    const isEcho = draw.int(0, 5) === 0;
    return mend(
      shape,
      isEcho ? echoOne(shape, value, draw) : value.with(at, vary(shape.items[at]!, value[at]!, draw)),
      draw,
    );
  }
  const option = shape.kind === 'union' ? shape.options.find((each) => admits(each, value)) : undefined;
  if (option && option.kind !== 'choice') return vary(option, value, draw);
  const inner = shape.kind === 'coded' ? decode(shape.codec, value) : undefined;
  if (shape.kind === 'coded' && inner !== undefined) return encode(shape.codec, vary(shape.inner, inner, draw));
  return drawShape(shape, draw);
}

function varyList(shape: ListShape, items: Value[], draw: Draw): Value[] {
  const fresh = (): Value => drawShape(shape.items, draw);
  if (items.length === 0) return shape.max > 0 ? [fresh()] : [];
  const last = items.length - 1;
  const [at, other] = [draw.pick([0, last, draw.int(0, last), draw.int(0, last)]), draw.int(0, last)];
  const changed = (): Value[] => items.with(at, vary(shape.items, items[at]!, draw));
  return draw.pick<() => Value[]>([
    changed,
    changed,
    changed,
    () => items.with(at, fresh()),
    () => items.with(at, items[other]!),
    () => items.with(at, items[other]!).with(other, items[at]!),
    () => items.toSpliced(at, 1),
    () => items.toSpliced(draw.pick([at, at + 1]), 0, fresh()),
    () => items.toSpliced(at, 0, items[draw.pick([at, other])]!),
    () => items.slice(Math.min(at, other), Math.max(at, other) + 1),
    () => items.toReversed(),
    () => [...items.slice(other), ...items.slice(0, other)],
    () => renamed(items, items[at]!, fresh()),
  ])();
}

/** Changing every copy of an item keeps a palindrome one, and an anagram's counts. */
function renamed(items: Value[], old: Value, replacement: Value): Value[] {
  return items.map((item) => (item === old ? replacement : item));
}
