// Reads from the type checker how vague a type is.
import { ts } from 'ts-morph';
import { isUnresolved, typeArgumentsOf } from './type-digest.js';
import type { Vagueness } from './vagueness.js';

/** How many levels of type arguments are looked at. */
const DEPTH = 3;

export function vaguenessOf(checker: ts.TypeChecker, type: ts.Type): Vagueness | undefined {
  if (isUnresolved(type)) return 'unresolved';
  if (type.flags & ts.TypeFlags.Never) return 'never';
  if (type.flags & ts.TypeFlags.Unknown) return 'unknown';
  const holds = (one: ts.Type, flag: ts.TypeFlags, depth: number): boolean =>
    (one.flags & flag) !== 0 ||
    (depth > 0 && typeArgumentsOf(checker, one).some((argument) => holds(argument, flag, depth - 1)));
  if (holds(type, ts.TypeFlags.Any, DEPTH)) return 'any';
  return holds(type, ts.TypeFlags.Unknown, DEPTH) ? 'holds-unknown' : undefined;
}

/** Whether an error starts inside a node. */
export function holdsError(node: ts.Node, errors: ts.Diagnostic[]): boolean {
  return errors.some(({ start = 0 }) => node.getStart() <= start && start < node.end);
}
