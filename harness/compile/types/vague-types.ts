// Reads from the type checker how vague a type is.
import { ts } from 'ts-morph';
import type { Vagueness } from '../../model/vagueness.js';
import { isInCodebase } from '../type-check.js';
import { isUnresolved, typeArgumentsOf } from './type-digest.js';

/** How many levels of a type are looked at. */
const DEPTH = 3;

/** The types of the members, parameters and results of a type that is written out, such as `{ id: any }` or `() => any`. */
function membersOf(checker: ts.TypeChecker, type: ts.Type): ts.Type[] {
  const { flags = 0, declarations = [] } = (type.symbol as ts.Symbol | undefined) ?? {};
  const isNamed = flags & (ts.SymbolFlags.Class | ts.SymbolFlags.Interface);
  if (!(type.flags & ts.TypeFlags.Object) || isNamed || !declarations.some(isInCodebase)) return [];
  const signatures = type.getCallSignatures();
  const symbols = [...type.getProperties(), ...signatures.flatMap(({ parameters }) => parameters)];
  return [
    ...symbols.map((symbol) => checker.getTypeOfSymbol(symbol)),
    ...signatures.map((signature) => signature.getReturnType()),
  ];
}

/** Type arguments are always looked at, and members only if asked. */
export function vaguenessOf(checker: ts.TypeChecker, type: ts.Type, withMembers = false): Vagueness | undefined {
  if (isUnresolved(type)) return 'unresolved';
  if (type.flags & ts.TypeFlags.Never) return 'never';
  if (type.flags & ts.TypeFlags.Unknown) return 'unknown';
  const partsOf = (one: ts.Type): readonly ts.Type[] =>
    one.isUnion() ? one.types : [...typeArgumentsOf(checker, one), ...(withMembers ? membersOf(checker, one) : [])];
  const holds = (one: ts.Type, flag: ts.TypeFlags, depth: number): boolean =>
    (one.flags & flag) !== 0 || (depth > 0 && partsOf(one).some((part) => holds(part, flag, depth - 1)));
  if (holds(type, ts.TypeFlags.Any, DEPTH)) return 'any';
  return holds(type, ts.TypeFlags.Unknown, DEPTH) ? 'holds-unknown' : undefined;
}

/** Whether an error starts inside a node. */
export function holdsError(node: ts.Node, errors: ts.Diagnostic[]): boolean {
  return errors.some(({ start = 0 }) => node.getStart() <= start && start < node.end);
}
