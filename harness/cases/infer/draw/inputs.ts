import type { Action, Call } from '../../../model/case.js';
import type { Draw } from '../../../model/draw.js';
import type { Value } from '../../../model/value.js';
import type { Input } from '../../drawn-case.js';
import { leafComplexity } from '../../shrink/complexity.js';
import { leavesOf, sum, times } from '../../values.js';
import { isActionOf, type ActionShape, type Domain } from '../domain.js';
import { admits } from '../shapes/admits.js';
import { decode, encode } from '../shapes/codecs.js';
import type { ListShape, Shape } from '../shapes/shape.js';
import { nudge } from './numbers.js';
import { deriveOneItem, drawShape, inOrder, satisfyRelations } from './values.js';

export function drawInput(domain: Domain, draw: Draw): Input {
  const input: Input = { call: drawCall(domain, draw) };
  if (domain.stdin) input.stdin = drawShape(domain.stdin, draw) as string;
  if (domain.files) input.files = draw.pick(domain.files);
  return input;
}

export function varyInput(domain: Domain, { call, stdin, files }: Input, draw: Draw): Input {
  const isInputsTurn = domain.stdin && (!domain.args || draw.int(0, 1) === 0);
  const input: Input = { call: isInputsTurn ? call : varyCall(domain, call, draw) };
  if (domain.stdin) input.stdin = isInputsTurn ? (vary(domain.stdin, stdin ?? '', draw) as string) : (stdin ?? '');
  if (domain.files) input.files = files ?? {};
  return input;
}

function drawCall({ args: shape, actions }: Domain, draw: Draw): Call {
  if (!shape) return { kind: 'program' };
  if (!actions) return { kind: 'function', args: drawShape(shape, draw) as Value[] };
  // An argument may be a capacity. It must be small so that a few calls reach it, but above 1 so that order matters.
  const drawn = times(draw.pick([1, 4, 8]), () => drawShape(shape, draw) as Value[]);
  const complexity = (values: Value[]): number =>
    sum(leavesOf(values).map((leaf) => leafComplexity(leaf === 1 ? 3 : leaf)));
  const args = drawn.reduce((simplest, each) => (complexity(each) < complexity(simplest) ? each : simplest));
  if (actions.options.length === 0) return { kind: 'class', args, actions: [] };
  // Each case favours a few of the actions, so that a container fills up in some and runs empty in others.
  const options = [...actions.options, ...times(draw.int(0, 4), () => draw.pick(actions.options))];
  const sequence: Action[] = [];
  for (let left = Math.max(draw.int(1, actions.most), draw.int(1, actions.most)); left > 0; left--)
    sequence.push(drawAction(draw.pick(options), args, sequence, draw));
  return { kind: 'class', args, actions: sequence };
}

/** Arguments often repeat earlier ones, or nothing that was put in would ever be looked up. */
function drawAction(shape: ActionShape, constructed: Value[], earlier: Action[], draw: Draw): Action {
  if (shape.kind === 'get') return shape;
  if (shape.kind === 'wait') return { kind: 'wait', ms: drawShape(shape.ms, draw) as number };
  const used = [...constructed, ...earlier.flatMap((action) => (action.kind === 'call' ? action.args : []))];
  const drawn: Action = { kind: 'call', method: shape.method, args: drawShape(shape.args, draw) as Value[] };
  const args = drawn.args.map((arg) => {
    const alike = used.filter((each) => typeof each === typeof arg);
    return alike.length > 0 && draw.int(0, 9) < (typeof arg === 'string' ? 7 : 4) ? draw.pick(alike) : arg;
  });
  return isActionOf(shape, { ...drawn, args }) ? { ...drawn, args } : drawn;
}

function varyCall({ args: shape, actions }: Domain, call: Call, draw: Draw): Call {
  if (!shape || !('args' in call)) return call;
  const isArgumentsTurn = call.args.length > 0 && draw.int(0, 4) === 0;
  if (call.kind === 'function' || !actions?.options.length || isArgumentsTurn) {
    return { ...call, args: vary(shape, call.args, draw) as Value[] };
  }
  const at = draw.int(0, call.actions.length);
  const added = times(draw.int(1, 3), () => drawAction(draw.pick(actions.options), call.args, call.actions, draw));
  const repeated = call.actions.slice(at, at + draw.int(1, 2));
  const edited = draw.pick([
    call.actions.toSpliced(at, draw.int(0, 1), ...added),
    [...call.actions, ...added],
    call.actions.toSpliced(at, 0, ...repeated),
    call.actions.toSpliced(at, 1),
  ]);
  return { ...call, actions: edited.slice(0, actions.most) };
}

/** Makes one small change to a value. Inputs near a valid one often lie on a boundary of the task. */
function vary(shape: Shape, value: Value, draw: Draw): Value {
  if (shape.kind === 'number' && typeof value === 'number' && draw.int(0, 2) > 0) return nudge(shape, value, draw);
  if (shape.kind === 'list' && Array.isArray(value)) return inOrder(shape, varyList(shape, value, draw));
  if (shape.kind === 'tuple' && Array.isArray(value) && value.length === shape.items.length && value.length > 0) {
    const at = draw.int(0, value.length - 1);
    const isDerived = draw.int(0, 5) === 0;
    const changed = isDerived
      ? deriveOneItem(shape, value, draw)
      : value.with(at, vary(shape.items[at]!, value[at]!, draw));
    return satisfyRelations(shape, changed, draw);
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

/** Replaces every copy of an item, so that a palindrome stays a palindrome and an anagram stays an anagram. */
function renamed(items: Value[], old: Value, replacement: Value): Value[] {
  return items.map((item) => (item === old ? replacement : item));
}
