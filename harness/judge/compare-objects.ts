import type { ObjectValue, Value } from '../model/value.js';
import type { Comparing, Difference } from './difference.js';
import { hasPrivateState, isKind, isPrivateByName, membersOf, typeOf, type ValueRules } from './value-facts.js';

/**
 * Every public field of `expected` must be matched by a field or a getter, and its getters only where `got` has them.
 * Extra fields are wrong, unless they may stand for what `expected` keeps private. A field that is `undefined`
 * equals one that is absent, since both fit an optional field's type.
 */
export function* compareObjects(expected: ObjectValue, got: ObjectValue, rules: ValueRules): Comparing {
  const [wanted, given] = [membersOf(expected), membersOf(got)];
  const unclaimed = new Map(given.map(([name], index) => [name, index]));
  for (let index = 0; index < wanted.length; index++) {
    const [name, value] = wanted[index]!;
    const at = unclaimed.get(name);
    unclaimed.delete(name);
    if (isPrivateByName(expected, name) || (at === undefined && index >= expected.fields.length)) continue;
    if (at === undefined && isKind(value, 'undefined')) continue;
    if (at === undefined) return { expected, got, step: { kind: 'field', expected: index } };
    const other = given[at]![1];
    const inner = rules.anyValue?.includes(name) ? typeDifference(value, other) : yield [value, other];
    if (inner) return { expected, got, step: { kind: 'field', expected: index, got: at }, inner };
  }
  if (hasPrivateState(expected)) return undefined;
  for (const [name, at] of unclaimed) {
    const isPublicField = at < got.fields.length && !isPrivateByName(got, name) && !isPrivateByName(expected, name);
    // A method may be written as a field that holds a function.
    const isMethod = expected.className !== undefined && isKind(given[at]![1], 'function');
    if (isPublicField && !isMethod && !isKind(given[at]![1], 'undefined'))
      return { expected, got, step: { kind: 'field', got: at } };
  }
  return undefined;
}

function typeDifference(expected: Value, got: Value): Difference | undefined {
  return typeOf(expected) === typeOf(got) ? undefined : { expected, got };
}
