import type { Action, Call } from '../../../model/case.js';
import type { Draw } from '../../../model/draw.js';
import type { Value } from '../../../model/value.js';
import type { Input } from '../../recipe.js';
import { leafWeight } from '../../shrink/weight.js';
import { leavesOf, sum, times } from '../../values.js';
import { isActionOf, type ActionShape, type Domain } from '../domain.js';
import { drawShape } from './values.js';
import { vary } from './vary.js';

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
  // A capacity has to be small for a short sequence to reach it, and more than 1 for order to matter.
  const drawn = times(draw.pick([1, 4, 8]), () => drawShape(shape, draw) as Value[]);
  const weight = (values: Value[]): number => sum(leavesOf(values).map((leaf) => leafWeight(leaf === 1 ? 3 : leaf)));
  const args = drawn.reduce((lightest, each) => (weight(each) < weight(lightest) ? each : lightest));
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
