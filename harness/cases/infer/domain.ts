import type { Action } from '../../model/case.js';
import type { Input } from '../drawn-case.js';
import { keyOf } from '../values.js';
import { admits } from './shapes/admits.js';
import { describeShape, describeTuple } from './shapes/describe.js';
import type { Shape } from './shapes/shape.js';

export type ActionShape =
  { kind: 'call'; method: string; args: Shape } | { kind: 'get'; member: string } | { kind: 'wait'; ms: Shape };

/** A domain is the set of inputs that belong to the task, as the fixed tests and the reference's types suggest. */
export interface Domain {
  /** These are the arguments of a function or a constructor. A program has none. */
  args?: Shape;
  /** What may be done to an instance, and how many times in one case. */
  actions?: { options: ActionShape[]; most: number };
  stdin?: Shape;
  /** The sets of files that the fixed tests have. */
  files?: Record<string, string>[];
}

export function isInDomain({ args, actions, stdin, files }: Domain, input: Input): boolean {
  const { call } = input;
  if (args && !('args' in call && admits(args, call.args))) return false;
  if (stdin && !admits(stdin, input.stdin ?? '')) return false;
  if (files && !files.some((each) => keyOf(each) === keyOf(input.files ?? {}))) return false;
  if (!actions) return true;
  if (call.kind !== 'class' || call.actions.length > actions.most) return false;
  return call.actions.every((action) => actions.options.some((option) => isActionOf(option, action)));
}

export function isActionOf(shape: ActionShape, action: Action): boolean {
  if (shape.kind === 'call')
    return action.kind === 'call' && action.method === shape.method && admits(shape.args, action.args);
  if (shape.kind === 'get') return action.kind === 'get' && action.member === shape.member;
  return action.kind === 'wait' && admits(shape.ms, action.ms);
}

export function describeDomain({ args, actions, stdin, files }: Domain): string[] {
  const lines = args ? describeArguments(args) : [];
  if (actions)
    lines.push(`then up to ${actions.most} of these:`, ...actions.options.map((each) => `  ${describeAction(each)}`));
  if (stdin) lines.push(`input: ${describeShape(stdin)}`);
  if (files) lines.push('files: those of a fixed test');
  return lines.length > 0 ? lines : ['no arguments'];
}

function describeArguments(args: Shape): string[] {
  return args.kind === 'coded' && args.inner.kind === 'tuple' ? describeTuple(args.inner) : [describeShape(args)];
}

function describeAction(action: ActionShape): string {
  if (action.kind === 'call') return `${action.method}(${describeArguments(action.args).join('; ')})`;
  return action.kind === 'get' ? `read ${action.member}` : `wait for ${describeShape(action.ms)} ms`;
}
