import type { Value } from '../../../model/value.js';
import { distinct, leavesOf } from '../../values.js';
import { isRelated } from '../shapes/relations.js';
import type { Relation, TupleShape } from '../shapes/shape.js';
import type { InputClues } from './clues.js';
import { comparisons, isIndexOrCountName, type SizeRelation } from './comparisons.js';

const MOST_ITEMS = 8;

/** What holds between the items of all the sample tuples. Equalities come first, since drawing mends in this order. */
export function learnRelations(rows: Value[][], tuple: TupleShape, clues: InputClues): Relation[] {
  if (rows.length === 0 || tuple.items.length > MOST_ITEMS) return [];
  const holds = (relation: Relation): boolean => rows.every((row) => isRelated(row, relation, tuple.items));
  const dates = possibleDates(rows, tuple).filter(holds);
  if (dates.length > 0) return dates;
  const places = [...tuple.items.keys()];
  const pairs = places.flatMap((a) => places.filter((b) => b !== a).map((b): [number, number] => [a, b]));
  const compared = pairs.flatMap(([a, b]) =>
    comparisons({ rows, tuple, a, b, isInner: clues.depth > 0 }).flatMap((each) => each.find(holds) ?? []),
  );
  const equal = compared.filter(({ operator }) => operator === '=');
  const isSettled = ({ left, right }: SizeRelation): boolean =>
    equal.some((other) => [other.left.at, other.right.at].every((at) => at === left.at || at === right.at));
  const ordered = compared.filter((relation) => relation.operator === '<=' && !isSettled(relation));
  const others = [...pairs.flatMap(([a, b]) => memberships(rows, tuple, a, b)), ...triangles(tuple, clues)];
  return [...equal, ...ordered, ...others.filter(holds)];
}

function memberships(rows: Value[][], { names }: TupleShape, item: number, of: number): Relation[] {
  const types = (at: number): number =>
    distinct(rows.flatMap((row) => leavesOf(row[at]!).map((leaf) => typeof leaf))).length;
  const sameType: Relation[] = item > of && types(item) > 1 && types(of) > 1 ? [{ kind: 'same-type', item, of }] : [];
  const isSame = rows.every((row) => row[item] === row[of]);
  return isSame || isIndexOrCountName(names[item]!)
    ? sameType
    : [...sameType, { kind: 'member', item, of, soft: true }];
}

function triangles({ items }: TupleShape, { task }: InputClues): Relation[] {
  return items.length === 3 && /triang/.test(task) ? [{ kind: 'triangle', soft: true }] : [];
}

/** By the names of parameters, or by a four-digit year at one end of three numbers. */
function possibleDates(rows: Value[][], { names }: TupleShape): Relation[] {
  const [year, month, day] = [/^(year|y)$/, /^(month|m)$/, /^(day|d)$/].map((name) =>
    names.findIndex((each) => name.test(each)),
  );
  if (month! >= 0 && day! >= 0) return [{ kind: 'date', month: month!, day: day!, ...(year! >= 0 && { year }) }];
  const isYear = (at: number): boolean =>
    rows.every((row) => typeof row[at] === 'string' && /^[12]\d{3}$/.test(row[at]));
  if (isYear(0)) return names.length >= 3 ? [{ kind: 'date', year: 0, month: 1, day: 2 }] : [];
  return isYear(2) ? [0, 1].map((at) => ({ kind: 'date', year: 2, month: at, day: 1 - at })) : [];
}
